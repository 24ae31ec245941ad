// What Gemini CLI's events and tool calls mean.
import { print } from '../../system/stdio';
import type { HookProtocol } from '../adapter';
import { protocolOf } from '../dialect';
import { textOf } from '../protocol';

const base = protocolOf({
  args: '--agent gemini',
  events: {
    UserPromptSubmit: 'BeforeAgent',
    PreToolUse: 'BeforeTool',
    PostToolUse: 'AfterTool',
    PostToolUseFailure: null,
    Stop: 'AfterAgent',
  },
  tools: {
    shell: 'run_shell_command',
    edits: ['write_file', 'replace'],
    inputs: { path: 'file_path', folder: 'dir_path' },
  },
  mcpTools: 'mcp_.*',
});

/** Without a terminal, it puts what the hooks said at the start before the user's prompt. */
const HOOK_CONTEXT = /^<hook_context>.*?<\/hook_context>/s;

export const protocol: HookProtocol = {
  ...base,
  translate: (payload) => ({ ...base.translate(payload), prompt: textOf(payload.prompt)?.replace(HOOK_CONTEXT, '') }),
  deny: (reason) => print(JSON.stringify({ decision: 'deny', reason })),
};
