// The way back out of the trash.

import { join } from 'node:path';
import { clearLockFiles, dotGitContent, swapLock } from '../../git/admin';
import { checkOutAbsentFiles, replaceBranch } from '../../git/checkout';
import { readConfigEntries } from '../../git/config';
import type { Checkout, Repository } from '../../git/discover';
import { HEADS, readHead } from '../../git/head';
import { indexedObjects } from '../../git/index-file';
import { restoreLfsContent } from '../../git/kept-objects';
import { requireWholeHistory } from '../../git/objects';
import { damagedLine, readReflog, recreateBranch } from '../../git/reflog';
import { readRefs, replaceBranchConfig, resolveCommit } from '../../git/refs';
import { explicitLocation } from '../../git/run';
import { log } from '../../state/log';
import { readIfWhole, updateRecord } from '../../state/records';
import { requireNoLink } from '../../system/erase';
import { causeOf, describe, Refusal } from '../../system/errors';
import { exists, namesIn, readBytes } from '../../system/files';
import { handBack } from '../../system/ownership';
import { keyOf } from '../../system/paths';
import { makeDir, writeAlone } from '../../system/write';
import { historyOf, noteTrashing } from '../checkpoint/history';
import { checkoutOn, freeBranch, isFree } from '../core/branches';
import { identityOf } from '../core/identity';
import { dropIntent, type MoveIntent, withRegistry, writeIntent } from '../core/intent';
import { registeredAt, standalone, workspaceAt } from '../core/locate';
import { folderStateDir, isWorkspaceRecord, ownDir, type Project, workspaceFile } from '../core/model';
import { setOwnBranch } from '../core/origin';
import { noteSighting } from '../core/sightings';
import { noteUse } from '../hold/holders';
import { creationPin, PINS } from '../hold/locks';
import { noteRestored } from '../inspect/sort';
import { dropEmptyEntry } from './empty';
import { branchFile, type Entry, lfsDir, type Part, readEntry, type StoredPart, storedParts } from './entry';
import { makeRoomAt } from './orphans';
import { isCutOff, moveIn, moveOut, pointAtCommonDir } from './transfer';

export interface Restored {
  name: string;
  path: string;
  branches: { place: string; name: string; was: string }[];
}

/** An inner part is stored in its own repository, and is gone if that was deleted or moved. The others still come back. */
export const isLost = ({ part, dir }: StoredPart): boolean => part.place !== '' && !exists(dir);

const partsLeft = (project: Project, entry: Entry) => storedParts(project, entry).filter((stored) => !isLost(stored));

const tipOf = (part: Part) => part.branches.find(({ name }) => name === part.branch)?.tip;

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

// The branches. A restored worktree is put on its old one, or on a new one if that has moved or is taken.

/** Whether the branch has moved only because somebody committed here, after a restore that was cut short. */
async function wasMovedHere(checkout: Checkout, part: Part): Promise<boolean> {
  const { repository, gitDir } = checkout;
  const last = (await readReflog(repository, gitDir, 'HEAD')).at(-1)?.oid;
  if (!last || last === tipOf(part) || (await readHead(checkout)).branch !== part.branch) return false;
  return (
    last === (await resolveCommit(repository, HEADS + part.branch)) &&
    !(await checkoutOn(repository, part.branch ?? '', checkout))
  );
}

/** A branch without its upstream is still whole, so a failure does not stop the restore. */
async function restoreConfig(repository: Repository, branch: string, file: string): Promise<void> {
  try {
    if (exists(file)) await replaceBranchConfig(repository, branch, await readConfigEntries(repository, file));
  } catch (error) {
    log('error', repository.path, `${branch} is restored without its git config: ${describe(error)}`);
  }
}

/** Brings back the branches with their config and LFS content, and returns the one that the worktree is now on. */
async function restoreBranches({ part, dir }: StoredPart, checkout: Checkout): Promise<string | undefined> {
  const { repository } = checkout;
  restoreLfsContent(repository, lfsDir(dir));
  const isOwn = await wasMovedHere(checkout, part);
  const chosen = part.branch && !isOwn ? await freeBranch(repository, part.branch, tipOf(part), checkout) : part.branch;
  for (const [index, { name, tip, drop }] of part.branches.entries()) {
    const ref = HEADS + (name === part.branch ? chosen : name);
    const isWanted = name === part.branch || (drop && (await isFree(repository, name, tip)));
    if (!isWanted || (await readRefs(repository, ref)).size > 0) continue;
    if (ref === HEADS + name) await restoreConfig(repository, name, branchFile(dir, index, 'config'));
    const reflog = readBytes(branchFile(dir, index, 'log'));
    await recreateBranch(repository, ref, tip, reflog && !damagedLine(reflog.toString()) ? reflog : undefined);
  }
  if (!part.branch || !chosen || chosen === part.branch) return chosen;
  await replaceBranch(checkout, part.branch, chosen);
  setOwnBranch(checkout.gitDir, chosen);
  return chosen;
}
