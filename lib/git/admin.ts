// Linked worktrees as their admin dirs, `<common dir>/worktrees/<id>`, register them.
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { exists, namesIn, readText, removeFile, statOf, writeAtomic, writeNew } from '../system/files';
import { realPath, samePath, slashed } from '../system/paths';
import { type Checkout, gitDirOf, type Repository, readPointer } from './discover';

export const adminRoot = (repository: Repository): string => join(repository.commonDir, 'worktrees');

/** The folder that an admin dir is registered for. */
function registeredPath(gitDir: string): string | undefined {
  const dotGit = readPointer(join(gitDir, 'gitdir'));
  return dotGit && join(realPath(dirname(dirname(dotGit))), basename(dirname(dotGit)));
}

export function linkedWorktrees(repository: Repository): Checkout[] {
  return namesIn(adminRoot(repository)).flatMap((id) => {
    const gitDir = join(adminRoot(repository), id);
    const path = registeredPath(gitDir);
    return path ? [{ path, gitDir, repository }] : [];
  });
}

/** False for a copied or moved worktree, which names an admin dir that does not name it back. */
export const isRegistered = (checkout: Checkout): boolean =>
  samePath(registeredPath(checkout.gitDir) ?? '', checkout.path);

/** `unlinked`: the folder has lost its `.git` file. `missing`: it is gone or empty, or something else is there now. */
export function presenceOf({ path, gitDir }: Checkout): 'present' | 'unlinked' | 'missing' {
  if (!statOf(path)?.isDirectory()) return 'missing';
  const named = gitDirOf(path);
  if (named && samePath(named, gitDir)) return 'present';
  if (named ? exists(named) : exists(join(path, '.git'))) return 'missing';
  return namesIn(path).length > 0 ? 'unlinked' : 'missing';
}

/** Git's relative-paths extension makes both pointers relative. */
export const usesRelativePaths = (gitDir: string): boolean => !isAbsolute(readText(join(gitDir, 'gitdir')) ?? '/');

export function dotGitContent(path: string, gitDir: string, isRelative: boolean): string {
  return `gitdir: ${slashed(isRelative ? relative(path, gitDir) : gitDir)}\n`;
}

export function gitdirContent(path: string, gitDir: string, isRelative: boolean): string {
  return `${slashed(isRelative ? relative(gitDir, join(path, '.git')) : join(path, '.git'))}\n`;
}

/** Writes a lost `.git` file again, and says whether it had to. */
export function repairLink(checkout: Checkout): boolean {
  if (presenceOf(checkout) !== 'unlinked') return false;
  const { path, gitDir } = checkout;
  writeAtomic(join(path, '.git'), dotGitContent(path, gitDir, usesRelativePaths(gitDir)));
  return true;
}

/** The lock's reason, which may be empty; undefined if there is no lock. */
export const lockReason = (gitDir: string): string | undefined => readText(join(gitDir, 'locked'))?.trim();

/** Locks unless somebody else has. The file is never seen empty: it would pass for a foreign lock. */
export const addLock = (gitDir: string, reason: string): void => writeNew(join(gitDir, 'locked'), `${reason}\n`);

/** A rename leaves no unlocked moment, as `unlock` and `lock` would. */
export const swapLock = (gitDir: string, reason: string): void => writeAtomic(join(gitDir, 'locked'), `${reason}\n`);

export const removeLock = (gitDir: string): void => removeFile(join(gitDir, 'locked'));
