// A git that is killed leaves its lock files, and they block those refs for good. A note made beforehand tells the
// ones that our own git left from anybody else's, which are never touched.
import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { linkOnTheWay, ownFilesIn, removeFile, requireNoLink } from '../system/erase';
import { orElse } from '../system/errors';
import { ageOf, readText, statOf } from '../system/files';
import { isThisHost } from '../system/host';
import { handBack } from '../system/ownership';
import { aliveAt, isRunning, ownId } from '../system/process';
import { each, is, optional, shaped, textThat } from '../system/shape';
import { sleep } from '../system/time';
import { makeDir } from '../system/write';
import type { Repository } from './discover';
import { GitError, type GitLocation, type GitOptions, git } from './run';

/** How long our git waits for a lock. No live git holds one for as long. */
export const LOCK_WAIT_MS = 5000;
/** Our git takes its locks within this time of the note. */
const WINDOW_MS = 3 * LOCK_WAIT_MS;
/** We cannot ask whether a process on another host still runs, so after this time it counts as ended. */
const REMOTE_MS = 10 * 60 * 1000;

/** What git writes in the common dir when refs change, and the objects that were written for them. */
const WRITTEN = ['refs', 'logs', 'packed-refs', 'reftable', 'objects'];

let serial = 0;
const notesDir = (repository: Repository) => join(repository.commonDir, 'treekeep', 'ref-updates');

/** Deletes the note `file`, and those of its `locks` that were made just after it and that no live git holds. */
async function deleteNoteAndLocks(repository: Repository, file: string, locks: string[]): Promise<void> {
  const began = statOf(file)?.mtimeMs ?? Number.NaN;
  for (const lock of locks.map((name) => join(repository.commonDir, name))) {
    const made = statOf(lock)?.mtimeMs ?? Number.NaN;
    if (!(made >= began && made <= began + WINDOW_MS) || linkOnTheWay(repository.commonDir, dirname(lock))) continue;
    await sleep(Math.max(Math.min(made - Date.now(), 0) + LOCK_WAIT_MS, 0));
    if (statOf(lock)?.mtimeMs === made) removeFile(repository.commonDir, lock);
  }
  removeFile(repository.commonDir, file);
}

const isNote = shaped({
  version: is.count,
  host: is.text,
  pid: is.count,
  start: optional(is.text),
  /** From the common dir. */
  locks: each(textThat((name) => is.below(name) && /\.lock$|^packed-refs\.new$/.test(name))),
});

/** Takes away the lock files of ref updates that were killed. */
export async function clearOwnLocks(repository: Repository): Promise<void> {
  for (const file of ownFilesIn(repository.commonDir, notesDir(repository), /^[\d-]+\.json$/)) {
    const stored = orElse(() => JSON.parse(readText(file) ?? ''));
    if (stored?.version > 1) continue;
    // A damaged note may be one that is just being written, so it stays until it is old.
    const note = isNote(stored) ? stored : undefined;
    const isOld = ageOf(file) > REMOTE_MS;
    const hasEnded =
      note && isThisHost(note.host) ? !isRunning(note, aliveAt(Number(basename(file).split('-')[1]))) : isOld;
    if (hasEnded) await deleteNoteAndLocks(repository, file, note?.locks ?? []);
  }
}

/** Runs a git that takes the lock files `locks` in the common dir. It runs in the repository, or in the worktree `at`. */
export async function gitWithLocks(
  repository: Repository,
  locks: string[],
  args: string[],
  options?: GitOptions & { at?: GitLocation },
): Promise<void> {
  await clearOwnLocks(repository);
  const file = join(notesDir(repository), `${process.pid}-${Date.now()}-${serial++}.json`);
  // A full disk must not keep the trash from being emptied, so git runs even if the note cannot be written.
  orElse(() => {
    requireNoLink(repository.commonDir, notesDir(repository));
    makeDir(notesDir(repository));
    writeFileSync(file, JSON.stringify({ version: 1, ...ownId(), locks }));
  });
  try {
    await git(options?.at ?? repository, args, options);
  } catch (error) {
    // A git that fails by itself takes its locks away. One that was killed does not.
    await deleteNoteAndLocks(repository, file, error instanceof GitError ? [] : locks);
    throw error;
  } finally {
    handBack(repository.commonDir, locks.includes('config.lock') ? ['config'] : WRITTEN);
  }
  removeFile(repository.commonDir, file);
}
