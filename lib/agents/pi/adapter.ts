// Pi runs no hook programs. The rest of this folder is the extension that it loads.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readUsersFile } from '../../state/settings-file';
import { orElse } from '../../system/errors';
import { expandHome } from '../../system/paths';
import { RESOURCES, shippedFile } from '../../system/self';
import { type Adapter, pathsFromTable } from '../adapter';

const FILES = pathsFromTable({
  '': 'AGENTS.md .agents/skills',
  '.pi/': 'APPEND_SYSTEM.md SYSTEM.md settings.json extensions prompts skills themes',
});

const piHome = () => expandHome(process.env.PI_CODING_AGENT_DIR || join(homedir(), '.pi', 'agent'));
const packages = (): unknown => JSON.parse(readUsersFile(join(piHome(), 'settings.json')) ?? '{}').packages;

export const pi: Adapter = {
  name: 'pi',
  title: 'Pi',
  home: piHome,
  files: { copied: FILES, linked: FILES },
  defaultDir: '{root}/.pi/worktrees/{name}',
  extension: {
    title: 'the Pi extension',
    file: () => join(piHome(), 'extensions', 'treekeep.js'),
    text: () => shippedFile(RESOURCES.extension).toString(),
    ownFolders: 1,
    isPackage: () => JSON.stringify(orElse(packages) ?? []).includes('treekeep'),
  },
};
