import { expect, test } from 'vitest';
import { project } from '../support/project';
import { exists } from '../support/sandbox';

test('a failure stops no other, and gives exit 1', () => {
  const { box, repo, create, tk } = project();
  const dirs = ['a', 'pinned', 'b'].map((name) => create(name));
  tk('pin', 'pinned');
  const result = box.treekeep(repo, 'remove', 'a', 'nobody', 'pinned', 'b', '--json');
  expect([result.code, ...dirs.map((dir) => exists(dir))]).toEqual([1, false, true, false]);
  expect(result.json()).toMatchObject({
    removed: [{ name: 'a', state: 'clear' }, { name: 'b' }],
    errors: [{ name: 'nobody' }, { name: 'pinned', message: expect.stringContaining('treekeep unpin pinned') }],
  });
  expect(result.stderr).toMatch(/^nobody: there is no workspace.*\npinned: kept .*\n$/);
});

test('from inside the first, with one named twice and one inside another', () => {
  const { box, sh, create, tk } = project();
  const [a, b] = [create('a'), create('b')];
  sh(b, 'git worktree add -q --detach inner');
  const { code, stdout } = box.treekeep(a, 'remove', '.', 'a', 'b', 'inner');
  expect([code, stdout.match(/(?<=^Moved )\S+/gm)]).toEqual([0, [`${b}/inner`, a, b]]);
  expect(tk('list').workspaces).toEqual([]);
});
