// The client never asks for the removal of a subagent's worktree that a hook made.
import { Refusal } from '../../system/errors';
import type { Inspection } from '../../workspace/inspect/inspect';
import { workspaceAt } from '../../workspace/locate';
import { removeWorkspace, unlessClear } from '../../workspace/remove';
import { release } from '../../workspace/session';
import { asNotice, settingsOf } from '../../workspace/settings';
import { agentOf, type Payload, requiredPath, textOf } from '../hook';

function unlessUntouched(inspection: Inspection): Refusal | undefined {
  const started = inspection.members.some(({ branches }) => branches.some(({ state }) => state !== 'unstarted'));
  return unlessClear(inspection) ?? (started ? new Refusal('the agent made commits') : undefined);
}

export async function subagentStopped(payload: Payload): Promise<undefined> {
  const workspace = workspaceAt(requiredPath(payload, 'cwd'));
  if (!workspace?.record || workspace.name !== `agent-${textOf(payload.agent_id)}`) return;
  if (Array.isArray(payload.background_tasks) && payload.background_tasks.length > 0) return;
  const say = asNotice(workspace.project);
  const { pid } = agentOf(payload);
  const settings = settingsOf(workspace.project, say);
  const removal = await removeWorkspace(workspace, {
    settings,
    say,
    asker: pid,
    keepIf: unlessUntouched,
    shortLived: true,
  });
  if (removal.outcome === 'kept') await release(workspace, pid);
}
