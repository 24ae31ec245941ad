// Where the commits of a repository's worktrees stand: merged, pushed, or on no branch. Each step takes all the
// worktrees at once, in a fixed number of git calls.

import type { Repository } from '../../git/discover';
import { HEADS, occupiedBranch, readHead, shortName } from '../../git/head';
import { commitsBeyond, LASTING } from '../../git/objects';
import { formerBranchTips, type ReflogEntry, readReflog, requireWholeReflog, startPointOf } from '../../git/reflog';
import { requireWholeBranch } from '../../git/refs';
import { branchOfRef, fetchesAllBranches, namesRemote, REMOTES } from '../../git/remotes';
import { mapParallel } from '../../system/lists';
import { plural, shellQuote } from '../../system/text';
import { type Branches, oidsOf, pushedTip, readBranches, targetRefs, targetTips } from '../core/branches';
import type { Member } from '../core/model';
import { originOf, pushNoteOf, squashedTipIn, targetOf } from '../core/origin';
import { checkMerged, isByHistory, type MergedAnswer, type Proof } from './merged';
import type { BranchState } from './verdict';

export interface BranchFacts {
  name: string;
  tip: string;
  state: BranchState;
  /** We or Claude Code made it. */
  owned: boolean;
  proof?: Proof;
  /** What `ahead` and `behind` are counted against. */
  target?: string;
  ahead: number;
  behind: number;
  /** The commit that a tracking ref shows it pushed at, which is worth a note. */
  seenPushedAt?: string;
  /** Why it is `unlanded`, where "neither merged nor pushed" might be false. */
  reason?: string;
}

export interface CommitFacts {
  head?: string;
  /** The branch that it occupies, which may be unborn. */
  branch?: string;
  /** That branch, then the one it was created on, if it has left that. */
  branches: BranchFacts[];
  unreachable: string[];
  /** Every commit that HEAD has been at. */
  visited: Set<string>;
}

/** The facts that need no comparison of branches, and a question for `checkMerged` about each of the member's branches. */
async function readMember(member: Member, all: Branches, more: string[]) {
  const { repository, gitDir } = member;
  const [origin, target] = [originOf(member), targetOf(member)];
  const tipOf = (name?: string) => all.refs.get(`${HEADS}${name}`)?.oid;
  const { branch: attached, detachedAt } = await readHead(member);
  const branch = attached ?? (await occupiedBranch(member));
  if (attached && !tipOf(attached)) requireWholeBranch(repository, attached);
  requireWholeReflog(gitDir);
  const reflog = await readReflog(repository, gitDir, 'HEAD');
  const branchLog = tipOf(branch) ? await readReflog(repository, repository.commonDir, HEADS + branch) : [];
  const targets = targetTips(all, target);
  const onBranch = new Set([tipOf(branch), ...targets, ...branchLog.map(({ oid }) => oid)]);
  const former = commitsOfNote(reflog).filter((oid) => !onBranch.has(oid));
  const current = detachedAt ? [detachedAt] : [];
  const unreachable = await unreachableCommits(repository, { current, former, targets });
  const visited = new Set(reflog.map(({ oid }) => oid));
  const facts: CommitFacts = { head: detachedAt ?? tipOf(branch), branch, branches: [], unreachable, visited };
  const committed = [...reflog, ...branchLog].some(({ message }) => /^(commit|cherry-pick|revert|am)\b/.test(message));
  // Only a history that is known from its start can show that nothing was committed.
  const untouched = !committed && !!(origin?.start || (!origin && startPointOf(branchLog)));
  const questions = [...new Set([branch, origin?.ownsBranch ? origin.branch : undefined, ...more])].flatMap((name) => {
    const [tip, refs] = [tipOf(name), targetRefs(all, target, name)];
    return name && tip ? { member, name, tip, refs, targets: oidsOf(all, refs), origin, untouched, facts } : [];
  });
  return { facts, questions };
}

type Answered = Awaited<ReturnType<typeof readMember>>['questions'][number] & MergedAnswer;

function stateOf({ tip, origin, untouched, refs, name, proof }: Answered, all: Branches): BranchState {
  if (tip === origin?.start || (untouched && isByHistory(proof))) return 'unstarted';
  // Without a remote, the default branch has nothing to be merged into.
  return proof || (refs.length === 0 && name === all.main.name) ? 'integrated' : 'unlanded';
}

/**
 * The target has a local form and remote ones. `ahead` is counted against the one that has most of this branch, and
 * `behind` counts what any of them has.
 */
function distanceOf({ refs, distances }: Answered, all: Branches) {
  const [first = ''] = refs;
  const rows = refs.map((ref, index) => ({ ref, ahead: 0, missing: [], ...distances[index] }));
  const namesakes = rows.filter(({ ref }) => branchOfRef(ref) === branchOfRef(first));
  const forms = [...namesakes, ...rows.filter(({ ref }) => ref === all.refs.get(first)?.upstream)];
  const [nearest] = namesakes.sort((a, b) => a.ahead - b.ahead);
  const behind = new Set(forms.flatMap(({ missing }) => missing)).size;
  return { target: nearest && shortName(nearest.ref), ahead: nearest?.ahead ?? 0, behind };
}

/** If the worktree switched from one branch to a second that contains it, merging the second merges the first too. */
async function addMergedAlong(repository: Repository, members: CommitFacts[]): Promise<void> {
  const pairs = members.flatMap(({ branches: [current, ...others] }) =>
    others.flatMap((left) => (current?.state === 'integrated' && left.state === 'unlanded' ? { current, left } : [])),
  );
  const tipsOf = (side: 'current' | 'left') => pairs.map((pair) => pair[side].tip);
  const apart = await commitsBeyond(repository, tipsOf('left'), tipsOf('current'));
  for (const { left } of pairs) if (!apart.has(left.tip)) left.state = 'integrated';
}

/** Whether the branch's upstream was deleted, and no note tells that the branch went on after its last push. */
function isGoneWithoutNote({ refs }: Branches, member: Member, name: string): boolean {
  const upstream = refs.get(HEADS + name)?.upstream;
  if (!upstream?.startsWith(REMOTES) || refs.has(upstream)) return false;
  // A branch that was renamed keeps its upstream, and its note has the old name.
  return ![name, branchOfRef(upstream)].includes(pushNoteOf(member)?.branch ?? '');
}

function unfetchedReason({ name, ahead }: BranchFacts, remote = 'origin'): string {
  const fetch = ['git', 'fetch', remote, `+${name}:${REMOTES}${remote}/${name}`].map(shellQuote).join(' ');
  const cause = `this clone does not fetch ${remote}/${name}, so git keeps no record of a push`;
  return `${plural(ahead, 'commit')} on ${name}, not merged, and ${cause} (if it is pushed, run \`${fetch}\`)`;
}

/** Finds the unmerged branches that were pushed. Prune may then remove their worktrees, but it keeps the branches. */
async function addPushes(repository: Repository, all: Branches, rows: { member: Member; branch: BranchFacts }[]) {
  const unlanded = rows.filter(({ branch }) => branch.state === 'unlanded');
  if (unlanded.length === 0 || !(all.main.remote || namesRemote(repository))) return;
  const tips = unlanded.map(({ branch }) => branch.tip);
  const unpushed = await commitsBeyond(repository, tips, ['--remotes']);
  const noted = unlanded.flatMap(
    ({ member, branch }) => (unpushed.has(branch.tip) && pushNoteOf(member)?.commit) || [],
  );
  const neverPushed = noted.length > 0 ? await commitsBeyond(repository, tips, ['--remotes', ...noted]) : unpushed;
  const isNarrow = namesRemote(repository) && !fetchesAllBranches(repository);
  for (const { member, branch } of unlanded) {
    if (!unpushed.has(branch.tip)) branch.seenPushedAt = branch.tip;
    if (!neverPushed.has(branch.tip)) branch.state = 'pushed';
    else if (isGoneWithoutNote(all, member, branch.name)) branch.state = 'gone';
    else {
      branch.seenPushedAt = pushedTip(all, branch.name);
      if (isNarrow) branch.reason = unfetchedReason(branch, all.main.remote);
    }
  }
}

/** The facts of each member, in order. `more` names further branches to judge. */
export async function inspectCommits(repository: Repository, members: Member[], more: string[] = []) {
  const all = await readBranches(repository);
  const read = await mapParallel(members, (member) => readMember(member, all, more));
  const questions = read.flatMap((one) => one.questions);
  const rows = [];
  for (const answer of await checkMerged(repository, questions)) {
    if (!answer.proof && answer.tip === (await squashedTipIn(answer.member, answer.targets))) answer.proof = 'recorded';
    const { member, name, tip, origin, proof, targets } = answer;
    const owned = origin?.ownsBranch === true && origin.branch === name;
    const branch: BranchFacts = { name, tip, owned, state: stateOf(answer, all), proof, ...distanceOf(answer, all) };
    // A start that was fetched into no ref is the remote's commit, and so does not count as ahead.
    if (origin?.borrowed && origin.start)
      branch.ahead = (await commitsBeyond(repository, [tip], [origin.start, ...targets])).size;
    answer.facts.branches.push(branch);
    rows.push({ member, branch });
  }
  const results = read.map(({ facts }) => facts);
  await addMergedAlong(repository, results);
  await addPushes(repository, all, rows);
  return results;
}

// Commits that only a worktree's HEAD, or its reflog, knows of.

/** The commits of a HEAD reflog, less the steps of a rebase that has ended and what an amend replaced. */
export function commitsOfNote(reflog: ReflogEntry[]): string[] {
  const noted: string[] = [];
  let rebaseFrom: number | undefined;
  for (const { oid, message } of reflog) {
    const step = /^(?:rebase|pull)\b[^:]*\((start|finish|abort)\)/.exec(message)?.[1];
    if (step === 'start') rebaseFrom = noted.length;
    else if (step) noted.length = rebaseFrom ?? noted.length;
    if (step !== 'start' && (step || message.startsWith('checkout:'))) rebaseFrom = undefined;
    const replaced = message.startsWith('commit (amend)') ? noted.at(-1) : undefined;
    while (replaced && noted.at(-1) === replaced) noted.pop();
    noted.push(oid);
  }
  return noted;
}

interface Suspects {
  /** Commits that HEAD is at: work unless they last elsewhere. */
  current: string[];
  /** Commits that HEAD was at: also excused by a branch's reflog, since the branch has left them behind. */
  former: string[];
  targets: string[];
}

/** The newest of the suspects that no branch, tag or remote ref reaches, and that are not merged. */
export async function unreachableCommits(repository: Repository, { current, former, targets }: Suspects) {
  const beyond = await commitsBeyond(repository, [...current, ...former], LASTING);
  if (beyond.size === 0) return [];
  const unexcused = await commitsBeyond(repository, former, [...LASTING, ...(await formerBranchTips(repository))]);
  const suspects = [...new Set([...current, ...former.filter((oid) => unexcused.has(oid))])];
  const reached = new Set(suspects.flatMap((oid) => beyond.get(oid) ?? []));
  for (const oid of reached) for (const parent of beyond.get(oid) ?? []) reached.add(parent);
  const tips = suspects.filter((oid) => beyond.has(oid) && !reached.has(oid));
  const questions = tips.map((tip) => ({ tip, targets }));
  return (await checkMerged(repository, questions)).flatMap(({ tip, proof }) => (proof ? [] : tip));
}
