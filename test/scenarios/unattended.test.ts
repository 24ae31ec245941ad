import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { expectDailyPrune } from '../support/daily';
import { exists, gitBin, read, sandbox, write } from '../support/sandbox';
import { pausedAt } from '../support/strike';

/** Repositories with one finished worktree each. */
function machine(...names) {
  const box = sandbox();
  box.configure({ pruneAfterDays: 0 });
  const repos = names.map((name) => box.repo(name));
  const tops = repos.map((repo) => box.treekeep(repo, 'create', 'done').stdout.trim());
  // All that cron gives: no language, no terminal, no Node on PATH, and the home folder to start in.
  const env = { PATH: gitBin, LANG: undefined, TMPDIR: undefined, LOGNAME: 'test', SHELL: '/bin/sh' };
  const cron = () => box.run('prune', ['--all', '--quiet'], { cwd: box.home, env });
  return { box, repos, tops, cron, left: () => tops.map((top) => exists(top)) };
}

test('under cron it prunes and expires in every repository, keeps work, and says nothing', () => {
  const { box, repos, tops, cron, left } = machine('a', 'b', 'c');
  write(tops[1], { 'notes.md': 'work' });
  // Nor may the commit that holds an entry's objects depend on the user's identity.
  write(box.home, { '.gitconfig': '[user]\nuseConfigOnly = true\n[commit]\ngpgsign = true\n' });
  expect(cron()).toMatchObject({ code: 0, stdout: '', stderr: '' });
  expect(left()).toEqual([false, true, false]);
  expect(box.treekeep(repos[0], 'trash', '--json').json().entries).toHaveLength(1);
  box.configure({ trashDays: 0 });
  expect(cron()).toMatchObject({ code: 0, stdout: '', stderr: '' });
  expect(box.treekeep(repos[0], 'trash', '--json').json().entries).toEqual([]);
});

test('a repository that has vanished is no error, is not made again, and is forgotten', () => {
  const { box, repos, cron, left } = machine('a', 'b');
  fs.rmSync(repos[0], { recursive: true });
  expect(cron()).toMatchObject({ code: 0, stdout: '', stderr: '' });
  expect([exists(repos[0]), ...left()]).toEqual([false, false, false]);
  expect(fs.readdirSync(path.join(box.home, '.local/state/treekeep/known'))).toHaveLength(1);
});

test('one on a disk that is away is pruned when that is back', () => {
  const { box, cron, left } = machine('disk/a');
  box.sh(box.root, 'mv disk away; mkdir disk');
  expect(cron().code).toBe(0);
  box.sh(box.root, 'rmdir disk; mv away disk');
  expect([cron().code, ...left()]).toEqual([0, false]);
});

test.each([
  ['a config that does not parse', 'echo "[" >> .git/config'],
  ['no HEAD', 'rm .git/HEAD'],
  ['no objects', 'rm -r .git/objects/??'],
  ['wrong settings', 'echo "{" > .treekeep.json'],
  ['a git dir that is a loop of links', 'mv .git old.git; ln -s .git .git'],
  ['a file in place of our folder', 'rm -r .git/treekeep; : > .git/treekeep'],
])('a repository with %s is named, and stops no other', (_, damage) => {
  const { box, repos, cron, left } = machine('a', 'b');
  box.sh(repos[0], damage);
  expect(cron()).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(`prune: ${repos[0]}`) });
  expect(left()).toEqual([true, false]);
  expect(read(box.home, '.local/state/treekeep/log.jsonl')).toContain('"event":"error"');
});

test('a second prune passes over the repository that the first is in', async () => {
  const { box, repos, left } = machine('a', 'b');
  const [first, second] = await pausedAt(box, 'prune', ['--all', '--json'], { only: '/intents/' }, () =>
    box.start('prune', ['--all', '--json']),
  );
  expect(second.stderr).toContain(`Another prune is at work in ${repos[0]}.`);
  const removedIn = (result) => result.json().removed.map((workspace) => path.join(workspace.path, '../../..'));
  expect([removedIn(first), removedIn(second)]).toEqual([[repos[0]], [repos[1]]]);
  expect([first.code, second.code, ...left()]).toEqual([0, 0, false, false]);
});

test('prune --daily from the bundles', () => {
  const box = sandbox();
  return expectDailyPrune(box, (options) => box.run('prune', ['--daily'], options));
});
