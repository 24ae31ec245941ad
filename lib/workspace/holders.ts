import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord, Unreadable, updateRecord } from '../state/records';
import { loadSettings } from '../state/settings';
import { Refusal } from '../system/errors';
import { exists, ifPresent, namesIn, removeFile } from '../system/files';
import { keyOf } from '../system/paths';
import { identify, isRunning, isSelfOrAncestor, type ProcessId, thisHost } from '../system/process';
import { DAY_MS, now } from '../system/time';
import { readIntent, withWorkspaceMutex } from './intent';
import type { Workspace } from './model';

/** An agent's process, as it presents itself. */
export interface Agent {
  pid: number;
  /** `claude`, `codex`, `pi`, or the command given to `treekeep run`. */
  kind: string;
  session?: string;
}

export type Activity = 'working' | 'waiting';

export interface Holder extends ProcessId, Agent {
  activity: Activity;
  at: string;
}

const REMOVAL_WAIT_MS = 20_000;

const holderFile = (stateDir: string, host: string, pid: number) => join(stateDir, `holder-${keyOf(host)}-${pid}.json`);
const holderFiles = (stateDir: string) =>
  namesIn(stateDir).flatMap((name) => (/^holder-.*\.json$/.test(name) ? join(stateDir, name) : []));

/** Dead ones too: they tell of the last use. */
export const recordedHolders = ({ stateDir }: Workspace): Holder[] =>
  holderFiles(stateDir).flatMap((file) => readRecord<Holder>(file, ({ host, pid, at }) => host && pid && at) ?? []);

function isLive(holder: Holder, workspace: Workspace): boolean {
  if (holder.host === thisHost()) return isRunning(holder);
  return Date.now() - Date.parse(holder.at) < loadSettings(workspace.project.root).settings.pruneAfterDays * DAY_MS;
}

export const liveHolders = (workspace: Workspace): Holder[] =>
  recordedHolders(workspace).filter((holder) => isLive(holder, workspace));

/** Whether `pid` is the calling agent, or a process that we run under. */
export const isCaller = (pid: number, callerPid?: number): boolean => pid === callerPid || isSelfOrAncestor(pid);

export function otherHolders(workspace: Workspace, callerPid?: number): Holder[] {
  return liveHolders(workspace).filter(({ host, pid }) => host !== thisHost() || !isCaller(pid, callerPid));
}

export function describeHolder({ kind, pid, host, activity }: Holder): string {
  return `${kind} (pid ${pid}${host === thisHost() ? '' : ` on ${host}`}, ${activity})`;
}

export const holderOf = ({ stateDir }: Workspace, pid: number) =>
  readRecord<Holder>(holderFile(stateDir, thisHost(), pid));

/** Writes into the state dir, which is never made with its parents: the admin dir may just have gone to the trash. */
export function writeState(workspace: Workspace, file: string, record: object): void {
  if (!exists(workspace.stateDir)) mkdirSync(workspace.stateDir);
  updateRecord(join(workspace.stateDir, file), record);
}

export function markUsed(workspace: Workspace): void {
  try {
    writeState(workspace, 'used.json', { at: now() });
  } catch (error) {
    // Prune cannot read that record either, and so keeps the workspace.
    if (!(error instanceof Unreadable)) throw error;
  }
}

/** Records the agent as a holder, and says whether it is a new one. */
export function addHolder(workspace: Workspace, agent: Agent, activity: Activity): boolean {
  const id = identify(agent.pid);
  const before = holderOf(workspace, agent.pid);
  const holder: Holder = { ...id, ...agent, activity, at: now() };
  writeState(workspace, holderFile('', id.host, id.pid), holder);
  if (before && before.start === id.start) return false;
  for (const old of recordedHolders(workspace)) {
    if (old.host === id.host && !isRunning(old)) removeFile(holderFile(workspace.stateDir, old.host, old.pid));
  }
  return true;
}

/**
 * As `addHolder`, safe against a removal at the same moment. A holder is written before the intent is read, and a
 * removal writes its intent before it reads the holders, so at least one of them sees the other.
 */
export async function hold(workspace: Workspace, agent: Agent, activity: Activity): Promise<boolean> {
  const isNew = ifPresent(() => addHolder(workspace, agent, activity));
  if (isNew === false) return false;
  const { project, name, path } = workspace;
  if (readIntent(project, name)?.op === 'remove') await withWorkspaceMutex(project, name, () => {}, REMOVAL_WAIT_MS);
  if (holderOf(workspace, agent.pid)) return true;
  throw new Refusal(`${path} has just been moved to the trash`, `Bring it back with \`treekeep restore ${name}\`.`);
}

export function dropHolder(workspace: Workspace, pid: number): void {
  if (!holderOf(workspace, pid)) return;
  markUsed(workspace);
  removeFile(holderFile(workspace.stateDir, thisHost(), pid));
}

export const dropAllHolders = (stateDir: string): void => holderFiles(stateDir).forEach(removeFile);
