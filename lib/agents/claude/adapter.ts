import { join } from 'node:path';
import { claudeHome } from '../../system/environment';
import { RESOURCES, shippedFile } from '../../system/self';
import { type Adapter, pathsFromTable } from '../adapter';
import { afterEvent } from './after-event';
import { exposedWorktrees, stuckJobs } from './background';
import { protocol } from './protocol';
import { PLUGIN } from './settings';

const FILES = pathsFromTable({
  '': 'CLAUDE.md CLAUDE.local.md .mcp.json',
  '.claude/': 'CLAUDE.md settings.json agents commands hooks output-styles rules skills',
});
/** Claude Code reads the main checkout's copy of this file, in which our hooks may be registered. */
const LOCAL_SETTINGS = '.claude/settings.local.json';

export const claude = {
  name: 'claude',
  title: 'Claude Code',
  home: claudeHome,
  // `.claude/.gitignore` comes along, since it may be what ignores the other files.
  files: { copied: ['.claude/.gitignore', ...FILES], linked: [...FILES, LOCAL_SETTINGS], local: [LOCAL_SETTINGS] },
  hooks: { ...protocol, file: () => join(claudeHome(), 'settings.json'), hasGuests: true },
  afterEvent,
  plugin: PLUGIN,
  troubles: (root) => [...stuckJobs(), ...exposedWorktrees(root)],
  skill: {
    title: 'the skill',
    file: () => join(claudeHome(), 'skills', 'switch-worktree', 'SKILL.md'),
    // The shipped text names the plugin's program, so the installed one is put in its place.
    text: (treekeep) =>
      shippedFile(RESOURCES.skill).toString().split(`node "\${CLAUDE_PLUGIN_ROOT}/dist/treekeep.cjs"`).join(treekeep),
    needsPrograms: true,
    ownFolders: 2,
  },
} satisfies Adapter & { plugin: unknown };
