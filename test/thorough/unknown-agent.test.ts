import { expect, test } from 'vitest';
import { hooked, lockOn } from '../support/hooks';
import { exists } from '../support/sandbox';

const SAID = /^treekeep: --agent "[^"]*" is unknown.* Name one of claude, codex\b.*\.$/m;
const logged = ({ box, repo }) => box.treekeep(repo, 'log', '--json').json().entries;

test.each([
  [['--agent', 'no-such-agent'], 'no-such-agent'],
  [['--agent=no-such-agent'], 'no-such-agent'],
  [['--agent', 'Claude'], 'Claude'],
  [['--agent', 'pi'], 'pi'],
  [['--agent'], ''],
])('pin-worktree %j still pins, says so, and does nothing that is for Claude Code', (args, kind) => {
  const t = hooked();
  const worktree = t.byHand('task');
  const env = { CLAUDE_ENV_FILE: `${t.box.root}/shell.sh` };
  const out = t.call('pin-worktree', 'session-start.startup', { cwd: worktree }, { args, env });
  expect([out.code, out.json().systemMessage]).toEqual([0, expect.stringMatching(SAID)]);
  expect(lockOn(t.box, worktree)).toMatch(/^treekeep session pin/);
  expect(t.row('task').holders).toMatchObject([{ kind }]);
  expect(exists(env.CLAUDE_ENV_FILE)).toBe(false);
  expect(logged(t)).toContainEqual(
    expect.objectContaining({ event: 'error', message: expect.stringContaining(`"${kind}" is unknown`) }),
  );
});

test("the guard does not read an unknown agent's call as Claude Code's, and says that it lets it pass", () => {
  const t = hooked();
  const cwd = t.create('task');
  const write = { cwd, tool_name: 'Write', tool_input: { file_path: `${t.repo}/outside` } };
  const guard = (...args) => t.call('guard', 'pre-tool-use.bash', write, { args, env: { CLAUDE_PROJECT_DIR: cwd } });
  expect(guard('--agent=claude').json().hookSpecificOutput.permissionDecision).toBe('deny');
  const out = guard('--agent', 'no-such-agent');
  expect([out.code, out.json()]).toEqual([0, { systemMessage: expect.stringMatching(SAID) }]);
  expect(logged(t).at(-1).message).toMatch(/^guard: --agent "no-such-agent" is unknown/);
});

test('create says it on stderr, and prints only the path', () => {
  const t = hooked();
  const out = t.call(
    'create',
    'worktree-create.flag-name',
    { cwd: t.repo, name: 'task' },
    { args: ['--agent', 'no-such-agent'] },
  );
  expect([out.code, out.stdout.trim(), out.stderr]).toEqual([0, t.row('task').path, expect.stringMatching(SAID)]);
});
