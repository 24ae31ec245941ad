import path from 'node:path';
import { expect, test } from 'vitest';
import { shellQuote } from '../../lib/system/text';
import { needs } from '../support/capabilities';
import { hooked, lockOn } from '../support/hooks';
import { exists, succeeded, write } from '../support/sandbox';

function commands() {
  const t = hooked();
  const json = (...args) => succeeded(t.box.treekeep(t.repo, ...args, '--json')).json();
  const refusal = (...args) => {
    const out = t.box.treekeep(t.repo, ...args);
    expect(out).toMatchObject({ code: 1, stdout: '' });
    return out.stderr;
  };
  return { ...t, json, refusal };
}

test('each report is one JSON value with the fields that scripts rely on', () => {
  const t = commands();
  const at = path.join(t.repo, '.claude/worktrees/a+b');
  const own = { version: 1, name: 'a/b', path: at };
  expect(t.json('create', 'a/b')).toMatchObject({ ...own, branch: 'worktree-a+b', action: 'created' });
  expect(t.json('create', 'a/b')).toMatchObject({ ...own, action: 'existing' });
  const head = t.box.commit(at, { 'a.txt': 'a' });
  const member = { place: '', path: at, repository: t.repo, branch: 'worktree-a+b', head, target: 'main' };
  expect(t.json('list').workspaces).toMatchObject([
    { name: 'a/b', path: at, root: t.repo, state: 'unlanded', managed: true, merged: false, holders: [] },
  ]);
  expect(t.row('a/b').members).toMatchObject([{ ...member, ahead: 1, behind: 0, lock: { kind: 'automatic' } }]);
  expect(t.json('pin', 'a/b')).toEqual({ ...own, pin: 'manual' });
  expect(t.json('unpin', 'a/b')).toEqual({ ...own, pin: null });
  expect(t.json('prune')).toMatchObject({ removed: [], kept: [{ path: at }], expired: [], freedBytes: 0, errors: [] });
  const { id, ...removed } = t.json('remove', 'a/b');
  expect(removed).toMatchObject({ ...own, state: 'unlanded', branches: [{ name: 'worktree-a+b', deleted: false }] });
  expect(t.json('trash').entries).toMatchObject([{ id, name: 'a/b', path: at, sizeBytes: expect.any(Number) }]);
  expect(t.json('restore', id)).toMatchObject({ ...own, id });
});

test('a workspace is found by name, folder name, branch or path, and from inside', () => {
  const t = commands();
  const at = t.json('create', 'a/b').path;
  write(at, { 'src/file': '' });
  for (const name of ['a/b', 'a+b', 'worktree-a+b', at, './.claude/worktrees/a+b']) {
    expect(t.json('pin', name).path).toBe(at);
  }
  expect(t.json('-C', path.join(at, 'src'), 'pin', '.').path).toBe(at);
  expect(t.refusal('remove', path.join(at, 'src'))).toContain('no linked worktree');
  expect(t.refusal('remove', '.')).toContain('no linked worktree');
});

test('a mistyped name gets a suggestion, and an ambiguous one its candidates', () => {
  const t = commands();
  t.json('create', 'payments');
  expect(t.refusal('remove', 'paymnets')).toContain('Did you mean payments?');
  const twins = [t.byHand('x/same', '-b', 'x'), t.byHand('y/same', '-b', 'y')];
  expect(t.refusal('remove', 'same')).toContain(twins.join(' or '));
  expect(twins.every((twin) => exists(twin))).toBe(true);
});

test('the command that a removal names brings back that removal, even if the name is in the trash twice', () => {
  const t = commands();
  const [, hint] = ['first', 'second'].map((file) => {
    write(t.json('create', 'demo').path, { [file]: '' });
    return t.box.treekeep(t.repo, 'remove', 'demo').stdout.match(/treekeep restore (\S+)/)[1];
  });
  const ids = t.json('trash').entries.map(({ id }) => id);
  expect(t.refusal('restore', 'demo')).toContain(ids.join(' or '));
  expect(exists(t.json('restore', hint).path, 'second')).toBe(true);
});

test('only --force lifts a foreign lock or a holder', () => {
  const t = commands();
  const locked = t.byHand('locked', '--lock', '--reason', 'backup');
  for (const command of ['pin', 'unpin', 'remove']) expect(t.refusal(command, 'locked')).toMatch(/backup.*--force/);
  t.json('unpin', 'locked', '--force');
  expect(lockOn(t.box, locked)).toBeUndefined();

  const agent = t.box.agent();
  const held = t.create('held', { pid: agent.pid });
  for (const command of ['create', 'unpin', 'remove']) expect(t.refusal(command, 'held')).toContain(`pid ${agent.pid}`);
  t.json('pin', 'held');
  expect(t.json('unpin', 'held').pin).toBe('automatic');
  t.json('unpin', 'held', '--force');
  t.json('remove', 'held');
  expect(exists(held)).toBe(false);
});

test('control characters in names never reach the terminal', () => {
  needs('oddNames');
  const t = commands();
  const odd = t.byHand('red\x1b[31m\nline', '-b', 'odd');
  write(odd, { 'bell\x07': '' });
  for (const args of [['list'], ['prune'], ['remove', 'odd'], ['trash'], ['log']]) {
    const { stdout } = t.box.treekeep(t.repo, ...args);
    expect(stdout).toContain('red');
    expect([...stdout].filter((char) => char < ' ' && char !== '\n')).toEqual([]);
    expect(stdout).not.toMatch(/^line/m);
  }
});

test('names for completion come from the worktrees and the trash', () => {
  const t = commands();
  t.json('create', 'kept');
  t.json('create', 'gone');
  const { id } = t.json('remove', 'gone');
  expect(t.json('list', '--names').names).toEqual(['kept']);
  expect(t.json('trash', '--names').names).toEqual(['gone', id]);
});

test('a name that is not here is placed: in the trash, not removed, or in another project', () => {
  const t = commands();
  const other = t.box.repo('other');
  const at = t.json('create', 'demo').path;
  expect(t.refusal('restore', 'demo')).toContain(`It has not been removed: it is in ${at}.`);
  expect(t.refusal('-C', other, 'remove', 'demo')).toContain(`add \`-C ${shellQuote(t.repo)}\``);
  expect(exists(at)).toBe(true);
  const { id } = t.json('remove', 'demo');
  expect(t.refusal('merge', 'demo')).toContain(`It is in the trash: treekeep restore ${id}`);
  for (const folder of [other, t.box.home]) {
    expect(t.refusal('-C', folder, 'restore', 'demo')).toContain(`add \`-C ${shellQuote(t.repo)}\``);
    expect(t.refusal('-C', folder, 'trash', 'empty', 'demo', '--force')).toContain(`add \`-C ${shellQuote(t.repo)}\``);
  }
  expect(t.json('trash').entries).toHaveLength(1);
});

test('the id of an entry works from any folder', () => {
  const t = commands();
  const at = t.json('create', 'demo').path;
  write(at, { work: '' });
  expect(t.json('-C', t.box.repo('other'), 'restore', t.json('remove', 'demo').id).path).toBe(at);
  const { id } = t.json('remove', 'demo');
  expect(t.json('-C', t.box.home, 'trash', 'empty', id, '--force').entries).toMatchObject([{ id, action: 'emptied' }]);
});

test('a shell in the removed folder is shown the way out', () => {
  needs('busyFolders');
  const t = commands();
  const from = (cwd, name) =>
    t.box.exec('sh', ['-c', `node ${t.box.program('treekeep')} remove ${name}`], { cwd }).stderr;
  expect(from(t.json('create', 'in').path, '.')).toBe(`Your shell was in it. To leave: cd ${t.repo}\n`);
  t.json('create', 'out');
  expect(from(t.repo, 'out')).toBe('');
});

test('a base that comes too late is not passed over in silence', () => {
  const t = commands();
  t.json('create', 'demo');
  expect(t.box.treekeep(t.repo, 'create', 'demo', '--base', 'head').stderr).toContain('the base head is not used');
});

test('a hand-made branch is called merged only if it had commits', () => {
  const t = commands();
  t.byHand('unused');
  t.box.git(t.repo, 'merge', t.box.commit(t.byHand('used'), { 'a.txt': 'a' }));
  expect(t.row('unused')).toMatchObject({ merged: false, members: [{ branchState: 'unstarted' }] });
  expect(t.row('used')).toMatchObject({ merged: true, members: [{ branchState: 'integrated' }] });
});
