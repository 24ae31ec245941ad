import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { exists, payload } from './sandbox';
import { until } from './strike';

/** `daily` runs `prune --daily`, which must be silent, return before the work is done, and start once a day. */
export async function expectDailyPrune(box, daily) {
  box.configure({ pruneAfterDays: 0 });
  const repo = box.repo();
  const top = box.treekeep(repo, 'create', 'done').stdout.trim();
  const stampFile = path.join(box.home, '.local/state/treekeep/daily');
  const mutexes = path.join(repo, '.git/treekeep/mutexes');
  const start = () =>
    expect(daily({ cwd: repo, input: payload('session-start.startup') })).toMatchObject({
      code: 0,
      stdout: '',
      stderr: '',
    });
  const pruned = () => until(() => !exists(top) && fs.readdirSync(mutexes).length === 0);

  // Prune cannot get past reading a pipe that nobody writes to.
  box.sh(repo, 'git config include.path gate; mkfifo .git/gate');
  start();
  await until(() => fs.readdirSync(mutexes).length > 0);
  expect(exists(top)).toBe(true);
  const gate = await fs.promises.open(path.join(repo, '.git/gate'), 'w');
  fs.rmSync(path.join(repo, '.git/gate'));
  await gate.close();
  await pruned();

  box.treekeep(repo, 'create', 'done');
  const stamp = fs.statSync(stampFile).mtimeMs;
  start();
  expect([fs.statSync(stampFile).mtimeMs, exists(top)]).toEqual([stamp, true]);

  fs.utimesSync(stampFile, 0, Date.now() / 1000 - 25 * 3600);
  start();
  await pruned();
  expect(fs.statSync(stampFile).mtimeMs).toBeGreaterThanOrEqual(stamp);
}
