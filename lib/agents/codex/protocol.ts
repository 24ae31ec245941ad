// What Codex's events and tool calls mean.
import { patchWrites } from '../../guard/commands/apply-patch';
import type { Action } from '../../guard/model';
import { from } from '../../guard/paths';
import type { HookProtocol, Payload } from '../adapter';
import { CHECKPOINT_EVENTS, COMMON_PROTOCOL, PIN_EVENTS } from '../protocol';

/** `cwd` is the call's own folder, which the model may choose. */
function readToolCall(tool: string, { command }: Payload, cwd: string): Action[] {
  if (typeof command !== 'string') return [];
  if (tool === 'apply_patch') return patchWrites(command).map((write) => ({ ...write, path: from(cwd, write.path) }));
  return tool === 'Bash' ? [{ kind: 'shell', command, cwd }] : [];
}

export const protocol: HookProtocol = {
  ...COMMON_PROTOCOL,
  readToolCall,
  sharesProcess: true,
  // Codex sets no variable for the session's root, but starts its hooks there.
  launchFolder: (startFolder) => startFolder,
  // Codex's trust in a hook ends when its command changes, so each change here makes users accept the hooks again.
  table: {
    // The end of a session gets one second unless it asks, and three at most.
    'pin-worktree': { on: [...PIN_EVENTS, { event: 'SessionEnd', timeout: 3, slot: 'move' }], args: '--agent codex' },
    checkpoint: {
      on: [...CHECKPOINT_EVENTS, { event: 'PreToolUse', slot: 'command' }, { event: 'PostToolUse', slot: 'mark' }],
      args: '--agent codex',
    },
    guard: { on: [{ event: 'PreToolUse', slot: 'tool' }], args: '--agent codex' },
  },
};
