import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { eraseTree, ownFilesIn, removeFile, removeIfEmpty } from '../../lib/system/erase';
import { exists, read, sandbox, write } from '../support/sandbox';

const SOURCES = ['hooks', 'lib']
  .flatMap((dir) => fs.readdirSync(dir, { recursive: true }).map((name) => `${dir}/${name.replaceAll(path.sep, '/')}`))
  .filter((file) => file.endsWith('.ts') && file !== 'lib/system/erase.ts');

const codeOf = (file) => read(file).replace(/^import [^;]*;|^\s*(\/\/|\/?\*).*/gm, '');

const filesWith = (pattern) =>
  SOURCES.filter((file) => pattern.test(codeOf(file)))
    .map((file) => file.replace(/^lib\/|\.ts$/g, ''))
    .sort();

test('only system/erase.ts asks Node to delete, and git is never asked to', () => {
  expect(filesWith(/\b(unlink|rmdir|rm)(Sync)?\s*[(,]|fs\/promises/)).toEqual([]);
  expect(
    filesWith(/[gG]it\w*\([\w.]+, \[('(clean|rm|prune|gc|stash)'|'worktree', '(remove|prune)'|'branch'|.*'--hard')/),
  ).toEqual([]);
});

// Whoever adds a file must make sure that its root is a folder of ours, or one that was shown to be the worktree.
test('these are the files that delete a tree', () => {
  expect(filesWith(/\b(eraseTree|eraseAround|discardRegistrations)\b/)).toEqual([
    'install/programs', // Our installed programs.
    'state/launches', // The markers and queues of an agent that has ended.
    'system/move', // A copy across devices, or its original once the copy is whole.
    'system/scratch', // A temporary folder.
    'workspace/checkpoint/expire', // The histories of a project that was deleted.
    'workspace/checkpoint/histories', // A history that has expired, or was given up.
    'workspace/checkpoint/migrate', // A history of version 2, once its copy is whole.
    'workspace/prepare/spare/drop', // A spare that nobody wrote in, and its git dir.
    'workspace/recover/undo', // A creation that nobody has used.
    'workspace/restore', // What is in a leftover's way in a checkout that is being made.
    'workspace/trash/empty', // The trash.
    'workspace/trash/orphans', // A folder of caches alone.
    'workspace/trash/shed', // Caches.
  ]);
});

test('nothing is deleted outside the root, or behind a link', () => {
  const { root } = sandbox();
  const ours = path.join(root, 'ours');
  write(root, { 'outside/file': '', 'outside/tree/file': '', 'ours/file': '' });
  fs.mkdirSync(`${root}/outside/empty`);
  fs.symlinkSync(`${root}/outside`, `${ours}/link`);
  for (const [way, cause] of [
    ['link', 'is a link'],
    ['../outside', 'lies outside'],
  ]) {
    expect(() => removeFile(ours, `${ours}/${way}/file`)).toThrow(cause);
    expect(() => eraseTree(ours, `${ours}/${way}/tree`)).toThrow(cause);
    expect(removeIfEmpty(ours, `${ours}/${way}/empty`)).toBe(false);
  }
  expect(() => eraseTree(ours, ours)).toThrow('lies outside');
  expect(ownFilesIn(ours, `${ours}/link`, /./)).toEqual([]);
  eraseTree(root, ours);
  expect([exists(ours), fs.readdirSync(`${root}/outside`, { recursive: true }).length]).toEqual([false, 4]);
});
