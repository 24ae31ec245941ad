// Checkpoints as every agent takes them: around its tool calls and turns. Nothing here throws.
import { dirname } from 'node:path';
import type { Action } from '../../guard/model';
import { log } from '../../state/log';
import { describe, orElse } from '../../system/errors';
import { exists } from '../../system/files';
import { mapParallel, uniqueBy } from '../../system/lists';
import { hasVanished, ownedHistories } from '../../workspace/checkpoint/histories';
import { checkoutAsWorkspace, isMainCheckout, wantsCheckpoints } from '../../workspace/checkpoint/scope';
import { historyOf } from '../../workspace/checkpoint/store';
import { recordAbsence, type TakeOptions, takeCheckpoint } from '../../workspace/checkpoint/take';
import type { Project, Workspace } from '../../workspace/core/model';
import { asNotice, projectAt, settingsOrDefaults } from '../../workspace/core/project';
import { workspacesTouchedBy } from '../guard/touched';
import { type LossNews, newsOf } from './news';

/**
 * A command with one of these may destroy what a person has written since the last event, so it waits for a checkpoint
 * of its own. They are spelled as in the JSON of a tool call, which is all that the launcher looks at.
 */
export const RISKY_WORDS = [
  ...['rm -', '"rm ', ' rm ', '/rm ', '\\nrm ', ' -delete', 'worktree remove'],
  ...['--hard', ' clean -', ' checkout ', ' restore ', ' stash', ' switch '],
];

export const isRisky = (actions: Action[]): boolean =>
  actions.some((one) => one.kind === 'shell' && RISKY_WORDS.some((word) => JSON.stringify(one.command).includes(word)));

/** What an agent has done, or is about to. */
export interface Occasion {
  /** Where the session is, and is isolated. */
  folders: string[];
  actions: Action[];
  isMidTurn: boolean;
  /** It follows a command, so a folder may have gone. */
  isAfterRisk: boolean;
  /** It runs in a process of its own. */
  isHook?: boolean;
}

async function saveOne(
  workspace: Workspace,
  options: Pick<TakeOptions, 'isMidTurn' | 'isAlone'>,
): Promise<LossNews[] | undefined> {
  const { project, path, stateDir, name } = workspace;
  const [{ settings, problem }, say] = [settingsOrDefaults(project), asNotice(project)];
  if (!wantsCheckpoints(workspace, settings)) return undefined;
  try {
    // The file that cannot be read may switch them off, so they only go on where they have begun.
    if (problem && !historyOf(workspace)) throw problem;
    return newsOf(await takeCheckpoint(workspace, { ...options, settings, say, mayThin: !problem }), workspace);
  } catch (error) {
    log('error', path, `no checkpoint: ${describe(error)}`);
    // One that was removed meanwhile needs none.
    if (exists(path) && exists(dirname(stateDir))) say(`Could not take a checkpoint of ${name}: ${describe(error)}`);
    return [];
  }
}

/** Git may have forgotten a worktree along with its folder, so only its history tells of it. */
async function noteVanished(project: Project): Promise<LossNews[]> {
  const { settings } = settingsOrDefaults(project);
  const fresh = ownedHistories(project).filter((owned) => !owned.newest?.gone && hasVanished(owned));
  const news = await mapParallel(fresh, async ({ history, workspace }) =>
    newsOf(await recordAbsence(history, { settings }), workspace),
  );
  return news.flat();
}

/** A path that goes up, starts at a root or a variable, or leads to where worktrees lie. */
const PATH_OUT = /\.\.|(^|[\s"'=<>~)}`]|\$\w+)\/|worktrees\//;

/** Whether an action in a workspace could reach another. Most cannot, and following a command takes milliseconds. */
const mayLeave = (action: Action) => action.kind !== 'shell' || PATH_OUT.test(action.command) || isRisky([action]);

/** `isNeeded` is false if the settings want no checkpoint of any of those places. */
export async function saveOn({ folders, actions, isMidTurn, isAfterRisk, isHook }: Occasion) {
  const around = [...new Set(folders)].flatMap((folder) => orElse(() => checkoutAsWorkspace(folder)) ?? []);
  const isInside = around.length > 0 && !around.some(isMainCheckout);
  const touched = workspacesTouchedBy(isInside ? actions.filter(mayLeave) : actions);
  const workspaces = uniqueBy([...around, ...touched], 'stateDir');
  const isAlone = isHook && workspaces.length === 1;
  const results = await mapParallel(workspaces, (workspace) => saveOne(workspace, { isMidTurn, isAlone }));
  const news = results.flatMap((one) => one ?? []);
  const projects = isAfterRisk ? folders.flatMap((folder) => orElse(() => projectAt(folder)) ?? []) : [];
  for (const project of uniqueBy(projects, 'store')) news.push(...(await noteVanished(project).catch(() => [])));
  return { news, isNeeded: results.some(Boolean) };
}
