// Puts saved and committed files back into a workspace. It deletes nothing, and overwrites only what is saved.
import { chmodSync, renameSync, type Stats, symlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Content, committedFiles, contentAt } from '../../git/contents';
import { checkoutAt } from '../../git/discover';
import { removeFile } from '../../system/erase';
import { causeOf, orElse, Refusal } from '../../system/errors';
import { exists, statOf, syncPath } from '../../system/files';
import { foldersAbove, makeWay } from '../../system/inside';
import { handBack } from '../../system/ownership';
import { rawPath } from '../../system/raw-names';
import { partOf, repositoryOfPart } from './loss';
import { blobFile, byPath, type History, readBlob, type SavedFile, type Skip, type State, topOf } from './store';

/** A file as it is to be. */
export interface Wanted {
  path: string;
  mode: number;
  /** It comes from a commit, which knows only whether it is executable. */
  isCommitted?: boolean;
  read(): Buffer;
}

const [TYPE, LINK, EXECUTABLE, PERMISSIONS] = [0o170000, 0o120000, 0o100, 0o7777];

export const isLink = ({ mode }: { mode: number }): boolean => (mode & TYPE) === LINK;

export const fromHistory = (history: History, file: SavedFile): Wanted => ({
  path: file.path,
  mode: file.mode,
  read: () => readBlob(history, file),
});

/** The `wanted` files as they are in the commits that were checked out in `state`. */
export async function fromCommits(history: History, state: State, wanted: (path: string) => boolean) {
  const found: Wanted[] = [];
  for (const part of state.parts) {
    const { place, head } = part;
    const repository = repositoryOfPart(history, part);
    if (!repository || !head) continue;
    const checkout = orElse(() => checkoutAt(join(topOf(history, state), place)));
    const location = checkout?.repository.commonDir === repository.commonDir ? checkout : repository;
    const isOwn = (path: string) => wanted(path) && partOf(state, path) === part;
    const files = await committedFiles(location, head, (path) => isOwn(posix.join(place, path)), part.request);
    for (const { path, bytes, mode } of files)
      found.push({ path: posix.join(place, path), mode, isCommitted: true, read: () => bytes });
  }
  return found;
}

export function isInPlace(top: string, { path, mode, isCommitted, read }: Wanted): boolean {
  const bits = TYPE | (isCommitted ? EXECUTABLE : PERMISSIONS);
  const compare = (present: Content) => (present.mode & bits) === (mode & bits) && present.bytes.equals(read());
  return orElse(() => compare(contentAt(rawPath(top, path))), false);
}

/** `safety` is the checkpoint that has just been taken. */
function requireSaved(history: History, saved: SavedFile | undefined, file: string | Buffer, stat: Stats): void {
  if (!stat.isFile() && !stat.isSymbolicLink()) throw new Refusal('a folder is in its place');
  const isSaved = saved?.size === stat.size && readBlob(history, saved).equals(contentAt(file, stat).bytes);
  if (!isSaved) throw new Refusal('the checkpoint just taken does not hold what is there now');
  syncPath(blobFile(history, saved));
}

export function writeOne(top: string, wanted: Wanted, check?: (file: string | Buffer, stat: Stats) => void): void {
  const { path, mode } = wanted;
  const bytes = wanted.read();
  if (!makeWay(top, path)) throw new Refusal('a file or link stands where its folder was');
  const [file, draft] = [rawPath(top, path), join(top, posix.dirname(path), '.treekeep-undo.tmp')];
  removeFile(top, draft);
  try {
    if (isLink(wanted)) symlinkSync(bytes, draft);
    else {
      writeFileSync(draft, bytes, { flag: 'wx', mode: 0o600 });
      chmodSync(draft, mode & PERMISSIONS);
    }
    const stat = statOf(file);
    if (stat) check?.(file, stat);
    renameSync(draft, file);
  } finally {
    removeFile(top, draft);
  }
}

/** `source` gives the modes of folders. `safety` has just been taken of `top`. Returns the files that it had to leave. */
export function writeBack(
  top: string,
  files: Wanted[],
  source: State,
  safety: { history: History; checkpoint: State },
) {
  const saved = byPath(safety.checkpoint.files);
  const absent = new Set(files.flatMap(({ path }) => foldersAbove(path)).filter((one) => !exists(join(top, one))));
  const left: Skip[] = [];
  for (const wanted of files) {
    const { path } = wanted;
    try {
      writeOne(top, wanted, (file, stat) => requireSaved(safety.history, saved.get(path), file, stat));
    } catch (error) {
      left.push({ path, why: causeOf(error) });
    }
  }
  // Last, since a folder may be read-only.
  for (const { path, mode } of source.folders)
    if (absent.has(path) && statOf(join(top, path))?.isDirectory()) chmodSync(join(top, path), mode);
  handBack(top, [...absent, ...files.map(({ path }) => path)], 0);
  return left;
}
