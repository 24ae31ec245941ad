// Finds repositories from their files alone, so that the hooks that run on every prompt start no process.
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { exists, ifPresent, readText } from '../system/files';
import { realPath, samePath, upward } from '../system/paths';
import type { Site } from './run';

/** `path` is the main checkout, or the git dir where none is known. */
export interface Repository extends Site {
  commonDir: string;
}

/** A working tree. It is a linked worktree if its git dir is not the common one. */
export interface Checkout extends Site {
  gitDir: string;
  repository: Repository;
}

export const isLinked = (checkout: Checkout): boolean => checkout.gitDir !== checkout.repository.commonDir;

/** The path that a pointer file such as `.git`, `gitdir` or `commondir` names. It may be relative to the file. */
export function readPointer(file: string, prefix = ''): string | undefined {
  const text = readText(file)?.replace(/[\r\n]+$/, '');
  return text?.startsWith(prefix) && text !== prefix ? resolve(dirname(file), text.slice(prefix.length)) : undefined;
}

export function isGitDir(dir: string): boolean {
  return exists(join(dir, 'HEAD')) && exists(join(dir, 'objects')) && exists(join(dir, 'refs'));
}

/** The git dir that `dir/.git` is or names, whether or not that still exists. */
export function gitDirOf(dir: string): string | undefined {
  const dotGit = join(dir, '.git');
  const stat = ifPresent(() => statSync(dotGit, { throwIfNoEntry: false }));
  if (stat?.isDirectory()) return exists(join(dotGit, 'HEAD')) ? realPath(dotGit) : undefined;
  const target = stat?.isFile() ? readPointer(dotGit, 'gitdir: ') : undefined;
  return target && realPath(target);
}

/** A separate git dir does not name its checkout; `known` is one that may be it. */
export function repositoryOf(commonDir: string, known?: string): Repository {
  const owns = (dir: string | undefined) => dir !== undefined && samePath(gitDirOf(dir) ?? '', commonDir);
  if (basename(commonDir) === '.git' && known === undefined) return { path: dirname(commonDir), commonDir };
  const configured = () => {
    const value = /^\s*worktree\s*=\s*"?(.*?)"?\s*$/m.exec(readText(join(commonDir, 'config')) ?? '')?.[1];
    return value && realPath(resolve(commonDir, value));
  };
  const path = [known, dirname(commonDir)].find(owns) ?? [configured()].find(owns);
  return path ? { path, commonDir } : { path: commonDir, commonDir, flags: [`--git-dir=${commonDir}`] };
}

/** The checkout whose top is exactly `dir`. */
export function checkoutAt(dir: string): Checkout | undefined {
  const gitDir = gitDirOf(dir);
  if (!gitDir || !exists(join(gitDir, 'HEAD'))) return undefined;
  const common = readPointer(join(gitDir, 'commondir'));
  if (!common) return { path: dir, gitDir, repository: { path: dir, commonDir: gitDir } };
  return { path: dir, gitDir, repository: repositoryOf(realPath(common)) };
}

/** The innermost repository around `path`, and the checkout unless `path` lies in a git dir. */
export function discover(path: string): { repository: Repository; checkout?: Checkout } | undefined {
  for (const dir of upward(realPath(path))) {
    const checkout = checkoutAt(dir);
    if (checkout) return { repository: checkout.repository, checkout };
    if (isGitDir(dir)) return { repository: repositoryOf(dir) };
  }
  return undefined;
}
