import { expect, test } from 'vitest';
import { project } from '../support/project';
import { payload, read } from '../support/sandbox';

const TIPS = 'refs/treekeep/tips';

/** A session ends its turn in the worktree; then another program deletes that and its branch. */
function lose({ box, sh, repo, collect }, dir) {
  box.hook('pin-worktree', payload('stop', { cwd: dir, session_id: String(Math.random()) }));
  sh(repo, `branch=$(git -C ${dir} branch --show-current); git worktree remove -ff ${dir}; git branch -D $branch`);
  collect();
}

test('create brings back a workspace whose folder and branch were deleted, and the tip goes once it has landed', () => {
  const it = project();
  const { sh, tk, prune, refs } = it;
  lose(it, it.create('fix/one', 'save a'));
  expect(prune().removed).toEqual([]);
  expect(tk('trash').tips).toMatchObject([{ name: 'fix+one' }]);
  const back = tk('create', 'fix/one');
  expect([back.action, read(back.path, 'a')]).toEqual(['restored', 'a\n']);
  expect(prune().kept[0].reason).toMatch(/^unlanded/);
  sh(back.path, 'save b; squash');
  prune();
  expect(refs('refs')).toEqual(['refs/heads/main']);
});

test('a tip that has landed is not brought back, and prune drops it', () => {
  const it = project();
  lose(it, it.create('one', 'save a; squash'));
  lose(it, it.create('two', 'save b; squash'));
  expect(it.tk('create', 'one').action).toBe('created');
  it.tk('prune');
  expect(it.refs(TIPS)).toEqual([`${TIPS}/one`]);
});

test('a tip that is all that is left goes only by force', () => {
  const it = project();
  lose(it, it.create('task', 'save a'));
  it.tk('trash', 'empty');
  expect(it.box.treekeep(it.repo, 'trash', 'empty', 'task').code).toBe(1);
  expect(it.refs(TIPS)).toEqual([`${TIPS}/task`]);
  it.tk('trash', 'empty', 'task', '--force');
  expect(it.refs(TIPS)).toEqual([]);
});

test('the tip of an unmerged branch outlasts its trash entry', () => {
  const { sh, repo, tk, create, collect } = project();
  tk('remove', create('task', 'save a'));
  expect(tk('prune').expired).toMatchObject([{ action: 'emptied' }]);
  sh(repo, 'git branch -D worktree-task');
  collect();
  expect(read(create('task'), 'a')).toBe('a\n');
});

test('a later worktree of the same name does not overwrite a tip that is all that is left', () => {
  const it = project();
  lose(it, it.native('task', 'save first'));
  const second = it.native('task', 'save second');
  it.prune();
  it.sh(second, 'git commit -q --amend -m amended');
  lose(it, second);
  const { tips } = it.tk('trash');
  expect(tips.map(({ name }) => it.sh(it.create(name), 'git log -1 --format=%s'))).toEqual(['amended', 'save first']);
});
