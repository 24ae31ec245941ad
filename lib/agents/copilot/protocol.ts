// What Copilot CLI's events and tool calls mean. Under Claude Code's names for the events, it sends much the same payloads.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readSession } from '../../state/sessions';
import { orElse } from '../../system/errors';
import { print } from '../../system/stdio';
import { workspaceAt } from '../../workspace/core/locate';
import type { HookProtocol, Payload } from '../adapter';
import { protocolOf } from '../dialect';
import { registersOwn } from '../handlers';
import { COMMON_PROTOCOL, fieldOf } from '../protocol';

export const copilotHome = (): string => process.env.COPILOT_HOME || join(homedir(), '.copilot');
export const hooksFile = (): string => join(copilotHome(), 'hooks', 'treekeep.json');

function translate(payload: Payload): Payload {
  const { hook_event_name: event, parent_agent_id: parent, tool_name: tool, tool_input: input } = payload;
  return {
    ...payload,
    // A subagent has a session of its own, whose prompt and stop neither begin nor end the user's turn.
    hook_event_name: parent && !tool ? `Subagent${event}` : event,
    session_id: parent ?? payload.session_id,
    tool_input: typeof input === 'string' ? { patch: input } : input,
  };
}

function readEvent(payload: Payload): ReturnType<HookProtocol['readEvent']> {
  const { kind, cwd } = COMMON_PROTOCOL.readEvent(payload);
  // A session starts only with its first prompt, so it is working by then.
  if (kind === 'start' || kind === 'resume') return { kind: 'move', cwd };
  // `/worktree` and `/cwd` fire no event. The next prompt just comes from another folder.
  const before = kind === 'prompt' && orElse(() => readSession(String(payload.session_id)));
  return { kind: before && before.workspace !== (workspaceAt(cwd)?.path ?? null) ? 'move' : kind, cwd };
}

export const protocol: HookProtocol = {
  ...protocolOf({
    args: '--agent copilot',
    events: {},
    tools: { shell: 'Bash', edits: ['Write', 'Edit'], inputs: { path: 'path', patch: 'patch' } },
    mcpTools: '.+-.+',
  }),
  translate,
  readEvent,
  guestSign: { variable: 'COPILOT_PROJECT_DIR' },
  isRegistered: (hook) => registersOwn(hooksFile(), hook),
  answer(message, more) {
    if (message) print(JSON.stringify({ type: 'progress', message }));
    if (more) print(JSON.stringify({ additionalContext: fieldOf(more, 'additionalContext') }));
  },
};
