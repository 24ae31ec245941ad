import { expect, test } from 'vitest';
import { slugOf } from '../../lib/state/reservations';
import { project } from '../support/project';
import { read, succeeded } from '../support/sandbox';

test.each([
  ['fix/Login', /^fix_login$/],
  ['Café--ü.', /^cafe_u$/],
  ['123-fix', /^w_123_fix$/],
  ['a', /^w_a$/],
  ['修正', /^w_[0-9a-f]{6}$/],
  ['+', /^w_[0-9a-f]{6}$/],
  ['x'.repeat(128), /^x{33}_[0-9a-f]{6}$/],
])('the slug of %s is fit for a container or database', (name, expected) => {
  expect(slugOf(name)).toMatch(expected);
  expect(slugOf(name, 12)).toMatch(/^[a-z][a-z0-9_]{1,36}_12$/);
});

function slugged(settings = {}) {
  const made = project({ settings: { onExit: 'keep', trashDays: 7, ...settings } });
  const run = (name) => made.box.treekeep(made.repo, 'run', name, '--', 'printenv', 'TREEKEEP_SLUG');
  return { ...made, slug: (name) => succeeded(run(name)).stdout.trim() };
}

test('teardown sees the slug that set-up saw, although the workspace that came first has gone', () => {
  const note = (what) => [`echo ${what} $TREEKEEP_SLUG >> ~/seen`];
  const { box, create, tk } = slugged({ setup: note('up'), teardown: note('down') });
  for (const name of ['fix/Login', 'fix-login']) create(name);
  for (const name of ['fix/Login', 'fix-login']) tk('remove', name);
  expect(read(box.home, 'seen')).toBe('up fix_login\nup fix_login_2\ndown fix_login\ndown fix_login_2\n');
});

test('a restore gives the slug back unless another workspace has it', () => {
  const { tk, slug } = slugged();
  expect([slug('a-b'), slug('a.b')]).toEqual(['a_b', 'a_b_2']);
  for (const name of ['a-b', 'a.b']) tk('remove', name);
  expect(slug('a_b')).toBe('a_b');
  for (const name of ['a.b', 'a-b']) tk('restore', name);
  expect(['a.b', 'a-b', 'a_b'].map(slug)).toEqual(['a_b_2', 'a_b_3', 'a_b']);
});

test('a worktree that was made without a slug gets one, and keeps it when the project moves', () => {
  const { box, native, slug } = slugged();
  native('a-b');
  expect([slug('a.b'), slug('a-b')]).toEqual(['a_b', 'a_b_2']);
  box.sh(box.root, 'mv repo moved; cd moved; git worktree repair .claude/worktrees/*');
  const out = box.treekeep(`${box.root}/moved`, 'run', 'a-b', '--', 'printenv', 'TREEKEEP_SLUG');
  expect(out.stdout).toBe('a_b_2\n');
});

test('creations at once get different slugs', async () => {
  const { box, repo } = slugged({ setup: ['echo $TREEKEEP_SLUG >> ~/seen'] });
  await Promise.all(['a-b', 'a.b', 'a_b', 'a/b'].map((name) => box.start('treekeep', ['create', name], { cwd: repo })));
  expect(new Set(read(box.home, 'seen').trim().split('\n')).size).toBe(4);
});
