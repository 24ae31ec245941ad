// Makes the checkouts of a workspace whose folder has gone. Its uncommitted files are for the caller to write.

import { join, resolve } from 'node:path';
import { usesRelativePaths } from '../../git/admin';
import { checkOutAbsentFiles } from '../../git/checkout';
import { linkSubmodule } from '../../git/submodules';
import { log } from '../../state/log';
import { exists, isVacant } from '../../system/files';
import { removeInside } from '../../system/inside';
import { isWithin, samePath } from '../../system/paths';
import { makeDir } from '../../system/write';
import { giveHistory, type History } from '../checkpoint/history';
import { repositoryOfPart } from '../checkpoint/parts';
import { partOf, type SavedPart, type State } from '../checkpoint/state';
import { identityOf, isGone } from '../core/identity';
import { reload } from '../core/locate';
import type { Project, Workspace } from '../core/model';
import { noteUse } from '../hold/holders';
import { hideWorkspace } from '../prepare/hide';
import { refill } from '../trash/restore';
import { build } from './build';
import type { CreateOptions, MemberPlan } from './options';
import { planAgain } from './plan';

export interface Rebuild {
  project: Project;
  path: string;
  /** Set if git, or for a plain folder treekeep, still has its records. */
  existing?: Workspace;
  history?: History;
  state?: State;
}

/** The members that git still knows keep their index, their lock and any rebase under way. Returns their folders. */
async function refillMembers({ existing, path, project, state }: Rebuild): Promise<string[]> {
  const gone = existing?.members.filter((member) => isGone(identityOf(member))) ?? [];
  if (existing) makeDir(path);
  for (const member of gone) await refill(member, usesRelativePaths(member.gitDir));
  for (const { place, commonDir } of state?.parts.filter(({ submodule }) => submodule) ?? []) {
    const [folder, gitDir] = [join(path, place), resolve(project.root, commonDir)];
    if (!gone.some((member) => isWithin(gitDir, member.gitDir)) || !exists(gitDir) || !isVacant(folder)) continue;
    await linkSubmodule(folder, gitDir);
    await checkOutAbsentFiles({ path: folder });
  }
  if (existing?.record) await hideWorkspace(path);
  return gone.map((member) => member.path);
}

/** The parts of `state` that are no worktree any more, and whose place is free. */
export const partsToBuild = ({ existing, path, state }: Rebuild): SavedPart[] =>
  state?.parts.filter(({ place, submodule }) => {
    const folder = join(path, place);
    return !submodule && !existing?.members.some((member) => samePath(member.path, folder)) && isVacant(folder);
  }) ?? [];

/** The caller holds the mutex of the workspace `options.name`. */
export async function rebuildWorkspace(job: Rebuild, options: CreateOptions): Promise<Workspace> {
  const { project, path, history, state } = job;
  const made = await refillMembers(job);
  const plans: MemberPlan[] = [];
  for (const part of partsToBuild(job)) {
    const repository = history && repositoryOfPart(history, part);
    if (!repository) options.say(`${part.place} gets no worktree, since its repository was deleted or moved.`);
    else {
      const plan = await planAgain(project, repository, part, options);
      const why = part.branch ? `${part.branch} has moved or is in use` : 'it was on no branch';
      if (plan.origin.branch !== part.branch)
        options.say(`${part.place || options.name} is on ${plan.origin.branch}, because ${why}.`);
      // Its commits may be on no other branch, so a new one must not pass for one that was never started.
      plans.push(plan.from ? { ...plan, origin: { ...plan.origin, start: undefined } } : plan);
      made.push(join(path, part.place));
    }
  }
  const existing = job.existing && reload(job.existing);
  const isWhole = existing && plans.length === 0;
  const workspace = isWhole
    ? existing
    : await build({ project, path, plans, existing }, { ...options, skipSetup: true });
  // Git has only just written these, and they had been deleted before the folder went.
  for (const deleted of state?.deleted ?? []) {
    const folder = join(path, (state && partOf(state, deleted))?.place ?? '');
    if (made.includes(folder)) removeInside(path, deleted);
  }
  if (history) await giveHistory(workspace, history.id);
  noteUse(workspace);
  log('restore', path, 'rebuilt its folder');
  return workspace;
}
