import { expect, test } from 'vitest';
import { treeOf, undoable } from '../support/blunders';
import { read, succeeded } from '../support/sandbox';

test('it finds the loss some steps later, keeps the later work, and is reversed by its last line', () => {
  const { box, top, checkpointAfter } = undoable({ files: { '.gitignore': '.env\n', 'src/a.ts': '1\n2\n3\n4\n5\n' } });
  checkpointAfter('echo edited >> src/a.ts; echo TOKEN=1 > .env');
  expect(checkpointAfter('git checkout -q .; git clean -qfdx').lost).toEqual(['.env', 'src/a.ts']);
  checkpointAfter('echo later > later.txt; seq 0 5 > src/a.ts');
  checkpointAfter('git add later.txt; git commit -qm later; echo more > more.txt');
  const [damaged, dry] = [treeOf(top), box.treekeep(top, 'undo', '--dry-run').stdout];
  expect(dry).toMatch(/^Would undo step 2 .*\nWould bring back 2 files in task.*\n {2}\.env\n {2}src\/a\.ts\n/);
  expect(treeOf(top)).toEqual(damaged);

  const { stdout } = succeeded(box.treekeep(`${top}/src`, 'undo'));
  const contents = ['src/a.ts', '.env', 'more.txt'].map((name) => read(top, name));
  expect(contents).toEqual(['0\n1\n2\n3\n4\n5\nedited\n', 'TOKEN=1\n', 'more\n']);
  succeeded(box.treekeep(top, .../treekeep (undo task --step \d+)\n$/.exec(stdout)[1].split(' ')));
  expect(treeOf(top)).toEqual(damaged);
});

test('history lists the steps, and with a path those that changed it', () => {
  const { box, top, tk, checkpointAfter } = undoable();
  for (const script of ['true', 'echo x > x', 'echo edited >> src/a.ts', 'rm x']) checkpointAfter(script);
  expect(tk('history', 'task', '--', 'x').checkpoints).toMatchObject([
    { id: '4', cause: 'by hand', changed: ['x'], lost: ['x'], prompt: null },
    { id: '2', changed: ['x'], lost: [] },
  ]);
  expect(box.treekeep(top, 'history').stdout).toMatch(
    /Turn by hand.*\n +4 +by hand +lost x\n +3 +by hand +src\/a\.ts\n/,
  );
});
