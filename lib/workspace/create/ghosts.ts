// A worktree whose folder is gone still occupies its name and its branch.

import { existsSync } from 'node:fs';
import { linkedWorktrees } from '../../git/admin';
import { occupiedBranch } from '../../git/head';
import { Refusal } from '../../system/errors';
import { identityOf, isGone } from '../core/identity';
import { isMissing, standalone, workspaceOf, workspacesOf } from '../core/locate';
import { flat, type Project, type Workspace } from '../core/model';
import type { CreateOptions } from '../create';
import { removeWorkspace } from '../remove';
import type { Source } from './repositories';

async function ghostsOf(project: Project, sources: Source[], { name, settings }: CreateOptions): Promise<Workspace[]> {
  // A plain folder is known by its record alone once git has forgotten its members.
  const folders = project.repository ? [] : workspacesOf(project).filter((one) => flat(one.name) === flat(name));
  const ghosts = new Map(folders.filter(isMissing).map((ghost) => [ghost.path, ghost]));
  const missing = sources.flatMap(({ repository }) => linkedWorktrees(repository)).filter((c) => isGone(identityOf(c)));
  for (const checkout of missing) {
    const owner = workspaceOf(checkout);
    const branch = await occupiedBranch(checkout);
    if (flat(owner.name) !== flat(name) && branch !== name && branch !== settings.branchPrefix + flat(name)) continue;
    const member = owner.members.find(({ gitDir }) => gitDir === checkout.gitDir) ?? checkout;
    const ghost = isMissing(owner) ? owner : { ...standalone(member), project: owner.project, name: owner.name };
    ghosts.set(ghost.path, ghost);
  }
  return [...ghosts.values()];
}

/** Moves the ghosts that are in the way of `options.name` to the trash. Their branches stay. */
export async function clearGhosts(project: Project, sources: Source[], options: CreateOptions): Promise<void> {
  const { settings, say, agent } = options;
  for (const ghost of await ghostsOf(project, sources, options)) {
    // Another process may have made the name anew while we waited for the mutex.
    const keepIf = ({ workspace }: { workspace: Workspace }) =>
      isMissing(workspace) ? undefined : new Refusal('it is there again');
    const removal = await removeWorkspace(ghost, { settings, say, asker: agent?.pid, keepBranches: true, keepIf });
    if (removal.outcome === 'trashed')
      say(
        `The folder ${ghost.path} was ${existsSync(ghost.path) ? 'empty' : 'missing'}; what git had of it is now in the trash.`,
      );
    if (removal.outcome === 'kept' && isMissing(ghost)) {
      throw new Refusal(`the folder ${ghost.path} is missing, and it is ${removal.why.message}`, removal.why.hint);
    }
  }
}
