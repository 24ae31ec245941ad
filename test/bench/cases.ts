// The benchmark. It checks that each program did its work, and reports times without judging them.
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exists, payload, sandbox, write } from '../support/sandbox';
import { fileTree, largeRepo, manyWorktrees } from './fixtures';
import { compare } from './measure';
import { addEntries, addRemnants, installDependencies, remnantsIn, tidyProject } from './piles';
import { program, report } from './report';
import './checkpoints';
import './include';
import './spares';
import './tasks';
import './waits';

const SCALE = Number(process.env.TREEKEEP_BENCH_SCALE ?? 1);
const [FILES, WORKTREES] = [20_000 * SCALE, 100 * SCALE];
const ROUNDS = { short: 61, long: SCALE > 1 ? 3 : 7 };

function hook(name, recorded, fields, check, args = []) {
  const env = { CLAUDE_PID: String(process.pid), CLAUDE_CODE_SESSION_ATTENDED: '1', CLAUDE_PROJECT_DIR: fields.cwd };
  return { command: [program(name), ...args], cwd: fields.cwd, env, input: payload(recorded, fields), check };
}

const created = (box, cwd, name) => box.exec(program('treekeep'), ['create', name], { cwd }).stdout.trim();
const silent = ({ stdout }) => expect(stdout).toBe('');
const says = (word) => (out) => expect(out.stdout).toContain(word);

describe('start-up', () => {
  const PROMPT = 'user-prompt-submit.after-resume';
  const ENTER = 'permission-request.enter-worktree-path';
  let serial = 0;

  function guard(cwd, target, check) {
    const command = `npm test 2>&1 | tee out.log && git add -A && cp out.log ${target}/last.log`;
    return hook('guard', 'pre-tool-use.bash', { cwd, tool_input: { command } }, check);
  }

  function firstPin(box, repo, start) {
    const name = `new-${++serial}`;
    box.git(repo, 'worktree', 'add', '-q', '-b', name, `../${name}`, start);
    const check = () => expect(exists(repo, '.git/worktrees', name, 'locked')).toBe(true);
    const fields = { cwd: path.join(box.root, name), session_id: name };
    return hook('pin-worktree', 'session-start.startup-worktree', fields, check);
  }

  test.each([
    ['guard, a command that it allows', 1.25, ({ cwd }) => guard(cwd, '.', silent)],
    ['guard, a command that it denies', 1.25, ({ repo, cwd }) => guard(cwd, repo, says('deny'))],
    [
      'approve-enter, another tool',
      1.25,
      ({ cwd }) => hook('approve-enter', ENTER, { cwd, tool_name: 'Bash' }, silent),
    ],
    [
      'pin-worktree, a prompt in a main checkout',
      1.25,
      ({ repo }) => hook('pin-worktree', PROMPT, { cwd: repo }, silent),
    ],
    ['pin-worktree, a prompt when pinned', 1.25, ({ cwd }) => hook('pin-worktree', PROMPT, { cwd }, silent)],
    ['pin-worktree, the end of a turn', 1.25, ({ cwd }) => hook('pin-worktree', 'stop', { cwd }, silent)],
    ['remove, the end of a turn', 1.25, ({ cwd }) => hook('remove', 'stop', { cwd }, silent, ['--defer'])],
    ['pin-worktree, the first pin of a new worktree', 1.6, ({ box, repo }) => firstPin(box, repo, 'main')],
    ['pin-worktree, the first pin, with a tip to save', 1.6, ({ box, repo }) => firstPin(box, repo, 'worktree-demo')],
    [
      'approve-enter, an approval',
      1.6,
      ({ repo, cwd }) => hook('approve-enter', ENTER, { cwd: repo, tool_input: { path: cwd } }, says('allow')),
    ],
  ])('%s', (work, limit, prepare) => {
    const box = sandbox();
    const repo = box.repo();
    const cwd = created(box, repo, 'demo');
    box.commit(cwd, { 'work.txt': 'work' });
    const ours = () => prepare({ box, repo, cwd });
    const { input, env, cwd: launch } = ours();
    box.exec(program('pin-worktree'), [], { env, input: { session_id: input.session_id, cwd: launch } });
    const baseline = () => ({ command: [process.execPath, '-e', '0'] });
    report(work, '`node -e 0`', limit, compare(box, { ours, baseline, rounds: ROUNDS.short }));
  });
});

describe('a large checkout', () => {
  let serial = 0;
  // Writing back what an earlier round left in memory would slow whichever side comes next.
  const settled = (box, round) => box.exec('sync', ['-f', box.root], { timeout: 600e3 }) && round;

  test('create', () => {
    const box = sandbox();
    const repo = largeRepo(box, { files: FILES });
    const last = Object.keys(fileTree(FILES, 'src')).at(-1);
    const ours = () =>
      settled(
        box,
        hook('create', 'worktree-create.flag-name', { cwd: repo, name: `new-${++serial}` }, ({ stdout }) =>
          expect(exists(stdout.trim(), last)).toBe(true),
        ),
      );
    const baseline = () =>
      settled(box, { command: ['git', 'worktree', 'add', '-q', `.claude/worktrees/new-${++serial}`], cwd: repo });
    const measured = compare(box, { ours, baseline, rounds: ROUNDS.long });
    report(`create, ${FILES} files`, '`git worktree add`', 1.25, measured);
  });

  test.each([
    ['in which `git status` has run', 'sleep 1; git status'],
    ['untouched since its checkout', 'true'],
  ])('remove, a worktree %s', (state, use) => {
    const box = sandbox();
    const repo = largeRepo(box, { files: FILES });
    const ignored = fileTree(FILES, 'node_modules');
    const built = () => {
      const at = created(box, repo, `old-${++serial}`);
      write(at, ignored);
      box.sh(at, use);
      return settled(box, at);
    };
    const ours = () => {
      const at = built();
      const fields = { cwd: repo, worktree_path: at };
      return hook('remove', 'worktree-remove.exit-dialog', fields, () => expect(exists(at)).toBe(false));
    };
    const baseline = () => {
      const at = built();
      box.git(repo, 'worktree', 'unlock', at);
      return { command: ['git', 'worktree', 'remove', at], cwd: repo };
    };
    const measured = compare(box, { ours, baseline, rounds: ROUNDS.long });
    report(`remove, ${FILES} files and as many ignored, ${state}`, '`git worktree remove`', 0.25, measured);
  });
});

test('many worktrees', () => {
  const box = sandbox();
  const repo = largeRepo(box, { files: 200, commits: 2000 });
  const paths = manyWorktrees(box, program('treekeep'), repo, WORKTREES);
  const loop =
    'for at; do git -C "$at" status --porcelain; git -C "$at" rev-list --left-right --count main...HEAD; done';
  const baseline = () => ({ command: ['sh', '-c', loop, 'sh', ...paths] });
  for (const [work, limit, command, field] of [
    [`list --json, ${WORKTREES} worktrees`, 0.8, [program('treekeep'), 'list', '--json'], 'workspaces'],
    [`prune, ${WORKTREES} worktrees, none old enough`, 0.3, [program('prune'), '--json'], 'kept'],
  ]) {
    const ours = () => ({ command, cwd: repo, check: (out) => expect(out.json()[field]).toHaveLength(WORKTREES) });
    const measured = compare(box, { ours, baseline, rounds: ROUNDS.long });
    report(work, 'a loop of `git status` and `git rev-list`', limit, measured);
  }
});

describe('what piles up', () => {
  const [TASKS, DEPENDENCIES, REMNANTS] = [10, 30_000, 2000];
  const twins = (box) => ['piled', 'tidy'].map((name) => tidyProject(box, program('treekeep'), name, TASKS));
  const forEachTask = (fields) => Array(TASKS).fill(fields);

  const list = ({ repo }) => ({
    command: [program('treekeep'), 'list', '--json'],
    cwd: repo,
    check: (out) =>
      expect(out.json().workspaces).toMatchObject(forEachTask({ state: 'clear', finished: true, leftovers: [] })),
  });
  const prune = ({ repo }) => ({
    command: [program('prune'), '--json'],
    cwd: repo,
    check: (out) => expect(out.json()).toMatchObject({ kept: forEachTask({}), removed: [], expired: [], errors: [] }),
  });

  function against(box, run, piled, tidy, rounds = ROUNDS.short) {
    box.exec('sync', ['-f', box.root], { timeout: 600e3 });
    return compare(box, { ours: () => run(piled), baseline: () => run(tidy), rounds });
  }

  test('dependencies', () => {
    const box = sandbox();
    const [piled, tidy] = twins(box);
    installDependencies(box, piled.paths, DEPENDENCIES);
    const work = `list --json, ${TASKS} worktrees with ${DEPENDENCIES} files of dependencies each`;
    report(work, 'the same with none', 1.2, against(box, list, piled, tidy));
  });

  test('entries', () => {
    const box = sandbox();
    const [piled, tidy] = [400, 10].map((count) => {
      const project = tidyProject(box, program('treekeep'), `with-${count}`, 0);
      addEntries(box, project, count);
      return { ...project, count };
    });
    const trash = ({ repo, count }) => ({
      command: [program('treekeep'), 'trash', '--json'],
      cwd: repo,
      check: (out) => expect(out.json().entries).toHaveLength(count),
    });
    const unseen = (script) => (project) => {
      box.sh(project.repo, `rm -f .git/treekeep/trash/*/summary.json; ${script}`, [program('prune')]);
      return trash(project);
    };
    for (const [work, limit, run] of [
      ['trash --json, 400 entries', 3, trash],
      ['the same, for the first time since a prune', 3, unseen('"$1"')],
      ['the same, before any prune or listing has added up their sizes', undefined, unseen('')],
    ])
      report(work, 'the same with 10', limit, against(box, run, piled, tidy, ROUNDS.long));
  });

  test('remnants', () => {
    const box = sandbox();
    const [piled, tidy] = twins(box);
    addRemnants(box, piled, REMNANTS);
    for (const [work, run] of Object.entries({ 'list --json': list, prune })) {
      const measured = against(box, run, piled, tidy);
      expect(remnantsIn(piled)).toHaveLength(REMNANTS);
      report(`${work}, ${TASKS} worktrees and ${REMNANTS} remnants`, 'the same with none', 1.2, measured);
    }
  });
});
