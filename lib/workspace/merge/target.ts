// Where a member's commits are to land.

import type { Repository } from '../../git/discover';
import { HEADS, shortName } from '../../git/head';
import { isContainedIn } from '../../git/refs';
import { refsOfBranch } from '../../git/remotes';
import { type Branches, oidsOf } from '../core/branches';
import type { Member } from '../core/model';
import { targetOf } from '../core/origin';

/** The member's target, if that is still there, else its repository's default branch. */
export function targetToMergeInto(member: Member, { refs, main }: Branches): string | undefined {
  const target = targetOf(member);
  return target && refsOfBranch(refs, target, main.remote).length > 0 ? target : main.name;
}

/** The commits of a branch's local and remote forms. */
export const formsOf = (all: Branches, branch?: string): string[] =>
  branch ? oidsOf(all, refsOfBranch(all.refs, branch, all.main.remote)) : [];

export type Landing = NonNullable<Awaited<ReturnType<typeof landingOn>>>;

/** The branch is at `from`, and a merge goes `onto` that, or onto its upstream if it is only behind. */
export async function landingOn(repository: Repository, all: Branches, branch = '') {
  const refs = refsOfBranch(all.refs, branch, all.main.remote);
  const [from, second] = oidsOf(all, refs);
  if (!from) return undefined;
  const isLocal = refs[0] === HEADS + branch;
  const upstream = shortName(refs[isLocal ? 1 : 0] ?? '');
  const upstreamTip = second ?? from;
  const isBehind = upstreamTip !== from && (await isContainedIn(repository, from, upstreamTip));
  return { branch, from, onto: isBehind ? upstreamTip : from, isLocal, upstream, upstreamTip };
}
