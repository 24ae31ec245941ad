// Merges a workspace's branches, member by member. Whatever can be refused beforehand is refused before the first one is
// merged. A second run finds what is done in the branches.

import { join } from 'node:path';
import type { Checkout } from '../git/discover';
import { readMessages } from '../git/graph';
import { operationIn } from '../git/head';
import { scanIndex } from '../git/index-file';
import {
  asIfMerged,
  type Merge,
  mergeInCheckout,
  mergeOntoBranch,
  pathsInTheWay,
  pathsWritten,
  previewMerge,
  stagedSince,
  takeBackMerge,
} from '../git/merge';
import { commitsBeyond, writeCommit } from '../git/objects';
import { isContainedIn } from '../git/refs';
import { strictStatus } from '../git/status';
import { log } from '../state/log';
import type { Settings } from '../state/settings';
import { causeOf, describe, hintOf, orElse, Refusal } from '../system/errors';
import { requireSandboxAllows } from '../system/files';
import { mapParallel } from '../system/lists';
import { sandboxAround } from '../system/sandbox';
import { shellQuote, someOf } from '../system/text';
import { type Branches, checkoutOn, readBranches } from './core/branches';
import { dropIntent, withProjectMutex, writeIntent } from './core/intent';
import { reload } from './core/locate';
import { type Member, projectOf, type Say, type Workspace } from './core/model';
import { setTarget, targetOf } from './core/origin';
import { noteUse } from './hold/holders';
import { inspect, type MemberFacts } from './inspect/inspect';
import { proofOfMerge } from './inspect/merged';
import { workOf } from './merge/next-steps';
import { promptOf } from './merge/outlook';
import { formsOf, type Landing, landingOn, noteSquash, squashedInto, targetToMergeInto } from './merge/target';
import { lockAndRecover } from './recover/recover';

interface MergeOptions {
  settings: Settings;
  say: Say;
  /** Replaces each member's own target. */
  into?: string;
  squash?: boolean;
  message?: string;
}

export type MemberMerge = Awaited<ReturnType<typeof mergeWorkspace>>['members'][number];

/** A merge that has to be made. */
interface Due {
  branch: string;
  tip: string;
  landing: Landing;
}

/** Tasks land one at a time. The wait is long because another's merge may be running git hooks. */
const inTurn = <T>({ repository }: Member, action: () => Promise<T>) =>
  withProjectMutex(projectOf(repository), 'merge', action, 540_000);

const fixFirst = (cause: string, remedy = 'Fix that') => new Refusal(cause, `${remedy}, and merge again.`);

async function requireNoOperation(checkout: Checkout): Promise<void> {
  const operation = await operationIn(checkout);
  if (operation) throw fixFirst(`a ${operation} is under way in ${checkout.path}`, 'Finish or abort it');
}

function refuseChanges({ path }: Checkout, target: string, changed: string[], what: string): void {
  const files = someOf(changed);
  if (files)
    throw fixFirst(`${target} is checked out in ${path}, which has ${what} (${files})`, 'Commit or stash them');
}

/** The checkout that is on the target, if there is one. Throws if anything is staged there. */
async function checkoutToMergeIn({ repository }: Member, target: string): Promise<Checkout | undefined> {
  const checkout = await checkoutOn(repository, target);
  if (!checkout) return undefined;
  requireSandboxAllows([checkout.path, checkout.gitDir]);
  await requireNoOperation(checkout);
  refuseChanges(checkout, target, await stagedSince(checkout, 'HEAD'), 'staged changes');
  return checkout;
}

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
  if ((await squashedInto(member, landing.onto, own.tip)) === own.tip) return 'integrated';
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

/** The task's only commit message, or else its task line and the subjects. */
async function squashMessage(workspace: Workspace, { repository }: Member, { branch, tip }: Due, ours: string) {
  const commits = await readMessages(repository, ['--no-merges', '--topo-order'], [tip, `^${ours}`]);
  if (commits.length === 1 && commits[0]?.subject) return commits[0].message.trim();
  const title = promptOf(workspace) ?? (commits[0]?.subject || `Squash branch '${branch}'`);
  return [title, '', ...commits.toReversed().map(({ subject }) => `* ${subject}`)].join('\n').trim();
}

/** Returns the files that conflict, if any do. Then nothing was changed. */
async function mergeMember(workspace: Workspace, member: Member, due: Due, options: MergeOptions) {
  const [{ project, name, path }, { repository }, { squash }] = [workspace, member, options];
  const { branch, from, onto, isLocal } = due.landing;
  const checkout = await checkoutToMergeIn(member, branch);
  const ours = await asIfMerged(repository, onto, squash ? await squashedInto(member, onto, due.tip) : undefined);
  const { tree, conflicts } = await previewMerge(checkout ?? repository, ours, due.tip);
  if (conflicts) return conflicts;
  // Git knows nothing of an earlier squash, so it is handed the result.
  const theirs = ours === onto ? due.tip : await writeCommit(repository, tree, [onto], due.branch);
  const merge: Merge = { branch, from, onto, theirs, tree };
  const usual = () =>
    squash ? squashMessage(workspace, member, due, ours) : `Merge branch '${due.branch}' into ${branch}`;
  const style = { squash, message: options.message ?? (await usual()) };
  if (!checkout) return void (await mergeOntoBranch(repository, merge, style, !isLocal));

  const written = await pathsWritten(checkout, merge);
  if (sandboxAround()) requireSandboxAllows([...written].map((file) => join(checkout.path, file)));
  const edits = (await strictStatus(checkout)).filter(({ kind }) => kind !== 'untracked' && kind !== 'ignored');
  // When git refuses a merge for an edit that assume-unchanged hides, it also wipes that edit.
  const { hiddenEdits } = await scanIndex(checkout);
  const touched = [...edits.map((edit) => edit.path), ...hiddenEdits].filter((file) => written.has(file));
  refuseChanges(checkout, branch, touched, 'uncommitted changes to files that the merge writes');
  const inTheWay = new Set((await mapParallel([onto, tree], (one) => pathsInTheWay(checkout, one))).flat());
  const cause = `it would overwrite files that git does not track (${someOf([...inTheWay])})`;
  if (inTheWay.size > 0) throw fixFirst(cause, `Move them out of ${checkout.path}`);
  writeIntent(project, { op: 'merge', name, path, checkout: checkout.path, ...merge });
  try {
    await mergeInCheckout(checkout, merge, style);
  } catch (error) {
    // If this fails too, the intent stays, and the next command takes it up.
    const { saved } = await takeBackMerge(checkout, merge);
    dropIntent(project, name);
    if (saved)
      options.say(`Files of the merge were edited meanwhile, and are put back too. To see them: git show ${saved}`);
    throw error;
  }
  dropIntent(project, name);
}

/** What the user should know of the target's upstream after a merge. */
async function upstreamNotes({ repository }: Member, landing: Landing, all: Branches, { baseRef }: Settings) {
  const { branch, from, onto, upstream, upstreamTip } = landing;
  const isBase = baseRef === upstream || (baseRef === 'fresh' && branch === all.main.name);
  const hasDiverged = onto !== upstreamTip && !(await isContainedIn(repository, upstreamTip, onto));
  return [
    ...(onto === from ? [] : [`${branch} was behind ${upstream}, and was fast-forwarded first.`]),
    ...(hasDiverged ? [`${branch} and ${upstream} have diverged, so pull before you push.`] : []),
    ...(upstream && isBase ? [`New worktrees start from ${upstream}, and lack this until you push ${branch}.`] : []),
  ];
}

/** `stop` says why the member was not merged. */
async function tryToMerge(workspace: Workspace, member: Member, due: Due, options: MergeOptions) {
  const [{ branch }, { repository }] = [due, member];
  // The target is read again, since another task may have landed meanwhile.
  const merge = async () => {
    const all = await readBranches(repository);
    const landing = (await landingOn(repository, all, due.landing.branch)) ?? due.landing;
    const conflicts = await mergeMember(workspace, member, { ...due, landing }, options);
    // The merge has landed, whether or not that can be noted.
    if (!conflicts && options.squash) await noteSquash(member, due.tip, landing.branch).catch(() => {});
    return { landing, conflicts, notes: conflicts ? [] : await upstreamNotes(member, landing, all, options.settings) };
  };
  try {
    const { landing, conflicts, notes } = await inTurn(member, merge);
    if (!conflicts) return { outcome: 'merged', notes } as const;
    const target = landing.isLocal && landing.onto === landing.from ? landing.branch : landing.upstream;
    const cause = `${branch} conflicts with ${target} in ${member.repository.path}: ${someOf(conflicts, 20)}`;
    const command = `git -C ${shellQuote(member.path)} merge ${shellQuote(target)}`;
    return { outcome: 'conflict', conflicts, stop: fixFirst(cause, `Resolve it with \`${command}\`, commit`) } as const;
  } catch (error) {
    const cause = `${branch} was not merged in ${member.repository.path}: ${causeOf(error)}`;
    return { outcome: 'failed', stop: new Refusal(cause, hintOf(error) || 'Fix that, and merge again.') } as const;
  }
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
