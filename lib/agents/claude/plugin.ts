// What Claude Code's settings say of our hooks: whether the plugin brings them, and what gets in their way.
import { join } from 'node:path';
import { claudeHome } from '../../system/environment';
import { Refusal } from '../../system/errors';
import { exists, readBytes } from '../../system/files';
import { type JsonNode, parseJson } from '../../system/json';
import { memberOf } from '../../system/json-edit';
import { LIMITS } from '../../system/limits';
import { RESOURCES } from '../../system/self';
import { decode } from '../../system/text';
import type { HookName, PluginSupport } from '../adapter';

function readJsonFile(file: string): JsonNode | undefined {
  const bytes = readBytes(file, LIMITS.settingsBytes);
  return bytes && parseJson(decode(bytes), file);
}

export const PLUGIN: PluginSupport = {
  enabledIn(...files) {
    const entries = files.flatMap((file) => memberOf(readJsonFile(file), 'enabledPlugins')?.children ?? []);
    const switches = new Map(entries.map(({ key, value }) => [key?.name, value]));
    const id = [...switches.keys()].find((name) => name?.startsWith('treekeep@') && switches.get(name) === true);
    if (!id) return undefined;
    const installed = memberOf(readJsonFile(join(claudeHome(), 'plugins', 'installed_plugins.json')), 'plugins');
    return { id, root: memberOf(memberOf(installed, id)?.children?.[0], 'installPath')?.value as string | undefined };
  },
  settingsFilesOf: (root) => ['settings.json', 'settings.local.json'].map((name) => join(root, '.claude', name)),
  program: (name) => `node "\${CLAUDE_PLUGIN_ROOT}/dist/${name}.cjs"`,
  launcher: `"\${CLAUDE_PLUGIN_ROOT}/dist/${RESOURCES.launcher}"`,
  environment({ id, root }) {
    if (root && exists(join(root, 'dist'))) return { CLAUDE_PLUGIN_ROOT: root };
    throw new Refusal(`the plugin ${id} is enabled but missing`, `Run \`claude plugin install ${id}\`.`);
  },
  // It is harmless, since every hook can be repeated, but each event then costs two starts. Background sessions
  // need `remove` in the settings.
  overlap(plugin, hooks) {
    if (!plugin || hooks.every((hook) => hook === 'guard' || hook === 'remove')) return [];
    return [
      `The plugin and the settings both register the hooks, so each runs twice. Keep one: \`claude plugin uninstall ${plugin.id}\` or \`treekeep uninstall\`.`,
    ];
  },
};

/** The user's, then the project's. */
export const settingsFilesFor = (root: string): string[] => [
  join(claudeHome(), 'settings.json'),
  ...PLUGIN.settingsFilesOf(root),
];

export function conflictsIn(file: string, others: { event: string; command: string }[], hooks: HookName[]): string[] {
  const rivals = hooks.includes('create') ? others.filter(({ event }) => event === 'WorktreeCreate') : [];
  const advice = 'Both run and the first one wins: remove one.';
  const warnings = rivals.map(({ command }) => `${file} has another WorktreeCreate hook (${command}). ${advice}`);
  if (memberOf(readJsonFile(file), 'disableAllHooks')?.value !== true) return warnings;
  return [...warnings, `${file} sets disableAllHooks, so no hook runs. Take that key out.`];
}

/** Of these files, the last to say decides whether the sandbox is on. Their lists add up. */
export function sandboxTroubles(files: string[]): string[] {
  const sandboxes = files.map((file) => memberOf(readJsonFile(file), 'sandbox'));
  const isOn = sandboxes.map((one) => memberOf(one, 'enabled')?.value).findLast((value) => value !== undefined);
  const excluded = sandboxes.flatMap((one) => memberOf(one, 'excludedCommands')?.children ?? []);
  if (isOn !== true || excluded.some(({ value }) => String(value).includes('treekeep'))) return [];
  return [
    'In Claude Code\'s sandbox the hooks work, but the agent cannot run create, remove or restore. To let it, put "treekeep create *" and the like in the setting sandbox.excludedCommands.',
  ];
}
