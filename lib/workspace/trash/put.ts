// The one way into the trash: describe the workspace as an entry, move it, and then deal with its branches. The caller
// holds the workspace's mutex.

import { basename, dirname, join, relative } from 'node:path';
import { isRegistered, linkedWorktrees, lockReason, usesRelativePaths } from '../../git/admin';
import { type Checkout, checkoutAt, isLinked } from '../../git/discover';
import { gitDirOf } from '../../git/git-dir';
import { HEADS, occupiedBranch } from '../../git/head';
import { keepLfsContent, keepObjects } from '../../git/kept-objects';
import { exportReflog } from '../../git/reflog';
import { exportBranchConfig, tipOfRef } from '../../git/refs';
import { log } from '../../state/log';
import { causeOf, describe, Refusal } from '../../system/errors';
import { exists } from '../../system/files';
import { mapParallel, uniqueBy } from '../../system/lists';
import { isWithin, slashed } from '../../system/paths';
import { now } from '../../system/time';
import { makeDir, writeAtomic } from '../../system/write';
import { historyOf, noteTrashing } from '../checkpoint/history';
import { deleteBranch } from '../core/branches';
import { hasFolder, identityOf, isGone } from '../core/identity';
import { dropIntent, type MoveIntent, writeIntent } from '../core/intent';
import { registeredAt } from '../core/locate';
import { type Member, ownDir, type Project, projectOf } from '../core/model';
import {
  deleteMerged,
  dropTip,
  keepForTrashDays,
  noteAsOurs,
  originFromReflog,
  originOf,
  saveTip,
  targetOf,
  tipRef,
} from '../core/origin';
import { type Inspection, type MemberFacts, placeOf } from '../inspect/inspect';
import { withBranchesMadeHere } from '../inspect/made-here';
import type { BranchState } from '../inspect/verdict';
import { unhideGone } from '../prepare/hide';
import { dropEmptyEntry } from './empty';
import {
  blankPart,
  branchFile,
  type Entry,
  lfsDir,
  newEntryId,
  type Part,
  readEntry,
  type StoredPart,
  storedParts,
  writeEntry,
} from './entry';
import { branchLine, type Trashed } from './messages';
import { moveIn, moveOut, recoverMoves } from './transfer';

export interface PutOptions {
  keepBranches?: boolean;
  /** The user gives up the unmerged branches that are ours. Their commits go when the entry expires. */
  deleteUnmerged?: boolean;
  /** The workspace was made only for a moment. Its entry expires after a day, and its base commit is not its work. */
  shortLived?: boolean;
  /** Throws to call the removal off. It is asked before each step, with `isLast` just before the folders move. */
  check?: (isLast: boolean) => void;
}

/** If a step up to the move fails, the workspace is left as it was. */
export async function putInTrash(inspection: Inspection, options: PutOptions): Promise<Trashed> {
  const [{ project, name, path }, { check }] = [inspection.workspace, options];
  const entry = await planEntry(inspection, options);
  const parts = storedParts(project, entry);
  const intent: MoveIntent = { op: 'remove', name, path, entry: entry.id };
  writeIntent(project, intent);
  try {
    check?.(false);
    writeEntry(project, entry);
    await mapParallel(parts, (stored) => protectObjects(stored, entry));
    check?.(true);
    await moveIn(parts, path, () => check?.(false));
  } catch (error) {
    // If this fails too, the intent stays, and the next command takes it up.
    await undoRemoval(project, intent, readEntry(project, entry.id)).catch(() => {});
    throw error;
  }
  return finishRemoval(project, entry);
}

async function planEntry(inspection: Inspection, options: PutOptions): Promise<Entry> {
  const { workspace, verdict, patterns } = inspection;
  const { project, name, path } = workspace;
  const parts: Part[] = [];
  for (const facts of inspection.members) parts.push(await memberPart(inspection, facts, options));
  const moving = [path, ...workspace.members.map(({ gitDir }) => gitDir)];
  for (const checkout of nestedWorktrees(inspection)) {
    // If its repository moves with the workspace, it needs no part of its own.
    if (moving.some((folder) => isWithin(checkout.repository.commonDir, folder))) continue;
    const findings = [{ kind: 'repository' as const, detail: placeOf(workspace, checkout.path) }];
    parts.push({ ...worktreePart(inspection, checkout), ...(await plainBranch(checkout)), nested: true, findings });
  }
  parts.sort((a, b) => a.place.length - b.place.length);
  const origin = { name, path, root: project.root, commonDir: project.repository?.commonDir };
  const keepDays = options.shortLived ? 1 : undefined;
  return { id: newEntryId(project, name), ...origin, removedAt: now(), keepDays, patterns, verdict, parts };
}

/** The linked worktrees, of any repository, that lie inside the workspace without being members. */
export function nestedWorktrees({ workspace, nested }: Inspection): Checkout[] {
  const walked = nested.checkouts
    .flatMap((path) => checkoutAt(path) ?? [])
    .filter((c) => isLinked(c) && isRegistered(c));
  // One whose `.git` is gone or broken is known only to its repository.
  const registered = workspace.members.flatMap(({ repository }) => linkedWorktrees(repository));
  const inside = registered.filter((c) => isWithin(c.path, workspace.path));
  const isMember = ({ gitDir }: Checkout) => workspace.members.some((member) => member.gitDir === gitDir);
  return uniqueBy([...walked, ...inside], 'gitDir').filter((c) => !isMember(c) && !isGone(identityOf(c)));
}

function worktreePart({ workspace, nested }: Inspection, checkout: Checkout): Part {
  const { path, gitDir, repository } = checkout;
  const submodules = nested.checkouts.flatMap((folder) => {
    const own = gitDirOf(folder);
    if (!own || own === gitDir || !isWithin(folder, path) || !isWithin(own, gitDir)) return [];
    const inner = checkoutAt(folder);
    if (inner && isLinked(inner)) return [];
    return { path: slashed(relative(path, folder)), gitDir: slashed(relative(gitDir, own)) };
  });
  return {
    ...blankPart(placeOf(workspace, path), hasFolder(workspace, checkout)),
    commonDir: repository.commonDir,
    adminId: basename(gitDir),
    lock: lockReason(gitDir),
    relativePaths: usesRelativePaths(gitDir) || undefined,
    submodules,
  };
}

/** The branch of a worktree whose commits were not inspected. The removal never deletes such a branch. */
async function plainBranch(checkout: Checkout): Promise<Pick<Part, 'branch' | 'branches'>> {
  const branch = await occupiedBranch(checkout);
  const tip = branch && (await tipOfRef(checkout.repository, HEADS + branch));
  return { branch, branches: branch && tip ? [{ name: branch, tip }] : [] };
}

const isDone = (state?: BranchState) => state === 'unstarted' || state === 'integrated';

/** Whether the removal saves the member's tip, or deletes the one that was saved before. */
async function tipPlan(
  ref: string,
  member: Member,
  { branches, visited }: MemberFacts,
  givenUp: string[],
): Promise<Part['tip']> {
  const open = branches.find(({ state, tip }) => !isDone(state) && !givenUp.includes(tip));
  if (open) return { ref, save: open.tip };
  const saved = await tipOfRef(member.repository, ref);
  // A tip that this worktree never was at is an earlier one's, and may be all that is left of it.
  return { ref, drop: saved && (visited?.has(saved) || branches.some(({ tip }) => tip === saved)) ? saved : undefined };
}

async function memberPart(inspection: Inspection, facts: MemberFacts, options: PutOptions): Promise<Part> {
  const { member, findings, failures, head, unreachable = [] } = facts;
  if (!member) return { ...blankPart('', hasFolder(inspection.workspace)), findings, failures };
  // Git names an untracked folder as a whole. Its caches are recorded, so that they can still be deleted in the trash.
  const folders = findings.filter(({ kind, detail }) => kind === 'untracked' && detail.endsWith('/'));
  const isInWork = (path: string) => failures.length > 0 || folders.some(({ detail }) => path.startsWith(detail));
  const inWork = facts.caches?.map(({ path }) => path).filter(isInWork);
  const part = { ...worktreePart(inspection, member), findings, failures, caches: inWork?.length ? inWork : undefined };
  if (!facts.visited) return { ...part, ...(await plainBranch(member)) };
  const origin = originOf(member);
  const branches = (await withBranchesMadeHere(member, facts.branches)).map(({ name, tip, state, owned }) => {
    const drop = owned && !options.keepBranches && (isDone(state) || !!options.deleteUnmerged);
    return { name, tip, state, drop, later: (owned && !drop && !isDone(state)) || undefined };
  });
  const givenUp = branches.flatMap(({ tip, state, drop }) => (drop && !isDone(state) ? tip : []));
  const borrowed = origin?.request || origin?.borrowed || options.shortLived ? origin?.start : undefined;
  const reached = new Set([head ?? [], branches.map(({ tip }) => tip), unreachable].flat());
  const commits = [...reached].filter((oid) => oid !== borrowed && !givenUp.includes(oid));
  const tip = await tipPlan(tipRef(inspection.workspace, member), member, facts, givenUp);
  return { ...part, head, branch: facts.branch, branches, target: targetOf(member), tip, commits };
}

/** Saves what git could delete or collect while the part is in the trash: reflogs, branch config, objects and LFS content. */
async function protectObjects({ part, repository, dir, ref }: StoredPart, entry: Entry): Promise<void> {
  if (!repository) return;
  const checkout = registeredAt(repository.commonDir, join(entry.path, part.place));
  if (!checkout) throw new Refusal(`${join(entry.path, part.place)} is no longer a worktree`);
  makeDir(dir, { sync: true });
  const more = part.branches.map(({ tip }) => tip);
  for (const [index, { name }] of part.branches.entries()) {
    const reflog = await exportReflog(repository, HEADS + name);
    if (reflog) writeAtomic(branchFile(dir, index, 'log'), reflog, { sync: true });
    const config = exportBranchConfig(repository, name);
    if (config) writeAtomic(branchFile(dir, index, 'config'), config, { sync: true });
    // Both ids of each line are kept, since the line that introduced the old one may have expired.
    for (const oid of reflog?.toString().match(/\b[0-9a-f]{40,64}\b/g) ?? []) more.push(oid);
  }
  await keepObjects(checkout, ref, more);
  if (entry.verdict.state === 'clear') return;
  // A damaged history must not keep the worktree out of the trash.
  await keepLfsContent(repository, ref, lfsDir(dir)).catch((error) => log('error', entry.path, describe(error)));
}

async function updateSavedTip({ part, repository }: StoredPart): Promise<void> {
  const { ref, save, drop } = part.tip ?? {};
  const saved = part.branches.find(({ tip }) => tip === save);
  if (!repository || !ref) return;
  if (saved) await saveTip(repository, ref, saved.name, saved.tip, true);
  else await dropTip(repository, ref, drop);
}

/**
 * Deletes the branches that are done with, and notes those that prune is to delete later. The entry has the commits, so a
 * ref that cannot be written just stays as it is.
 */
async function updateBranches(stored: StoredPart, entry: Entry, isLate: boolean): Promise<Trashed['branches']> {
  const { part, repository } = stored;
  if (!repository) return [];
  const { place, target } = part;
  const logFailure = (error: unknown) => void log('error', entry.path, `a ref was left as it was: ${describe(error)}`);
  // The rest of git's message is general advice.
  const firstLine = (error: unknown) => causeOf(error).split('\n')[0]?.replace(/\.$/, '');
  await updateSavedTip(stored).catch(logFailure);
  const outcomes: Trashed['branches'] = [];
  for (const { name, tip, state, drop, later } of part.branches) {
    const leaveToPrune = () => noteAsOurs(repository, name, tip, target).then(() => true, logFailure);
    // Prune recognises our branches by their reflog, but not one that was made inside the worktree.
    if (later && !(await originFromReflog(repository, name).catch(logFailure))?.ownsBranch) await leaveToPrune();
    // After a recovery the entry may expire at once, so a ref keeps the branch's commits for `trashDays`.
    const along = isLate ? [keepForTrashDays(tip)] : [];
    // What was to be merged into a branch that is given up does not move on to that branch's target.
    const erase = () =>
      isDone(state)
        ? deleteMerged(repository, { name, tip, target }, along)
        : deleteBranch(repository, name, tip, along);
    let cause = drop ? await erase().catch(firstLine) : undefined;
    const isStillThere = cause && (await tipOfRef(repository, HEADS + name).catch(logFailure)) === tip;
    if (isStillThere && (await leaveToPrune()) && isDone(state)) cause += '; prune tries again';
    outcomes.push({ place, name, state, deleted: !!drop && !cause, cause });
  }
  return outcomes;
}

/** After the move: saves the tips, deletes the branches that are done with, and drops the intent. */
async function finishRemoval(project: Project, entry: Entry, isLate = false): Promise<Trashed> {
  const parts = storedParts(project, entry);
  const branches = (await mapParallel(parts, (stored) => updateBranches(stored, entry, isLate))).flat();
  await unhideGone(dirname(entry.path));
  for (const { part, repository, admin } of parts) {
    const owner = part.nested && repository ? projectOf(repository) : project;
    noteTrashing(historyOf({ project: owner, stateDir: repository ? ownDir(admin) : admin }), entry.id, part.hasTree);
  }
  dropIntent(project, entry.name);
  const moved = `moved to the trash as ${entry.id} (${entry.verdict.state}).`;
  log('remove', entry.path, [moved, ...branches.map(branchLine)].join(' '));
  return { entry, branches };
}

async function undoRemoval(project: Project, intent: MoveIntent, entry?: Entry): Promise<void> {
  if (entry) await moveOut(storedParts(project, entry), entry.path);
  await dropEmptyEntry(project, intent.entry);
  dropIntent(project, intent.name);
}

/** Finishes a removal that was cut short. If a folder has not moved yet, somebody may be working there, so it is undone. */
export async function recoverRemoval(project: Project, intent: MoveIntent): Promise<string> {
  const entry = readEntry(project, intent.entry);
  const parts = entry ? storedParts(project, entry) : [];
  recoverMoves(parts, entry?.path ?? intent.path);
  const trees = parts.filter(({ part }) => part.hasTree);
  const hasLeft =
    parts.some(({ admin }) => exists(admin)) || (trees.length > 0 && trees.every(({ tree }) => exists(tree)));
  if (!entry || !hasLeft) return undoRemoval(project, intent, entry).then(() => 'undone');
  await moveIn(parts, entry.path);
  await finishRemoval(project, entry, true);
  return 'finished';
}
