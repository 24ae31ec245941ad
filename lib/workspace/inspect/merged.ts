// Whether a branch's changes are in a target, by git alone. A wrong yes deletes a branch, so doubt means no.
// Every step takes all the branches of a repository at once, in a fixed number of git calls.

import type { Repository } from '../../git/discover';
import { type Commit, type Fork, forksFrom, readGraph } from '../../git/graph';
import { addingNothing } from '../../git/merge';
import { type Diff, patchIds, touchedFiles } from '../../git/patches';
import { groupBy, remembering } from '../../system/lists';
import { fields } from '../../system/text';

export type Proof =
  'same-commit' | 'ancestor' | 'no-added-changes' | 'same-tree' | 'trial-merge' | 'patch-id' | 'recorded';

export interface MergedAnswer {
  proof?: Proof;
  /** For each target: how many commits only the branch has, and the commits that only the target has. */
  distances: { ahead: number; missing: Commit[] }[];
}

/** One branch against one target, where the commit graph proves nothing. The cases of one branch share their `answer`. */
interface Case extends Required<Fork> {
  answer: MergedAnswer;
  tip: Commit;
  target: Commit;
}

const MOST_OWN_COMMITS = 100;
const MOST_TARGET_COMMITS = 2000;
const MOST_LANDINGS = 10;

const unproven = (cases: Case[]) => cases.filter(({ answer }) => !answer.proof);
const plain = (commits: Commit[]) => commits.filter(({ isMerge }) => !isMerge);
const recent = (c: Case) => plain(c.missing.slice(0, MOST_TARGET_COMMITS));
const steps = ({ own }: Case) => (own.length > MOST_OWN_COMMITS || own.some(({ isMerge }) => isMerge) ? [] : own);
const singles = (commits: Commit[]): Diff[] => [...new Set(commits)].map(({ oid }) => ({ to: oid }));
const wholes = (cases: Case[]) => [...new Map(cases.map((c) => [c.tip, { to: c.tip.oid, from: c.base.oid }])).values()];

/**
 * Proves the cases whose branch merges into the target without changing it. The branch may since have undone a part of
 * what the target took, so the merge must also add nothing when it is based on each of the branch's earlier commits.
 */
async function proveByMerge(repository: Repository, cases: Case[]): Promise<void> {
  const trialOf = (one: Case, base?: Commit) => ({ ours: one.target, theirs: one.tip, base, one });
  const whole = unproven(cases).flatMap((one) => (one.own.length > MOST_OWN_COMMITS ? [] : trialOf(one)));
  const likely = (await addingNothing(repository, whole)).map(({ one }) => one);
  const trials = likely.flatMap((one) => one.own.slice(1).map((base) => trialOf(one, base)));
  const passed = groupBy(await addingNothing(repository, trials), ({ one }) => one);
  for (const one of likely) if ((passed.get(one)?.length ?? 0) === one.own.length - 1) one.answer.proof = 'trial-merge';
}

/** Keys by which changes are compared: one for each branch's whole change, by its tip, and one for each commit. */
interface Keys {
  whole: Map<string, string>;
  single: Map<string, string>;
}

/** The newest of the target's commits that match the branch: whole, as a squash, or one by one, as a rebase. */
function match(c: Case, { whole, single }: Keys): Commit | undefined {
  const pool = recent(c).toReversed();
  const take = (key?: string) => {
    const index = key === undefined ? -1 : pool.findIndex(({ oid }) => single.get(oid) === key);
    return index < 0 ? [] : pool.splice(index, 1);
  };
  const [squash] = take(whole.get(c.tip.oid));
  const picks = squash ? [] : steps(c).flatMap(({ oid }) => take(single.get(oid)));
  return squash ?? (picks.length === c.own.length ? picks.sort((a, b) => a.order - b.order)[0] : undefined);
}

async function proveByPatch(repository: Repository, cases: Case[], files: Keys): Promise<void> {
  // Comparing the names of the changed files is cheap, and leaves only a few commits whose patches must be read.
  const likely = cases.filter((c) => match(c, files));
  const filesOf = ({ oid }: Commit) => files.single.get(oid);
  const wanted = new Set(likely.flatMap((c) => [files.whole.get(c.tip.oid), ...steps(c).map(filesOf)]));
  const candidates = likely.flatMap((c) => [...steps(c), ...recent(c)]).filter((one) => wanted.has(filesOf(one)));
  const ids = {
    whole: await patchIds(repository, wholes(likely)),
    single: await patchIds(repository, singles(candidates)),
  };
  // A patch id has no line numbers, so the same edit to an identical passage elsewhere would match. A merge tells.
  const trials = likely.flatMap((c) => {
    const ours = match(c, ids);
    return ours ? { ours, theirs: c.tip, answer: c.answer } : [];
  });
  for (const { answer } of await addingNothing(repository, trials)) answer.proof ??= 'patch-id';
}

/** Returns a test of whether a commit touches all of `files`. */
function touchesAll({ single }: Keys, files = ''): (commit: Commit) => boolean {
  const names = fields(files);
  const first = `${names[0]}\0`;
  return ({ oid }) => {
    const touched = single.get(oid) ?? '';
    const all = touched.includes(first) && new Set(fields(touched));
    return all && names.every((name) => all.has(name));
  };
}

/** Where the branch may have been merged: the first commits that touch all of its files, or just those of its last step. */
function landings(c: Case, files: Keys): Commit[] {
  const [isWhole, last] = [touchesAll(files, files.whole.get(c.tip.oid)), files.single.get(c.tip.oid)];
  const fits = (commit: Commit) => (files.single.get(commit.oid) ?? '') === last || isWhole(commit);
  return recent(c).filter(fits).slice(-MOST_LANDINGS);
}

/** The proofs that need more than the commit graph. */
async function prove(repository: Repository, all: Case[]): Promise<void> {
  await proveByMerge(repository, all);
  // The target may have changed the same lines since, so look for the moment at which it took the branch.
  for (const target of new Set(all.map((c) => c.target))) {
    const cases = unproven(all).filter((c) => c.target === target);
    const files = {
      whole: await touchedFiles(repository, wholes(cases)),
      single: await touchedFiles(repository, singles(cases.flatMap((c) => [...steps(c), ...recent(c)]))),
    };
    await proveByPatch(repository, cases, files);
    const earlier = unproven(cases).flatMap((c) =>
      landings(c, files).flatMap((commit) => (commit === target ? [] : { ...c, target: commit })),
    );
    await proveByMerge(repository, earlier);
  }
}

/** Steps back over empty commits, and over merges that only caught up with the target. */
function lastChange(tip: Commit, own: Set<Commit>): Commit {
  for (let commit = tip; ; ) {
    const same = own.has(commit) ? commit.parents.find(({ tree }) => tree === commit.tree) : undefined;
    const others = commit.parents.filter((parent) => parent !== same && own.has(parent));
    if (!same || others.length > (own.has(same) ? 0 : 1)) return commit;
    commit = others[0] ?? same;
  }
}

/** Returns each question with its answer. `tip` and `targets` are ids of commits. */
export async function checkMerged<Question extends { tip: string; targets: string[] }>(
  repository: Repository,
  questions: Question[],
): Promise<(Question & MergedAnswer)[]> {
  const asked = questions.filter(({ tip, targets }) => targets.some((target) => target !== tip));
  const graph = await readGraph(repository, [...new Set(asked.flatMap(({ tip, targets }) => [tip, ...targets]))]);
  const forksOf = remembering(forksFrom);
  const cases: Case[] = [];
  const answers = questions.map((question) => {
    const answer: Question & MergedAnswer = { ...question, proof: undefined, distances: [] };
    if (question.targets.includes(question.tip)) answer.proof = 'same-commit';
    for (const oid of question.targets) {
      const [head, target] = [graph.get(question.tip), graph.get(oid)];
      const whole = head && target && forksOf(target)(head);
      answer.distances.push({ ahead: whole?.own.length ?? 0, missing: whole?.missing ?? [] });
      if (!whole) continue;
      const tip = lastChange(head, new Set(whole.own));
      const { own, base, missing } = tip === head ? whole : forksOf(target)(tip);
      if (own.length === 0) answer.proof ??= tip === head ? 'ancestor' : 'no-added-changes';
      // A branch that added something and took it out again has a history that the target lacks.
      else if (!base || tip.tree === base.tree) continue;
      else if (tip.tree === target.tree) answer.proof ??= 'same-tree';
      else if (missing[0]) cases.push({ answer, tip, target, own, base, missing });
    }
    return answer;
  });
  await prove(repository, cases);
  return answers;
}

/** For a single branch. */
export const proofOfMerge = async (repository: Repository, tip: string, targets: string[]) =>
  (await checkMerged(repository, [{ tip, targets }]))[0]?.proof;

/** Such a proof also holds for a branch that never had a commit of its own. */
export const isByHistory = (proof?: Proof): boolean => proof === 'same-commit' || proof === 'ancestor';
