// The verdict on an entry as of now: a process may have written into it, and a branch that held its commits may be gone.
import { join } from 'node:path';
import type { Repository } from '../../git/discover';
import { explicitLocation } from '../../git/run';
import { readRecord } from '../../state/records';
import { requireNoLink } from '../../system/erase';
import { describe, Refusal } from '../../system/errors';
import { exists } from '../../system/files';
import { foldersAbove } from '../../system/inside';
import { mapParallel } from '../../system/lists';
import { comparable, keyOf } from '../../system/paths';
import { readBranches, targetTips } from '../core/branches';
import { isMemberRecord, memberFile, ownDir, type Project } from '../core/model';
import { squashedTipIn } from '../core/origin';
import { sourceTest } from '../core/seeded';
import { creationPin } from '../hold/locks';
import { unreachableCommits } from '../inspect/commits';
import { asLeftover, inspectFiles, inspectLoose } from '../inspect/files';
import { commitFindings, inspectAdmin } from '../inspect/inspect';
import { findNested, unreadableReason } from '../inspect/nested';
import { userRules } from '../inspect/patterns';
import type { Recorded } from '../inspect/sort';
import { type Facts, type Finding, isLeftover, verdictOf } from '../inspect/verdict';
import { type Entry, type Part, type StoredPart, storedParts } from './entry';
import { type PlacedCache, placeCaches } from './shed';
import { isCutOff } from './transfer';

type PartFacts = Facts & Pick<Part, 'sources' | 'units'>;

/** The commits that only the entry still has. A branch's old tip does not count if that branch has been rewritten. */
async function looseCommits({ part, admin }: StoredPart, repository: Repository): Promise<Finding[]> {
  const { branches, target } = part;
  const targets = targetTips(await readBranches(repository), target);
  const squashed = await squashedTipIn({ gitDir: admin, repository }, targets);
  const commits = part.commits.filter((oid) => oid !== squashed);
  const former = commits.filter((oid) => branches.some(({ tip }) => tip === oid));
  const current = commits.filter((oid) => !former.includes(oid));
  return commitFindings(await unreachableCommits(repository, { current, former, targets }));
}

/** Tells whether a path was work or a leftover at the removal, by the nearest path at or above it that is on record. */
function recordOf({ findings, failures, nested, caches = [] }: Part): Recorded {
  const paths = findings.map(({ detail }) => detail.replace(/\/$/, ''));
  const classes = new Map<string, 'work' | 'leftover' | 'cache'>(caches.map((path) => [comparable(path), 'cache']));
  for (const [index, finding] of findings.entries())
    classes.set(comparable(paths[index] ?? ''), isLeftover(finding) ? 'leftover' : 'work');
  // What was not found out may have been work, and a nested worktree's files are not looked at.
  const otherwise = failures.length > 0 || nested ? 'work' : undefined;
  const classOf = (path: string) => {
    const known = [...foldersAbove(path), path].map((one) => classes.get(comparable(one))).findLast(Boolean);
    return known === 'cache' ? undefined : (known ?? otherwise);
  };
  return { classOf, paths };
}

/** Nobody was given the path of a creation that did not finish, so what set-up wrote there is nobody's edit. */
const isFailedCreation = ({ path, parts }: Entry) =>
  parts.some(({ place, lock }) => lock === creationPin(keyOf(join(path, place))));

function filesIn(stored: StoredPart, entry: Entry, patterns: string[], thorough: boolean) {
  const { part, repository, dir, tree, admin } = stored;
  // The record in `dir` lists the files of a failed set-up.
  const records = [repository ? ownDir(admin) : admin, dir];
  return inspectFiles(repository && explicitLocation(admin, tree), {
    root: tree,
    members: [],
    nested: findNested(tree),
    rules: userRules(patterns, part.place, entry.patterns),
    opensShared: true,
    target: repository && { repository, target: part.target },
    keepsUnignored: !isFailedCreation(entry),
    sourceOf: sourceTest({ root: tree, home: join(entry.path, part.place), records, main: repository?.path }),
    recorded: recordOf(part),
    removedAt: Date.parse(entry.removedAt),
    head: part.head,
    thorough,
  });
}

/** `keys` are files of set-up's with a precious name, which stay only if a leftover does. */
type Rechecked = { facts: PartFacts; caches: PlacedCache[]; keys?: { leftovers: string[]; units: string[] } };

/** A file that is absent cannot be lost, so deletions are left out. */
function addFindings({ findings }: PartFacts, more: Finding[]): void {
  const known = new Set(findings.map(({ detail }) => detail));
  for (const finding of more) if (finding.kind !== 'deleted' && !known.has(finding.detail)) findings.push(finding);
}

async function recheckPart(
  stored: StoredPart,
  entry: Entry,
  patterns: string[],
  thorough: boolean,
): Promise<Rechecked> {
  const { part, repository, home, tree, admin } = stored;
  // What was work at the removal still is, except for commits, which may have been merged since.
  const findings = part.findings.filter((finding) => finding.kind !== 'commit' && !isLeftover(finding));
  const facts: PartFacts = { place: part.place, findings, failures: [...part.failures], branches: [] };
  try {
    requireNoLink(home, tree);
    if (isCutOff(stored, entry)) facts.failures.push('its folder is back, and `treekeep restore` reconnects it');
    if (repository) {
      // This comes first, because only here does git check the repository's owner. Later calls may run its filters.
      addFindings(facts, await looseCommits(stored, repository));
      const record = readRecord(memberFile(admin), isMemberRecord);
      addFindings(facts, await inspectAdmin({ path: tree, gitDir: admin, repository, record }));
    }
    if (!exists(tree)) return { facts, caches: [] };
    const now = await filesIn(stored, entry, patterns, thorough && findings.length === 0);
    addFindings(facts, now.findings);
    facts.failures.push(...now.unreadable.slice(0, 1).map(unreadableReason));
    const caches = placeCaches(now.caches, home, tree, part.place);
    return { facts: { ...facts, sources: now.sources, units: now.units }, caches, keys: now.keys };
  } catch (error) {
    facts.failures.push(describe(error));
    return { facts, caches: [] };
  }
}

/** All in a remnant is a leftover, unless the user has declared it a cache since. */
async function recheckRemnantPart(
  { part, home, tree }: StoredPart,
  entry: Entry,
  patterns: string[],
): Promise<Rechecked> {
  if (!exists(tree)) return { facts: { ...part, branches: [] }, caches: [] };
  requireNoLink(home, tree);
  const recorded = { classOf: () => 'leftover' as const, paths: [] };
  const scope = { rules: userRules(patterns, part.place, entry.patterns), recorded, sources: part.sources };
  const { findings, sources, caches, unreadable } = await inspectLoose(tree, scope);
  if (unreadable[0]) throw new Refusal(unreadableReason(unreadable[0]));
  return { facts: { ...part, branches: [], findings, sources }, caches: placeCaches(caches, home, tree, part.place) };
}

/** `patterns` are the user's. `thorough` reads every tracked file, which must be done before they are deleted. */
export async function recheck(project: Project, entry: Entry, patterns: string[], thorough: boolean) {
  const checked = await mapParallel(storedParts(project, entry), (stored) =>
    (entry.remnant ? recheckRemnantPart : recheckPart)(stored, entry, patterns, thorough),
  );
  const parts = checked.map(({ facts }) => facts);
  // A key that set-up generated may be all that opens a leftover, even one in another part.
  for (const { facts, keys } of parts.some(({ findings }) => findings.some(isLeftover)) ? checked : []) {
    addFindings(facts, keys?.leftovers.map(asLeftover) ?? []);
    facts.units = facts.units?.concat(keys?.units ?? []);
  }
  return { verdict: verdictOf(parts), parts, caches: checked.flatMap(({ caches }) => caches) };
}
