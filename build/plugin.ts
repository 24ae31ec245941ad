import { groupOf } from '../lib/agents/adapter';
import { pluginRegistrations } from '../lib/agents/claude/plugin';

/** The text of hooks/hooks.json. */
export function pluginHooks(): string {
  const hooks: Record<string, object[]> = {};
  for (const one of pluginRegistrations()) hooks[one.event] = [...(hooks[one.event] ?? []), groupOf(one)];
  return `${JSON.stringify({ hooks }, null, 2)}\n`;
}
