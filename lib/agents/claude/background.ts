// Background sessions, which Claude Code calls jobs. It deletes one only if the worktree has no lock but its own. If our
// create hook made the worktree, it does so through our remove hook, so there the pin can safely pose as its own lock.
import { join } from 'node:path';
import { lockReason } from '../../git/admin';
import { orElse } from '../../system/errors';
import { readText } from '../../system/files';
import { realPath, samePath } from '../../system/paths';
import { shellQuote } from '../../system/text';
import { workspaceAt, workspacesOf } from '../../workspace/core/locate';
import type { Workspace } from '../../workspace/core/model';
import { projectAt } from '../../workspace/core/project';
import { YIELDING_PIN } from '../../workspace/hold/locks';
import { letClientRemove } from '../../workspace/hold/pins';
import { fieldOf, textOf } from '../protocol';
import { hasRemoveHook } from './settings';

const currentJob = (): string | undefined => process.env.CLAUDE_JOB_DIR;

/** The worktree that the client would hand to a remove hook when this job is deleted. */
function hookMadeWorktreeOf(job: string): string | undefined {
  const state: unknown = orElse(() => JSON.parse(readText(join(job, 'state.json')) ?? ''));
  const path = fieldOf(state, 'worktreeHookBased') === true && textOf(fieldOf(state, 'worktreePath'));
  return path ? realPath(path) : undefined;
}

/** For a worktree that the create hook is about to hand out. The job's state does not name it yet. */
export async function giveToJob(workspace: Workspace): Promise<void> {
  if (currentJob() && hasRemoveHook(workspace.project.root)) await letClientRemove(workspace, true);
}

/** A session may be sent to the background long after its worktree was made. `left` is one that it has just left. */
export async function followJob(here: Workspace | undefined, left: string | undefined): Promise<void> {
  const job = currentJob();
  if (!job) return;
  const former = left && workspaceAt(left);
  if (former) await letClientRemove(former, false);
  if (here?.record && samePath(hookMadeWorktreeOf(job) ?? '', here.path))
    await letClientRemove(here, hasRemoveHook(here.project.root));
}

/** For `doctor`: the worktrees whose pin gives way to a client that would call no hook. */
export function exposedWorktrees(root: string): string[] {
  if (hasRemoveHook(root)) return [];
  return workspacesOf(projectAt(root))
    .filter(({ members }) => members.some(({ gitDir }) => lockReason(gitDir) === YIELDING_PIN))
    .map(
      ({ path }) =>
        `Without the remove hook, Claude Code may delete ${path}. Run \`treekeep install\`, or \`treekeep pin ${shellQuote(path)}\`.`,
    );
}
