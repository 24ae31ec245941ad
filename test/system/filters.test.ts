import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { creator } from '../support/creating';
import { read, write } from '../support/sandbox';

function roundTrip({ box, repo, create, verdict }, file) {
  const made = create('task');
  expect(fs.readdirSync(made.path).sort()).toEqual(['.git', '.gitattributes', '.gitignore', 'README.md', file]);
  expect([read(made.path, file), verdict('task')]).toEqual(['content\n', 'clear']);
  box.commit(made.path, { [file]: 'changed\n' });
  expect(box.git(made.path, 'cat-file', 'blob', `HEAD:${file}`)).not.toContain('changed');
  expect(box.treekeep(repo, 'remove', 'task', '--json').json().state).toBe('unlanded');
  box.treekeep(repo, 'restore', 'task');
  expect([read(made.path, file), box.git(made.path, 'status', '--porcelain')]).toEqual(['changed\n', '']);

  write(repo, { [file]: 'carried\n' });
  expect(read(create('carry', '--carry').path, file)).toBe('carried\n');
  expect([read(repo, file), box.git(repo, 'status', '--porcelain')]).toEqual(['content\n', '']);
}

test('LFS files have their content, or creation fails with the cause', () => {
  const made = creator({ '.gitattributes': '*.bin filter=lfs -text\n' });
  const { box, repo, refused } = made;
  box.git(repo, 'lfs', 'install');
  box.commit(repo, { 'big.bin': 'content\n' });
  roundTrip(made, 'big.bin');
  fs.rmSync(path.join(repo, '.git/lfs/objects'), { recursive: true });
  expect(refused('lacking')).toMatch(/big\.bin: smudge filter lfs failed/);
});

test('git-crypt files are readable where the main checkout is unlocked, or creation fails with the cause', () => {
  const made = creator({ '.gitattributes': 'secret filter=git-crypt diff=git-crypt\n' });
  const { box, repo, refused } = made;
  box.git(repo, 'crypt', 'init');
  box.commit(repo, { secret: 'content\n' });
  roundTrip(made, 'secret');
  fs.rmSync(path.join(repo, '.git/git-crypt'), { recursive: true });
  expect(refused('keyless')).toContain('Unable to open key file');
});
