import { existsSync } from 'node:fs';
import { requireOwnRefStore } from '../git/head';
import { requireGit } from '../git/run';
import { log } from '../state/log';
import { leaveNotice } from '../state/notices';
import type { Settings } from '../state/settings';
import { causeOf, describe, Refusal } from '../system/errors';
import { together } from '../system/parallel';
import { shellQuote } from '../system/text';
import { identityOfTop } from './core/identity';
import { reload, repaired, workspaceOf } from './core/locate';
import { flat, type Say, type Workspace } from './core/model';
import { projectAt } from './core/project';
import { type Inspection, inspect } from './inspect/inspect';
import { mayHoldWork } from './inspect/verdict';
import { type Asker, Obstacle, obstacleToRemoval } from './obstacles';
import { lockAndRecover } from './recover/recover';
import { tearDown } from './setup/teardown';
import { type Entry, listEntries } from './trash/entry';
import { nestedWorktrees, type PlanOptions } from './trash/plan';
import { putInTrash, type Trashed } from './trash/put';

export interface RemoveOptions extends PlanOptions {
  settings: Settings;
  asker: Asker;
  say: Say;
  /** Given the facts as they are under the mutex, returns a reason to keep the workspace, if there is one. */
  keepIf?: (inspection: Inspection) => Refusal | undefined | Promise<Refusal | undefined>;
  waitMs?: number;
  skipTeardown?: boolean;
}

export type Removal = ({ outcome: 'trashed' } & Trashed) | { outcome: 'gone' } | { outcome: 'kept'; why: Refusal };

function refuseObstacles(workspace: Workspace, asker: Asker, inspection?: Inspection): void {
  // A pin by hand guards a folder, or a disk that is away. It must not let a deleted folder block its branch.
  const isDeleted = () => asker !== 'nobody' && identityOfTop(workspace).is === 'missing';
  const own = obstacleToRemoval(workspace, asker, isDeleted);
  if (own) throw own;
  for (const nested of inspection ? nestedWorktrees(inspection) : []) {
    const obstacle = obstacleToRemoval(workspaceOf(nested), asker);
    if (obstacle) throw new Obstacle(`the worktree ${nested.path} inside it is ${obstacle.message}`, obstacle.hint);
  }
}

/** The facts about a workspace that may go. Throws an obstacle for one that may not. */
async function cleared(workspace: Workspace, { settings, asker, keepIf }: RemoveOptions): Promise<Inspection> {
  refuseObstacles(workspace, asker);
  if (workspace.project.repository) requireOwnRefStore(workspace.project.repository);
  const [, inspection] = await together([requireGit(), inspect(workspace, settings)]);
  const why = await keepIf?.(inspection);
  if (why) throw new Obstacle(why.message, why.hint);
  refuseObstacles(workspace, asker, inspection);
  return inspection;
}

/** Teardown may write, so the facts are taken again after it. */
async function afterTeardown(inspection: Inspection, options: RemoveOptions): Promise<Inspection> {
  const { workspace } = inspection;
  const name = shellQuote(workspace.name);
  try {
    const ran = await tearDown(workspace).catch((error) => {
      throw new Obstacle(causeOf(error), `Mend that, or run \`treekeep remove --no-teardown ${name}\`.`);
    });
    if (!ran) return inspection;
    return await cleared(reload(workspace) ?? workspace, options).catch((error) => {
      throw error instanceof Obstacle ? new Obstacle(`after its teardown, ${error.message}`, error.hint) : error;
    });
  } catch (error) {
    leaveNotice(workspace.project.store, keptMessage(workspace, error));
    throw error;
  }
}

async function removeLocked(found: Workspace, options: RemoveOptions): Promise<Removal> {
  const { asker, skipTeardown } = options;
  const current = reload(found);
  if (!current) return { outcome: 'gone' };
  const workspace = await repaired(current);
  const first = await cleared(workspace, options);
  const inspection = skipTeardown ? first : await afterTeardown(first, options);
  const lastCheck = () => refuseObstacles(workspace, asker, inspection);
  return { outcome: 'trashed', ...(await putInTrash(inspection, { ...options, lastCheck })) };
}

/** Moves a workspace to the trash. It is kept for an obstacle; a failure throws, and leaves it as it was. */
export async function removeWorkspace(workspace: Workspace, options: RemoveOptions): Promise<Removal> {
  const { project, name, path } = workspace;
  try {
    return await lockAndRecover(project, name, options.say, () => removeLocked(workspace, options), options.waitMs);
  } catch (error) {
    log(error instanceof Obstacle ? 'keep' : 'error', path, `not removed: ${describe(error)}`);
    if (error instanceof Obstacle) return { outcome: 'kept', why: error };
    throw error;
  }
}

/** A `keepIf` for removals that nobody was asked about. */
export function unlessClear({ verdict, workspace }: Inspection): Refusal | undefined {
  if (verdict.state === 'clear') return undefined;
  const hint = `\`treekeep remove ${shellQuote(workspace.name)}\` moves it to the trash all the same.`;
  return new Refusal(`${verdict.state}: ${verdict.reasons.join('; ')}`, hint);
}

export const keptMessage = (workspace: Workspace, why: unknown): string => `Kept ${workspace.path}: ${describe(why)}`;

export function movedPhrase({ path, parts }: Entry): string {
  if (parts[0]?.hasTree) return `Moved ${path} to the trash`;
  return `The folder ${path} ${existsSync(path) ? 'is empty, and stays' : 'was missing'}. Moved what git had of it to the trash`;
}

export function trashedLines({ entry, branches }: Trashed): string[] {
  const { id, name, root, verdict } = entry;
  const work = mayHoldWork(verdict) ? ` with its work: ${verdict.reasons.join('; ')}` : '';
  const fates = branches.map(({ place, name, deleted, state, cause }) => {
    const why = {
      unstarted: 'never started',
      integrated: 'merged',
      pushed: 'pushed, not merged',
      unlanded: 'not merged',
    };
    const note = state ? ` (${why[state]})` : '';
    return `Branch ${name}${place ? ` of ${place}` : ''} ${deleted ? 'was deleted' : 'stays'}${note}${cause ? `: ${cause}` : ''}.`;
  });
  const hasTwin = listEntries(projectAt(root)).some((one) => one.id !== id && flat(one.name) === flat(name));
  const restore = `To bring it back: treekeep restore ${shellQuote(hasTwin ? id : name)}`;
  return [`${movedPhrase(entry)}${work}.`, ...fates, restore];
}
