// When histories go, and the sweep that keeps all of them within their limits.

import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { log } from '../../state/log';
import { userSettings } from '../../state/settings';
import type { Settings } from '../../state/settings-table';
import { eraseTree } from '../../system/erase';
import type { OnFailure } from '../../system/errors';
import { describe } from '../../system/errors';
import { ageOf, exists, namesIn, pathsIn } from '../../system/files';
import { CHECKPOINT_LIMITS, MIB } from '../../system/limits';
import { Busy } from '../../system/mutex';
import { keyOf } from '../../system/paths';
import { DAY_MS, now } from '../../system/time';
import { sizeOf } from '../../system/tree';
import { isMissing } from '../core/locate';
import type { Project } from '../core/model';
import { everSeenProjects, knownProjects, settingsOrDefaults } from '../core/project';
import { eraseHistory, lastCopyIn, type Owned, ownedHistories } from './histories';
import {
  checkpointsHome,
  type History,
  historiesOf,
  topOf,
  trashingOf,
  withCheckpointMutex,
  withHistory,
} from './history';
import { isMainCheckout, wantsCheckpoints } from './scope';
import { projectRecordIn, writeProjectRecord } from './settle';
import { newestIn, stepIds, stepsIn } from './store';
import type { Taken } from './take';
import { holdToLimit, thinHistory } from './thin';
import { useOf } from './visits';

export interface ExpiryOptions {
  dryRun?: boolean;
  onFailure: OnFailure;
}

/** What has gone of one history, or would. It is printed as JSON as it is. `count` is that of the checkpoints. */
export type Expired = { id: string; path: string; count: number; freedBytes: number };

type Thinned = { history: History; count: number; freedBytes: number };

function rowsOf(all: Thinned[]): Expired[] {
  return all.flatMap(({ history, ...amount }) => {
    const newest = newestIn(history);
    const path = newest ? topOf(history, newest.now) : history.project.root;
    return amount.freedBytes > 0 ? { id: history.id, path, ...amount } : [];
  });
}

async function expireHistory(owned: Owned, settings: Settings, dryRun?: boolean): Promise<Expired[]> {
  const { history, workspace } = owned;
  const days = settings.checkpointDays;
  const isOver = (at?: string) => (at ? Date.now() - Date.parse(at) : ageOf(history.dir)) >= days * DAY_MS;
  // A main checkout stays for years, so there only a session keeps the history.
  const isInUse =
    workspace && !isMissing(workspace) && wantsCheckpoints(workspace, settings) && !isMainCheckout(workspace);
  const isLast = !isInUse && (await lastCopyIn(owned, { settings, dryRun }, true));
  const isSpent = () => {
    const lastAt = [newestIn(history)?.at, trashingOf(history)?.at, useOf(history)?.at].sort().findLast(Boolean);
    // A record that cannot be read may be the last copy.
    const isKnown = () =>
      (workspace && isMainCheckout(workspace)) || [...stepsIn(history)].length === stepIds(history).length;
    return !isInUse && !isLast && isOver(lastAt) && isKnown();
  };
  const expire = async () => {
    if (!isSpent()) return rowsOf([{ history, ...(await thinHistory(history, days, dryRun)) }]);
    const rows = rowsOf([{ history, count: stepIds(history).length, freedBytes: sizeOf(history.dir) }]);
    if (!dryRun) await eraseHistory(history);
    return rows;
  };
  return dryRun ? expire() : withHistory(history, expire);
}

export async function expireCheckpoints(project: Project, settings: Settings, { dryRun, onFailure }: ExpiryOptions) {
  const rows: Expired[] = [];
  for (const owned of ownedHistories(project)) {
    const fail = (error: unknown) => void (error instanceof Busy || onFailure(owned.history.dir, error));
    rows.push(...((await expireHistory(owned, settings, dryRun).catch(fail)) ?? []));
  }
  return [...rows, ...rowsOf(await holdToLimit(historiesOf(project), CHECKPOINT_LIMITS.projectBytes, dryRun))];
}

/** The histories of a project that was deleted go `checkpointDays` after it was first missed. */
function expireDeleted(dir: string, dryRun?: boolean): Expired[] {
  const record = projectRecordIn(dir);
  if (!record) return [];
  const { root, anchor, missingSince } = record;
  const isThere = exists(anchor) && basename(dir) === keyOf(anchor);
  const since = isThere ? undefined : (missingSince ?? now());
  if (since !== missingSince && !dryRun) writeProjectRecord(dir, { ...record, missingSince: since });
  if (!since || Date.now() - Date.parse(since) < userSettings(root).checkpointDays * DAY_MS) return [];
  const rows = pathsIn(dir)
    .filter((one) => exists(join(one, 'steps')))
    .map((one) => {
      return { id: basename(one), path: root, count: namesIn(join(one, 'steps')).length, freedBytes: sizeOf(one) };
    });
  if (dryRun) return rows;
  eraseTree(checkpointsHome(), dir, (name) => name === 'project.json');
  log('empty', root, 'deleted its checkpoints, since it has gone');
  return rows;
}

/** What concerns no one project that is there: those that were deleted, and the limit on all. */
export async function expireElsewhere({ dryRun, onFailure }: ExpiryOptions): Promise<Expired[]> {
  const rows: Expired[] = [];
  for (const dir of pathsIn(checkpointsHome())) {
    try {
      rows.push(...expireDeleted(dir, dryRun));
    } catch (error) {
      onFailure(dir, error);
    }
  }
  if (rows.length === 0 && !exists(checkpointsHome())) return rows;
  const histories = everSeenProjects().flatMap(historiesOf);
  return [...rows, ...rowsOf(await holdToLimit(histories, CHECKPOINT_LIMITS.allBytes, dryRun))];
}

export const SWEEP_FLAG = '--sweep';

/** Nobody is watching, so a failure goes to the log. */
export async function sweepCheckpoints(): Promise<void> {
  const onFailure: OnFailure = (path, error) => log('error', path, `checkpoints not thinned: ${describe(error)}`);
  const sweep = async () => {
    for (const project of knownProjects()) {
      // Settings that cannot be read may ask for more days than the default.
      const { settings, problem } = settingsOrDefaults(project);
      const days = problem ? { ...settings, checkpointDays: Infinity } : settings;
      await expireCheckpoints(project, days, { onFailure }).catch((error) => onFailure(project.root, error));
    }
    await expireElsewhere({ onFailure });
  };
  await withCheckpointMutex('the sweep', sweep).catch((error) => onFailure(checkpointsHome(), error));
}

const SWEEP_BYTES = 32 * MIB;

/** A sweep is due once a day, and whenever a history has grown by a good deal. Saying so takes the day's turn. */
export function claimSweep({ step, fresh }: Taken): boolean {
  // The file is empty and only its time counts, so it cannot be damaged.
  const file = join(checkpointsHome(), 'swept');
  const hasGrown = !!fresh && step.written % SWEEP_BYTES < fresh.bytes;
  const isDue = hasGrown || (exists(file) && Math.abs(ageOf(file)) >= DAY_MS);
  if (isDue || !exists(file)) writeFileSync(file, '');
  return isDue;
}
