// Which hooks a file registers. Claude Code's settings, Codex's hooks.json and a plugin's all have one layout.
import { Refusal } from '../system/errors';
import { isObject, type JsonNode, parseJson, positionIn } from '../system/json';
import { memberOf } from '../system/json-edit';
import type { AgentCommand } from '../system/shell-line';
import type { Trigger } from './adapter';

type Nesting = [parent: JsonNode, child: JsonNode];

/** `outermost` is what goes along with the handler: itself, or the group, event or `hooks` member that holds nothing else. */
export type RegisteredHandler = Trigger & AgentCommand & { value: unknown; outermost: Nesting };

export const commandLineOf = ({ command, args = [] }: AgentCommand): string => [command, ...args].join(' ');

/** Checks the shape down to `event`. What the user keeps under other names is not ours to judge. */
export function parseHooksFile(text: string, file: string, event = ''): JsonNode | undefined {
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

const ifShared = (...nesting: Nesting) => (nesting[0].children?.length === 1 ? undefined : nesting);

/** Every handler in the text, ours or not. */
export function handlersIn(text: string, file: string): RegisteredHandler[] {
  const root = parseHooksFile(text, file);
  const events = memberOf(root, 'hooks');
  if (!root || !events) return [];
  return (events.children ?? []).flatMap((event) =>
    (event.children ?? []).flatMap((group) => {
      const list = memberOf(group, 'hooks');
      if (!list) return [];
      return (list.children ?? []).map((node) => ({
        event: event.key?.name ?? '',
        matcher: memberOf(group, 'matcher')?.value as string | undefined,
        timeout: memberOf(node, 'timeout')?.value as number | undefined,
        command: String((memberOf(node, 'command') ?? memberOf(node, 'type'))?.value),
        args: memberOf(node, 'args')?.children?.map(({ value }) => String(value)),
        value: node.value,
        outermost: ifShared(list, node) ?? ifShared(event, group) ?? ifShared(events, event) ?? [root, events],
      }));
    }),
  );
}
