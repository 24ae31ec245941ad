// Which workspace Pi is in, and its moves.
import { describe, Refusal } from '../../system/errors';
import { isSelfOrAncestor, thisHost } from '../../system/process';
import { isMissing, workspaceAt } from '../../workspace/core/locate';
import type { Project, Say, Workspace } from '../../workspace/core/model';
import { projectAt } from '../../workspace/core/project';
import { workspaceEnvironment } from '../../workspace/core/variables';
import { type Activity, liveHolders } from '../../workspace/hold/holders';
import { occupy, release } from '../../workspace/hold/session';
import { type LeaveOptions, type Left, leaveWorkspace } from '../../workspace/leave';
import { settingsOf } from '../../workspace/settings';
import type { Opener } from './open';

export interface Stay {
  cwd: string;
  session: string;
  /** The workspace that Pi was started in. It is held and guarded, but never Pi's to remove. */
  home?: Workspace;
  entered?: Workspace;
  /** Entering failed, so tools are blocked. What the user asked for, the model cannot call off. */
  failure?: { reason: string; byUser: boolean };
  /** The names that we have put into the environment. */
  variables: string[];
  /** Withdraws the question that is open, if any. */
  question?: AbortController;
  /** The end of the move under way. */
  settled: Promise<unknown>;
}

/** Pi loads its extensions anew for `/new`, `/fork`, `/resume` and `/reload`, so this is kept on the process. */
export function processStay(): Stay {
  const shelf = globalThis as { treekeepStay?: Stay };
  shelf.treekeepStay ??= { cwd: '', session: '', variables: [], settled: Promise.resolve() };
  return shelf.treekeepStay;
}

export const currentOf = ({ entered, home }: Stay): Workspace | undefined => entered ?? home;
export const projectOfStay = (stay: Stay): Project => currentOf(stay)?.project ?? projectAt(stay.cwd);

/** Where relative paths start. */
export function folderOf(stay: Stay): string {
  const current = currentOf(stay);
  return current && workspaceAt(stay.cwd)?.path !== current.path ? current.path : stay.cwd;
}

/** Whether the agent that started this Pi holds it. */
export const isInherited = (workspace: Workspace): boolean =>
  liveHolders(workspace).some(({ host, pid }) => host === thisHost() && pid !== process.pid && isSelfOrAncestor(pid));

/** Throws unless Pi may leave where it is. */
export function requireFree(stay: Stay): void {
  const current = currentOf(stay);
  if (current && isInherited(current))
    throw new Refusal(`${current.path} belongs to the agent that started this Pi`, 'Only that one can leave it.');
}

/** Other extensions start their subagents in the launch folder, so the environment counts too. */
export function homeOf(cwd: string): Workspace | undefined {
  const around = workspaceAt(cwd);
  const named = process.env.TREEKEEP_PATH ? workspaceAt(process.env.TREEKEEP_PATH) : undefined;
  return named?.project.store === projectAt(cwd, around).store && isInherited(named) ? named : around;
}

/** Runs `move` after those before it. */
export function inTurn<T>(stay: Stay, move: () => Promise<T>): Promise<T> {
  const result = stay.settled.then(move);
  stay.settled = result.catch(() => {});
  return result;
}

const agentOf = ({ session }: Stay) => ({ pid: process.pid, kind: 'pi', session });
const heldBy = ({ home, entered }: Stay) => [home ?? [], entered ?? []].flat().filter((one) => !isMissing(one));

/** Pins and holds where Pi is, and saves the branch tips unless a turn is just beginning. */
export async function report(stay: Stay, activity: Activity, say: Say): Promise<void> {
  const kind = activity === 'working' ? 'prompt' : 'stop';
  for (const workspace of heldBy(stay))
    await occupy(workspace, { kind, agent: agentOf(stay), ownsLock: isSelfOrAncestor }, say);
}

/** Everything that Pi starts inherits these. */
export function exportVariables(stay: Stay): void {
  const current = heldBy(stay).at(-1);
  const variables = current ? workspaceEnvironment(current) : {};
  for (const name of stay.variables) delete process.env[name];
  Object.assign(process.env, variables);
  stay.variables = Object.keys(variables);
}

/** Lets go of everything, and removes nothing. */
export async function releaseAll(stay: Stay): Promise<void> {
  const held = heldBy(stay);
  Object.assign(stay, { home: undefined, entered: undefined, failure: undefined });
  exportVariables(stay);
  for (const workspace of held) await release(workspace, process.pid);
}

/** Moves into what `open` gives. The worktree that Pi was in stays as it is. */
export async function enter(stay: Stay, open: (opener: Opener) => Promise<Workspace>, byUser: boolean, say: Say) {
  const before = stay.entered;
  try {
    const opener = { project: projectOfStay(stay), cwd: stay.cwd, from: currentOf(stay), agent: agentOf(stay), say };
    const workspace = await open(opener);
    stay.entered = workspace.path === stay.home?.path ? undefined : workspace;
    stay.failure = undefined;
  } catch (error) {
    if (!before) stay.failure = { reason: describe(error), byUser: byUser || !!stay.failure?.byUser };
    throw error;
  }
  exportVariables(stay);
  if (!before || before.path === stay.entered?.path || isMissing(before)) return;
  await release(before, process.pid);
  say(`Left ${before.path} as it is.`);
}

/** Leaves the entered workspace under `onExit`. */
export async function exit(stay: Stay, say: Say, ask?: LeaveOptions['ask']): Promise<Left> {
  const { entered, home } = stay;
  requireFree(stay);
  if (home && !entered)
    throw new Refusal(`Pi was started in ${home.path}`, 'Quit Pi, then use `treekeep remove` or `treekeep merge`.');
  if (!entered) throw new Refusal('Pi is in no worktree');
  const left = await leaveWorkspace(entered, {
    pid: process.pid,
    settings: settingsOf(entered.project, say),
    say,
    ask,
  });
  stay.entered = undefined;
  exportVariables(stay);
  return left;
}
