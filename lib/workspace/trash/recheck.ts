// The verdict on an entry as of now: a process may have written into it, and a branch that held its commits may be gone.
import { join } from 'node:path';
import type { Repository } from '../../git/discover';
import { explicitLocation } from '../../git/run';
import { readRecord } from '../../state/records';
import type { Settings } from '../../state/settings';
import { requireNoLink } from '../../system/erase';
import { describe } from '../../system/errors';
import { exists } from '../../system/files';
import { mapParallel } from '../../system/lists';
import { oidsOf, readBranches, targetRefs } from '../core/branches';
import { isMemberRecord, memberFile, ownDir, type Project } from '../core/model';
import { copiedByClient, seededIn } from '../core/seeded';
import { inspectAdmin } from '../inspect/admin';
import { cacheMatcher } from '../inspect/caches';
import { inspectFiles } from '../inspect/files';
import { commitFindings } from '../inspect/inspect';
import { findNested, type Nested, unreadableReason } from '../inspect/nested';
import { unreachableCommits } from '../inspect/unreachable';
import { type Facts, type Finding, overlaps, type Verdict, verdictOf } from '../inspect/verdict';
import { type Entry, type Part, type StoredPart, storedParts } from './entry';
import { isCutOff } from './transfer';

export interface Recheck {
  verdict: Verdict;
  /** Each with the folder that its store lies in. */
  caches: { home: string; path: string }[];
}

/** A branch's tip is excused if the branch has since been rewritten. A commit that was on no branch is not. */
async function looseCommits({ commits, branches, target }: Part, repository: Repository): Promise<Finding[]> {
  const all = await readBranches(repository);
  const former = commits.filter((oid) => branches.some(({ tip }) => tip === oid));
  const current = commits.filter((oid) => !former.includes(oid));
  const targets = oidsOf(all, targetRefs(all, target));
  return commitFindings(await unreachableCommits(repository, { current, former, targets }));
}

function filesIn(stored: StoredPart, found: Nested, settings: Settings, thorough: boolean) {
  const { part, repository, dir, tree, admin } = stored;
  // The part's own record is of what a failed set-up left.
  const records = [repository ? ownDir(admin) : admin, dir].map((home) => seededIn(home, tree));
  const isSeeded = (path: string) => records.some((has) => has(path));
  const isCopy = repository && copiedByClient({ path: tree, gitDir: admin, repository });
  const isCacheName = cacheMatcher(settings.caches);
  const scope = { root: tree, members: [], nested: found, isCacheName, isSeeded, isCopy, head: part.head, thorough };
  return inspectFiles(repository && explicitLocation(admin, tree), scope);
}

/** A rule that has come since the removal, an ignore rule or a name in `caches`, does not make a cache of work. */
function wasWork({ findings, failures, nested, caches = [] }: Part, path: string): boolean {
  if (caches.includes(path)) return false;
  // What was not found out may have been work, and a nested worktree's files are not looked at.
  return failures.length > 0 || !!nested || findings.some((finding) => overlaps(finding, path));
}

async function recheckPart(stored: StoredPart, entry: Entry, settings: Settings, thorough: boolean) {
  const { part, repository, home, tree, admin } = stored;
  // What was found at the removal stands, but for commits: they may have been merged since.
  const findings = part.findings.filter(({ kind }) => kind !== 'commit');
  const facts: Facts = { place: part.place, findings, failures: [...part.failures], branches: [] };
  const add = (more: Finding[]) => {
    const known = new Set(findings.map(({ detail }) => detail));
    // A file that is not there cannot be lost.
    for (const finding of more) if (finding.kind !== 'deleted' && !known.has(finding.detail)) findings.push(finding);
  };
  let caches: Recheck['caches'] = [];
  try {
    requireNoLink(home, tree);
    if (isCutOff(stored, entry)) facts.failures.push('its folder is back, and `treekeep restore` reconnects it');
    if (repository) {
      // First, since only here does git check that the repository is ours, before it runs a filter of its own.
      add(await looseCommits(part, repository));
      const record = readRecord(memberFile(admin), isMemberRecord);
      add(await inspectAdmin({ path: tree, gitDir: admin, repository, record }));
    }
    if (exists(tree)) {
      const found = findNested(tree);
      const now = await filesIn(stored, found, settings, thorough && findings.length === 0);
      add(now.findings);
      facts.failures.push(...found.unreadable.slice(0, 1).map(unreadableReason));
      caches = now.caches.filter((path) => !wasWork(part, path)).map((path) => ({ home, path: join(tree, path) }));
    }
  } catch (error) {
    facts.failures.push(describe(error));
  }
  return { facts, caches };
}

/** `thorough` reads every tracked file, as the look before emptying must. */
export async function recheck(project: Project, entry: Entry, settings: Settings, thorough = true): Promise<Recheck> {
  const parts = await mapParallel(storedParts(project, entry), (stored) =>
    recheckPart(stored, entry, settings, thorough),
  );
  return { verdict: verdictOf(parts.map(({ facts }) => facts)), caches: parts.flatMap(({ caches }) => caches) };
}
