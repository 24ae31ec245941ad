// The saved tips that no workspace stands behind.
import type { Repository } from '../git/discover';
import { commitsBeyond, LASTING } from '../git/objects';
import { updateRefs } from '../git/refs';
import { log } from '../state/log';
import { integration } from './inspect/integration';
import { oidsOf, readBranches, targetRefs } from './inspect/targets';
import { workspacesOf } from './locate';
import { projectOf } from './model';
import { TIPS, tipRef } from './tips';

export interface SavedTip {
  name: string;
  oid: string;
  integrated: boolean;
  /** No branch, tag or remote ref reaches it. */
  only: boolean;
}

export async function orphanTips(repository: Repository): Promise<SavedTip[]> {
  const branches = await readBranches(repository);
  const live = new Set(
    workspacesOf(projectOf(repository)).flatMap((one) => one.members.map((member) => tipRef(one, member))),
  );
  const tips = [...branches.refs].filter(([ref]) => ref.startsWith(TIPS) && !live.has(ref));
  const targets = oidsOf(branches, targetRefs(branches));
  const answers = await integration(
    repository,
    tips.map(([, { oid }]) => ({ tip: oid, targets })),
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
  }));
}

export async function dropTips(repository: Repository, tips: SavedTip[]): Promise<void> {
  await updateRefs(
    repository,
    tips.map(({ name, oid }) => ({ ref: TIPS + name, from: oid })),
  );
  for (const { name, oid } of tips) log('empty', repository.path, `dropped the saved tip ${name} (${oid})`);
}
