// The guard as a PreToolUse hook: which workspace the caller is isolated in, and the reply.
import { resolve } from 'node:path';
import { readSession } from '../../state/sessions';
import { ifPresent } from '../../system/files';
import { isObject } from '../../system/json';
import { print } from '../../system/stdio';
import { workspaceAt, workspacesOf } from '../../workspace/core/locate';
import { flat, type Workspace } from '../../workspace/core/model';
import { projectAt } from '../../workspace/core/project';
import { claudeActions } from '../claude/adapter';
import { codexActions } from '../codex/adapter';
import { agentKind, agentOf, type Hook, type Payload, required, requiredPath, textOf } from '../hook';
import { guard, guardEntry } from './check';

// Codex sets no variable for the session's root, but starts its hooks there. `runHook` leaves that folder.
const launch = agentKind() === 'codex' ? ifPresent(() => process.cwd()) : process.env.CLAUDE_PROJECT_DIR;

/** A damaged record counts as none, which leaves the guard on. */
function recordOf(session: string | undefined) {
  try {
    return session ? readSession(session) : undefined;
  } catch {
    return undefined;
  }
}

function isolation(payload: Payload, cwd: string): Workspace | undefined {
  // Each call of a subagent starts in its own worktree, if it has one.
  const agent = textOf(payload.agent_id);
  const own = agent ? workspaceAt(cwd) : undefined;
  if (own?.name === `agent-${agent}`) return own;
  const record = recordOf(textOf(payload.session_id));
  if (!record) return (launch ? workspaceAt(launch) : undefined) ?? workspaceAt(cwd);
  return record.workspace ? workspaceAt(record.workspace) : undefined;
}

function entered(input: Payload, cwd: string): Workspace | undefined {
  const [path, name] = [textOf(input.path), textOf(input.name)];
  if (path) return workspaceAt(resolve(cwd, path));
  return name ? workspacesOf(projectAt(cwd)).find((workspace) => flat(workspace.name) === flat(name)) : undefined;
}

function reasonToDeny(payload: Payload): string | undefined {
  const [tool, cwd, input] = [required(payload, 'tool_name'), requiredPath(payload, 'cwd'), payload.tool_input];
  if (!isObject(input)) return undefined;
  const target = tool === 'EnterWorktree' && entered(input, cwd);
  if (target) return guardEntry(target, agentOf(payload).pid);
  const actions = (agentKind() === 'codex' ? codexActions : claudeActions)(tool, input, cwd);
  const workspace = actions.length > 0 && isolation(payload, cwd);
  return workspace ? guard(workspace, actions) : undefined;
}

export const guardHook: Hook = {
  name: 'guard',
  summary: "denies writes that leave the session's workspace",
  async run(payload) {
    const permissionDecisionReason = reasonToDeny(payload);
    // Saying nothing leaves the decision to the client's own permission rules; "allow" would overrule them.
    if (!permissionDecisionReason) return;
    const hookSpecificOutput = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason };
    print(JSON.stringify({ hookSpecificOutput }));
  },
  onError: () => 0,
};
