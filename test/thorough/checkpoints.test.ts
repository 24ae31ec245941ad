// The store: what goes in, what it leaves alone, its limits and its expiry.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { historiesOf } from '../../lib/workspace/checkpoint/history';
import { holdToLimit } from '../../lib/workspace/checkpoint/thin';
import { projectAt } from '../../lib/workspace/core/project';
import { PROJECT, storeOf, treeOf, undoable, WORK } from '../support/blunders';
import { has } from '../support/capabilities';
import { calendar } from '../support/days';
import { inSandbox } from '../support/guard';
import { filesUnder } from '../support/installed';
import { grow } from '../support/project';
import { exists, read, succeeded, write } from '../support/sandbox';
import { strike } from '../support/strike';

const savedAt = ({ tk }, id) => tk('show', 'task', '--at', id).saved.map((file) => file.path);
const idsOf = ({ tk }) => tk('show', 'task').checkpoints.map(({ id }) => id);
const unpacked = ({ box }) => box.sh(box.root, `find ${storeOf(box)} -path '*/blobs/*' -exec cat {} +`);

test('it holds what differs from HEAD, and of a cache only the keys', () => {
  const w = undoable({
    files: { ...PROJECT, 'package.json': '{}', '.gitignore': '.env\nnode_modules/\ndist/\nout/\n*.log\n' },
  });
  w.tk('cache', '*.log');
  w.checkpointAfter(`echo edited >> src/a.ts; mkdir -p node_modules/pkg dist out new/__pycache__; echo x > new/file.py
    for file in node_modules/pkg/index.js dist/app.js dist/.env out/model.pt debug.log; do echo x > $file; done`);
  expect(savedAt(w, '1')).toEqual(['dist/.env', 'new/file.py', 'out/model.pt', 'src/a.ts']);
  expect(w.tk('checkpoint', 'task')).toMatchObject({ id: '1', new: false });
  expect(w.checkpointAfter('touch src/a.ts src/clean.ts; echo y > dist/app.js')).toMatchObject({ id: '1', new: false });
});

test('it touches neither the index nor the objects, fires no git hook, and is private', () => {
  const { box, repo, sh, tk } = undoable();
  sh(`${WORK}; touch src/clean.ts`);
  write(repo, { '.git/hooks/post-index-change': `#!/bin/sh\ntouch ${box.root}/fired\n` });
  fs.chmodSync(`${repo}/.git/hooks/post-index-change`, 0o755);
  write(repo, { '.git/worktrees/task/index.lock': '' });
  const index = () => fs.statSync(`${repo}/.git/worktrees/task/index`);
  const facts = () => [index().ino, index().mtimeMs, box.sh(repo, 'git count-objects -v; git for-each-ref')];
  const before = facts();
  tk('checkpoint', 'task');
  expect([facts(), exists(box.root, 'fired')]).toEqual([before, false]);
  if (has('modes')) expect(fs.statSync(storeOf(box)).mode & 0o777).toBe(0o700);
  box.sh(repo, 'git clone -q . ../clone; git init -q --bare ../mirror; git push -q --mirror ../mirror');
  for (const copy of ['clone', 'mirror'])
    expect(box.git(`${box.root}/${copy}`, 'cat-file', '--batch-all-objects', '--batch')).not.toContain('TOKEN');
});

test.each([
  ['under assume-unchanged', 'git update-index --assume-unchanged src/a.ts', []],
  ['under skip-worktree', 'git update-index --skip-worktree src/a.ts', []],
  ['in a sparse checkout', 'git sparse-checkout set --sparse-index src', []],
  ['with a split index', 'git update-index --split-index', []],
  ['with SHA-256', 'true', ['--object-format=sha256']],
  ['in the very second of the index', 'git config core.trustctime false; git status', []],
])('an edit of the same size is seen %s', (_, prepare, init) => {
  const w = undoable({ init, files: { ...PROJECT, 'docs/guide.md': 'guide\n' } });
  w.checkpointAfter(prepare);
  const { id } = w.checkpointAfter('echo z > src/a.ts');
  expect([savedAt(w, id), w.tk('show', 'task', '--at', id).deleted]).toEqual([['src/a.ts'], []]);
  w.checkpointAfter('echo y > src/a.ts');
  w.sh('echo a > src/a.ts');
  w.tk('undo', 'task');
  expect(read(w.top, 'src/a.ts')).toBe('y\n');
});

test('it keeps the bytes that a filter would strip, a conflict, and a folder in the place of a tracked file', () => {
  const w = undoable({ files: { ...PROJECT, '.gitattributes': '*.nb filter=strip\n', 'a.nb': 'code\n' } });
  w.sh(`git config filter.strip.clean 'grep -v output'; git switch -qc other; echo theirs > src/a.ts; git commit -qam theirs
    git switch -q worktree-task; echo ours > src/a.ts; git commit -qam ours; git merge other || true`);
  w.checkpointAfter('printf "new code\\noutput\\n" > a.nb; rm tool.sh; mkdir tool.sh; echo inside > tool.sh/file');
  const before = treeOf(w.top);
  w.sh('git reset -q --hard; rm tool.sh');
  w.tk('undo', 'task', '--step', w.tk('checkpoint', 'task').id);
  expect(treeOf(w.top)).toEqual(before);
});

test('what is over a limit is named by checkpoint, show and undo, and the rest is saved', () => {
  const w = undoable();
  write(w.top, Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`many/${n}`, 'x'])));
  const { skipped } = w.checkpointAfter(`${grow('big.db', 11)}; git init -q clone; echo TOKEN=1 > .env`);
  expect(skipped).toEqual(['big.db', 'clone/', 'many/']);
  const named = 'big.db (over 10 MiB), clone/ (a clone), many/ (over 2000 files)';
  expect(w.box.treekeep(w.top, 'checkpoint').stdout).toContain(named);
  expect(w.box.treekeep(w.top, 'show', 'task').stdout).toContain(named);
  w.sh('git clean -qffdx');
  expect(w.box.treekeep(w.top, 'undo').stdout).toContain(named);
  expect(read(w.top, '.env')).toBe('TOKEN=1\n');
});

test('the smallest files come first in a checkpoint that is full, and one that outgrows it keeps its old version', () => {
  const w = undoable();
  w.checkpointAfter('echo small > grows');
  const full = w.checkpointAfter(
    `for n in 1 2 3 4 5 6 7 8 9 10 11 12; do ${grow('$n.db', 9)}; done; ${grow('grows', 11)}; echo x > .env`,
  );
  expect([full.skipped.length, full.lost, savedAt(w, full.id).includes('.env')]).toEqual([2, [], true]);
  w.sh('rm grows');
  w.tk('undo', 'task');
  expect(read(w.top, 'grows')).toBe('small\n');
});

test('among more ignored files than a checkpoint holds, an edit is saved and its loss is seen', () => {
  const w = undoable();
  const { skipped } = w.checkpointAfter('cd src; echo edited >> a.ts; seq -f %g.db 10110 | xargs touch');
  expect([skipped, w.checkpointAfter('git checkout -q .').lost]).toEqual([['src/'], ['src/a.ts']]);
});

test('five runs at once make one checkpoint', async () => {
  const w = undoable();
  w.sh(WORK);
  const runs = await Promise.all(
    Array.from({ length: 5 }, () => w.box.start('treekeep', ['checkpoint'], { cwd: w.top })),
  );
  runs.forEach(succeeded);
  expect([idsOf(w), w.histories().length]).toEqual([['1'], 1]);
});

test.each(['SIGKILL', 'ENOSPC'])(
  'after %s at each step, the next checkpoint is whole and nothing is left',
  async (how) => {
    const w = undoable();
    const input = { session_id: 'one', cwd: w.top, hook_event_name: 'Stop' };
    let at = 1;
    for (; ; at++) {
      w.box.sh(w.repo, `rm -rf ${storeOf(w.box)} .git/worktrees/task/treekeep/checkpoints.json`);
      w.sh(
        `git commit -q --allow-empty -m ${at}; echo ${at} > .env; echo ${at} > staged; git add staged; echo more >> staged`,
      );
      const { steps, code, stdout } = await strike(w.box, 'checkpoint', [], { at, how, input, cwd: w.top });
      if (how === 'ENOSPC') expect([code, stdout]).toEqual([0, expect.stringMatching(/^$|Could not take/)]);
      w.tk('checkpoint', 'task');
      expect(
        [`${w.repo}/.git`, storeOf(w.box)]
          .flatMap((dir) => filesUnder(dir))
          .filter((name) => /\.(tmp|lock)$|mutexes/.test(name)),
      ).toEqual([]);
      w.sh('git reset -q --hard; git clean -qfdx');
      w.tk('undo', 'task');
      expect([read(w.top, '.env'), read(w.top, 'staged')]).toEqual([`${at}\n`, `${at}\nmore\n`]);
      if (steps.length < at) break;
    }
    expect(at).toBeGreaterThan(10);
  },
);

test('after a kill at each step of an undo, the next one completes it', async () => {
  const w = undoable();
  w.checkpointAfter('echo edited >> src/a.ts; echo TOKEN=1 > .env');
  const before = treeOf(w.top);
  for (let at = 1, isStruck = true; isStruck; at++) {
    w.sh(at % 2 ? 'git checkout -q .; git clean -qfdx' : 'rm -rf "$PWD"');
    isStruck = (await strike(w.box, 'treekeep', ['undo', 'task'], { at, cwd: w.repo })).steps.length >= at;
    w.tk('undo', 'task');
    expect(treeOf(w.top), `step ${at}`).toEqual(before);
  }
});

test('a damaged record or copy stops no other', () => {
  const w = undoable();
  w.checkpointAfter('echo one > first; echo two > second');
  w.checkpointAfter('echo three > third');
  const dir = w.histories()[0];
  fs.writeFileSync(`${dir}/steps/2.json`, '{');
  fs.writeFileSync(`${dir}/blobs/${w.sh('git hash-object first')}`, 'damaged');
  for (const name of fs.readdirSync(dir).filter((one) => /^index-.*\d$/.test(one))) write(dir, { [name]: 'damaged' });
  w.sh('git clean -qfd');
  const { code, stdout } = w.box.treekeep(w.top, 'undo');
  expect([code, read(w.top, 'second')]).toEqual([1, 'two\n']);
  expect(stdout).toMatch(/Left first .* is damaged/);
});

describe('expiry', () => {
  const aging = (settings) => {
    const w = undoable({ settings: { pruneAfterDays: 1000, ...settings } });
    const days = calendar(w.box);
    return { ...w, pruneAfter: (count) => [days.pass(count), w.tk('prune')][1], days };
  };

  test('a checkpoint stays for checkpointDays after the next one, and the newest always', () => {
    const w = aging({ checkpointDays: 3 });
    w.checkpointAfter('echo OLD-SECRET > .env');
    w.pruneAfter(30);
    w.checkpointAfter('rm .env; echo new > new');
    w.pruneAfter(2);
    expect(idsOf(w)).toEqual(['2', '1']);
    expect(w.pruneAfter(2).freedBytes).toBeGreaterThan(0);
    expect([idsOf(w), unpacked(w)]).toEqual([['2'], 'new']);
  });

  test('the last one of a workspace that vanished never expires, and is listed with the trash', () => {
    const w = aging();
    w.checkpointAfter('echo first > .env');
    w.checkpointAfter('echo last > .env');
    w.sh('git worktree remove -f -f "$PWD"');
    w.pruneAfter(100);
    w.pruneAfter(100);
    w.tk('trash', 'empty');
    const [entry] = w.tk('trash').entries;
    expect([entry, unpacked(w)]).toMatchObject([{ name: 'task', state: 'holds-work', expiresAt: null }, 'last']);
    expect(w.box.treekeep(w.repo, 'trash', 'empty', entry.id).stderr).toContain('--force');
    w.tk('restore', entry.id);
    expect(read(w.top, '.env')).toBe('last\n');
    w.sh('git worktree remove -f -f "$PWD"');
    w.tk('trash', 'empty', entry.id, '--force');
    expect([w.tk('trash').entries, w.histories()]).toEqual([[], []]);
  });

  test.each([
    ['was removed by treekeep', 'echo x > .env', ({ tk }) => tk('remove', 'task')],
    [
      'had only a link to the main checkout',
      'ln -s ../../../.env .env',
      ({ sh }) => sh('git worktree remove -f -f "$PWD"'),
    ],
    ['had only a copy', 'echo x | tee .env > ../../../.env', ({ sh }) => sh('git worktree remove -f -f "$PWD"')],
    [
      'was committed first',
      'echo x > x',
      ({ sh }) => sh('git add x; git commit -qm x; git worktree remove -f -f "$PWD"'),
    ],
    ['has checkpoints off', 'echo x > .env', ({ box }) => box.configure({ checkpoints: 'off', pruneAfterDays: 1000 })],
  ])('nothing stays of a workspace that %s', (_, work, end) => {
    const w = aging();
    w.checkpointAfter(`git commit -q --allow-empty -m work; ${work}`);
    end(w);
    w.pruneAfter(0);
    expect([w.tk('trash').entries.filter((entry) => entry.checkpoint), w.histories().length]).toEqual([[], 1]);
    w.pruneAfter(8);
    expect([w.histories(), w.box.git(w.repo, 'for-each-ref', 'refs/treekeep/checkpoints')]).toEqual([[], '']);
  });

  test('what a partial undo has left of a last checkpoint stays, even with checkpoints off', () => {
    const w = aging();
    w.checkpointAfter('echo one > one; echo two > two');
    w.sh('git worktree remove -f -f "$PWD"');
    w.tk('undo', 'task', '--', 'one');
    w.box.configure({ checkpoints: 'off' });
    w.pruneAfter(30);
    expect(w.tk('undo', 'task').restored).toEqual(['two']);
  });

  test('past the limit on size, a file that churns loses its own old versions, and no other', async () => {
    const w = undoable();
    const quiet = w.tk('create', 'quiet').path;
    w.box.sh(quiet, 'head -c 1500000 /dev/urandom > model.db');
    w.tk('checkpoint', 'quiet');
    w.box.sh(quiet, 'rm model.db');
    w.tk('checkpoint', 'quiet');
    w.checkpointAfter('echo precious > .env');
    for (let n = 0; n < 8; n++) {
      w.checkpointAfter('git clean -qfdx');
      w.checkpointAfter('head -c 1000000 /dev/urandom > dev.db');
    }
    inSandbox(w.box);
    await holdToLimit(historiesOf(projectAt(w.repo)), 6e6);
    expect(Number.parseInt(w.box.sh(storeOf(w.box), 'du -sk .'), 10)).toBeLessThan(6000);
    expect([w.tk('undo', 'task', '--', '.env').restored, w.tk('undo', 'quiet').restored]).toEqual([
      ['.env'],
      ['model.db'],
    ]);
    const { code, stdout } = w.box.treekeep(w.top, 'undo', '--at', '3', '--', 'dev.db');
    expect([code, stdout]).toEqual([1, expect.stringContaining('deleted to make room')]);
  });

  test('a fresh loss stays when the present files fill the limit by themselves', async () => {
    const w = undoable();
    w.checkpointAfter('head -c 2000000 /dev/urandom > dev.db; echo precious > .env');
    w.checkpointAfter('rm .env');
    inSandbox(w.box);
    await holdToLimit(historiesOf(projectAt(w.repo)), 1e6);
    expect(w.tk('undo', 'task').restored).toEqual(['.env']);
  });

  test('a dry run names the checkpoints that would go, and keeps them', () => {
    const w = aging();
    for (const n of [1, 2, 3]) w.checkpointAfter(`echo ${n} > .env`);
    w.days.pass(8);
    expect(w.box.treekeep(w.repo, 'prune', '--dry-run').stdout).toContain(`Would delete 2 old checkpoints of ${w.top}`);
    expect([idsOf(w), w.tk('prune').checkpoints]).toMatchObject([['3', '2', '1'], [{ path: w.top, count: 2 }]]);
  });

  test('giving up a trash entry gives up its checkpoints', () => {
    const w = undoable();
    w.checkpointAfter('echo TOKEN=1 > .env');
    w.tk('trash', 'empty', w.tk('remove', 'task').id, '--force');
    expect(w.histories()).toEqual([]);
  });
});
