// Reads the grammar of sh and bash. What is malformed is noted in `source.problem`, and reading goes on.
import { sep } from 'node:path';
import { UNKNOWN } from '../model';
import { deeper } from './state';
import {
  type Command,
  type Form,
  literal,
  type Redirect,
  type Script,
  textOf,
  type Word,
  type WordPart,
} from './syntax';

/** A text, and how far it has been read. */
interface Source {
  text: string;
  at: number;
  depth: number;
  /** Here-documents whose bodies start on the next line. */
  pending: Redirect[];
  /** The first thing that could not be read. */
  problem?: string;
}

function sees(source: Source, pattern: RegExp): boolean {
  pattern.lastIndex = source.at;
  return pattern.test(source.text);
}

/** Consumes what the sticky `pattern` matches here. */
function take(source: Source, pattern: RegExp): string | undefined {
  if (!sees(source, pattern)) return undefined;
  const token = source.text.slice(source.at, pattern.lastIndex);
  source.at = pattern.lastIndex;
  return token;
}

function close(source: Source, closer: string): void {
  if (source.text.startsWith(closer, source.at)) source.at += closer.length;
  else source.problem ??= `a closing ${closer} is missing`;
}

// Words: quotes, escapes, variables, substitutions and here-documents.

/** For each place a word can stand in: a run of ordinary characters. */
const BARE = /[^ \t\n;&|<>()'"`$\\]+/y;
const QUOTED = /[^"`$\\]+/y;
const BRACED = /[^}'"`$\\]+/y;
const DOCUMENT = /[^`$\\]+/y;

const NAME = /[A-Za-z_]\w*|[\d@*#?$!-]/y;

/** Takes what `inside` matches, and the quote that ends it. */
function readQuote(source: Source, inside: RegExp, quote: string): string {
  const text = take(source, inside) ?? '';
  close(source, quote);
  return text;
}

/** Skips `((...))`, and says whether there was one. */
function skipArithmetic(source: Source): boolean {
  if (!take(source, /\(\(/y)) return false;
  for (let open = 2; open > 0 && source.at < source.text.length; source.at++) {
    if (source.text[source.at] === '(') open++;
    else if (source.text[source.at] === ')') open--;
  }
  return true;
}

function readSubstitution(source: Source, kind: 'output' | 'pipe', quoted: boolean): WordPart {
  // A here-document opened before the substitution starts after the whole line.
  const outer = source.pending;
  source.pending = [];
  const script = readBlock(source, ')');
  source.pending = outer;
  return { kind, script, quoted };
}

/** Reads what follows a `$`. */
function readDollar(source: Source, quoted: boolean): WordPart {
  if (skipArithmetic(source)) return literal('0');
  if (take(source, /\(/y)) return readSubstitution(source, 'output', quoted);
  if (!quoted && take(source, /'/y))
    return literal(readQuote(source, /(?:[^'\\]|\\.)*/sy, "'").replace(/\\./g, UNKNOWN));
  const isBraced = take(source, /\{/y);
  const name = take(source, NAME) ?? '';
  if (!isBraced) return name ? { kind: 'variable', name, quoted } : literal('$');
  take(source, /\[[@*]\]/y);
  const modifier = deeper(source, () => readParts(source, BRACED));
  close(source, '}');
  return { kind: 'variable', name, quoted, modifier };
}

/** Backquotes are read as `$(eval 'TEXT')`. */
function readBackquotes(source: Source, quoted: boolean): WordPart {
  const text = readQuote(source, /(?:[^`\\]|\\.)*/sy, '`').replace(/\\([$`\\])/g, '$1');
  const command: Command = { kind: 'simple', words: [[literal('eval')], [literal(text)]], redirects: [] };
  return { kind: 'output', script: [{ commands: [command], end: ';' }], quoted };
}

function readParts(source: Source, ordinary: RegExp, parts: Word = []): Word {
  const quoted = ordinary === QUOTED || ordinary === DOCUMENT;
  for (;;) {
    const run = take(source, ordinary);
    if (run) parts.push(literal(run, quoted));
    const char = take(source, quoted ? /[$`\\]/y : /[$`\\'"]/y);
    if (!char) return parts;
    if (char === '$') parts.push(readDollar(source, quoted));
    else if (char === '`') parts.push(readBackquotes(source, quoted));
    else if (char === "'") parts.push(literal(readQuote(source, /[^']*/y, "'")));
    else if (char === '"') {
      if (sees(source, /"/y)) parts.push(literal(''));
      readParts(source, QUOTED, parts);
      close(source, '"');
    } else {
      const next = take(source, /./sy) ?? '';
      // Bash would drop the separators of a bare `C:\app`. A path is meant, and Codex's PowerShell takes it for one.
      const isSeparator = sep === char && parts.length > 0 && /[\p{L}\d_.]/u.test(next);
      const isEscape = (!quoted && !isSeparator) || (ordinary === QUOTED ? '$`\\"' : '$`\\').includes(next);
      if (next !== '\n') parts.push(literal(isEscape ? next : char + next));
    }
  }
}

/** Empty if no word starts here. */
function readWord(source: Source): Word {
  if (take(source, /[<>]\(/y)) return [readSubstitution(source, 'pipe', true)];
  const word = readParts(source, BARE);
  if (word.length === 0 || !take(source, /(?<==)\(/y)) return word;
  const lines: Word[][] = [];
  do {
    skipLines(source);
    lines.push(deeper(source, () => readWords(source)));
  } while (sees(source, /\n/y));
  close(source, ')');
  return [...word, { kind: 'array', items: lines.flat(), quoted: true }];
}

/** Reads the bodies of the here-documents that the line just ended has opened. */
function readDocuments(source: Source): void {
  for (const redirect of source.pending.splice(0)) {
    const delimiter = textOf(redirect.target);
    let text = '';
    while (source.at < source.text.length) {
      const line = take(source, /[^\n]*\n?/y) ?? '';
      if (line.replace(redirect.operator === '<<-' ? /^\t+|\n/g : '\n', '') === delimiter) break;
      text += line;
    }
    const isQuoted = redirect.target.some((part) => part.quoted);
    const body: Source = { text, at: 0, depth: source.depth, pending: [] };
    redirect.target = isQuoted ? [literal(text)] : readParts(body, DOCUMENT);
    source.problem ??= body.problem;
  }
}

// Commands: lists, pipelines, conditions, loops and functions.

const BLANK = /[ \t]+|\\\n|#[^\n]*/y;
const OPENER = /\(|(?:if|while|until|for|case|\{)(?=[\s(]|$)/y;
const CLOSER = /\)|;[;&]&?|(?:elif|else|fi|done|esac|\})(?=[\s;&|<>()]|$)/y;
const NEXT_ARM = /elif|else|;[;&]&?/y;
/** These words can be passed over, since a condition is judged like the commands that depend on it. */
const PREFIX = /(?:!|time(?: -p)?|then|do)(?=[\s(])/y;
/** Between `[[` and `]]`, `>` compares and redirects nothing. */
const CONDITION = /\[\[\s.*?(?:\s\]\]|$)/sy;
const DEFINITION = /function[ \t]+[\w:.-]+(?:[ \t]*\(\))?|[\w:.-]+[ \t]*\([ \t]*\)/y;
const REDIRECT = /&>>?|\d*(?:<<<|<<-?|<[>&]|>[>|&]|[<>](?!\())/y;
const PIPE = /\|(?!\|)&?/y;
const SEPARATOR = /&&|\|\||&|;(?![;&])/y;

function skipBlanks(source: Source): void {
  while (take(source, BLANK));
}

function skipLines(source: Source): void {
  for (skipBlanks(source); take(source, /\n/y); skipBlanks(source)) readDocuments(source);
}

/** Reads words and redirects up to the next operator. */
function readWords(source: Source, redirects: Redirect[] = []): Word[] {
  const words: Word[] = [];
  for (;;) {
    skipBlanks(source);
    const operator = take(source, REDIRECT)?.replace(/^\d+/, '');
    skipBlanks(source);
    const word = readWord(source);
    if (word.length === 0) return words;
    const redirect = operator && { operator, target: word };
    if (redirect) redirects.push(redirect);
    else words.push(word);
    if (redirect && /^<<-?$/.test(redirect.operator)) source.pending.push(redirect);
  }
}

function readBlock(source: Source, closer: string): Script {
  const body = readList(source);
  close(source, closer);
  return body;
}

function exits(arm: Script): boolean {
  const last = arm.at(-1)?.commands[0];
  return last?.kind === 'simple' && textOf(last.words[0]) === 'exit';
}

/** Every arm of an `if` or `case` is judged. What follows is judged as after the first arm that gets there, if one does. */
function readArms(source: Source, closer: 'fi' | 'esac'): Form {
  const arms: Script[] = [];
  do {
    skipLines(source);
    // The subject and the patterns of a `case` run nothing.
    if (closer === 'esac' && !sees(source, CLOSER)) {
      do readWords(source);
      while (take(source, /[\n(|]/y));
      close(source, ')');
    }
    arms.push(readList(source));
  } while (take(source, NEXT_ARM));
  close(source, closer);
  const taken = arms.find((arm) => !exits(arm)) ?? arms[0];
  // The first arm of an `if` begins with its condition, which runs in any case.
  const condition = closer === 'fi' && taken !== arms[0] ? (arms[0]?.slice(0, 1) ?? []) : [];
  return { kind: 'group', body: [...condition, ...(taken ?? [])], asides: arms.filter((arm) => arm !== taken) };
}

function readFor(source: Source): Form {
  skipBlanks(source);
  const counts = skipArithmetic(source);
  const [name, keyword, ...items] = counts ? [] : readWords(source);
  // Without `in`, a loop goes through the arguments.
  if (!keyword) items.push([{ kind: 'variable', name: counts ? '?' : '@', quoted: true }]);
  return { kind: 'for', name: textOf(name), items, body: readBlock(source, 'done') };
}

function readCompound(source: Source): Form | undefined {
  if (skipArithmetic(source) || take(source, CONDITION)) return { kind: 'simple', words: [] };
  const name = take(source, DEFINITION)?.replace(/^function\s|[\s()]/g, '');
  if (name) return { kind: 'function', name, body: deeper(source, () => readCommand(source)) };
  const opener = take(source, OPENER);
  if (opener === '(') return { kind: 'group', body: [], asides: [readBlock(source, ')')] };
  if (opener === '{') return { kind: 'group', body: readBlock(source, '}'), asides: [] };
  if (opener === 'if' || opener === 'case') return readArms(source, opener === 'if' ? 'fi' : 'esac');
  if (opener === 'for') return readFor(source);
  return opener ? { kind: 'while', body: readBlock(source, 'done') } : undefined;
}

function readCommand(source: Source): Command {
  do skipLines(source);
  while (take(source, PREFIX));
  const redirects: Redirect[] = [];
  const compound = readCompound(source);
  // In `{ (a) }` and `if (a) then`, a keyword follows with no separator.
  skipBlanks(source);
  const words = sees(source, CLOSER) || sees(source, PREFIX) ? [] : readWords(source, redirects);
  if (compound ? words.length > 0 : sees(source, /\(/y)) source.problem ??= 'a word or a ( is out of place';
  return { ...(compound ?? { kind: 'simple', words }), redirects };
}

/** Reads commands up to a closing word or bracket, which it leaves for the caller. */
function readList(source: Source): Script {
  const script: Script = [];
  for (skipLines(source); source.at < source.text.length && !sees(source, CLOSER); skipLines(source)) {
    const commands: Command[] = [];
    do commands.push(deeper(source, () => readCommand(source)));
    while (take(source, PIPE));
    script.push({ commands, end: take(source, SEPARATOR) ?? ';' });
  }
  return script;
}

export function parse(text: string): { script: Script; problem?: string } {
  const source: Source = { text, at: 0, depth: 0, pending: [] };
  const lists = [readList(source)];
  for (let closer = take(source, CLOSER); closer; closer = take(source, CLOSER)) {
    source.problem ??= `a ${closer} is out of place`;
    lists.push(readList(source));
  }
  return { script: lists.flat(), problem: source.problem };
}
