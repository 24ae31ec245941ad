import fs from 'node:fs';
import { expect, test } from 'vitest';
import { filesOf, isNewGit, project } from '../support/project';
import { exists, read, sandbox } from '../support/sandbox';

/** Runs `script` in the sandbox's root, next to an ordinary `repo`, and works in `dir`. */
const madeBy =
  (script, dir) =>
  ({ box, sh }) => {
    sh(box.root, script);
    return `${box.root}/${dir}`;
  };

const ODD = `odd "na'me"\n$x: é`;

const LAYOUTS = {
  'a bare repository': {
    make: madeBy('git clone -q --bare repo bare.git; git -C bare.git remote rm origin', 'bare.git'),
  },
  'a bare repository behind a .git file': {
    make: madeBy(
      'git clone -q --bare repo top/.bare; cd top; echo "gitdir: ./.bare" > .git; git remote rm origin; git worktree add -q main',
      'top/main',
    ),
  },
  'a separate git dir': { make: madeBy('git -C repo init -q --separate-git-dir ../store', 'repo') },
  'a submodule': {
    make: madeBy('git init -q super; cd super; git submodule -q add ../repo sub; git commit -qm sub', 'super/sub'),
  },
  'symlinked paths': { make: madeBy('mkdir real; ln -s ../real repo/.claude; ln -s repo link', 'link') },
  'a shallow, partial clone': {
    make: madeBy(
      '(cd repo; save more; git config uploadpack.allowFilter true); git clone -q --depth 1 --filter=blob:none --sparse "file://$PWD/repo" part',
      'part',
    ),
  },
  'an odd folder name': {
    make: ({ box, repo }) => {
      fs.renameSync(repo, `${box.root}/${ODD}`);
      return `${box.root}/${ODD}`;
    },
  },
  sha256: { init: ['--object-format=sha256'] },
  reftable: { init: ['--ref-format=reftable'], newGit: true },
  'relative paths': { make: madeBy('git -C repo config worktree.useRelativePaths true', 'repo'), newGit: true },
};

test.for(Object.entries(LAYOUTS))('the whole cycle in %s', ([, { newGit, ...layout }], { skip }) => {
  skip(!!newGit && !isNewGit(sandbox()));
  const { sh, create, prune, roundTrip, refs } = project(layout);
  const dir = create('task', 'save a; git switch -qd; save b; git switch -q -; echo 1 > new; git add new');
  const link = read(dir, '.git');
  expect(roundTrip(dir).reasons).toEqual(['1 staged change (new)', expect.stringMatching('1 commit on no branch')]);
  expect(read(dir, '.git')).toBe(link);
  sh(
    dir,
    `git tag kept HEAD@{1}; git commit -qm new; git update-ref refs/heads/main $(git commit-tree -p main -m squash @^{tree})
    git switch -q --detach main; save later; git update-ref refs/heads/main @; git switch -q worktree-task`,
  );
  expect(prune()).toMatchObject({ removed: [{ path: dir }], expired: [{ action: 'emptied' }] });
  expect([refs('refs/heads'), refs('refs/treekeep')]).toEqual([['refs/heads/main'], []]);
});

test('a worktree that has lost its .git file is not taken for the main checkout', () => {
  const { box, repo, tk, create, prune } = project();
  const dir = create('task', 'echo 1 >> long.txt; rm .git');
  create('idle', 'rm .git');
  expect(prune()).toMatchObject({
    kept: [{ reason: 'holds-work: 1 modified file (long.txt)' }],
    removed: [{ name: 'idle' }],
  });
  expect(box.treekeep(`${dir}/src`, 'remove', '.').code).toBe(0);
  expect(box.git(tk('restore', 'task').path, 'status', '-sb')).toBe('## worktree-task\n M long.txt');
  expect(box.git(repo, 'status', '-s')).toBe('');
});

test('a copy of a worktree, or of the whole repository, cannot take the original away', () => {
  const { box, sh, repo, create } = project();
  const dir = create('task', 'echo 1 > new; git add new');
  sh(box.root, `cp -a ${dir} copy; cp -a repo twin`);
  const before = filesOf(repo);
  expect(box.treekeep(box.root, 'remove', './copy').code).toBe(1);
  box.treekeep(`${box.root}/twin`, 'prune', '--older-than', '0');
  expect(filesOf(repo)).toEqual(before);
  expect([exists(box.root, 'copy/new'), exists(box.root, 'twin/.claude/worktrees/task/new')]).toEqual([true, true]);
});

const MOVES = {
  renamed: ['cd repo/.claude/worktrees; mv task other', 'repo', 'repo/.claude/worktrees/other'],
  'moved, with a link in its place': [
    'mv repo/.claude/worktrees/task .; ln -s $PWD/task repo/.claude/worktrees',
    'repo',
    'task',
  ],
  'moved with its repository': ['mv repo moved', 'moved', 'moved/.claude/worktrees/task'],
};

test.for(Object.entries(MOVES))('a worktree that was %s is not taken for deleted', ([, [script, main, place]]) => {
  const it = project();
  const { box, sh } = it;
  it.create('task', 'echo 1 > new; git add new');
  sh(box.root, script);
  it.repo = `${box.root}/${main}`;
  const repair = `git -C ${it.repo} worktree repair ${box.root}/${place}`;
  expect(it.prune()).toMatchObject({ removed: [], kept: [{ reason: expect.stringContaining(repair) }] });
  for (const command of ['create', 'remove']) expect(box.treekeep(it.repo, command, 'task').stderr).toContain(repair);
  sh(box.home, repair);
  expect(it.rows().task).toMatchObject({ missing: false, reasons: ['1 staged change (new)'] });
});

test.runIf(process.platform === 'linux')('a worktree whose path is not UTF-8 is left alone', () => {
  const { box, sh, repo } = project();
  sh(repo, `git worktree add -q -b task "../$(printf 'caf\\351')/task"`);
  for (const command of ['create', 'remove']) expect(box.treekeep(repo, command, 'task').stderr).toMatch('not UTF-8');
  sh(box.root, 'git -C caf*/task status');
});

test('where git refuses a repository as unsafe, nothing is removed or emptied, and no filter is run', () => {
  const { box, sh, repo, tk, create } = project();
  sh(repo, `save .gitattributes '* filter=spy'`);
  tk('remove', create('trashed'));
  const dir = create('task', 'touch -t 202001010000 long.txt');
  create('unlinked', 'rm .git; touch -t 202001010000 long.txt');
  sh(repo, `git config filter.spy.clean 'touch ${box.root}/ran; cat'`);
  const run = (...args) => box.run('treekeep', args, { cwd: repo, env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } });
  const pruned = run('prune', '--older-than', '0', '--json');
  expect(pruned).toMatchObject({ code: 1, stderr: expect.stringContaining('safe.directory') });
  expect(pruned.json()).toMatchObject({ removed: [], expired: [{ action: 'kept', state: 'unknown' }] });
  expect(run('remove', 'task').code).toBe(1);
  expect([exists(dir, 'long.txt'), exists(box.root, 'ran')]).toEqual([true, false]);
});

test("git's own variables, leaked from a git hook, change nothing", () => {
  const { box, repo, sh, stateOf } = project();
  const other = box.repo('other');
  sh(other, 'echo 1 > staged; git add staged');
  const before = filesOf(other);
  const git = `${other}/.git`;
  const env = {
    GIT_DIR: git,
    GIT_INDEX_FILE: `${git}/index`,
    GIT_WORK_TREE: other,
    GIT_OBJECT_DIRECTORY: `${git}/objects`,
  };
  const run = (...args) => box.run('treekeep', [...args, '--json'], { cwd: repo, env }).json();
  const dir = run('create', 'task').path;
  sh(dir, 'echo 2 > new; git add new');
  const state = stateOf(dir);
  expect(run('remove', 'task').reasons).toEqual(['1 staged change (new)']);
  expect(run('prune').expired).toMatchObject([{ action: 'kept' }]);
  run('restore', 'task');
  expect(stateOf(dir)).toEqual(state);
  expect(filesOf(other)).toEqual(before);
});
