import { expect, test } from 'vitest';
import { created, guardedRepository } from '../support/guard';
import { bash as piBash, piWithExtension } from '../support/pi';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';
import { bash, claudeCode, isolatedAgent } from './drivers/claude';
import { codex, patch, shell } from './drivers/codex';

function installed(...flags) {
  const box = sandbox();
  const places = guardedRepository(box);
  succeeded(box.treekeep(box.root, 'install', '--guard', ...flags));
  return { box, ...places };
}

const writeFile = (file_path) => ({ tool: 'Write', input: { file_path, content: 'x\n' } });

test('Claude Code, launched in a linked worktree, works there and is kept out of the main checkout', async () => {
  const { box, MAIN, OWN } = installed();
  const claude = await claudeCode(box);
  const { results } = await claude.headless(OWN, [
    bash(`echo x > ${MAIN}/shell.txt`),
    writeFile(`${MAIN}/tool.txt`),
    bash('git worktree unlock .'),
    bash(`git -C ${MAIN} log --format=%s > subjects.txt`),
    writeFile(`${OWN}/tool.txt`),
  ]);
  expect(results.map(({ isError }) => isError)).toEqual([true, true, true, false, false]);
  expect(results[0].text).toContain(`Use ${OWN}/shell.txt instead`);
  expect(results[1].text).toContain(`Use ${OWN}/tool.txt instead`);
  expect(results[2].text).toContain('lift the pin');
  expect(box.git(MAIN, 'status', '--short')).toBe('');
  expect([read(OWN, 'subjects.txt'), read(OWN, 'tool.txt')]).toEqual(['first\n', 'x\n']);
});

test('Claude Code is guarded after --worktree', async () => {
  const { box, MAIN } = installed();
  const claude = await claudeCode(box);
  const steps = [bash(`cp README.md ${MAIN}/copy.md`), bash('cp README.md copy.md')];
  const { results } = await claude.headless(MAIN, steps, { args: ['--worktree', 'task'] });
  expect(results[0].text).toContain(`Use ${MAIN}/.claude/worktrees/task/copy.md instead`);
  expect([exists(MAIN, 'copy.md'), exists(MAIN, '.claude/worktrees/task/copy.md')]).toEqual([false, true]);
});

test.each([
  ['treekeep', []],
  ['Claude Code', ['--only', 'pin-worktree,guard']],
])('a session in the main checkout is free, but not its subagent in a worktree made by %s', async (_, flags) => {
  const { box, MAIN, OWN } = installed(...flags);
  const claude = await claudeCode(box);
  const agent = claude.script([bash(`cd ${MAIN}`), bash(`touch ${MAIN}/by-agent`), bash('touch by-agent')]);
  await claude.headless(MAIN, [isolatedAgent(agent), bash(`cd ${OWN}`), bash(`touch ${MAIN}/by-session`)]);
  expect(agent.results.map(({ isError }) => isError)).toEqual([false, true, false]);
  expect(agent.results[1].text).toMatch(/Use \S+\/agent-\w+\/by-agent instead/);
  expect([exists(MAIN, 'by-agent'), exists(MAIN, 'by-session')]).toEqual([false, true]);
});

test('in a folder of repositories, Claude Code and its subagent each keep to their own workspace', async () => {
  const { box } = installed();
  const [api] = [box.repo('all/api'), box.repo('all/web')];
  const own = `${box.root}/all/.claude/worktrees/task`;
  const claude = await claudeCode(box);
  const agent = claude.script([bash(`touch ${own}/web/by-agent`), bash('touch web/by-agent')]);
  const steps = [bash(`touch ${api}/x`), bash('touch api/x'), isolatedAgent(agent)];
  const { results } = await claude.headless(`${box.root}/all`, steps, { args: ['--worktree', 'task'] });
  expect(results[0].text).toContain(`Use ${own}/api/x instead`);
  expect(agent.results[0].text).toMatch(/Use \S+\/agent-\w+\/web\/by-agent instead/);
  expect(agent.results[1].isError).toBe(false);
  expect([exists(api, 'x'), exists(own, 'api/x'), exists(own, 'web/by-agent')]).toEqual([false, true, false]);
});

test('Claude Code cannot enter a worktree that another agent holds', async () => {
  const { box, MAIN, OWN, OTHER } = installed();
  const { pid } = box.agent();
  const start = { hook_event_name: 'SessionStart', source: 'startup', session_id: 'other', cwd: OTHER };
  box.hook('pin-worktree', start, { pid });
  const claude = await claudeCode(box);
  const enter = (path) => ({ tool: 'EnterWorktree', input: { path } });
  const { results } = await claude.headless(MAIN, [enter(OTHER), enter(OWN), bash(`touch ${MAIN}/x`)]);
  expect(results[0].text).toContain(`pid ${pid}`);
  expect(results[1].isError).toBe(false);
  expect(results[2].text).toContain(`Use ${OWN}/x instead`);
});

test('Codex works in its worktree, and neither its shell nor its patches reach the main checkout', async () => {
  const { box, MAIN, OWN } = installed('--codex');
  const client = await codex(box);
  const steps = [
    shell(`touch ${MAIN}/shell.txt`),
    shell('touch workdir.txt', { workdir: MAIN }),
    patch(`*** Add File: ${MAIN}/patch.txt\n+x`),
    shell(`cp ${MAIN}/README.md copy.md`),
    patch('*** Add File: patch.txt\n+x'),
  ];
  // The main checkout is made writable, so that it is the guard that refuses and not Codex's sandbox.
  const args = ['-s', 'workspace-write', '--add-dir', MAIN, '--dangerously-bypass-hook-trust'];
  const { results } = await client.headless(OWN, steps, { args });
  for (const [index, name] of ['shell.txt', 'workdir.txt', 'patch.txt'].entries()) {
    expect(results[index].text).toContain(`Use ${OWN}/${name} instead`);
  }
  expect(box.git(MAIN, 'status', '--short')).toBe('');
  expect([read(OWN, 'copy.md'), read(OWN, 'patch.txt')]).toEqual(['hello\n', 'x\n']);
});

/** A managed worktree with work, three ways to lose it, and last a command that only cleans inside it. */
function removals(box, repo) {
  const task = created(box, repo, 'task');
  write(task, { 'work.txt': 'work\n', 'build/out': '' });
  return {
    commands: [`rm -r ${task}`, 'git worktree remove -f -f task', 'git clean -ffdx', `rm -r ${task}/build`],
    check(texts) {
      expect(texts.map((text) => text.includes('`treekeep remove task`'))).toEqual([true, true, true, false]);
      expect([read(task, 'work.txt'), exists(task, 'build')]).toEqual(['work\n', false]);
    },
  };
}

test('Claude Code in the main checkout cannot remove a managed worktree', async () => {
  const { box, MAIN } = installed();
  const { commands, check } = removals(box, MAIN);
  const { results } = await (await claudeCode(box)).headless(
    MAIN,
    commands.map((command) => bash(command)),
  );
  check(results.map(({ text }) => text));
});

test('Codex in the main checkout cannot remove a managed worktree', async () => {
  const { box, MAIN } = installed('--codex');
  const { commands, check } = removals(box, MAIN);
  const args = ['-s', 'workspace-write', '--dangerously-bypass-hook-trust'];
  const { results } = await (await codex(box)).headless(
    MAIN,
    commands.map((command) => shell(command)),
    { args },
  );
  check(results.map(({ text }) => text));
});

test('Pi in no workspace cannot remove a managed worktree, unless bash is in skipOverrides', async () => {
  const { box, repo, play } = await piWithExtension();
  const { commands, check } = removals(box, repo);
  check(await play(commands.map(piBash)));
  box.configure({ skipOverrides: ['bash'] });
  expect(await play([piBash(`${commands[0]} && echo gone`)])).toEqual([
    expect.stringMatching(/^gone\n.*treekeep undo task --step \d+$/s),
  ]);
});
