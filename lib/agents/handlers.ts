// Which hooks a file registers, in the layout of Claude Code's settings or one like it.
import { readUsersFile } from '../state/settings-file';
import { orElse, Refusal } from '../system/errors';
import { isObject, type JsonNode, parseJson, positionIn } from '../system/json';
import { memberOf } from '../system/json-edit';
import type { AgentCommand } from '../system/shell-line';
import type { HookName, HooksLayout, Trigger } from './adapter';

type Nesting = [parent: JsonNode, child: JsonNode];

/** `outermost` is what goes along with the handler: itself, or the group, event or `hooks` member that holds nothing else. */
export type RegisteredHandler = Trigger & AgentCommand & { value: unknown; outermost: Nesting };

export const commandLineOf = ({ command, args = [] }: AgentCommand): string => [command, ...args].join(' ');

/** Checks the shape down to `event`. What the user keeps under other names is not ours to judge. */
export function parseHooksFile(text: string, file: string, layout: HooksLayout, event = ''): JsonNode | undefined {
  const expect = (node: JsonNode | undefined, what: string, kind: 'an object' | 'an array') => {
    if (!node || (kind === 'an array' ? Array.isArray(node.value) : isObject(node.value))) return;
    throw new Refusal(`${positionIn(file, text, node.start)}: ${what} must be ${kind}`, 'Correct the file.');
  };
  const root = parseJson(text, file, layout.hasComments);
  expect(root, 'the whole', 'an object');
  const events = memberOf(root, 'hooks');
  expect(events, '"hooks"', 'an object');
  expect(memberOf(events, event), `"${event}"`, 'an array');
  return root;
}

const ifShared = (...nesting: Nesting) => (nesting[0].children?.length === 1 ? undefined : nesting);

/** Every handler in the text, ours or not. */
export function handlersIn(text: string, file: string, layout: HooksLayout = {}): RegisteredHandler[] {
  const root = parseHooksFile(text, file, layout);
  const events = memberOf(root, 'hooks');
  if (!root || !events) return [];
  return (events.children ?? []).flatMap((event) =>
    (event.children ?? []).flatMap((group) => {
      const list = layout.isFlat ? undefined : memberOf(group, 'hooks');
      return (layout.isFlat ? [group] : (list?.children ?? [])).map((node) => ({
        event: event.key?.name ?? '',
        matcher: memberOf(group, 'matcher')?.value as string | undefined,
        timeout: memberOf(node, 'timeout')?.value as number | undefined,
        command: String((memberOf(node, 'command') ?? memberOf(node, 'type'))?.value),
        args: memberOf(node, 'args')?.children?.map(({ value }) => String(value)),
        value: node.value,
        outermost: (list && ifShared(list, node)) ??
          ifShared(event, group) ??
          ifShared(events, event) ?? [root, events],
      }));
    }),
  );
}

/** Whether a guest's own file, which is flat, starts this hook of ours. */
export function registersOwn(file: string, hook: HookName): boolean {
  const starts = new RegExp(`[ /]${hook}\\S* (--slot=\\w+ )?--agent `);
  const handlers = orElse(() => handlersIn(readUsersFile(file) ?? '', file, { isFlat: true }), []);
  return handlers.some(({ command }) => starts.test(command));
}
