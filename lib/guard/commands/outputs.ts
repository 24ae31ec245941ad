// What commands print, for the few whose output commonly ends up in a path.
import { basename, dirname } from 'node:path';
import { UNKNOWN } from '../model';
import { entryAt, from, resolvePath } from '../paths';
import { lookUp, type Shell } from '../shell/state';
import { readArguments, rowOf } from './options';

type Printer = (args: string[], shell: Shell) => string[];

const realOf = (shell: Shell, path: string) => resolvePath(shell.run.facts, from(shell.cwd, path)).real;
const isFolder = (shell: Shell, path: string) => entryAt(shell.run.facts, from(shell.cwd, path)) === 'folder';
const inputLines = (shell: Shell) => shell.input.trimEnd().split('\n');

/** One column of the input, as `awk` and `cut` pick it. */
function column(shell: Shell, number: string | undefined, separator: string | RegExp): string[] {
  return number ? inputLines(shell).map((line) => line.split(separator)[Number(number) - 1] ?? UNKNOWN) : [UNKNOWN];
}

const SOME_FILE = `./${UNKNOWN}`;

/** The name that `mktemp` makes. */
export function temporaryName(args: string[], shell: Shell): string {
  const { operands, has, value } = readArguments(args, 'p suffix');
  const [template] = operands;
  if (template && !has('p t tmpdir')) return template;
  return `${value('p tmpdir') || lookUp(shell, 'TMPDIR')?.[0] || '/tmp'}/${template ?? 'tmp.XXXXXXXXXX'}`;
}

const PRINTERS: Record<string, Printer> = {
  echo: (args) => [args.slice(/^-[neE]+$/.test(args[0] ?? '') ? 1 : 0).join(' ')],
  printf: ([format = '', ...args]) => (/^%s(\\[n0])?$/.test(format) ? args : [UNKNOWN]),
  pwd: (args, shell) => [args.includes('-P') ? realOf(shell, '.') : shell.cwd],
  dirname: (args) => readArguments(args).operands.map((path) => (path[0] === UNKNOWN ? UNKNOWN : dirname(path))),
  basename: ([path = '', suffix]) => [path[0] === '-' ? UNKNOWN : basename(path, suffix)],
  'realpath readlink'(args, shell) {
    const { operands, has } = readArguments(args, 'relative-to relative-base');
    return has('relative-to relative-base') ? [UNKNOWN] : operands.map((path) => realOf(shell, path));
  },
  mktemp: (args, shell) => [temporaryName(args, shell)],
  'cat sort uniq': (args, shell) => (readArguments(args, 'k t n').operands.length > 0 ? [UNKNOWN] : inputLines(shell)),
  head(args, shell) {
    const { operands, value } = readArguments(args, 'n');
    const count = Number(value('n') ?? args[0]?.slice(1) ?? 10);
    return operands.length === 0 && count > 0 ? inputLines(shell).slice(0, count) : [UNKNOWN];
  },
  awk: (args, shell) => column(shell, /^\{ ?print \$([1-9]) ?\}$/.exec(args.join(' '))?.[1], /\s+/),
  cut(args, shell) {
    const { operands, value } = readArguments(args, 'd f');
    return column(shell, operands.length > 0 ? undefined : value('f'), value('d') || '\t');
  },
  sed(args, shell) {
    // The usual way to find the main checkout in `git worktree list --porcelain`.
    const [, first] = /^(?:-n )?(1?)s\/\^?worktree \/\/p?$/.exec(args.join(' ')) ?? [];
    if (first === undefined) return [UNKNOWN];
    return inputLines(shell)
      .slice(0, first ? 1 : undefined)
      .map((line) => line.replace('worktree ', ''));
  },
  ls(args, shell) {
    const { operands, has } = readArguments(args);
    if (operands.length === 0) return [SOME_FILE];
    return operands.map((path) => (!has('d') && isFolder(shell, path) ? SOME_FILE : path));
  },
  'grep egrep rg'(args, shell) {
    const { operands, has } = readArguments(args, 'e f g t m A B C glob type include exclude exclude-dir');
    const paths = operands.slice(has('e f files') ? 0 : 1);
    if (!has('l L files files-with-matches')) {
      // A filter keeps some of the files that were found, but which of the known lines it keeps is not worked out.
      const filters = paths.length === 0 && !has('o c');
      return filters ? inputLines(shell).map((line) => (line.endsWith(UNKNOWN) ? line : UNKNOWN)) : [UNKNOWN];
    }
    return paths.length === 0
      ? [SOME_FILE]
      : paths.map((path) => (isFolder(shell, path) ? `${path}/${UNKNOWN}` : path));
  },
  ': true false [ test mkdir': () => [],
};

export function outputOf(name: string, args: string[], shell: Shell): string {
  const lines = rowOf(PRINTERS, name)?.(args, shell) ?? [UNKNOWN];
  return lines.map((line) => `${line}\n`).join('');
}
