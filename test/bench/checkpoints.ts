// What a checkpoint costs in processor time, and what a thousand cost on disk.
import { describe, expect, test } from 'vitest';
import { storeOf } from '../support/blunders';
import { payload, read, sandbox, succeeded, write } from '../support/sandbox';
import { fileTree, largeRepo } from './fixtures';
import { compare } from './measure';
import { note, program, report } from './report';

const SOURCE = read(import.meta.dirname, '../../lib/workspace/prune.ts');

const PROMPT = { hook_event_name: 'UserPromptSubmit', tool_name: undefined, prompt: 'go on' };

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
    ['nothing changed', files > 2000 ? 1.2 : 1.4, false],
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
});

test('undo and history after 1,000 steps, against after 10', () => {
  const [few, many] = [10, 1000].map((steps) => {
    const it = atWork(2000);
    for (let n = 0; n < steps; n++) {
      it.edit();
      if (n % 5 === 0)
        succeeded(it.box.exec(it.run.command[0], [], { ...it.run, input: { ...it.run.input, ...PROMPT } }));
      else succeeded(it.box.exec(it.run.command[0], [], it.run));
    }
    expect(it.count()).toBe(steps);
    return it;
  });
  const kib = Number.parseInt(many.box.sh(storeOf(many.box), 'du -sk .'), 10);
  note(`1,000 checkpoints, each with three new versions of ${SOURCE.length} bytes: ${(kib / 1024).toFixed(1)} MiB`);
  for (const args of [['history'], ['history', '--json'], ['undo']]) {
    const side =
      ({ box, cwd, run }) =>
      () => {
        if (args[0] === 'undo') {
          box.sh(cwd, 'rm .env');
          succeeded(box.exec(run.command[0], [], run));
        }
        const check = ({ stdout }) => expect(stdout).toMatch(/Brought back 1 file|STEP|"checkpoints"/);
        return { command: [program('treekeep'), ...args], cwd, env: box.env, check };
      };
    const measured = compare(many.box, { ours: side(many), baseline: side(few), rounds: 21 });
    report(`\`${args.join(' ')}\` after 1,000 steps`, 'the same after 10', 2, measured);
  }
});

test('the bytes stored for an edit beside 5,000 untracked files', () => {
  const { box, cwd, run } = atWork(2000);
  for (const top of ['one', 'two', 'three']) write(cwd, fileTree(1667, top));
  const sizeAfter = (text) => {
    write(cwd, { 'README.md': text });
    succeeded(box.exec(run.command[0], [], run));
    return Number.parseInt(box.sh(storeOf(box), 'du -sk .'), 10);
  };
  const [first, ...later] = Array.from({ length: 21 }, (_, n) => sizeAfter(`version ${n}`));
  note(`An edit beside 5,000 untracked files stores ${((later.at(-1) - first) / 20).toFixed(0)} KiB.`);
});
