import { join } from 'node:path';
import { claudeHome } from '../../system/environment';
import { readBytes } from '../../system/files';
import { type JsonNode, parseJson } from '../../system/json';
import { memberOf } from '../../system/json-edit';
import { LIMITS } from '../../system/limits';
import { decode } from '../../system/text';
import { DEFAULT_HOOKS, type HookName, type Registration, registrations } from '../adapter';

/** What the plugin's hooks/hooks.json registers for `hooks`. */
export function pluginRegistrations(hooks: readonly HookName[] = DEFAULT_HOOKS): Registration[] {
  return registrations('claude', hooks, (hook) => `node "\${CLAUDE_PLUGIN_ROOT}/dist/${hook}.cjs"`);
}

export function readJsonFile(file: string): JsonNode | undefined {
  const bytes = readBytes(file, LIMITS.settingsBytes);
  return bytes && parseJson(decode(bytes), file);
}

export interface Plugin {
  id: string;
  root?: string;
}

/** Our Claude Code plugin, if it is on after these settings files, of which the later wins. */
export function enabledPlugin(...files: string[]): Plugin | undefined {
  const entries = files.flatMap((file) => memberOf(readJsonFile(file), 'enabledPlugins')?.children ?? []);
  const switches = new Map(entries.map(({ key, value }) => [key?.name, value]));
  const id = [...switches.keys()].find((name) => name?.startsWith('treekeep@') && switches.get(name) === true);
  if (!id) return undefined;
  const installed = memberOf(readJsonFile(join(claudeHome(), 'plugins', 'installed_plugins.json')), 'plugins');
  return { id, root: memberOf(memberOf(installed, id)?.children?.[0], 'installPath')?.value as string | undefined };
}
