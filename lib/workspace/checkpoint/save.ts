// Reads what a scan has found and the history lacks, within the limits, and gives the workspace's state.

import type { Stats } from 'node:fs';
import { posix } from 'node:path';
import { blobId, blobSizes, type Content, contentAt, readBlobs } from '../../git/contents';
import { databaseOf, withSideFiles } from '../../system/databases';
import { orElse } from '../../system/errors';
import { exists, statOf } from '../../system/files';
import { foldersAbove } from '../../system/inside';
import { CHECKPOINT_LIMITS as LIMITS, MIB } from '../../system/limits';
import { by, groupBy, uniqueBy } from '../../system/lists';
import { rawPath } from '../../system/raw-names';
import { sleepNow } from '../../system/time';
import { isPrecious } from '../inspect/caches';
import { type FoundFile, type Scan, statKey } from './scan';
import { byPath, pathsOf, type SavedFile, type Skip, type State, skipOf } from './state';

export interface SaveJob {
  top: string;
  before?: State;
  /** When the last step ended. */
  since: number;
  /** Whether a large file that has been saved before can wait for the end of the turn. */
  mayWait(path: string): boolean;
  /** Who has given a file its new content. `old` is what it was before, if that was uncommitted. */
  originOf(file: SavedFile, old?: SavedFile): Pick<SavedFile, 'by' | 'turn' | 'merged'>;
  /** Stores the bytes. */
  keep(blob: string, bytes: Buffer): void;
}

/** These reasons pass by themselves, so nobody is told of them while there is an earlier version. */
export const NOT_YET = `over ${LIMITS.midTurnBytes / MIB} MiB and changed during the turn`;
export const IN_USE = 'a database that was being written';

const USUAL_FOLDER = 0o755;
const MOST_SKIPS = 100;
const TICK_MS = 20;

export function saveContent({ keep }: Pick<SaveJob, 'keep'>, path: string, content: Content, like?: string): SavedFile {
  const { bytes, mode } = content;
  const blob = blobId(bytes, like?.length);
  keep(blob, bytes);
  return { path, blob, size: bytes.length, mode, blank: (bytes.length <= 2 && !String(bytes).trim()) || undefined };
}

/** A write within one tick of the file system's clock after this one would leave the file's times as they are. */
const isSettled = ({ ctimeMs }: Stats) => Math.abs(Date.now() - ctimeMs) > (ctimeMs % 1000 === 0 ? 2000 : TICK_MS);

/** Takes the first files up to their number, and of those the smallest up to their size. Returns why the others are left. */
function overLimits(found: FoundFile[]): Map<string, string> {
  const left = new Map<string, string>();
  for (const { path, stat } of found)
    if (stat.size > LIMITS.fileBytes) left.set(path, `over ${LIMITS.fileBytes / MIB} MiB`);
  const small = found.filter(({ path }) => !left.has(path));
  for (const { path } of small.splice(LIMITS.files)) left.set(path, `a checkpoint holds ${LIMITS.files} files`);
  let room = LIMITS.totalBytes;
  for (const { path, stat } of small.sort((a, b) => a.stat.size - b.stat.size)) {
    room -= stat.size;
    if (room < 0) left.set(path, `a checkpoint holds ${LIMITS.totalBytes / MIB} MiB`);
  }
  return left;
}

/** Whether a database and its side files are still as the scan found them. SQLite builds a `-shm` file anew. */
function isAtRest(top: string, unit: FoundFile[]): boolean {
  const [database = '', ...sides] = withSideFiles(unit[0]?.path ?? '').filter((path) => !path.endsWith('-shm'));
  const [found, keyNow] = [byPath(unit), (path: string) => statKey(statOf(rawPath(top, path)))];
  return [...(found.has(database) ? [database] : []), ...sides].every(
    (path) => keyNow(path) === statKey(found.get(path)?.stat),
  );
}

type Reading = { found: FoundFile; content: Content; old?: SavedFile };

/** Whether a change looks like a server's. `isOpen`: it is to a database with a `-shm` file, which a process has open. */
function isDrifting({ found, content, old }: Reading, by: SavedFile['by'], database?: { isOpen: boolean }): boolean {
  if (by === 'edit' || !(found.ignored || /\.(log|out)$/.test(found.path))) return false;
  if (database) return !by || database.isOpen;
  const hasGrown = () => !!old && blobId(content.bytes.subarray(0, old.size), old.blob.length) === old.blob;
  return !isPrecious(posix.basename(found.path)) && (!by || hasGrown());
}

function saveFile(job: SaveJob, reading: Reading, isSure: boolean, database?: { isOpen: boolean }): SavedFile {
  const { found, content, old } = reading;
  const { path, stat, like, isUnmerged, isMade, ignored, singled } = found;
  const file = saveContent(job, path, content, like);
  const conflicted = (isUnmerged && content.bytes.includes('<<<<<<< ')) || undefined;
  const facts = { conflicted, ignored, singled, stat: isSure ? statKey(stat) : undefined };
  if (old?.blob === file.blob) return { ...old, ...file, ...facts };
  const origin = job.originOf(file, old);
  const drifts = isDrifting(reading, origin.by, database) || undefined;
  return {
    ...file,
    ...facts,
    ...origin,
    drifts,
    older: stat.ctimeMs < job.since || undefined,
    made: isMade() || undefined,
  };
}

const isDatabase = ({ found: { path }, content }: Reading) =>
  databaseOf(path) !== path || content.bytes.toString('latin1', 0, 13) === 'SQLite format';

/** Saves one file, or a database together with its side files. Returns why not, if it cannot save all of them. */
function saveUnit(job: SaveJob, unit: FoundFile[], earlier: Map<string, SavedFile>): SavedFile[] | string {
  const kept = unit.flatMap(({ path, stat, singled }) => {
    const old = earlier.get(path);
    return old?.stat === statKey(stat) && old.singled === singled ? old : [];
  });
  if (kept.length === unit.length) return kept;
  const isLarge = ({ path, stat }: FoundFile) =>
    Math.min(earlier.get(path)?.size ?? 0, stat.size) > LIMITS.midTurnBytes;
  if (unit.some((found) => isLarge(found) && job.mayWait(found.path))) return NOT_YET;
  const readAll = () =>
    unit.map((found) => ({
      found,
      content: contentAt(rawPath(job.top, found.path), found.stat),
      old: earlier.get(found.path),
    }));
  let isSure = unit.every(({ stat }) => isSettled(stat));
  let readings = orElse(readAll);
  const database = readings?.some(isDatabase) ? { isOpen: unit.some(({ path }) => path.endsWith('-shm')) } : undefined;
  if (database && !isSure) {
    // Only once the clock has ticked would a further write show.
    sleepNow(TICK_MS + 1);
    [isSure, readings] = [unit.every(({ stat }) => isSettled(stat)), orElse(readAll)];
  }
  if (database && !(isSure && isAtRest(job.top, unit))) return IN_USE;
  return readings?.map((reading) => saveFile(job, reading, isSure, database)) ?? 'cannot be read';
}

/** A file that is skipped has not been lost, and its earlier version is better than none. */
function saveFiles(job: SaveJob, found: FoundFile[], skipped: Skip[]): SavedFile[] {
  const [earlier, left] = [byPath(job.before?.files), overLimits(found)];
  const isThere = (path: string) => orElse(() => exists(rawPath(job.top, path)), true);
  const units = groupBy(found, ({ path }) => databaseOf(path));
  const isUnseen = ({ path }: SavedFile) => !units.has(databaseOf(path)) && skipOf({ skipped }, path) && isThere(path);
  const unseen = skipped.length > 0 ? [...earlier.values()].filter(isUnseen) : [];
  const saved = [...units].flatMap(([name, unit]) => {
    const result = unit.map(({ path }) => left.get(path)).find(Boolean) ?? saveUnit(job, unit, earlier);
    if (typeof result !== 'string') return result;
    const there = pathsOf(unit).filter(isThere);
    skipped.push(...there.map((path) => ({ path, why: result })));
    // A side file fits only the database that was saved with it.
    return there.length > 0 && earlier.has(name) ? withSideFiles(name).flatMap((path) => earlier.get(path) ?? []) : [];
  });
  return [...saved, ...unseen];
}

async function saveStaged(job: SaveJob, { checkout, staged }: Scan, skipped: Skip[]): Promise<SavedFile[]> {
  if (!checkout || staged.length === 0) return [];
  const known = new Map(
    [job.before?.files, job.before?.staged].flatMap((all = []) => all.map((one) => [one.blob, one])),
  );
  const sizes = await blobSizes(
    checkout,
    staged.flatMap(({ oid }) => (known.has(oid) ? [] : oid)),
  );
  let room = LIMITS.totalBytes;
  const fitting = [...sizes].flatMap(([oid, size]) => {
    if (size > Math.min(LIMITS.fileBytes, room)) return [];
    room -= size;
    return oid;
  });
  const blobs = await readBlobs(checkout, fitting);
  return staged.flatMap(({ path, mode, oid }) => {
    const [old, bytes] = [known.get(oid), blobs.get(oid)];
    if (old) return { path, blob: oid, size: old.size, mode, blank: old.blank };
    if (bytes) return saveContent(job, path, { bytes, mode }, oid);
    skipped.push({ path, why: 'its staged version is too large' });
    return [];
  });
}

/** Each step lists what is skipped, so very many files are named by their folders. */
function shortened(skipped: Skip[]): Skip[] {
  const byFolder = ({ path, why }: Skip) => ({ path: path.endsWith('/') ? path : `${posix.dirname(path)}/`, why });
  return skipped.length > MOST_SKIPS ? uniqueBy(skipped.map(byFolder), 'path') : skipped;
}

export async function saveScans(job: SaveJob, scans: Scan[]): Promise<Omit<State, 'name' | 'path'>> {
  const skipped = scans.flatMap((scan) => scan.skipped);
  // Where the file is as committed and only the index differs, what is staged is all that could be lost.
  const indexed = byPath(scans.flatMap((scan) => scan.staged));
  const found = uniqueBy(
    scans.flatMap((scan) => scan.files),
    'path',
  );
  const files = saveFiles(job, found, skipped).filter(({ path, blob }) => indexed.get(path)?.committed !== blob);
  const staged: SavedFile[] = [];
  for (const scan of scans) staged.push(...(await saveStaged(job, scan, skipped)));
  const folders = [...new Set(files.flatMap(({ path }) => foldersAbove(path)))].flatMap((path) => {
    const mode = orElse(() => statOf(rawPath(job.top, path))?.mode) ?? USUAL_FOLDER;
    return (mode & 0o7777) === USUAL_FOLDER ? [] : { path, mode: mode & 0o7777 };
  });
  const [parts, deleted] = [scans.flatMap(({ part }) => part ?? []), scans.flatMap((scan) => scan.deleted)];
  return { parts, files, staged, deleted, folders, skipped: shortened(skipped).sort(by('path')) };
}
