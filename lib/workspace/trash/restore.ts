// The way back out of the trash.
import { join } from 'node:path';
import { dotGitContent, presenceOf, swapLock } from '../../git/admin';
import type { Checkout, Repository } from '../../git/discover';
import { readHead } from '../../git/head';
import { treeOfIndex } from '../../git/index-file';
import { resolveCommit } from '../../git/refs';
import { explicitSite, git, runGit } from '../../git/run';
import { log } from '../../state/log';
import { readRecord, updateRecord } from '../../state/records';
import { Refusal } from '../../system/errors';
import { exists, makeDir, namesIn, statOf, writeAlone } from '../../system/files';
import { keyOf } from '../../system/paths';
import { markUsed } from '../holders';
import { dropIntent, type MoveIntent, withRegistry, writeIntent } from '../intent';
import { registeredAt, standalone, workspaceAt } from '../locate';
import { creationPin, PINS } from '../locks';
import { folderStateDir, ownDir, type Project, type WorkspaceRecord, workspaceFile } from '../model';
import { dropShell } from './empty';
import { type Entry, type Part, readEntry, type Stored, storedParts } from './entry';
import { isFree, restoreBranches, tipOf } from './restore-branches';
import { moveIn, moveOut } from './transfer';

export interface Restored {
  entry: Entry;
  name: string;
  path: string;
  branches: { place: string; name: string; was: string }[];
}

/** An inner part is stored with its repository, and goes where that goes. The others must not wait for it. */
export const isLost = ({ part, dir }: Stored): boolean => part.place !== '' && !exists(dir);

const partsLeft = (project: Project, entry: Entry) => storedParts(project, entry).filter((stored) => !isLost(stored));

/** Whether the entry can come back at `path` on the branches that it had. */
export async function fitsAt(project: Project, entry: Entry, path: string): Promise<boolean> {
  const occupied = statOf(path)?.isDirectory() ? namesIn(path).length > 0 : exists(path);
  if (occupied || exists(folderStateDir(path))) return false;
  for (const { part, repository } of partsLeft(project, entry)) {
    if (!repository) continue;
    if (registeredAt(repository.commonDir, join(path, part.place))) return false;
    if (path === entry.path && part.branch && !(await isFree(repository, part.branch, tipOf(part)))) return false;
  }
  return true;
}

/** A folder that was missing is made again from its index. Nothing that is there is overwritten. */
async function rebuild(checkout: Checkout, part: Part): Promise<void> {
  const { path, gitDir } = checkout;
  makeDir(path);
  if (presenceOf(checkout) !== 'present')
    writeAlone(join(path, '.git'), dotGitContent(path, gitDir, !!part.relativePaths));
  // Without --index git takes no lock, so it leaves none if it is killed.
  await git(checkout, ['checkout-index', '--all', '--quiet'], { expect: [0, 1] });
}

function rename(stateDir: string, { name, path }: MoveIntent): void {
  const record = readRecord<WorkspaceRecord>(workspaceFile(stateDir));
  if (record)
    updateRecord(workspaceFile(stateDir), { ...record, name, folder: record.folder && { ...record.folder, path } });
}

async function carryOut(project: Project, intent: MoveIntent, entry: Entry): Promise<Restored> {
  const { name, path } = intent;
  const parts = partsLeft(project, entry);
  try {
    await moveOut(parts, path);
  } catch (error) {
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
    if (part.place === '') rename(checkout ? ownDir(checkout.gitDir) : folderStateDir(path), intent);
    if (!checkout) continue;
    // It was a creation that was cut short, and is now a worktree like any other.
    if (part.lock === creationPin(keyOf(join(entry.path, part.place)))) swapLock(checkout.gitDir, PINS.automatic);
    if (!part.hasTree) await rebuild(checkout, part);
    const branch = await withRegistry(checkout.repository.commonDir, () => restoreBranches(stored, checkout));
    if (branch && part.branch) branches.push({ place: part.place, name: branch, was: part.branch });
    if (part.nested) markUsed(standalone(checkout));
  }
  const workspace = workspaceAt(path);
  if (workspace) markUsed(workspace);
  await dropShell(project, entry.id);
  dropIntent(project, name);
  log('restore', path, `restored ${entry.id}`);
  return { entry, name, path, branches };
}

/** Something deleted our ref. An admin dir whose objects have since been collected would break gc for the repository. */
async function requireObjects({ part, admin, tree, ref }: Stored, repository: Repository): Promise<void> {
  const { detachedAt } = await readHead({ gitDir: admin, repository });
  const tips = [detachedAt ?? [], part.branches.map(({ tip }) => tip), await treeOfIndex(explicitSite(admin))].flat();
  const { code } = await runGit(repository, ['rev-list', '--objects', '--quiet', ...tips, '--not', '--branches'], {
    expect: [0, 1, 128],
  });
  if (code !== 0)
    throw new Refusal(`${ref} was deleted, and git has collected objects that it held`, `The files are in ${tree}.`);
}

/** The caller holds the entry, and the mutex of the workspace `name`. */
export async function restoreAt(project: Project, entry: Entry, name: string, path: string): Promise<Restored> {
  for (const stored of partsLeft(project, entry)) {
    const { part, repository, ref, admin, tree } = stored;
    if (!exists(admin) || (part.hasTree && !exists(tree)))
      throw new Refusal(`${part.hasTree ? tree : admin} is incomplete or gone`);
    if (repository && !(await resolveCommit(repository, ref))) await requireObjects(stored, repository);
  }
  const intent: MoveIntent = { op: 'restore', name, path, entry: entry.id };
  writeIntent(project, intent);
  return carryOut(project, intent, entry);
}

export async function recoverRestore(project: Project, intent: MoveIntent): Promise<string> {
  const entry = readEntry(project, intent.entry);
  if (entry) await carryOut(project, intent, entry);
  else dropIntent(project, intent.name);
  return 'finished';
}
