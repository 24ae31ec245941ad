// How a saved state relates to git and to the disk as they are now.

import { join, posix, resolve } from 'node:path';
import { blobId, type CommittedFile, committedFiles, contentAt, filesBetween } from '../../git/contents';
import { checkoutAt, type Repository, repositoryOf } from '../../git/discover';
import { isGitDir } from '../../git/git-dir';
import { explicitLocation } from '../../git/run';
import { orElse } from '../../system/errors';
import { statOf } from '../../system/files';
import { groupBy } from '../../system/lists';
import { rawPath } from '../../system/raw-names';
import { projectOf } from '../core/model';
import { type History, topOf } from './history';
import { byPath, differenceOf, partOf, pathsOf, type SavedFile, type SavedPart, type State } from './state';
import { readBlob } from './store';

/** None for a submodule whose git dir has gone with its worktree. */
export function repositoryOfPart({ project }: History, part: SavedPart): Repository | undefined {
  const commonDir = resolve(project.root, part.commonDir);
  if (!isGitDir(commonDir)) return undefined;
  // A submodule's config names its folder, and git fails if that has gone.
  return part.submodule ? { ...explicitLocation(commonDir), commonDir } : projectOf(repositoryOf(commonDir)).repository;
}

export const samePart = ({ parts }: State, { place }: SavedPart): SavedPart | undefined =>
  parts.find((one) => one.place === place);

export const isLink = ({ mode }: { mode: number }): boolean => (mode & 0o170000) === 0o120000;

/** All that git knows of a mode: whether it is a link's, or an executable file's. */
export const kindOf = (file: { mode: number }): number => (isLink(file) ? 2 : Math.sign(file.mode & 0o100));

/** Whether the folder `top` has these bytes at the file's path. */
export function hasBytes(top: string, { path, blob, size }: SavedFile): boolean {
  const file = rawPath(top, path);
  return orElse(() => statOf(file)?.size === size && blobId(contentAt(file).bytes, blob.length) === blob, false);
}

export const isOnDisk = (top: string, file: SavedFile): boolean =>
  hasBytes(top, file) && kindOf(statOf(rawPath(top, file.path)) ?? file) === kindOf(file);

/** The paths whose content or mode differs between two states, whether it is saved or committed. */
export async function changedBetween(history: History, before: State, after: State): Promise<string[]> {
  const { was, now } = differenceOf(before, after);
  const committed = new Map<string, { from?: CommittedFile; to?: CommittedFile }>();
  for (const part of before.parts) {
    const { head } = samePart(after, part) ?? part;
    const repository = head !== part.head && repositoryOfPart(history, part);
    // A new clone may lack the old commit.
    const files = repository ? await filesBetween(repository, part.head, head).catch(() => []) : [];
    for (const file of files) committed.set(posix.join(part.place, file.path), file);
  }
  const readerOf = ({ files, deleted }: State, side: 'from' | 'to') => {
    const [saved, absent] = [byPath(files), new Set(deleted)];
    return (path: string) => {
      const file = saved.get(path) ?? committed.get(path)?.[side];
      return file && !absent.has(path) ? `${file.blob} ${kindOf(file)}` : 'none';
    };
  };
  const listed = [was, now].flatMap(({ files, deleted }) => [...pathsOf(files), ...deleted]);
  const read = committed.size > 0 ? { old: readerOf(before, 'from'), next: readerOf(after, 'to') } : undefined;
  const differs = (path: string) => !read || !committed.has(path) || read.old(path) !== read.next(path);
  return [...new Set([...listed, ...committed.keys()])].filter(differs).sort();
}

/** The content of a file at some time. It is read only when that is needed. */
export interface Version {
  blob: string;
  mode: number;
  /** It comes from a commit, which knows only the kind of its mode. */
  isCommitted?: boolean;
  by?: SavedFile['by'];
  read(): Buffer;
}

/** Each of `paths` that existed in `state`, as it was saved, or else as a checkout of its commit writes it. */
export async function versionsAt(history: History, state: State, paths: string[]): Promise<Map<string, Version>> {
  const [saved, deleted, found] = [byPath(state.files), new Set(state.deleted), new Map<string, Version>()];
  for (const file of paths.flatMap((path) => saved.get(path) ?? []))
    found.set(file.path, { ...file, read: () => readBlob(history, file) });
  const others = paths.filter((path) => !saved.has(path) && !deleted.has(path));
  for (const [part, own] of groupBy(others, (path) => partOf(state, path))) {
    const repository = part && repositoryOfPart(history, part);
    if (!repository || !part.head) continue;
    const checkout = orElse(() => checkoutAt(join(topOf(history, state), part.place)));
    const location = checkout?.repository.commonDir === repository.commonDir ? checkout : repository;
    const inside = own.map((path) => path.slice(part.place ? part.place.length + 1 : 0));
    for (const { path, bytes, mode } of await committedFiles(location, part.head, inside, part.request)) {
      const blob = blobId(bytes, part.head.length);
      found.set(posix.join(part.place, path), { blob, mode, isCommitted: true, read: () => bytes });
    }
  }
  return found;
}
