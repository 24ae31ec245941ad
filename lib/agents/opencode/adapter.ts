// OpenCode runs no hook programs. It loads `plugin.ts` into its own process.
import { dirname, join } from 'node:path';
import { configHome } from '../../system/environment';
import { RESOURCES, shippedFile } from '../../system/self';
import { type Adapter, pathsFromTable } from '../adapter';

const FILES = pathsFromTable({
  '': 'AGENTS.md .agents/skills opencode.json opencode.jsonc',
  '.opencode/': 'opencode.json opencode.jsonc agent agents command commands plugin plugins skill skills tool tools',
});

const home = () => join(dirname(configHome()), 'opencode');

export const opencode: Adapter = {
  name: 'opencode',
  title: 'OpenCode',
  home,
  files: { copied: FILES, linked: FILES },
  extension: {
    title: 'the OpenCode plugin',
    file: () => join(home(), 'plugins', 'treekeep.js'),
    text: () => shippedFile(RESOURCES.plugin).toString(),
    guardLine: 'globalThis.treekeepGuards = true;\n',
    needsPrograms: true,
    ownFolders: 1,
  },
};
