// Edits of JSON text that leave every other byte alone, and write new parts in the style of the old.
import { Refusal } from './errors';
import { type JsonNode, positionIn } from './json';
import { decode, encodingOf, lastLine } from './text';

/** `text` in the encoding of `model`, with its byte-order mark. */
function encodeLike(model: Buffer, text: string): Buffer {
  const encoding = encodingOf(model);
  if (encoding === 'utf-8') return Buffer.from(model.toString('utf8', 0, 3) === '\ufeff' ? `\ufeff${text}` : text);
  const bytes = Buffer.from(`\ufeff${text}`, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** The bytes of `file` after an edit of its text. */
export function edited(bytes: Buffer, file: string, edit: (text: string) => string): Buffer {
  const text = decode(bytes);
  if (encodeLike(bytes, text).equals(bytes)) return encodeLike(bytes, edit(text));
  throw new Refusal(`${positionIn(file, text, text.indexOf('\ufffd'))}: this is not UTF-8`, 'Save the file as UTF-8.');
}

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
  const from = last?.end ?? parent.start + 1;
  // Comments and a trailing comma stay with what they follow.
  const tail = text.slice(from, parent.end - 1).replace(/(?<!\s)\s+$/, '');
  const hasComma = tail.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '').includes(',');
  const isFlat = last
    ? !/[\r\n]/.test(text.slice(parent.start, startOf(last)))
    : /^[^\r\n]*"[^\r\n]*$/.test(text.trim());
  const oneLine = isFlat && !tail.includes('//');
  const eol = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = indentAt(text, parent.start);
  const newline = eol + (last ? indentAt(text, startOf(last)) : outer + unit);
  const child = oneLine
    ? name + JSON.stringify(value)
    : newline + (name && `${name} `) + JSON.stringify(value, null, unit).replaceAll('\n', newline);
  if (last) return splice(text, from, from + tail.length, hasComma ? `${tail}${child},` : `,${tail}${child}`);
  return splice(text, from + tail.length, parent.end - 1, oneLine ? child : child + eol + outer);
}

/** Takes a child out of its array or object, with its comma. The comments around it stay. */
export function removeChild(text: string, parent: JsonNode, child: JsonNode): string {
  const siblings = parent.children ?? [];
  const before = siblings[siblings.indexOf(child) - 1];
  const after = siblings[siblings.indexOf(child) + 1];
  const from = before?.end ?? (after ? startOf(child) : parent.start + 1);
  const to = before ? child.end : after ? startOf(after) : parent.end - 1;
  const gaps = text.slice(from, startOf(child)) + text.slice(child.end, to);
  const comments = gaps.match(/[ \t]*(\/\/.*(\r\n?|\n)|\/\*[\s\S]*?\*\/)/g)?.join('') ?? '';
  // A comment keeps the end of its line unless one follows, or it would swallow the next value.
  return splice(text, from, to, /[\r\n]/.test(text.charAt(to)) ? comments.trimEnd() : comments);
}
