// Whether a name means a task in the trash that is to go on.

import { HEADS } from '../../git/head';
import { tipOfRef } from '../../git/refs';
import { by, mapParallel } from '../../system/lists';
import { checkoutOn, readBranches, targetTips } from '../core/branches';
import { isNamed, type Project } from '../core/model';
import { proofOfMerge } from '../inspect/merged';
import { type Entry, listEntries, listRemnants, type StoredPart, storedParts } from '../trash/entry';
import { clearWayFor } from '../trash/restore';
import type { CreateOptions } from './options';

/** A member whose branch went with it, as one without commits does, is `done`. */
async function stateOf({ part, repository }: StoredPart, branch: string): Promise<'open' | 'done' | 'changed'> {
  if (!part.hasTree) return 'changed';
  if (!repository || part.nested) return 'done';
  const tip = await tipOfRef(repository, HEADS + branch);
  if (part.branch !== branch || (tip && tip !== part.head) || (await checkoutOn(repository, branch))) return 'changed';
  const targets = targetTips(await readBranches(repository), part.target, branch);
  return !tip || (await proofOfMerge(repository, tip, targets)) ? 'done' : 'open';
}

/** The name's newest entry or remnant, if that is on `branch`, unmerged and still at its tip. */
export async function entryToContinue(project: Project, branch: string, options: CreateOptions) {
  if (options.onlyNew || options.base || options.carry) return undefined;
  const isOwn = (one: Entry) => isNamed(one, options.name);
  const [entry] = [listEntries, listRemnants]
    .flatMap((list) => list(project).filter(isOwn))
    .sort(by('removedAt'))
    .reverse();
  const states = entry ? await mapParallel(storedParts(project, entry), (part) => stateOf(part, branch)) : [];
  const goesOn = entry && states.includes('open') && !states.includes('changed');
  return goesOn && (await clearWayFor(project, entry, entry.path)) ? entry : undefined;
}
