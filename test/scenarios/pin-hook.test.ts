import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { identify } from '../../lib/system/process';
import { needs } from '../support/capabilities';
import { hooked, lockOn } from '../support/hooks';
import { exists, payload, write } from '../support/sandbox';

const clientLock = (pid, start = identify(pid).start) => `claude session demo (pid ${pid} start ${start})`;

/** A worktree as Claude Code makes it. */
function native({ box, repo, byHand }, reason = clientLock(process.pid)) {
  const worktree = byHand(
    path.join(repo, '.claude/worktrees/demo'),
    '-b',
    'worktree-demo',
    '--lock',
    '--reason',
    reason,
  );
  write(repo, { '.git/worktrees/demo/CLAUDE_BASE': box.git(repo, 'rev-parse', 'HEAD') });
  return worktree;
}

describe('on a worktree that the client made', () => {
  test("replaces the session's own lock for good, and explains that once", () => {
    const t = hooked();
    const worktree = native(t);
    expect(t.start(worktree)).toMatch(/could not remove it, the pin is the reason/);
    expect(t.row('demo')).toMatchObject({ managed: true, holders: [{ pid: process.pid, kind: 'claude' }] });
    t.pin('session-end.interactive-exit', t.repo);
    expect(lockOn(t.box, worktree)).toMatch(/^treekeep [ -~]+$/);
    expect(t.row('demo').holders).toEqual([]);
    t.box.treekeep(t.repo, 'unpin', 'demo');
    expect(t.start(worktree)).toBe('');
    expect(lockOn(t.box, worktree)).toMatch(/^treekeep /);
  });

  test('knows its own lock by ancestry when CLAUDE_PID is not set', () => {
    const t = hooked();
    const worktree = native(t);
    t.box.run('pin-worktree', [], { input: payload('session-start.startup-worktree', { cwd: worktree }) });
    expect(lockOn(t.box, worktree)).toMatch(/^treekeep /);
  });

  test.each(['has ended', 'has another start time'])('takes over the lock of a process that %s', async (how) => {
    if (how !== 'has ended') needs('proc');
    const t = hooked();
    const other = t.box.agent();
    const worktree = native(t, clientLock(other.pid, how === 'has ended' ? undefined : '1'));
    if (how === 'has ended') await other.end();
    t.start(worktree);
    expect(lockOn(t.box, worktree)).toMatch(/^treekeep /);
  });

  test.each([
    ["another live session's lock", (t) => clientLock(t.box.agent().pid), /running Claude Code session/],
    ['a foreign lock', () => 'on a USB disk', /another program \(on a USB disk\)/],
  ])('leaves %s, and says so on arrival but not at every prompt', (_, reasonFor, cause) => {
    const t = hooked();
    const reason = reasonFor(t);
    const worktree = native(t, reason);
    expect(t.start(worktree)).toMatch(cause);
    expect(t.pin('user-prompt-submit.after-resume', worktree)).toBe('');
    expect(lockOn(t.box, worktree)).toBe(reason);
  });

  test('pins on entry in mid-session, and lets go of the holder on the way out', () => {
    const t = hooked();
    const worktree = native(t);
    t.start(t.repo);
    t.pin('post-tool-use.enter-worktree-native', worktree, { tool_response: { worktreePath: worktree } });
    expect(t.row('demo').holders).toHaveLength(1);
    t.pin('post-tool-use.exit-worktree-keep', t.repo);
    expect(t.row('demo').holders).toEqual([]);
    expect(lockOn(t.box, worktree)).toMatch(/^treekeep /);
  });

  test('holds the worktree that a resumed session is about to return to', () => {
    const t = hooked();
    const worktree = native(t);
    t.start(worktree);
    t.pin('session-end.headless', worktree);
    t.box.treekeep(t.repo, 'unpin', 'demo');
    t.pin('session-start.resume-from-main-checkout', t.repo);
    expect(lockOn(t.box, worktree)).toMatch(/^treekeep /);
    t.pin('user-prompt-submit.after-resume', t.repo);
    expect(t.row('demo').holders).toEqual([]);
  });
});

describe('on a hand-made worktree', () => {
  test('the pin ends with the last holder, and /clear is no end', () => {
    const t = hooked();
    const worktree = t.byHand('mine');
    const second = { pid: t.box.agent().pid };
    fs.mkdirSync(path.join(worktree, 'src'));
    expect(t.start(path.join(worktree, 'src'))).toBe('');
    t.pin('session-end.interactive-exit', worktree, { reason: 'clear' });
    expect(lockOn(t.box, worktree)).toMatch(/^treekeep /);
    t.pin('session-start.clear', worktree, { session_id: 'cleared' });
    t.start(worktree, second);
    t.pin('session-end.interactive-exit', t.repo, { session_id: 'cleared' });
    expect(t.row('mine')).toMatchObject({ managed: false, holders: [second] });
    expect(lockOn(t.box, worktree)).toMatch(/^treekeep /);
    t.pin('session-end.headless', worktree, {}, second);
    expect(lockOn(t.box, worktree)).toBeUndefined();
  });

  test('prune lifts a pin whose end was missed, and keeps the worktree', async () => {
    const t = hooked();
    const worktree = t.byHand('mine');
    const agent = t.box.agent();
    t.start(worktree, { pid: agent.pid });
    await agent.end();
    expect(t.box.treekeep(t.repo, 'prune', '--older-than', '0').stdout).toContain('not managed');
    expect(lockOn(t.box, worktree)).toBeUndefined();
  });

  test('a pin by hand outlasts the session', () => {
    const t = hooked();
    const worktree = t.byHand('mine');
    t.box.treekeep(t.repo, 'pin', 'mine');
    t.start(worktree);
    t.pin('session-end.headless', worktree);
    expect(lockOn(t.box, worktree)).toMatch(/^treekeep manual /);
  });

  test('`pin: "managed"` leaves it unlocked, and broken settings do not', () => {
    const t = hooked();
    const worktree = t.byHand('mine');
    t.box.configure({ pin: 'managed' });
    t.start(worktree);
    expect(lockOn(t.box, worktree)).toBeUndefined();
    t.box.configure({ pin: 'some' });
    expect(t.start(worktree)).toMatch(/config\.json.*pin/);
    expect(lockOn(t.box, worktree)).toMatch(/^treekeep /);
  });
});

test('records whether the holder works or waits, and the tip of its branch', () => {
  const t = hooked();
  const worktree = t.create('demo');
  const activity = () => t.row('demo').holders.map((holder) => holder.activity);
  t.pin('user-prompt-submit.after-resume', worktree);
  expect(activity()).toEqual(['working']);
  const tip = t.box.commit(worktree, { 'a.txt': 'a' });
  t.pin('stop', worktree);
  expect(activity()).toEqual(['waiting']);
  expect(t.box.git(t.repo, 'rev-parse', 'refs/treekeep/tips/demo')).toBe(tip);
});

test('pins nothing and prints nothing in a main checkout, a submodule or no repository', () => {
  const t = hooked();
  t.box.git(t.repo, 'submodule', '-q', 'add', t.box.repo('library'), 'sub');
  for (const cwd of [t.repo, path.join(t.repo, 'sub'), t.box.home]) expect(t.start(cwd)).toBe('');
  expect(t.box.sh(t.box.root, 'find . -name locked')).toBe('');
  const { workspaces } = t.box.treekeep(t.box.home, 'list', '--all', '--json').json();
  expect(workspaces).toEqual([]);
  t.byHand('later');
  expect(t.box.treekeep(t.box.home, 'list', '--all').stdout).toContain('later');
});

test('a prompt in a main checkout or a pinned worktree starts no git', () => {
  needs('sh');
  const t = hooked();
  const worktree = t.create('demo');
  write(t.box.bin, { git: '#!/bin/sh\n: > "$HOME/git-ran"\n' });
  fs.chmodSync(path.join(t.box.bin, 'git'), 0o755);
  for (const cwd of [t.repo, worktree]) t.pin('user-prompt-submit.after-resume', cwd, { session_id: cwd });
  expect(exists(t.box.home, 'git-ran')).toBe(false);
  t.box.treekeep(t.repo, 'create', 'control');
  expect(exists(t.box.home, 'git-ran')).toBe(true);
});
