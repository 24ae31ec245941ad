// The command that starts each of our hooks, and the events on which an agent is to run it.
import { HOOKS, type HookName, type HookSettings, type HooksLayout, type Trigger } from '../agents/adapter';
import { adapterNamed, DEFAULT_AGENT } from '../agents/registry';
import { SYSTEM } from '../system/platform';
import { type AgentCommand, shellLine } from '../system/shell-line';
import { installedWords } from './programs';

export type Registration = Trigger & AgentCommand;

/** How a hook is started with `args`. */
type CommandOf = (hook: HookName, args: string[], trigger: Trigger, settings: HookSettings) => AgentCommand;

const lineOf = (program: string, args: string[], { slot }: Trigger): string =>
  [program, ...(slot ? [`--slot=${slot}`] : []), ...args].join(' ');

/** `exec` replaces the shell, so the program's parent is the agent, whose pid the hooks need. */
export const pluginCommand: CommandOf = (hook, args, trigger) => ({
  command: `exec ${lineOf(`${DEFAULT_AGENT.plugin.launcher()} ${hook}`, args, trigger)}`,
});

/** On these a failure denies a call. On the others it only shows that the program is missing. */
const DECIDING_EVENTS = ['PreToolUse', 'PermissionRequest'];

export const installedCommand: CommandOf = (hook, args, trigger, { alwaysUsesShell, deniesOnFailure, hasGuests }) => {
  const [program = '', ...rest] = installedWords(hook);
  const ending = deniesOnFailure ? '; exit 0' : '';
  if (!SYSTEM.usesLauncher && !alwaysUsesShell) return { command: program, args: [...rest, ...args] };
  if (!SYSTEM.usesLauncher) return { command: shellLine([program, ...rest, ...args]) + ending };
  const line = lineOf(shellLine([program, ...rest]), args, trigger);
  // The shell must outlive the program, so it passes the agent's pid on.
  const variables = (trigger.slot ? 'tk_caller=$PPID ' : '') + (trigger.also ? `tk_also=${trigger.also} ` : '');
  if (deniesOnFailure) return { command: variables + line + ending };
  const check =
    hasGuests && DECIDING_EVENTS.includes(trigger.event) ? `[ -x ${shellLine([program])} ] || exit 0; ` : '';
  return { command: `${check}exec ${line}` };
};

/** An entry for each event on which the agent is to start one of `hooks`. */
export function registrations(agent: string, hooks: HookName[], commandOf: CommandOf): Registration[] {
  const settings = adapterNamed(agent)?.hooks;
  if (!settings) return [];
  const all = HOOKS.filter((hook) => hooks.includes(hook)).flatMap((hook) => {
    const { on = [], args } = settings.table[hook] ?? {};
    return on.map((trigger) => ({ hook, args: args?.split(' ') ?? [], trigger }));
  });
  const [first, second] = all.filter(({ trigger }) => SYSTEM.usesLauncher && trigger.event === settings.joinsOn);
  if (first && second) first.trigger = { ...first.trigger, also: `${second.hook}.${second.trigger.slot}` };
  return all
    .filter((one) => one !== second)
    .map(({ hook, args, trigger }) => ({ ...trigger, ...commandOf(hook, args, trigger, settings) }));
}

/** A registration in the form that it has in the file, in the list of its event. */
export function groupOf({ matcher, command, args, timeout }: Registration, { isFlat }: HooksLayout = {}): object {
  const handler = { type: 'command', command, args, timeout };
  return isFlat ? { matcher, ...handler } : { matcher, hooks: [handler] };
}
