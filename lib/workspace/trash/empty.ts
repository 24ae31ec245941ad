// Deletes an entry for good, or all of it but its leftovers. What stays of it then is a remnant.
import { dirname, join } from 'node:path';
import { readRefs, updateRefs } from '../../git/refs';
import { log } from '../../state/log';
import { readRecord, updateRecord } from '../../state/records';
import { eraseAround, eraseTree, removeFile, removeIfEmpty, requireNoLink } from '../../system/erase';
import { describe, orElse, Refusal } from '../../system/errors';
import { exists, namesIn, pathsIn, renamePath, syncPath } from '../../system/files';
import { sizeOf } from '../../system/tree';
import { makeDir } from '../../system/write';
import { giveUpHistory, historyOfEntry } from '../checkpoint/histories';
import { isMoving } from '../core/intent';
import { homeOfStore, isMemberRecord, memberFile, type Project } from '../core/model';
import { dropTip } from '../core/origin';
import { asLeftover } from '../inspect/files';
import { verdictOf } from '../inspect/verdict';
import {
  blankPart,
  type Entry,
  type Part,
  readEntry,
  recordsOf,
  remnantsDir,
  storedParts,
  storesOf,
  TRASH_REFS,
  trashDir,
  withEntry,
} from './entry';
import { deleteEach, sumOf } from './shed';

/** What is to stay of one part. */
type Left = Pick<Part, 'findings' | 'sources' | 'units'>;

/** The record of what stays of an entry, or of a remnant that shrinks further. `patterns` are the user's, as applied. */
export function remnantOf(project: Project, entry: Entry, left: Left[], patterns = entry.patterns) {
  let sizeBytes = 0;
  const parts = storedParts(project, entry).map(({ part, admin, tree }, at): Part => {
    const { place, commonDir, hasTree, head, branch, target } = part;
    const request = part.request ?? readRecord(memberFile(admin), isMemberRecord)?.request;
    const { findings = [], sources, units = part.units } = left[at] ?? {};
    sizeBytes += sumOf(findings, ({ detail }) => sizeOf(join(tree, detail)));
    return { ...blankPart(place, hasTree), commonDir, head, branch, target, request, findings, sources, units };
  });
  const verdict = verdictOf(parts.map((part) => ({ ...part, branches: [] })));
  return { ...entry, remnant: true, keepDays: undefined, sizeBytes: sizeBytes || undefined, patterns, verdict, parts };
}

export function recordRemnant(project: Project, entry: Entry, left: Left[], patterns?: string[]): void {
  const file = recordsOf(project, entry.id)[entry.remnant ? 'remnant' : 'plannedRemnant'];
  updateRecord(file, remnantOf(project, entry, left, patterns), { sync: true, overDamaged: true });
}

/** If a remnant is planned, moves its folders and then its record to `remnants/`. It can be repeated. */
function moveToRemnants(project: Project, id: string): void {
  const records = recordsOf(project, id);
  if (!exists(records.plannedRemnant)) return;
  const remnant = orElse(() => readEntry(project, id, records.plannedRemnant));
  const hint = `Copy the leftovers of ${id} out of ${trashDir(project)} and ${remnantsDir(project)}, then delete that file.`;
  if (!remnant) throw new Refusal(`${records.plannedRemnant} cannot be read`, hint);
  const inTrash = storedParts(project, { ...remnant, remnant: undefined });
  for (const [index, { part, home, dir, tree }] of storedParts(project, remnant).entries()) {
    const from = inTrash[index]?.tree;
    if (!from || !exists(from) || (index > 0 && part.findings.length === 0)) continue;
    for (const folder of [from, dir]) requireNoLink(home, folder);
    makeDir(dir, { sync: true });
    renamePath(from, tree);
    syncPath(dir);
  }
  makeDir(dirname(records.remnant), { sync: true });
  renamePath(records.plannedRemnant, records.remnant);
  syncPath(dirname(records.remnant));
}

/** Deletes all but the leftovers from a remnant's folders, and returns the bytes freed. */
function trimRemnant(project: Project, id: string): number {
  const remnant = readEntry(project, id, recordsOf(project, id).remnant);
  return sumOf(remnant ? storedParts(project, remnant) : [], ({ part, home, tree }) => {
    const leftovers = part.findings.map(({ detail }) => detail);
    return eraseAround(home, tree, leftovers, part.units);
  });
}

/** Returns the bytes freed. The record goes last, so that what cannot be deleted stays listed. */
export function eraseRemnant(project: Project, id: string): number {
  return sumOf(storesOf(project, id, recordsOf(project, id).remnant).reverse(), (one) =>
    eraseTree(homeOfStore(one), join(remnantsDir(one), id), (name) => name === 'remnant.json'),
  );
}

/**
 * Deletes an entry with its refs, and returns the bytes freed. With `keepsRemnant`, the leftovers that `recordRemnant`
 * has just named stay. Called again after a kill, it finishes what it began. The caller holds the entry.
 */
export async function eraseEntry(project: Project, id: string, keepsRemnant = false): Promise<number> {
  const [own, records] = [join(trashDir(project), id), recordsOf(project, id)];
  requireNoLink(homeOfStore(project), own);
  if (exists(records.entry)) {
    if (!keepsRemnant) removeFile(own, records.plannedRemnant);
    renamePath(records.entry, records.emptying);
    syncPath(own);
  }
  if (exists(records.emptying)) moveToRemnants(project, id);
  const stores = storesOf(project, id, records.emptying);
  const contents = stores.flatMap((one) => {
    const paths = pathsIn(join(trashDir(one), id)).filter((path) => path !== records.emptying);
    return paths.map((path) => () => eraseTree(homeOfStore(one), path));
  });
  let freed: number;
  try {
    freed = deleteEach([() => trimRemnant(project, id), ...contents]);
  } catch (error) {
    orElse(() => updateRecord(records.stuck, { why: describe(error) }));
    throw error;
  } finally {
    // The refs go after the files, because git cannot change a ref on a full disk.
    for (const { repository } of stores) {
      if (!repository || !exists(repository.commonDir)) continue;
      const deletions = [...(await readRefs(repository, TRASH_REFS + id)).keys()].map((ref) => ({ ref }));
      await updateRefs(repository, deletions);
    }
  }
  // The record goes last, and only if all else has gone.
  return freed + sumOf(stores.reverse(), (one) => eraseTree(homeOfStore(one), join(trashDir(one), id)));
}

/**
 * Deletes an entry or remnant at the user's word, whatever it holds. Its saved tips and checkpoints go too, since they
 * have copies of the same work. `isLost`: it is known to have no record. Returns the bytes freed.
 */
export function giveUpEntry(project: Project, id: string, isLost = false): Promise<number> {
  return withEntry(project, id, async (entry) => {
    const hasChanged = isLost ? entry || isMoving(project, id) : !entry;
    if (hasChanged) throw new Refusal(`${id} has changed meanwhile`, 'See `treekeep trash`.');
    const freed = eraseRemnant(project, id) + (await eraseEntry(project, id));
    for (const { part, repository } of entry ? storedParts(project, entry) : [])
      if (part.tip && repository && exists(repository.commonDir))
        await dropTip(repository, part.tip.ref, part.tip.save);
    log('empty', entry?.path ?? project.root, `emptied ${id} by force`);
    const history = entry?.parts[0]?.hasTree && historyOfEntry(project, id);
    return freed + (history ? await giveUpHistory(history) : 0);
  });
}

/** Deletes the records of an entry whose parts have all left the trash. */
export async function dropEmptyEntry(project: Project, id: string): Promise<void> {
  const entry = readEntry(project, id);
  const left = (entry ? storedParts(project, entry) : []).find(({ tree, admin }) => exists(tree) || exists(admin));
  if (left) throw new Refusal(`${left.dir} is still in the trash`);
  await eraseEntry(project, id);
}

/** The releases that did not write `keepsUnits` took some of the user's files for caches. So what they left is kept. */
function keepAllIfOld(project: Project, id: string): void {
  const entry = orElse(() => readEntry(project, id, recordsOf(project, id).emptying));
  if (!entry || entry.keepsUnits) return;
  const moved = storedParts(project, { ...entry, remnant: true });
  const left = storedParts(project, entry).map(({ tree }, at) => {
    return { findings: [...namesIn(tree), ...namesIn(moved[at]?.tree ?? tree)].map(asLeftover) };
  });
  if (left.some(({ findings }) => findings.length > 0)) recordRemnant(project, entry, left);
}

/** Finishes the emptying of an entry, if that was cut short. */
export async function finishEmptying(project: Project, id: string): Promise<void> {
  if (isMoving(project, id) || exists(recordsOf(project, id).entry)) return;
  const resume = () => {
    keepAllIfOld(project, id);
    return eraseEntry(project, id);
  };
  if (exists(recordsOf(project, id).emptying)) await withEntry(project, id, resume, 0);
  else removeIfEmpty(homeOfStore(project), join(trashDir(project), id));
}
