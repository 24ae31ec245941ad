// States of a worktree that hold work. `before` runs in the main checkout, `script` in the worktree, and `after` there
// once it is restored. `found` is in the verdict's reasons; with `late`, only in those of the check before emptying.
import { expect } from 'vitest';
import { has } from './capabilities';

const CONFLICT = 'change 1 ours; main change 1 theirs;';
const PAUSE = 'GIT_SEQUENCE_EDITOR="sed -i.old 1s/pick/edit/" git rebase -qi';
const RESOLVE = 'echo both > long.txt; git add long.txt;';

export const STATES = {
  'staged, modified, deleted and untracked files, links and modes': {
    script: `echo staged >> src/a.txt; git add src; echo more >> src/a.txt; rm docs/b.txt; ln -s ../nowhere link
      mkdir -p new/deep empty; echo x > new/deep/run; chmod 751 new/deep/run; chmod 700 new`,
    found: /staged change.*modified file.*deleted file.*untracked paths/,
  },
  'odd file names': {
    script: `echo 1 > 'new
line'; echo 2 > ./-rf; echo 3 > ':(top)*'; git add -A; bad=$(printf 'caf\\351'); echo 4 > "$bad.txt"; git add -A
      echo 5 > "$bad.txt"; mkdir -p "$bad/$bad"; echo 6 > "$bad/$bad/file"`,
    found: /^4 staged changes.*1 untracked path/,
    only: has('rawNames'),
  },
  'ignored files, by each kind of rule': {
    before: 'echo notes >> .git/info/exclude',
    script: `echo 1 > .env; echo 2 > app.db; echo 3 > notes; mkdir own; echo '*' > own/.gitignore`,
    found: /4 ignored leftovers/,
    late: true,
  },
  'a new source file in a tracked folder that a rule for caches hides': {
    before: 'mkdir build; save build/old.ts; echo build >> .git/info/exclude',
    script: 'echo 1 > build/new.ts',
    found: /leftover \(build\/new.ts\)/,
    late: true,
  },
  'an untracked file that status is told to hide': {
    before: 'git config status.showUntrackedFiles no',
    script: 'echo 1 > new',
    found: /untracked path \(new\)/,
  },
  'an untracked file that core.ignoreCase hides': {
    before: 'git config core.ignoreCase true',
    script: 'echo 1 > readme.md',
    found: /untracked path \(readme.md\)/,
    only: has('letterCase'),
  },
  'an edit that a stale fsmonitor misses': {
    before: `printf '#!/bin/sh\\nprintf "token\\\\\\\\0"' > "$ROOT/monitor"; chmod +x "$ROOT/monitor"
      git config core.fsmonitor "$ROOT/monitor"`,
    script: 'touch -t 202001010000 long.txt; git status; git status; echo 1 >> long.txt; test -z "$(git status -s)"',
    found: /modified file \(long.txt\)/,
  },
  'edits under assume-unchanged and skip-worktree': {
    script: `git update-index --assume-unchanged long.txt; git update-index --skip-worktree src/a.txt
      echo 1 >> long.txt; echo 1 >> src/a.txt`,
    found: /2 edits hidden/,
  },
  'an edit under core.ignoreStat': {
    before: 'git config core.ignoreStat true',
    script: 'echo 1 >> long.txt',
    found: /hidden.*long.txt/,
  },
  'an edit outside a sparse checkout': {
    before: 'git config sparse.expectFilesOutsideOfPatterns true',
    script: 'git sparse-checkout set src; mkdir docs; echo 1 > docs/b.txt',
    found: /hidden.*docs\/b.txt/,
  },
  'a sparse index': {
    script: 'git sparse-checkout set --sparse-index src; echo 1 >> src/a.txt; git add src; echo 2 >> src/a.txt',
    found: /staged change/,
  },
  'a split index, and an intent to add': {
    script:
      'git update-index --split-index; echo 1 >> long.txt; git add -u; git restore -s @ .; echo 1 > new; git add -N new',
    found: /staged change.*modified files/,
  },
  'mixed line ends under autocrlf and safecrlf': {
    before: 'git config core.autocrlf true; git config core.safecrlf true',
    script: `printf 'a\\r\\nb\\n' > src/a.txt`,
    found: /modified file/,
  },
  'no identity, and signing that fails': {
    script: `echo 1 > new; git add new; git config --global --remove-section user
      git config user.useConfigOnly true; git config commit.gpgSign true; git config gpg.program false`,
    found: /staged change/,
  },
  'an unborn branch': { script: 'git switch -q --orphan fresh; echo 1 > new; git add new', found: /staged change/ },
  'a commit on a detached HEAD': { script: 'git switch -qd; save new', found: /1 commit on no branch/ },
  'a detached HEAD at a commit that its branch has dropped': {
    script: 'save new; git reset -q --hard @~; git switch -qd @{1}',
    found: /1 commit on no branch/,
  },
  'a commit that only the reflog has': {
    script: 'git switch -qd; save new; git switch -q -',
    found: /1 commit on no branch/,
    after: 'git show HEAD@{1}:new',
  },
  'a commit that only the reflog has, behind an unborn branch': {
    script: 'git switch -qd; save new; git tag t; git switch -q --orphan fresh; git tag -d t',
    found: /1 commit on no branch/,
    after: 'save other; git log -g --format=%s | grep "save new"',
  },
  'a merge in conflict': {
    script: `${CONFLICT} git merge main || true`,
    found: /file in conflict.*under way \(merge\)/,
    after: `git checkout -m long.txt; ${RESOLVE} git merge --continue`,
  },
  'a conflict that was resolved and can be had again': {
    script: `echo ours >> long.txt; git stash -q; save long.txt; git stash pop || git stash drop; ${RESOLVE}`,
    found: /staged change/,
    after: 'git checkout -m long.txt; grep ours long.txt',
  },
  'a merge that changes nothing, with an autostash': {
    script: 'main save other; echo stashed >> src/a.txt; git merge -s ours --no-commit --no-ff --autostash main',
    found: /under way/,
    after: 'git commit -qm merged; grep stashed src/a.txt',
  },
  'a rebase with an autostash': {
    script: `save one; save two; echo stashed >> src/a.txt; ${PAUSE} --autostash main`,
    found: /under way \(rebase\)/,
    after: 'git rebase --continue; grep stashed src/a.txt; test -f two; git symbolic-ref HEAD',
  },
  'a rebase by the apply backend': {
    script: `${CONFLICT} git rebase --apply main || true`,
    found: /under way \(rebase\)/,
    after: `${RESOLVE} git rebase --continue`,
  },
  am: {
    script: `change 1 mailed; git format-patch -1 --stdout > "$ROOT/mail"; git reset -q --hard @~; change 1 ours
      git am "$ROOT/mail" || true`,
    found: /under way \(am\)/,
    after: `${RESOLVE} git am --continue`,
  },
  'a cherry-pick of commits whose branch has gone': {
    script: `main git switch -qc side; ${CONFLICT} main save second; git cherry-pick main..side || git checkout @ .
      main git switch -q main; git branch -D side`,
    found: /under way \(cherry-pick/,
    after: `${RESOLVE} git cherry-pick --continue; test -f second`,
  },
  'a revert': {
    script: 'change 1 one; change 1 two; git revert @~ || git checkout @ .',
    found: /under way \(revert\)/,
    after: `${RESOLVE} git revert --continue`,
  },
  'a bisect': {
    script: 'save a; save b; save c; save d; git bisect start @ main',
    found: /under way \(bisect\)/,
    after: 'git bisect good; git bisect reset; git symbolic-ref HEAD',
  },
  'refs of the worktree alone': {
    script: `git update-ref refs/worktree/commit $(git commit-tree -m kept @^{tree})
      git update-ref refs/worktree/blob $(echo kept | git hash-object -w --stdin)`,
    found: /2 refs of this worktree/,
    after: 'git show refs/worktree/commit refs/worktree/blob',
  },
  'config.worktree': {
    before: 'git config extensions.worktreeConfig true',
    script: 'git config --worktree user.name Other',
    found: /config.worktree \(user.name\)/,
    after: 'test "$(git config user.name)" = Other',
  },
  'repositories inside a cache': {
    script: 'git init -q node_modules/dep; (cd node_modules/dep; save fix); git init -q --bare node_modules/bare',
    found: /2 repositories/,
  },
  'git init in a tracked folder': { script: 'git init -q src', found: /repository or worktree inside \(src\)/ },
  'a damaged repository in a tracked folder': {
    script: 'git init -q src; (cd src; save a.txt; git checkout -q @ .; echo a > a.txt); rm src/.git/HEAD',
    found: /repository or worktree inside \(src\)/,
  },
  'a worktree inside a cache': {
    script:
      'git worktree add -q --detach node_modules/inner; cd node_modules/inner; save new; echo 1 > two; git add two',
    found: /worktree inside \(node_modules\/inner\)/,
    after: 'cd node_modules/inner; git show @:new :two',
  },
  "files in an uninitialised submodule's folder": {
    before: 'library',
    script: 'git submodule -q deinit -f sub; echo 1 > sub/notes',
    found: /submodule with work/,
  },
  'edits in a submodule that status is told to ignore': {
    before: 'library; git config submodule.sub.ignore all',
    script: 'git submodule -q update --init; cd sub; echo 1 >> code; git add code; echo 2 > new',
    found: /staged change \(sub\/code\).*sub\/new/,
  },
  'a commit in a submodule, with the pointer committed and merged': {
    before: 'library',
    script:
      'git submodule -q update --init; (cd sub; save new); git commit -qam pointer; main git merge -q worktree-task',
    found: /submodule with work/,
    after: 'git -C sub show @:new; git -C sub fsck',
  },
  'a stash in a submodule that was deinitialised': {
    before: 'library',
    script: 'git submodule -q update --init; (cd sub; echo stashed >> code; git stash -q); git submodule -q deinit sub',
    found: /submodule with work/,
    after: 'git submodule -q update --init; cd sub; git stash pop; grep stashed code',
  },
  'a bisect in a submodule': {
    before: 'library',
    script: 'git submodule -q update --init; git -C sub bisect start',
    found: /submodule with work/,
  },
  'a mode changed under core.fileMode=false': {
    before: 'git config core.fileMode false',
    script: 'chmod +x long.txt',
    found: /hidden.*long.txt/,
    late: true,
  },
  'an edit that keeps size and time, under core.trustctime=false': {
    before: 'git config core.trustctime false',
    script: `touch -t 202001010000 src/a.txt; git status; echo b > src/a.txt; touch -t 202001010000 src/a.txt
      test -z "$(git status -s)"`,
    found: /src\/a.txt/,
    late: true,
  },
  'content that a clean filter strips': {
    before: `git config filter.strip.clean 'sed /output/d'; save .gitattributes 'long.txt filter=strip'`,
    script: 'echo output >> long.txt; git add long.txt',
    found: /hidden.*long.txt/,
    late: true,
  },
};

/** Prune keeps the state, expiry would not empty it, and it comes back whole. */
export function checkState({ sh, repo, create, prune, roundTrip }, { before, script, found, after, late }) {
  if (before) sh(repo, before);
  const dir = create('task', script);
  if (!late) {
    const { removed, kept } = prune();
    expect(removed).toEqual([]);
    expect(kept.find(({ name }) => name === 'task').reason.replace('holds-work: ', '')).toMatch(found);
  }
  const { action, state, reasons } = roundTrip(dir);
  expect(state).toBe('holds-work');
  expect(action).not.toBe('emptied');
  expect(reasons.join('; ')).toMatch(found);
  if (after) sh(dir, after);
}
