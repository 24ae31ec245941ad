import type { HooksFile } from '../../install/hooks-file';
import { memberOf } from '../../system/json-edit';
import type { HookName } from '../adapter';
import { type Plugin, readJsonFile } from '../claude/plugin';

/** What in a Claude Code settings file gets in the way of `hooks`. */
export function conflictsIn({ agent, file, handlers }: HooksFile, hooks: HookName[]): string[] {
  if (agent !== 'claude' || hooks.length === 0) return [];
  const warnings = handlers
    .filter(({ event, hook }) => event === 'WorktreeCreate' && !hook && hooks.includes('create'))
    .map(
      ({ command }) =>
        `${file} has another WorktreeCreate hook (${command}). Both run and the first one wins: remove one.`,
    );
  if (memberOf(readJsonFile(file), 'disableAllHooks')?.value === true) {
    warnings.push(`${file} sets disableAllHooks, so no hook runs. Take that key out.`);
  }
  return warnings;
}

/** Harmless, since every hook can be repeated, but each event then costs two starts. */
export function pluginOverlap(plugin: Plugin | undefined, hooks: HookName[]): string[] {
  if (!plugin || hooks.every((hook) => hook === 'guard')) return [];
  return [
    `The plugin and the settings both register the hooks, so each runs twice. Keep one: \`claude plugin uninstall ${plugin.id}\` or \`treekeep uninstall\`.`,
  ];
}
