// The processes whose current folder is in a workspace: shells, servers, editors.
import { commandOfOther, currentFolders, type Sighted } from '../../system/current-folders';
import { isWithin } from '../../system/paths';
import { printable, someOf } from '../../system/text';
import type { Workspace } from '../core/model';

export interface ProcessInside {
  pid: number;
  /** Short, and safe on a terminal. */
  command: string;
}

export type ProcessFinder = (workspace: Pick<Workspace, 'path'>) => ProcessInside[];

const LONGEST_COMMAND = 60;
/** Codex's daemon stays in the folder of the session that started it, and does nothing there. */
const DAEMONS = /\bcodex app-server (daemon|--listen) /;

function shortened(command: string): string {
  const letters = [...printable(command.slice(0, 4 * LONGEST_COMMAND))];
  return (letters.length > LONGEST_COMMAND ? [...letters.slice(0, LONGEST_COMMAND - 3), '...'] : letters).join('');
}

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

export const describeProcesses = (processes: ProcessInside[]): string =>
  someOf(
    processes.map(({ pid, command }) => `${command} (pid ${pid})`),
    10,
  );

/** Why nothing may be done to the workspace unasked, if a process is in it. Without `find`, it looks anew. */
export function whyBusy(workspace: Pick<Workspace, 'path'>, find = processFinder()): string | undefined {
  const processes = find(workspace);
  if (processes.length === 0) return undefined;
  const remedy = processes.length > 1 ? 'End them, or have them' : 'End it, or have it';
  return `in use by ${describeProcesses(processes)}. ${remedy} leave the folder.`;
}
