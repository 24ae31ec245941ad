// The client never asks for the removal of a subagent's worktree that a hook made, so we follow the subagent ourselves.
import { type Subagent, subagentsOf, writeSubagent } from '../../state/subagents';
import { Refusal } from '../../system/errors';
import { readText } from '../../system/files';
import { workspaceAt } from '../../workspace/core/locate';
import { projectAt } from '../../workspace/core/project';
import { createWorkspace } from '../../workspace/create';
import { release } from '../../workspace/hold/session';
import type { Inspection } from '../../workspace/inspect/inspect';
import { hasRunCommands } from '../../workspace/prepare/setup';
import { removeWorkspace, unlessClear } from '../../workspace/remove';
import { restoreEntry } from '../../workspace/restore';
import { asNotice, settingsOf } from '../../workspace/settings';
import { listEntries } from '../../workspace/trash/entry';
import { agentOf, fieldOf, type Payload, requiredPath, textOf } from '../hook';
import { shareVariables } from './shell-variables';

const workspaceName = (id?: string) => `agent-${id}`;

function workspaceOfAgent(path: string, id?: string) {
  const workspace = workspaceAt(path);
  return workspace?.record && workspace.name === workspaceName(id) ? workspace : undefined;
}

function unlessUntouched(inspection: Inspection): Refusal | undefined {
  const started = inspection.members.some(({ branches }) => branches.some(({ state }) => state !== 'unstarted'));
  return unlessClear(inspection) ?? (started ? new Refusal('the agent made commits') : undefined);
}

/** Only the client's own file about the agent has its name. */
function givenName({ agent_transcript_path: transcript }: Payload): string | undefined {
  try {
    return textOf(JSON.parse(readText(String(transcript).replace(/\.jsonl$/, '.meta.json')) ?? '').name);
  } catch {
    return undefined;
  }
}

/** The client does not say whose a background task is, and the end of one wakes its agent. */
function hasTasks({ background_tasks: tasks }: Payload, except?: string): boolean {
  return Array.isArray(tasks) && tasks.some((task) => !except || fieldOf(task, 'id') !== except);
}

async function removeIfUntouched(subagent: Subagent, payload: Payload): Promise<void> {
  const { pid, session } = agentOf(payload);
  writeSubagent(session, { ...subagent, settled: true });
  const workspace = workspaceOfAgent(subagent.path, subagent.id);
  if (!workspace) return;
  const say = asNotice(workspace.project);
  const settings = settingsOf(workspace.project, say);
  const options = { settings, say, asker: pid, keepIf: unlessUntouched, shortLived: true };
  const stays = settings.onExit === 'keep' || (await removeWorkspace(workspace, options)).outcome === 'kept';
  if (stays) await release(workspace, pid);
}

/** A stop that another hook blocks looks like any other, so with `--defer` the decision waits for the parent's stop. */
async function subagentStopped(payload: Payload): Promise<void> {
  const id = textOf(payload.agent_id);
  const workspace = workspaceOfAgent(requiredPath(payload, 'cwd'), id);
  if (!id || !workspace) return;
  const subagent = { id, name: givenName(payload), path: workspace.path, root: workspace.project.root };
  if (process.argv.includes('--defer') || hasTasks(payload, id)) writeSubagent(agentOf(payload).session, subagent);
  else await removeIfUntouched(subagent, payload);
}

async function parentStopped(payload: Payload): Promise<void> {
  if (hasTasks(payload)) return;
  for (const subagent of subagentsOf(agentOf(payload).session))
    if (!subagent.settled) await removeIfUntouched(subagent, payload);
}

/** A message resumes a stopped agent, and the client then expects the folder to be there. */
async function aboutToSend(payload: Payload): Promise<void> {
  const to = payload.tool_name === 'SendMessage' && textOf(fieldOf(payload.tool_input, 'to'));
  const agent = agentOf(payload);
  for (const subagent of to ? subagentsOf(agent.session) : []) {
    if (!subagent.settled || (subagent.id !== to && subagent.name !== to)) continue;
    const project = projectAt(subagent.root);
    const name = workspaceName(subagent.id);
    const say = asNotice(project);
    const entry = listEntries(project).find(({ path }) => path === subagent.path);
    if (entry && !workspaceOfAgent(subagent.path, subagent.id)) await restoreEntry(project, entry.id, () => {});
    const restored = entry && workspaceOfAgent(subagent.path, subagent.id);
    // Its teardown ran when it stopped.
    const setup = !!restored && hasRunCommands(restored);
    // This holds it again, and makes it anew if the entry has expired.
    const { workspace } = await createWorkspace(project, {
      name,
      agent,
      say,
      setup,
      settings: settingsOf(project, say),
    });
    shareVariables(agent.session, workspace, say);
    writeSubagent(agent.session, { ...subagent, settled: undefined });
  }
}

export const SUBAGENT_EVENTS = new Map<unknown, (payload: Payload) => Promise<void>>([
  ['SubagentStop', subagentStopped],
  ['Stop', parentStopped],
  ['PreToolUse', aboutToSend],
]);
