// The two things that are whole files of ours in an agent's folder: the skill and the Pi extension.
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { claudeHome } from '../system/environment';
import { removeFile, removeIfEmpty } from '../system/erase';
import { readText } from '../system/files';
import { expandHome, slashed } from '../system/paths';
import { RESOURCES, shippedFile } from '../system/self';
import { shellQuote } from '../system/text';
import { launcher } from './programs';
import { type InstallPlan, writeFile } from './steps';

/** How the plugin's copy of the skill starts treekeep. The installed copy names the launcher instead. */
export const PLUGIN_COMMAND = `node "\${CLAUDE_PLUGIN_ROOT}/dist/treekeep.cjs"`;

const piHome = () => expandHome(process.env.PI_CODING_AGENT_DIR || join(homedir(), '.pi', 'agent'));

const ADD_ONS = {
  skill: { title: 'the skill', file: () => join(claudeHome(), 'skills', 'switch-worktree', 'SKILL.md') },
  pi: { title: 'the Pi extension', file: () => join(piHome(), 'extensions', 'treekeep.js') },
};

export type AddOn = keyof typeof ADD_ONS;

/** The user may have a file of their own under that name. */
export const hasAddOn = (name: AddOn): boolean => readText(ADD_ONS[name].file())?.includes('treekeep') ?? false;

/** Pi does not start when two extensions register the same tool. */
export const isPiPackage = (): boolean =>
  /"packages"\s*:\s*\[[^\]]*treekeep/.test(readText(join(piHome(), 'settings.json')) ?? '');

export function addAddOn(plan: InstallPlan, name: AddOn): void {
  const { title } = ADD_ONS[name];
  const file = ADD_ONS[name].file();
  const text = shippedFile(RESOURCES[name]).toString();
  const wanted = name === 'skill' ? text.split(PLUGIN_COMMAND).join(shellQuote(slashed(launcher()))) : text;
  const found = readText(file);
  if (name === 'pi' && isPiPackage()) {
    plan.warnings.push(`Pi already loads treekeep as a package, so ${title} was left out. See \`pi list\`.`);
  } else if (found && !hasAddOn(name)) {
    plan.warnings.push(`${file} is not ours, so ${title} was left out. Move it away and install again.`);
  } else if (found !== wanted) {
    plan.steps.push({ summary: `Write ${title} to ${file}`, apply: () => writeFile(file, wanted) });
  }
}

export function removeAddOn(plan: InstallPlan, name: AddOn): void {
  const file = ADD_ONS[name].file();
  const apply = () => {
    // The user may have linked any of these folders, and the file was written through that link.
    const [folder, above] = [dirname(file), dirname(dirname(file))];
    removeFile(folder, file);
    removeIfEmpty(above, folder);
    if (name === 'skill') removeIfEmpty(dirname(above), above);
  };
  if (hasAddOn(name)) plan.steps.push({ summary: `Delete ${file}`, apply });
}
