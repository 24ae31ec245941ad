import { join } from 'node:path';
import { claudeHome } from '../../system/environment';
import { readBytes } from '../../system/files';
import { type JsonNode, parseJson } from '../../system/json';
import { memberOf } from '../../system/json-edit';
import { decode } from '../../system/text';
import { DEFAULT_HOOKS, type Hook, type Registration, registrations } from './events';

/** What the plugin's hooks/hooks.json registers for `hooks`. */
export function pluginRegistrations(hooks: readonly Hook[] = DEFAULT_HOOKS): Registration[] {
  return registrations('claude', hooks, (hook) => `node "\${CLAUDE_PLUGIN_ROOT}/dist/${hook}.cjs"`);
}

export function readJsonFile(file: string): JsonNode | undefined {
  const bytes = readBytes(file);
  return bytes && parseJson(decode(bytes), file);
}

/** Our Claude Code plugin, if that settings file switches it on. */
export function enabledPlugin(settingsFile: string): { id: string; root?: string } | undefined {
  const plugins = memberOf(readJsonFile(settingsFile), 'enabledPlugins')?.children;
  const id = plugins?.find(({ key, value }) => key?.name.startsWith('treekeep@') && value === true)?.key?.name;
  if (!id) return undefined;
  const installed = memberOf(readJsonFile(join(claudeHome(), 'plugins', 'installed_plugins.json')), 'plugins');
  return { id, root: memberOf(memberOf(installed, id)?.children?.[0], 'installPath')?.value as string | undefined };
}
