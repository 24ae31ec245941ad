// A claim is an empty file named after its owner. Whoever sees no other live claim after making its own holds the
// mutex. A dead owner's claim is removed by name, so no takeover can hit a live one, and none needs disk space.
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from './errors';
import { namesIn, removeFile, statOf } from './files';
import { keyOf } from './paths';
import { identify, isRunning, thisHost } from './process';
import { sleep } from './time';

/** Whether an owner on another host still runs cannot be asked. */
const REMOTE_CLAIM_MS = 60 * 60 * 1000;

interface Held {
  dir: string;
  key: string;
  files: Set<string>;
}

const held = new Set<Held>();
let serial = 0;
let ownStart: string | undefined;

export class Busy extends Refusal {}

function claim({ dir, key, files }: Held, pid: number, start = ''): string {
  const file = join(dir, [key, keyOf(thisHost()), pid, encodeURIComponent(start), serial++].join('@'));
  closeSync(openSync(file, 'w'));
  files.add(file);
  return file;
}

/** The pid behind a live claim that is not one of `files`. */
function rival({ dir, key, files }: Held): number | undefined {
  for (const name of namesIn(dir)) {
    const [claimed, host, pid, start = ''] = name.split('@');
    const file = join(dir, name);
    if (claimed !== key || files.has(file)) continue;
    const live =
      host === keyOf(thisHost())
        ? isRunning({ pid: Number(pid), start: decodeURIComponent(start) })
        : Date.now() - (statOf(file)?.mtimeMs ?? 0) < REMOTE_CLAIM_MS;
    if (live) return Number(pid);
    removeFile(file);
  }
  return undefined;
}

function withdraw(mutex: Held): void {
  for (const file of mutex.files) removeFile(file);
  mutex.files.clear();
}

/** Runs `action` while no other process runs one for the same `subject` in `dir`. Throws `Busy` after `waitMs`. */
export async function withMutex<T>(
  dir: string,
  subject: string,
  action: () => T | Promise<T>,
  waitMs = 120_000,
): Promise<T> {
  const mutex = { dir, key: keyOf(subject), files: new Set<string>() };
  const deadline = Date.now() + waitMs;
  ownStart ??= identify(process.pid).start;
  mkdirSync(dir, { recursive: true });
  for (let round = 1; ; round++) {
    let owner = rival(mutex);
    if (owner === undefined) {
      claim(mutex, process.pid, ownStart);
      owner = rival(mutex);
      if (owner === undefined) break;
      withdraw(mutex);
    } else if (Date.now() >= deadline) {
      throw new Busy(`process ${owner} is busy with ${subject}`, 'Try again when it has ended.');
    }
    await sleep(1 + Math.random() * Math.min(round * 4, 100));
  }
  held.add(mutex);
  try {
    return await action();
  } finally {
    held.delete(mutex);
    withdraw(mutex);
  }
}

/** Makes a child co-owner of what we hold: if we are killed, nobody recovers our work while the child is still at it. */
export function shareMutexes(pid: number): () => void {
  const claims = [...held].map((mutex) => claim(mutex, pid));
  return () => claims.forEach(removeFile);
}
