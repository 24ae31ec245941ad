// Who or what forbids taking a workspace, whatever is in it.
import { Refusal } from '../system/errors';
import { shellQuote } from '../system/text';
import type { Workspace } from './core/model';
import { describeHolder, isCaller, liveHolders, otherHolders } from './hold/holders';
import { lockOf, othersLock } from './hold/locks';

/** The agent that asks, if known. `nobody` is for prune: then even a process that we run under is in the way. */
export type Asker = number | undefined | 'nobody';

export class Obstacle extends Refusal {}

const ownFor = (asker: Asker) => (pid: number) => asker !== 'nobody' && isCaller(pid, asker);
const forceHint = (workspace: Workspace) => `\`treekeep unpin ${shellQuote(workspace.name)} --force\``;

/** Another live process that uses the workspace. */
export function occupant(workspace: Workspace, asker: Asker): Obstacle | undefined {
  const holders = asker === 'nobody' ? liveHolders(workspace) : otherHolders(workspace, asker);
  const clients = workspace.members.map(({ gitDir }) => lockOf(gitDir)).filter(({ kind }) => kind === 'client');
  const cause =
    holders.length > 0
      ? `in use by ${holders.map(describeHolder).join(' and ')}`
      : clients.map((lock) => othersLock(lock, ownFor(asker))).find(Boolean);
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
      return new Obstacle('pinned by hand', `Lift the pin with \`treekeep unpin ${shellQuote(workspace.name)}\`.`);
    }
  }
  return occupant(workspace, asker);
}
