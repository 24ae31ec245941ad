import { expect, test } from 'vitest';
import { project } from '../support/project';
import { write } from '../support/sandbox';

test('diff is a patch of all that the task changed, and changes nothing', () => {
  const { box, repo, sh, create, stateOf } = project();
  const dir = create(
    'task',
    'change 3 committed; git mv src/a.txt src/moved.txt; echo edit >> README.md; rm docs/b.txt',
  );
  write(dir, { 'new/é f.txt': 'untracked\n', 'new/empty': '', '.env': 'SECRET=1\n' });
  sh(repo, 'save later.txt');
  const objects = () => sh(repo, 'git count-objects; cksum .git/worktrees/task/index');
  const before = [stateOf(dir), objects()];
  const patch = box.treekeep(repo, 'diff', 'task').stdout;
  expect([stateOf(dir), objects()]).toEqual(before);
  expect(box.exec('git', ['apply', '--index'], { cwd: repo, input: patch }).stderr).toBe('');
  expect(sh(repo, 'git -c core.quotePath=false diff --cached --name-status').split('\n')).toEqual([
    'M\tREADME.md',
    'D\tdocs/b.txt',
    'M\tlong.txt',
    'A\tnew/empty',
    'A\tnew/é f.txt',
    'R100\tsrc/a.txt\tsrc/moved.txt',
  ]);
});

test('path prints the folder, and creates none', () => {
  const { box, repo, create, tk } = project();
  const dir = create();
  expect(box.treekeep(repo, 'path', 'task').stdout).toBe(`${dir}\n`);
  expect(box.treekeep(repo, 'path', 'tsak')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('mean task?'),
  });
  expect(tk('list', '--names').names).toEqual(['task']);
});
