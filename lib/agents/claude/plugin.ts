// What Claude Code's settings say of our hooks: whether the plugin brings them, and what gets in their way.
import { join } from 'node:path';
import { claudeHome } from '../../system/environment';
import { Refusal } from '../../system/errors';
import { exists, readBytes } from '../../system/files';
import { type JsonNode, parseJson } from '../../system/json';
import { memberOf } from '../../system/json-edit';
import { LIMITS } from '../../system/limits';
import { decode } from '../../system/text';
import type { HookName } from '../adapter';

export interface Plugin {
  id: string;
  root?: string;
}

/** The shell words by which the plugin starts one of our programs. */
export const pluginProgram = (name: string): string => `node "\${CLAUDE_PLUGIN_ROOT}/dist/${name}.cjs"`;

export const projectSettingsFiles = (root: string): string[] =>
  ['settings.json', 'settings.local.json'].map((name) => join(root, '.claude', name));

function readJsonFile(file: string): JsonNode | undefined {
  const bytes = readBytes(file, LIMITS.settingsBytes);
  return bytes && parseJson(decode(bytes), file);
}

/** Our plugin, if it is on after these settings files, of which the later wins. */
export function enabledPlugin(...files: string[]): Plugin | undefined {
  const entries = files.flatMap((file) => memberOf(readJsonFile(file), 'enabledPlugins')?.children ?? []);
  const switches = new Map(entries.map(({ key, value }) => [key?.name, value]));
  const id = [...switches.keys()].find((name) => name?.startsWith('treekeep@') && switches.get(name) === true);
  if (!id) return undefined;
  const installed = memberOf(readJsonFile(join(claudeHome(), 'plugins', 'installed_plugins.json')), 'plugins');
  return { id, root: memberOf(memberOf(installed, id)?.children?.[0], 'installPath')?.value as string | undefined };
}

/** The environment that the plugin's commands need. */
export function pluginEnvironment({ id, root }: Plugin): NodeJS.ProcessEnv {
  if (root && exists(join(root, 'dist'))) return { CLAUDE_PLUGIN_ROOT: root };
  throw new Refusal(`the plugin ${id} is enabled but missing`, `Run \`claude plugin install ${id}\`.`);
}

/** Harmless, since every hook can be repeated, but each event then costs two starts. */
export function pluginOverlap(plugin: Plugin | undefined, hooks: HookName[]): string[] {
  if (!plugin || hooks.every((hook) => hook === 'guard')) return [];
  return [
    `The plugin and the settings both register the hooks, so each runs twice. Keep one: \`claude plugin uninstall ${plugin.id}\` or \`treekeep uninstall\`.`,
  ];
}

export function conflictsIn(file: string, others: { event: string; command: string }[], hooks: HookName[]): string[] {
  const rivals = hooks.includes('create') ? others.filter(({ event }) => event === 'WorktreeCreate') : [];
  const advice = 'Both run and the first one wins: remove one.';
  const warnings = rivals.map(({ command }) => `${file} has another WorktreeCreate hook (${command}). ${advice}`);
  if (memberOf(readJsonFile(file), 'disableAllHooks')?.value !== true) return warnings;
  return [...warnings, `${file} sets disableAllHooks, so no hook runs. Take that key out.`];
}
