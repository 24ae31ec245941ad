// Linked worktrees as their admin dirs, `<common dir>/worktrees/<id>`, register them.
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { ownFilesIn, removeFile } from '../system/erase';
import { orElse } from '../system/errors';
import { entriesIn, exists, namesIn, readText } from '../system/files';
import { realPath, samePath, slashed } from '../system/paths';
import { writeAtomic, writeNew } from '../system/write';
import type { Checkout, Repository } from './discover';
import { gitDirOf, readPointer } from './git-dir';

export const adminRoot = (repository: Repository): string => join(repository.commonDir, 'worktrees');

/** The folder that an admin dir is registered for. If that cannot be read, the admin dir stands in for it. */
function registeredPath(gitDir: string): string | undefined {
  const dotGit = orElse(() => readPointer(join(gitDir, 'gitdir')));
  if (dotGit && basename(dotGit) === '.git') return join(realPath(dirname(dirname(dotGit))), basename(dirname(dotGit)));
  // Git writes HEAD after `gitdir`, so an admin dir without HEAD is only half made.
  return orElse(() => exists(join(gitDir, 'HEAD')), true) ? gitDir : undefined;
}

export function linkedWorktrees(repository: Repository): Checkout[] {
  return namesIn(adminRoot(repository)).flatMap((id) => {
    const gitDir = join(adminRoot(repository), id);
    const path = registeredPath(gitDir);
    return path ? [{ path, gitDir, repository }] : [];
  });
}

/** False for a copied or moved worktree, which names an admin dir that does not name it back. */
export const isRegistered = (checkout: Pick<Checkout, 'path' | 'gitDir'>): boolean =>
  samePath(registeredPath(checkout.gitDir) ?? '', checkout.path);

/** Git's relative-paths extension makes both pointers relative. */
export const usesRelativePaths = (gitDir: string): boolean => !isAbsolute(readText(join(gitDir, 'gitdir')) ?? '/');

export function dotGitContent(path: string, gitDir: string, isRelative: boolean): string {
  return `gitdir: ${slashed(isRelative ? relative(path, gitDir) : gitDir)}\n`;
}

export function gitdirContent(path: string, gitDir: string, isRelative: boolean): string {
  return `${slashed(isRelative ? relative(gitDir, join(path, '.git')) : join(path, '.git'))}\n`;
}

/** Deletes every lock file in an admin dir. The caller must be sure that no git is at work there. */
export function clearLockFiles(gitDir: string, dir = gitDir): void {
  for (const file of ownFilesIn(gitDir, dir, /\.lock$/)) removeFile(gitDir, file);
  for (const entry of entriesIn(dir)) if (entry.isDirectory()) clearLockFiles(gitDir, join(dir, entry.name));
}

/** The lock's reason, which may be empty; undefined if there is no lock. */
export const lockReason = (gitDir: string): string | undefined => readText(join(gitDir, 'locked'))?.trim();

/** Locks the worktree unless it is locked. The file appears whole, since an empty one would pass for a foreign lock. */
export const addLock = (gitDir: string, reason: string): void => writeNew(join(gitDir, 'locked'), `${reason}\n`);

/** A rename leaves no unlocked moment, as `unlock` and `lock` would. */
export const swapLock = (gitDir: string, reason: string): void => writeAtomic(join(gitDir, 'locked'), `${reason}\n`);

export const removeLock = (gitDir: string) => removeFile(gitDir, join(gitDir, 'locked'));

// A worktree that was moved behind git's back looks deleted, but somebody may be working in it.

/** The git dir that `dir` names. A neighbour may be somebody else's, and unreadable. */
const namedBy = (dir: string): string => orElse(() => gitDirOf(dir), '') ?? '';

/** Looks for the worktree's folder behind a link, beside its old path, and inside a repository that has moved. */
export function movedTo({ path, gitDir, repository }: Checkout): string | undefined {
  // Dot-folders are passed over, since our own move to another device gives a folder such a name for a while.
  const siblings = namesIn(dirname(path)).filter((name) => name[0] !== '.' || name === basename(path));
  const near = siblings.map((name) => join(dirname(path), name)).find((dir) => samePath(namedBy(dir), gitDir));
  if (near) return realPath(near);
  const inside = path.split(sep).map((_, index, names) => join(repository.path, ...names.slice(index)));
  return inside.find((dir) => basename(namedBy(dir)) === basename(gitDir) && !exists(namedBy(dir)));
}
