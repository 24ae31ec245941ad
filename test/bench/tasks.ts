// Seeing and reviewing tasks.
import { expect, test } from 'vitest';
import { sandbox, write } from '../support/sandbox';
import { fileTree, largeRepo } from './fixtures';
import { compare } from './measure';
import { program, report } from './report';

const SCALE = Number(process.env.TREEKEEP_BENCH_SCALE ?? 1);
const [FILES, TASKS] = [20_000 * SCALE, 100 * SCALE];

const create = (box, cwd, ...args) => box.exec(program('treekeep'), ['create', ...args], { cwd }).stdout.trim();

test('tasks: list', () => {
  const box = sandbox();
  const cwd = largeRepo(box, { files: 200, commits: 2000 });
  const paths = Array.from({ length: TASKS }, (_, n) => {
    const at = create(box, cwd, `task-${n}`, '--base', `main~${n + 1}`);
    box.commit(at, { [n % 2 ? 'README.md' : `task-${n}.txt`]: `work ${n}` });
    return at;
  });
  const loop = `for at; do cd "$at"; git status --porcelain; git rev-list --left-right --count main...HEAD
    git log -1 --format=%s; git merge-tree --write-tree --name-only main HEAD; done; true`;
  const check = (out) =>
    expect(out.json().workspaces.filter(({ members }) => members[0].conflicts.length > 0)).toHaveLength(TASKS / 2);
  const ours = () => ({ command: [program('treekeep'), 'list', '--json'], cwd, check });
  const baseline = () => ({ command: ['sh', '-c', loop, 'sh', ...paths] });
  const work = `list --json, ${TASKS} worktrees ahead and behind, half in conflict`;
  report(
    work,
    'a loop of git `status`, `rev-list`, `log` and `merge-tree`',
    0.5,
    compare(box, { ours, baseline, rounds: 7 }),
  );
});

test('tasks: path and diff', () => {
  const box = sandbox();
  const cwd = largeRepo(box, { files: FILES });
  const at = create(box, cwd, 'task');
  const edited = Object.keys(fileTree(20, 'src')).map((name) => [name, 'edited\n']);
  box.commit(at, Object.fromEntries(edited.slice(0, 10)));
  write(at, { ...Object.fromEntries(edited.slice(10)), ...fileTree(5, 'new') });
  box.commit(cwd, { 'later.txt': 'main has moved on\n' });
  box.sh(at, 'sleep 1; git status');
  const side = (command, check) => () => ({ command, cwd, check });

  const path = side([program('treekeep'), 'path', 'task'], ({ stdout }) => expect(stdout).toBe(`${at}\n`));
  report(
    'path',
    '`node -e 0`',
    1.5,
    compare(box, { ours: path, baseline: side([process.execPath, '-e', '0']), rounds: 61 }),
  );

  const hasAll = ({ stdout }) => expect(stdout.match(/^diff --git/gm)).toHaveLength(25);
  const byHand = `"$1" -e 0; cd "$2"; cp "$(git rev-parse --git-path index)" "$3"; export GIT_INDEX_FILE="$3"
    git add -N .; git diff --merge-base main`;
  const ours = side([program('treekeep'), 'diff', 'task'], hasAll);
  const baseline = side(['sh', '-ec', byHand, 'sh', process.execPath, at, `${box.root}/index`], hasAll);
  report(
    `diff, ${FILES} files`,
    'Node, `git add -N` on a copy of the index, and `git diff`',
    1.3,
    compare(box, { ours, baseline, rounds: 21 }),
  );
});
