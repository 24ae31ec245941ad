// Making a worktree, and filling its index and files. No git hook runs.

import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readText } from '../system/files';
import { slashed } from '../system/paths';
import { makeDir, writeAlone } from '../system/write';
import type { Checkout, Repository } from './discover';
import { HEADS, RETURN_FILES, readHead, usesReftable } from './head';
import { gitWithLocks } from './ref-locks';
import { type GitLocation, git, gitOnEach } from './run';

/** Registers a locked worktree on `branch`, without files. */
export async function addWorktree(repository: Repository, path: string, branch: string, reason: string): Promise<void> {
  const flags = ['--quiet', '--no-checkout', '--lock', '--reason', reason];
  await git(repository, ['worktree', 'add', ...flags, '--', path, branch]);
}

/** Makes the checkout sparse. The first time in a repository, git also writes to the shared config. */
export async function setSparsePaths(checkout: Checkout, paths: string[]): Promise<void> {
  const args = ['sparse-checkout', 'set', '--cone', '--', ...paths];
  await gitWithLocks(checkout.repository, ['config.lock'], args, { at: checkout });
}

/**
 * Overwrites files, so it is only for a worktree that has just been registered. `reset --hard` would lock the branch
 * too, and leave that lock if it is killed.
 */
export async function checkOutHead(
  location: GitLocation,
  config: Record<string, string>,
  head = 'HEAD',
): Promise<void> {
  await git(location, ['read-tree', '--reset', '-u', '--no-recurse-submodules', head], { config });
}

/** Sets the index to HEAD, and touches no file. */
export async function resetIndex(location: GitLocation): Promise<void> {
  await git(location, ['read-tree', '--reset', 'HEAD']);
}

/** Writes `paths` from the index. Without --force, git overwrites nothing that has come in the way. */
export async function checkOutPaths(location: GitLocation, paths: string[]): Promise<void> {
  await gitOnEach(location, ['checkout-index', '-u', '-z', '--stdin'], paths);
}

/** Writes the files that the folder lacks. Without --index git takes no lock, so it leaves none if it is killed. */
export async function checkOutAbsentFiles(location: GitLocation): Promise<void> {
  await git(location, ['checkout-index', '--all', '--quiet'], { expect: [0, 1] });
}

/** Replaces the branch `from` by `to` in HEAD, and in any rebase or bisect that would return to it. No file changes. */
export async function replaceBranch(checkout: Checkout, from: string, to: string): Promise<void> {
  const { repository, gitDir } = checkout;
  const own = relative(repository.commonDir, gitDir);
  const locks = [join(own, 'HEAD.lock'), join(own, 'reftable', 'tables.list.lock')];
  if ((await readHead(checkout)).branch === from)
    await gitWithLocks(repository, locks, ['symbolic-ref', 'HEAD', HEADS + to], { at: checkout });
  for (const [name, prefix] of Object.entries(RETURN_FILES)) {
    const file = join(gitDir, name);
    if (readText(file)?.trim() === prefix + from) writeAlone(file, `${prefix}${to}\n`);
  }
}

/** For `doctor`: makes a repository of the folder, with its files as the first commit on `main`. */
export async function makeScratchRepository(path: string, env: NodeJS.ProcessEnv): Promise<void> {
  const options = { env, config: { 'user.name': 'treekeep', 'user.email': 'treekeep@invalid' } };
  await git({ path }, ['init', '-q', '-b', 'main'], options);
  await git({ path }, ['add', '.'], options);
  await git({ path }, ['commit', '-qm', 'first'], options);
}

// A checkout whose git dir lies outside `worktrees/`: git works in it, and lists it nowhere.

/** A shared part of the index, or a cache that names the folder, would not come along to another git dir. */
const MOVABLE = { 'core.splitIndex': 'false', 'core.untrackedCache': 'false' };

/** The folder must exist. Without the `.git` file, git commands in it would act on the checkout around it. */
export function makeUnlisted({ path, gitDir, repository }: Checkout, commit: string): void {
  const hasTable = usesReftable(repository);
  makeDir(hasTable ? join(gitDir, 'reftable') : gitDir);
  writeFileSync(join(gitDir, 'commondir'), `${slashed(repository.commonDir)}\n`);
  writeFileSync(join(gitDir, 'HEAD'), hasTable ? 'ref: refs/heads/.invalid\n' : `${commit}\n`);
  writeFileSync(join(path, '.git'), `gitdir: ${slashed(gitDir)}\n`);
}

/** For a checkout that has no files yet. */
export async function checkOutDetached(checkout: Checkout, commit: string): Promise<void> {
  if (usesReftable(checkout.repository)) await git(checkout, ['update-ref', '--no-deref', 'HEAD', commit]);
  await checkOutHead(checkout, MOVABLE);
}

/** Whether the index or, by its time and size, a tracked file differs from `commit`. */
export const hasTouchedFiles = async (checkout: Checkout, commit: string): Promise<boolean> =>
  (await git(checkout, ['diff-index', '--name-only', commit, '--'])) !== '';

/** Brings the tracked files to `commit`, also those that were changed in place. HEAD stays. */
export const resetFiles = (checkout: Checkout, commit: string) => checkOutHead(checkout, MOVABLE, commit);

/** Saves later commands from reading the files to be sure that they are unchanged. */
export async function rewriteIndex(checkout: Checkout): Promise<void> {
  await git(checkout, ['update-index', '-q', '--refresh', '--force-write-index'], { config: MOVABLE });
}
