// The saved tips that no workspace stands behind.
import type { Repository } from '../git/discover';
import { HEADS } from '../git/head';
import { commitsBeyond, LASTING } from '../git/objects';
import { updateRefs } from '../git/refs';
import { log } from '../state/log';
import { mapParallel } from '../system/parallel';
import { checkoutOn, deleteBranch } from './branches';
import { integration } from './inspect/integration';
import { type Branches, oidsOf, readBranches, targetRefs } from './inspect/targets';
import { workspacesOf } from './locate';
import { projectOf } from './model';
import { type Origin, originFromReflog } from './origin';
import { branchOfTip, TIPS, tipRef } from './tips';

export interface SavedTip {
  name: string;
  oid: string;
  integrated: boolean;
  /** No branch, tag or remote ref reaches it. */
  only: boolean;
  /** The branch that it was saved from, if we made that and it has not moved since. */
  branch?: string;
}

async function ownBranch(repository: Repository, { refs, main }: Branches, ref: string, oid: string) {
  const branch = await branchOfTip(repository, ref);
  if (!branch || branch === main.name || refs.get(HEADS + branch)?.oid !== oid) return undefined;
  const origin = await originFromReflog(repository, branch);
  return origin.ownsBranch ? origin : undefined;
}

export async function orphanTips(repository: Repository): Promise<SavedTip[]> {
  const branches = await readBranches(repository);
  const live = new Set(
    workspacesOf(projectOf(repository)).flatMap((one) => one.members.map((member) => tipRef(one, member))),
  );
  const tips = [...branches.refs].filter(([ref]) => ref.startsWith(TIPS) && !live.has(ref));
  const origins = await mapParallel(tips, ([ref, { oid }]) => ownBranch(repository, branches, ref, oid));
  const targetsOf = (origin?: Origin) => oidsOf(branches, targetRefs(branches, origin?.target, origin?.branch));
  const answers = await integration(
    repository,
    tips.map(([, { oid }], index) => ({ tip: oid, targets: targetsOf(origins[index]) })),
  );
  const alone = await commitsBeyond(
    repository,
    tips.map(([, { oid }]) => oid),
    LASTING,
  );
  return tips.map(([ref, { oid }], index) => ({
    name: ref.slice(TIPS.length),
    oid,
    integrated: !!answers[index]?.proof,
    only: alone.has(oid),
    branch: origins[index]?.branch,
  }));
}

export async function dropTips(repository: Repository, tips: SavedTip[]): Promise<void> {
  await updateRefs(
    repository,
    tips.map(({ name, oid }) => ({ ref: TIPS + name, from: oid })),
  );
  for (const { name, oid } of tips) log('empty', repository.path, `dropped the saved tip ${name} (${oid})`);
}

/** Drops the tips that have landed, with the branches of ours that stayed behind for them. Returns those branches. */
export async function dropLanded(repository: Repository, dryRun?: boolean): Promise<string[]> {
  const landed: SavedTip[] = [];
  for (const tip of (await orphanTips(repository)).filter(({ integrated }) => integrated)) {
    const { branch, oid } = tip;
    // While its branch is checked out, the tip waits for a later prune.
    if (branch && (dryRun ? await checkoutOn(repository, branch) : !(await deleteBranch(repository, branch, oid))))
      continue;
    if (branch && !dryRun) log('empty', repository.path, `deleted the merged branch ${branch} (${oid})`);
    landed.push(tip);
  }
  if (!dryRun) await dropTips(repository, landed);
  return landed.flatMap(({ branch }) => branch ?? []);
}
