// All the histories of a project: which have outlived their workspace.

import { join } from 'node:path';
import { checkoutAt } from '../../git/discover';
import { tipOfRef, updateRefs } from '../../git/refs';
import { log } from '../../state/log';
import type { Settings } from '../../state/settings';
import { eraseTree, removeFile } from '../../system/erase';
import { type OnFailure, orElse } from '../../system/errors';
import { exists, renamePath } from '../../system/files';
import { by, mapParallel } from '../../system/lists';
import { isMissing, standalone, workspacesOf } from '../core/locate';
import type { Project } from '../core/model';
import { checkpointsHome, type History, historiesOf, historyOf, topOf, trashingOf, withHistory } from './history';
import { type Loss, lastCopiesIn } from './loss';
import { repositoryOfPart } from './parts';
import { newestIn, presentOf, snapshotFile } from './store';
import { isRemoved } from './survey';
import { headRef, recordAbsence, type TakeOptions } from './take';

export type Owned = ReturnType<typeof ownedHistories>[number];

/** Newest first. `workspace` is the one that points to it, whose folder may be missing. */
export function ownedHistories(project: Project) {
  const histories = historiesOf(project);
  if (histories.length === 0) return [];
  const main = project.repository && orElse(() => checkoutAt(project.root));
  const live = [...workspacesOf(project), ...(main ? [standalone(main)] : [])];
  const owners = new Map(live.map((workspace) => [historyOf(workspace)?.id, workspace]));
  return histories
    .map((history) => ({ history, workspace: owners.get(history.id), newest: newestIn(history) }))
    .map((owned) => ({ ...owned, at: owned.newest?.at ?? '' }))
    .sort(by('at'))
    .reverse();
}

/** Its folder has gone, and it was not treekeep that moved it. */
export const hasVanished = ({ history, workspace, newest }: Owned): boolean =>
  !!newest && (!workspace || isMissing(workspace)) && !isRemoved(history, newest.now);

/** The step in which a workspace vanished, if the checkpoint before it is the last copy of something. */
export async function lastCopyIn(owned: Owned, options: TakeOptions, evenIfBack = false): Promise<Loss | undefined> {
  const { history, workspace, newest } = owned;
  // A workspace that is back can still undo that step, so it is no matter for the trash.
  if (workspace && !isMissing(workspace) && !newest?.now.gone && !evenIfBack) return undefined;
  const present = hasVanished(owned) ? await recordAbsence(history, options) : newest && presentOf(history);
  return present && (await lastCopiesIn(present))[0];
}

/** These are listed with the trash. It stores nothing, and what cannot be read goes to `onFailure`. */
export async function lastCopies(project: Project, settings: Settings, onFailure: OnFailure): Promise<Loss[]> {
  const found = await mapParallel(ownedHistories(project), (owned) =>
    lastCopyIn(owned, { settings, dryRun: true }).catch((error) => onFailure(owned.history.dir, error)),
  );
  return found.flatMap((loss) => loss ?? []);
}

export const historyOfEntry = (project: Project, id: string): History | undefined =>
  historiesOf(project).find((history) => trashingOf(history)?.entry === id);

/** Under the history's mutex. Returns the bytes freed. */
export async function eraseHistory(history: History): Promise<number> {
  const last = newestIn(history)?.now;
  for (const part of last?.parts ?? []) {
    const repository = repositoryOfPart(history, part);
    const from = repository && (await tipOfRef(repository, headRef(history)));
    if (from) await updateRefs(repository, [{ ref: headRef(history), from }]);
  }
  // The records go first and at once, so that after a kill none is left that names a content which has gone.
  const [steps, aside] = [join(history.dir, 'steps'), join(history.dir, `steps-${Date.now()}`)];
  removeFile(history.dir, snapshotFile(history));
  if (exists(steps)) renamePath(steps, aside);
  const freed = eraseTree(checkpointsHome(), history.dir);
  if (last) log('empty', topOf(history, last), `deleted its checkpoints, ${history.id}`);
  return freed;
}

/** Gives up all the checkpoints. Returns the bytes freed. */
export const giveUpHistory = (history: History): Promise<number> => withHistory(history, () => eraseHistory(history));
