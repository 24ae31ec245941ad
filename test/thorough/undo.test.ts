import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { treeOf, undoable, WORK } from '../support/blunders';
import { needs } from '../support/capabilities';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';

test.each([
  'git reset -q --hard',
  'git checkout -q .',
  'git restore --staged --worktree .',
  'git clean -qfdx',
  'git reset -q --hard && git clean -qffdx',
  'git stash -qa && git stash drop -q',
  'for file in src/*.ts .env dev.db; do : > $file; done',
  'echo > .env',
  'rm -rf src notes',
  'rm -rf ./*',
  'find . -mindepth 1 -delete',
  'rm -rf "$PWD"',
  'rm -rf "$PWD"; mkdir -p "$PWD/node_modules/.vite"; echo again > "$PWD/node_modules/.vite/deps"',
  'top=$PWD; cd ../../..; git worktree remove -f -f "$top"',
  'top=$PWD; cd ../../..; git worktree remove -f -f "$top"; git branch -qD worktree-task',
  'cd ../../..; git clean -qffdx',
])('undo brings back every byte and mode after: %s', (blunder) => {
  const { box, repo, top, sh, checkpointAfter, gc } = undoable();
  checkpointAfter(WORK);
  const before = treeOf(top);
  sh(blunder);
  gc();
  succeeded(box.treekeep(repo, 'undo', 'task'));
  expect(treeOf(top)).toEqual(before);
  expect(box.git(top, 'branch', '--show-current')).toBe('worktree-task');
  expect(succeeded(box.treekeep(top, 'undo')).stdout).toContain('Nothing to undo');
  expect(box.treekeep(repo, 'trash').stdout).toBe('The trash is empty.\n');
});

test('a second undo goes on to the loss before, and a path picks its own', () => {
  const { box, top, tk, checkpointAfter } = undoable();
  checkpointAfter('echo edited >> src/a.ts; echo edited >> src/b.ts; echo tmp > scratch');
  checkpointAfter('git checkout -q .');
  checkpointAfter('rm scratch');
  expect(succeeded(box.treekeep(`${top}/src`, 'undo', '--json', '--', 'b.ts')).json().restored).toEqual(['src/b.ts']);
  expect(box.treekeep(top, 'undo').stdout).toMatch(/ {2}scratch\nStill lost since step 2 .*: src\/a\.ts\./);
  expect(tk('undo', 'task')).toMatchObject({ restored: ['src/a.ts'], from: '1', left: [], rebuilt: false });
  for (const [path, cause] of [
    ['nothing', 'there is nothing to undo in nothing'],
    ['../x', 'lies outside'],
  ])
    expect(box.treekeep(top, 'undo', '--', path)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  expect(box.treekeep(top, 'undo', '--at', '99').stderr).toContain('there is no checkpoint 99');
});

test('a path means one file: from the current folder, or after a name from the top', () => {
  const { box, top, checkpointAfter } = undoable({ files: { a: 'top\n', 'src/a': 'inner\n' } });
  checkpointAfter('true');
  checkpointAfter('echo x > a; echo x > src/a');
  const restored = (...args) => box.treekeep(`${top}/src`, 'undo', '--json', '--at', '1', ...args).json().restored;
  expect([restored('--', 'a'), restored('task', '--', 'a')]).toEqual([['src/a'], ['a']]);
});

describe('what is a loss', () => {
  const EDITS = 'echo edited >> src/a.ts; echo new > new.ts';

  test.each([
    ['git add -A; git commit -qm work', []],
    ['echo formatted >> src/a.ts; git add -A; git commit -qm work', []],
    ['git switch -qc other; git add -A; git commit -qm work; git switch -q worktree-task', []],
    ['git add -A; git mv new.ts moved.ts; git commit -qm work', []],
    ['mv new.ts src/moved.ts', []],
    ['echo replaced > new.ts; echo more >> src/a.ts', []],
    ['git stash -qu', []],
    ['git add new.ts; git commit -qm part; git checkout -q .', ['src/a.ts']],
    ['cd ../../..; echo theirs >> src/a.ts; git commit -qam theirs; cd -; git reset -q --hard main', ['src/a.ts']],
    [': > src/a.ts; git commit -qam emptied', ['src/a.ts']],
    ['git stash push -qu -- new.ts; git checkout -q .', ['src/a.ts']],
    ['cd ../../..; echo theirs >> src/a.ts; git stash -q; cd -; git checkout -q .', ['src/a.ts']],
    ['rm new.ts; mkdir new.ts; echo inside > new.ts/file', ['new.ts']],
  ])('%s', (step, lost) => {
    const { checkpointAfter } = undoable();
    checkpointAfter(EDITS);
    expect(checkpointAfter(step).lost).toEqual(lost);
  });

  test('an edit that is put back to what was staged, or that a commit of the staged version leaves behind', () => {
    const { checkpointAfter } = undoable();
    checkpointAfter('echo staged >> src/a.ts; git add src/a.ts; echo more >> src/a.ts');
    expect(checkpointAfter('git checkout -q .').lost).toEqual(['src/a.ts']);
    checkpointAfter('echo again >> src/a.ts');
    expect(checkpointAfter('git commit -qm staged; git checkout -q .').lost).toEqual(['src/a.ts']);
  });

  test.each([
    ['git merge main', 'git merge --abort', []],
    ['git rebase main', 'git rebase --abort', []],
    ['git rebase main', 'git checkout -q --theirs src/a.ts; git add .; git rebase --continue', []],
    ['git rebase main || echo resolved > src/a.ts', 'echo more >> src/a.ts; git add .; git rebase --continue', []],
    ['git merge main || echo resolved > src/a.ts', 'git reset -q --hard', ['src/a.ts']],
  ])('in a conflict after %s: %s', (start, step, lost) => {
    const { box, repo, top, checkpointAfter } = undoable();
    box.commit(repo, { 'src/a.ts': 'theirs\n', 'src/b.ts': 'theirs\n' });
    box.commit(top, { 'src/a.ts': 'ours\n' });
    checkpointAfter(`${start} || true`);
    expect(checkpointAfter(step).lost).toEqual(lost);
  });

  test('a staged version of a file that is as committed', () => {
    const { top, tk, checkpointAfter } = undoable();
    checkpointAfter('echo staged > src/a.ts; git add src/a.ts; echo a > src/a.ts');
    checkpointAfter('git reset -q --hard');
    expect([tk('undo', 'task').restored, read(top, 'src/a.ts')]).toEqual([['src/a.ts'], 'staged\n']);
  });

  test('committed files that are emptied are none, but are named', () => {
    const { box, top, checkpointAfter } = undoable();
    checkpointAfter('true');
    checkpointAfter(': > src/a.ts; rm src/b.ts');
    expect(box.treekeep(top, 'undo').stdout).toContain('to src/a.ts, src/b.ts: treekeep undo task --step 2');
  });

  test('a file that the blunder rewrites is none, but is named with the command for it', () => {
    const { box, top, checkpointAfter } = undoable();
    checkpointAfter('echo edited >> src/a.ts; echo real > .env');
    checkpointAfter('git reset -q --hard; git clean -qfdx; echo example > .env');
    const [, command] = /other content to \.env\. .*: treekeep (.*)/.exec(box.treekeep(top, 'undo').stdout);
    succeeded(box.treekeep(`${top}/src`, ...command.split(' ')));
    expect([read(top, '.env'), read(top, 'src/a.ts')]).toEqual(['real\n', 'a\nedited\n']);
  });

  test("a database's side files, only together with it, and never beside a database of another time", () => {
    const { box, top, tk, checkpointAfter } = undoable();
    checkpointAfter('echo edited >> src/a.ts; echo one > dev.db; echo log > dev.db-wal; echo 1 > server.pid');
    checkpointAfter('git checkout -q .');
    expect(checkpointAfter('echo two > dev.db; rm dev.db-wal server.pid').lost).toEqual([]);
    expect(tk('undo', 'task').restored).toEqual(['src/a.ts']);
    checkpointAfter('echo later > dev.db-wal');
    expect(checkpointAfter('rm dev.db dev.db-wal').lost).toEqual(['dev.db', 'dev.db-wal']);
    expect(tk('undo', 'task').restored).toEqual(['dev.db', 'dev.db-wal']);
    expect(box.treekeep(top, 'undo', '--at', '3', '--', 'dev.db').stdout).not.toContain('Brought');
    expect([read(top, 'dev.db'), read(top, 'dev.db-wal')]).toEqual(['two\n', 'later\n']);
    tk('undo', 'task', '--at', '1', '--', 'dev.db-wal');
    expect([read(top, 'dev.db'), read(top, 'dev.db-wal')]).toEqual(['one\n', 'log\n']);
  });

  test('a stash, once it is dropped, but not one that was popped', () => {
    const { top, tk, checkpointAfter } = undoable();
    checkpointAfter(EDITS);
    checkpointAfter('git stash -qu');
    expect(tk('undo', 'task').restored).toEqual([]);
    checkpointAfter('git stash pop -q; echo more >> new.ts');
    expect(tk('undo', 'task').restored).toEqual([]);
    checkpointAfter('git stash -qu');
    checkpointAfter('git stash drop -q');
    expect(tk('undo', 'task').restored).toEqual(['new.ts', 'src/a.ts']);
    expect(read(top, 'new.ts')).toBe('new\nmore\n');
  });
});

test('staged content that no file has outlives reset and gc', () => {
  const { box, top, sh, checkpointAfter, gc } = undoable();
  checkpointAfter('echo first > both; echo only > gone; git add both gone; echo second > both; rm gone');
  sh('git reset -q --hard');
  gc();
  const { stdout } = box.treekeep(top, 'undo');
  expect([read(top, 'both'), read(top, 'gone'), sh('git diff --cached')]).toEqual(['second\n', 'only\n', '']);
  expect(box.treekeep(top, .../treekeep (show .*)/.exec(stdout)[1].split(' ')).stdout).toBe('first\n');
});

test('it leaves a file that it cannot save first, and a folder, and names the command that prints the old one', () => {
  const { box, top, sh, checkpointAfter } = undoable();
  checkpointAfter('echo small > data.bin; echo file > thing; echo ok > ok; mkdir out; echo inside > out/file');
  checkpointAfter('git clean -qfdx');
  fs.mkdirSync(`${box.root}/elsewhere`);
  sh(`head -c 11000000 /dev/zero > data.bin; mkdir thing; echo x > thing/x; ln -s ${box.root}/elsewhere out`);
  const { code, stdout } = box.treekeep(top, 'undo');
  expect([code, read(top, 'ok'), fs.statSync(`${top}/data.bin`).size]).toEqual([1, 'ok\n', 11e6]);
  expect([read(top, 'thing/x'), fs.readdirSync(`${box.root}/elsewhere`)]).toEqual(['x\n', []]);
  const printed = [...stdout.matchAll(/^Left .*: treekeep (.*)/gm)].map(([, line]) =>
    box.treekeep(top, ...line.split(' ')),
  );
  expect(printed.map((out) => out.stdout)).toEqual(['small\n', 'inside\n', 'file\n']);
});

test.each(['echo edited >> src/a.ts', 'true'])('it moves no branch, and names dropped commits, after: %s', (edit) => {
  const { box, top, sh, checkpointAfter } = undoable();
  const commit = box.commit(top, { 'feature.ts': 'feature\n' });
  checkpointAfter(edit);
  const head = sh('git reset -q --hard HEAD~1; git rev-parse HEAD');
  const [, command] = /1 commit ended up on no branch. To get it back: (.*)/.exec(box.treekeep(top, 'undo').stdout);
  expect(sh(`${command}; git rev-parse HEAD; git branch --format='%(objectname)' --contains ${commit}`)).toBe(
    `${head}\n${commit}`,
  );
});

test('it names a commit that was made and dropped between two checkpoints', () => {
  const { top, tk, checkpointAfter, sh } = undoable();
  checkpointAfter('echo edited >> src/a.ts');
  const commit = sh('git commit -qam work; git rev-parse HEAD; git reset -q --hard HEAD~1');
  expect([tk('undo', 'task').dropped, read(top, 'src/a.ts')]).toMatchObject([[{ commit, count: 1 }], 'a\n']);
});

describe('a folder that has gone', () => {
  test('is rebuilt from inside, with its index, while another session holds it', () => {
    const { box, top, sh, checkpointAfter } = undoable();
    checkpointAfter('echo staged >> src/a.ts; git add src/a.ts; rm src/b.ts');
    box.hook('pin-worktree', { session_id: 'other', cwd: top }, { pid: box.agent().pid });
    sh(`rm -rf "$PWD"; sh -c 'exec node ${box.program('treekeep')} undo' 2>/dev/null`);
    expect(box.exec('git', ['status', '--short'], { cwd: top }).stdout).toBe('M  src/a.ts\n D src/b.ts\n');
  });

  test('comes back around what has been written there since, also by the id that the trash gives', () => {
    const { top, tk, sh, box, repo, checkpointAfter } = undoable();
    checkpointAfter(WORK);
    const before = treeOf(top);
    sh('rm -rf "$PWD"');
    box.hook('checkpoint', { session_id: 'one', cwd: top, hook_event_name: 'Stop' }, { cwd: repo });
    write(top, { 'src/later.ts': 'later\n' });
    tk('undo', tk('trash').entries[0].id);
    expect(treeOf(top)).toEqual({ ...before, './src/later.ts': ['100644', 'later\n'] });
  });

  test('keeps its last copy when other content is committed to the same file afterwards', () => {
    const { box, repo, top, tk, checkpointAfter } = undoable({ settings: { checkpointDays: 0 } });
    checkpointAfter('echo only > src/a.ts');
    box.sh(
      repo,
      `git worktree remove -f -f ${top}; git switch -q worktree-task; echo other > src/a.ts; git commit -qam other`,
    );
    tk('prune');
    expect(read(tk('undo', 'task').path, 'src/a.ts')).toBe('only\n');
  });

  test('keeps a detached commit through gc', () => {
    const { box, repo, top, tk, checkpointAfter, gc } = undoable();
    checkpointAfter('git switch -q --detach; echo work > work; git add work; git commit -qm detached');
    box.git(repo, 'worktree', 'remove', '-f', '-f', top);
    gc();
    expect(tk('trash').entries).toMatchObject([{ name: 'task', expiresAt: null }]);
    tk('undo', 'task');
    expect(box.git(top, 'log', '-1', '--format=%s')).toBe('detached');
  });

  test('with its branch gets that back as one with commits, which no removal deletes', () => {
    const { box, repo, top, tk, checkpointAfter, gc } = undoable();
    const commit = box.commit(top, { 'feature.ts': 'feature\n' });
    checkpointAfter('true');
    box.sh(repo, `git worktree remove -f -f ${top}; git branch -qD worktree-task`);
    gc();
    tk('undo', 'task');
    expect(tk('remove', 'task').branches).toMatchObject([{ state: 'unlanded', deleted: false }]);
    expect(box.git(repo, 'rev-parse', 'worktree-task')).toBe(commit);
  });

  test.each(['undo', 'restore'])('comes back by %s once its records are in the trash', (command) => {
    const { top, tk, sh, checkpointAfter } = undoable();
    checkpointAfter(WORK);
    const before = treeOf(top);
    sh('rm -rf "$PWD"');
    tk('remove', 'task');
    tk(command, 'task');
    expect([treeOf(top), tk('trash').entries]).toEqual([before, []]);
  });

  test('gives its files to a new workspace of the same name, once', () => {
    const { top, tk, sh, checkpointAfter } = undoable();
    checkpointAfter('echo TOKEN=1 > .env');
    sh('rm -rf "$PWD"');
    tk('create', 'task');
    expect(tk('undo', 'task')).toMatchObject({ restored: ['.env'], rebuilt: false });
    checkpointAfter('echo TOKEN=2 > .env');
    expect([tk('undo', 'task').restored, read(top, '.env')]).toEqual([[], 'TOKEN=2\n']);
    expect(tk('trash').entries.filter((entry) => entry.checkpoint)).toEqual([]);
  });

  test('is found from any folder, and comes back beside what has taken its place', () => {
    const { box, repo, top, checkpointAfter } = undoable();
    checkpointAfter('echo TOKEN=1 > .env');
    box.git(repo, 'worktree', 'remove', '-f', '-f', top);
    expect(box.treekeep(repo, 'undo').stderr).toMatch(/`treekeep undo task-/);
    expect(box.treekeep(repo, 'show', 'task', '.env').stdout).toBe('TOKEN=1\n');
    write(top, { mine: 'mine\n' });
    expect(succeeded(box.treekeep(box.home, 'undo', 'task', '--json')).json().name).toBe('task-restored');
    expect([fs.readdirSync(top), read(`${top}-restored/.env`)]).toEqual([['mine'], 'TOKEN=1\n']);
  });

  test('by treekeep itself is restored from the trash, and its earlier loss comes next', () => {
    const { top, tk, checkpointAfter } = undoable();
    checkpointAfter('echo TOKEN=1 > .env');
    checkpointAfter('git clean -qfdx; echo later > later');
    const { id } = tk('remove', 'task');
    expect(tk('trash').entries).toHaveLength(1);
    expect(tk('show', id).checkpoints).toMatchObject([{ lost: ['.env'] }, { lost: [] }]);
    expect([tk('undo', 'task').entry, exists(top, '.env')]).toEqual([id, false]);
    expect(tk('undo', 'task').restored).toEqual(['.env']);
  });
});

describe.each([
  ['a plain folder', false],
  ['a repository', true],
])('several repositories in %s', (_, hasParent) => {
  test.each([
    'git -C api reset -q --hard; git -C web clean -qfdx; rm plan.md',
    'rm -rf api',
    'rm -rf "$PWD"',
    'top=$PWD; cd ../../..; git -C web worktree remove -f -f "$top/web"',
    'top=$PWD; cd ../../..; git -C api worktree remove -f -f "$top/api"; git worktree remove -f -f "$top" || rm -rf "$top"',
  ])('%s', (blunder) => {
    const box = sandbox();
    const root = hasParent ? box.repo('all', { files: { '.gitignore': 'api/\nweb/\n' } }) : `${box.root}/all`;
    for (const name of ['api', 'web']) box.repo(`all/${name}`);
    const top = succeeded(box.treekeep(root, 'create', 'task')).stdout.trim();
    box.sh(top, 'echo edited >> api/README.md; echo TOKEN=1 > web/.env; echo plan > plan.md');
    succeeded(box.treekeep(`${top}/api`, 'checkpoint'));
    const before = treeOf(top);
    box.sh(top, blunder);
    succeeded(box.treekeep(root, 'undo', 'task'));
    expect(treeOf(top)).toEqual(before);
    expect(box.treekeep(root, 'list', '--json').json().workspaces).toMatchObject([{ name: 'task', missing: false }]);
    expect(box.git(`${top}/api`, 'status', '--short', '--branch')).toBe('## worktree-task\n M README.md');
  });
});

test.each(['git -C lib reset -q --hard; git -C lib clean -qfdx', 'rm -rf "$PWD"', 'git worktree remove -f -f "$PWD"'])(
  'the files of a submodule come back after: %s',
  (blunder) => {
    const box = sandbox();
    const [repo, library] = [box.repo(), box.repo('library')];
    box.sh(repo, `git submodule -q add ${library} lib; git commit -qm lib`);
    const top = succeeded(box.treekeep(repo, 'create', 'task')).stdout.trim();
    box.sh(top, 'echo edited >> lib/README.md; echo TOKEN=1 > lib/.env');
    succeeded(box.treekeep(top, 'checkpoint'));
    const before = treeOf(top);
    box.sh(top, blunder);
    succeeded(box.treekeep(repo, 'undo', 'task'));
    expect([treeOf(top), box.git(`${top}/lib`, 'status', '--short')]).toEqual([before, 'M README.md']);
  },
);

test('show --at prints a saved file, a committed one, and a patch that applies', () => {
  needs('modes');
  const { box, top, tk, sh, checkpointAfter } = undoable();
  checkpointAfter('echo edited >> src/a.ts; echo new > "new file"; rm src/b.ts; chmod +x tool.sh');
  const before = treeOf(top);
  checkpointAfter('git reset -q --hard; git clean -qfd; echo other > src/clean.ts');
  const shown = (...args) => box.treekeep(top, 'show', 'task', '--at', '1', ...args);
  expect([shown('src/a.ts').stdout, shown('src/clean.ts').stdout]).toEqual(['a\nedited\n', 'clean\n']);
  expect(shown('src/b.ts').stderr).toContain('has no file src/b.ts');
  expect(shown('--json').json()).toMatchObject({ id: '1', deleted: ['src/b.ts'], fileCount: 3 });
  expect(tk('show', 'task').checkpoints).toMatchObject([
    { id: '2', at: expect.any(String), lost: ['new file', 'src/a.ts', 'tool.sh'], skipped: [] },
    { id: '1', lost: [] },
  ]);
  sh('git checkout -q .');
  succeeded(box.exec('git', ['apply'], { cwd: top, input: shown('--diff').stdout }));
  expect(treeOf(top)).toEqual(before);
});

test('without a checkpoint it says so, and a project can switch them off only with trust', () => {
  const { box, repo, top } = undoable();
  expect(box.treekeep(top, 'undo')).toMatchObject({ code: 1, stderr: expect.stringContaining('had no checkpoint') });
  write(repo, { '.env': 'TOKEN=1\n', '.treekeep.json': { checkpoints: 'worktrees' } });
  expect(succeeded(box.treekeep(repo, 'checkpoint', '--json')).json()).toMatchObject({ fileCount: 2, skipped: [] });
  succeeded(box.treekeep(repo, 'trust', '--yes'));
  expect(box.treekeep(repo, 'checkpoint').stderr).toContain('checkpoints are off');
});
