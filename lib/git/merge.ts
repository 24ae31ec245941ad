// Merges that either happen whole or change nothing.
import { join } from 'node:path';
import { exists } from '../system/files';
import { interruptible } from '../system/spawn';
import { fields } from '../system/text';
import type { Checkout, Repository } from './discover';
import { HEADS } from './head';
import { resolveCommit, updateRefs } from './refs';
import { type GitLocation, git, gitLine, runGit } from './run';
import { strictStatus } from './status';

export interface Merge {
  tree: string;
  parents: [ours: string, theirs: string];
  message: string;
}

/** The result of a merge, worked out without touching an index or a file. */
export async function previewMerge(location: GitLocation, ours: string, theirs: string) {
  const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', ours, theirs];
  const { code, output } = await runGit(location, args, { expect: [0, 1] });
  const [tree = '', ...files] = fields(output).filter(Boolean);
  return { tree, conflicts: code === 0 ? undefined : [...new Set(files)] };
}

/** The untracked and ignored paths that checking out `tree` would replace. Git overwrites ignored ones in silence. */
export async function pathsInTheWay(checkout: Checkout, tree: string): Promise<string[]> {
  const args = ['diff-tree', '-r', '-z', '--name-only', '--no-renames', '--diff-filter=A', 'HEAD', tree, '--'];
  const added = fields(await git(checkout, args));
  const entries = added.length > 0 ? await strictStatus(checkout) : [];
  const loose = entries.filter(({ kind }) => kind === 'untracked' || kind === 'ignored').map(({ path }) => path);
  const collides = (path: string, other: string) =>
    `${other}/`.startsWith(`${path}/`) ||
    path.startsWith(`${other}/`) ||
    (other.endsWith('/') && path.startsWith(other) && exists(join(checkout.path, path)));
  return added.filter((path) => loose.some((other) => collides(path, other)));
}

/** As the user would merge: with their hooks and signature. The checkout must be clean. */
export async function mergeInCheckout(
  checkout: Checkout,
  { tree, parents: [, theirs], message }: Merge,
): Promise<void> {
  const flags = ['--quiet', '--no-ff', '--commit', '--no-squash', '--no-edit', '--no-autostash'];
  try {
    await interruptible(() => git(checkout, ['merge', ...flags, '-m', message, theirs], { hooks: true }));
  } catch (error) {
    // Only our own merge is taken back. A signal can end git when the index is merged and MERGE_HEAD not yet written.
    const isOurs =
      (await resolveCommit(checkout, 'MERGE_HEAD')) === theirs ||
      (await gitLine(checkout, ['diff-index', '--cached', '--quiet', tree, '--'])) !== undefined;
    if (isOurs) await git(checkout, ['reset', '--quiet', '--merge']);
    throw error;
  }
}

/** Commits `tree` onto a branch that no checkout is on, if that is still at the first parent. */
export async function mergeOntoBranch(
  repository: Repository,
  branch: string,
  { tree, parents, message }: Merge,
): Promise<void> {
  const sign = (await gitLine(repository, ['config', '--type=bool', 'commit.gpgSign'])) === 'true' ? ['-S'] : [];
  const args = ['commit-tree', ...sign, ...parents.flatMap((oid) => ['-p', oid]), '-m', message, tree];
  const to = (await git(repository, args)).trim();
  await updateRefs(repository, [{ ref: HEADS + branch, to, from: parents[0] }], { message: `treekeep: ${message}` });
}
