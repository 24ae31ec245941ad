// Reads what a scan has found and the history lacks, within the limits, and gives the workspace's state.
import { posix } from 'node:path';
import { blobId, blobSizes, type Content, contentAt, readBlobs } from '../../git/contents';
import { errorCode, orElse } from '../../system/errors';
import { exists, statOf } from '../../system/files';
import { foldersAbove } from '../../system/inside';
import { CHECKPOINT_LIMITS as LIMITS, MIB } from '../../system/limits';
import { by, uniqueBy } from '../../system/lists';
import { rawPath } from '../../system/raw-names';
import { type FoundFile, type Scan, statKey } from './scan';
import { byPath, type SavedFile, type Skip, type State } from './store';

export interface SaveJob {
  top: string;
  before?: State;
  /** When the scan began. */
  startedAt: number;
  /** In the middle of a turn, a large file that has been saved before is not saved again. */
  isMidTurn?: boolean;
  /** These are saved even if they are as committed. */
  also?: string[];
  /** Stores the bytes. */
  keep(blob: string, bytes: Buffer): void;
}

export const NOT_YET = `over ${LIMITS.midTurnBytes / MIB} MiB and changed during the turn`;
const TOO_LARGE = `over ${LIMITS.fileBytes / MIB} MiB`;
const USUAL_FOLDER = 0o755;

function saveContent({ keep }: SaveJob, path: string, { bytes, mode }: Content, like?: string): SavedFile {
  const blob = blobId(bytes, like?.length);
  keep(blob, bytes);
  return { path, blob, size: bytes.length, mode, blank: (bytes.length <= 2 && !String(bytes).trim()) || undefined };
}

/** A write within one tick of the file system's clock after this one would leave its times as they are. */
function isSettled({ ctimeMs }: FoundFile['stat'], { startedAt }: SaveJob): boolean {
  return Math.abs(startedAt - ctimeMs) > (ctimeMs % 1000 === 0 ? 2000 : 20) && ctimeMs < startedAt;
}

/** Takes the first files up to their number, and of those the smallest up to their size. */
function withinLimits<T extends FoundFile>(found: T[], skipped: Skip[]): T[] {
  const small = found.filter(
    ({ path, stat }) => stat.size <= LIMITS.fileBytes || !skipped.push({ path, why: TOO_LARGE }),
  );
  // There may be very many, so each is named by its folder.
  for (const folder of new Set(small.slice(LIMITS.files).map(({ path }) => posix.dirname(path))))
    skipped.push({ path: `${folder}/`, why: `in part: a checkpoint holds ${LIMITS.files} files` });
  let room = LIMITS.totalBytes;
  return small
    .slice(0, LIMITS.files)
    .sort((a, b) => a.stat.size - b.stat.size)
    .filter(({ path, stat }) => {
      room -= stat.size;
      return room >= 0 || !skipped.push({ path, why: `a checkpoint holds ${LIMITS.totalBytes / MIB} MiB` });
    });
}

function saveFiles(job: SaveJob, found: (FoundFile & { like?: string })[], skipped: Skip[]): SavedFile[] {
  const earlier = byPath(job.before?.files);
  return withinLimits(found, skipped).flatMap(({ path, stat, like, isUnmerged, isMade }) => {
    const [old, key] = [earlier.get(path), statKey(stat)];
    if (old?.stat === key) return old;
    if (job.isMidTurn && old?.stat && Math.min(old.size, stat.size) > LIMITS.midTurnBytes) {
      skipped.push({ path, why: NOT_YET });
      return [];
    }
    let content: Content;
    try {
      content = contentAt(rawPath(job.top, path), stat);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') skipped.push({ path, why: 'cannot be read' });
      return [];
    }
    const file = saveContent(job, path, content, like);
    const conflicted = (isUnmerged && content.bytes.includes('<<<<<<< ')) || undefined;
    return { ...file, conflicted, stat: isSettled(stat, job) ? key : undefined, made: isMade() || undefined };
  });
}

async function saveStaged(job: SaveJob, { checkout, staged }: Scan, skipped: Skip[]): Promise<SavedFile[]> {
  if (!checkout) return [];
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

/** An earlier version is better than none, and a file that is only skipped has not been lost. */
function earlierVersions({ before, top }: SaveJob, scans: Scan[], saved: SavedFile[]): SavedFile[] {
  const [known, found] = [byPath(saved), byPath(scans.flatMap(({ files }) => files))];
  const unread = byPath(scans.flatMap(({ skipped }) => skipped));
  const isSkipped = (path: string) =>
    found.has(path) || [path, ...foldersAbove(path).map((one) => `${one}/`)].some((one) => unread.has(one));
  const isThere = (path: string) => orElse(() => exists(rawPath(top, path)), true);
  return before?.files.filter(({ path }) => !known.has(path) && isSkipped(path) && isThere(path)) ?? [];
}

export async function saveScans(job: SaveJob, scans: Scan[]): Promise<Omit<State, 'name' | 'path'>> {
  const skipped = scans.flatMap((scan) => scan.skipped);
  const found = scans.flatMap(({ files, part }) => files.map((file) => ({ ...file, like: part?.head })));
  // Where the file is as committed and only the index differs, what is staged is all that could be lost.
  const indexed = byPath(scans.flatMap((scan) => scan.staged));
  const isOwn = ({ path, blob }: SavedFile) => indexed.get(path)?.committed !== blob || job.also?.includes(path);
  const saved = saveFiles(job, uniqueBy(found, 'path'), skipped);
  const staged: SavedFile[] = [];
  for (const scan of scans) staged.push(...(await saveStaged(job, scan, skipped)));
  const files = [...saved.filter(isOwn), ...earlierVersions(job, scans, saved)].sort(by('path'));
  const folders = [...new Set(files.flatMap(({ path }) => foldersAbove(path)))].flatMap((path) => {
    const mode = orElse(() => statOf(rawPath(job.top, path))?.mode) ?? USUAL_FOLDER;
    return (mode & 0o7777) === USUAL_FOLDER ? [] : { path, mode: mode & 0o7777 };
  });
  const [parts, deleted] = [scans.flatMap(({ part }) => part ?? []), scans.flatMap((scan) => scan.deleted)];
  return { parts, files, staged, deleted, folders, skipped: skipped.sort(by('path')) };
}
