// The `hooks` member of Claude Code's settings, Codex's hooks.json and a plugin's: one layout for all three.
import { HOOKS, type HookName, type HookSettings, type Trigger } from '../agents/adapter';
import { adapterNamed, DEFAULT_AGENT } from '../agents/registry';
import { Refusal } from '../system/errors';
import { isObject, type JsonNode, parseJson, positionIn } from '../system/json';
import { appendChild, memberOf, removeChild } from '../system/json-edit';
import { SYSTEM } from '../system/platform';
import { type AgentCommand, directly, shellLine } from '../system/shell-line';
import { installedHookIn, installedWords } from './programs';

export type Registration = Trigger & AgentCommand;

/** How a hook is started with `args`. */
type CommandOf = (hook: HookName, args: string[], slot: string | undefined, settings: HookSettings) => AgentCommand;

/** With `exec`, the agent is the program's parent. */
const launched = (program: string, args: string[], slot?: string): AgentCommand => ({
  command: ['exec', program, ...(slot ? [`--slot=${slot}`] : []), ...args].join(' '),
});

export const pluginCommand: CommandOf = (hook, args, slot) =>
  launched(`${DEFAULT_AGENT.plugin.launcher} ${hook}`, args, slot);

export const installedCommand: CommandOf = (hook, args, slot, { alwaysUsesShell }) => {
  if (SYSTEM.usesLauncher) return launched(shellLine(installedWords(hook)), args, slot);
  const words = [...installedWords(hook), ...args];
  return alwaysUsesShell ? { command: shellLine(words) } : directly(words);
};

/** Those of `hooks` that the agent has events for. */
export function registrations(agent: string, hooks: HookName[], commandOf: CommandOf): Registration[] {
  const settings = adapterNamed(agent)?.hooks;
  if (!settings) return [];
  return HOOKS.filter((hook) => hooks.includes(hook)).flatMap((hook) => {
    const { on = [], args } = settings.table[hook] ?? {};
    return on.map((trigger) => ({ ...trigger, ...commandOf(hook, args?.split(' ') ?? [], trigger.slot, settings) }));
  });
}

/** As it stands in the list of its event. */
export const groupOf = ({ matcher, command, args, timeout }: Registration): object => ({
  matcher,
  hooks: [{ type: 'command', command, args, timeout }],
});

export interface Handler extends Registration {
  /** Set if `install` wrote it. */
  hook?: HookName;
  /** From the root down to the handler. */
  nodes: JsonNode[];
}

/** Checks the shape down to `event`. What the user keeps under other names is not ours to judge. */
function parse(text: string, file: string, event = ''): JsonNode | undefined {
  const expect = (node: JsonNode | undefined, what: string, kind: 'an object' | 'an array') => {
    if (!node || (kind === 'an array' ? Array.isArray(node.value) : isObject(node.value))) return;
    throw new Refusal(`${positionIn(file, text, node.start)}: ${what} must be ${kind}`, 'Correct the file.');
  };
  const root = parseJson(text, file);
  expect(root, 'the whole', 'an object');
  const events = memberOf(root, 'hooks');
  expect(events, '"hooks"', 'an object');
  expect(memberOf(events, event), `"${event}"`, 'an array');
  return root;
}

/** Every handler in the text, ours or not. */
export function handlersIn(text: string, file: string): Handler[] {
  const root = parse(text, file);
  const events = memberOf(root, 'hooks');
  if (!root || !events) return [];
  return (events.children ?? []).flatMap((event) =>
    (event.children ?? []).flatMap((group) => {
      const list = memberOf(group, 'hooks');
      if (!list) return [];
      return (list.children ?? []).map((node) => {
        const command = String((memberOf(node, 'command') ?? memberOf(node, 'type'))?.value);
        const listed = memberOf(node, 'args')?.value;
        const args = Array.isArray(listed) ? listed.map(String) : undefined;
        return {
          event: event.key?.name ?? '',
          matcher: memberOf(group, 'matcher')?.value as string | undefined,
          timeout: memberOf(node, 'timeout')?.value as number | undefined,
          command,
          args,
          hook: installedHookIn([command, ...(args ?? [])].join(' ')),
          nodes: [root, events, event, group, list, node],
        };
      });
    }),
  );
}

/** The text without our handlers, and without the groups and lists that held nothing else. */
export function withoutOurs(text: string, file: string): string {
  const ours = handlersIn(text, file).find((handler) => handler.hook);
  if (!ours) return text;
  type Path = [JsonNode, JsonNode, JsonNode, JsonNode, JsonNode, JsonNode];
  const [root, events, event, group, list, node] = ours.nodes as Path;
  const steps = [
    [list, node],
    [event, group],
    [events, event],
  ] as const;
  const [parent, child] = steps.find(([holder]) => holder.children?.length !== 1) ?? [root, events];
  return withoutOurs(removeChild(text, parent, child), file);
}

export function withAdded(text: string, file: string, registration: Registration): string {
  const { event } = registration;
  const root = parse(text, file, event);
  if (!root) return withAdded('{}\n', file, registration);
  const group = groupOf(registration);
  const events = memberOf(root, 'hooks');
  if (!events) return appendChild(text, root, { [event]: [group] }, 'hooks');
  const groups = memberOf(events, event);
  return groups ? appendChild(text, groups, group) : appendChild(text, events, [group], event);
}
