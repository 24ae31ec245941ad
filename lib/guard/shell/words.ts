// Reads words: quotes, escapes, variables and substitutions. Nothing is read twice, and nothing throws.
import { sep } from 'node:path';
import { UNKNOWN } from '../model';
import { readAll, readList, skipLines } from './parse';
import { apart, close, nested, type Source, sees, take, type Word, type WordPart } from './syntax';

/** For each place a word can stand in: a run of ordinary characters. */
const BARE = /[^ \t\n;&|<>()'"`$\\]+/y;
const QUOTED = /[^"`$\\]+/y;
const BRACED = /[^}'"`$\\]+/y;
const DOCUMENT = /[^`$\\]+/y;

const NAME = /[A-Za-z_]\w*|[\d@*#?$!-]/y;
const BRACED_NAME = /[A-Za-z_]\w*|\d+|[@*]/y;
const EVERY_ITEM = /\[[@*]\]/y;
const OPERATOR = /:?[-=?]|%%?|##?/y;
const EMPTY_PARENTHESES = /\([ \t]*\)/y;

const literal = (text: string, quoted = true): WordPart => ({ kind: 'text', text, quoted });

/** The text up to `closer`, which a backslash hides if `escapes` is set. */
function readUntil(source: Source, closer: string, escapes: boolean): string {
  const { text, at: start } = source;
  let end = start;
  while (end < text.length && text[end] !== closer) end += escapes && text[end] === '\\' ? 2 : 1;
  source.at = Math.min(end, text.length);
  close(source, closer);
  return text.slice(start, end);
}

/** Skips arithmetic, or the parentheses of a pattern. */
export function skipParentheses(source: Source): void {
  for (let open = 0; source.at < source.text.length; ) {
    const char = source.text[source.at++];
    if (char === '(') open++;
    else if (char === ')' && --open === 0) return;
  }
  close(source, ')');
}

function readSubstitution(source: Source) {
  // A here-document opened before the substitution starts after the whole line.
  const outer = source.pending;
  source.pending = [];
  const script = readList(source);
  source.pending = outer;
  close(source, ')');
  return script;
}

function readBraced(source: Source, quoted: boolean): WordPart {
  const name = take(source, BRACED_NAME) ?? '';
  take(source, EVERY_ITEM);
  const operator = source.text[source.at] === '}' ? undefined : (take(source, OPERATOR) ?? 'other');
  const operand = nested(source, () => readParts(source, BRACED));
  close(source, '}');
  return { kind: 'variable', name, quoted, operator, operand };
}

function readDollar(source: Source, quoted: boolean): WordPart {
  const next = source.text[source.at];
  if (source.text.startsWith('((', source.at)) {
    skipParentheses(source);
    return literal('0');
  }
  if (next === '(' || next === '{' || (next === "'" && !quoted)) source.at++;
  if (next === '(') return { kind: 'output', script: readSubstitution(source), quoted };
  if (next === '{') return readBraced(source, quoted);
  if (next === '"' && !quoted) return literal('');
  if (next === "'" && !quoted) {
    const known: Record<string, string> = { n: '\n', t: '\t', "'": "'", '"': '"', '\\': '\\' };
    return literal(readUntil(source, "'", true).replace(/\\(.)/g, (_, char) => known[char] ?? UNKNOWN));
  }
  const name = take(source, NAME);
  return name ? { kind: 'variable', name, quoted } : literal('$');
}

function readParts(source: Source, ordinary: RegExp, parts: Word = []): Word {
  const quoted = ordinary === QUOTED || ordinary === DOCUMENT;
  for (;;) {
    const run = take(source, ordinary);
    if (run) parts.push(literal(run, quoted));
    const char = source.text[source.at];
    if (!char || !(quoted ? '$`\\' : '$`\\\'"').includes(char)) return parts;
    source.at++;
    if (char === '$') parts.push(readDollar(source, quoted));
    else if (char === "'") parts.push(literal(readUntil(source, "'", false)));
    else if (char === '"') {
      if (source.text[source.at] === '"') parts.push(literal(''));
      readParts(source, QUOTED, parts);
      close(source, '"');
    } else if (char === '`') {
      const text = readUntil(source, '`', true).replace(/\\([$`\\])/g, '$1');
      parts.push({ kind: 'output', script: apart(source, text, readAll), quoted });
    } else {
      const next = source.text[source.at] ?? '';
      source.at += next.length;
      // Bash would drop the separators of a bare `C:\app`. A path is meant, and Codex's PowerShell takes it for one.
      const isSeparator = sep === char && parts.length > 0 && /[\p{L}\d_.]/u.test(next);
      const special = (!quoted && !isSeparator) || (ordinary === QUOTED ? '$`\\"' : '$`\\').includes(next);
      if (next !== '\n') parts.push(literal(special ? next : char + next));
    }
  }
}

function readArray(source: Source): Word[] {
  const items: Word[] = [];
  for (skipLines(source); ; skipLines(source)) {
    const item = readWord(source);
    if (item.length === 0) break;
    items.push(item);
  }
  close(source, ')');
  return items;
}

/** Empty if no word starts here. */
export function readWord(source: Source): Word {
  if (source.text.startsWith('<(', source.at) || source.text.startsWith('>(', source.at)) {
    source.at += 2;
    return [{ kind: 'pipe', script: readSubstitution(source) }];
  }
  const word = readParts(source, BARE);
  while (word.length > 0 && source.text[source.at] === '(') {
    const before = source.text[source.at - 1] ?? '';
    if (before === '=') {
      source.at++;
      word.push({ kind: 'array', items: nested(source, () => readArray(source)) });
    } else if ('?*+@!'.includes(before) && !sees(source, EMPTY_PARENTHESES)) {
      skipParentheses(source);
      word.push(literal(UNKNOWN));
    } else break;
    readParts(source, BARE, word);
  }
  return word;
}

/** Reads the bodies of the here-documents that the line just ended has opened. */
export function readDocuments(source: Source): void {
  const { text } = source;
  for (const { redirect, delimiter, quoted } of source.pending.splice(0)) {
    const start = source.at;
    let end = text.length;
    while (source.at < text.length) {
      const from = source.at;
      const lineEnd = text.indexOf('\n', from);
      source.at = lineEnd < 0 ? text.length : lineEnd + 1;
      const line = text.slice(from, lineEnd < 0 ? undefined : lineEnd);
      if ((redirect.operator === '<<-' ? line.replace(/^\t+/, '') : line) !== delimiter) continue;
      end = from;
      break;
    }
    const body = text.slice(start, end);
    redirect.target = quoted ? [literal(body)] : apart(source, body, (inner) => readParts(inner, DOCUMENT));
  }
}
