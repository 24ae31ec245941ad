import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { keyOf } from '../../lib/system/paths';
import { has } from '../support/capabilities';
import { folder } from '../support/folders';
import { project } from '../support/project';
import { exists, succeeded, write } from '../support/sandbox';
import { processIn } from '../support/servers';
import { pausedAt } from '../support/strike';

const inUse = (pid) => `in use by sleep 600 (pid ${pid}). End it, or have it leave the folder.`;

describe.runIf(has('proc'))('a process in a worktree', () => {
  test('keeps it from prune and its teardown, and is listed', async () => {
    const { box, create, prune, rows } = project({ settings: { teardown: ['touch ~/down-$TREEKEEP_NAME'] } });
    const [dir] = [create('task'), create('task-2')];
    const { pid, end } = await processIn(box, `${dir}/src`);
    expect(rows()).toMatchObject({ task: { processes: [{ pid, command: 'sleep 600' }] }, 'task-2': { processes: [] } });
    for (const report of [prune('--dry-run'), prune()])
      expect(report).toMatchObject({ kept: [{ name: 'task', reason: inUse(pid) }], removed: [{ name: 'task-2' }] });
    expect([exists(box.home, 'down-task'), exists(box.home, 'down-task-2')]).toEqual([false, true]);
    await end();
    expect(prune().removed).toMatchObject([{ name: 'task' }]);
  });

  test('may be the shell that prune was typed in, but not treekeep itself', () => {
    const { box, create } = project();
    const dir = create();
    const typed = box.sh(dir, 'echo $$; node "$1" prune --older-than 0; true', [box.program('treekeep')]);
    expect(typed).toMatch(/^(\d+)\nKept \S+: in use by sh -ec .* \(pid \1\)/);
    expect(box.treekeep(dir, 'list', '--json').json().workspaces[0].processes).toEqual([]);
    succeeded(box.treekeep(dir, 'prune', '--older-than', '0'));
    expect(exists(dir)).toBe(false);
  });

  test('that arrives when prune has begun the removal keeps it', async () => {
    const { box, repo, create, tk } = project();
    const dir = create();
    const args = ['prune', '--older-than', '0', '--json'];
    const [result, { pid }] = await pausedAt(box, 'treekeep', args, { cwd: repo, only: 'entry.json' }, () =>
      processIn(box, dir),
    );
    expect(result.json()).toMatchObject({ removed: [], kept: [{ reason: inUse(pid) }] });
    expect([exists(dir, '.git'), tk('trash').entries]).toEqual([true, []]);
  });

  test('has a command that is short, and stays text', async () => {
    const { box, create, rows } = project();
    await processIn(box, create(), [process.execPath, '-e', `//\x1b[2J\nsetTimeout(() => {}, 6e5) ${'+1'.repeat(99)}`]);
    expect(rows().task.processes[0].command).toBe('node -e //\\x1b[2J\\x0asetTimeout(() => {}, 6e5) +1+1+1+1+1+1…');
  });

  test('does not stop remove, which names it', async () => {
    const { box, repo, create } = project();
    const dir = create();
    const { pid } = await processIn(box, dir);
    const { stderr } = succeeded(box.treekeep(repo, 'remove', 'task'));
    expect(stderr).toBe(`${dir} was in use by sleep 600 (pid ${pid}). End what still runs there.\n`);
    expect(exists(dir)).toBe(false);
  });
});

describe('git in the trash', () => {
  const expectNoRepository = (box, cwd) =>
    expect(box.exec('git', ['rev-parse', '--git-dir'], { cwd })).toMatchObject({ code: 128, stdout: '' });

  test('cannot move main, and treekeep still works in that shell', () => {
    const { box, sh, repo, create } = project();
    sh(repo, 'save second');
    const [dir, tip] = [create(), box.git(repo, 'rev-parse', 'main')];
    create('other');
    const script = `tk() { node ${box.program('treekeep')} "$@"; }
      cd src; tk remove . >/dev/null
      git reset --soft HEAD~ || echo "git: $?"
      tk list --names; tk restore task; git branch --show-current`;
    expect(sh(dir, script)).toBe(`git: 128\nother\nRestored ${dir}.\nworktree-task`);
    expect(box.git(repo, 'rev-parse', 'main')).toBe(tip);
  });

  test('finds nothing from the moment that the folder has lost its .git', async () => {
    const { box, repo, create, trashed } = project();
    create();
    const look = () => expectNoRepository(box, trashed(fs.readdirSync(`${repo}/.git/treekeep/trash`)[0]));
    const options = { cwd: repo, only: 'renameSync .*/worktrees/task$', at: 2 };
    expect((await pausedAt(box, 'treekeep', ['remove', 'task'], options, look))[0].code).toBe(0);
  });

  test.each([
    ['removal', ['remove', 'next']],
    ['prune', ['prune']],
  ])('of a plain folder finds no repository, nor after the next %s in old entries', (_, args) => {
    const { box, top, ok } = folder();
    box.git(box.home, 'init', '-q');
    for (const name of ['task', 'next']) ok('create', name);
    const { id } = ok('remove', 'task', '--json').json();
    const own = path.join(box.home, '.local/state/treekeep/folders', keyOf(top));
    const stores = [own, `${top}/api/.git/treekeep`, `${top}/web/.git/treekeep`];
    const trees = stores.map((store, part) => `${store}/trash/${id}/${part}/tree`);
    for (const tree of trees) expectNoRepository(box, tree);
    for (const store of stores) fs.rmSync(`${store}/.git`);
    ok(...args);
    write(own, { 'remnants/x/0/tree/file': '' });
    for (const tree of [...trees, `${own}/remnants/x/0/tree`]) expectNoRepository(box, tree);
    box.git(box.home, 'add', '-An');
    expect(box.treekeep(trees[0], 'restore', 'task').stdout).toBe(`Restored ${top}/.claude/worktrees/task.\n`);
  });
});

describe('ports', () => {
  const portOf = ({ box, repo }, name) =>
    Number(succeeded(box.treekeep(repo, 'run', name, '--', 'printenv', 'TREEKEEP_PORT')).stdout);

  /** Other tests count on the first slots being silent, so these are given to a workspace elsewhere. */
  function pastTheLowSlots() {
    const t = project({ settings: { onExit: 'keep' } });
    const last = 50 + 5 * Math.floor(Math.random() * 80);
    for (let slot = 1; slot <= last; slot++) {
      const stateDir = path.join(t.box.root, `elsewhere/${slot}`);
      write(stateDir, { 'slot.json': { version: 1, slot } });
      write(t.box.home, { [`.local/state/treekeep/slots/${slot}@${keyOf(stateDir)}.json`]: { version: 1, stateDir } });
    }
    return { t, first: 20010 + 10 * last };
  }

  /** False where the system has no such address. */
  function listen(port, host) {
    const server = net.createServer(() => expect.unreachable('something connected'));
    onTestFinished(() => void server.close());
    return new Promise((resolve) => server.on('error', () => resolve(false)).listen(port, host, () => resolve(true)));
  }

  test('a slot is passed over if something listens on any of its ten', async () => {
    const { t, first } = pastTheLowSlots();
    await listen(first + 9, '127.0.0.1');
    if (!(await listen(first + 14, '::1'))) await listen(first + 14, '127.0.0.1');
    expect(portOf(t, 'a')).toBe(first + 20);
  });

  test("a removed workspace's server keeps its port from a new one, and a restore gives it back", async () => {
    const { t, first } = pastTheLowSlots();
    await listen(portOf(t, 'a'), '127.0.0.1');
    t.tk('remove', 'a');
    expect(portOf(t, 'b')).toBe(first + 10);
    t.tk('restore', 'a');
    expect([t.rows().a.port, portOf(t, 'a')]).toEqual([first, first]);
  });

  test('list reserves none, and shows none that another workspace has taken', () => {
    const { t, first } = pastTheLowSlots();
    t.create('idle');
    expect([t.rows().idle.port, portOf(t, 'a')]).toEqual([null, first]);
    t.tk('remove', 'a');
    for (const name of fs.readdirSync(`${t.box.home}/.local/state/treekeep/slots`))
      if (name.startsWith(`${(first - 20000) / 10}@`)) fs.rmSync(`${t.box.home}/.local/state/treekeep/slots/${name}`);
    expect(portOf(t, 'b')).toBe(first);
    t.tk('restore', 'a');
    expect(t.rows()).toMatchObject({ a: { port: null }, b: { port: first }, idle: { port: null } });
  });
});
