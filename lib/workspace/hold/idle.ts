// Whether anybody still uses a workspace: the processes in it, its holders and pins, and its last use.

import { dirname, join } from 'node:path';
import { isStamp, readRecord, Unreadable } from '../../state/records';
import { commandOfOther, currentFolders, type Sighted } from '../../system/current-folders';
import { removeFile } from '../../system/erase';
import { describe } from '../../system/errors';
import { isWithin } from '../../system/paths';
import { plural, printable, shellQuote, someOf } from '../../system/text';
import { DAY_MS, now } from '../../system/time';
import { truncate } from '../../system/width';
import { identityOfTop, whyAway } from '../core/identity';
import { isManaged, type Workspace } from '../core/model';
import { noteSighting } from '../core/sightings';
import { lastUse, obstacleToRemoval, writeState } from './holders';

const HOUR_MS = DAY_MS / 24;

const MISSING = 'missing.json';

function span(ms: number): string {
  if (ms < HOUR_MS) return 'under an hour';
  return ms < DAY_MS ? plural(Math.floor(ms / HOUR_MS), 'hour') : plural(Math.floor(ms / DAY_MS), 'day');
}

/** Nothing tells when a folder went, so it counts from the first prune that misses it. */
function missingSince(workspace: Workspace, dryRun?: boolean): number {
  const seen = readRecord(join(workspace.stateDir, MISSING), isStamp);
  if (!seen && !dryRun) writeState(workspace, MISSING, { at: now() });
  return seen ? Date.parse(seen.at) : Date.now();
}

async function reasonToWait(workspace: Workspace, missing: boolean, days: number, dryRun?: boolean) {
  try {
    // A folder that was only moved goes on writing to its reflog.
    const since = Math.max(missing ? missingSince(workspace, dryRun) : 0, await lastUse(workspace));
    const idle = Math.max(Date.now() - since, 0);
    if (idle >= days * DAY_MS) return undefined;
    return `${missing ? 'missing' : 'unused'} for ${span(idle)}; prune waits ${plural(days, 'day')}`;
  } catch (error) {
    if (error instanceof Unreadable) return `counts as just used, since ${describe(error)}`;
    throw error;
  }
}

/** Why prune keeps the workspace, whatever its files are. Unless `dryRun`, it also records whether the folder is there. */
export async function reasonToKeep(workspace: Workspace, days: number, dryRun?: boolean, find = processFinder()) {
  const { stateDir, problem } = workspace;
  if (problem) return `unknown: ${problem}`;
  if (!isManaged(workspace))
    return `not managed: made neither by treekeep nor by Claude Code. To hand it over: treekeep adopt ${shellQuote(workspace.path)}`;
  const identity = identityOfTop(workspace);
  if (identity.is === 'present' && !dryRun) {
    removeFile(dirname(stateDir), join(stateDir, MISSING));
    noteSighting(workspace);
  }
  const obstacle = obstacleToRemoval(workspace, 'nobody');
  if (obstacle) return obstacle.message;
  const wait = whyAway(workspace) ?? (await reasonToWait(workspace, identity.is === 'missing', days, dryRun));
  return wait ?? whyBusy(workspace, find);
}

// The processes whose current folder is in a workspace: shells, servers, editors.

export interface ProcessInside {
  pid: number;
  /** Short, and safe on a terminal. */
  command: string;
}

export type ProcessFinder = (workspace: Pick<Workspace, 'path'>) => ProcessInside[];

const LONGEST_COMMAND = 60;
/** Codex's daemon stays in the folder of the session that started it, and does nothing there. */
const DAEMONS = /\bcodex app-server (daemon|--listen) /;

const shortened = (command: string) => truncate(printable(command.slice(0, 4 * LONGEST_COMMAND)), LONGEST_COMMAND);

/** Answers for any number of workspaces from one scan, made at the first question. It throws if the scan fails. */
export function processFinder(): ProcessFinder {
  let all: Sighted[] | undefined;
  return ({ path }) => {
    all ??= currentFolders().sort((a, b) => a.pid - b.pid);
    return all.flatMap((one) => {
      const command = isWithin(one.folder, path) ? commandOfOther(one) : undefined;
      return command === undefined || DAEMONS.test(command) ? [] : { pid: one.pid, command: shortened(command) };
    });
  };
}

export function describeProcesses(processes: ProcessInside[]): string {
  const names = processes.map(({ pid, command }) => `${command} (pid ${pid})`);
  return someOf(names, 10);
}

/** Why nothing may be done to the workspace unasked, if a process is in it. Without `find`, it looks anew. */
export function whyBusy(workspace: Pick<Workspace, 'path'>, find = processFinder()): string | undefined {
  const processes = find(workspace);
  if (processes.length === 0) return undefined;
  const remedy = processes.length > 1 ? 'End them, or have them' : 'End it, or have it';
  return `in use by ${describeProcesses(processes)}. ${remedy} leave the folder.`;
}
