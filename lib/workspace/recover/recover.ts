// Finishes or undoes what a process that was killed has left half done.
import { join, relative } from 'node:path';
import { gitDirOf } from '../../git/git-dir';
import { clearOwnLocks } from '../../git/ref-locks';
import { log } from '../../state/log';
import { describe, orElse, Refusal } from '../../system/errors';
import { exists, namesIn } from '../../system/files';
import { Busy } from '../../system/mutex';
import {
  type CreateIntent,
  dropIntent,
  type Intent,
  intentFiles,
  intentIn,
  readIntent,
  type Step,
  withWorkspaceMutex,
} from '../core/intent';
import { workspaceAt } from '../core/locate';
import type { Project, Say } from '../core/model';
import { finishCarry } from '../prepare/carry';
import { dropHalfMadeSpare } from '../prepare/spare/drop';
import { finishEmptying } from '../trash/empty';
import { trashDir } from '../trash/entry';
import { recoverRemoval } from '../trash/put';
import { recoverRestore } from '../trash/restore';
import { repairRefs } from './refs';
import { undoCreation } from './undo';

const NOUNS = { create: 'creation of', carry: 'carrying of changes to', remove: 'removal of', restore: 'restoring of' };

/** A copy of a repository has the original's intents too, which are for the original to recover. */
function isOfAnother(project: Project, intent: Intent): boolean {
  if (intent.op === 'carry') return (workspaceAt(intent.path)?.project ?? project).store !== project.store;
  if (intent.op !== 'create') return false;
  const isOurs = ({ path, commonDir }: CreateIntent['members'][number]) =>
    commonDir === project.repository?.commonDir ||
    commonDir === gitDirOf(join(project.root, relative(intent.path, path)));
  return intent.members.some((member) => exists(member.commonDir) && !isOurs(member));
}

async function finishOrUndo(project: Project, intent: Intent, say: Say): Promise<string> {
  if (isOfAnother(project, intent)) {
    dropIntent(project, intent.name);
    return 'left to the repository that began it';
  }
  if (intent.op === 'create') return undoCreation(project, intent);
  if (intent.op === 'carry') return finishCarry(project, intent, say);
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

/** Recovers every operation of the project that nobody is at. What it cannot recover goes to `onFailure`. */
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
  await attempt(() => dropHalfMadeSpare(project));
  for (const file of orElse(() => intentFiles(project), [])) {
    await attempt(async () => {
      const intent = intentIn(file);
      if (intent) await lockAndRecover(project, intent.name, say, () => {}, 0);
    });
  }
  for (const id of orElse(() => namesIn(trashDir(project)), [])) await attempt(() => finishEmptying(project, id));
}
