// What Claude Code's settings say of our hooks: which are registered, and what gets in their way.
import { join } from 'node:path';
import { readUsersFile } from '../../state/settings-file';
import { claudeHome } from '../../system/environment';
import { orElse, Refusal } from '../../system/errors';
import { exists } from '../../system/files';
import { parseJson } from '../../system/json';
import { memberOf } from '../../system/json-edit';
import { slashed } from '../../system/paths';
import { besideSelf, RESOURCES } from '../../system/self';
import { DEFAULT_HOOKS, type HookName, type Plugin } from '../adapter';
import { commandLineOf, handlersIn } from '../handlers';

/** A member at the top of a file. */
const settingIn = (file: string, key: string) => memberOf(parseJson(readUsersFile(file) ?? '', file), key);

/** The user's, then the project's. */
const settingsFilesFor = (root: string): string[] => [
  join(claudeHome(), 'settings.json'),
  ...['settings.json', 'settings.local.json'].map((name) => join(root, '.claude', name)),
];

/** The plugins that are on after these files, of which the later wins. */
function pluginsIn(files: string[]): Plugin[] {
  const entries = files.flatMap((file) => settingIn(file, 'enabledPlugins')?.children ?? []);
  const switches = new Map(entries.map(({ key, value }) => [key?.name ?? '', value]));
  const ids = [...switches.keys()].filter((id) => switches.get(id) === true);
  const installed = ids[0] ? settingIn(join(claudeHome(), 'plugins', 'installed_plugins.json'), 'plugins') : undefined;
  const rootOf = (id: string) => memberOf(memberOf(installed, id)?.children?.[0], 'installPath')?.value;
  return ids.map((id) => ({ id, root: rootOf(id) as string | undefined }));
}

const isOurPlugin = ({ id }: Plugin) => id.startsWith('treekeep@');

/** Whether the command names treekeep or this very program. A bare `create` or `remove` may be the user's own script. */
function startsOurs(command: string, hook: HookName): boolean {
  const running = slashed(besideSelf(hook)).split('/').slice(-2).join('/');
  const named = new RegExp(`\\btreekeep(/[^\\s;|&]*)?(/|['"]? )${hook}\\b`);
  return named.test(slashed(command)) || slashed(command).includes(running);
}

/** With `root`, a file that the project has committed as a link out of itself is not read. */
const commandsOn = (event: string, file: string, root?: string): string[] =>
  handlersIn(readUsersFile(file, root) ?? '', file).flatMap((one) => (one.event === event ? commandLineOf(one) : []));

/** Claude Code runs every WorktreeCreate hook, takes the path of one, and says nothing of the others. */
function rivalsIn(file: string, root?: string): string[] {
  const rivals = commandsOn('WorktreeCreate', file, root).filter((command) => !startsOurs(command, 'create'));
  const advice = 'Only one of the two worktrees is used. Move its steps to the setup setting and remove it.';
  return rivals.map((command) => `${file} has another WorktreeCreate hook (${command}). ${advice}`);
}

/** Warns of other WorktreeCreate hooks in the settings and in the plugins that are on. */
export function rivalWarnings(root: string): string[] {
  const files = settingsFilesFor(root);
  const plugins = orElse(() => pluginsIn(files), []).filter((plugin) => !isOurPlugin(plugin));
  const ofPlugins = plugins.flatMap((plugin) => (plugin.root ? join(plugin.root, 'hooks', 'hooks.json') : []));
  return [...new Set([...files, ...ofPlugins])].flatMap((file) => orElse(() => rivalsIn(file, root), []));
}

/** Whether the settings run our remove hook. The plugin does not count, since the agent view runs no plugin's hooks. */
export function hasRemoveHook(root: string): boolean {
  const files = settingsFilesFor(root);
  const switches = files.flatMap((file) => orElse(() => settingIn(file, 'disableAllHooks')?.value) ?? []);
  const commands = files.flatMap((file) => orElse(() => commandsOn('WorktreeRemove', file, root), []));
  return switches.at(-1) !== true && commands.some((command) => startsOurs(command, 'remove'));
}

/** What in these settings files gets in the way of the hooks that `install` registers, or of the plugin's. */
function conflictsIn(files: string[], registered: HookName[], plugin?: Plugin): string[] {
  const hooks: HookName[] = plugin ? DEFAULT_HOOKS : registered;
  const warnings = [...new Set(hooks.length > 0 ? files : [])].flatMap((file) => {
    const rivals = hooks.includes('create') ? rivalsIn(file) : [];
    const isOff = settingIn(file, 'disableAllHooks')?.value === true;
    return isOff ? [...rivals, `${file} sets disableAllHooks, so no hook runs. Take that key out.`] : rivals;
  });
  // The plugin has no guard, and background sessions need `remove` in the settings, so those two may stand beside it.
  if (!plugin || registered.every((hook) => hook === 'guard' || hook === 'remove')) return warnings;
  const advice = `Keep one: \`claude plugin uninstall ${plugin.id}\` or \`treekeep uninstall\`.`;
  return [...warnings, `The plugin and the settings both register the hooks, so each runs twice. ${advice}`];
}

/** What `install` and `doctor` need to know of our plugin. */
export const PLUGIN = {
  /** Our plugin, if it is on after these settings files. */
  enabledIn: (...files: string[]) => pluginsIn(files).find(isOurPlugin),
  settingsFilesFor,
  conflictsIn,
  /** The shell word by which the plugin starts its launcher. As a constant it would pull this object into every hook. */
  launcher: () => `"\${CLAUDE_PLUGIN_ROOT}/dist/${RESOURCES.launcher}"`,
  /** The variables that this word needs. */
  environment({ id, root }: Plugin): NodeJS.ProcessEnv {
    if (root && exists(join(root, 'dist'))) return { CLAUDE_PLUGIN_ROOT: root };
    throw new Refusal(`the plugin ${id} is enabled but missing`, `Run \`claude plugin install ${id}\`.`);
  },
};
