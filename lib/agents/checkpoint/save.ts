// Checkpoints as every agent takes them: around its tool calls and turns. Nothing here throws.
import { join } from 'node:path';
import type { Action } from '../../guard/model';
import { log } from '../../state/log';

import { dataHome } from '../../system/environment';
import { describe, orElse } from '../../system/errors';
import { exists } from '../../system/files';
import { mapParallel, uniqueBy } from '../../system/lists';
import { onPath, slashed } from '../../system/paths';
import { besideSelf, RESOURCES } from '../../system/self';
import { plural, printable, shellQuote, someOf } from '../../system/text';
import { hasVanished, ownedHistories } from '../../workspace/checkpoint/histories';
import { topOf } from '../../workspace/checkpoint/store';
import {
  checkoutAsWorkspace,
  isMainCheckout,
  recordAbsence,
  type Taken,
  type TakeOptions,
  takeCheckpoint,
  wantsCheckpoints,
  wordFor,
} from '../../workspace/checkpoint/take';
import { isMissing } from '../../workspace/core/locate';
import type { Project, Workspace } from '../../workspace/core/model';
import { asNotice, projectAt, settingsOrDefaults } from '../../workspace/core/project';
import { workspacesTouchedBy } from '../guard/touched';

/**
 * A command with one of these may destroy what a person has written since the last event, so it waits for a checkpoint
 * of its own. They are spelled as in the JSON of a tool call, which is all that the launcher looks at.
 */
export const RISKY_WORDS = [
  ...['rm -', '"rm ', ' rm ', '\\nrm ', ' -delete'],
  ...[
    'reset --hard',
    ' clean -',
    'git checkout',
    ' checkout .',
    ' checkout -',
    'git restore',
    'git stash',
    'worktree remove',
  ],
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

export interface LossNews {
  path: string;
  line: string;
}

/** The shell words that start treekeep in the agent's shell. */
function treekeepCommand(): string {
  if (onPath('treekeep')) return 'treekeep';
  const [installed, launcher] = [join(dataHome(), 'bin', 'treekeep'), besideSelf(RESOURCES.launcher)];
  if (exists(installed)) return shellQuote(slashed(installed));
  return launcher && exists(launcher) ? `${shellQuote(slashed(launcher))} treekeep` : 'treekeep';
}

function newsOf(taken: Taken | undefined, workspace?: Workspace): LossNews[] {
  if (!taken?.isNew) return [];
  const { history, checkpoint } = taken;
  const { name, lost, gone } = checkpoint;
  if (lost.length === 0) return [];
  const what = `${plural(lost.length, 'uncommitted file')} (${someOf(lost)})`;
  const word = workspace && !isMissing(workspace) ? wordFor(workspace) : wordFor(workspace, history);
  const cause = gone ? `the folder of ${name} has gone, with ${what}` : `${name} has lost ${what}`;
  const line = `treekeep: ${cause}. If that was not meant, this brings it back: ${treekeepCommand()} undo ${word}`;
  return [{ path: topOf(history, checkpoint), line: printable(line) }];
}

async function saveOne(
  workspace: Workspace,
  options: Pick<TakeOptions, 'isMidTurn' | 'isAlone'>,
): Promise<LossNews[] | undefined> {
  const { project, path, stateDir, name } = workspace;
  const [settings, say] = [settingsOrDefaults(project), asNotice(project)];
  if (!wantsCheckpoints(workspace, settings)) return undefined;
  try {
    return newsOf(await takeCheckpoint(workspace, { ...options, settings, say }), workspace);
  } catch (error) {
    log('error', path, `no checkpoint: ${describe(error)}`);
    // One that was removed meanwhile needs none.
    if (exists(path) && exists(join(stateDir, '..'))) say(`Could not take a checkpoint of ${name}: ${describe(error)}`);
    return [];
  }
}

/** Git may have forgotten a worktree along with its folder, so only its history tells of it. */
async function noteVanished(project: Project): Promise<LossNews[]> {
  const settings = settingsOrDefaults(project);
  const fresh = ownedHistories(project).filter((owned) => !owned.newest?.gone && hasVanished(owned));
  const news = await mapParallel(fresh, async ({ history, workspace }) =>
    newsOf(await recordAbsence(history, { settings }), workspace),
  );
  return news.flat();
}

/** Whether an action in a workspace could reach another. Most cannot, and following a command takes milliseconds. */
const mayLeave = (action: Action) =>
  action.kind !== 'shell' || /\.\.|[~$`]|[\s"'=<>]\/|worktree|\.claude/.test(action.command);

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
