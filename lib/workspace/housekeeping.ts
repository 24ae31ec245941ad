// Keeps prune running for people without cron, and our own state from piling up.
import { dirname, join } from 'node:path';
import { forget } from '../state/known';
import { log } from '../state/log';
import { forgetOldSessions } from '../state/sessions';
import { stateHome } from '../system/environment';
import { ownFilesIn, removeFile } from '../system/erase';
import { describe } from '../system/errors';
import { ageOf, exists, namesIn } from '../system/files';
import { Busy, sweepClaims, withMutex } from '../system/mutex';
import { respawnDetached } from '../system/self';
import { DAY_MS } from '../system/time';
import { writeAtomic } from '../system/write';
import { mutexesOf } from './core/intent';
import { homeOfStore, type Project } from './core/model';
import { asKnown, everSeenProjects, isPresent } from './core/project';

/** Starts a quiet prune in the background, unless one was started within a day. A failure is only logged. */
export async function startDailyPrune(args: string[]): Promise<void> {
  // Only its time counts, so there is nothing in it to be damaged, and it needs no room on a full disk.
  const file = join(stateHome(), 'daily');
  const isDue = () => Math.abs(ageOf(file)) >= DAY_MS;
  const start = () => {
    if (!isDue()) return;
    writeAtomic(file, '');
    respawnDetached('prune', ['--quiet', ...args]);
  };
  try {
    if (isDue()) await withMutex(join(stateHome(), 'mutexes'), 'the daily prune', start, 0);
  } catch (error) {
    if (!(error instanceof Busy)) log('error', undefined, `prune --daily: ${describe(error)}`);
  }
}

/** Clears away what killed processes have left: claims on mutexes, and drafts of intents. */
export function tidyStore(project: Project): void {
  sweepClaims(mutexesOf(project));
  for (const file of ownFilesIn(homeOfStore(project), join(project.store, 'intents'), /\.json\.\d+\.tmp$/)) {
    if (ageOf(file) > DAY_MS) removeFile(project.store, file);
  }
}

export function tidyState(): void {
  forgetOldSessions();
  for (const project of everSeenProjects()) {
    // Under an empty or absent folder, its disk may only be away. The hooks note it again if it comes back.
    const isDeleted = !isPresent(project) && namesIn(dirname(project.root)).length > 0;
    if (isDeleted && !exists(project.store)) forget(asKnown(project));
  }
}
