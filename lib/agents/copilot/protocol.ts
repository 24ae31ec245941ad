// What Copilot CLI's events and tool calls mean. Under Claude Code's names for the events, it sends much the same payloads.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { print } from '../../system/stdio';
import type { HookProtocol, Payload } from '../adapter';
import { protocolOf } from '../dialect';
import { registersOwn } from '../handlers';
import { fieldOf } from '../protocol';

export const copilotHome = (): string => process.env.COPILOT_HOME || join(homedir(), '.copilot');
export const hooksFile = (): string => join(copilotHome(), 'hooks', 'treekeep.json');

const base = protocolOf({
  args: '--agent copilot',
  events: {},
  tools: { shell: 'Bash', edits: ['Write', 'Edit'], inputs: { path: 'path', patch: 'patch' } },
  mcpTools: '.+-.+',
});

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

export const protocol: HookProtocol = {
  ...base,
  translate,
  readEvent(payload) {
    const { kind, cwd } = base.readEvent(payload);
    // A session starts only with its first prompt, so it is working by then.
    return { kind: kind === 'start' || kind === 'resume' ? 'move' : kind, cwd };
  },
  guestSign: { variable: 'COPILOT_PROJECT_DIR' },
  isRegistered: (hook) => registersOwn(hooksFile(), hook),
  answer(message, more) {
    if (message) print(JSON.stringify({ type: 'progress', message }));
    if (more) print(JSON.stringify({ additionalContext: fieldOf(more, 'additionalContext') }));
  },
};
