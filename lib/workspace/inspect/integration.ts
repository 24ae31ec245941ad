// Whether a branch's changes are in a target, by git alone. A wrong yes deletes a branch, so doubt means no.
// Every step takes all the branches of a repository at once, in a fixed number of git calls.
import type { Repository } from '../../git/discover';
import { type Commit, type Fork, forksFrom, readGraph } from '../../git/graph';
import { type Case, type Proof, prove } from './merged';

export type { Proof };

/** Commit ids. */
export interface MergedQuestion {
  tip: string;
  targets: string[];
}

export interface MergedAnswer {
  proof?: Proof;
  /** For each target. */
  distances: { ahead: number; behind: number }[];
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

export async function checkMerged(repository: Repository, questions: MergedQuestion[]): Promise<MergedAnswer[]> {
  const asked = questions.filter(({ tip, targets }) => targets.some((target) => target !== tip));
  const oids = [...new Set(asked.flatMap(({ tip, targets }) => [tip, ...targets]))];
  const graph = oids.length > 0 ? await readGraph(repository, oids) : undefined;
  const forks = new Map<Commit, (tip: Commit) => Fork>();
  const cases: Case[] = [];
  const answers = questions.map(({ tip: oid, targets }) => {
    const answer: MergedAnswer = { proof: targets.includes(oid) ? 'same-commit' : undefined, distances: [] };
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
  await prove(repository, cases);
  return answers;
}
