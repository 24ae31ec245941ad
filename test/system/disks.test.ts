import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkpoint, everyStep, OPERATIONS, sweep, world } from '../support/crash';
import { mountingSandbox } from '../support/mounts';
import { payload, read, write } from '../support/sandbox';
import { strike } from '../support/strike';

const PAGE = 4096;

describe('a full disk', () => {
  async function small() {
    const w = world('one repository', await mountingSandbox());
    w.box.ownDisk('project', '4m');
    const fill = (pages) =>
      w.box.sh(w.root, `cat /dev/zero > .git/filler 2>/dev/null || true; truncate -s -${pages * PAGE} .git/filler`);
    return { w, fill, free: () => w.box.sh(w.root, 'rm .git/filler') };
  }

  test.each(Object.keys(OPERATIONS))('%s, with one page more each time, until it is enough', async (operation) => {
    const { w, fill, free } = await small();
    const { args, check } = OPERATIONS[operation](w);
    const reset = checkpoint(w);
    let pages = 0;
    for (; ; pages++) {
      reset();
      fill(pages);
      const { code, stderr } = w.box.treekeep(w.root, ...args);
      if (code !== 0)
        expect(`${code} ${stderr}`).toMatch(/^1 .*(no space left|out of diskspace|couldn't write|unable to write)/is);
      // A failed creation or removal is taken back even while the disk stays full.
      if (code !== 0 && operation !== 'restore') w.expectSound(operation === 'remove' ? 1 : 0);
      free();
      check(w.tk('list').workspaces.length > 0);
      if (code === 0) break;
    }
    // Emptying is the way to make room, so it must need none.
    expect(pages === 0).toBe(operation === 'empty');
  });

  test('a checkout that fills it leaves nothing behind', async () => {
    const { w } = await small();
    w.box.sh(w.root, 'yes | head -c 3000000 > big; git add big; git commit -qm big');
    const result = w.box.hook('create', payload('worktree-create.flag-name', { cwd: w.root, name: 'w' }));
    expect(result).toMatchObject({ code: 1, stdout: '' });
    w.expectSound(0);
    w.expectNoTrash();
    expect(w.box.sh(w.root, 'ls .claude/worktrees; git branch --list "worktree-*"')).toBe('');
  });

  test('expiry still frees an entry without work, and keeps one with it', async () => {
    const { w, fill, free } = await small();
    const before = w.withWork();
    w.box.sh(w.tk('create', 'built').path, 'mkdir node_modules; head -c 500000 /dev/zero > node_modules/big');
    for (const name of ['w', 'built']) w.tk('remove', name);
    w.box.configure({ trashDays: 0 });
    fill(0);
    expect(w.tk('prune').freedBytes).toBeGreaterThan(500000);
    free();
    w.tk('restore', 'w');
    expect(w.state()).toBe(before);
  });
});

describe.each(['.git', '.git/worktrees', '.git/treekeep/trash', '.claude/worktrees'])('with %s read-only', (folder) => {
  test.each(['create', 'remove', 'restore'])('%s loses nothing', async (operation) => {
    const w = world('one repository', await mountingSandbox());
    const { args, check } = OPERATIONS[operation](w);
    w.box.sh(w.root, `mkdir -p ${folder}; mount --bind -o ro ${folder} ${folder}`);
    const { code, stderr } = w.box.treekeep(w.root, ...args);
    if (operation === 'create' && folder.endsWith('trash')) expect(code).toBe(0);
    else expect(`${code} ${stderr}`).toMatch(/^1 .*(read-only|cross-device)/is);
    w.box.sh(w.root, `umount ${folder}`);
    check(w.tk('list').workspaces.length > 0);
  });
});

test('a read-only home stops nothing in a repository', async () => {
  const w = world('one repository', await mountingSandbox());
  w.box.sh(w.box.root, 'mount --bind -o ro home home');
  const { args, check } = OPERATIONS.restore(w);
  w.tk(...args);
  check(true);
});

test('emptying stops at a folder that is mounted inside', async () => {
  const w = world('one repository', await mountingSandbox());
  write(w.box.root, { 'data/precious': 'outside' });
  w.tk('create', 'w');
  w.box.sh(w.top, `mkdir node_modules; mount --bind ${w.box.root}/data node_modules`);
  w.tk('remove', 'w');
  expect(w.box.treekeep(w.root, 'trash', 'empty').stderr).toContain('is a mount point');
  expect(read(w.box.root, 'data/precious')).toBe('outside');
});

describe('worktrees on another device', () => {
  function apart() {
    const w = world();
    const other = fs.mkdtempSync('/dev/shm/treekeep-');
    onTestFinished(() => fs.rmSync(other, { recursive: true, force: true }));
    expect(fs.statSync(other).dev).not.toBe(fs.statSync(w.root).dev);
    w.box.configure({ dir: `${other}/{name}` });
    w.dirs.push(other);
    return w;
  }

  test.each(['remove', 'restore'])('%s is killed at every step', (operation) => sweep(apart(), operation, everyStep));

  test.each(['remove', 'restore'])('%s fails at every step', (operation) =>
    sweep(apart(), operation, everyStep, 'EIO'),
  );

  test('what is written into the original after a kill is not deleted with it', async () => {
    const w = apart();
    w.withWork();
    await strike(w.box, 'treekeep', ['remove', 'w'], { cwd: w.root, at: 1, only: 'unlinkSync .*/\\.w\\.to-' });
    const aside = path.join(w.dirs[2], fs.readdirSync(w.dirs[2])[0]);
    write(aside, { 'late.txt': 'by a process that was still in there' });
    expect(w.box.treekeep(w.root, 'list').stderr).toContain(`${aside} was written to after it was copied`);
    fs.renameSync(aside, path.join(w.dirs[2], 'rescued'));
    w.tk('restore', 'w');
    expect(read(w.dirs[2], 'rescued/late.txt')).toContain('still');
  });

  test('a copy that does not fit leaves the original as it was', async () => {
    const w = world('one repository', await mountingSandbox());
    w.box.ownDisk('project', '1m');
    w.box.configure({ dir: '{parent}/elsewhere/{name}' });
    w.dirs.push(path.join(w.box.root, 'elsewhere'));
    w.withWork();
    write(w.top, { 'big.db': Buffer.alloc(2 ** 21, 1) });
    const before = w.state();
    expect(w.box.treekeep(w.root, 'remove', 'w')).toMatchObject({ code: 1, stderr: expect.stringContaining('ENOSPC') });
    expect(w.state()).toBe(before);
    w.expectSound(1);
    w.expectNoTrash();
  });
});
