import { homedir } from 'node:os';
import { join } from 'node:path';
import { readUsersFile } from '../../state/settings-file';
import { parseJson } from '../../system/json';
import { type Adapter, pathsFromTable } from '../adapter';
import { fieldOf } from '../protocol';
import { protocol } from './protocol';

const FILES = pathsFromTable({
  '': 'GEMINI.md .geminiignore .agents/skills',
  '.gemini/': 'GEMINI.md settings.json system.md agents commands hooks policies skills',
});

const home = () => join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini');
const settingsFile = () => join(home(), 'settings.json');

function switchesHooksOff(file: string): boolean {
  const settings = parseJson(readUsersFile(file) ?? '', file, true)?.value;
  return fieldOf(fieldOf(settings, 'hooksConfig'), 'enabled') === false;
}

export const gemini: Adapter = {
  name: 'gemini',
  title: 'Gemini CLI',
  home,
  files: { copied: FILES, linked: FILES },
  hooks: {
    ...protocol,
    file: settingsFile,
    layout: { hasComments: true },
    alwaysUsesShell: true,
    deniesOnFailure: true,
    joinsOn: 'BeforeAgent',
  },
  troubles: (root) =>
    [settingsFile(), join(root, '.gemini', 'settings.json')]
      .filter(switchesHooksOff)
      .map((file) => `${file} sets hooksConfig.enabled to false, so no hook runs. Take that key out.`),
};
