import { type Adapter, pathsFromTable } from '../adapter';
import { copilotHome, hooksFile, protocol } from './protocol';

const FILES = pathsFromTable({
  '': 'AGENTS.md .agents/skills .mcp.json',
  '.github/': 'copilot-instructions.md mcp.json lsp.json agents hooks instructions skills',
  '.github/copilot/': 'settings.json settings.local.json',
});

export const copilot: Adapter = {
  name: 'copilot',
  title: 'Copilot CLI',
  home: copilotHome,
  files: { copied: FILES, linked: FILES },
  hooks: {
    ...protocol,
    file: hooksFile,
    layout: { isFlat: true },
    alwaysUsesShell: true,
    deniesOnFailure: true,
    joinsOn: 'UserPromptSubmit',
  },
};
