// Where the commits of a repository's worktrees stand.
import type { Repository } from '../../git/discover';
import { HEADS, occupiedBranch, readHead, shortName } from '../../git/head';
import { commitsBeyond } from '../../git/objects';
import { readReflog, requireWholeReflog } from '../../git/reflog';
import { requireWholeBranch } from '../../git/refs';
import { branchOfRef } from '../../git/remotes';
import { mapParallel } from '../../system/lists';
import { type Branches, oidsOf, readBranches, targetRefs } from '../core/branches';
import type { Member } from '../core/model';
import { originOf } from '../core/origin';
import { checkMerged, type MergedAnswer, type Proof } from './merged';
import { commitsOfNote, unreachableCommits } from './unreachable';
import type { BranchState } from './verdict';

export interface BranchFacts {
  name: string;
  tip: string;
  /** We or Claude Code made it. */
  owned: boolean;
  state: BranchState;
  proof?: Proof;
  /** What `ahead` and `behind` are counted against. */
  target?: string;
  ahead: number;
  behind: number;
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

async function readMember(member: Member, all: Branches) {
  const { repository, gitDir } = member;
  const origin = originOf(member);
  const tipOf = (name?: string) => all.refs.get(`${HEADS}${name}`)?.oid;
  const { branch: attached, detachedAt } = await readHead(member);
  const branch = attached ?? (await occupiedBranch(member));
  if (attached && !tipOf(attached)) requireWholeBranch(repository, attached);
  requireWholeReflog(gitDir);
  const reflog = await readReflog(repository, gitDir, 'HEAD');
  const names = [...new Set([branch, origin?.ownsBranch ? origin.branch : undefined])];
  const targets = oidsOf(all, targetRefs(all, origin?.target));
  const onBranch = new Set([tipOf(branch), ...targets]);
  const branchLog = branch && tipOf(branch) ? await readReflog(repository, repository.commonDir, HEADS + branch) : [];
  for (const { oid } of branchLog) onBranch.add(oid);
  const former = commitsOfNote(reflog).filter((oid) => !onBranch.has(oid));
  const unreachable = await unreachableCommits(repository, {
    current: detachedAt ? [detachedAt] : [],
    former,
    targets,
  });
  const head = detachedAt ?? tipOf(branch);
  const visited = new Set(reflog.map(({ oid }) => oid));
  const facts: CommitFacts = { head, branch, branches: [], unreachable, visited };
  const committed = [...reflog, ...branchLog].some(({ message }) => /^(commit|cherry-pick|revert|am)\b/.test(message));
  // Only a history that is known from its start can show that nothing was committed.
  const untouched =
    !committed && !!(origin?.start || (!origin && branchLog[0]?.message.startsWith('branch: Created from')));
  const questions = names.flatMap((name) => {
    const tip = tipOf(name);
    const refs = targetRefs(all, origin?.target, name);
    return name && tip ? [{ name, tip, refs, targets: oidsOf(all, refs), origin, untouched, facts }] : [];
  });
  return { facts, questions };
}

type Asked = Awaited<ReturnType<typeof readMember>>['questions'][number];

function stateOf({ tip, origin, untouched, refs, name }: Asked, { proof }: MergedAnswer, all: Branches): BranchState {
  const onlyCaughtUp = untouched && (proof === 'same-commit' || proof === 'ancestor');
  if (tip === origin?.start || onlyCaughtUp) return 'unstarted';
  // Without a remote, the default branch has nothing to be merged into.
  return proof || (refs.length === 0 && name === all.main.name) ? 'integrated' : 'unlanded';
}

/** Of a branch's local and remote forms, the one that has most of this branch. */
function nearestTarget({ refs }: Asked, { distances }: MergedAnswer) {
  const rows = refs.map((ref, index) => ({ ref, ahead: 0, behind: 0, ...distances[index] }));
  const forms = rows.filter(({ ref }) => branchOfRef(ref) === branchOfRef(refs[0] ?? ''));
  const [nearest] = forms.sort((a, b) => a.ahead - b.ahead);
  return { target: nearest && shortName(nearest.ref), ahead: nearest?.ahead ?? 0, behind: nearest?.behind ?? 0 };
}

export async function inspectCommits(repository: Repository, members: Member[]): Promise<CommitFacts[]> {
  const all = await readBranches(repository);
  const read = await mapParallel(members, (member) => readMember(member, all));
  const questions = read.flatMap((one) => one.questions);
  const answers = await checkMerged(repository, questions);
  for (const [index, asked] of questions.entries()) {
    const { name, tip, origin, facts } = asked;
    const answer = answers[index] ?? { distances: [] };
    const owned = origin?.ownsBranch === true && origin.branch === name;
    const state = stateOf(asked, answer, all);
    facts.branches.push({ name, tip, owned, state, proof: answer.proof, ...nearestTarget(asked, answer) });
  }
  const unlanded = read.flatMap(({ facts }) => facts.branches).filter(({ state }) => state === 'unlanded');
  if (all.main.remote) {
    const tips = unlanded.map(({ tip }) => tip);
    const unpushed = await commitsBeyond(repository, tips, ['--remotes']);
    for (const branch of unlanded) if (!unpushed.has(branch.tip)) branch.state = 'pushed';
  }
  return read.map(({ facts }) => facts);
}
