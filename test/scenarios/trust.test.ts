import { expect, test } from 'vitest';
import { sandbox, write } from '../support/sandbox';

test('trust shows what it would allow, and without a terminal needs --yes', () => {
  const box = sandbox();
  const repo = box.repo();
  expect(box.treekeep(repo, 'trust', '--json').json()).toEqual({
    version: 1,
    root: repo,
    action: 'none',
    settings: [],
  });

  write(repo, { '.treekeep.json': { setup: ['make\r\x1b[Ktrue'], baseRef: 'head' } });
  const asked = box.run('treekeep', ['trust'], { cwd: repo, input: 'y\n' });
  expect(asked.code).toBe(1);
  expect(asked.stderr).toContain('  setup in .treekeep.json runs commands:\n    "make\\r\\u001b[Ktrue"\n');
  expect(asked.stderr).toContain('treekeep trust --yes');
  expect(asked.stderr).not.toContain('baseRef');

  box.git(repo, 'worktree', 'add', '-q', '../linked');
  const allowed = box.treekeep(`${box.root}/linked`, 'trust', '--yes', '--json').json();
  expect(allowed).toMatchObject({ root: repo, action: 'trusted', settings: [{ key: 'setup' }] });
  expect(box.treekeep(repo, 'trust', '--json').json().action).toBe('unchanged');
  expect(box.treekeep(repo, 'log').stdout).toContain('trusted setup=');
});
