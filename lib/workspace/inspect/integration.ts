// Whether a branch's changes are in a target, by git alone. A wrong yes deletes a branch, so doubt means no.
// Every step takes all the branches of a repository at once, in a fixed number of git calls.
import type { Repository } from '../../git/discover';
import { type Commit, type Fork, forksFrom, readGraph } from '../../git/graph';
import { type Change, patchIds, touchedFiles } from '../../git/patches';
import { addsNothing } from '../../git/trial-merge';

export type Proof = 'same-commit' | 'ancestor' | 'no-added-changes' | 'same-tree' | 'trial-merge' | 'patch-id';

/** Commit ids. */
export interface Question {
  tip: string;
  targets: string[];
}

export interface Answer {
  proof?: Proof;
  /** For each target. */
  distances: { ahead: number; behind: number }[];
}

const MOST_OWN_COMMITS = 100;
const MOST_TARGET_COMMITS = 2000;

interface Case extends Fork {
  answer: Answer;
  tip: Commit;
  target: Commit;
  base: Commit;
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

const open = (cases: Case[]) => cases.filter(({ answer }) => !answer.proof);

/**
 * A merge that adds nothing is no proof by itself: the branch may since have undone a part of what the target took.
 * So the merge must also add nothing when taken from each of the branch's earlier commits.
 */
async function proveByMerge(repository: Repository, all: Case[]): Promise<void> {
  const cases = open(all).filter(({ own }) => own.length <= MOST_OWN_COMMITS);
  const first = await addsNothing(
    repository,
    cases.map(({ target, tip }) => ({ ours: target, theirs: tip })),
  );
  const likely = cases.filter((_, index) => first[index]);
  const trials = likely.flatMap((c) => c.own.slice(1).map((base) => ({ ours: c.target, theirs: c.tip, base, of: c })));
  const second = await addsNothing(repository, trials);
  const failed = new Set(trials.filter((_, index) => !second[index]).map(({ of }) => of));
  for (const c of likely) if (!failed.has(c)) c.answer.proof ??= 'trial-merge';
}

/** Finds the branch in one target: whole, as a squash, or commit by commit, as a rebase. */
async function proveByPatch(repository: Repository, cases: Case[]): Promise<void> {
  const plain = (commits: Commit[]) => commits.filter(({ isMerge }) => !isMerge).map(({ oid }) => oid);
  const singles = (oids: string[]): Change[] => [...new Set(oids)].map((to) => ({ to }));
  const recent = (c: Case) => plain(c.missing.slice(0, MOST_TARGET_COMMITS));
  const steps = (c: Case) => (c.own.length > MOST_OWN_COMMITS || c.own.some((o) => o.isMerge) ? [] : plain(c.own));
  const wholes = (some: Case[]) => [
    ...new Map(some.map((c) => [c.tip.oid, { to: c.tip.oid, from: c.base.oid }])).values(),
  ];
  const matches = (c: Case, ofWhole: Map<string, string>, ofSingle: Map<string, string>) => {
    const pool = recent(c).flatMap((oid) => ofSingle.get(oid) ?? []);
    const take = (key?: string) =>
      key !== undefined && pool.includes(key) && pool.splice(pool.indexOf(key), 1).length > 0;
    return take(ofWhole.get(c.tip.oid)) || (steps(c).length > 1 && steps(c).every((oid) => take(ofSingle.get(oid))));
  };
  // Names of files are cheap, and leave few patches to be read.
  const wholeFiles = await touchedFiles(repository, wholes(cases));
  const files = await touchedFiles(repository, singles(cases.flatMap((c) => [...steps(c), ...recent(c)])));
  const likely = cases.filter((c) => matches(c, wholeFiles, files));
  const wanted = new Set(likely.flatMap((c) => [wholeFiles.get(c.tip.oid), ...steps(c).map((oid) => files.get(oid))]));
  const candidates = likely.flatMap((c) => [...steps(c), ...recent(c)]).filter((oid) => wanted.has(files.get(oid)));
  const wholeIds = await patchIds(repository, wholes(likely));
  const ids = await patchIds(repository, singles(candidates));
  for (const c of likely) if (matches(c, wholeIds, ids)) c.answer.proof ??= 'patch-id';
}

export async function integration(repository: Repository, questions: Question[]): Promise<Answer[]> {
  const asked = questions.filter(({ tip, targets }) => targets.some((target) => target !== tip));
  const oids = [...new Set(asked.flatMap(({ tip, targets }) => [tip, ...targets]))];
  const graph = oids.length > 0 ? await readGraph(repository, oids) : undefined;
  const forks = new Map<Commit, (tip: Commit) => Fork>();
  const cases: Case[] = [];
  const answers = questions.map(({ tip: oid, targets }) => {
    const answer: Answer = { proof: targets.includes(oid) ? 'same-commit' : undefined, distances: [] };
    for (const targetOid of targets) {
      const [head, target] = [graph?.get(oid), graph?.get(targetOid)];
      if (!head || !target) {
        answer.distances.push({ ahead: 0, behind: 0 });
        continue;
      }
      const forkOf = forks.get(target) ?? forksFrom(target);
      forks.set(target, forkOf);
      const whole = forkOf(head);
      answer.distances.push({ ahead: whole.own.length, behind: whole.missing.length });
      const tip = lastChange(head, new Set(whole.own));
      const { own, base, missing } = tip === head ? whole : forkOf(tip);
      if (own.length === 0) answer.proof ??= tip === head ? 'ancestor' : 'no-added-changes';
      // A branch that added something and took it out again has a history that the target lacks.
      else if (!base || tip.tree === base.tree) continue;
      else if (tip.tree === target.tree) answer.proof ??= 'same-tree';
      else if (missing.length > 0) cases.push({ answer, tip, target, own, base, missing });
    }
    return answer;
  });
  await proveByMerge(repository, cases);
  for (const target of forks.keys())
    await proveByPatch(
      repository,
      open(cases).filter((c) => c.target === target),
    );
  return answers;
}
