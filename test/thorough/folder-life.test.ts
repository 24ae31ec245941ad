import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shellQuote } from '../../lib/system/text';
import { folder, LAYOUTS } from '../support/folders';
import { lockOn } from '../support/hooks';
import { exists, payload, read, write } from '../support/sandbox';

function created(layout) {
  const made = folder(layout);
  const { box, top, space } = made;
  made.ok('create', 'task');
  return {
    ...made,
    pin: (recorded, cwd, pid) => box.hook('pin-worktree', payload(recorded, { cwd }), { pid }),
    removeHook: () =>
      box.hook('remove', payload('worktree-remove.multi-repo-unprompted', { cwd: top, worktree_path: space })),
    prune: () => made.ok('prune', '--older-than', '0').stdout,
  };
}

describe.each(LAYOUTS)('the workspace of %s is one thing', (_, layout) => {
  test('a session in one member holds and pins all, and a manual pin covers all', async () => {
    const { box, space, work, places, pin, prune, row, ok, tk, each } = created(layout);
    const locks = () => places.map((place) => lockOn(box, work(place)));
    ok('unpin', 'task');
    expect(locks()).toEqual(each(undefined));
    const agent = box.agent();
    pin('session-start.startup', work('web'), agent.pid);
    expect(locks()).toEqual(each(expect.stringMatching(/^treekeep/)));
    expect(row().holders).toMatchObject([{ pid: agent.pid }]);
    expect(prune()).toContain(`pid ${agent.pid}`);
    expect(tk('remove', work('api')).stderr).toContain(`pid ${agent.pid}`);
    await agent.end();
    ok('pin', work('api'));
    expect(row().members.map(({ lock }) => lock.kind)).toEqual(each('manual'));
    expect(prune()).toContain('pinned manually');
    expect(exists(space)).toBe(true);
  });

  test("show has each member's branch, and prune waits until all that changed are integrated", () => {
    const { box, top, space, main, work, prune, row, ok, inEach, each } = created(layout);
    for (const place of ['api', 'web']) box.commit(work(place), { 'new.txt': place });
    box.sh(main('api'), 'git merge -q --squash worktree-task; git commit -qm squashed');
    expect(row()).toMatchObject({ state: 'unlanded', merged: false });
    expect(ok('list').stdout).toMatch(/\ntask +change new.txt +unlanded +\+2 -1\n\n/);
    expect(ok('show', 'task').stdout).toMatch(
      /\napi is on worktree-task \(merged\).*\nweb is on worktree-task \(not merged\), 1 ahead/,
    );
    expect(prune()).toContain('web: 1 commit');
    // From a member's repository it is the same workspace, and not that repository's to take.
    expect(box.treekeep(main('api'), 'prune', '--older-than', '0').stdout).toContain(`workspace of ${top}`);
    expect(exists(work('api'))).toBe(true);

    box.git(main('web'), 'merge', '-q', 'worktree-task');
    expect(row()).toMatchObject({ state: 'clear', merged: true });
    box.treekeep(box.root, 'prune', '--all', '--older-than', '0');
    expect(exists(space)).toBe(false);
    expect(inEach('branch', '--list', 'worktree-task')).toEqual(each(''));
    expect(ok('trash', '--json').json().entries).toHaveLength(1);
  });

  test('remove and restore take every member with its work, also through gc', () => {
    const { box, space, work, places, ok, inEach, commitInEach } = created(layout);
    commitInEach();
    box.sh(work('web'), 'echo staged > s.txt; git add s.txt; echo secret > .env; git checkout -q --detach');
    write(space, { 'report.md': 'findings' });
    const states = () => places.map((place) => box.git(work(place), 'status', '--porcelain=v2', '-b', '--ignored'));
    const before = states();
    ok('remove', 'task');
    expect(exists(space)).toBe(false);
    expect(inEach('worktree', 'list').join()).not.toContain('task');
    inEach('gc', '-q', '--prune=now');
    ok('trash', 'empty');
    ok('-C', 'api', 'restore', 'task');
    expect(states()).toEqual(before);
    expect([read(space, 'report.md'), read(work('web'), '.env')]).toEqual(['findings', 'secret\n']);
  });

  test('when its place is taken, all members come back beside it', () => {
    const { box, space, work, ok, places } = created(layout);
    write(work('web'), { 'draft.txt': 'old' });
    ok('remove', 'task');
    ok('create', 'task');
    expect(ok('restore', 'task', '--json').json().path).toBe(`${space}-restored`);
    const rows = ok('list', '--json').json().workspaces;
    expect(rows.map(({ state, members }) => [state, members.length])).toEqual([
      ['clear', places.length],
      ['holds-work', places.length],
    ]);
    expect(box.git(`${space}-restored/web`, 'status', '-sb')).toBe('## worktree-task-restored\n?? draft.txt');
  });

  test('a foreign lock on the last member keeps the first in place', () => {
    const { box, work, tk, removeHook } = created(layout);
    box.sh(work('web'), 'git worktree unlock .; git worktree lock --reason "on a stick" .');
    expect(tk('remove', 'task')).toMatchObject({ code: 1, stderr: expect.stringContaining('on a stick') });
    expect(removeHook().code).toBe(1);
    expect(box.git(work('api'), 'status', '-sb')).toBe('## worktree-task');
  });

  test('none is moved if the first cannot be secured', () => {
    const { box, main, work, tk, row, places } = created(layout);
    // A file where the folder of the refs that hold its objects belongs.
    write(main('api'), { '.git/refs/treekeep/trash': `${box.git(main('api'), 'rev-parse', 'HEAD')}\n` });
    expect(tk('remove', 'task').code).toBe(1);
    expect(places.map((place) => exists(work(place), 'README.md'))).not.toContain(false);
    expect(row().state).toBe('clear');
  });

  test('saved tips bring back the branches that something else deleted', () => {
    const { box, space, main, work, places, pin, ok, inEach, commitInEach } = created(layout);
    const tips = commitInEach();
    pin('session-start.startup', space);
    for (const place of places.toReversed()) box.git(main(place), 'worktree', 'remove', '-f', '-f', work(place));
    fs.rmSync(space, { recursive: true, force: true });
    inEach('branch', '-D', 'worktree-task');
    expect(ok('create', 'task', '--json').json().action).toBe('restored');
    expect(places.map((place) => box.git(work(place), 'rev-parse', 'HEAD'))).toEqual(tips);
  });

  test('approve-enter allows a member from its repository, unless another process holds the workspace', () => {
    const { box, main, work, pin } = created(layout);
    const asked = { cwd: main('api'), tool_input: { path: work('api') } };
    const approve = () => box.hook('approve-enter', payload('permission-request.enter-worktree-path', asked)).stdout;
    expect(approve()).toContain('"allow"');
    pin('session-start.startup', work('web'), box.agent().pid);
    expect(approve()).toBe('');
  });

  test('a deleted folder, of one member or of all, is made again on its branch', () => {
    const { space, work, ok, row, commitInEach, places } = created(layout);
    const tips = commitInEach();
    write(work('web'), { 'draft.txt': 'mine' });
    fs.rmSync(work('api'), { recursive: true });
    expect(row().members.find(({ missing }) => missing).place).toBe('api');
    ok('create', 'task');
    expect([read(work('api'), 'new.txt'), read(work('web'), 'draft.txt')]).toEqual(['in api\n', 'mine']);
    fs.rmSync(space, { recursive: true });
    ok('create', 'task');
    expect(row().members.map(({ place, head, missing }) => [place, head, missing])).toEqual(
      places.map((place, index) => [place, tips[index], false]),
    );
  });

  test("a member's files are work once its repository is gone, and merge says so", () => {
    const { space, main, work, ok, row, prune } = created(layout);
    fs.rmSync(main('api'), { recursive: true });
    expect(row()).toMatchObject({ state: 'holds-work', reasons: [expect.stringContaining('api')] });
    prune();
    expect(ok('merge', 'task').stdout).toMatch(/not merged: .*api/);
    ok('remove', 'task');
    expect(exists(space)).toBe(false);
    ok('trash', 'empty');
    ok('restore', 'task');
    expect([read(work('api'), 'README.md'), read(work('web'), 'README.md')]).toEqual(['hello\n', 'hello\n']);
  });

  test('the rest is restored when one repository has gone meanwhile', () => {
    const { main, work, ok, row } = created(layout);
    write(work('web'), { 'draft.txt': 'mine' });
    ok('remove', 'task');
    fs.rmSync(main('api'), { recursive: true });
    expect(ok('restore', 'task').stderr).toContain(`${main('api')}`);
    expect([read(work('web'), 'draft.txt'), exists(main('api'))]).toEqual(['mine', false]);
    expect(row().reasons).toEqual(['web: 1 untracked path (draft.txt)']);
  });
});

describe('the remove hook', () => {
  test.each([
    ['only the second member is dirty', ({ work }) => write(work('web'), { '.env': 'x' }), 'web: 1 ignored leftover'],
    ['a member has a commit', ({ box, work }) => box.commit(work('web'), { a: 'a' }), 'web: 1 commit'],
    ['there is a file at the top', ({ space }) => write(space, { 'report.md': 'x' }), 'report.md'],
  ])('keeps a plain folder whole if %s, and tells the next session', (_, change, reason) => {
    const made = created();
    change(made);
    expect(made.removeHook().code).toBe(1);
    expect(exists(made.work('api'), 'README.md')).toBe(true);
    expect(made.pin('session-start.startup', made.top).json().systemMessage).toContain(reason);
  });

  test('takes a clear plain folder', () => {
    const { space, removeHook, inEach, each } = created();
    expect([removeHook().code, exists(space)]).toEqual([0, false]);
    expect(inEach('branch', '--list', 'worktree-task')).toEqual(each(''));
  });

  test('takes a parent repository with the work in its inner ones: there the client has asked', () => {
    const { space, work, removeHook, ok } = created({ parent: true });
    write(work('web'), { '.env': 'secret' });
    expect([removeHook().code, exists(space)]).toEqual([0, false]);
    ok('restore', 'task');
    expect(read(work('web'), '.env')).toBe('secret');
  });
});

test("a pull request is the parent repository's, and a plain folder has none", () => {
  const { box, top, ok } = folder({ parent: true, names: ['api'] });
  box.origin(top);
  box.git(top, 'push', '-q', 'origin', 'HEAD:refs/pull/12/head');
  expect(ok('create', '#12').stderr).toMatch(/from origin's refs\/pull\/12\/head.\nCreated api .* from main/);
  expect(folder().tk('create', '#12').stderr).toContain('a pull request belongs to one repository');
});

test("from a member's repository, the folder's trash is pointed to, and not emptied by name", () => {
  const { top, ok, tk } = folder();
  ok('create', 'task');
  ok('remove', 'task');
  expect(ok('-C', 'api', 'trash').stdout).toContain(`has 1 entry: treekeep trash -C ${shellQuote(top)}`);
  expect(tk('-C', 'api', 'trash', 'empty', 'task', '--force').stderr).toContain(`-C ${top}`);
  expect(ok('trash', '--json').json().entries).toHaveLength(1);
});
