// What a checkpoint costs in processor time, and what a thousand cost on disk.
import { describe, expect, test } from 'vitest';
import { payload, read, sandbox, succeeded, write } from '../support/sandbox';
import { fileTree, largeRepo } from './fixtures';
import { compare } from './measure';
import { note, program, report } from './report';

const SOURCE = read(import.meta.dirname, '../../lib/workspace/prune.ts');

/** A workspace with ten edited files, a `.env` and dependencies. `edit` changes three of the ten again. */
function atWork(files) {
  const box = sandbox();
  const repo = largeRepo(box, { files });
  const treekeep = (...args) => succeeded(box.exec(program('treekeep'), [...args, '--json'], { cwd: repo })).json();
  const { path: cwd } = treekeep('create', 'demo');
  const names = Object.keys(fileTree(10, 'src'));
  write(cwd, {
    ...Object.fromEntries(names.map((name) => [name, SOURCE])),
    '.env': 'A=1',
    ...fileTree(200, 'node_modules'),
  });
  let serial = 0;
  const edit = () =>
    write(cwd, Object.fromEntries([0, 1, 2].map(() => [names[++serial % 10], `${SOURCE}// ${serial}\n`])));
  // Git reads a file again and again while it is as new as the index.
  box.sh(cwd, 'sleep 1; git status; sleep 1');
  const input = payload('pre-tool-use.bash', { cwd, hook_event_name: 'PostToolUse' });
  const run = { command: [program('checkpoint')], cwd, input, env: { CLAUDE_PID: String(process.pid) } };
  return { box, repo, cwd, edit, run, count: () => treekeep('show', 'demo').checkpoints.length };
}

describe.each([2000, 20_000])('checkpoints at %i files', (files) => {
  test.each([
    ['nothing changed', 1.4, false],
    ['three files changed', 1.7, true],
  ])('%s', (work, limit, changes) => {
    const { box, cwd, edit, run, count } = atWork(files);
    const ours = () => {
      if (changes) edit();
      return run;
    };
    const baseline = () => ({ command: ['sh', '-c', '"$0" -e 0; exec git status', process.execPath], cwd });
    const measured = compare(box, { ours, baseline, rounds: 41, cpu: true });
    expect(count()).toBe(changes ? 43 : 1);
    report(`checkpoint, ${files} files, ${work}`, 'processor time of `node -e 0` and `git status`', limit, measured);
  });

  test('the store after 1,000', () => {
    const { box, repo, edit, run, count } = atWork(files);
    for (let n = 0; n < 1000; n++) {
      edit();
      succeeded(box.exec(run.command[0], [], run));
    }
    expect(count()).toBe(1000);
    const kib = Number.parseInt(box.sh(repo, 'du -sk .git/treekeep/checkpoints'), 10);
    note(
      `1,000 checkpoints at ${files} files, each with three new versions of ${SOURCE.length} bytes: ${(kib / 1024).toFixed(1)} MiB`,
    );
  });
});
