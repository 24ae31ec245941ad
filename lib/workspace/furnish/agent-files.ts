/**
 * What agents read at the top of their folder. Never an agent's whole folder: workspaces lie inside some, and the agent
 * writes its own state into others.
 */
export const AGENT_FILES = Object.entries({
  '': 'CLAUDE.md CLAUDE.local.md AGENTS.md AGENTS.override.md .mcp.json',
  '.claude/': 'CLAUDE.md settings.json agents commands hooks output-styles rules skills',
  '.agents/': 'skills',
  '.codex/': 'config.toml hooks.json agents rules skills',
  '.pi/': 'APPEND_SYSTEM.md SYSTEM.md settings.json extensions prompts skills themes',
}).flatMap(([folder, names]) => names.split(' ').map((name) => folder + name));
