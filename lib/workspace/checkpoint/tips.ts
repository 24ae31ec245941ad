// The life of saved tips. Sessions save them, so that `create` can bring back a branch that something else deleted. Prune
// drops the ones that are merged, along with the branches of ours that they name.
import type { Repository } from '../../git/discover';
import { HEADS, readHead } from '../../git/head';
import { commitsBeyond, LASTING } from '../../git/objects';
import { tipOfRef, updateRefs } from '../../git/refs';
import { log } from '../../state/log';
import { causeOf, Refusal } from '../../system/errors';
import { mapParallel, uniqueBy } from '../../system/lists';
import { DAY_MS } from '../../system/time';
import { type Branches, DELETED, MADE, readBranches, TIPS, targetTips, whyInUse } from '../core/branches';
import { workspacesOf } from '../core/locate';
import { flat, type Member, projectOf, type Workspace } from '../core/model';
import {
  branchNamedBy,
  deleteMerged,
  keepForTrashDays,
  originOf,
  originOfBranch,
  saveTip,
  tipRef,
  watchPush,
} from '../core/origin';
import { checkMerged, proofOfMerge } from '../inspect/merged';

/** The commit at which a member has nothing of its own. For a hand-made worktree, that is the main checkout's. */
async function startOf(member: Member): Promise<string | undefined> {
  const { repository } = member;
  const origin = originOf(member);
  const main = origin ? undefined : await readHead({ gitDir: repository.commonDir, repository });
  return main?.branch && main.branch !== (await readHead(member)).branch
    ? tipOfRef(repository, HEADS + main.branch)
    : origin?.start;
}

export async function saveTips(workspace: Workspace): Promise<void> {
  for (const member of workspace.members) {
    const { repository } = member;
    const { branch } = await readHead(member);
    if (!branch) continue;
    const tip = await tipOfRef(repository, HEADS + branch);
    if (!tip || tip === (await startOf(member))) continue;
    await saveTip(repository, tipRef(workspace, member), branch, tip);
    await watchPush(member, branch, tip);
  }
}

/**
 * The name's saved tip, if that is all that remains of its commits: no branch has it, and it is not merged. `remoteTip`
 * is that of a remote's branch which no tracking ref may show.
 */
export async function loneTipOf(repository: Repository, all: Branches, name: string, remoteTip?: string) {
  const tip = all.refs.get(TIPS + flat(name))?.oid;
  if (!tip || (await commitsBeyond(repository, [tip], LASTING)).size === 0) return undefined;
  return (await proofOfMerge(repository, tip, targetTips(all).concat(remoteTip ?? []))) ? undefined : tip;
}

// The saved tips that have outlived their workspace, and the deletion of our branches that were merged after it went.

/**
 * Each ref under `prefixes` that no workspace has, and whether it is merged. It has a `branch` only if the one that it
 * names is ours and has not moved since.
 */
async function judgeOrphans(repository: Repository, all: Branches, prefixes: string[]) {
  const found = [...all.refs].filter(([ref]) => prefixes.some((prefix) => ref.startsWith(prefix)));
  if (found.length === 0) return [];
  const workspaces = workspacesOf(projectOf(repository));
  const live = new Set(workspaces.flatMap((one) => one.members.map((member) => tipRef(one, member))));
  const orphans = found.filter(([ref]) => !live.has(ref));
  const rows = await mapParallel(orphans, async ([ref, { oid: tip }]) => {
    const { branch: named, isDue } = await branchNamedBy(repository, ref);
    const isUnmoved = named && named !== all.main.name && all.refs.get(HEADS + named)?.oid === tip;
    const origin = isUnmoved ? await originOfBranch(repository, all, named) : undefined;
    const { branch, target } = origin && (origin.ownsBranch || isDue) ? origin : {};
    return { ref, tip, branch, target, targets: targetTips(all, target, branch) };
  });
  return (await checkMerged(repository, rows)).map((row) => ({ ...row, integrated: !!row.proof }));
}

/** The saved tips that no workspace has. `only` says that no branch, tag or remote ref reaches one. */
export async function orphanTips(repository: Repository) {
  const rows = await judgeOrphans(repository, await readBranches(repository), [TIPS]);
  const tips = rows.map(({ tip }) => tip);
  const alone = await commitsBeyond(repository, tips, LASTING);
  return rows.map((row) => ({ ...row, name: row.ref.slice(TIPS.length), only: alone.has(row.tip) }));
}

export async function dropTips(repository: Repository, tips: { ref: string; tip: string }[]): Promise<void> {
  const deletions = tips.map(({ ref, tip }) => ({ ref, from: tip }));
  await updateRefs(repository, deletions);
  for (const { ref, tip } of tips)
    log('empty', repository.path, `dropped the saved tip ${ref.slice(TIPS.length)} (${tip})`);
}

interface DropOptions {
  trashDays: number;
  dryRun?: boolean;
  onFailure(error: unknown): void;
}

/** Lets go of the commits of branches that were deleted `trashDays` ago, and returns the tips that are still held. */
async function expireDeleted(repository: Repository, { refs }: Branches, { trashDays, dryRun }: DropOptions) {
  const all = [...refs].filter(([ref]) => ref.startsWith(DELETED));
  const isOver = (ref: string) => Number.parseInt(ref.slice(DELETED.length), 10) + trashDays * DAY_MS <= Date.now();
  const over = all.flatMap(([ref, { oid }]) => (isOver(ref) ? { ref, from: oid } : []));
  if (!dryRun) await updateRefs(repository, over);
  return new Set(all.flatMap(([ref, { oid }]) => (isOver(ref) ? [] : oid)));
}

/**
 * Deletes the branches of ours that stayed behind and have been merged since, and returns them. A tip that is merged goes
 * too, but not before `trashDays` have passed since we deleted its branch.
 */
export async function dropMerged(repository: Repository, options: DropOptions): Promise<string[]> {
  const { trashDays, dryRun, onFailure } = options;
  const branches = await readBranches(repository);
  const held = await expireDeleted(repository, branches, options);
  const deleted = new Set<string>();
  const rows = await judgeOrphans(repository, branches, [TIPS, MADE]);
  const merged = rows.filter(({ integrated }) => integrated);
  for (const { branch: name, tip, target } of uniqueBy(merged, 'branch')) {
    if (!name) continue;
    try {
      const along = trashDays > 0 ? [keepForTrashDays(tip)] : [];
      const whyKept = dryRun ? whyInUse(repository, name, tip) : deleteMerged(repository, { name, tip, target }, along);
      // While its branch stays, the tip waits for a later prune.
      if (await whyKept) continue;
      if (!dryRun) log('empty', repository.path, `deleted the merged branch ${name} (${tip})`);
      if (trashDays > 0) held.add(tip);
      deleted.add(name);
    } catch (error) {
      onFailure(new Refusal(`the merged branch ${name} stays: ${causeOf(error)}`, 'Prune tries again.'));
    }
  }
  const spent = rows.filter(({ branch }) => !dryRun && (!branch || deleted.has(branch)));
  const tips = spent.filter(({ ref, tip, integrated }) => ref.startsWith(TIPS) && integrated && !held.has(tip));
  await dropTips(repository, tips).catch(onFailure);
  const made = spent.flatMap(({ ref, tip }) => (ref.startsWith(MADE) ? { ref, from: tip } : []));
  await updateRefs(repository, made).catch(onFailure);
  return [...deleted];
}
