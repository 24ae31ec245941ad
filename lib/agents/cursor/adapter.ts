import { type Adapter, pathsFromTable } from '../adapter';
import { cursorHome, hooksFile, protocol } from './protocol';

const FILES = pathsFromTable({
  '': 'AGENTS.md .cursorrules .cursorignore .agents/skills',
  '.cursor/': 'cli.json hooks.json mcp.json agents commands hooks rules skills',
});

export const cursor: Adapter = {
  name: 'cursor',
  title: 'Cursor',
  home: cursorHome,
  files: { copied: FILES, linked: FILES },
  hooks: { ...protocol, file: hooksFile, layout: { isFlat: true }, alwaysUsesShell: true },
};
