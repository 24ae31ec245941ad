import { commitsBeyond } from '../git/objects';
import { log } from '../state/log';
import { describe, orElse, Refusal } from '../system/errors';
import { mapParallel } from '../system/lists';
import { shellQuote } from '../system/text';
import { type Branches, readBranches } from './core/branches';
import { reload } from './core/locate';
import type { Member, Workspace } from './core/model';
import { setTarget, targetOf, wasTipOf } from './core/origin';
import { noteUse } from './hold/holders';
import { inspect, type MemberFacts } from './inspect/inspect';
import { proofOfMerge } from './inspect/merged';
import {
  checkoutToMergeIn,
  type Due,
  fixFirst,
  inTurn,
  type MergeOptions,
  requireNoOperation,
  tryToMerge,
} from './merge/land';
import { workOf } from './merge/next-steps';
import { squashedInto } from './merge/squashed';
import { formsOf, landingOn, targetToMergeInto } from './merge/target';
import { lockAndRecover } from './recover/recover';

export type MemberMerge = Awaited<ReturnType<typeof mergeWorkspace>>['members'][number];

/** A squash would turn the upstream's commits into a part of the task's, and they would come again with the next pull. */
async function refuseUpstreamCommits({ repository }: Member, { branch, tip, landing }: Due): Promise<void> {
  const { onto, upstream, upstreamTip } = landing;
  const count = async (...others: string[]) => (await commitsBeyond(repository, [tip], others)).size;
  if (onto === upstreamTip || (await count(onto)) === (await count(onto, upstreamTip))) return;
  const cause = `${branch} has commits of ${upstream} that ${landing.branch} lacks, and a squash would take them in`;
  throw fixFirst(cause, `Leave out --squash, or pull ${upstream} into ${landing.branch} in ${repository.path}`);
}

/** What has to be merged in one member, or why nothing has. */
async function planMember(member: Member, facts: MemberFacts, branches: Branches, options: MergeOptions) {
  const [target, isChosen] = [options.into ?? targetToMergeInto(member, branches), !!options.into];
  const { path, repository, record } = member;
  if (facts.failures[0]) throw fixFirst(`the state of ${path} is unknown: ${facts.failures[0]}`);
  await requireNoOperation(member);
  if (!facts.branch && facts.unreachable?.length)
    throw fixFirst(`${path} has commits on no branch`, 'Give them one there with `git switch -c BRANCH`');
  const [own] = facts.branches;
  if (!own || own.state === 'unstarted') return 'unstarted';
  if (isChosen && own.name === target)
    throw new Refusal(`${target} is the branch of ${path} itself`, 'Name another with --into.');
  if (own.name === target || (!isChosen && own.state === 'integrated')) return 'integrated';
  const [targets, landing] = [formsOf(branches, target), await landingOn(repository, branches, target)];
  if (!target || !landing)
    throw fixFirst(
      `${repository.path} has no branch ${target ?? 'to merge into'}`,
      'Make it or name another with --into',
    );
  const isMerged = (tip: string) => proofOfMerge(repository, tip, targets);
  if (isChosen && (await isMerged(own.tip))) return 'integrated';
  const { base, missing } = await squashedInto(member, target, landing.onto, own.tip);
  if (base === own.tip) return 'integrated';
  if (missing && (await wasTipOf(repository, own.name, missing))) {
    const cause = `${own.name} was squashed into ${target} and has been rewritten since, so git cannot tell what is new`;
    throw fixFirst(cause, `Run \`git -C ${shellQuote(path)} rebase ${shellQuote(target)}\`, check its files`);
  }
  // The default branch stands in for a target that is gone, unless the merge would bring that target's commits along.
  if (!isChosen && record?.start && record.target && record.target !== target && !(await isMerged(record.start))) {
    const cause = `${repository.path} has no branch ${record.target} any more, and its commits are not in ${target}`;
    throw new Refusal(cause, `To merge them too, add \`--into ${shellQuote(target)}\`.`);
  }
  await inTurn(member, () => checkoutToMergeIn(member, target));
  const due: Due = { branch: own.name, tip: own.tip, landing };
  if (options.squash) await refuseUpstreamCommits(member, due);
  return due;
}

async function mergeLocked(found: Workspace, options: MergeOptions) {
  const { settings, into } = options;
  const workspace = reload(found);
  if (!workspace) throw new Refusal(`another process has just removed ${found.path}`, 'See `treekeep trash`.');
  const inspection = await inspect(workspace, settings);
  const rows = inspection.members.flatMap((facts) => (facts.member ? { member: facts.member, facts } : []));
  const steps = await mapParallel(rows, async ({ member, facts }) => {
    const all = await readBranches(member.repository);
    const target = into ?? targetToMergeInto(member, all);
    return { member, facts, target, plan: await planMember(member, facts, all, options) } as const;
  });
  // The new target is recorded first, so that a merge that stops goes on into the same branch.
  for (const { member, plan } of steps)
    if (into && plan !== 'unstarted' && into !== targetOf(member)) setTarget(member, into);
  const members = [];
  let stop: Refusal | undefined;
  for (const { member, facts, plan, target = null } of steps) {
    const branch = facts.branches[0]?.name ?? null;
    const tried = typeof plan === 'object' && !stop ? await tryToMerge(workspace, member, plan, options) : undefined;
    stop ??= tried?.stop;
    if (tried) log('merge', member.path, stop ? describe(stop) : `merged ${branch} into ${target}`);
    // A member is `waiting` if it comes after the one that stopped the merge.
    const outcome = tried?.outcome ?? (typeof plan === 'object' ? ('waiting' as const) : plan);
    const [{ place }, repository] = [facts, member.repository.path];
    const { conflicts, notes = [] } = tried ?? {};
    members.push({ place, repository, branch, target, outcome, conflicts, notes });
  }
  // The merge has landed, whether or not its time can be noted.
  orElse(() => noteUse(workspace));
  return { members, work: workOf(inspection), stop };
}

/**
 * Throws if nothing was begun; once it has begun, `stop` says what ended it. `work` is what is on no branch, and so was
 * not merged. It never pushes.
 */
export async function mergeWorkspace(workspace: Workspace, options: MergeOptions) {
  try {
    return await lockAndRecover(workspace.project, workspace.name, options.say, () => mergeLocked(workspace, options));
  } catch (error) {
    log('merge', workspace.path, `not merged: ${describe(error)}`);
    throw error;
  }
}
