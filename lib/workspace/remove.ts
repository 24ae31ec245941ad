// Moves a workspace to the trash. The command, the hooks, prune and `leave` all come here.
import { dirname } from 'node:path';
import { requireOwnRefStore } from '../git/head';
import { requireGit } from '../git/run';
import { log } from '../state/log';
import { leaveNotice } from '../state/notices';
import type { Settings } from '../state/settings';
import { causeOf, describe, Refusal } from '../system/errors';
import { requireSandboxAllows } from '../system/files';
import { together } from '../system/lists';
import { shellQuote } from '../system/text';
import { identityOfTop } from './core/identity';
import { reload, repaired, workspaceOf } from './core/locate';
import type { Say, Workspace } from './core/model';
import { type Asker, Obstacle, obstacleToRemoval } from './hold/holders';
import { type Inspection, inspect } from './inspect/inspect';
import { tearDown } from './prepare/commands';
import { lockAndRecover } from './recover/recover';
import { keptMessage, type Trashed } from './trash/messages';
import { nestedWorktrees, type PutOptions, putInTrash } from './trash/put';

export interface RemoveOptions extends Omit<PutOptions, 'check'> {
  settings: Settings;
  asker: Asker;
  say: Say;
  /** Given the facts as they are under the mutex, returns a reason to keep the workspace, if there is one. */
  keepIf?: (inspection: Inspection) => Refusal | undefined | Promise<Refusal | undefined>;
  /** Asked just before the folders move, for a reason to keep the workspace after all. */
  lastLook?: (workspace: Workspace) => string | undefined;
  /** Called once nothing refuses. It says whether it has ended a process, which may have written as it went. */
  stop?: (workspace: Workspace) => Promise<boolean>;
  waitMs?: number;
  skipTeardown?: boolean;
}

export type Removal = ({ outcome: 'trashed' } & Trashed) | { outcome: 'gone' } | { outcome: 'kept'; why: Refusal };

/** An obstacle keeps the workspace. A failure throws, and leaves it as it was. */
export async function removeWorkspace(found: Workspace, options: RemoveOptions): Promise<Removal> {
  const { project, name, path } = found;
  try {
    return await lockAndRecover(project, name, options.say, () => removeLocked(found, options), options.waitMs);
  } catch (error) {
    log(error instanceof Obstacle ? 'keep' : 'error', path, `not removed: ${describe(error)}`);
    if (error instanceof Obstacle) return { outcome: 'kept', why: error };
    throw error;
  }
}

async function removeLocked(found: Workspace, options: RemoveOptions): Promise<Removal> {
  // It may have changed while we waited for the mutex.
  const current = reload(found);
  if (!current) return { outcome: 'gone' };
  requireSandboxAllows([dirname(current.path), ...current.members.map(({ gitDir }) => dirname(gitDir))]);
  const workspace = await repaired(current);

  const before = await inspectOrRefuse(workspace, options);
  const after = options.skipTeardown ? before : await tearDownAndInspect(before, options);
  const inspection = (await options.stop?.(workspace)) ? await inspectOrRefuse(workspace, options) : after;

  // A session may arrive at any moment, so the move asks again until the folders have left.
  const check = (isLast: boolean) => {
    refuseObstacles(workspace, options.asker, inspection);
    const reason = isLast && options.lastLook?.(workspace);
    if (reason) throw new Obstacle(reason);
  };
  return { outcome: 'trashed', ...(await putInTrash(inspection, { ...options, check })) };
}

/** The facts about a workspace that may go. Throws an obstacle for one that may not. */
async function inspectOrRefuse(workspace: Workspace, { settings, asker, keepIf }: RemoveOptions): Promise<Inspection> {
  refuseObstacles(workspace, asker);
  if (workspace.project.repository) requireOwnRefStore(workspace.project.repository);
  const [, inspection] = await together([requireGit(), inspect(workspace, settings)]);
  const why = await keepIf?.(inspection);
  if (why) throw new Obstacle(why.message, why.hint);
  refuseObstacles(workspace, asker, inspection);
  return inspection;
}

/** Teardown may write, so the facts are taken again after it. */
async function tearDownAndInspect(before: Inspection, options: RemoveOptions): Promise<Inspection> {
  const { workspace } = before;
  const name = shellQuote(workspace.name);
  try {
    const ran = await tearDown(workspace).catch((error) => {
      throw new Obstacle(causeOf(error), `Fix that, or run \`treekeep remove --no-teardown ${name}\`.`);
    });
    if (!ran) return before;
    return await inspectOrRefuse(reload(workspace) ?? workspace, options).catch((error) => {
      throw error instanceof Obstacle ? new Obstacle(`after its teardown, ${error.message}`, error.hint) : error;
    });
  } catch (error) {
    leaveNotice(workspace.project.store, keptMessage(workspace, error));
    throw error;
  }
}

function refuseObstacles(workspace: Workspace, asker: Asker, inspection?: Inspection): void {
  // A manual pin does not keep a deleted folder from a person's removal, or its branch would stay blocked.
  const isDeleted = () => asker !== 'nobody' && identityOfTop(workspace).is === 'missing';
  const own = obstacleToRemoval(workspace, asker, isDeleted);
  if (own) throw own;
  for (const nested of inspection ? nestedWorktrees(inspection) : []) {
    const obstacle = obstacleToRemoval(workspaceOf(nested), asker);
    if (obstacle) throw new Obstacle(`the worktree ${nested.path} inside it is ${obstacle.message}`, obstacle.hint);
  }
}

/** A `keepIf` for the end of a session. A leftover may be what the session was for, so it is left for prune to judge. */
export function unlessClear({ verdict, workspace }: Inspection): Refusal | undefined {
  if (verdict.state === 'clear') return undefined;
  const hint = `\`treekeep remove ${shellQuote(workspace.name)}\` moves it to the trash all the same.`;
  return new Refusal(`${verdict.state}: ${verdict.reasons.join('; ')}`, hint);
}
