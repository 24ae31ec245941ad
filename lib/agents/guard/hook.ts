// The guard as a PreToolUse hook.
import { resolve } from 'node:path';
import { isObject } from '../../system/json';
import { workspaceAt, workspacesOf } from '../../workspace/core/locate';
import { isNamed, type Workspace } from '../../workspace/core/model';
import { projectAt } from '../../workspace/core/project';
import type { Payload } from '../adapter';
import type { Caller, Hook } from '../hook';
import { required, requiredPath } from '../protocol';
import { guard, guardEntry, guardRemovals } from './check';
import { isolation } from './isolation';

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
