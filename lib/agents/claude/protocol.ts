// What Claude Code's events and tool calls mean.
import type { Action } from '../../guard/model';
import { from } from '../../guard/paths';
import { expandHome } from '../../system/paths';
import type { HookProtocol, Payload } from '../adapter';
import {
  CHECKPOINT_EVENTS,
  COMMON_PROTOCOL,
  eventKindOf,
  fieldOf,
  PIN_EVENTS,
  requiredPath,
  textOf,
} from '../protocol';

const EDIT_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];
const [EDITS, SHELLS, MCP_TOOLS] = [EDIT_TOOLS.join('|'), 'Bash|PowerShell', 'mcp__.*'];

const table: HookProtocol['table'] = {
  'pin-worktree': {
    on: [
      ...PIN_EVENTS,
      { event: 'PostToolUse', matcher: 'EnterWorktree|ExitWorktree', slot: 'move' },
      // Without a timeout of its own this event gets under two seconds.
      { event: 'SessionEnd', timeout: 10, slot: 'move' },
    ],
  },
  // It hears of every tool, since any question to the user means that the session is waiting.
  'approve-enter': { on: [{ event: 'PermissionRequest', slot: 'ask' }] },
  create: { on: [{ event: 'WorktreeCreate' }] },
  remove: {
    on: [
      { event: 'WorktreeRemove' },
      { event: 'SubagentStop', slot: 'subagent' },
      { event: 'Stop', slot: 'stop' },
      { event: 'PreToolUse', matcher: 'SendMessage', slot: 'message' },
    ],
    args: '--defer',
  },
  prune: { on: [{ event: 'SessionStart' }], args: '--daily' },
  checkpoint: {
    on: [
      ...CHECKPOINT_EVENTS,
      { event: 'PreToolUse', matcher: EDITS, slot: 'edit' },
      { event: 'PreToolUse', matcher: SHELLS, slot: 'command' },
      { event: 'PostToolUse', matcher: `${EDITS}|${SHELLS}|EnterWorktree`, slot: 'mark' },
      { event: 'PostToolUseFailure', matcher: SHELLS, slot: 'mark' },
      // Claude Code reads a matcher either as a list of names or as a pattern, so these stand apart.
      { event: 'PreToolUse', matcher: MCP_TOOLS, slot: 'edit' },
      { event: 'PostToolUse', matcher: MCP_TOOLS, slot: 'mark' },
    ],
  },
  guard: {
    on: [
      { event: 'PreToolUse', matcher: `${EDITS}|${SHELLS}|EnterWorktree`, slot: 'tool' },
      { event: 'PreToolUse', matcher: 'Read|Grep|Glob', slot: 'read' },
    ],
  },
};

function readEvent(payload: Payload): ReturnType<HookProtocol['readEvent']> {
  const { hook_event_name: event, tool_name: tool, agent_id: subagent } = payload;
  const entered = tool === 'EnterWorktree' && textOf(fieldOf(payload.tool_response, 'worktreePath'));
  const hasMoved = event === 'PostToolUse' && !subagent && (tool === 'EnterWorktree' || tool === 'ExitWorktree');
  return { kind: hasMoved ? 'move' : eventKindOf(payload), cwd: entered || requiredPath(payload, 'cwd') };
}

function readToolCall(tool: string, input: Payload, cwd: string): Action[] {
  const on = (kind: 'write' | 'read', path: unknown): Action[] =>
    typeof path === 'string' ? [{ kind, path: from(cwd, expandHome(path)) }] : [];
  if (EDIT_TOOLS.includes(tool)) return on('write', input.file_path ?? input.notebook_path);
  if (tool === 'Read' || tool === 'Grep') return on('read', input.file_path ?? input.path ?? cwd);
  if (tool === 'Glob') return on('read', from(String(input.path ?? cwd), String(input.pattern ?? '')));
  if (tool === 'Bash' && typeof input.command === 'string') return [{ kind: 'shell', command: input.command, cwd }];
  return tool === 'PowerShell' ? [{ kind: 'powershell' }] : [];
}

export const protocol: HookProtocol = {
  ...COMMON_PROTOCOL,
  table,
  readEvent,
  readToolCall,
  readEntering: (tool, { path, name }) =>
    tool === 'EnterWorktree' ? { path: textOf(path), name: textOf(name) } : undefined,
  pidVariable: 'CLAUDE_PID',
  launchFolder: () => process.env.CLAUDE_PROJECT_DIR,
  isUnattended: () => process.env.CLAUDE_CODE_SESSION_ATTENDED === '0',
};
