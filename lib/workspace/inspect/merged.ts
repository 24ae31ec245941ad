// The proofs of integration that need more than the commit graph. Each takes many branches in a few git calls.
import type { Repository } from '../../git/discover';
import type { Commit, Fork } from '../../git/graph';
import { type Diff, patchIds, touchedFiles } from '../../git/patches';
import { addsNothing } from '../../git/trial-merge';
import { fields } from '../../system/text';

export type Proof = 'same-commit' | 'ancestor' | 'no-added-changes' | 'same-tree' | 'trial-merge' | 'patch-id';

/** One branch against one target. Cases of one branch share their `answer`. */
export interface Case extends Fork {
  answer: { proof?: Proof };
  tip: Commit;
  target: Commit;
  base: Commit;
}

const MOST_OWN_COMMITS = 100;
const MOST_TARGET_COMMITS = 2000;
const MOST_LANDINGS = 10;

const open = (cases: Case[]) => cases.filter(({ answer }) => !answer.proof);
const plain = (commits: Commit[]) => commits.filter(({ isMerge }) => !isMerge);
const recent = (c: Case) => plain(c.missing.slice(0, MOST_TARGET_COMMITS));
const steps = ({ own }: Case) => (own.length > MOST_OWN_COMMITS || own.some(({ isMerge }) => isMerge) ? [] : own);
const singles = (commits: Commit[]): Diff[] => [...new Set(commits)].map(({ oid }) => ({ to: oid }));
const wholes = (cases: Case[]) => [...new Map(cases.map((c) => [c.tip, { to: c.tip.oid, from: c.base.oid }])).values()];

/** The cases whose branch merges into the target without changing it. */
async function absorbed(repository: Repository, cases: Case[]): Promise<Case[]> {
  const trials = cases.map(({ target, tip }) => ({ ours: target, theirs: tip }));
  const results = await addsNothing(repository, trials);
  return cases.filter((_, index) => results[index]);
}

/**
 * A merge that adds nothing is no proof by itself: the branch may since have undone a part of what the target took.
 * So the merge must also add nothing when taken from each of the branch's earlier commits.
 */
async function proveByMerge(repository: Repository, all: Case[]): Promise<void> {
  const cases = open(all).filter(({ own }) => own.length <= MOST_OWN_COMMITS);
  const likely = await absorbed(repository, cases);
  const trials = likely.flatMap((c) => c.own.slice(1).map((base) => ({ ours: c.target, theirs: c.tip, base, of: c })));
  const results = await addsNothing(repository, trials);
  const failed = new Set(trials.filter((_, index) => !results[index]).map(({ of }) => of));
  for (const c of likely) if (!failed.has(c)) c.answer.proof ??= 'trial-merge';
}

/** A text for each branch's whole change, by its tip, and one for each single commit. */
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
  // Names of files are cheap, and leave few patches to be read.
  const likely = cases.filter((c) => match(c, files));
  const filesOf = ({ oid }: Commit) => files.single.get(oid);
  const wanted = new Set(likely.flatMap((c) => [files.whole.get(c.tip.oid), ...steps(c).map(filesOf)]));
  const candidates = likely.flatMap((c) => [...steps(c), ...recent(c)]).filter((one) => wanted.has(filesOf(one)));
  const ids = {
    whole: await patchIds(repository, wholes(likely)),
    single: await patchIds(repository, singles(candidates)),
  };
  // A patch id has no line numbers, so the same edit to a twin passage would pass without the merge.
  const matched = likely.flatMap((c) => [match(c, ids) ?? []].flat().map((target) => ({ ...c, target })));
  for (const { answer } of await absorbed(repository, matched)) answer.proof ??= 'patch-id';
}

/** Where the branch may have landed: the first commits that touch all of its files, or just those of its last step. */
function landings(c: Case, { whole, single }: Keys): Case[] {
  const names = fields(whole.get(c.tip.oid) ?? '');
  const fits = (touched = '') => {
    if (touched === single.get(c.tip.oid)) return true;
    const all = touched.includes(`${names[0]}\0`) && new Set(fields(touched));
    return all && names.every((name) => all.has(name));
  };
  const found = recent(c).filter((commit) => commit !== c.target && fits(single.get(commit.oid)));
  return found.slice(-MOST_LANDINGS).map((target) => ({ ...c, target }));
}

export async function prove(repository: Repository, all: Case[]): Promise<void> {
  await proveByMerge(repository, all);
  // The target may have changed the same lines since, so look for the moment at which it took the branch.
  for (const target of new Set(all.map((c) => c.target))) {
    const cases = open(all).filter((c) => c.target === target);
    const files = {
      whole: await touchedFiles(repository, wholes(cases)),
      single: await touchedFiles(repository, singles(cases.flatMap((c) => [...steps(c), ...recent(c)]))),
    };
    await proveByPatch(repository, cases, files);
    const earlier = open(cases).flatMap((c) => landings(c, files));
    await proveByMerge(repository, earlier);
  }
}
