import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRunning } from '../../lib/system/process';
import { needs } from './capabilities';
import { exists, read } from './sandbox';

let serial = 0;

/** Waits for something that is sure to come. The test's own deadline ends the wait otherwise. */
export async function until(condition) {
  while (!condition()) await sleep(5);
}

/** Starts one of our programs under `preload.cjs`. The result, with its `steps`, comes once its children have ended. */
export function strike(box, name, args, { at = 0, how = 'SIGKILL', only = '', env, ...options } = {}) {
  if (how === 'SIGSTOP') needs('signals');
  const file = path.join(box.env.TMPDIR, `strike-${serial++}.json`);
  const started = box.start(name, args, {
    ...options,
    env: {
      NODE_OPTIONS: `--require ${JSON.stringify(path.join(import.meta.dirname, 'preload.cjs'))}`,
      STRIKE: how,
      STRIKE_AT: String(at),
      STRIKE_ONLY: only,
      STRIKE_REPORT: file,
      ...env,
    },
  });
  const ended = started.then(async (result) => {
    const { steps, children } = JSON.parse(read(file));
    fs.rmSync(file);
    await until(() => !children.some((pid) => isRunning({ pid })));
    return { ...result, steps };
  });
  return Object.assign(ended, { child: started.child, struck: () => exists(file) });
}

/** Runs `meanwhile` while the program is stopped just before its first step that matches `only`. */
export async function pausedAt(box, name, args, options, meanwhile) {
  const running = strike(box, name, args, { at: 1, how: 'SIGSTOP', ...options });
  await until(running.struck);
  const waker = () => setInterval(() => running.child.kill('SIGCONT'), 20);
  const other = await meanwhile();
  // The report is written just before the stop, so one signal could come too early.
  const timer = waker();
  return [await running.finally(() => clearInterval(timer)), other];
}
