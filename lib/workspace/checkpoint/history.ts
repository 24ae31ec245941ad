// Where histories lie: `<state>/checkpoints/PROJECT/ID/`. They hold copies of secrets, so they are outside every
// repository, and only their user can read them.

import { chmodSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readIfWhole, updateRecord } from '../../state/records';
import { stateHome } from '../../system/environment';
import { ownFilesIn, removeFile } from '../../system/erase';
import { orElse } from '../../system/errors';
import { exists, namesIn, statOf } from '../../system/files';
import { withMutex } from '../../system/mutex';
import { keyOf } from '../../system/paths';
import { is, shaped } from '../../system/shape';
import { now } from '../../system/time';
import { makeDir, makeOneDir } from '../../system/write';
import { newId, type Project, type Workspace } from '../core/model';
import type { State } from './state';

export interface History {
  project: Project;
  id: string;
  dir: string;
  /** For a run that stores nothing: the contents that it would have stored. */
  unstored?: Map<string, Buffer>;
}

export const topOf = ({ project }: History, { path }: State): string => resolve(project.root, path);

export const checkpointsHome = (): string => join(stateHome(), 'checkpoints');

/** The folder by which a project is known to exist. */
export const anchorOf = ({ repository, root }: Project): string => repository?.commonDir ?? root;

export const historiesDir = (project: Project): string => join(checkpointsHome(), keyOf(anchorOf(project)));

export function historyNamed(project: Project, id: string): History {
  return { project, id, dir: join(historiesDir(project), id) };
}

const isId = (id: unknown) => typeof id === 'string' && /^[\w+-]+$/.test(id);

export const historiesOf = (project: Project): History[] =>
  namesIn(historiesDir(project)).flatMap((id) => (isId(id) ? historyNamed(project, id) : []));

type Owner = Pick<Workspace, 'project' | 'stateDir'>;

export const POINTER = 'checkpoints.json';

/**
 * The file that names a workspace's history. It lies with the workspace's own records, and so follows it through a move,
 * the trash and a restore. A main checkout's lies with the histories, since nothing is written into its repository.
 */
const pointerFile = ({ project, stateDir }: Owner) =>
  join(stateDir === project.store ? historiesDir(project) : stateDir, POINTER);

export function historyOf(owner: Owner): History | undefined {
  const pointer = readIfWhole(pointerFile(owner), shaped<{ id: string }>({ id: isId }));
  return pointer && historyNamed(owner.project, pointer.id);
}

export function makePrivateDir(dir: string): void {
  makeDir(checkpointsHome());
  if ((statOf(checkpointsHome())?.mode ?? 0) & 0o077) chmodSync(checkpointsHome(), 0o700);
  mkdirSync(dir, { recursive: true, mode: 0o700 });
}

const WAIT_MS = 30_000;

export const withCheckpointMutex = <T>(subject: string, action: () => T | Promise<T>): Promise<T> =>
  withMutex(join(stateHome(), 'mutexes'), subject, action, WAIT_MS);

/** Gives a workspace that has no history the one called `id`, or a new one. */
export async function giveHistory(workspace: Workspace, id = newId(workspace.name)): Promise<History> {
  const file = pointerFile(workspace);
  const give = () => {
    makePrivateDir(historiesDir(workspace.project));
    makeOneDir(dirname(file));
    updateRecord(file, { id }, { overDamaged: true, draft: `${file}.tmp` });
    return historyNamed(workspace.project, id);
  };
  return historyOf(workspace) ?? withCheckpointMutex(file, () => historyOf(workspace) ?? give());
}

/** Runs `action` alone on the history, after clearing away what a killed run has left. */
export function withHistory<T>({ dir }: History, action: () => T | Promise<T>): Promise<T> {
  return withCheckpointMutex(dir, () => {
    if (!exists(dir)) makePrivateDir(dir);
    for (const file of ownFilesIn(dir, dir, /\.(tmp|lock)$/)) removeFile(dir, file);
    return action();
  });
}

/** treekeep has moved the workspace to the trash: with its files if `whole`, so that nothing was lost. */
const isTrashing = shaped({ at: is.time, entry: is.text, whole: is.boolean });

const trashingFile = ({ dir }: History) => join(dir, 'trashed.json');

export const trashingOf = (history: History) => readIfWhole(trashingFile(history), isTrashing);

/** Without `entry`, the workspace is back. A failure only keeps its last checkpoint for longer. */
export function noteTrashing(history: History | undefined, entry?: string, whole = false): void {
  if (!history || !exists(history.dir)) return;
  const file = trashingFile(history);
  orElse(() =>
    entry ? updateRecord(file, { at: now(), entry, whole }, { overDamaged: true }) : removeFile(history.dir, file),
  );
}
