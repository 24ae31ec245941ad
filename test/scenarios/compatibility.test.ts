import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { needs } from '../support/capabilities';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';

function stored(version = 1) {
  needs('posixPaths');
  const box = sandbox();
  box.sh(box.root, read(import.meta.dirname, `../support/format-${version}.sh`));
  const repo = path.join(box.root, 'repo');
  const tk = (...args) => succeeded(box.treekeep(repo, ...args, '--json')).json();
  return { box, repo, tk };
}

test('a trash entry of version 1 outlasts its expiry, and is restored whole', () => {
  const { box, tk } = stored();
  expect(tk('prune').expired).toMatchObject([{ name: 'old', action: 'kept' }]);
  const { path: top } = tk('restore', 'old');
  expect(box.sh(top, 'git show :README.md; cat README.md .env; git branch --show-current')).toBe(
    'staged\nedited\nsecret\nworktree-old',
  );
  expect(box.git(top, 'reflog', 'worktree-old')).toContain('treekeep: created branch');
  box.git(top, 'fsck');
});

test('records, pins and intents of version 1 keep their meaning', () => {
  const { box, repo, tk } = stored();
  const { removed, kept } = tk('prune', '--all');
  expect(removed.find(({ name }) => name === 'finished').branches).toMatchObject([{ deleted: true }]);
  expect(kept).toContainEqual(expect.objectContaining({ name: 'kept', reason: 'pinned manually' }));
  expect([...removed, ...kept].map(({ name }) => name).sort()).toEqual(['both', 'finished', 'kept']);
  expect(box.git(repo, 'branch', '--list', 'worktree-cut')).toBe('');
  expect(box.treekeep(repo, 'run', 'kept', '--', 'sh', '-c', 'echo $TREEKEEP_PORT').stdout).toBe('20070\n');
  expect(box.treekeep(repo, 'log').stdout).toContain('an early line');
});

test('a saved tip and trust of version 1 still count', () => {
  const { box, tk } = stored();
  const { path: top, action } = tk('create', 'lost');
  expect([action, box.git(top, 'log', '-1', '--format=%s')]).toEqual(['restored', 'on a lost branch']);
  expect(read(top, 'ran.txt')).toBe('trusted\n');
});

test('what version 1 took for a cache or a copy is judged again before it is deleted', () => {
  const { box, repo, tk } = stored();
  // Release 1 stored such an entry as clear: it took `out` for a cache, and the seeded `.env` for a copy.
  const dir = path.join(repo, '.git/treekeep/trash/old-20200101-000000-abcd');
  box.sh(dir, 'git --git-dir=0/admin --work-tree=0/tree read-tree --reset -u main; echo s > 0/tree/.env');
  box.sh(repo, `printf 'out/\\nnode_modules/\\n' >> .git/info/exclude`);
  fs.copyFileSync(
    path.join(repo, '.git/worktrees/finished/treekeep/seeded.json'),
    `${dir}/0/admin/treekeep/seeded.json`,
  );
  const entry = JSON.parse(read(dir, 'entry.json'));
  write(dir, {
    'entry.json': { ...entry, verdict: { state: 'clear', reasons: [] }, parts: [{ ...entry.parts[0], findings: [] }] },
    '0/tree/out/model.pt': 'weights',
    '0/tree/node_modules/a/index.js': 'x',
  });
  expect(tk('prune').expired).toMatchObject([{ name: 'old', action: 'shed', remnant: true }]);
  const { path: top } = tk('restore', 'old');
  expect([read(top, 'out/model.pt'), read(top, '.env'), exists(top, 'node_modules')]).toEqual([
    'weights',
    's\n',
    false,
  ]);
});

test('an entry and a remnant of version 2 give their leftovers back', () => {
  const { box, tk } = stored(2);
  expect(tk('prune').expired).toMatchObject([{ name: 'old', action: 'shed', remnant: true }]);
  const [old, trained] = ['old', 'trained'].map((name) => tk('restore', name).path);
  expect([read(old, 'server.log'), exists(old, 'lib')]).toEqual(['started\n', false]);
  expect(box.sh(trained, 'cat out/model.pt; git log -1 --format=%s')).toBe('weights\nfirst');
});

test("a log in a remnant of version 2 is not given the main checkout's database, and the user is warned", () => {
  const { box, repo } = stored(2);
  const dir = path.join(repo, '.git/treekeep/remnants', fs.readdirSync(`${repo}/.git/treekeep/remnants`)[0]);
  const entry = JSON.parse(read(dir, 'remnant.json'));
  entry.parts[0].findings.push({ kind: 'ignored', detail: 'dev.db-wal' });
  write(dir, { 'remnant.json': entry, '0/tree/dev.db-wal': 'rows' });
  write(repo, {
    'dev.db': 'newer',
    'out/other': '',
    '.git/info/exclude': 'dev.db*\n',
    '.worktreeinclude': 'dev.db\nout/\n',
  });
  const { json, stderr } = succeeded(box.treekeep(repo, 'restore', 'trained', '--json'));
  expect(box.sh(json().path, 'echo dev.db* out/*')).toBe('dev.db-wal out/model.pt');
  expect(stderr).toContain('Check any database');
});

test('records and refs of version 2 keep their meaning', () => {
  const { box, repo, tk } = stored(2);
  expect(tk('list').workspaces).toMatchObject([
    { name: 'pushed', finished: true },
    { name: 'seeded', state: 'clear' },
  ]);
  expect(tk('prune', '--all').removed).toHaveLength(2);
  expect(box.git(repo, 'branch', '--format=%(refname:short)')).toBe('main\nworktree-pushed');
  expect(read(repo, '.git/info/exclude')).toBe('/.claude/worktrees\n');
  expect(fs.readdirSync(path.join(box.home, '.local/state/treekeep/known'))).toHaveLength(1);
});

test('the last checkpoint of version 2 outlasts its expiry, and comes back whole', () => {
  const { box, tk } = stored('2-checkpoints');
  tk('prune');
  expect(tk('trash').entries).toMatchObject([{ name: 'old', checkpoint: '1' }]);
  const modes = 'ls -ld private private/.env | cut -c1-10';
  const facts = `cat private/.env; ${modes}; readlink link; wc -c < large.log | tr -d ' '; git ls-files -d`;
  expect(box.sh(tk('undo', 'old').path, facts)).toBe('TOKEN=1\ndrwx------\n-rw-------\nREADME.md\n70000\nREADME.md');
});

test('a history of version 3 shows its turns, and its loss is undone', () => {
  const { box, repo, tk } = stored('3-checkpoints');
  expect(tk('history').checkpoints).toMatchObject([
    { cause: 'sh wipe.sh', prompt: 'Tidy up' },
    { id: '2' },
    { id: '1' },
  ]);
  tk('undo');
  expect(box.sh(repo, 'cat README.md private/.env stashed; ls -ld private | cut -c1-10')).toBe(
    'edited\nTOKEN=1\nstashed\ndrwx------',
  );
});

/** The entry `old` of version 2, with what that release took for a cache and for copies. */
function misjudged() {
  const it = stored(2);
  const dir = path.join(it.repo, '.git/treekeep/trash', fs.readdirSync(`${it.repo}/.git/treekeep/trash`)[0]);
  const data = { 'out/data/1': 'same', 'out/data/2': 'theirs' };
  write(it.repo, { ...data, '.git/info/exclude': 'tagged/\n' });
  write(`${dir}/0/tree`, { ...data, 'out/data/2': 'ours', 'tagged/CACHEDIR.TAG': '', 'tagged/notes.md': 'mine' });
  const expectWhole = () => {
    write(it.repo, { 'out/data/1': 'changed' });
    const top = it.tk('restore', 'old').path;
    expect(['out/data/1', 'out/data/2', 'tagged/notes.md'].map((file) => read(top, file))).toEqual([
      'same',
      'ours',
      'mine',
    ]);
  };
  return { ...it, dir, expectWhole };
}

test('what version 2 took for a cache or a copy is judged again before it is deleted', () => {
  const { tk, expectWhole } = misjudged();
  expect(tk('prune').expired).toMatchObject([{ name: 'old', remnant: true }]);
  expectWhole();
});

test('an emptying that version 2 began deletes nothing more', () => {
  const { tk, dir, expectWhole } = misjudged();
  fs.renameSync(`${dir}/entry.json`, `${dir}/emptying.json`);
  tk('list');
  expect(exists(dir)).toBe(false);
  expectWhole();
});

test('a pattern for every name, which version 2 accepted, releases nothing and can be taken back', () => {
  const { repo, tk } = stored(2);
  const caches = path.join(repo, '.git/treekeep/caches');
  write(caches, { [fs.readdirSync(caches)[0]]: { version: 2, patterns: ['*'] } });
  tk('prune');
  expect(read(tk('restore', 'trained').path, 'out/model.pt')).toBe('weights\n');
  expect(tk('cache', '--remove', '*').declared).toEqual([]);
});
