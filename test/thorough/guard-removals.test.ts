import path from 'node:path';
import { expect, test } from 'vitest';
import { workspacesTouchedBy } from '../../lib/agents/guard/touched';
import { needs } from '../support/capabilities';
import { callerIn, created, inSandbox, rowsOf } from '../support/guard';
import { exists, payload, read, sandbox, succeeded, write } from '../support/sandbox';

/** `task` is treekeep's, `by-hand` is nobody's, and `link` leads to `task`. */
function setUp() {
  const box = sandbox();
  const MAIN = box.repo('site/repo', { files: { 'src/a.txt': 'a\n' } });
  const TASK = created(box, MAIN, 'task');
  const HAND = path.join(MAIN, '.claude/worktrees/by-hand');
  box.git(MAIN, 'worktree', 'add', '-q', HAND);
  write(TASK, { 'work.txt': 'work\n', 'node_modules/a/b.js': '', 'a.pyc': '' });
  box.sh(MAIN, `ln -s ${TASK} link`);
  box.hook('pin-worktree', payload('session-start.startup', { cwd: MAIN, session_id: 'one' }));
  return { box, MAIN, TASK, HAND, ...callerIn(box, MAIN) };
}

const REMOVALS = `
  - rm -rf TASK
  - rm -r .claude/worktrees/task/
  - rm -rf .claude/worktrees/*
  - rm --recursive --force .claude
  - rm -rf .cl*
  - rm -rf link/
  - cd .. && rm -rf repo
  - cd .claude/worktrees && rm -rf {task,absent}
  - cd TASK && rm -rf "$PWD"
  - sh -c 'rm -rf "$1"' _ TASK
  - rmdir TASK || rm -rf TASK
  - echo TASK | xargs rm -rf
  - ls .claude/worktrees | xargs -I{} rm -rf .claude/worktrees/{}
  - for w in $(ls .claude/worktrees); do rm -rf ".claude/worktrees/$w"; done
  - for w in .claude/worktrees/*; do rm -rf ".claude/worktrees/\${w##*/}"; done
  - for w in .claude/worktrees/*/; do rm -rf "$w"; done
  - ls -d .claude/worktrees/* | while IFS= read -r w; do rm -rf "$w"; done
  - git worktree remove -f -f TASK
  - git worktree remove --force --force task
  - git -C HAND worktree remove -ff worktrees/task
  - cd TASK && git worktree remove -ff .
  - git worktree unlock task && git worktree remove -f task
  - git worktree list | tail -n +2 | awk '{print $1}' | xargs -n1 git worktree remove -ff
  - git worktree list | grep -v main | while read -r w rest; do git worktree remove -ff "$w"; done
  - for w in $(git worktree list --porcelain | awk '/^worktree /{print $2}'); do git worktree remove -ff "$w"; done
  - git clean -ffdx
  - git clean -f -f -d -X
  - git clean -ffx .claude
  - git clean -ffdx -e .env
  - git clean -ffdx '*'
  - cd src && git clean -ffdx :/
  - find TASK -delete
  - find .claude -depth -mindepth 1 -delete
  - find TASK -type f -delete
  - find .claude/worktrees -mindepth 1 -maxdepth 1 -type d -exec rm -rf {} +
  - find .claude/worktrees -maxdepth 1 -name 'ta*' -print0 | xargs -0 rm -rf
  - find . -type d -name task -prune -exec rm -rf {} +
  - find .claude/worktrees/* -maxdepth 0 -type d -exec rm -rf {} +
  - find TASK | xargs rm -rf
  - ls -d .claude/worktrees/* | grep --invert-match keep | xargs rm -rf
  - find .claude/worktrees -mindepth 1 -print -delete
  - find .claude -mindepth 2 -maxdepth 2 -type d -exec rm -rf {} +
  - for w in .claude/worktrees/*; do git worktree remove -ff \${w##*/}; done
  - git worktree remove -ff "$(expr task)"
  - mv TASK ../elsewhere
  - mv .claude/worktrees old
  + rm -rf TASK/node_modules link/a.pyc
  + rm -rf .claude/worktrees/*/node_modules
  + cd TASK && rm -rf node_modules && echo x > README.md && git commit -qam x
  + rm -rf HAND src
  + rm -rf link
  + mv link other-link
  + mv src TASK/more
  + rm -f .claude/worktrees/*; rmdir .claude/worktrees; true
  + cp -a TASK ../copy && rm -rf ../copy
  + git worktree remove by-hand
  + git worktree unlock task && git worktree prune
  + git clean -fdx
  + git clean -ffx
  + git clean -nffdx
  + git clean -ffdx --dry-run
  + git clean -ffdx src
  + cd src && git clean -ffdx
  + git -C TASK clean -ffdx node_modules
  + find . -name '*.pyc' -delete
  + find .claude -type d -empty -delete
  + find .claude/worktrees -name node_modules -prune -exec rm -rf {} +
  + find .claude/worktrees -mindepth 1 -maxdepth 1 ! -name task -exec rm -rf {} +
  + find link -delete
  + find . | grep -E '(__pycache__|pyc$)' | xargs rm -rf
  + git worktree list && rm -rf src
  + for w in $(git worktree list | cut -d' ' -f1); do rm -rf "$w/node_modules"; done
  + echo rm -rf TASK`;

test('a session in the main checkout is denied exactly the commands that, when run, take a managed worktree', () => {
  needs('gnuTools', 'busyFolders');
  const { box, bash, ...places } = setUp();
  box.sh(box.root, 'cp -a site pristine');
  const wrong = rowsOf(REMOVALS, places).flatMap(({ denied, command }) => {
    const denial = bash(command);
    const { code } = box.exec('bash', ['-c', command], { cwd: places.MAIN });
    const isGone = !exists(places.TASK, 'work.txt');
    box.sh(box.root, 'rm -rf site && cp -a pristine site');
    const right = denied ? isGone && denial?.includes('`treekeep remove task`') : !isGone && !denial && code === 0;
    return right ? [] : [{ command, denial, isGone, code }];
  });
  expect(wrong).toEqual([]);
  expect(read(box.home, '.local/state/treekeep/log.jsonl')).not.toContain('"error"');
});

test('git clean -ffd is denied whatever the ignore rules say', () => {
  const { bash } = setUp();
  for (const command of ['git clean -ffd', 'git clean -ffdX']) expect(bash(command)).toContain('treekeep remove task');
});

test("treekeep's own commands pass, and so does everything with the guard off", () => {
  const { box, bash, TASK } = setUp();
  expect(bash('treekeep remove task; treekeep undo task; treekeep unpin task')).toBeUndefined();
  expect(bash('git worktree remove task', { args: ['--agent', 'codex'] })).toContain('`treekeep remove task`');
  box.configure({ guard: { enabled: false } });
  expect(bash(`rm -rf ${TASK}`)).toBeUndefined();
});

test("Claude Code's own worktree is managed, and a name is quoted", () => {
  const { box, bash, MAIN } = setUp();
  box.git(MAIN, 'worktree', 'add', '-q', '--detach', '../my task');
  expect(bash('rm -rf "../my task"')).toBeUndefined();
  write(box.git(`${MAIN}/../my task`, 'rev-parse', '--absolute-git-dir'), { CLAUDE_BASE: 'x' });
  expect(bash('rm -rf "../my task"')).toContain("`treekeep remove 'my task'`");
});

test('from elsewhere, a folder far from the repository is guarded, and the named command works', () => {
  const { box, bash, MAIN } = setUp();
  box.configure({ dir: '~/trees/{repo}/{name}' });
  const far = created(box, MAIN, 'fix/login');
  const denial = bash('rm -rf trees', { cwd: box.home });
  const [, command] = /`treekeep (.*)`/.exec(denial);
  expect(command).toBe(`remove fix/login -C ${MAIN}`);
  succeeded(box.treekeep(box.home, ...command.split(' ')));
  expect([exists(far), bash('rm -rf trees', { cwd: box.home })]).toEqual([false, undefined]);
});

test('in a folder of repositories, the workspace and each member are guarded', () => {
  const box = sandbox();
  const folder = path.dirname(box.repo('all/api'));
  box.repo('all/web');
  const top = created(box, folder, 'task');
  const { bash } = callerIn(box, folder);
  for (const command of ['rm -rf .claude', `rm -rf ${top}/*`, `git -C web worktree remove -ff ${top}/web`])
    expect(bash(command), command).toMatch(/run `treekeep remove task`\.$/);
  expect(bash(`rm -rf ${top}/api/* ${top}/notes`)).toBeUndefined();
});

test("an isolated session is told of treekeep remove for a sibling, its own worktree and another project's", () => {
  const { box, MAIN, TASK, HAND } = setUp();
  const foreign = created(box, box.repo('second'), 'theirs');
  const from = (cwd, command) => callerIn(box, cwd).bash(command, { session_id: 'two' });
  for (const command of [`rm -rf ${TASK}`, 'git worktree remove -ff task', `git -C ${MAIN} clean -ffdx`])
    for (const cwd of [TASK, HAND]) expect(from(cwd, command), command).toContain('`treekeep remove task`');
  for (const cwd of [TASK, HAND]) expect(from(cwd, 'rm -rf ../by-hand')).toContain('`treekeep remove');
  expect(from(TASK, `rm -rf ${foreign}`)).toContain('`treekeep remove theirs -C');
  expect(from(TASK, 'git clean -ffdx; rm -rf *; find . -type d ! -name src -exec rm -rf {} +')).toBeUndefined();
});

test('workspacesTouchedBy names each checkout that is written, changed, entered or removed', () => {
  const { box, MAIN, TASK, HAND } = setUp();
  inSandbox(box);
  const names = (...actions) => workspacesTouchedBy(actions).map(({ name }) => name);
  const shell = (command) => ({ kind: 'shell', command, cwd: MAIN });
  const expected = {
    [`echo x > ${TASK}/new/a; touch link/b`]: ['task'],
    [`rm "${HAND}/$(date)"`]: ['by-hand'],
    [`git -C ${HAND} reset --hard`]: ['by-hand'],
    'cd link/node_modules && ls': ['task'],
    'rm -rf .claude': ['by-hand', 'repo', 'task'],
    'git clean -ffdx': ['by-hand', 'repo', 'task'],
    'git worktree remove by-hand': ['by-hand'],
    'git worktree move by-hand ../moved': ['by-hand'],
    [`cat ${TASK}/work.txt; git -C ${HAND} status; git clean -fdx; rm -rf link src "$(date)"`]: ['repo'],
    'cd src && ls': [],
    'echo "\0': [],
  };
  const found = Object.keys(expected).map((command) => [command, names(shell(command)).sort()]);
  expect(Object.fromEntries(found)).toEqual(expected);
  const files = [`${TASK}/a`, `${TASK}/b`, `${MAIN}/c`].map((file) => ({ kind: 'write', path: file }));
  expect(names(...files, { kind: 'read', path: `${HAND}/a` }, { kind: 'powershell' })).toEqual(['task', 'repo']);
});

test('the branch that another worktree is rebasing cannot be moved', () => {
  const { box, TASK, HAND } = setUp();
  box.sh(TASK, 'git commit -q --allow-empty -m one; git rebase -q -x false main || true');
  const command = 'git update-ref refs/heads/worktree-task HEAD';
  expect(callerIn(box, HAND).bash(command, { session_id: 'two' })).toContain('worktree-task');
});
