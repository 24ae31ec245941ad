// Finishes or undoes what a process that was killed has left half done.
import { log } from '../state/log';
import { describe, Refusal } from '../system/errors';
import { Busy } from '../system/mutex';
import { undoCreation } from './create/undo';
import { pendingIntents, readIntent, withWorkspaceMutex } from './intent';
import type { Project, Say } from './model';
import { finishEmptying } from './trash/empty';
import { recoverRemoval } from './trash/put';
import { recoverRestore } from './trash/restore';

const NOUNS = { create: 'creation', remove: 'removal', restore: 'restoring' };

/** Takes a workspace's mutex. An intent that is found under it has lost its owner. */
export function withWorkspace<T>(
  project: Project,
  name: string,
  say: Say,
  action: () => T | Promise<T>,
  waitMs?: number,
) {
  const recovered = async () => {
    const intent = readIntent(project, name);
    if (!intent) return action();
    const what = `interrupted ${NOUNS[intent.op]} of ${intent.path}`;
    try {
      const recover = intent.op === 'remove' ? recoverRemoval : recoverRestore;
      const outcome = await (intent.op === 'create' ? undoCreation(project, intent, false) : recover(project, intent));
      log('recover', intent.path, `${what} ${outcome}`);
      say(`An ${what} was ${outcome}.`);
    } catch (error) {
      throw new Refusal(`an ${what} cannot be settled: ${describe(error)}`, 'Mend that, then run `treekeep list`.');
    }
    return action();
  };
  return withWorkspaceMutex(project, name, recovered, waitMs);
}

/** Recovers every operation of the project that nobody is at. Says what it cannot, and returns whether all went well. */
export async function recoverProject(project: Project, say: Say): Promise<boolean> {
  let ok = true;
  const attempt = (step: () => Promise<unknown>) =>
    step().catch((error) => {
      if (error instanceof Busy) return;
      ok = false;
      log('error', project.root, describe(error));
      say(describe(error));
    });
  await attempt(async () => {
    for (const { name } of pendingIntents(project)) await attempt(() => withWorkspace(project, name, say, () => {}, 0));
  });
  await attempt(() => finishEmptying(project));
  return ok;
}
