// Set-up may run for minutes, and nothing tells its files from those that somebody has written meanwhile.

import { join } from 'node:path';
import { git } from '../../git/run';
import { mapParallel } from '../../system/parallel';
import { shellQuote } from '../../system/text';
import { fileKey } from '../carry/clear';
import { isMissing } from '../core/locate';
import type { Workspace } from '../core/model';
import { recordSeeded } from '../core/seeded';
import { inspectFiles } from '../inspect/files';
import { fileScope, inspect } from '../inspect/inspect';
import { mayHoldWork, verdictOf } from '../inspect/verdict';
import { checkoutInUse } from '../prepare/carry';
import { hasRunCommands } from '../prepare/setup';
import { discardUnused } from '../trash/empty';
import { storedParts } from '../trash/entry';
import { putInTrash } from '../trash/put';
import type { Order } from './plan';

const IN_FILES = new Set(['modified', 'deleted', 'untracked', 'ignored', 'hidden']);

/**
 * Moves a workspace whose set-up failed to the trash, if it has anything that exists nowhere else, and says whether it
 * did. Its files do not keep the entry from expiring, but are work once it is restored.
 */
export async function trashIfWrittenIn(workspace: Workspace, { settings, carry, from, say }: Order): Promise<boolean> {
  if (!hasRunCommands(workspace) || isMissing(workspace)) return false;
  // What was carried is still staged where it came from.
  if (carry) await mapParallel(workspace.members, (member) => git(member, ['read-tree', '--reset', 'HEAD']));
  const inspection = await inspect(workspace, settings);
  const places = await mapParallel(inspection.members, async (facts) => {
    const { member, place } = facts;
    const scope = fileScope(workspace, member, settings, inspection.nested);
    const { files, caches } = await inspectFiles(member, scope);
    // They may be what has filled the disk.
    for (const cache of caches) discardUnused(scope.root, join(scope.root, cache));
    const source = carry && member ? checkoutInUse(member.repository, from) : undefined;
    const isOnlyHere = (path: string) => {
      const key = fileKey(scope.root, path);
      return key !== undefined && (!source || key !== fileKey(source.path, path));
    };
    facts.findings = facts.findings.filter(({ kind }) => !IN_FILES.has(kind));
    return { place, files, matters: mayHoldWork(verdictOf([facts])) || files.some(isOnlyHere) };
  });
  if (!places.some(({ matters }) => matters)) return false;
  const judged = { ...inspection, verdict: verdictOf(inspection.members) };
  const { entry } = await putInTrash(judged, { keepBranches: true, shortLived: true });
  for (const { part, dir, tree } of storedParts(workspace.project, entry))
    recordSeeded(dir, tree, places.find(({ place }) => place === part.place)?.files ?? []);
  say(`What was written during set-up is in the trash for a day: treekeep restore ${shellQuote(entry.id)}`);
  return true;
}
