// What has checkpoints: a workspace, a main checkout, or a history alone.

import { resolve } from 'node:path';
import type { Settings } from '../../state/settings';
import { orElse, Refusal } from '../../system/errors';
import { exists } from '../../system/files';
import { expandHome, isWithin, realPath, samePath } from '../../system/paths';
import { isMissing } from '../core/locate';
import { isNamed, type Project, type Workspace } from '../core/model';
import { knownProjects, projectAt } from '../core/project';
import { type Owned, ownedHistories } from './histories';
import { type History, historyOf, topOf } from './history';
import { isHome, wantsCheckpoints } from './scope';

export interface Undoable {
  project: Project;
  name: string;
  path: string;
  /** None if git no longer knows it. */
  workspace?: Workspace;
  history?: History;
}

export function undoableOf(workspace: Workspace): Undoable {
  const { project, name, path } = workspace;
  return { project, name, path, workspace, history: historyOf(workspace) };
}

/** The newest history whose folder has gone. A session that has lost its folder may be anywhere, so any project counts. */
export function findHistory(cwd: string, text: string): Undoable | undefined {
  const path = realPath(resolve(cwd, expandHome(text)));
  const isMeant = ({ history, workspace, newest }: Owned) => {
    if (!newest || (workspace && !isMissing(workspace))) return history.id === text;
    const top = topOf(history, newest.now);
    return (
      history.id === text ||
      isNamed(newest.now, text) ||
      (text === '.' && !exists(path) ? isWithin : samePath)(path, top)
    );
  };
  const inProject = (project: Project) => orElse(() => ownedHistories(project).find(isMeant)) ?? [];
  const here = [inProject(projectAt(cwd))].flat();
  const [only, other] = here.length > 0 ? here : knownProjects().flatMap(inProject);
  if (!only?.newest || other) return undefined;
  const { history, workspace, newest } = only;
  return { project: history.project, name: newest.now.name, path: topOf(history, newest.now), workspace, history };
}

/** Throws if it gets no checkpoints. A folder that has gone can be rebuilt all the same. */
export function requireCheckpoints({ path, workspace }: Undoable, settings: Settings): void {
  if (!workspace || isMissing(workspace) || wantsCheckpoints(workspace, settings)) return;
  if (isHome(workspace)) throw new Refusal(`${path} is your home folder, which gets no checkpoints`);
  throw new Refusal(`checkpoints are off in ${path}`, 'Set "checkpoints" to "all".');
}
