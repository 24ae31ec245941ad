// The part of Pi's extension interface that we use. Pi itself is no dependency.

export type Color = 'accent' | 'success' | 'warning' | 'error' | 'dim';

export interface Component {
  render(width: number): string[];
  handleInput(data: string): void;
  invalidate(): void;
}

export interface Context {
  cwd: string;
  mode: 'tui' | 'rpc' | 'json' | 'print';
  hasUI: boolean;
  sessionManager: {
    getSessionId(): string;
    getEntries(): { customType?: string; data?: unknown }[];
  };
  ui: {
    confirm(title: string, message: string, options: { signal: AbortSignal }): Promise<boolean>;
    notify(message: string, type: 'info' | 'error'): void;
    setStatus(key: string, text: string | undefined): void;
    custom<T>(
      open: (
        tui: { requestRender(): void; terminal: { rows: number } },
        theme: { fg(color: Color, text: string): string },
        keybindings: unknown,
        done: (result: T) => void,
      ) => Component,
    ): Promise<T>;
  };
}

export interface Tool {
  name: string;
  label: string;
  description: string;
  promptSnippet?: string;
  parameters: object;
  exposure?: 'model-only';
  executionMode?: 'sequential';
  execute(
    id: string,
    input: Record<string, unknown>,
    signal: unknown,
    onUpdate: unknown,
    ctx: Context,
  ): Promise<object>;
}

export interface ToolCall {
  toolName: string;
  /** What a handler changes here is what runs. */
  input: Record<string, unknown>;
}

export interface ToolResult extends ToolCall {
  content: object[];
}

export type SwitchReason = 'reload' | 'new' | 'resume' | 'fork';

interface Events {
  session_start: { reason: 'startup' | SwitchReason };
  session_shutdown: { reason: 'quit' | SwitchReason };
  before_agent_start: { prompt: string; systemPromptOptions: { cwd: string; sections: Record<string, string> } };
  turn_start: unknown;
  agent_settled: unknown;
  tool_call: ToolCall;
  tool_result: ToolResult;
  user_bash: unknown;
}

export interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], ctx: Context) => unknown): void;
  registerTool(tool: Tool): void;
  registerCommand(
    name: string,
    command: {
      description: string;
      getArgumentCompletions(prefix: string): { value: string; label: string }[];
      handler(args: string, ctx: Context & { waitForIdle(): Promise<void> }): Promise<void>;
    },
  ): void;
  registerFlag(name: string, flag: { type: 'string'; description: string }): void;
  getFlag(name: string): string | boolean | undefined;
  appendEntry(customType: string, data: object): void;
  getActiveTools(): string[];
  setActiveTools(names: string[]): void;
  getAllTools(): { name: string; sourceInfo: { source: string; path: string } }[];
  getSettings(): { shellPath?: string; shellCommandPrefix?: string };
}

/** Pi has no read-only mode of its own. Plan-mode extensions and `--tools` make one by switching off `write` and `edit`. */
export const isReadOnly = (pi: Pi): boolean => !pi.getActiveTools().some((name) => name === 'write' || name === 'edit');

/** Registering turns on every tool that `--tools` names, which would end a plan mode. */
export function replaceTool(pi: Pi, tool: Tool): void {
  const active = pi.getActiveTools();
  pi.registerTool(tool);
  if (pi.getActiveTools().join() !== active.join()) pi.setActiveTools(active);
}
