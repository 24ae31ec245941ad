// Finishes or undoes what a process that was killed has left half done.

import { basename, join, relative } from 'node:path';
import { checkoutAt } from '../../git/discover';
import { fenceOff, gitDirOf } from '../../git/git-dir';
import { keepObjects } from '../../git/kept-objects';
import { settleMerge } from '../../git/merge';
import { objectTypes } from '../../git/objects';
import { clearOwnLocks } from '../../git/ref-locks';
import { readReflog } from '../../git/reflog';
import { brokenRefs, dropBrokenRef, type Refs, readRefs, updateRefs } from '../../git/refs';
import { log } from '../../state/log';
import { describe, orElse, Refusal } from '../../system/errors';
import { exists, namesIn } from '../../system/files';
import { Busy } from '../../system/mutex';
import { settleHistories } from '../checkpoint/settle';
import { DELETED } from '../core/branches';
import {
  dropIntent,
  type Intent,
  intentFiles,
  intentIn,
  readIntent,
  type Step,
  withWorkspaceMutex,
} from '../core/intent';
import { workspaceAt } from '../core/locate';
import type { Member, Project, Say } from '../core/model';
import { noteSquash } from '../core/origin';
import { finishCarry } from '../prepare/carry';
import { dropSpare, NOT_READY } from '../prepare/spare/drop';
import { isHalfMade, withSpare } from '../prepare/spare/store';
import { finishEmptying } from '../trash/empty';
import { type Entry, listEntries, type StoredPart, storedParts, TRASH_REFS, trashDir, withEntry } from '../trash/entry';
import { recoverRemoval } from '../trash/put';
import { recoverRestore, requireObjects } from '../trash/restore';
import { undoCreation } from './undo';

const NOUNS = {
  create: 'creation of',
  carry: 'carrying of changes to',
  remove: 'removal of',
  restore: 'restoring of',
  merge: 'merge of',
};

/** A copy of a repository has the original's intents too, which are for the original to recover. */
function isOfAnother(project: Project, intent: Intent): boolean {
  if (intent.op === 'carry' || intent.op === 'merge')
    return (workspaceAt(intent.path)?.project ?? project).store !== project.store;
  if (intent.op !== 'create') return false;
  return intent.members.some(({ path, commonDir }) => {
    const own = [project.repository?.commonDir, gitDirOf(join(project.root, relative(intent.path, path)))];
    return exists(commonDir) && !own.includes(commonDir);
  });
}

async function recoverMerge(project: Project, intent: Extract<Intent, { op: 'merge' }>): Promise<string> {
  const checkout = checkoutAt(intent.checkout);
  const { outcome = 'left', commit } = checkout ? await settleMerge(checkout, intent, true) : {};
  const isMerged = ({ repository }: Member) => repository.commonDir === checkout?.repository.commonDir;
  const member = outcome === 'finished' && workspaceAt(intent.path)?.members.find(isMerged);
  if (member && intent.squashed) noteSquash(member, { tip: intent.squashed, commit });
  dropIntent(project, intent.name);
  return outcome === 'left' ? `left as it is, since ${intent.checkout} has changed` : outcome;
}

async function finishOrUndo(project: Project, intent: Intent, say: Say): Promise<string> {
  if (isOfAnother(project, intent)) {
    dropIntent(project, intent.name);
    return 'left to the repository that began it';
  }
  if (intent.op === 'create') return undoCreation(project, intent);
  if (intent.op === 'carry') return finishCarry(project, intent, say);
  if (intent.op === 'merge') return recoverMerge(project, intent);
  return (intent.op === 'remove' ? recoverRemoval : recoverRestore)(project, intent);
}

async function recover(project: Project, intent: Intent, say: Say): Promise<void> {
  const what = `interrupted ${NOUNS[intent.op]} ${intent.path}`;
  try {
    const outcome = await finishOrUndo(project, intent, say);
    log('recover', intent.path, `${what} ${outcome}`);
    say(`An ${what} was ${outcome}.`);
  } catch (error) {
    throw new Refusal(`an ${what} cannot be finished or undone: ${describe(error)}`, 'Then run `treekeep list`.');
  }
}

/** Runs `action` under a workspace's mutex. An intent that is found there has lost its owner, and is recovered first. */
export function lockAndRecover<T>(project: Project, name: string, say: Say, action: Step<T>, waitMs?: number) {
  const recovered = async () => {
    for (let intent = readIntent(project, name); intent; intent = readIntent(project, name))
      await recover(project, intent, say);
    return action();
  };
  return withWorkspaceMutex(project, name, recovered, waitMs);
}

/** Makes each entry's ref again if it is gone. Without it, git would collect the objects that the entry needs. */
export async function renewEntryRefs(project: Project, say: Say, onFailure: (error: unknown) => void): Promise<void> {
  const known = new Map<string, Refs>();
  const renew = async (id: string, stored: StoredPart) => {
    const { repository, ref, dir, admin, tree, part } = stored;
    // Format 1 had no fence around its stores.
    orElse(() => exists(dir) && fenceOff(join(dir, '../../..')));
    if (!repository || !exists(admin)) return;
    const refs = known.get(repository.commonDir) ?? (await readRefs(repository, TRASH_REFS));
    known.set(repository.commonDir, refs);
    if (refs.has(ref)) return;
    const keepAgain = async (entry?: Entry) => {
      // It may have been restored or emptied meanwhile.
      if (!entry || entry.remnant) return;
      await requireObjects(stored, repository);
      const tips = part.branches.map(({ tip }) => tip);
      await keepObjects({ path: tree, gitDir: admin, repository }, ref, tips);
      say(`${ref} was lost, and has been made again.`);
    };
    await withEntry(project, id, keepAgain, 0);
  };
  for (const entry of listEntries(project)) {
    for (const stored of storedParts(project, entry))
      await renew(entry.id, stored).catch((error) => error instanceof Busy || onFailure(error));
  }
}

/** A ref of ours that a power cut has broken makes `git gc` fail. It is made again from its reflog or its entry. */
async function repairRefs(project: Project, say: Say, onFailure: (error: unknown) => void): Promise<void> {
  const { repository } = project;
  const broken = repository ? await brokenRefs(repository, 'refs/treekeep/') : [];
  if (!repository || broken.length === 0) return;
  for (const ref of broken) {
    const reflog = await readReflog(repository, repository.commonDir, ref);
    const named = ref.startsWith(DELETED) ? [{ oid: basename(ref), message: undefined }] : reflog;
    const oids = named.map(({ oid }) => oid);
    const there = await objectTypes(repository, oids);
    const last = named.findLast(({ oid }) => there.has(oid));
    dropBrokenRef(repository, ref);
    if (last) await updateRefs(repository, [{ ref, to: last.oid }], { message: last.message });
    const line = `${ref} was damaged, and has been ${last ? `set to ${last.oid.slice(0, 10)} again` : 'taken away'}.`;
    log('recover', project.root, line);
    say(line);
  }
  await renewEntryRefs(project, say, onFailure);
}

/** Recovers every operation of the project whose process has ended. What it cannot recover goes to `onFailure`. */
export async function recoverProject(project: Project, say: Say, onFailure?: (error: unknown) => void) {
  const report = (error: unknown) => {
    if (error instanceof Busy) return;
    if (onFailure) return onFailure(error);
    log('error', project.root, describe(error));
    say(describe(error));
  };
  const attempt = (step: () => Promise<unknown>) => step().catch(report);
  await attempt(async () => project.repository && clearOwnLocks(project.repository));
  await attempt(() => repairRefs(project, say, report));
  // A fill that was killed may have left included secrets in the spare, so that does not wait for a prune.
  const dropHalfMade = () => (isHalfMade(project) ? dropSpare(project, NOT_READY) : undefined);
  await attempt(async () => isHalfMade(project) && withSpare(project, dropHalfMade, 0));
  await attempt(() => settleHistories(project));
  for (const file of orElse(() => intentFiles(project), [])) {
    await attempt(async () => {
      const intent = intentIn(file);
      if (intent) await lockAndRecover(project, intent.name, say, () => {}, 0);
    });
  }
  for (const id of orElse(() => namesIn(trashDir(project)), [])) await attempt(() => finishEmptying(project, id));
}
