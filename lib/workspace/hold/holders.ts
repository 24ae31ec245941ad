// A holder is a process that has recorded that it uses a workspace. This file also tells when a workspace was last used,
// and what forbids removing it.
import { basename, dirname, join } from 'node:path';
import { readReflog } from '../../git/reflog';
import { isStamp, readIfWhole, readRecord, Unreadable, updateRecord } from '../../state/records';
import { loadSettings } from '../../state/settings';
import { removeFile } from '../../system/erase';
import { causeOf, orElse, Refusal } from '../../system/errors';
import { ageOf, ifPresent, namesIn, statOf } from '../../system/files';
import { isThisHost, thisHost } from '../../system/host';
import { keyOf } from '../../system/paths';
import { aliveAt, identify, isRunning, isSelfOrAncestor } from '../../system/process';
import { among, type Checked, is, optional, shaped } from '../../system/shape';
import { shellQuote } from '../../system/text';
import { DAY_MS, now } from '../../system/time';
import { makeOneDir } from '../../system/write';
import { readIntent, withWorkspaceMutex } from '../core/intent';
import type { Workspace } from '../core/model';
import { lockOf, othersLock } from './locks';

/** An agent's process, as it presents itself. */
export interface AgentProcess {
  pid: number;
  /** `claude`, `codex`, `pi`, or the command given to `treekeep run`. */
  kind: string;
  session?: string;
  /** The process serves several sessions, and each is a holder of its own. */
  shared?: boolean;
}

export type HolderKey = Omit<AgentProcess, 'kind'>;

export type Activity = 'working' | 'waiting';

const REMOVAL_WAIT_MS = 20_000;

const holderFile = (stateDir: string, { pid, shared, session = '' }: HolderKey) =>
  join(stateDir, `holder-${keyOf(thisHost())}${shared ? `.${keyOf(session)}` : ''}-${pid}.json`);
const removeHolder = (file: string) => removeFile(dirname(dirname(file)), file);
const holderFiles = (stateDir: string) =>
  namesIn(stateDir).flatMap((name) => (/^holder-.*-\d+\.json$/.test(name) ? join(stateDir, name) : []));

const isHolder = shaped({
  host: is.text,
  pid: is.count,
  start: optional(is.string),
  kind: is.string,
  session: optional(is.string),
  shared: optional(is.boolean),
  activity: among('working', 'waiting'),
  at: is.time,
  /** Why its record cannot be read. */
  problem: optional(is.string),
});
export type Holder = Checked<typeof isHolder>;

/** Includes holders that have ended, since they tell of the last use. It throws for a record that cannot be read. */
const recordedHolders = ({ stateDir }: Workspace): Holder[] =>
  holderFiles(stateDir).flatMap((file) => readRecord(file, isHolder) ?? []);

/** If the record cannot be read, the file's name and time still tell whether its process may be running. */
function holderIn(file: string): Holder | undefined {
  try {
    return readRecord(file, isHolder);
  } catch (error) {
    const [, host = '', pid] = /^holder-([^.]*).*-(\d+)\.json$/.exec(basename(file)) ?? [];
    const at = new Date(Date.now() - ageOf(file)).toISOString();
    const known = { host: host === keyOf(thisHost()) ? thisHost() : host, pid: Number(pid), at };
    return { ...known, kind: 'unknown', activity: 'working', problem: causeOf(error) };
  }
}

export const isLocal = (holder: Holder): boolean => isThisHost(holder.host);

/** A process on another host cannot be checked, so it counts until it has been silent for `pruneAfterDays`. */
function isLive(holder: Holder, workspace: Workspace): boolean {
  const at = Date.parse(holder.at);
  if (isLocal(holder)) return isRunning(holder, aliveAt(at));
  return Date.now() - at < loadSettings(workspace.project.root).settings.pruneAfterDays * DAY_MS;
}

/** Holders that pass `except` are left out before the system is asked about them, which may be slow. */
export const liveHolders = (workspace: Workspace, except?: (holder: Holder) => boolean): Holder[] =>
  holderFiles(workspace.stateDir)
    .flatMap((file) => holderIn(file) ?? [])
    .filter((holder) => !except?.(holder) && isLive(holder, workspace));

/** Whether `pid` is the calling agent, or a process that we run under. */
export const isCaller = (pid: number, callerPid?: number): boolean => pid === callerPid || isSelfOrAncestor(pid);

export function describeHolder(holder: Holder): string {
  const { kind, pid, host, activity, problem, shared, session = '' } = holder;
  const where = isLocal(holder) ? '' : ` on ${host}`;
  return `${kind} (pid ${pid}${where}, ${shared ? `session ${session}, ` : ''}${problem ?? activity})`;
}

export const holderOf = ({ stateDir }: Workspace, agent: HolderKey) =>
  readRecord(holderFile(stateDir, agent), isHolder);

/** Writes into the state dir, which is never made with its parents: the admin dir may just have gone to the trash. */
export function writeState(workspace: Workspace, file: string, record: object): void {
  makeOneDir(workspace.stateDir);
  updateRecord(join(workspace.stateDir, file), record);
}

export function noteUse(workspace: Workspace): void {
  try {
    writeState(workspace, 'used.json', { at: now() });
  } catch (error) {
    // Prune cannot read that record either, and so keeps the workspace.
    if (!(error instanceof Unreadable)) throw error;
  }
}

/** Records the agent as a holder, and says whether it is a new one. */
export function addHolder(workspace: Workspace, agent: AgentProcess, activity: Activity): boolean {
  const id = identify(agent.pid);
  const before = holderOf(workspace, agent);
  const holder: Holder = { ...id, ...agent, activity, at: now() };
  writeState(workspace, holderFile('', agent), holder);
  if (before && before.start === id.start && (id.start || before.session === agent.session)) return false;
  // A new holder clears away the records of processes that have ended.
  for (const file of holderFiles(workspace.stateDir)) {
    const old = readIfWhole(file, isHolder);
    if (old && file !== holderFile(workspace.stateDir, agent) && isLocal(old) && !isRunning(old)) removeHolder(file);
  }
  return true;
}

/**
 * As `addHolder`, safe against a removal at the same moment. A holder is written before the intent is read, and a
 * removal writes its intent before it reads the holders, so at least one of them sees the other.
 */
export async function hold(workspace: Workspace, agent: AgentProcess, activity: Activity): Promise<boolean> {
  const isNew = ifPresent(() => addHolder(workspace, agent, activity));
  if (isNew === false) return false;
  const { project, name, path } = workspace;
  if (readIntent(project, name)?.op === 'remove') await withWorkspaceMutex(project, name, () => {}, REMOVAL_WAIT_MS);
  if (holderOf(workspace, agent)) return true;
  throw new Refusal(`${path} has just been moved to the trash`, `Bring it back with \`treekeep restore ${name}\`.`);
}

export function dropHolder(workspace: Workspace, agent: HolderKey): void {
  const file = holderFile(workspace.stateDir, agent);
  if (!readIfWhole(file, isHolder)) return;
  noteUse(workspace);
  removeHolder(file);
}

export const dropAllHolders = (stateDir: string): void => holderFiles(stateDir).forEach(removeHolder);

/** For `unpin --force`. If a holder was live or unreadable, the workspace counts as just used. */
export function forgetHolders(workspace: Workspace): void {
  if (orElse(() => recordedHolders(workspace).some((holder) => isLive(holder, workspace)), true)) noteUse(workspace);
  dropAllHolders(workspace.stateDir);
}

/**
 * The last time that a holder reported or HEAD moved. The folder's own time would miss edits in its subfolders.
 * It throws `Unreadable` for a record that cannot be read, which callers take for "just now".
 */
export async function lastUse(workspace: Workspace): Promise<number> {
  const used = readRecord(join(workspace.stateDir, 'used.json'), isStamp);
  const stamps = [workspace.record?.createdAt, used?.at, ...recordedHolders(workspace).map(({ at }) => at)];
  const times = stamps.map((stamp) => (stamp ? Date.parse(stamp) : 0));
  for (const { repository, gitDir } of workspace.members) {
    const reflog = await readReflog(repository, gitDir, 'HEAD');
    times.push(reflog.at(-1)?.at ?? statOf(join(gitDir, 'HEAD'))?.mtimeMs ?? Date.now());
  }
  return Math.min(Math.max(...times), Date.now());
}

/** The agent that asks, if known. `nobody` is for prune: then even a process that we run under is in the way. */
export type Asker = number | undefined | 'nobody';

export class Obstacle extends Refusal {}

const ownFor = (asker: Asker) => (pid: number) => asker !== 'nobody' && isCaller(pid, asker);
const forceHint = (workspace: Workspace) => `\`treekeep unpin ${shellQuote(workspace.name)} --force\``;

/** Another live process that uses the workspace. */
export function occupant(workspace: Workspace, asker: Asker): Obstacle | undefined {
  // A process with several sessions gives each one's commands its id in a variable.
  const isOwnSession = ({ shared, session }: Holder) => !shared || Object.values(process.env).includes(session);
  const isOwn = (holder: Holder) => isLocal(holder) && isOwnSession(holder) && ownFor(asker)(holder.pid);
  const isAsker = (holder: Holder) => holder.pid === asker && isOwn(holder);
  const holders = liveHolders(workspace, isAsker).filter((holder) => !isOwn(holder));
  const clients = workspace.members.map(({ gitDir }) => lockOf(gitDir)).filter(({ kind }) => kind === 'client');
  const users = holders.map(describeHolder).join(' and ');
  const cause = users ? `in use by ${users}` : clients.map((lock) => othersLock(lock, ownFor(asker))).find(Boolean);
  return cause ? new Obstacle(cause, `End that session, or run ${forceHint(workspace)}.`) : undefined;
}

export function obstacleToRemoval(
  workspace: Workspace,
  asker: Asker,
  despiteManualPin?: () => boolean,
): Obstacle | undefined {
  if (workspace.problem) return new Obstacle(workspace.problem);
  for (const lock of workspace.members.map(({ gitDir }) => lockOf(gitDir))) {
    const foreign = lock.kind === 'foreign' && othersLock(lock, ownFor(asker));
    if (foreign) return new Obstacle(foreign, `Lift the lock with ${forceHint(workspace)}.`);
    if (lock.kind === 'manual' && !despiteManualPin?.()) {
      return new Obstacle('pinned manually', `Lift the pin with \`treekeep unpin ${shellQuote(workspace.name)}\`.`);
    }
  }
  return occupant(workspace, asker);
}
