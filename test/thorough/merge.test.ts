import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { hasTakenBack } from '../../lib/workspace/core/origin';
import { needs } from '../support/capabilities';
import { folder } from '../support/folders';
import { inSandbox } from '../support/guard';
import { project } from '../support/project';
import { exists, payload, read, succeeded, write } from '../support/sandbox';

const SINGLE = { parent: true, names: [] };
const outcomes = (out) => out.json().members.map(({ outcome }) => outcome);

function committed(layout, ...flags) {
  const made = folder(layout);
  made.ok('create', 'task', ...flags);
  return { ...made, tips: made.commitInEach() };
}

function gitHook(repo, name, script) {
  write(repo, { [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  fs.chmodSync(`${repo}/.git/hooks/${name}`, 0o755);
}

test('skips a member without commits and one that was squashed, however dirty their targets are', () => {
  const { box, main, work, ok } = folder({ names: ['a', 'b', 'c'] });
  ok('create', 'task');
  for (const place of ['b', 'c']) box.commit(work(place), { 'new.txt': 'new' });
  box.sh(main('b'), 'git merge -q --squash worktree-task; git commit -qm squashed');
  for (const place of ['a', 'b']) write(main(place), { 'README.md': 'edited' });
  write(work('c'), { 'draft.txt': 'not committed' });
  const out = ok('merge', 'task', '--json');
  expect(outcomes(out)).toEqual(['unstarted', 'integrated', 'merged']);
  expect(out.json().work).toEqual(['c: 1 untracked path (draft.txt)']);
});

test('stops at the first conflict, names it, leaves nothing half merged, and goes on when run again', () => {
  const { box, main, work, tk, ok, inEach, each } = committed({ names: ['a', 'b', 'c'] });
  const theirs = box.commit(main('b'), { 'new.txt': 'other\n' });
  const out = tk('merge', 'task', '--json');
  expect([out.code, outcomes(out)]).toEqual([1, ['merged', 'conflict', 'waiting']]);
  expect(out.json().members[1].conflicts).toEqual(['new.txt']);
  expect(out.stderr).toContain(`in ${main('b')}: new.txt`);
  expect(inEach('status', '--porcelain')).toEqual(each(''));
  expect([box.git(main('b'), 'rev-parse', 'HEAD'), exists(main('b'), '.git/MERGE_HEAD')]).toEqual([theirs, false]);

  box.sh(box.root, `${/`(git .*)`/.exec(out.stderr)[1]} || true`);
  expect(tk('merge', 'task').stderr).toContain(`merge is under way in ${work('b')}`);
  box.commit(work('b'), { 'new.txt': 'both\n' });
  expect(outcomes(ok('merge', 'task', '--json'))).toEqual(['integrated', 'merged', 'merged']);
  expect(read(main('b'), 'new.txt')).toBe('both\n');
});

describe('merges no member', () => {
  test.each([
    ['a target has a staged file', 'main', 'echo x > s; git add s', 'staged changes (s)'],
    ['a target is being bisected', 'main', 'git bisect start', 'bisect is under way'],
    [
      'a member has commits on no branch',
      'work',
      'git checkout -q --detach; echo y > y; git add y; git commit -qm y',
      'no branch',
    ],
  ])('if %s', (_, side, script, cause) => {
    const made = committed();
    made.box.sh(made[side]('web'), script);
    const heads = made.inEach('rev-parse', 'main');
    expect(made.tk('merge', 'task')).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
    expect(made.inEach('rev-parse', 'main')).toEqual(heads);
  });

  test('if one lacks the branch of --into, or is on it', () => {
    const { box, main, tk } = committed();
    box.git(main('api'), 'branch', 'release');
    expect(tk('merge', 'task', '--into', 'release').stderr).toContain(`${main('web')} has no branch release`);
    expect(tk('merge', 'task', '--into', 'worktree-task').stderr).toContain('itself');
    expect(box.git(main('api'), 'rev-list', '--count', 'release')).toBe('1');
  });
});

test.each([
  ['an ignored file', '.env', '.env'],
  ['a file in an ignored folder', 'node_modules/a', 'node_modules/a'],
  ['an ignored file where a folder comes', 'x.db', 'x.db/a'],
  ['an ignored folder where a file comes', 'x.db/a', 'x.db'],
  ['an untracked file', 'plain', 'plain'],
])('never overwrites %s', (_, mine, theirs) => {
  const { box, top, space, tk } = committed(SINGLE);
  write(top, { [mine]: 'mine', 'unrelated.txt': 'no obstacle' });
  write(space, { [theirs]: 'theirs' });
  box.sh(space, `git add -f ${theirs}; git commit -qm forced`);
  expect(tk('merge', 'task')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`(${mine.replace('x.db/a', 'x.db/')})`),
  });
  expect(read(top, mine)).toBe('mine');
  fs.rmSync(`${top}/${mine.split('/')[0]}`, { recursive: true });
  expect(tk('merge', 'task').code).toBe(0);
});

describe('the target', () => {
  test('is the branch that it started from, even if no checkout is on it or only the remote has it', () => {
    const { box, top, ok, commitInEach, row } = folder(SINGLE);
    box.git(top, 'branch', 'develop');
    box.origin(top);
    box.git(top, 'branch', '-D', 'develop');
    ok('create', 'task', '--base', 'origin/develop');
    const [tip] = commitInEach();
    write(top, { 'README.md': 'main is dirty, and not the target' });
    ok('merge', 'task');
    expect(box.git(top, 'rev-parse', 'develop^2')).toBe(tip);
    expect([box.git(top, 'branch', '--show-current'), exists(top, 'new.txt'), row().merged]).toEqual([
      'main',
      false,
      true,
    ]);
  });

  test('of --into is merged where it is checked out, and then counts as landed', () => {
    const { box, top, ok, row, tips } = committed(SINGLE);
    box.git(top, 'worktree', 'add', '-q', '../z-release');
    ok('merge', 'task', '--into', 'z-release');
    expect(box.sh(`${box.root}/z-release`, 'git status --porcelain; git rev-parse HEAD^2')).toBe(tips[0]);
    expect([exists(top, 'new.txt'), row().state]).toEqual([false, 'clear']);
  });
});

describe("the user's git hooks", () => {
  test('may refuse a merge, which is then taken back', () => {
    const { box, top, tk } = committed(SINGLE);
    gitHook(top, 'pre-merge-commit', 'echo not on Fridays >&2; exit 1');
    expect(tk('merge', 'task')).toMatchObject({ code: 1, stderr: expect.stringContaining('not on Fridays') });
    expect([box.git(top, 'status', '--porcelain'), exists(top, '.git/MERGE_HEAD')]).toEqual(['', false]);
  });

  test('may be interrupted, and the merge is taken back too', async () => {
    needs('signals');
    const { box, top } = committed(SINGLE);
    gitHook(top, 'pre-merge-commit', 'touch "$HOME/waiting"; sleep 600');
    const merging = box.start('treekeep', ['merge', 'task'], { cwd: top });
    await vi.waitUntil(() => exists(box.home, 'waiting'), 60_000);
    merging.child.kill('SIGINT');
    expect((await merging).code).toBe(1);
    expect([box.git(top, 'status', '--porcelain'), exists(top, '.git/MERGE_HEAD')]).toEqual(['', false]);
  });
});

describe('a workspace that was made from another', () => {
  function stacked(base) {
    const it = project();
    it.sh(it.repo, 'git branch develop');
    it.sh(it.tk('create', 'one', '--base', base).path, 'save a');
    it.sh(it.tk('create', 'two', '--base', 'worktree-one').path, 'save b');
    return it;
  }

  test.for([
    ['main', 'merge one; remove one'],
    ['develop', 'merge one; remove one'],
    ['develop', 'remove one; git branch -f develop worktree-one; prune'],
    ['main', 'remove one; git merge --squash worktree-one; git commit -m squash; git branch -D worktree-one'],
  ])('goes into %s after: %s', ([target, steps]) => {
    const { tk, sh, repo, rows } = stacked(target);
    for (const step of steps.split('; ')) step.startsWith('git') ? sh(repo, step) : tk(...step.split(' '));
    expect(rows().two.members[0].target).toBe(target);
    expect(tk('merge', 'two').members).toMatchObject([{ target, outcome: 'merged' }]);
    expect([sh(repo, `git show ${target}:b`), rows().two.merged]).toEqual(['b', true]);
  });

  test.for([
    ['merge one --squash --remove', 'merge two'],
    ['merge one --squash', 'merge two --squash --into main'],
  ])('takes out what it took out of its base, after: %s', (steps) => {
    const { tk, sh, repo } = stacked('main');
    sh(tk('path', 'two').path, 'git rm -q a; git commit -qm "No a"');
    sh(repo, 'save other');
    for (const step of steps) tk(...step.split(' '));
    expect([exists(repo, 'a'), exists(repo, 'b')]).toEqual([false, true]);
  });

  test('does not bring along a base that was deleted without being merged', () => {
    const { box, tk, sh, repo } = stacked('main');
    tk('remove', 'one');
    sh(repo, 'git branch -D worktree-one');
    expect(box.treekeep(repo, 'merge', 'two')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--into main'),
    });
    expect(tk('merge', 'two', '--into', 'main').members[0].outcome).toBe('merged');
  });
});

describe('landing a task', () => {
  /** `main` is one commit behind its upstream, and its checkout has an edit of its own. */
  function behind() {
    const it = project();
    it.box.origin(it.repo);
    const dir = it.create('task', 'save a; save b');
    it.sh(it.repo, 'save theirs; git push -qu origin main; git reset -q --hard @~; echo mine >> README.md');
    const state = () =>
      it.sh(it.repo, 'git rev-parse main; git status --porcelain; git diff; ls . .git/*_MSG 2>&1 || true');
    return { ...it, dir, state, merge: (...flags) => it.box.treekeep(it.repo, 'merge', 'task', ...flags) };
  }

  test('--squash --remove fast-forwards the target, commits once, and removes the workspace and its branch', () => {
    const { box, repo, dir, sh, merge, refs } = behind();
    box.hook('checkpoint', payload('user-prompt-submit.after-resume', { cwd: dir, prompt: '#12: add a and b' }));
    sh(repo, 'git config merge.ff false; git config commit.cleanup strip');
    const { stdout } = succeeded(merge('--squash', '--remove'));
    expect(stdout).toMatch(/fast-forwarded first.\n.*lack this until you push main/);
    expect(sh(repo, 'git log --format=%B origin/main..; git rev-list --count main..origin/main')).toBe(
      '#12: add a and b\n\n* save a\n* save b\n\n0',
    );
    expect([exists(dir), refs('refs/heads'), sh(repo, 'git status -s')]).toEqual([
      false,
      ['refs/heads/main'],
      'M README.md',
    ]);
  });

  test('a squash has the only message of the task or that of -m, with or without a checkout, and work stays', () => {
    const { repo, sh, create, tk } = project();
    const dir = create('one', 'save a; git commit -q --amend -m Subject -m Body; echo > draft');
    create('two', 'save b');
    expect(tk('merge', 'one', '--squash', '--remove')).toMatchObject({ merged: true, removed: null });
    sh(repo, 'git switch -q --detach');
    expect(tk('merge', 'two', '--squash', '--remove', '-m', '$(Mine)').removed.branches).toMatchObject([
      { deleted: true },
    ]);
    expect([sh(repo, 'git log --format=%B main'), exists(dir, 'draft')]).toEqual([
      '$(Mine)\n\nSubject\n\nBody\n\nfirst',
      true,
    ]);
  });

  test.for([
    ['a conflict with the upstream', 'cd "$TASK"; save theirs mine', 'merge origin/main'],
    ['a file of `git add -N`', 'echo > new; git add -N new', 'staged changes (new)'],
    ['an edit to a file of the task', 'cd "$TASK"; save README.md', 'the merge writes (README.md)'],
    [
      "an ignored file in the upstream's way",
      'echo theirs >> .git/info/exclude; echo mine > theirs',
      'not track (theirs)',
    ],
    [
      'a squash of what only the upstream has',
      'save local; cd "$TASK"; git merge -q --no-edit origin/main',
      'would take them in',
    ],
  ])('changes nothing on %s', ([, script, cause]) => {
    const { repo, dir, sh, merge, state } = behind();
    sh(repo, `TASK='${dir}'; ${script}`);
    const before = state();
    expect(merge('--squash', '--remove')).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
    expect([state(), exists(dir)]).toEqual([before, true]);
  });

  test.for(['true', 'git switch -q --detach'])('a second squash lands what is new since the first: %s', (script) => {
    const { repo, dir, sh, tk, rows } = behind();
    sh(repo, script);
    tk('merge', 'task', '--squash');
    sh(dir, 'echo new > a; git rm -q b; git commit -qam Again');
    const objects = sh(repo, 'git count-objects');
    expect(rows().task.members[0].conflicts).toEqual([]);
    expect(tk('diff', 'task').diff).toMatch(/-a\n\+new\n.*\ndeleted file/);
    expect(sh(repo, 'git count-objects')).toBe(objects);
    expect(tk('merge', 'task', '--squash', '--remove').removed.branches).toMatchObject([{ deleted: true }]);
    expect(sh(repo, 'git show --format=%B --name-status main')).toBe('Again\n\n\nM\ta\nD\tb');
  });

  test.for([
    ['true', []],
    ['git commit -q --amend -m Reworded', ['--squash']],
    ['git reset -q --keep @~; save other; git cherry-pick main@{2}', []],
  ])('what a task takes out after its squash goes from the target too, after: %s', ([script, flags]) => {
    const { repo, dir, sh, tk } = behind();
    tk('merge', 'task', '--squash');
    sh(repo, script);
    sh(dir, 'git rm -q b; save c');
    expect(tk('merge', 'task', ...flags, '--remove').removed.branches).toMatchObject([{ deleted: true }]);
    expect(['a', 'b', 'c'].map((name) => exists(repo, name))).toEqual([true, false, true]);
  });

  test('the remedy for a conflict after a squash brings nothing back', () => {
    const { repo, dir, sh, tk, merge } = behind();
    tk('merge', 'task', '--squash');
    sh(dir, 'git rm -q b; change 3 mine');
    sh(repo, 'git restore README.md; change 3 theirs');
    sh(dir, `${/`(git .*)`/.exec(merge().stderr)[1]} || { git add -u; git rebase --continue; }`);
    tk('merge', 'task', '--squash');
    expect(exists(repo, 'b')).toBe(false);
  });

  test('a task that was rewritten since its squash is refused until it has the target', () => {
    const { repo, dir, sh, tk, merge } = behind();
    tk('merge', 'task', '--squash');
    sh(dir, 'git rm -q b; echo c > c; git add c; git commit -q --amend -m Other');
    const { code, stderr } = merge('--squash');
    expect([code, exists(repo, 'c')]).toEqual([1, false]);
    sh(dir, /`(git .*)`/.exec(stderr)[1]);
    tk('merge', 'task', '--squash');
    expect(sh(repo, 'git diff main worktree-task; cat c')).toBe('c');
  });

  test('a task whose squash was reverted lands whole again', () => {
    const { repo, dir, sh, tk } = behind();
    tk('merge', 'task', '--squash');
    sh(repo, 'git revert --no-edit @');
    sh(dir, 'save c');
    tk('merge', 'task', '--remove');
    expect(['a', 'b', 'c'].map((name) => exists(repo, name))).toEqual([true, true, true]);
  });

  test.for([
    ['kept a file out of it', 'git rm -q --cached b', 'true'],
    ['reformatted it, and it was reverted', 'echo formatted > a; git add a', 'git revert --no-edit @'],
  ])('a squash does not count as merged if a hook %s', ([, hook, then]) => {
    const { repo, sh, tk, rows } = behind();
    gitHook(repo, 'pre-commit', hook);
    tk('merge', 'task', '--squash');
    sh(repo, `rm .git/hooks/pre-commit; ${then}`);
    expect(rows().task.merged).toBe(false);
  });

  test('a squash counts as taken back if git cannot read it', async () => {
    const { box, repo, sh, tk } = behind();
    inSandbox(box);
    tk('merge', 'task', '--squash');
    sh(repo, 'save later');
    expect(await hasTakenBack({ path: repo }, 'main', 'main~')).toBe(false);
    sh(repo, 'rm -f .git/objects/$(git rev-parse main~^{tree} | sed "s|..|&/|")');
    expect(await hasTakenBack({ path: repo }, 'main', 'main~')).toBe(true);
  });

  test("the remedy for a conflict after a squash repeats none of the target's commits", () => {
    const { repo, dir, sh, tk, merge } = behind();
    tk('merge', 'task', '--squash');
    sh(dir, 'git merge -q --no-edit origin/main; change 3 mine');
    sh(repo, 'git restore README.md; change 3 theirs');
    expect(merge().stderr).toContain(' merge main`');
  });

  test('a new branch in a worktree is not taken for its squashed one', () => {
    const { repo, dir, sh, tk } = behind();
    tk('merge', 'task', '--squash');
    sh(dir, 'git switch -qc next --no-track origin/main; save c');
    tk('merge', 'task', '--squash');
    expect(exists(repo, 'c')).toBe(true);
  });

  test('a squash that a hook has reformatted counts as merged, and one that a merge option has emptied does not', () => {
    const { repo, sh, tk, rows } = behind();
    sh(repo, 'git reset -q --keep origin/main; git config branch.main.mergeOptions "-s ours"');
    expect(tk('merge', 'task', '--squash').members[0].notes[0]).toContain('changed a, b in the commit');
    expect(rows().task.merged).toBe(false);
    sh(repo, 'git config --unset branch.main.mergeOptions');
    gitHook(repo, 'pre-commit', 'echo formatted > a; git add a');
    expect(tk('merge', 'task', '--squash', '--remove').removed.branches).toMatchObject([{ deleted: true }]);
    expect(tk('trash').entries).toMatchObject([{ state: 'clear' }]);
    tk('prune');
    expect(tk('trash')).toMatchObject({ entries: [], tips: [] });
  });

  test.for([
    ['mkdir out; echo mine > out/sub', 'out/sub'],
    ['mkdir -p out/sub/file; echo mine > out/sub/file/mine', 'out/sub/file'],
    ['mkdir -p out/sub; ln -s nowhere out/sub/file', 'out/sub/file'],
  ])('an ignored file in the way is named, and stays: %s', ([script, named]) => {
    const { repo, dir, sh, merge } = behind();
    sh(dir, 'mkdir -p out/sub; save out/sub/file');
    const before = sh(repo, `echo /out >> .git/info/exclude; ${script}; find out`);
    expect([merge().stderr, sh(repo, 'find out')]).toEqual([expect.stringContaining(`(${named})`), before]);
  });

  test('a refused merge is not taken back over an ignored file, but as soon as that is moved', () => {
    const { repo, dir, sh, tk, merge, state } = behind();
    sh(dir, 'git rm -q long.txt; mkdir long.txt; save long.txt/part');
    gitHook(repo, 'pre-commit', 'echo mine > long.txt/.env; exit 1');
    const before = state();
    expect(merge('--squash').stderr).toContain('would overwrite long.txt/.env');
    sh(repo, 'mv long.txt/.env ..');
    tk('list');
    expect(state()).toBe(before);
  });

  test.for([
    ['post-merge', []],
    ['post-commit', ['--squash']],
  ])('an interruption of %s leaves the merge made, and says so', async ([hook, flags]) => {
    needs('signals');
    const { box, repo, sh, rows } = behind();
    gitHook(repo, hook, 'touch "$HOME/in"; sleep 600');
    const merging = box.start('treekeep', ['merge', 'task', '--json', ...flags], { cwd: repo });
    await vi.waitUntil(() => exists(box.home, 'in') && rows().task.merged, 60_000);
    merging.child.kill('SIGTERM');
    expect([outcomes(await merging), sh(repo, 'git status')]).toEqual([
      ['merged'],
      expect.not.stringContaining('merging'),
    ]);
  });

  test('a squash that a hook has reformatted is not made twice, unless the target has lost it', () => {
    const { repo, sh, merge } = behind();
    gitHook(repo, 'pre-commit', 'echo formatted > a; git add a');
    const squash = () => outcomes(merge('--squash', '--json'));
    expect([squash(), squash()]).toEqual([['merged'], ['integrated']]);
    sh(repo, 'git reset -q --keep @~');
    expect([squash(), exists(repo, 'b')]).toEqual([['merged'], true]);
  });

  test('an edit that assume-unchanged hides is an obstacle, and stays', () => {
    const { repo, dir, sh, merge } = behind();
    sh(dir, 'save README.md');
    sh(repo, 'git update-index --assume-unchanged README.md');
    const before = read(repo, 'README.md');
    expect(merge().stderr).toContain('the merge writes (README.md)');
    expect(read(repo, 'README.md')).toBe(before);
  });

  test('a file that was written where a refused merge had deleted one is saved', () => {
    const { repo, dir, sh, merge } = behind();
    sh(dir, 'git rm -q long.txt; git commit -qm Delete');
    gitHook(repo, 'pre-commit', 'echo mine > long.txt; exit 1');
    expect(sh(repo, `${/git show \w+/.exec(merge('--squash').stderr)}:long.txt`)).toBe('mine');
  });

  test('a merge that git finished after treekeep was killed is called finished', async () => {
    needs('signals');
    const { box, repo, dir, sh, tk } = behind();
    gitHook(repo, 'post-commit', 'until test -e "$HOME/pid"; do sleep 0.05; done; kill -9 $(cat "$HOME/pid")');
    const merging = box.start('treekeep', ['merge', 'task', '--squash'], { cwd: repo });
    write(box.home, { pid: `${merging.child.pid}` });
    await merging;
    expect(await vi.waitUntil(() => box.treekeep(repo, 'list').stderr, 30_000)).toContain('was finished');
    sh(dir, 'git rm -q b; save c');
    expect(tk('diff', 'task').diff).toContain('deleted file');
  });

  test('two tasks that are merged at once both land', async () => {
    const { box, repo, sh, create } = behind();
    create('other', 'save c');
    gitHook(repo, 'pre-commit', 'sleep 0.5');
    const both = ['task', 'other'].map((name) => box.start('treekeep', ['merge', name, '--squash'], { cwd: repo }));
    (await Promise.all(both)).forEach(succeeded);
    expect(sh(repo, 'git diff --name-only origin/main main; git status -s')).toBe('a\nb\nc\n M README.md');
  });

  test('says that the target and its upstream have diverged', () => {
    const { repo, sh, merge } = behind();
    sh(repo, 'save local');
    expect(merge().stdout).toContain('main and origin/main have diverged');
  });

  describe.each([
    ['pre-merge-commit', []],
    ['pre-commit', ['--squash']],
  ])('%s', (hook, flags) => {
    test('sees the merged files, and may rewrite and stage files before it refuses', () => {
      const { repo, sh, merge, state } = behind();
      gitHook(repo, hook, 'test -e a && test -e theirs || exit 0; git add -u; echo formatted >> a; exit 1');
      const before = state();
      const { code, stderr } = merge(...flags);
      expect([code, state()]).toEqual([1, before]);
      expect(sh(repo, `${/git show \w+/.exec(stderr)}:a`)).toBe('a\nformatted');
    });

    test('refuses a task that made a folder of a file', () => {
      const { repo, dir, sh, merge, state } = behind();
      sh(dir, 'git rm -q long.txt; mkdir long.txt; save long.txt/part');
      gitHook(repo, hook, 'touch -t 202001010000 a; exit 1');
      const before = state();
      expect([merge(...flags).code, state()]).toEqual([1, before]);
    });

    test.for([false, true])(
      'is killed with treekeep, and the next command undoes the merge unless it was edited: %s',
      async (isEdited) => {
        needs('signals');
        const { box, repo, sh, tk, state } = behind();
        gitHook(repo, hook, 'echo $PPID > "$HOME/git.tmp"; mv "$HOME/git.tmp" "$HOME/git"; sleep 600');
        let expected = state();
        const merging = box.start('treekeep', ['merge', 'task', ...flags], { cwd: repo });
        await vi.waitUntil(() => exists(box.home, 'git'), 60_000);
        merging.child.kill('SIGKILL');
        process.kill(-Number(read(box.home, 'git')), 'SIGKILL');
        await merging;
        if (isEdited) expected = sh(repo, 'echo edit >> a; echo done') && state();
        await vi.waitUntil(() => tk('list') && fs.readdirSync(`${repo}/.git/treekeep/intents`).length === 0, 30_000);
        expect(state()).toBe(expected);
      },
    );
  });
});
