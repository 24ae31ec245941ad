// The hooks as `install` registers them: when the launcher starts Node, and that nothing is missed when it does not.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { historiesIn, storeOf, treeOf, undoable, WORK } from '../support/blunders';
import { needs } from '../support/capabilities';
import { lockOn } from '../support/hooks';
import { filesUnder } from '../support/installed';
import { grow } from '../support/project';
import { commandsFor, inBackground, sessionIn } from '../support/registered';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';
import { until } from '../support/strike';

const BASH = { tool_name: 'Bash', tool_input: { command: 'npm test' } };
const READ = { tool_name: 'Read', tool_input: { file_path: '/etc/hostname' } };

/**
 * Installs with a stand-in for Node, which notes each start. While the file `hold` exists, it keeps what is started in
 * the background waiting.
 */
function install(box, ...flags) {
  needs('sh');
  succeeded(box.treekeep(box.root, 'install', ...flags));
  const [launcher, spy] = [path.join(box.home, '.local/share/treekeep/libexec/launch'), path.join(box.root, 'spy')];
  const [starts, hold] = [path.join(box.root, 'starts'), path.join(box.root, 'hold')];
  const script = `#!/bin/sh
case "$*" in *--background) while [ -e ${hold} ]; do sleep 0.02; done ;; *) echo "$(basename "$1" .cjs)" >> ${starts} ;; esac
exec ${process.execPath} "$@"\n`;
  fs.writeFileSync(spy, script, { mode: 0o755 });
  fs.writeFileSync(launcher, read(launcher).replace(process.execPath, spy));
  return {
    launcher,
    /** The programs that `action` had to wait for. */
    waitsFor(action) {
      fs.writeFileSync(starts, '');
      action();
      return read(starts).split('\n').filter(Boolean);
    },
    hold: () => fs.writeFileSync(hold, ''),
    release: () => fs.rmSync(hold),
  };
}

async function turn(session, run = (action) => action()) {
  const results = [];
  const events = [['UserPromptSubmit'], ['PreToolUse', BASH], ['PostToolUse', BASH], ['PreToolUse', READ], ['Stop']];
  for (const [event, fields] of events) {
    results.push(run(() => session.fire(event, fields)));
    await session.settled();
  }
  return results.flat();
}

test('a marker that another version has left starts the hook', async () => {
  const box = sandbox();
  const repo = box.repo();
  install(box, '--guard');
  const session = sessionIn(box, repo);
  session.start();
  await turn(session);
  box.sh(
    box.home,
    'for marker in .local/state/treekeep/launches/*/guard.*; do test -f $marker; echo nothing > $marker; done',
  );
  const top = succeeded(box.treekeep(repo, 'create', 'late')).stdout.trim();
  expect(session.bash(`rm -rf ${top}`)).toContain('`treekeep remove late`');
});

describe.each(['claude', 'codex'])('for %s', (agent) => {
  test('no event of a turn waits for Node in a repository without worktrees, until it has one', async () => {
    const box = sandbox();
    const repo = box.repo();
    const { waitsFor } = install(box, '--guard', '--codex');
    const session = sessionIn(box, repo, { agent });
    session.start();
    await turn(session);
    expect(await turn(session, waitsFor)).toEqual([]);

    const top = succeeded(box.treekeep(repo, 'create', 'late')).stdout.trim();
    for (const command of [`rm -rf ${top}`, 'git worktree remove -f -f late'])
      expect(session.bash(command)).toContain('`treekeep remove late`');
    succeeded(box.treekeep(repo, 'remove', 'late'));
    await turn(session);
    expect(await turn(session, waitsFor)).toEqual([]);
  });

  test('nor in a workspace, where the background keeps the holder and the checkpoints', async () => {
    const { box, top, tk } = undoable();
    const { waitsFor } = install(box, '--codex');
    const session = sessionIn(box, top, { agent });
    session.start();
    await turn(session);
    write(top, { '.env': 'TOKEN=1\n' });
    expect(await turn(session, waitsFor)).toEqual([]);
    const holder = { kind: agent, pid: process.pid };
    expect(tk('show', 'task')).toMatchObject({
      holders: [{ ...holder, activity: 'waiting' }],
      checkpoints: [{ fileCount: 1 }, {}],
    });
    session.prompt();
    await session.settled();
    expect(tk('show', 'task').holders).toMatchObject([{ ...holder, activity: 'working' }]);
    expect(
      filesUnder(`${box.home}/.local/state/treekeep/launches`).filter((name) => /queue|mutexes/.test(name)),
    ).toEqual([]);
  });

  test('a write is saved before the very next call destroys it, even if the background never runs', async () => {
    const { box, top, tk } = undoable();
    const { hold, release } = install(box, '--codex');
    write(box.root, { 'wipe.sh': 'git reset -q --hard; git clean -qfdx; exit 1' });
    const session = sessionIn(box, top, { agent });
    session.start();
    hold();
    session.bash(WORK);
    const before = treeOf(top);
    expect(session.bash('sh ../../../../wipe.sh')).toBe('');
    release();
    await session.settled();
    expect(session.bash('true')).toMatch(
      /^treekeep: task has lost \d+ uncommitted files \(\.env.*treekeep undo task --step \d+$/,
    );
    expect(session.bash('true')).toBe('');
    tk('undo', 'task');
    expect(treeOf(top)).toEqual(before);
    await session.settled();
  });

  test('a stop that comes late does not pin again after the end', async () => {
    const box = sandbox();
    const [repo, top] = [box.repo(), `${box.root}/by-hand`];
    box.git(repo, 'worktree', 'add', '-q', top);
    const { hold, release } = install(box, '--codex');
    const session = sessionIn(box, top, { agent });
    session.start();
    await turn(session);
    expect(lockOn(box, top)).toContain('session pin');
    hold();
    session.prompt();
    session.stop();
    session.end();
    release();
    await session.settled();
    session.stop();
    await session.settled();
    expect([lockOn(box, top), box.treekeep(repo, 'list', '--json').json().workspaces[0].holders]).toEqual([
      undefined,
      [],
    ]);
    session.fire('SessionStart', { source: 'resume' });
    expect(lockOn(box, top)).toContain('session pin');
  });
});

test('a risky command first saves what a person has written, and is told of its loss with its own result', async () => {
  const { box, top, tk } = undoable();
  install(box);
  const session = sessionIn(box, top);
  session.start();
  write(top, { 'src/a.ts': 'by hand\n' });
  expect(session.bash('git checkout .')).toMatch(
    /^treekeep: task has lost 1 uncommitted file \(src\/a\.ts\).* undo task --step \d+$/,
  );
  expect(tk('undo', 'task').restored).toEqual(['src/a.ts']);
  // What the user does between two turns is not the session's doing.
  fs.rmSync(`${top}/src/a.ts`);
  expect(await turn(session)).toEqual([]);
});

test.each([
  'git reset -q --hard',
  'git reset HEAD --hard',
  'git -C . restore .',
  'git -C . checkout src/a.ts',
  'git switch -f worktree-task',
  '/bin/rm src/a.ts',
  'true\nrm src/a.ts',
  'true;rm src/a.ts',
  'true &&\trm src/a.ts',
  'echo src/a.ts|xargs rm',
  'find src -name a.ts -delete',
])('%j is risky', async (command) => {
  const { box, top } = undoable();
  install(box);
  const session = sessionIn(box, top);
  session.start();
  write(top, { 'src/a.ts': 'by hand\n' });
  expect(session.bash(command)).toContain('(src/a.ts)');
});

test('a loss is told to the subagent that caused it, and to nobody once it is undone', async () => {
  const { box, repo, top, tk } = undoable();
  install(box);
  const session = sessionIn(box, repo);
  session.start();
  const ran = async (agent_id, cwd, script) => {
    box.sh(cwd, script);
    const answers = session.fire('PostToolUse', { ...BASH, agent_id, cwd });
    await session.settled();
    return JSON.stringify(answers);
  };
  await ran('a', top, 'echo x > x');
  await ran('a', top, 'rm x');
  expect([await ran('b', repo, 'true'), await ran(undefined, repo, 'true')]).toEqual(['[]', '[]']);
  expect(await ran('a', top, 'echo y > y')).toContain('task has lost');
  await ran('a', top, 'rm y');
  tk('undo', 'task');
  expect(await turn(session)).toEqual([]);
});

test('entering a worktree saves it, as soon as the settings that forbade that are deleted', async () => {
  const { box, top, tk } = undoable({ settings: { checkpoints: 'off' } });
  install(box);
  const session = sessionIn(box, top);
  session.start();
  const enter = () => session.fire('PostToolUse', { tool_name: 'EnterWorktree', tool_input: {} });
  // A typo must not switch them on.
  box.configure({ checkpoints: 'off', trashDays: 'x' });
  enter();
  await session.settled();
  expect(historiesIn(box)).toEqual([]);
  box.configure({ checkpoints: 'off' });
  session.start();
  fs.rmSync(`${box.home}/.config/treekeep/config.json`);
  enter();
  expect(tk('show', 'task').checkpoints).toHaveLength(1);
});

test('an edit by path from the main checkout, and a payload of megabytes, are saved', async () => {
  const { box, repo, top, tk } = undoable();
  install(box);
  const session = sessionIn(box, repo);
  session.start();
  const text = '"quoted" \\n $(touch x) %s é\n'.repeat(100_000);
  session.write(`${top}/large.txt`, text);
  session.write(`${top}/large.txt`, '');
  await session.settled();
  tk('undo', 'task');
  expect(read(top, 'large.txt') === text).toBe(true);
});

test.each(['../other', '"$HOME/../repo/.claude/worktrees/other"', '~/../repo/.claude/worktrees/other'])(
  'a write from one workspace into %s is saved there',
  async (folder) => {
    const { box, top, tk } = undoable();
    tk('create', 'other');
    install(box);
    const session = sessionIn(box, top);
    session.start();
    session.bash(`echo x > ${folder}/new`);
    await session.settled();
    expect(tk('show', 'other').checkpoints).toMatchObject([{ fileCount: 1 }]);
  },
);

test('a large file is saved again at the end of the turn, and what is skipped is told at the next prompt', async () => {
  const { box, top, tk } = undoable();
  install(box);
  const session = sessionIn(box, top);
  session.start();
  await turn(session);
  for (const command of [`${grow('dev.db', 2)}; sleep 0.1`, `${grow('dev.db', 3)}; ${grow('big.db', 11)}`])
    session.bash(command);
  await session.settled();
  expect(tk('show', 'task').checkpoints[0].skipped).toEqual(['big.db', 'dev.db']);
  session.stop();
  await session.settled();
  expect(tk('show', 'task').checkpoints[0].skipped).toEqual(['big.db']);
  expect(await turn(session)).toEqual([
    { systemMessage: expect.stringMatching(/back in task: big\.db \(over 10 MiB\)/) },
  ]);
});

test('a checkpoint that fails blocks no call, and the user is told once', async () => {
  const { box, top } = undoable();
  install(box);
  const session = sessionIn(box, top);
  session.start();
  fs.rmSync(storeOf(box), { recursive: true });
  fs.writeFileSync(storeOf(box), '');
  const said = [];
  for (const command of ['echo x > x', 'rm -f x', 'true']) said.push(session.bash(command), await turn(session));
  expect(JSON.stringify(said).match(/Could not take a checkpoint of task/g)).toHaveLength(1);
});

test('a change of settings, a notice and a change of folder each reach a session that was at rest', async () => {
  const { box, repo, top, tk } = undoable();
  const other = box.repo('other');
  box.configure({ checkpoints: 'off' });
  install(box, '--guard');
  const session = sessionIn(box, other);
  session.start();
  await turn(session);
  write(other, { '.git/treekeep/notices/0.json': { version: 1, at: new Date().toISOString(), message: 'news' } });
  expect(await turn(session)).toEqual([{ systemMessage: 'treekeep: news' }]);
  box.configure({ checkpoints: 'all' });
  write(other, { '.env': 'TOKEN=1\n' });
  session.prompt();
  expect(box.treekeep(other, 'show', '.', '--json').json().checkpoints).toMatchObject([{ fileCount: 1 }]);

  session.cwd = top;
  session.fire('PostToolUse', { tool_name: 'EnterWorktree', tool_response: { worktreePath: top } });
  expect(tk('show', 'task').holders).toHaveLength(1);
  const reading = { tool_name: 'Read', tool_input: { file_path: `${repo}/README.md` } };
  expect([session.fire('PreToolUse', reading), session.fire('PreToolUse', reading)]).toEqual([[], []]);
  box.configure({ guard: { blockReadEscapes: true } });
  expect(session.fire('PreToolUse', reading)[0].hookSpecificOutput.permissionDecision).toBe('deny');
  await session.settled();
});

test("a subagent's worktree is still removed at a stop that would have had nothing to do", async () => {
  const { box, repo } = undoable();
  install(box);
  const session = sessionIn(box, repo);
  session.start();
  await turn(session);
  const own = succeeded(box.treekeep(repo, 'create', 'agent-a1')).stdout.trim();
  session.fire('SubagentStop', { cwd: own, agent_id: 'a1' });
  session.stop();
  expect(exists(own)).toBe(false);
  await session.settled();
});

test('what a killed background run has left is taken over by the next call', async () => {
  const { box, top, tk } = undoable();
  const { hold, release } = install(box);
  const session = sessionIn(box, top);
  session.start();
  hold();
  session.bash('echo TOKEN=1 > .env');
  await until(() => inBackground(box).length > 0);
  for (const pid of inBackground(box)) box.exec('kill', ['-9', pid]);
  release();
  session.fire('PreToolUse', BASH);
  expect(tk('show', 'task').checkpoints[0].fileCount).toBe(1);
  expect(filesUnder(`${box.home}/.local/state/treekeep/launches`).filter((name) => name.includes('queue'))).toEqual([]);
});

test('the launcher shields Node, even where it cannot keep markers', () => {
  const box = sandbox({ homeName: "it's $HOME" });
  succeeded(box.treekeep(box.root, 'install'));
  const launcher = path.join(box.home, '.local/share/treekeep/libexec/launch');
  const input = { session_id: 'one', cwd: box.repo(), hook_event_name: 'Stop' };
  for (const command of commandsFor(box, input)) {
    const run = (env) => box.exec('/bin/sh', ['-c', command], { input, cwd: input.cwd, env });
    for (const XDG_STATE_HOME of ['', '', launcher])
      expect(run({ NODE_OPTIONS: '--require /nothing', XDG_STATE_HOME })).toMatchObject({ code: 0, stderr: '' });
  }
});

test('what an MCP tool writes is saved before a script deletes it', async () => {
  const { box, repo } = undoable();
  install(box);
  const session = sessionIn(box, repo);
  session.start();
  session.prompt();
  const call = { tool_name: 'mcp__files__write', tool_input: { name: 'report' } };
  session.fire('PreToolUse', call);
  write(repo, { report: 'report\n', '../wipe.sh': 'git clean -qfd' });
  session.fire('PostToolUse', call);
  session.bash('sh ../wipe.sh');
  await session.settled();
  succeeded(box.treekeep(repo, 'undo'));
  expect([read(repo, 'report'), box.treekeep(repo, 'history').stdout]).toEqual([
    'report\n',
    expect.stringContaining(call.tool_name),
  ]);
});

test('a harmless call goes ahead while an earlier checkpoint is stuck', async () => {
  const { box, repo } = undoable();
  install(box);
  const session = sessionIn(box, repo);
  session.start();
  const [stuck, go] = [`${box.root}/stuck`, `${box.root}/go`];
  box.git(repo, 'config', 'filter.slow.clean', `touch ${stuck}; until [ -e ${go} ]; do sleep 0.05; done; cat`);
  session.bash("echo '*.ts filter=slow' > .gitattributes; echo x > src/a.ts");
  await until(() => exists(stuck));
  expect([session.fire('PreToolUse', BASH), inBackground(box).length]).toEqual([[], 1]);
  write(box.root, { go: '' });
  await session.settled();
  expect(box.treekeep(repo, 'history', '--json').json().checkpoints[0].changed).toContain('src/a.ts');
});
