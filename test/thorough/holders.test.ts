// Who holds a workspace, on machines and in agents that do not stay the same.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, describe, expect, test } from 'vitest';
import { needs } from '../support/capabilities';
import { hooked, lockOn } from '../support/hooks';
import { sessionIn } from '../support/registered';
import { exists, read, succeeded, write } from '../support/sandbox';
import { until } from '../support/strike';

const PRELOAD = `--require ${JSON.stringify(path.join(import.meta.dirname, '../support/elsewhere.cjs'))}`;
const as = (more) => ({ NODE_OPTIONS: PRELOAD, ...more });

function project() {
  const all = hooked();
  const stateDir = (name) => path.join(all.repo, '.git/worktrees', name, 'treekeep');
  const holderFiles = (name) => fs.readdirSync(stateDir(name)).filter((file) => file.startsWith('holder-'));
  return {
    ...all,
    stateDir,
    holderFiles,
    treekeepAs: (env, ...args) => all.box.run('treekeep', args, { cwd: all.repo, env }),
    /** Rewrites the one holder of a workspace, under another file name if `host` is given. */
    editHolder(name, fields) {
      const file = path.join(stateDir(name), holderFiles(name)[0]);
      const holder = { ...JSON.parse(read(file)), ...fields };
      fs.rmSync(file);
      fs.writeFileSync(
        fields.host ? path.join(stateDir(name), `holder-old-1-${holder.pid}.json`) : file,
        JSON.stringify(holder),
      );
    },
  };
}

describe('after a change of host name', () => {
  const [home, cafe] = [as({ AS_HOST: 'laptop.home' }), as({ AS_HOST: 'dhcp-17.cafe' })];

  test('a session is still one holder, which keeps others out and removes its own worktree', () => {
    const { box, create, start, remove, holderFiles, treekeepAs } = project();
    const { pid } = box.agent();
    const worktree = create('a', { pid, env: home });
    start(worktree, { pid, env: cafe });
    expect(holderFiles('a')).toHaveLength(1);
    expect(treekeepAs(cafe, 'remove', 'a').stderr).toContain(`in use by claude (pid ${pid}, waiting)`);
    succeeded(remove(worktree, { pid, env: cafe }));
    expect(exists(worktree)).toBe(false);
  });

  test('a session that has died holds nothing', async () => {
    const { box, create, treekeepAs } = project();
    const agent = box.agent();
    const worktree = create('a', { pid: agent.pid, env: home });
    await agent.end();
    succeeded(treekeepAs(cafe, 'prune', '--older-than', '0'));
    expect(exists(worktree)).toBe(false);
  });

  test("nor does an earlier release's, if the upgrade came first", async () => {
    const { box, create, treekeepAs } = project();
    const agent = box.agent();
    create('a', { pid: agent.pid, env: home });
    fs.rmSync(path.join(box.home, '.local/state/treekeep/hosts'), { recursive: true });
    succeeded(treekeepAs(home, 'install'));
    await agent.end();
    succeeded(treekeepAs(cafe, 'remove', 'a'));
  });

  test('a folder that was deleted outside the project is not taken for one on another machine', () => {
    const { box, treekeepAs } = project();
    box.configure({ dir: path.join(box.root, 'trees', '{name}') });
    fs.rmSync(succeeded(treekeepAs(home, 'create', 'a')).stdout.trim(), { recursive: true });
    succeeded(treekeepAs(cafe, 'prune', '--older-than', '0'));
    expect(treekeepAs(cafe, 'list', '--json').json().workspaces).toEqual([]);
  });

  test("another machine's holder still counts, whatever has its pid here", async () => {
    const { box, repo, create, editHolder } = project();
    const agent = box.agent();
    create('a', { pid: agent.pid });
    editHolder('a', { host: 'build-server', start: '1' });
    for (const step of [() => {}, agent.end]) {
      await step();
      expect(box.treekeep(repo, 'remove', 'a').stderr).toContain('on build-server');
    }
  });
});

// Linux has a `ps` that answers as that of macOS does.
describe('on macOS', () => {
  beforeEach(() => needs('sh'));

  test.each(['claude', 'codex'])('no start, prompt, tool call, stop or end of %s runs ps', (agent) => {
    const { box, repo } = project();
    const env = as({ AS_SYSTEM: 'darwin', STARTED: path.join(box.root, 'started') });
    const worktree = succeeded(box.run('treekeep', ['create', 'a'], { cwd: repo, env })).stdout.trim();
    const launch = ['--agent', agent, '--slot=any', `--launch=${process.pid}`];
    for (const event of ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop', 'SessionEnd']) {
      write(worktree, { 'draft.txt': event });
      const input = { session_id: 's', cwd: worktree, hook_event_name: event };
      for (const hook of ['pin-worktree', 'checkpoint']) succeeded(box.hook(hook, input, { env, args: launch }));
    }
    const started = read(box.root, 'started').split('\n');
    expect(started.filter((program) => program.endsWith('git')).length).toBeGreaterThan(0);
    expect(started.filter((program) => program.endsWith('ps'))).toEqual([]);
  });

  test("a mutex holds whatever its file's time, and ends with the process whose start it names", async () => {
    const { box, repo } = project();
    const env = as({ AS_SYSTEM: 'darwin' });
    box.configure({ setup: [`touch '${box.root}/began'; until [ -e '${box.root}/gate' ]; do sleep 0.05; done`] });
    const first = box.start('treekeep', ['create', 'a'], { cwd: repo, env });
    await until(() => exists(box.root, 'began'));
    const dir = path.join(repo, '.git/treekeep/mutexes');
    const own = fs.readdirSync(dir).find((name) => name.split('@')[2] === String(first.child.pid));
    const [subject, host] = own.split('@');
    const heir = [subject, host, box.agent().pid, '', (Date.now() - 10_000) * 1000].join('@');
    write(dir, { [heir]: '' });
    fs.utimesSync(path.join(dir, own), 1000, 1000);
    await sleep(2500);
    box.run('treekeep', ['prune'], { cwd: repo, env });
    expect([exists(dir, own), exists(dir, heir)]).toEqual([true, false]);
    write(box.root, { gate: '' });
    succeeded(await first);
  });

  test('a process that started after a holder was last heard of has only inherited its pid', () => {
    const { box, create, editHolder, treekeepAs } = project();
    const env = as({ AS_SYSTEM: 'darwin' });
    create('a', { pid: box.agent().pid, env });
    const holders = () => treekeepAs(env, 'list', '--json').json().workspaces[0].holders;
    expect(holders()).toHaveLength(1);
    editHolder('a', { at: new Date(Date.now() - 3_600_000).toISOString() });
    expect(holders()).toEqual([]);
  });
});

describe('two Codex sessions of one process', () => {
  beforeEach(() => needs('sh'));

  function twoSessions() {
    const all = project();
    const { box, repo } = all;
    succeeded(box.treekeep(repo, 'install', '--codex'));
    const worktree = box.treekeep(repo, 'create', 'a').stdout.trim();
    const [one, two] = ['one', 'two'].map((id) => sessionIn(box, worktree, { agent: 'codex', id }));
    for (const session of [one, two]) session.start();
    return { ...all, worktree, one, two };
  }

  test('hold and end one by one, and each is in the way of the other', () => {
    const { row, one, treekeepAs } = twoSessions();
    expect(treekeepAs({ CODEX_THREAD_ID: 'one' }, 'remove', 'a').stderr).toMatch(
      /in use by codex \(pid \d+, session two, waiting\)\./,
    );
    one.end();
    expect(row('a').holders).toMatchObject([{ session: 'two' }]);
    succeeded(treekeepAs({ CODEX_THREAD_ID: 'two' }, 'remove', 'a'));
  });

  test('each hears only of its own loss', async () => {
    const { worktree, one, two } = twoSessions();
    write(worktree, { 'draft.txt': 'work\n' });
    one.prompt();
    await one.settled();
    expect(one.bash(': > draft.txt')).toBe('');
    await one.settled();
    expect([two.bash('true'), two.stop()]).toEqual(['', []]);
    expect(one.bash('true')).toContain('has lost 1 uncommitted file');
  });
});

test('the end of a session does not wait for a slow git, and is finished all the same', async () => {
  needs('sh');
  const { box, repo, byHand, start, call, row } = project();
  const { pid } = box.agent();
  const worktree = byHand('by-hand');
  start(worktree, { pid });
  const tip = box.commit(worktree, { 'new.txt': 'new\n' });
  const [gate, git] = [path.join(box.root, 'gate'), box.sh(repo, 'command -v git')];
  write(box.bin, { git: `#!/bin/sh\nuntil [ -e '${gate}' ]; do sleep 0.05; done\nexec '${git}' "$@"\n` });
  fs.chmodSync(path.join(box.bin, 'git'), 0o755);
  succeeded(call('pin-worktree', 'session-end.headless', { cwd: worktree }, { pid }));
  write(box.root, { gate: '' });
  await until(() => box.git(repo, 'for-each-ref', 'refs/treekeep/tips').includes(tip));
  expect([row('by-hand').holders, lockOn(box, worktree)]).toEqual([[], undefined]);
});

test('the empty, read-only files that a sandbox leaves are neither work nor carried', () => {
  const { box, repo, create, row } = project();
  const worktree = create('a');
  const leave = (root, names) => {
    for (const name of names) {
      write(root, { [name]: '' });
      fs.chmodSync(path.join(root, name), 0o444);
    }
  };
  for (const root of [worktree, repo]) leave(root, ['.bashrc', '.claude/hooks', '.env']);
  expect(row('a')).toMatchObject({ state: 'clear', leftovers: [] });
  expect(box.treekeep(repo, 'create', 'b', '--carry').stderr).toContain('no uncommitted work');
  write(worktree, { '.gitkeep': '' });
  leave(worktree, ['empty.txt']);
  expect(row('a').reasons).toEqual(['2 untracked paths (.gitkeep, empty.txt)']);
});

test("a background session's pin gives way only for a worktree that the create hook made for it", () => {
  const { box, repo, create, start, row } = project();
  succeeded(box.treekeep(repo, 'install'));
  const job = path.join(box.home, '.claude/jobs/1a2b3c4d');
  const env = { CLAUDE_JOB_DIR: job };
  const worktree = create('a');
  const lockAfter = (state) => {
    write(job, { 'state.json': state });
    start(worktree, { env });
    return lockOn(box, worktree);
  };
  for (const state of ['{', { worktreePath: worktree }, { worktreePath: repo, worktreeHookBased: true }])
    expect(lockAfter(state)).toMatch(/^treekeep automatic/);

  const state = { worktreePath: worktree, worktreeHookBased: true };
  expect(lockAfter(state)).toMatch(/^claude session .*\(pid 0\)$/);
  expect(row('a').members[0].lock).toMatchObject({ kind: 'automatic' });

  expect(lockOn(box, create('b', { env }))).toMatch(/^claude session/);
  expect(lockOn(box, create('agent-1', { env }))).toMatch(/^treekeep automatic/);
  succeeded(box.treekeep(repo, 'pin', 'a'));
  expect(lockAfter(state)).toMatch(/^treekeep manual/);
});

test('a pin stops giving way when its session leaves the worktree, or the remove hook goes', () => {
  const { box, repo, create, start, pin } = project();
  succeeded(box.treekeep(repo, 'install'));
  const job = path.join(box.home, '.claude/jobs/1a2b3c4d');
  const env = { CLAUDE_JOB_DIR: job };
  const [a, b] = [create('a', { env }), create('b', { env })];
  pin('post-tool-use.exit-worktree-keep', repo, { tool_response: { worktreePath: a } }, { env });
  expect([lockOn(box, a), lockOn(box, b)]).toEqual([
    expect.stringMatching(/^treekeep/),
    expect.stringMatching(/^claude/),
  ]);

  succeeded(box.treekeep(repo, 'uninstall', '--only', 'remove'));
  write(job, { 'state.json': { worktreePath: b, worktreeHookBased: true } });
  start(b, { env });
  expect(lockOn(box, b)).toMatch(/^treekeep automatic/);
  expect(lockOn(box, create('c', { env }))).toMatch(/^treekeep automatic/);

  succeeded(box.treekeep(repo, 'install'));
  start(b, { env });
  write(box.home, { '.claude/settings.json': {} });
  expect(box.treekeep(repo, 'doctor').stdout).toContain(`Claude Code may delete ${b}`);
});
