// Reads the grammar of sh and bash. What is malformed is noted in `source.problem`, and reading goes on.
import {
  type Command,
  close,
  type Form,
  nested,
  type Redirect,
  type Script,
  type Source,
  sees,
  take,
  type Word,
} from './syntax';
import { readDocuments, readWord, skipParentheses } from './words';

const BLANK = /[ \t]+|\\\n|#[^\n]*/y;
const OPENER = /(?:if|while|until|for|select|case|function|\{|\[\[)(?=[\s(]|$)/y;
const CLOSER = /\)|;[;&]&?|(?:then|elif|else|fi|do|done|esac|\})(?=[\s;&|<>()]|$)/y;
const PREFIX = /(?:!|time(?: -p)?)(?=[ \t])/y;
const REDIRECT = /&>>?|(?:\d+|\{\w+\})?(?:<<<|<<-?|<[>&]|>[>|&]|[<>](?!\())/y;
const PIPE = /\|(?!\|)&?/y;
const SEPARATOR = /&&|\|\||&|;(?![;&])/y;
const ARM_END = /;[;&]&?/y;
const NAME = /[\w:.-]+/y;
const DEFINITION = /\([ \t]*\)/y;
const IN = /in(?=[\s;]|$)/y;

function skipBlanks(source: Source): void {
  while (take(source, BLANK));
}

export function skipLines(source: Source): void {
  for (skipBlanks(source); source.text[source.at] === '\n'; skipBlanks(source)) {
    source.at++;
    readDocuments(source);
  }
}

function skip(source: Source, token: string): boolean {
  skipBlanks(source);
  const found = source.text.startsWith(token, source.at);
  if (found) source.at += token.length;
  return found;
}

const textOf = (word: Word) => word.map((part) => (part.kind === 'text' ? part.text : '')).join('');
const simple = (words: Word[]): Form => ({ kind: 'simple', words });
/** Words that are expanded but run nothing. */
const inert = (words: Word[]): Form => simple([[{ kind: 'text', text: ':', quoted: true }], ...words]);

/** Reads words and redirects up to the next operator. */
function readWords(source: Source, redirects: Redirect[]): Word[] {
  const words: Word[] = [];
  for (;;) {
    skipBlanks(source);
    const operator = take(source, REDIRECT)?.replace(/^[\w{}]+/, '');
    skipBlanks(source);
    const word = readWord(source);
    if (word.length === 0) {
      if (operator) source.problem ??= `nothing follows ${operator}`;
      return words;
    }
    if (!operator) {
      words.push(word);
      continue;
    }
    const redirect = { operator, target: word };
    redirects.push(redirect);
    if (operator === '<<' || operator === '<<-') {
      const quoted = word.some((part) => part.kind === 'text' && part.quoted);
      source.pending.push({ redirect, delimiter: textOf(word), quoted });
    }
  }
}

function readBlock(source: Source, closer: string): Script {
  const body = readList(source);
  close(source, closer);
  return body;
}

function readIf(source: Source): Form {
  const arms = [];
  do arms.push({ test: readBlock(source, 'then'), body: readList(source) });
  while (skip(source, 'elif'));
  if (skip(source, 'else')) arms.push({ test: [], body: readList(source) });
  close(source, 'fi');
  return { kind: 'choice', arms };
}

function readFor(source: Source): Form {
  skipBlanks(source);
  if (source.text[source.at] === '(') skipParentheses(source);
  const name = take(source, NAME);
  skipLines(source);
  const all: Word = [name ? { kind: 'variable', name: '@', quoted: true } : { kind: 'text', text: '0', quoted: true }];
  const items = take(source, IN) ? readWords(source, []) : [all];
  skip(source, ';');
  skipLines(source);
  close(source, 'do');
  return { kind: 'for', name: name ?? '_', items, body: readBlock(source, 'done') };
}

function readCase(source: Source): Form {
  skipBlanks(source);
  const subject = { ...inert([readWord(source)]), redirects: [] };
  skipLines(source);
  close(source, 'in');
  const arms = [];
  do {
    skipLines(source);
    if (sees(source, CLOSER)) break;
    skip(source, '(');
    do readWords(source, []);
    while (skip(source, '|'));
    close(source, ')');
    arms.push({ test: arms.length === 0 ? [{ commands: [subject], end: ';' }] : [], body: readList(source) });
  } while (take(source, ARM_END));
  close(source, 'esac');
  return { kind: 'choice', arms };
}

/** Between `[[` and `]]`, `>` compares and redirects nothing. */
function readCondition(source: Source): Form {
  const words: Word[] = [];
  for (skipLines(source); !skip(source, ']]'); skipLines(source)) {
    if (source.at >= source.text.length) {
      close(source, ']]');
      break;
    }
    const word = readWord(source);
    if (word.length > 0) words.push(word);
    else if (source.at < source.text.length) source.at++;
  }
  return inert(words);
}

function readFunction(source: Source, name: string): Form {
  skipLines(source);
  return { kind: 'function', name, body: nested(source, () => readCommand(source)) };
}

function readCompound(source: Source): Form | undefined {
  if (source.text.startsWith('((', source.at)) {
    skipParentheses(source);
    return inert([]);
  }
  if (skip(source, '(')) return { kind: 'group', body: readBlock(source, ')'), subshell: true };
  switch (take(source, OPENER)) {
    case '{':
      return { kind: 'group', body: readBlock(source, '}'), subshell: false };
    case '[[':
      return readCondition(source);
    case 'if':
      return readIf(source);
    case 'while':
    case 'until':
      return { kind: 'choice', arms: [{ test: readBlock(source, 'do'), body: readBlock(source, 'done') }] };
    case 'for':
    case 'select':
      return readFor(source);
    case 'case':
      return readCase(source);
    case 'function': {
      skipBlanks(source);
      const name = take(source, NAME) ?? '';
      skipBlanks(source);
      take(source, DEFINITION);
      return readFunction(source, name);
    }
  }
  return undefined;
}

function readCommand(source: Source): Command {
  do skipBlanks(source);
  while (take(source, PREFIX));
  const redirects: Redirect[] = [];
  const compound = readCompound(source);
  // In `{ (a) }` the closer follows with no separator.
  skipBlanks(source);
  const words = compound && sees(source, CLOSER) ? [] : readWords(source, redirects);
  if (compound) {
    if (words.length > 0) source.problem ??= 'words follow a compound command';
    return { ...compound, redirects };
  }
  const defines = words.length === 1 && take(source, DEFINITION);
  return { ...(defines ? readFunction(source, textOf(words[0] ?? [])) : simple(words)), redirects };
}

/** Reads commands up to a closing word or bracket, which it leaves for the caller. */
export function readList(source: Source): Script {
  return nested(source, () => {
    const script: Script = [];
    for (skipLines(source); source.at < source.text.length && !sees(source, CLOSER); skipLines(source)) {
      const commands = [readCommand(source)];
      while (take(source, PIPE)) {
        skipLines(source);
        commands.push(readCommand(source));
      }
      const end = take(source, SEPARATOR) ?? ';';
      if (end === ';' && source.text[source.at] === '(' && source.text[source.at - 1] !== ';') {
        source.problem ??= 'a ( is out of place';
      }
      script.push({ commands, end });
    }
    return script;
  });
}

export function readAll(source: Source): Script {
  const lists = [readList(source)];
  for (let closer = take(source, CLOSER); closer; closer = take(source, CLOSER)) {
    source.problem ??= `a ${closer} is out of place`;
    lists.push(readList(source));
  }
  return lists.flat();
}
