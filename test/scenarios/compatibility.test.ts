import path from 'node:path';
import { expect, test } from 'vitest';
import { read, sandbox, succeeded } from '../support/sandbox';

function stored() {
  const box = sandbox();
  box.sh(box.root, read(import.meta.dirname, '../support/format-1.sh'));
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
