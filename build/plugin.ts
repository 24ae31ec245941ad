import { DEFAULT_HOOKS } from '../lib/agents/adapter';
import { DEFAULT_AGENT } from '../lib/agents/registry';
import { groupOf, pluginCommand, registrations } from '../lib/install/registrations';

/** The text of hooks/hooks.json. */
export function pluginHooks(): string {
  const hooks: Record<string, object[]> = {};
  for (const one of registrations(DEFAULT_AGENT.name, DEFAULT_HOOKS, pluginCommand))
    hooks[one.event] = [...(hooks[one.event] ?? []), groupOf(one)];
  return `${JSON.stringify({ hooks }, null, 2)}\n`;
}
