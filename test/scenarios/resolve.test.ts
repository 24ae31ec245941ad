import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder } from '../support/installed';
import { sandbox } from '../support/sandbox';

/** The repository `app`, with `api` and `web` beside it. `web` is also a branch of `api`. */
function neighbours() {
  const box = sandbox();
  const [app, api, web] = ['app', 'api', 'web'].map((name) => box.repo(`home/${name}`));
  box.git(api, 'branch', 'web');
  const resolve = (tokens, cwd = app) => box.treekeep(cwd, 'resolve', '--json', '--', ...tokens).json();
  return { box, app, api, web, resolve };
}

test('a bare token is an existing branch, else a repository beside this one, else a new branch', () => {
  const { box, app, web, resolve } = neighbours();
  box.git(app, 'branch', 'api');
  fs.mkdirSync(path.join(box.home, 'plain'));
  box.git(app, 'worktree', 'add', '-q', '--detach', '../linked');
  const before = filesUnder(box.root);
  const here = {
    version: 1,
    repository: app,
    otherRepository: false,
    sandboxed: false,
    base: null,
    leaves: null,
    enterBy: 'name',
  };
  expect(resolve(['api'])).toEqual({ ...here, branch: 'api', exists: true });
  expect(resolve(['web'])).toMatchObject({ branch: null, repository: web, otherRepository: true, enterBy: 'path' });
  for (const branch of ['fix', 'feat/x', 'plain', 'linked']) {
    expect(resolve([branch])).toEqual({ ...here, branch, exists: false });
  }
  expect(filesUnder(box.root)).toEqual(before);
  expect(box.treekeep(app, 'resolve', 'fix').stdout).toBe(`branch      fix (new)\nrepository  ${app}\n`);
});

test('a path-shaped token is the repository, in either place', () => {
  const { box, app, api, resolve } = neighbours();
  box.git(app, 'branch', 'api');
  fs.mkdirSync(path.join(api, 'src'));
  for (const token of [api, '../api', '~/api', '../api/src/']) {
    expect(resolve([token])).toMatchObject({ branch: null, repository: api });
    expect(resolve([token, 'web'])).toMatchObject({ branch: 'web', exists: true, repository: api });
  }
  expect(resolve(['web', '.'])).toMatchObject({ branch: 'web', exists: false, repository: app, enterBy: 'name' });
});

test('of two bare tokens, the one that names a repository is the repository', () => {
  const { api, resolve } = neighbours();
  expect(resolve(['fix', 'api'])).toMatchObject({ branch: 'fix', exists: false, repository: api });
  expect(resolve(['api', 'fix'])).toMatchObject({ branch: 'fix', exists: false, repository: api });
  expect(resolve(['api', 'web'])).toMatchObject({ branch: 'web', exists: true, repository: api });
});

test('tokens that can be read in several ways, or in none, give a question', () => {
  const { box, app, resolve } = neighbours();
  box.git(app, 'branch', 'api');
  for (const line of ['one two', 'fix api', 'app web', '../api ../web', 'fix the bug']) {
    expect(resolve(line.split(' ')), line).toEqual({ version: 1, ask: expect.stringContaining('is the branch?') });
  }
});

test('a name is in use by a workspace, its prefixed branch, a saved tip or the remote', () => {
  const { box, app, resolve } = neighbours();
  box.git(box.origin(app), 'branch', 'pushed');
  box.git(app, 'fetch', '-q');
  box.git(box.treekeep(app, 'create', 'open').stdout.trim(), 'switch', '-qc', 'elsewhere');
  box.git(app, 'branch', '-D', 'worktree-open');
  box.git(app, 'branch', 'worktree-feat+x');
  box.git(app, 'update-ref', 'refs/treekeep/tips/saved', 'HEAD');
  for (const name of ['open', 'feat/x', 'saved']) {
    expect(resolve([name]), name).toMatchObject({ exists: true, base: null, enterBy: 'name' });
  }
  expect(resolve(['pushed'])).toMatchObject({ exists: true, base: 'origin/pushed', enterBy: 'path' });
});

test('what entry by name cannot reach is entered by path', () => {
  const { box, app, api, resolve } = neighbours();
  box.git(app, 'worktree', 'add', '-q', '-b', 'by-hand', '../somewhere');
  for (const branch of ['by-hand', '#12', 'https://forge.invalid/a/b/pull/12', 'café', 'x'.repeat(65)]) {
    expect(resolve([branch])).toMatchObject({ branch, repository: app, enterBy: 'path' });
  }
  const worktree = box.treekeep(app, 'create', 'first').stdout.trim();
  const leaving = { leaves: worktree, enterBy: 'path' };
  expect(resolve(['second'], worktree)).toMatchObject({ ...leaving, repository: app, otherRepository: false });
  for (const token of ['api', '../api']) {
    expect(resolve([token], worktree)).toMatchObject({ ...leaving, repository: api, otherRepository: true });
  }
});

test('in a folder of repositories, a token names one of them, or a branch for all', () => {
  const { box, api, resolve } = neighbours();
  expect(resolve(['fix', 'api'], box.home)).toMatchObject({ branch: 'fix', repository: api, otherRepository: true });
  expect(resolve(['fix'], box.home)).toMatchObject({ branch: 'fix', repository: box.home, enterBy: 'name' });
  expect(resolve(['home/api'], box.root)).toMatchObject({ branch: null, repository: api });
});

test.each([
  [['fix', '../missing'], 'missing is not a folder'],
  [['fix', '../../tmp'], 'is not a git repository'],
  [['-x'], 'looks like a flag'],
  [['a b', 'api'], 'not a valid branch name'],
  [[''], 'not a valid branch name'],
])('%j is refused', (tokens, cause) => {
  expect(neighbours().resolve(tokens).error.cause).toContain(cause);
});
