// The one place where what was removed is deleted.
import { dirname, join } from 'node:path';
import { readRefs, updateRefs } from '../../git/refs';
import { log } from '../../state/log';
import type { Settings } from '../../state/settings';
import { Refusal } from '../../system/errors';
import { exists, namesIn, removeIfEmpty, renamePath } from '../../system/files';
import { DAY_MS } from '../../system/time';
import { eraseTree, sizeOf } from '../../system/tree';
import { mayHoldWork, type Verdict } from '../inspect/verdict';
import { isMoving, withProjectMutex } from '../intent';
import { type Project, storeOf } from '../model';
import { type Entry, entryFile, readEntry, storedParts, TRASH_REFS, trashDir } from './entry';
import { recheck } from './recheck';

export interface Emptied {
  entry: Entry;
  /** `shed`: it holds work, and lost only its caches. */
  action: 'emptied' | 'shed' | 'kept';
  verdict: Verdict;
  freedBytes: number;
}

export interface EmptyOptions {
  /** Empties it even if it holds work. */
  force?: boolean;
  dryRun?: boolean;
}

/** The entry's record takes this name first, so that one half emptied is never offered for restoring. */
const doomedFile = (project: Project, id: string) => join(trashDir(project), id, 'emptying.json');

/** Keeps emptying and restoring apart. */
export function withEntry<T>(project: Project, id: string, action: (entry?: Entry) => Promise<T>, waitMs?: number) {
  return withProjectMutex(
    project,
    `trash entry ${id}`,
    () => action(isMoving(project, id) ? undefined : readEntry(project, id)),
    waitMs,
  );
}

async function erase(project: Project, id: string): Promise<number> {
  if (exists(entryFile(project, id))) renamePath(entryFile(project, id), doomedFile(project, id));
  const entry = readEntry(project, id, doomedFile(project, id));
  const own = join(trashDir(project), id);
  const parts = entry ? storedParts(project, entry) : [];
  // Files first: on a full disk git could not write its lock files.
  let freed = parts.reduce((sum, { dir }) => sum + eraseTree(dir), 0);
  for (const { repository, dir } of parts) {
    if (!repository || !exists(repository.commonDir)) continue;
    await updateRefs(
      repository,
      [...(await readRefs(repository, TRASH_REFS + id)).keys()].map((ref) => ({ ref })),
    );
    if (dirname(dir) !== own) freed += eraseTree(dirname(dir));
  }
  return freed + eraseTree(own);
}

/** Deletes what is left of an entry whose parts are all out of the trash. */
export async function dropShell(project: Project, id: string): Promise<void> {
  const entry = readEntry(project, id);
  const left = (entry ? storedParts(project, entry) : []).find(({ tree, admin }) => exists(tree) || exists(admin));
  if (left) throw new Refusal(`${left.dir} is still in the trash`);
  await erase(project, id);
}

/** For the files of a creation that failed before anybody was given the path. It needs no room on the disk. */
export const discardUnused = (path: string): number => eraseTree(path);

/** For admin dirs that nobody has used. The caller holds the registry. Git never sees one half deleted. */
export function discardRegistrations(commonDir: string, gitDirs: string[]): void {
  const aside = join(storeOf(commonDir), 'discarded');
  eraseTree(aside);
  for (const gitDir of gitDirs) {
    renamePath(gitDir, aside);
    eraseTree(aside);
  }
}

const isHalfEmptied = (project: Project, id: string): boolean => exists(doomedFile(project, id));

export async function finishEmptying(project: Project, id: string): Promise<void> {
  const dir = join(trashDir(project), id);
  if (isMoving(project, id)) return;
  if (isHalfEmptied(project, id)) await withEntry(project, id, () => erase(project, id), 0);
  else if (namesIn(dir).length === 0) removeIfEmpty(dir);
}

export const entrySize = (project: Project, entry: Entry): number =>
  storedParts(project, entry).reduce((sum, { dir }) => sum + sizeOf(dir), 0);

export function expiresAt(entry: Entry, settings: Settings): number {
  return Date.parse(entry.removedAt) + Math.min(settings.trashDays, entry.keepDays ?? Infinity) * DAY_MS;
}

/** The user has given these commits up, so the tip that was saved with the entry goes too. */
async function dropTips(project: Project, entry: Entry): Promise<void> {
  for (const { part, repository } of storedParts(project, entry)) {
    const { ref, save } = part.tip ?? {};
    if (!repository || !ref || !exists(repository.commonDir)) continue;
    if (save && (await readRefs(repository, ref)).get(ref)?.oid === save)
      await updateRefs(repository, [{ ref, from: save }]);
  }
}

/** Empties an entry, or if it holds work, sheds its caches. Undefined if it has left the trash meanwhile. */
export function emptyEntry(project: Project, id: string, settings: Settings, options: EmptyOptions = {}) {
  const { force, dryRun } = options;
  const act = async (entry?: Entry): Promise<Emptied | undefined> => {
    if (!entry) return undefined;
    const { verdict, caches } = force
      ? { verdict: entry.verdict, caches: [] }
      : await recheck(project, entry, settings);
    if (force || !mayHoldWork(verdict)) {
      if (dryRun) return { entry, action: 'emptied', verdict, freedBytes: entrySize(project, entry) };
      const freedBytes = await erase(project, id);
      if (force) await dropTips(project, entry);
      log('empty', entry.path, `emptied ${id}${force ? ' by force' : ''}`);
      return { entry, action: 'emptied', verdict, freedBytes };
    }
    const freedBytes = caches.reduce((sum, path) => sum + (dryRun ? sizeOf(path) : eraseTree(path)), 0);
    if (caches.length > 0 && !dryRun) log('empty', entry.path, `${id} holds work and shed its caches`);
    return { entry, action: caches.length > 0 ? 'shed' : 'kept', verdict, freedBytes };
  };
  return dryRun ? act(readEntry(project, id)) : withEntry(project, id, act);
}
