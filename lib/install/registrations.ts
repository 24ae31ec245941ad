// The command that starts each of our hooks, and the events on which an agent is to run it.
import { HOOKS, type HookName, type HookSettings, type Trigger } from '../agents/adapter';
import { adapterNamed, DEFAULT_AGENT } from '../agents/registry';
import { SYSTEM } from '../system/platform';
import { type AgentCommand, shellLine } from '../system/shell-line';
import { installedWords } from './programs';

export type Registration = Trigger & AgentCommand;

/** How a hook is started with `args`. */
type CommandOf = (hook: HookName, args: string[], slot: string | undefined, settings: HookSettings) => AgentCommand;

/** `exec` replaces the shell, so the program's parent is the agent, whose pid the hooks need. */
const launched = (program: string, args: string[], slot?: string): AgentCommand => ({
  command: ['exec', program, ...(slot ? [`--slot=${slot}`] : []), ...args].join(' '),
});

export const pluginCommand: CommandOf = (hook, args, slot) =>
  launched(`${DEFAULT_AGENT.plugin.launcher()} ${hook}`, args, slot);

export const installedCommand: CommandOf = (hook, args, slot, { alwaysUsesShell }) => {
  if (SYSTEM.usesLauncher) return launched(shellLine(installedWords(hook)), args, slot);
  const [command = '', ...rest] = [...installedWords(hook), ...args];
  return alwaysUsesShell ? { command: shellLine([command, ...rest]) } : { command, args: rest };
};

/** An entry for each event on which the agent is to start one of `hooks`. */
export function registrations(agent: string, hooks: HookName[], commandOf: CommandOf): Registration[] {
  const settings = adapterNamed(agent)?.hooks;
  if (!settings) return [];
  return HOOKS.filter((hook) => hooks.includes(hook)).flatMap((hook) => {
    const { on = [], args } = settings.table[hook] ?? {};
    return on.map((trigger) => ({ ...trigger, ...commandOf(hook, args?.split(' ') ?? [], trigger.slot, settings) }));
  });
}

/** A registration in the form that it has in the file, in the list of its event. */
export const groupOf = ({ matcher, command, args, timeout }: Registration): object => ({
  matcher,
  hooks: [{ type: 'command', command, args, timeout }],
});
