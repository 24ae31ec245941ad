// Checkpoints as every agent takes them: around its tool calls and turns. Nothing here throws.

import { dirname } from 'node:path';
import type { Action } from '../../guard/model';
import { log } from '../../state/log';
import { sessionFile } from '../../state/sessions';
import { describe, orElse } from '../../system/errors';
import { exists } from '../../system/files';
import { mapParallel, uniqueBy } from '../../system/lists';
import { keyOf } from '../../system/paths';
import { respawnDetached } from '../../system/self';
import { append } from '../../system/write';
import { claimSweep, SWEEP_FLAG } from '../../workspace/checkpoint/expire';
import { hasVanished, ownedHistories } from '../../workspace/checkpoint/histories';
import { historyOf } from '../../workspace/checkpoint/history';
import { checkoutAsWorkspace, wantsCheckpoints } from '../../workspace/checkpoint/scope';
import { recordAbsence, type Taken, takeCheckpoint } from '../../workspace/checkpoint/take';
import type { Project, Workspace } from '../../workspace/core/model';
import { asNotice, projectAt, settingsOrDefaults } from '../../workspace/core/project';
import { workspacesTouchedBy } from '../guard/touched';
import { deedsOf, isRisky, type Moment, type Timed, turnOf, visitOf } from './moment';
import { type LossNews, newsOf } from './news';

/** A path that goes up, starts at a root or a variable, or leads to where worktrees lie. */
const PATH_OUT = /\.\.|(^|[\s"'=<>~)}`]|\$\w+)\/|worktrees\//;

/** Whether a command could reach another checkout. Most cannot, and following one takes milliseconds. */
const mayLeave = (action: Action) => action.kind !== 'shell' || PATH_OUT.test(action.command) || isRisky([action]);

function checkoutsReached({ folders, actions }: Moment): Workspace[] {
  const around = [...new Set(folders)].flatMap((folder) => orElse(() => checkoutAsWorkspace(folder)) ?? []);
  return uniqueBy(
    [...around, ...workspacesTouchedBy(around.length > 0 ? actions.filter(mayLeave) : actions)],
    'stateDir',
  );
}

/** The user hears of a failure once in a session. The note of that is an empty file, which needs no room on a full disk. */
function isFirstFailure(session: string, path: string): boolean {
  const file = sessionFile(session, 'failed', keyOf(path));
  if (orElse(() => exists(file))) return false;
  orElse(() => append(file, ''));
  return true;
}

async function saveOne(workspace: Workspace, moments: Timed, isAlone: boolean, warn: Warn): Promise<Taken | undefined> {
  const { project, path, stateDir, name } = workspace;
  const [{ settings, problem }, say] = [settingsOrDefaults(project), asNotice(project)];
  if (!wantsCheckpoints(workspace, settings)) return undefined;
  const isMidTurn = moments.every(({ kind, actions }) => kind === 'after' || (kind === 'before' && !isRisky(actions)));
  try {
    // The file that cannot be read may switch them off, so they only go on where they have begun.
    if (problem && !historyOf(workspace)) throw problem;
    const [deeds, visit] = [deedsOf(moments, path), visitOf(moments, path)];
    const taken = await takeCheckpoint(workspace, { ...deeds, visit, settings, say, isMidTurn, isAlone });
    if (taken && claimSweep(taken)) respawnDetached('checkpoint', [SWEEP_FLAG], { isIdle: true });
    return taken;
  } catch (error) {
    log('error', path, `no checkpoint: ${describe(error)}`);
    // One that was removed meanwhile needs none.
    const isTold = exists(path) && exists(dirname(stateDir)) && isFirstFailure(moments[0]?.session ?? '', path);
    if (isTold) warn(`Could not take a checkpoint of ${name}: ${describe(error)}`, project);
    return undefined;
  }
}

/** Git may have forgotten a worktree along with its folder, so only its history tells of it. */
async function noteVanished(project: Project, moments: Timed) {
  const { settings } = settingsOrDefaults(project);
  const fresh = ownedHistories(project).filter((owned) => !owned.newest?.now.gone && hasVanished(owned));
  return mapParallel(fresh, async ({ history, workspace }) => {
    return { workspace, moments, taken: await recordAbsence(history, { ...deedsOf(moments, project.root), settings }) };
  });
}

export type Warn = (line: string, project: Project) => void;

/** Takes a checkpoint of each checkout that the `moments` reach, and returns what the agents are to be told. */
export async function saveOn(given: Moment[], warn: Warn, isHook = false): Promise<LossNews[]> {
  const all = given.map((moment) => ({ ...moment, ...turnOf(moment), reached: checkoutsReached(moment) }));
  const workspaces = uniqueBy(
    all.flatMap(({ reached }) => reached),
    'stateDir',
  );
  const results: { workspace?: Workspace; moments: Timed; taken?: Taken }[] = await mapParallel(
    workspaces,
    async (workspace) => {
      const moments = all.filter(({ reached }) => reached.some(({ stateDir }) => stateDir === workspace.stateDir));
      return { workspace, moments, taken: await saveOne(workspace, moments, isHook && workspaces.length === 1, warn) };
    },
  );
  const risky = all.filter(({ kind, actions }) => kind === 'after' && isRisky(actions));
  const projects = risky.flatMap(({ folders }) => folders).flatMap((folder) => orElse(() => projectAt(folder)) ?? []);
  for (const project of uniqueBy(projects, 'store'))
    results.push(...(await noteVanished(project, risky).catch(() => [])));
  return results.flatMap(({ workspace, moments, taken }) => {
    const calls = moments.filter(({ kind }) => kind === 'after');
    const call = calls.findLast(({ actions }) => actions.some(({ kind }) => kind === 'shell')) ?? calls.at(-1);
    // The session of a command that was interrupted hears of its loss with the next prompt.
    const to = call ?? moments.find(({ session }) => taken?.step.by === 'command' && session === taken.step.session);
    return taken && to ? newsOf(taken, to, workspace) : [];
  });
}
