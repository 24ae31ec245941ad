// Which hook runs on which event. Install, doctor and the plugin's hooks.json all follow these tables.
import { SHIELDED } from '../system/environment';

export const HOOKS = ['pin-worktree', 'approve-enter', 'create', 'remove', 'prune', 'guard'] as const;
export type HookName = (typeof HOOKS)[number];
export type Agent = 'claude' | 'codex';

export const DEFAULT_HOOKS = HOOKS.filter((hook) => hook !== 'guard');

interface Trigger {
  event: string;
  matcher?: string;
  /** Seconds. */
  timeout?: number;
}

const TURNS: Trigger[] = [{ event: 'SessionStart' }, { event: 'UserPromptSubmit' }, { event: 'Stop' }];
const GUARDED_TOOLS = 'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|Read|Grep|Glob|EnterWorktree';

const TABLES: Record<Agent, Partial<Record<HookName, { on: Trigger[]; args?: string }>>> = {
  claude: {
    'pin-worktree': {
      on: [
        ...TURNS,
        { event: 'PostToolUse', matcher: 'EnterWorktree|ExitWorktree' },
        // Without a timeout of its own this event gets under two seconds.
        { event: 'SessionEnd', timeout: 10 },
      ],
    },
    // Every tool: a request that it does not answer marks the session as waiting.
    'approve-enter': { on: [{ event: 'PermissionRequest' }] },
    create: { on: [{ event: 'WorktreeCreate' }] },
    remove: {
      on: [
        { event: 'WorktreeRemove' },
        { event: 'SubagentStop' },
        { event: 'Stop' },
        { event: 'PreToolUse', matcher: 'SendMessage' },
      ],
      args: '--defer',
    },
    prune: { on: [{ event: 'SessionStart' }], args: '--daily' },
    guard: { on: [{ event: 'PreToolUse', matcher: GUARDED_TOOLS }] },
  },
  // Codex's trust in a hook ends when its command changes, so these arguments must stay as they are.
  codex: {
    'pin-worktree': { on: [...TURNS, { event: 'SessionEnd' }], args: '--agent codex' },
    guard: { on: [{ event: 'PreToolUse' }], args: '--agent codex' },
  },
};

export interface Registration extends Trigger {
  command: string;
}

/** A shell line that starts `program` out of reach of the variables that break or slow Node. */
export function shielded(program: string): string {
  return `${SHIELDED.map((name) => `TREEKEEP_SAVED_${name}="$${name}" ${name}=`).join(' ')} exec ${program}`;
}

/** `programOf` gives the quoted shell words that start a hook. */
export function registrations(
  agent: Agent,
  hooks: readonly HookName[],
  programOf: (hook: HookName) => string,
): Registration[] {
  return HOOKS.filter((hook) => hooks.includes(hook)).flatMap((hook) => {
    const { on = [], args } = TABLES[agent][hook] ?? {};
    const command = shielded(programOf(hook)) + (args ? ` ${args}` : '');
    return on.map((trigger) => ({ ...trigger, command }));
  });
}

/** As it stands in the list of its event. */
export const groupOf = ({ matcher, command, timeout }: Registration): object => ({
  matcher,
  hooks: [{ type: 'command', command, timeout }],
});
