// What Cursor's events and tool calls mean, by its documentation. It has never been run against Cursor itself.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { SYSTEM } from '../../system/platform';
import { print } from '../../system/stdio';
import type { HookProtocol, Payload } from '../adapter';
import { protocolOf } from '../dialect';
import { registersOwn } from '../handlers';
import { fieldOf, textOf } from '../protocol';

export const cursorHome = (): string => join(homedir(), '.cursor');
export const hooksFile = (): string => join(cursorHome(), 'hooks.json');

const base = protocolOf({
  args: '--agent cursor',
  events: {
    SessionStart: 'sessionStart',
    UserPromptSubmit: 'beforeSubmitPrompt',
    PreToolUse: 'preToolUse',
    PostToolUse: 'postToolUse',
    PostToolUseFailure: 'postToolUseFailure',
    Stop: 'stop',
    SessionEnd: 'sessionEnd',
  },
  tools: { shell: 'Shell', edits: ['Write', 'Delete'], inputs: { path: 'file_path', folder: 'working_directory' } },
  mcpTools: 'MCP:.*',
  lacksPid: true,
});

function translate(payload: Payload): Payload {
  // Only a tool call has a `cwd`, and that may be empty. On Windows a root is spelled `/c:/app`.
  const root = textOf([payload.workspace_roots].flat()[0])?.replace(/^\/(?=\w:)/, '');
  // A window may have no folder at all.
  const cwd = textOf(payload.cwd) ?? root ?? resolve(SYSTEM.rootFolder);
  return { ...base.translate(payload), cwd, session_id: payload.conversation_id ?? payload.session_id };
}

export const protocol: HookProtocol = {
  ...base,
  translate,
  sharesProcess: true,
  guestSign: { variable: 'CURSOR_VERSION', field: 'cursor_version' },
  isRegistered: (hook) => registersOwn(hooksFile(), hook),
  heardOn: ['SessionStart', 'PostToolUse'],
  // Cursor shows the user only a denial, so the model is asked to pass a message on.
  answer(message, more) {
    const lines = [message && `Tell the user: ${message}`, fieldOf(more, 'additionalContext')].filter(Boolean);
    if (lines.length > 0) print(JSON.stringify({ continue: true, additional_context: lines.join('\n') }));
  },
  deny: (reason) => print(JSON.stringify({ permission: 'deny', user_message: reason, agent_message: reason })),
};
