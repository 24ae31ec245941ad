// The part of OpenCode's interface for plugins that treekeep uses.
import type { Payload } from '../adapter';

export interface Host {
  /** One process may serve several folders, and starts the plugin once for each. */
  directory: string;
  client: {
    tui: { showToast(toast: { body: { message: string; variant: 'info'; duration: number } }): Promise<unknown> };
  };
}

export interface ToolCall {
  tool: string;
  sessionID: string;
  args: Payload;
}

/** A built-in tool has `output`, and that of an MCP server has `content`. */
export interface ToolResult {
  output?: string;
  content?: object[];
}

export interface Handlers {
  /** OpenCode does not wait for this one. */
  event(input: { event: { type: string; properties: { sessionID: string; info?: { parentID?: string } } } }): unknown;
  'chat.message'(input: { sessionID: string }, message: { parts: { text?: string; synthetic?: boolean }[] }): unknown;
  /** Throwing denies the call. */
  'tool.execute.before'(call: Omit<ToolCall, 'args'>, more: Pick<ToolCall, 'args'>): unknown;
  'tool.execute.after'(call: ToolCall, result: ToolResult): unknown;
  dispose(): unknown;
}
