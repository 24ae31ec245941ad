// Restoring when the world has changed since the removal.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { project } from '../support/project';
import { exists, read, write } from '../support/sandbox';

const WORK = 'save done; echo staged > new; git add new; echo edited >> new';

const CHANGES = {
  'its name and admin id were reused': {
    change: ({ sh, tk }) => sh(tk('create', 'task', '--base', 'main').path, 'echo theirs > other; git add other'),
    name: 'task-restored',
    branch: 'worktree-task-restored',
    after: 'test "$(git -C ../task status -s)" = "A  other"',
  },
  'only its admin id was reused': {
    change: 'git worktree add -q --detach ../task',
    after: 'git -C $ROOT/task diff --quiet main',
  },
  'a process made its path again': {
    change: 'mkdir .claude/worktrees/task; echo late > .claude/worktrees/task/log',
    name: 'task-restored',
    after: 'grep late ../task/log',
  },
  'an empty folder is in its place': { change: 'mkdir .claude/worktrees/task' },
  'the folder around it went': { change: 'rm -r .claude' },
  'its branch went': {
    change: 'git branch -D worktree-task',
    after: 'git log -g worktree-task | grep "treekeep: created"',
  },
  'its branch moved': {
    change: 'git branch -f worktree-task main',
    name: 'task-restored',
    branch: 'worktree-task-restored',
    after: 'git diff --quiet main worktree-task',
  },
  'its branch is checked out elsewhere': {
    change: 'git switch -q worktree-task',
    name: 'task-restored',
    branch: 'worktree-task-restored',
  },
  'its branch has become a folder of branches': {
    change: 'git branch -m worktree-task worktree-task/old',
    name: 'task-restored',
    branch: 'worktree-task-restored',
  },
  "its branch's folder has become a branch": {
    script: 'git branch -m fix/one',
    change: 'git branch -m fix/one fix',
    name: 'task-restored',
    branch: 'fix+one-restored',
  },
};

test.for(Object.entries(CHANGES))('restored although %s', ([, row]) => {
  const { script = '', change, name = 'task', branch = 'worktree-task', after = '' } = row;
  const it = project();
  const { box, sh, repo, tk } = it;
  const dir = it.create('task', `${WORK}\n${script}`);
  const head = box.git(dir, 'rev-parse', 'HEAD');
  const { id } = tk('remove', 'task');
  typeof change === 'string' ? sh(repo, change) : change(it);
  it.collect();
  const back = tk('restore', id);
  expect(back).toMatchObject({ name, path: path.join(path.dirname(dir), name) });
  expect(sh(back.path, 'git rev-parse HEAD; git show :new; cat new')).toBe(`${head}\nstaged\nstaged\nedited`);
  sh(back.path, `${after}\ngit fsck --no-dangling`);
  expect(box.git(back.path, 'branch', '--show-current')).toBe(branch);
});

test('a rebase whose branch moved ends on the new branch, and submodules follow to the new place', () => {
  const { sh, repo, tk, create } = project();
  sh(repo, 'library');
  create('task', 'git submodule -q update --init; (cd sub; save own); save a; git rebase -qx false main || true');
  const { id } = tk('remove', 'task');
  sh(repo, 'git branch -f worktree-task main');
  create('task');
  const dir = tk('restore', id).path;
  expect(sh(dir, 'git rebase --continue >&2; git branch --show-current')).toBe('worktree-task-restored');
  expect(sh(`${dir}/sub`, 'git rev-parse --show-toplevel; git status -s; git show @:own')).toBe(`${dir}/sub\nown`);
  sh(repo, 'git diff --quiet main worktree-task');
});

test('a deleted branch comes back with a reflog that git can read, though its first lines had expired', () => {
  const { sh, repo, tk, create, collect } = project();
  create(
    'task',
    'save a; git commit -q --amend -m again; git reflog expire --expire=now HEAD; rm -f "$(git rev-parse --git-path ORIG_HEAD)"',
  );
  sh(
    repo,
    'git merge -q worktree-task; log=.git/logs/refs/heads/worktree-task; tail -n 1 $log > ../log; cp ../log $log',
  );
  sh(repo, 'git reflog expire --expire=now --single-worktree HEAD; rm -f .git/worktrees/task/logs/HEAD');
  expect(tk('remove', 'task').branches).toMatchObject([{ deleted: true }]);
  collect();
  sh(tk('restore', 'task').path, 'git fsck --no-dangling');
});

test('the trash moves with its repository', () => {
  const it = project();
  it.sh(it.repo, 'library');
  const before = it.stateOf(it.create('task', `git submodule -q update --init; ${WORK}`));
  it.tk('remove', 'task');
  it.tk('remove', it.create('idle'));
  fs.renameSync(it.repo, `${it.repo}-moved`);
  it.repo += '-moved';
  expect(it.prune().expired).toMatchObject([{ name: 'idle', action: 'emptied' }, { action: 'kept' }]);
  expect(it.tk('restore', 'task').path).toBe(`${it.repo}/.claude/worktrees/task`);
  expect(it.stateOf(`${it.repo}/.claude/worktrees/task`)).toEqual(before);
});

test('a worktree on another device comes back the same', ({ skip }) => {
  const it = project();
  skip(!exists('/dev/shm') || fs.statSync('/dev/shm').dev === fs.statSync(it.repo).dev);
  const other = fs.mkdtempSync('/dev/shm/treekeep-');
  onTestFinished(() => fs.rmSync(other, { recursive: true, force: true }));
  it.box.configure({ dir: `${other}/{name}`, trashDays: 0 });
  it.sh(it.repo, 'library');
  const dir = it.create(
    'task',
    `git submodule -q update --init; ${WORK}; ln -s ../x link; chmod 500 new; mkdir -m 700 empty`,
  );
  expect(it.roundTrip(dir).action).toBe('kept');
  it.create('idle');
  expect(it.prune().expired).toMatchObject([{ name: 'idle', action: 'emptied' }]);
  expect(fs.readdirSync(other)).toEqual(['task']);
});

test('the lock or holder of a worktree inside keeps the outer one', async () => {
  const { box, sh, repo, tk, create } = project();
  const other = box.repo('other');
  const outer = create();
  const inner = `${outer}/node_modules/inner`;
  sh(other, `git worktree add -q --lock --reason mine ${inner}; echo 1 > ${inner}/new; git -C ${inner} add new`);
  const refusal = () => box.treekeep(repo, 'remove', 'task').stderr;
  expect(refusal()).toMatch(/inner inside it is locked by another program \(mine\)/);
  box.git(other, 'worktree', 'unlock', inner);
  const agent = box.agent();
  box.hook('pin-worktree', { hook_event_name: 'SessionStart', source: 'startup', session_id: 's', cwd: inner }, agent);
  expect(refusal()).toMatch(`in use by claude (pid ${agent.pid}`);
  await agent.end();
  tk('remove', 'task');
  expect(sh(other, 'git worktree prune; git gc -q --prune=now; git worktree list')).not.toMatch('inner');
  tk('restore', 'task');
  expect(sh(inner, 'git show :new; git branch --show-current')).toBe('1\ninner');
});

test('a link to a folder outside is never followed', () => {
  const { box, tk, create, prune } = project();
  const outside = path.join(box.root, 'outside');
  write(outside, { 'node_modules/file': 'safe' });
  const links = `mkdir node_modules; ln -s ${outside} node_modules/linked; ln -s ${outside}/node_modules src/dist
    echo dist >> "$MAIN/.git/info/exclude"`;
  create('finished', links);
  tk('remove', create('work', `${links}; ln -s ${outside} link`));
  const { expired } = prune();
  expect(expired).toMatchObject([
    { action: 'shed', remnant: true },
    { action: 'shed', remnant: false },
  ]);
  for (const { id } of expired) tk('trash', 'empty', id, '--force');
  expect(read(outside, 'node_modules/file')).toBe('safe');
});

test('an entry whose objects were collected is refused, and git stays whole', () => {
  const { box, sh, repo, tk, create, collect, trashed } = project();
  const { id } = tk('remove', create('task', 'git switch -qd; save only'));
  sh(repo, `git update-ref -d refs/treekeep/trash/${id}/0`);
  collect();
  expect(box.treekeep(repo, 'restore', id)).toMatchObject({ code: 1, stderr: expect.stringContaining(trashed(id)) });
  collect();
  box.treekeep(repo, 'prune');
  expect(read(trashed(id), 'only')).toBe('only\n');
});
