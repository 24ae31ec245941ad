// The guard as a PreToolUse hook: which workspace the caller is isolated in, and the reply.
import { resolve } from 'node:path';
import { readSession } from '../../state/sessions';
import { orElse } from '../../system/errors';
import { isObject } from '../../system/json';
import { workspaceAt, workspacesOf } from '../../workspace/core/locate';
import { isNamed, type Workspace } from '../../workspace/core/model';
import { projectAt } from '../../workspace/core/project';
import type { Payload } from '../adapter';
import type { Caller, Hook } from '../hook';
import { required, requiredPath, textOf } from '../protocol';
import { guard, guardEntry, guardRemovals } from './check';

function isolation(payload: Payload, cwd: string, launch?: string): Workspace | undefined {
  // Each call of a subagent starts in its own worktree, if it has one.
  const agent = textOf(payload.agent_id);
  const own = agent ? workspaceAt(cwd) : undefined;
  if (own?.name === `agent-${agent}`) return own;
  const session = textOf(payload.session_id);
  // A damaged record counts as none, which leaves the guard on.
  const record = session && orElse(() => readSession(session));
  if (!record) return (launch ? workspaceAt(launch) : undefined) ?? workspaceAt(cwd);
  return record.workspace ? workspaceAt(record.workspace) : undefined;
}

function entered({ path, name }: { path?: string; name?: string }, cwd: string): Workspace | undefined {
  if (path) return workspaceAt(resolve(cwd, path));
  return name ? workspacesOf(projectAt(cwd)).find((workspace) => isNamed(workspace, name)) : undefined;
}

function reasonToDeny(payload: Payload, { protocol, agent, launchFolder }: Caller): string | undefined {
  const [tool, cwd, input] = [required(payload, 'tool_name'), requiredPath(payload, 'cwd'), payload.tool_input];
  if (!isObject(input)) return undefined;
  const target = entered(protocol.readEntering?.(tool, input) ?? {}, cwd);
  if (target) return guardEntry(target, agent().pid);
  const actions = protocol.readToolCall(tool, input, cwd);
  const workspace = actions.length > 0 && isolation(payload, cwd, launchFolder);
  return workspace ? guard(workspace, actions) : guardRemovals(actions);
}

export const guardHook: Hook = {
  name: 'guard',
  summary: "denies writes that leave the session's workspace",
  async run(payload, caller) {
    const reason = reasonToDeny(payload, caller);
    // Without a denial the decision is left to the client's own permission rules; "allow" would overrule them.
    if (reason) caller.protocol.deny(reason);
    else if (caller.problem) caller.protocol.answer(`treekeep: ${caller.problem}`);
  },
  onError: () => 0,
};
