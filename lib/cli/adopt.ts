import { describe, UsageError } from '../system/errors';
import { adoptWorkspace } from '../workspace/adopt';
import { workspacesOf } from '../workspace/core/locate';
import { isManaged } from '../workspace/core/model';
import type { Command } from './command';
import { currentProject, namedWorkspaces } from './context';

/**
 * An adopted worktree keeps its files, locks and time of last use, so one that is finished and idle goes at the next
 * prune. Its branch is never deleted, and it gets no set-up or teardown unless you run `create --setup` there. It is
 * named after its folder; if that name is taken, the folder above comes first, as in `a1b2-app`.
 *
 * A worktree that is broken, missing or managed already is skipped. The command exits 1 after an error, or if a
 * worktree that you named is still not managed.
 *
 * JSON: `adopted` (`name`, `path`), `skipped` (`name`, `path`, `reason`), `errors` (`name`, `message`).
 */
export const adoptCommand: Command = {
  name: 'adopt',
  summary: 'Make worktrees of other tools or people managed, so that prune takes them when they are finished',
  operands: '[NAME...]',
  flags: { all: { summary: 'Every worktree of this project that is not managed' } },
  reports: true,
  async run(call) {
    const [isAll, hasNames] = [call.has('all'), call.operands.length > 0];
    if (isAll === hasNames) throw new UsageError('give either NAME or --all');
    const adopted: { name: string; path: string }[] = [];
    const skipped: { name: string; path: string; reason: string }[] = [];
    const chosen = isAll
      ? workspacesOf(await currentProject(call)).filter((one) => !isManaged(one))
      : await namedWorkspaces(call);
    for (const workspace of chosen) {
      const { name, path } = workspace;
      const result = await adoptWorkspace(workspace, call.status).catch((error) => call.fail(name, error));
      if (typeof result === 'string') adopted.push({ name: result, path });
      else if (result) skipped.push({ name, path, reason: describe(result) });
    }
    call.report({ adopted, skipped, errors: call.errors }, () => [
      ...adopted.map(({ name, path }) => `Adopted ${path} as ${name}.`),
      ...skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`),
      ...(adopted.length > 0 ? ['To see what prune will take: treekeep prune --dry-run'] : []),
      ...(isAll && chosen.length === 0 ? ['There is no worktree to adopt.'] : []),
    ]);
    const hasUnfit = adopted.length < chosen.filter((one) => !isManaged(one)).length;
    return hasUnfit && !isAll ? 1 : 0;
  },
};
