// How a saved state relates to git and to the disk as they are now.
import { resolve } from 'node:path';
import { blobId, contentAt } from '../../git/contents';
import { type Repository, repositoryOf } from '../../git/discover';
import { isGitDir } from '../../git/git-dir';
import { explicitLocation } from '../../git/run';
import { orElse } from '../../system/errors';
import { exists, statOf } from '../../system/files';
import { rawPath } from '../../system/raw-names';
import { projectOf } from '../core/model';
import { byPath, type History, type SavedFile, type SavedPart, type State } from './store';

/** None for a submodule whose git dir has gone with its worktree. */
export function repositoryOfPart({ project }: History, part: SavedPart): Repository | undefined {
  const commonDir = resolve(project.root, part.commonDir);
  if (!isGitDir(commonDir)) return undefined;
  // A submodule's config names its folder, and git fails if that has gone.
  return part.submodule ? { ...explicitLocation(commonDir), commonDir } : projectOf(repositoryOf(commonDir)).repository;
}

export const partOf = ({ parts }: State, path: string): SavedPart | undefined =>
  parts.findLast(({ place }) => !place || path.startsWith(`${place}/`));

/** For each path, the file; or what was staged, if that is all there was. */
export const contentsOf = ({ staged, files }: State) => byPath([...staged, ...files]);

export const isLink = ({ mode }: { mode: number }): boolean => (mode & 0o170000) === 0o120000;

/** Whether the folder `top` has these bytes at the file's path. */
export function hasBytes(top: string, { path, blob, size }: SavedFile): boolean {
  const file = rawPath(top, path);
  return orElse(() => statOf(file)?.size === size && blobId(contentAt(file).bytes, blob.length) === blob, false);
}

export const isOnDisk = (top: string, file: SavedFile): boolean =>
  hasBytes(top, file) && ((statOf(rawPath(top, file.path))?.mode ?? 0) & 0o100) === (file.mode & 0o100);

/** SQLite applies these to the database beside them, and so ruins one of another time. */
export const SIDE_FILES = ['-wal', '-journal', '-shm'];

/** The database that `path` is a side file of, if it is one. */
export function databaseOf(top: string, { files, skipped }: State, path: string): string | undefined {
  const ending = SIDE_FILES.find((one) => path.endsWith(one));
  const main = ending && path.slice(0, -ending.length);
  const isKnown = main && ([...files, ...skipped].some((one) => one.path === main) || exists(rawPath(top, main)));
  return isKnown ? main : undefined;
}
