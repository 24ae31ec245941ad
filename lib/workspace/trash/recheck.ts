// The verdict on an entry as of now: a process may have written into it, and a branch that held its commits may be gone.
import { join } from 'node:path';
import { explicitSite } from '../../git/run';
import type { Settings } from '../../state/settings';
import { describe } from '../../system/errors';
import { exists } from '../../system/files';
import { mapParallel } from '../../system/parallel';
import { cacheMatcher } from '../inspect/caches';
import { inspectFiles } from '../inspect/files';
import { commitFindings } from '../inspect/inspect';
import { seededIn } from '../inspect/seeded';
import { strayCommits } from '../inspect/strays';
import { survey } from '../inspect/survey';
import { oidsOf, readBranches, targetRefs } from '../inspect/targets';
import { type Facts, type Verdict, verdictOf } from '../inspect/verdict';
import { ownDir, type Project } from '../model';
import { type Entry, type Stored, storedParts } from './entry';

export interface Recheck {
  verdict: Verdict;
  /** Absolute paths. */
  caches: string[];
}

async function recheckPart({ part, repository, tree, admin }: Stored, settings: Settings) {
  // The admin dir cannot change in the trash, so what was found at the removal stands.
  const findings = part.findings.filter(({ kind }) => kind !== 'commit');
  const facts: Facts = { place: part.place, findings, failures: [...part.failures], branches: [] };
  let caches: string[] = [];
  try {
    if (exists(tree)) {
      const found = survey(tree);
      const isSeeded = seededIn(repository ? ownDir(admin) : admin, tree);
      const scope = { root: tree, members: [], survey: found, isCacheName: cacheMatcher(settings.caches), isSeeded };
      const now = await inspectFiles(repository && explicitSite(admin, tree), scope);
      const known = new Set(findings.map(({ detail }) => detail));
      // HEAD's branch may have moved or gone, which looks staged. And a file that is not there cannot be lost.
      findings.push(
        ...now.findings.filter(({ kind, detail }) => kind !== 'staged' && kind !== 'deleted' && !known.has(detail)),
      );
      facts.failures.push(...found.unreadable.slice(0, 1).map((path) => `${path} cannot be read`));
      caches = now.caches.map((path) => join(tree, path));
    }
    if (repository) {
      const branches = await readBranches(repository);
      const targets = oidsOf(branches, targetRefs(branches, part.target));
      findings.push(...commitFindings(await strayCommits(repository, { current: [], former: part.commits, targets })));
    }
  } catch (error) {
    facts.failures.push(describe(error));
  }
  return { facts, caches };
}

export async function recheck(project: Project, entry: Entry, settings: Settings): Promise<Recheck> {
  const parts = await mapParallel(storedParts(project, entry), (stored) => recheckPart(stored, settings));
  return { verdict: verdictOf(parts.map(({ facts }) => facts)), caches: parts.flatMap(({ caches }) => caches) };
}
