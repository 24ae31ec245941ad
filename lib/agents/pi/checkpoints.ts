// What Pi's tool calls mean for the checkpoints.

import type { Action } from '../../guard/model';
import { from } from '../../guard/paths';
import { checkpointsInProcess } from '../checkpoint/in-process';
import type { ToolCall, ToolResult } from './api';
import { currentOf, folderOf, type PiSession } from './session';

const READERS = ['read', 'grep', 'find', 'ls'];

export function checkpointsOf(session: PiSession) {
  const checkpoints = checkpointsInProcess(() => {
    return { session: session.id, folders: [folderOf(session), currentOf(session)?.path ?? []].flat() };
  });

  function actionsOf({ toolName, input }: ToolCall): Action[] {
    if (toolName === 'bash') return [{ kind: 'shell', command: String(input.command), cwd: folderOf(session) }];
    return typeof input.path === 'string' ? [{ kind: 'write', path: from(folderOf(session), input.path) }] : [];
  }

  return {
    ...checkpoints,
    async before(call: ToolCall): Promise<void> {
      if (!READERS.includes(call.toolName)) await checkpoints.before(call.toolName, actionsOf(call));
    },
    async after(result: ToolResult) {
      const { toolName, content } = result;
      const text = READERS.includes(toolName) ? '' : await checkpoints.after(toolName, actionsOf(result));
      return text ? { content: [...content, { type: 'text', text }] } : undefined;
    },
  };
}
