// Keeps our own state from piling up.
import { join } from 'node:path';
import { forgetLaunches } from '../../state/launches';
import { forgetOldSessions } from '../../state/sessions';
import { ownFilesIn, removeFile } from '../../system/erase';
import { ageOf } from '../../system/files';
import { sweepClaims } from '../../system/mutex';
import { DAY_MS } from '../../system/time';
import { mutexesOf } from '../core/intent';
import { homeOfStore, type Project } from '../core/model';
import { forgetDeletedProjects } from '../core/project';

/** Clears away what killed processes have left: claims on mutexes, and drafts of intents. */
export function tidyStore(project: Project): void {
  sweepClaims(mutexesOf(project));
  for (const file of ownFilesIn(homeOfStore(project), join(project.store, 'intents'), /\.json\.\d+\.tmp$/)) {
    if (ageOf(file) > DAY_MS) removeFile(project.store, file);
  }
}

export function tidyState(): void {
  forgetOldSessions();
  forgetLaunches();
  forgetDeletedProjects();
}
