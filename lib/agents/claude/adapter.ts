import { join } from 'node:path';
import { claudeHome } from '../../system/environment';
import { RESOURCES, shippedFile } from '../../system/self';
import { type Adapter, type HookSettings, pathsFromTable } from '../adapter';
import { TURN_EVENTS } from '../protocol';
import { conflictsIn, PLUGIN } from './plugin';
import { CLAUDE_PROTOCOL } from './protocol';

const FILES = pathsFromTable({
  '': 'CLAUDE.md CLAUDE.local.md .mcp.json',
  '.claude/': 'CLAUDE.md settings.json agents commands hooks output-styles rules skills',
});
/** The client reads the main checkout's, and it may be where our hooks are registered. */
const LOCAL_SETTINGS = '.claude/settings.local.json';
const GUARDED_TOOLS = 'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|Read|Grep|Glob|EnterWorktree';

const TABLE: HookSettings['table'] = {
  'pin-worktree': {
    on: [
      ...TURN_EVENTS,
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
};

export const claude = {
  name: 'claude',
  title: 'Claude Code',
  // The first may be what ignores the rest.
  files: { copied: ['.claude/.gitignore', ...FILES], linked: [...FILES, LOCAL_SETTINGS], local: [LOCAL_SETTINGS] },
  hooks: { ...CLAUDE_PROTOCOL, file: () => join(claudeHome(), 'settings.json'), table: TABLE, conflictsIn },
  plugin: PLUGIN,
  skill: {
    title: 'the skill',
    file: () => join(claudeHome(), 'skills', 'switch-worktree', 'SKILL.md'),
    // It is shipped as the plugin has it.
    text: (treekeep) => shippedFile(RESOURCES.skill).toString().split(PLUGIN.program('treekeep')).join(treekeep),
    ownFolders: 2,
  },
} satisfies Adapter;
