import { linkedWorktrees } from '../../git/admin';
import { readConfig } from '../../git/config';
import { type Checkout, isLinked, type Repository } from '../../git/discover';
import { HEADS, lostHeadAt, usesBranch } from '../../git/head';
import {
  caseTwin,
  ignoresCase,
  type RefUpdate,
  readRefs,
  replaceBranchConfig,
  tipOfRef,
  updateRefs,
} from '../../git/refs';
import { branchOfRef, defaultBranch, defaultOfRemote, REMOTES, refsOfBranch } from '../../git/remotes';
import { withRegistry } from './intent';
import { flat } from './model';

/** A copy of each workspace's branch tip. */
export const TIPS = 'refs/treekeep/tips/';

/** `TIME/OID`: the tips of branches that were deleted with no fresh trash entry to hold them. */
export const DELETED = 'refs/treekeep/deleted/';

/** The tips of branches that were made in a worktree and stayed when it was removed. */
export const MADE = 'refs/treekeep/made/';

/** The usual name for the remote that a fork was made from. */
export const UPSTREAM = 'upstream';

/** A repository's branches at one moment: its `refs`, and its default branch as `main`. */
export type Branches = Awaited<ReturnType<typeof readBranches>>;

export async function readBranches(repository: Repository) {
  const refs = await readRefs(repository, 'refs/heads', 'refs/remotes', TIPS, DELETED, MADE);
  return { refs, main: await defaultBranch(repository, refs) };
}

/** The commit of the branch's copy on a remote: its namesake, or else its upstream, unless that is the default branch. */
export function pushedTip({ refs, main }: Branches, branch: string): string | undefined {
  const upstream = refs.get(HEADS + branch)?.upstream ?? '';
  const namesakes = [main.remote, ...main.remotes].map((remote) => `${REMOTES}${remote}/${branch}`);
  const isCopy = upstream.startsWith(REMOTES) && branchOfRef(upstream) !== main.name;
  return [...namesakes, ...(isCopy ? [upstream] : [])].map((ref) => refs.get(ref)?.oid).find(Boolean);
}

/**
 * The refs that work counts as merged into: the target and the default branch, here, on the usual remote and where a
 * fork's work lands. Any other remote may only be a deployment. The branch `own` is not merged into itself.
 */
export function targetRefs({ refs, main }: Branches, target?: string, own?: string): string[] {
  const names = [target, main.name].filter((name): name is string => name !== undefined);
  const ours = names.flatMap((name) => refsOfBranch(refs, name, main.remote));
  const upstream = [...names, defaultOfRemote(refs, UPSTREAM)].map((name) => `${REMOTES}${UPSTREAM}/${name}`);
  const theirs = upstream.filter((ref) => refs.has(ref) && branchOfRef(ref) !== own);
  return [...new Set([...ours, ...theirs])].filter((ref) => ref !== `${HEADS}${own}`);
}

export const oidsOf = ({ refs }: Branches, names: string[]): string[] =>
  names.flatMap((ref) => refs.get(ref)?.oid ?? []);

/** The commits of `targetRefs`. */
export const targetTips = (all: Branches, target?: string, own?: string) => oidsOf(all, targetRefs(all, target, own));

export const checkoutsOf = (repository: Repository): Checkout[] => [
  ...linkedWorktrees(repository),
  { ...repository, gitDir: repository.commonDir, repository },
];

/** The checkout, main or linked, that is on a branch, or holds it for a rebase or bisect. */
export async function checkoutOn(repository: Repository, branch: string, except?: Checkout) {
  for (const checkout of checkoutsOf(repository)) {
    if (checkout.gitDir === except?.gitDir || !(await usesBranch(checkout, branch))) continue;
    // The HEAD of a bare repository occupies nothing.
    if (isLinked(checkout) || (await readConfig(repository)).get('core.bare') !== 'true') return checkout;
  }
  return undefined;
}

/** Why a checkout keeps the branch at `tip` from being deleted, if one does. */
export async function whyInUse(repository: Repository, branch: string, tip: string): Promise<string | undefined> {
  const holder = await checkoutOn(repository, branch);
  if (holder) return `it is in use in ${holder.path}`;
  const damaged = checkoutsOf(repository).find((checkout) => lostHeadAt(checkout, tip));
  return damaged && `it may be in use in ${damaged.path}, whose HEAD is damaged`;
}

/**
 * Deletes a branch, with its git config, if it still has `tip` and no checkout uses it. Otherwise it says why the branch
 * stays. It throws if git fails. `along` are updates that happen with the deletion or not at all.
 */
export function deleteBranch(repository: Repository, branch: string, tip: string, along: RefUpdate[] = []) {
  return withRegistry(repository.commonDir, async (): Promise<string | undefined> => {
    const use = await whyInUse(repository, branch, tip);
    if (use) return use;
    const now = await tipOfRef(repository, HEADS + branch);
    if (now && now !== tip) return 'it has moved';
    await updateRefs(repository, now ? [{ ref: HEADS + branch, from: tip }, ...along] : along);
    // If the config cannot be written, the next creation of this name tries again.
    await replaceBranchConfig(repository, branch, []).catch(() => {});
    return undefined;
  });
}

/** As of the last fetch. */
export const differsFromRemote = (all: Branches, branch: string): boolean =>
  ![undefined, all.refs.get(HEADS + branch)?.oid].includes(pushedTip(all, branch));

/** `NAME`, `NAME-restored`, `NAME-restored-2`, ... */
export const suffixOf = (attempt: number): string => ['', '-restored'][attempt] ?? `-restored-${attempt}`;

/** Whether a worktree at `tip` can use the branch. On one that has moved, the newer commits would show as undone. */
export async function isFree(repository: Repository, branch: string, tip: string | undefined, except?: Checkout) {
  const own = HEADS + branch;
  // Git cannot have both `fix` and `fix/one`.
  const clashes = (ref: string) => `${ref}/`.startsWith(`${own}/`) || own.startsWith(`${ref}/`);
  const near = await readRefs(repository, HEADS);
  if (ignoresCase(repository, await readConfig(repository)) && caseTwin(near.keys(), own)) return false;
  if ([...near].some(([ref, { oid }]) => clashes(ref) && (ref !== own || oid !== tip))) return false;
  return !(await checkoutOn(repository, branch, except));
}

/** `wanted` if a worktree at `tip` can use it, or else the first free one of `WANTED-restored` and so on. */
export async function freeBranch(repository: Repository, wanted: string, tip: string | undefined, except?: Checkout) {
  for (let attempt = 0; ; attempt++) {
    const branch = attempt === 0 ? wanted : flat(wanted) + suffixOf(attempt);
    if (await isFree(repository, branch, tip, except)) return branch;
  }
}
