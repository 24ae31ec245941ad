// Where a member's commits are to land.

import { join } from 'node:path';
import type { Repository } from '../../git/discover';
import { HEADS, shortName } from '../../git/head';
import { isContainedIn, tipOfRef } from '../../git/refs';
import { refsOfBranch } from '../../git/remotes';
import { readIfWhole, updateRecord } from '../../state/records';
import { is, shaped } from '../../system/shape';
import { makeOneDir } from '../../system/write';
import { type Branches, oidsOf } from '../core/branches';
import type { Member } from '../core/model';
import { ownDir } from '../core/model';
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

// Git keeps no link from a squash to the commits that it stands for, so a second one would start over.
const isSquashNote = shaped({ tip: is.oid, commit: is.oid });
const squashFile = ({ gitDir }: Member) => join(ownDir(gitDir), 'squashed.json');

/** Notes that `branch` has just taken the member's `tip` in a squash. */
export async function noteSquash(member: Member, tip: string, branch: string): Promise<void> {
  const commit = await tipOfRef(member.repository, HEADS + branch);
  makeOneDir(ownDir(member.gitDir));
  updateRecord(squashFile(member), { tip, commit }, { overDamaged: true });
}

/** The member's commit that was last squashed, if `onto` has that squash and the member's `tip` has not merged it. */
export async function squashedInto(member: Member, onto: string, tip: string): Promise<string | undefined> {
  const note = readIfWhole(squashFile(member), isSquashNote);
  if (!note) return undefined;
  // Git may have collected a commit that was rewritten since.
  const has = (head: string, commit: string) => isContainedIn(member.repository, commit, head).catch(() => false);
  const holds = (await has(onto, note.commit)) && (await has(tip, note.tip)) && !(await has(tip, note.commit));
  return holds ? note.tip : undefined;
}
