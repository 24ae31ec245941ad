// Merges that either happen whole or change nothing, and trials of them.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../system/errors';
import { foldersAbove, statInside } from '../system/inside';
import { mapParallel } from '../system/lists';
import { withScratch } from '../system/scratch';
import { interruptible } from '../system/spawn';
import { fields, lines, someOf } from '../system/text';
import { readConfig } from './config';
import type { Checkout, Repository } from './discover';
import type { Commit } from './graph';
import { HEADS, readHead } from './head';
import { commitText, writeCommit } from './objects';
import { resolveCommit, updateRefs } from './refs';
import { type GitLocation, git, gitLine, gitOnEach, NO_FETCH, runGit } from './run';
import { differingPaths, strictStatus } from './status';

export interface Merge {
  branch: string;
  /** Where the branch is. */
  from: string;
  /** What is merged into: `from`, or a later commit to which the branch is fast-forwarded along with the merge. */
  onto: string;
  theirs: string;
  /** The result. */
  tree: string;
}

export interface MergeStyle {
  message: string;
  squash?: boolean;
}

/** The result of a merge, worked out without touching an index or a file. */
export async function previewMerge(location: GitLocation, ours: string, theirs: string, env?: NodeJS.ProcessEnv) {
  const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', ours, theirs];
  const { code, output } = await runGit(location, args, { expect: [0, 1], env });
  const [tree = '', ...files] = fields(output).filter(Boolean);
  return { tree, conflicts: code === 0 ? undefined : [...new Set(files)] };
}

/** A stand-in for `ours`, which git takes to have merged the commit that was only `squashed` into it. */
export async function asIfMerged(location: GitLocation, ours: string, squashed?: string, env?: NodeJS.ProcessEnv) {
  const tree = squashed && (await gitLine(location, ['rev-parse', `${ours}^{tree}`]));
  return tree ? writeCommit(location, tree, [ours, squashed], 'A stand-in', env) : ours;
}

const NAMES = ['diff', '--name-only', '-z', '--no-renames', '--ignore-submodules=dirty', '--ita-visible-in-index'];

/** The paths in which the index differs from `tree`, with those of `git add -N`, which a reset would forget. */
export const stagedSince = async (checkout: Checkout, tree: string): Promise<string[]> =>
  fields(await git(checkout, [...NAMES, '--cached', tree, '--']));

/** The untracked and ignored paths that checking out `tree` would replace. Git overwrites ignored ones in silence. */
export async function pathsInTheWay(checkout: Checkout, tree: string): Promise<string[]> {
  const added = fields(await git(checkout, [...NAMES, '--cached', '--diff-filter=D', tree, '--']));
  const entries = added.length > 0 ? await strictStatus(checkout) : [];
  const loose = entries.filter(({ kind }) => kind === 'untracked' || kind === 'ignored').map(({ path }) => path);
  // Git lists a folder as one, so there only the disk tells. A folder on the way is no obstacle.
  const isObstacle = (one: string, at: number, way: string[]) => {
    const stat = statInside(checkout.path, one);
    return stat && (at === way.length - 1 || !stat.isDirectory());
  };
  return added.flatMap((path) =>
    loose.flatMap((other) => {
      if (`${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`)) return other;
      return (other.endsWith('/') && path.startsWith(other) && [...foldersAbove(path), path].find(isObstacle)) || [];
    }),
  );
}

/** The files that a merge writes or deletes in a checkout. */
export async function pathsWritten(checkout: Checkout, { from, onto, tree }: Merge): Promise<Set<string>> {
  return new Set((await mapParallel([onto, tree], (to) => differingPaths(checkout, from, to))).flat());
}

/** Merges as the user would, with their hooks and signature. If it fails, call `settleMerge`. */
export function mergeInCheckout(checkout: Checkout, { from, onto, theirs }: Merge, { message, squash }: MergeStyle) {
  const merge = ['merge', '--quiet', '--no-edit', '--no-autostash'];
  const asUser = (...args: string[]) => git(checkout, args, { hooks: true });
  return interruptible(async () => {
    if (onto !== from) await git(checkout, [...merge, '--ff-only', '--no-squash', onto]);
    if (!squash) return asUser(...merge, '--no-ff', '--commit', '--no-squash', '-m', message, theirs);
    await asUser(...merge, '--ff', '--squash', theirs);
    return asUser('commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '-m', message);
  });
}

/** Whether `head` is the merge's commit. A git hook may have changed that, but so may the user if the merge `isOld`. */
async function isResult(at: GitLocation, head: string, { onto, tree }: Merge, isOld: boolean) {
  if ((await differingPaths(at, head, tree)).length === 0) return true;
  if (isOld || (await resolveCommit(at, `${head}^`)) !== onto) return false;
  const changed = new Set(await differingPaths(at, onto, head));
  return (await differingPaths(at, onto, tree)).some((path) => changed.has(path));
}

type Settled = { outcome: 'finished' | 'undone' | 'left'; commit?: string };

/** Ends a merge that failed or was killed. If git has made its `commit`, that stays. Otherwise it is taken back. */
export async function settleMerge(checkout: Checkout, merge: Merge, isOld = false): Promise<Settled> {
  const head = (await readHead(checkout)).branch === merge.branch && (await resolveCommit(checkout, 'HEAD'));
  if (head === merge.from || head === merge.onto) return takeBackMerge(checkout, merge, isOld);
  if (!head || !(await isResult(checkout, head, merge, isOld))) return { outcome: 'left' };
  // Git forgets a merge only after its last hook.
  if ((await resolveCommit(checkout, 'MERGE_HEAD')) === merge.theirs) await git(checkout, ['merge', '--quit']);
  return { outcome: 'finished', commit: head };
}

/**
 * Puts the branch, and the files that the merge wrote, back as they were. A hook such as a formatter may have edited those
 * files, and so may the user, so the edits are saved in a `commit`. If the merge `isOld`, any edit or staged change may be
 * the user's way to finish it, and then nothing is touched.
 */
async function takeBackMerge(checkout: Checkout, merge: Merge, isOld: boolean): Promise<Settled> {
  const { from, onto } = merge;
  const written = await pathsWritten(checkout, merge);
  const staged = await stagedSince(checkout, from);
  const own = new Set(staged.filter((path) => written.has(path)));
  // A file that was written where the merge had deleted one is an edit too.
  const loose = (await git(checkout, [...NAMES, '--ignore-submodules'])) + (await git(checkout, ['ls-files', '-zo']));
  const edited = fields(loose).filter((path) => own.has(path));
  const differences = await mapParallel(['HEAD', merge.tree], (tree) => stagedSince(checkout, tree));
  const isUntouched = (matters: (path: string) => boolean) =>
    edited.length === 0 && differences.some((paths) => !paths.some(matters));
  const incoming = (await resolveCommit(checkout, 'MERGE_HEAD')) ?? merge.theirs;
  if (incoming !== merge.theirs || (isOld && !isUntouched(() => true))) return { outcome: 'left' };
  const inTheWay = someOf((await pathsInTheWay(checkout, from)).filter((path) => !edited.includes(path)));
  if (inTheWay)
    throw new Refusal(`taking it back would overwrite ${inTheWay}`, `Move that out of ${checkout.path} for now.`);
  await gitOnEach(checkout, ['update-index', '--add', '--remove', '-z', '--stdin'], edited);
  const tree = isUntouched((path) => written.has(path)) ? undefined : await gitLine(checkout, ['write-tree']);
  const commit = tree && (await writeCommit(checkout, tree, [onto], 'A merge that was taken back'));
  // `reset --merge` discards what is staged and keeps what is not, so the user's files that a hook has staged are unstaged first.
  const input = staged.flatMap((path) => (own.has(path) ? [] : `:(literal)${path}\0`)).join('');
  if (input) await git(checkout, ['reset', '-q', '--pathspec-from-file=-', '--pathspec-file-nul', from], { input });
  await gitLine(checkout, ['update-index', '-q', '--refresh']);
  await git(checkout, ['reset', '-q', '--merge', '--no-recurse-submodules', from, '--']);
  return { outcome: 'undone', commit };
}

/** A commit by the user, signed if theirs are. */
export async function commitAsUser(repository: Repository, tree: string, parents: string[], message: string) {
  const sign = (await gitLine(repository, ['config', '--type=bool', 'commit.gpgSign'])) === 'true' ? ['-S'] : [];
  const args = ['commit-tree', ...sign, ...parents.flatMap((parent) => ['-p', parent]), '-m', message, tree];
  return (await git(repository, args)).trim();
}

/** Commits the merge onto a branch that no checkout is on, if that has not moved. `isNew`: only a remote has it so far. */
export async function mergeOntoBranch(repository: Repository, merge: Merge, style: MergeStyle, isNew: boolean) {
  const { branch, from, onto, theirs, tree } = merge;
  const to = await commitAsUser(repository, tree, style.squash ? [onto] : [onto, theirs], style.message);
  const message = `treekeep: ${style.message.split('\n')[0]}`;
  await updateRefs(repository, [{ ref: HEADS + branch, to, from: isNew ? null : from }], { message });
}

/** Parses `merge-tree --stdin --name-only --no-messages`. Only a clean merge has a `tree`. */
export function parseMerges(output: string): { tree?: string; conflicts: string[] }[] {
  const records = fields(output, '\0\0').map((record) => record.split('\0'));
  return records.map(([clean, tree, ...conflicts]) => ({ tree: clean === '1' ? tree : undefined, conflicts }));
}

const TRY_EACH = ['merge-tree', '--stdin', '--name-only', '--no-messages', '--allow-unrelated-histories'];
const DRIVER = /^merge\..+\.driver$/;

/** Gives `action` a temporary folder, and the environment in which git writes its new objects there. */
export function withScratchObjects<T>(
  repository: Repository,
  action: (dir: string, env: NodeJS.ProcessEnv) => Promise<T>,
) {
  const objects = JSON.stringify(join(repository.commonDir, 'objects'));
  return withScratch((dir) => action(dir, { GIT_OBJECT_DIRECTORY: dir, GIT_ALTERNATE_OBJECT_DIRECTORIES: objects }));
}

/** For each merge, the paths on which it would stop. The repository gains no object. */
export async function conflictsOf(repository: Repository, merges: { ours: string; tip: string; squashed?: string }[]) {
  if (merges.length === 0) return [];
  // A merge driver may do anything, such as install packages, so its files count as conflicts. `true` just keeps ours.
  const drivers = [...(await readConfig(repository))].filter(
    ([key, command]) => DRIVER.test(key) && command !== 'true',
  );
  const config = Object.fromEntries(drivers.map(([key]) => [key, 'false']));
  const output = await withScratchObjects(repository, async (_, env) => {
    const pairs = await mapParallel(
      merges,
      async ({ ours, tip, squashed }) => `${await asIfMerged(repository, ours, squashed, env)} ${tip}`,
    );
    return gitOnEach(repository, TRY_EACH, pairs, { env: { ...env, ...NO_FETCH }, config });
  });
  return parseMerges(output).map(({ conflicts }) => conflicts);
}

/**
 * The trials in which `theirs` merges cleanly into `ours` and changes nothing there. `base`, an ancestor of `theirs`,
 * replaces the merge base. The repository gains no object.
 */
export async function addingNothing<Trial extends { ours: Commit; theirs: Commit; base?: Commit }>(
  repository: Repository,
  trials: Trial[],
): Promise<Trial[]> {
  if (trials.length === 0) return [];
  // A driver such as `merge=ours` or `merge=union` can drop a change and call that clean, so each is made to conflict.
  const drivers = [...(await readConfig(repository)).keys()].filter((key) => DRIVER.test(key));
  const keys = [...drivers, 'merge.union.driver', 'merge.renormalize'];
  const config = Object.fromEntries(keys.map((key) => [key, 'false']));
  return withScratchObjects(repository, async (dir, env) => {
    // Git 2.39 has no --merge-base. A commit with our tree on top of `base` has the same effect.
    const files = trials.flatMap(({ ours, base }, index) => {
      if (!base) return [];
      writeFileSync(join(dir, `${index}.commit`), commitText(ours.tree, [base.oid], 'trial'));
      return join(dir, `${index}.commit`);
    });
    const write = ['hash-object', '-t', 'commit', '-w', '--no-filters', '--stdin-paths'];
    const standIns = lines(await gitOnEach(repository, write, files, { env }));
    const pairs = trials.map(({ ours, theirs, base }) => `${base ? standIns.shift() : ours.oid} ${theirs.oid}`);
    const merges = parseMerges(await gitOnEach(repository, TRY_EACH, pairs, { env, config }));
    return trials.filter(({ ours }, index) => merges[index]?.tree === ours.tree);
  });
}
