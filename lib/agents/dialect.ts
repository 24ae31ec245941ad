// The protocol of an agent that has Claude Code's events under other names, and tools of its own.
import { readSession } from '../state/sessions';
import { orElse } from '../system/errors';
import { workspaceAt } from '../workspace/core/locate';
import type { HookProtocol, Payload, Trigger } from './adapter';
import { CHECKPOINT_EVENTS, COMMON_PROTOCOL, PIN_EVENTS } from './protocol';
import { type Tools, toolReader } from './tools';

interface Dialect {
  /** The arguments that tell a hook who is calling. */
  args: string;
  /** Its names for the events that it calls otherwise. Null is for one that it does not have. */
  events: Record<string, string | null>;
  tools: Tools;
  /** A pattern for the names of the tools of MCP servers. */
  mcpTools: string;
  /** The launcher cannot tell its process, so no marker can spare it a wait. */
  lacksPid?: true;
}

/** These agents change their folder without an event. The next prompt just comes from the new one. */
function readEvent(payload: Payload): ReturnType<HookProtocol['readEvent']> {
  const { kind, cwd } = COMMON_PROTOCOL.readEvent(payload);
  const before = kind === 'prompt' && orElse(() => readSession(String(payload.session_id)));
  return { kind: before && before.workspace !== (workspaceAt(cwd)?.path ?? null) ? 'move' : kind, cwd };
}

export function protocolOf({ args, events, tools, mcpTools, lacksPid }: Dialect): HookProtocol {
  const { shell } = tools;
  const edits = tools.edits.join('|');
  const on = (...triggers: Trigger[]): Trigger[] =>
    triggers.flatMap(({ event, matcher, slot }) =>
      events[event] === null ? [] : { event: events[event] ?? event, matcher, slot: lacksPid ? undefined : slot },
    );
  const toolEvents = [
    { event: 'PreToolUse', matcher: `${edits}|${mcpTools}`, slot: 'edit' },
    { event: 'PreToolUse', matcher: shell, slot: 'command' },
    { event: 'PostToolUse', matcher: `${edits}|${shell}|${mcpTools}`, slot: 'mark' },
    { event: 'PostToolUseFailure', matcher: shell, slot: 'mark' },
  ];
  return {
    ...COMMON_PROTOCOL,
    table: {
      'pin-worktree': { on: on(...PIN_EVENTS, { event: 'SessionEnd', slot: 'move' }), args },
      prune: { on: on({ event: 'SessionStart' }), args: '--daily' },
      checkpoint: { on: on(...CHECKPOINT_EVENTS, ...toolEvents), args },
      guard: { on: on({ event: 'PreToolUse', matcher: `${edits}|${shell}`, slot: 'tool' }), args },
    },
    translate(payload) {
      const common = Object.keys(events).find((name) => events[name] === payload.hook_event_name);
      return common ? { ...payload, hook_event_name: common } : payload;
    },
    readEvent,
    readToolCall: toolReader(tools),
    // These agents set it too.
    launchFolder: () => process.env.CLAUDE_PROJECT_DIR,
    samples: {
      ...COMMON_PROTOCOL.samples,
      shellCall: (command) => ({ ...COMMON_PROTOCOL.samples.shellCall(command), tool_name: shell }),
    },
  };
}
