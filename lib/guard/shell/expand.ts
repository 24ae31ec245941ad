// Turns words into the arguments that a command gets, as far as they can be known without running anything.
import { UNKNOWN } from '../model';
import { activate, expandPatterns } from './patterns';
import { fork, lookUp, type Shell, spend } from './state';
import type { Word, WordPart } from './syntax';
import { walk } from './walk';

function variableValues(shell: Shell, { name, operator, operand = [] }: WordPart & { kind: 'variable' }): string[] {
  const values = lookUp(shell, name);
  if (!operator || operator.endsWith('?')) return values ?? [UNKNOWN];
  const argument = expandText(shell, operand);
  if (/[-=]$/.test(operator)) return values?.[0] ? values : [argument];
  const value = values?.[0] ?? UNKNOWN;
  if (operator === '%' && argument === '/*') return [value.replace(/\/[^/]*$/, '')];
  if (operator === '%' && argument === '.*') return [value.replace(/\.[^.]*$/, '')];
  if (operator === '##' && argument === '*/') return [value.slice(value.lastIndexOf('/') + 1)];
  if (/[*?[]/.test(argument) || operator === 'other') return [UNKNOWN];
  if (operator[0] === '#') return [value.startsWith(argument) ? value.slice(argument.length) : value];
  return [value.endsWith(argument) ? value.slice(0, value.length - argument.length) : value];
}

function valuesOf(shell: Shell, part: WordPart): string[] {
  switch (part.kind) {
    case 'text':
      return [part.text];
    case 'variable':
      return variableValues(shell, part);
    case 'array':
      return expandWords(shell, part.items);
    case 'output':
      return [walk(fork(shell), part.script).trimEnd()];
    case 'pipe':
      walk(fork(shell), part.script);
      return ['/dev/fd/63'];
  }
}

/** A `~` stands for the home folder at the start of a word, and after the `=` of what looks like an assignment. */
function withHome(shell: Shell, word: Word): Word {
  const [first] = word;
  const match = first?.kind === 'text' && !first.quoted && /^(\w+=)?~([^/]*)(.*)$/s.exec(first.text);
  if (!match) return word;
  const [, before = '', user, after = ''] = match;
  const name = user === '' ? 'HOME' : user === '+' ? 'PWD' : user === '-' ? 'OLDPWD' : '';
  const home: WordPart = { kind: 'text', text: before + (lookUp(shell, name)?.[0] ?? UNKNOWN), quoted: true };
  return [home, { kind: 'text', text: after, quoted: false }, ...word.slice(1)];
}

function paidValues(shell: Shell, part: WordPart): string[] {
  const values = valuesOf(shell, part);
  for (const value of values) spend(shell.run, value.length + 1);
  return values;
}

/** A word where nothing is split or matched: the value of an assignment, or a here-document. */
export function expandText(shell: Shell, word: Word): string {
  return withHome(shell, word)
    .map((part) => paidValues(shell, part).join(' '))
    .join('');
}

function expandWord(shell: Shell, word: Word): string[] {
  const fields: string[] = [];
  let open = false;
  const append = (text: string) => {
    fields.push((open ? fields.pop() : '') + text);
    open = true;
  };
  for (const part of withHome(shell, word)) {
    const values = paidValues(shell, part);
    const quoted = !('quoted' in part) || part.quoted;
    const pieces = quoted || part.kind === 'text' ? values : values.join(' ').split(/\s+/);
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) open = false;
      if (quoted) append(piece);
      else if (piece) append(activate(piece));
    }
  }
  return fields.flatMap((field) => expandPatterns(shell, field));
}

export const expandWords = (shell: Shell, words: Word[]): string[] => words.flatMap((word) => expandWord(shell, word));
