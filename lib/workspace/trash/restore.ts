// The way back out of the trash.

import { join } from 'node:path';
import { clearLockFiles, dotGitContent, swapLock } from '../../git/admin';
import { checkOutAbsentFiles } from '../../git/checkout';
import type { Checkout, Repository } from '../../git/discover';
import { readHead } from '../../git/head';
import { indexedObjects } from '../../git/index-file';
import { requireWholeHistory } from '../../git/objects';
import { resolveCommit } from '../../git/refs';
import { explicitLocation } from '../../git/run';
import { log } from '../../state/log';
import { readIfWhole, updateRecord } from '../../state/records';
import { requireNoLink } from '../../system/erase';
import { causeOf, Refusal } from '../../system/errors';
import { exists, namesIn } from '../../system/files';
import { handBack } from '../../system/ownership';
import { keyOf } from '../../system/paths';
import { makeDir, writeAlone } from '../../system/write';
import { historyOf, noteTrashing } from '../checkpoint/history';
import { identityOf } from '../core/identity';
import { dropIntent, type MoveIntent, withRegistry, writeIntent } from '../core/intent';
import { registeredAt, standalone, workspaceAt } from '../core/locate';
import { folderStateDir, isWorkspaceRecord, ownDir, type Project, workspaceFile } from '../core/model';
import { noteSighting } from '../core/sightings';
import { noteUse } from '../hold/holders';
import { creationPin, PINS } from '../hold/locks';
import { noteRestored } from '../inspect/sort';
import { dropEmptyEntry } from './empty';
import { type Entry, readEntry, type StoredPart, storedParts } from './entry';
import { makeRoomAt } from './orphans';
import { isFree, restoreBranches, tipOf } from './restore-branches';
import { isCutOff, moveIn, moveOut, pointAtCommonDir } from './transfer';

export interface Restored {
  name: string;
  path: string;
  branches: { place: string; name: string; was: string }[];
}

/** An inner part is stored in its own repository, and is gone if that was deleted or moved. The others still come back. */
export const isLost = ({ part, dir }: StoredPart): boolean => part.place !== '' && !exists(dir);

const partsLeft = (project: Project, entry: Entry) => storedParts(project, entry).filter((stored) => !isLost(stored));

/** The places of the parts whose folders were taken for missing, and are back. */
export const returnedParts = (project: Project, entry: Entry) =>
  partsLeft(project, entry).flatMap((stored) => (isCutOff(stored, entry) ? stored.part.place : []));

/** Says whether the entry can come back at `path` on its old branches. If only caches are in its way, it deletes them. */
export async function clearWayFor(project: Project, entry: Entry, path: string): Promise<boolean> {
  if (exists(folderStateDir(path))) return false;
  for (const { part, repository } of partsLeft(project, entry)) {
    if (!repository) continue;
    if (registeredAt(repository.commonDir, join(path, part.place))) return false;
    if (path === entry.path && !entry.remnant && part.branch && !(await isFree(repository, part.branch, tipOf(part))))
      return false;
  }
  return makeRoomAt(project, path);
}

/** Makes a missing folder again from its index, and overwrites nothing. One that `isBack` only gets its `.git`. */
export async function refill(checkout: Checkout, isRelative: boolean, isBack = false): Promise<void> {
  const { path, gitDir } = checkout;
  makeDir(path);
  if (identityOf(checkout).is !== 'present') writeAlone(join(path, '.git'), dotGitContent(path, gitDir, isRelative));
  if (isBack) return;
  await checkOutAbsentFiles(checkout);
  handBack(path, namesIn(path));
}

/** Gives the workspace's record its new name and path. A damaged record stays as it is, and `list` reports it. */
function renameInRecord(stateDir: string, { name, path }: MoveIntent): void {
  const record = readIfWhole(workspaceFile(stateDir), isWorkspaceRecord);
  const folder = record?.folder && { ...record.folder, path };
  if (record) updateRecord(workspaceFile(stateDir), { ...record, name, folder }, { sync: true });
}

async function moveBack(project: Project, intent: MoveIntent, entry: Entry): Promise<Restored> {
  const { name, path } = intent;
  const parts = partsLeft(project, entry);
  try {
    await moveOut(parts, path, path !== entry.path);
  } catch (error) {
    // If the parts cannot go back into the trash either, the intent stays, and the next command takes it up.
    await moveIn(parts, path).then(
      () => dropIntent(project, name),
      () => {},
    );
    throw error;
  }
  const branches: Restored['branches'] = [];
  for (const stored of parts) {
    const { part } = stored;
    const checkout = part.commonDir ? registeredAt(part.commonDir, join(path, part.place)) : undefined;
    if (part.place === '') renameInRecord(checkout ? ownDir(checkout.gitDir) : folderStateDir(path), intent);
    if (!checkout) continue;
    // It was a creation that was cut short, and is now a worktree like any other.
    if (part.lock === creationPin(keyOf(join(entry.path, part.place)))) swapLock(checkout.gitDir, PINS.automatic);
    noteRestored(ownDir(checkout.gitDir), checkout.path, part.findings);
    if (!part.hasTree) await refill(checkout, !!part.relativePaths, !!intent.returned?.includes(part.place));
    const branch = await withRegistry(checkout.repository.commonDir, () => restoreBranches(stored, checkout));
    if (branch && part.branch) branches.push({ place: part.place, name: branch, was: part.branch });
    if (part.nested) noteUse(standalone(checkout));
  }
  const workspace = workspaceAt(path);
  if (workspace) {
    noteUse(workspace);
    noteSighting(workspace);
    noteTrashing(historyOf(workspace));
  }
  await dropEmptyEntry(project, entry.id);
  dropIntent(project, name);
  log('restore', path, `restored ${entry.id}`);
  return { name, path, branches };
}

/** Refuses an admin dir that git cannot read or whose objects are gone. Registering it would break `git gc`. */
export async function requireObjects({ part, admin, tree, ref }: StoredPart, repository: Repository): Promise<void> {
  try {
    const { detachedAt } = await readHead({ gitDir: admin, repository });
    const { tree } = await indexedObjects(explicitLocation(admin));
    const tips = [detachedAt ?? [], part.branches.map(({ tip }) => tip), tree].flat();
    if (!(await resolveCommit(repository, ref))) await requireWholeHistory(repository, tips);
  } catch (error) {
    const cause = `git cannot read ${admin}, or has collected objects that ${ref} held (${causeOf(error)})`;
    throw new Refusal(cause, part.hasTree ? `The files are in ${tree}.` : undefined);
  }
}

/** The caller holds the entry, and the mutex of the workspace `name`. */
export async function restoreAt(project: Project, entry: Entry, name: string, path: string): Promise<Restored> {
  for (const stored of partsLeft(project, entry)) {
    const { part, repository, home, admin, tree } = stored;
    if (!exists(admin) || (part.hasTree && !exists(tree)))
      throw new Refusal(`${part.hasTree ? tree : admin} is incomplete or gone`);
    if (!repository) continue;
    requireNoLink(home, admin);
    // A git that was running during the removal may have left lock files in the admin dir.
    clearLockFiles(admin);
    pointAtCommonDir(admin, repository.commonDir);
    await requireObjects(stored, repository);
  }
  const returned = path === entry.path ? returnedParts(project, entry) : [];
  const intent: MoveIntent = { op: 'restore', name, path, entry: entry.id, returned };
  writeIntent(project, intent);
  return moveBack(project, intent, entry);
}

export async function recoverRestore(project: Project, intent: MoveIntent): Promise<string> {
  const entry = readEntry(project, intent.entry);
  // In a copy of the repository, the intent names a path in the original.
  const path = entry && entry.path + intent.name.slice(entry.name.length);
  if (entry && path) await moveBack(project, { ...intent, path }, entry);
  else dropIntent(project, intent.name);
  return 'finished';
}
