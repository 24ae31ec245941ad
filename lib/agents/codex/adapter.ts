import { join } from 'node:path';
import { type Adapter, pathsFromTable } from '../adapter';
import { codexLaunch } from './launch';
import { protocol } from './protocol';
import { codexHome } from './sandbox';

const FILES = pathsFromTable({
  '': 'AGENTS.md AGENTS.override.md .agents/skills',
  '.codex/': 'config.toml hooks.json agents rules skills',
});

export const codex: Adapter = {
  name: 'codex',
  title: 'Codex',
  home: codexHome,
  files: { copied: FILES, linked: FILES },
  hooks: {
    ...protocol,
    file: () => join(codexHome(), 'hooks.json'),
    alwaysUsesShell: true,
    afterChange: 'Codex skips hooks until you trust them: start `codex` once and accept these.',
  },
  launch: { program: /^codex(\.(exe|cmd|js))?$/i, prepare: codexLaunch },
};
