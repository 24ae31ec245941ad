// Whether a name means a task in the trash that is to go on.

import type { Repository } from '../../git/discover';
import { HEADS } from '../../git/head';
import { tipOfRef } from '../../git/refs';
import { by, mapParallel } from '../../system/lists';
import { checkoutOn, readBranches, targetTips } from '../core/branches';
import { workspacesOf } from '../core/locate';
import { flat, isNamed, type Project } from '../core/model';
import { proofOfMerge } from '../inspect/merged';
import { type Entry, listEntries, listRemnants, type StoredPart, storedParts } from '../trash/entry';
import { clearWayFor } from '../trash/restore';
import type { CreateOptions } from './options';

/** The first of `branches` that any of the repositories has. */
async function firstExisting(repositories: Repository[], branches: string[]): Promise<string | undefined> {
  for (const branch of branches)
    for (const repository of repositories) if (await tipOfRef(repository, HEADS + branch)) return branch;
  return undefined;
}

/** A member whose branch went with it, as one without commits does, is `done`. */
async function stateOf({ part, repository }: StoredPart, branch: string): Promise<'open' | 'done' | 'changed'> {
  if (!part.hasTree) return 'changed';
  if (!repository || part.nested) return 'done';
  const tip = await tipOfRef(repository, HEADS + branch);
  if (part.branch !== branch || (tip && tip !== part.head) || (await checkoutOn(repository, branch))) return 'changed';
  const targets = targetTips(await readBranches(repository), part.target, branch);
  return !tip || (await proofOfMerge(repository, tip, targets)) ? 'done' : 'open';
}

/** The name's newest entry or remnant, if that is on the branch that the name leads to, unmerged and still at its tip. */
export async function entryToContinue(
  project: Project,
  repositories: Repository[],
  options: CreateOptions,
): Promise<Entry | undefined> {
  const { name, settings, onlyNew, base, carry } = options;
  if (onlyNew || base || carry) return undefined;
  const isOwn = (one: { name: string }) => isNamed(one, name);
  // A new name has no branch, so it costs no look at the trash. The last of the three is for `REMOTE/BRANCH`.
  const branch = await firstExisting(repositories, [
    settings.branchPrefix + flat(name),
    name,
    name.replace(/^[^/]*\//, ''),
  ]);
  if (!branch || workspacesOf(project).some(isOwn)) return undefined;
  const [entry] = [listEntries, listRemnants]
    .flatMap((list) => list(project).filter(isOwn))
    .sort(by('removedAt'))
    .reverse();
  const states = entry ? await mapParallel(storedParts(project, entry), (part) => stateOf(part, branch)) : [];
  const goesOn = entry && states.includes('open') && !states.includes('changed');
  return goesOn && (await clearWayFor(project, entry, entry.path)) ? entry : undefined;
}
