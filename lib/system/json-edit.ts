// Edits of JSON text that leave every other byte alone, and write new parts in the style of the old.
import type { JsonNode } from './json';
import { lastLine } from './text';

const startOf = (node: JsonNode): number => node.key?.start ?? node.start;

const splice = (text: string, from: number, to: number, insert = ''): string =>
  text.slice(0, from) + insert + text.slice(to);

/** The member that a JSON reader would use: of two with one name, the last. */
export const memberOf = (node: JsonNode | undefined, name: string): JsonNode | undefined =>
  node?.children?.findLast((child) => child.key?.name === name);

const indentAt = (text: string, offset: number) => /^[ \t]*/.exec(lastLine(text.slice(0, offset)))?.[0] ?? '';

/** Adds `value` at the end of an array, or under `key` at the end of an object. */
export function appendChild(text: string, parent: JsonNode, value: unknown, key?: string): string {
  const last = parent.children?.at(-1);
  const name = key === undefined ? '' : `${JSON.stringify(key)}:`;
  const oneLine = last
    ? !/[\r\n]/.test(text.slice(parent.start, startOf(last)))
    : /^[^\r\n]*"[^\r\n]*$/.test(text.trim());
  const eol = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = indentAt(text, parent.start);
  const newline = eol + (last ? indentAt(text, startOf(last)) : outer + unit);
  const child = oneLine
    ? name + JSON.stringify(value)
    : newline + (name && `${name} `) + JSON.stringify(value, null, unit).replaceAll('\n', newline);
  if (last) return splice(text, last.end, last.end, `,${child}`);
  return splice(text, parent.start + 1, parent.end - 1, oneLine ? child : child + eol + outer);
}

/** Takes a child out of its array or object, with its comma. */
export function removeChild(text: string, parent: JsonNode, child: JsonNode): string {
  const siblings = parent.children ?? [];
  const before = siblings[siblings.indexOf(child) - 1];
  const after = siblings[siblings.indexOf(child) + 1];
  if (before) return splice(text, before.end, child.end);
  return after ? splice(text, startOf(child), startOf(after)) : splice(text, parent.start + 1, parent.end - 1);
}
