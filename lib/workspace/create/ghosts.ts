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
import type { SourceRepository } from './repositories';

async function missingInTheWay(
  project: Project,
  sources: SourceRepository[],
  { name, settings }: CreateOptions,
): Promise<Workspace[]> {
  // A plain folder is known by its record alone once git has forgotten its members.
  const folders = project.repository ? [] : workspacesOf(project).filter((one) => flat(one.name) === flat(name));
  const inTheWay = new Map(folders.filter(isMissing).map((absent) => [absent.path, absent]));
  const missing = sources.flatMap(({ repository }) => linkedWorktrees(repository)).filter((c) => isGone(identityOf(c)));
  for (const checkout of missing) {
    const owner = workspaceOf(checkout);
    const branch = await occupiedBranch(checkout);
    if (flat(owner.name) !== flat(name) && branch !== name && branch !== settings.branchPrefix + flat(name)) continue;
    const member = owner.members.find(({ gitDir }) => gitDir === checkout.gitDir) ?? checkout;
    const absent = isMissing(owner) ? owner : { ...standalone(member), project: owner.project, name: owner.name };
    inTheWay.set(absent.path, absent);
  }
  return [...inTheWay.values()];
}

/** Moves the inTheWay that are in the way of `options.name` to the trash. Their branches stay. */
export async function clearMissing(
  project: Project,
  sources: SourceRepository[],
  options: CreateOptions,
): Promise<void> {
  const { settings, say, agent } = options;
  for (const absent of await missingInTheWay(project, sources, options)) {
    // Another process may have made the name anew while we waited for the mutex.
    const keepIf = ({ workspace }: { workspace: Workspace }) =>
      isMissing(workspace) ? undefined : new Refusal('it is there again');
    const removal = await removeWorkspace(absent, { settings, say, asker: agent?.pid, keepBranches: true, keepIf });
    if (removal.outcome === 'trashed')
      say(
        `The folder ${absent.path} was ${existsSync(absent.path) ? 'empty' : 'missing'}; what git had of it is now in the trash.`,
      );
    if (removal.outcome === 'kept' && isMissing(absent)) {
      throw new Refusal(`the folder ${absent.path} is missing, and it is ${removal.why.message}`, removal.why.hint);
    }
  }
}
