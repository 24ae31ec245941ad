// Plays random histories. The model is only the list of what was written: all of it must be found again at the end.
// TREEKEEP_TEST_RUNS and TREEKEEP_TEST_SEED play more, or other ones.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { world } from '../support/crash';
import { exists } from '../support/sandbox';
import { strike } from '../support/strike';

const numRuns = Number(process.env.TREEKEEP_TEST_RUNS ?? 4);
const seed = Number(process.env.TREEKEEP_TEST_SEED ?? 1);

/** What a person does in a worktree. $W is a word that is new each time, and counts as written once it is echoed. */
const BY_HAND = {
  untracked: 'echo $W > $W.txt',
  ignored: 'echo $W > $W.db',
  edit: 'echo $W >> README.md',
  stage: 'echo $W > $W.txt; git add $W.txt; rm $W.txt',
  commit: 'echo $W > $W.txt; git add --ignore-removal .; git commit -qm work',
  detach: 'git checkout -q --detach; echo $W > $W.txt; git add $W.txt; git commit -qm detached',
  attach: 'git checkout -q worktree-$NAME; exit',
  merge: 'cd ../../..; git merge -q --no-edit worktree-$NAME || git merge --abort; exit',
};

const COMMANDS = {
  create: (name) => ['create', name],
  remove: (name) => ['remove', name],
  restore: (name, w) => ['restore', w.tk('trash', '--names').names.find((id) => id.startsWith(`${name}-2`)) ?? name],
  pin: (name) => ['pin', name],
  unpin: (name) => ['unpin', name],
  prune: () => ['prune'],
  empty: () => ['trash', 'empty'],
};

const name = fc.constantFrom('a', 'b');
const command = fc.constantFrom('create', 'create', 'remove', 'remove', 'restore', 'prune', 'prune', 'empty');
const byHand = fc.record({ act: fc.constantFrom(...Object.keys(BY_HAND)), name });
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ act: command, name }) },
  { weight: 3, arbitrary: fc.record({ act: command, name, killAt: fc.integer({ min: 1, max: 16 }) }) },
  { weight: 1, arbitrary: fc.record({ act: fc.constantFrom('pin', 'unpin'), name }) },
  { weight: 1, arbitrary: fc.constant({ act: 'gc' }) },
  { weight: 4, arbitrary: byHand },
);

// The reflogs are named: with --all, git 2.39 expires those of live worktrees too, despite --single-worktree.
const REFLOGS = `HEAD $(git for-each-ref --format='%(refname)' refs/heads refs/treekeep/tips)`;
const gc = (w) => w.box.sh(w.root, `git reflog expire --expire=now ${REFLOGS}; git gc -q --prune=now`);

async function play(w, { act, name, killAt }, word) {
  if (act === 'gc') return void gc(w);
  if (act in BY_HAND) {
    const top = path.join(w.root, '.claude/worktrees', name);
    if (!exists(top)) w.box.treekeep(w.root, 'create', name);
    if (!exists(top, '.git')) return undefined;
    const env = { W: word, NAME: name };
    return w.box.exec('sh', ['-ec', `${BY_HAND[act]}; echo $W`], { cwd: top, env }).stdout.includes(word) && word;
  }
  const pinned = () => w.box.git(w.root, 'worktree', 'list', '--porcelain').split('manual pin').length;
  const before = pinned();
  const { stderr } = await strike(w.box, 'treekeep', COMMANDS[act](name, w), { cwd: w.root, at: killAt });
  expect(stderr).not.toMatch(/cannot be finished or undone|ENOENT|fatal/);
  if (act !== 'unpin') expect(pinned()).toBeGreaterThanOrEqual(before);
}

/** Everything that a person gets back by `treekeep restore` and plain git. */
function recoverable(w) {
  for (const { id } of w.tk('trash').entries) w.tk('restore', id);
  const tops = w.tk('list').workspaces.map(({ path }) => path);
  w.expectSound(tops.length);
  w.expectNoTrash();
  const script =
    'find . -maxdepth 1 -type f -exec cat {} +; git diff --cached; git log -p --branches HEAD $(git reflog --format=%H HEAD) --';
  return [w.root, ...tops].map((top) => w.box.sh(top, script)).join('\n');
}

test('every word that was written stays recoverable', { timeout: 120_000 + numRuns * 60_000 }, async () => {
  let total = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 24, size: 'max' }), async (steps) => {
    const w = world();
    w.box.configure({ pruneAfterDays: 0, trashDays: 0 });
    const written = [];
    // The end is the worst that can happen by itself: everything is removed, expired and collected.
    const end = ['a', 'b'].map((name) => ({ act: 'remove', name })).concat({ act: 'prune' }, { act: 'gc' });
    for (const [index, step] of [...steps, ...end].entries()) written.push(await play(w, step, `word${index}x`));
    const found = new Set(recoverable(w).match(/(?<=^\+*)word\d+x$/gm));
    expect(written.filter((word) => word && !found.has(word))).toEqual([]);
    total += found.size;
    fs.rmSync(w.root, { recursive: true });
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
  expect(total).toBeGreaterThan(0);
});
