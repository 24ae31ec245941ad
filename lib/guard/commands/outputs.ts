// What commands print, for the few whose output commonly ends up in a path.
import { basename, dirname } from 'node:path';
import { slashed } from '../../system/paths';
import { UNKNOWN } from '../model';
import { entryAt, from, resolvePath } from '../paths';
import { MAX_MATCHES } from '../shell/patterns';
import { lookUp, type Shell } from '../shell/state';
import { readArguments, rowOf } from './options';

type Printer = (args: string[], shell: Shell) => string[];

const realOf = (shell: Shell, path: string) => resolvePath(shell.run.facts, from(shell.cwd, path)).real;
const isFolder = (shell: Shell, path: string) => entryAt(shell.run.facts, from(shell.cwd, path)) === 'folder';
const inputLines = (shell: Shell) => shell.input.trimEnd().split('\n');

/** One column of the input, as `awk` and `cut` pick it. */
function column(lines: string[], number: string | undefined, separator: string | RegExp): string[] {
  return number ? lines.map((line) => line.split(separator)[Number.parseInt(number, 10) - 1] ?? UNKNOWN) : [UNKNOWN];
}

/** The lines of the input that a pattern keeps. Only plain text with anchors is worked out. */
function matching(shell: Shell, pattern: string, inverted = false): string[] {
  const test = /^\^?[\w ./-]*\$?$/.test(pattern) ? new RegExp(pattern) : undefined;
  const lines = inputLines(shell);
  const unknown = lines.filter((line) => line.endsWith(UNKNOWN));
  if (!test) return unknown.length > 0 ? unknown : [UNKNOWN];
  return lines.filter((line) => line.includes(UNKNOWN) || test.test(line) !== inverted);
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
  pwd: (args, shell) => [slashed(args.includes('-P') ? realOf(shell, '.') : shell.cwd)],
  cygpath: (args) => readArguments(args, 't').operands,
  dirname: (args) => readArguments(args).operands.map((path) => (path[0] === UNKNOWN ? UNKNOWN : dirname(path))),
  basename: ([path = '', suffix]) => [path[0] === '-' ? UNKNOWN : basename(path, suffix)],
  'realpath readlink'(args, shell) {
    const { operands, has } = readArguments(args, 'relative-to relative-base');
    return has('relative-to relative-base') ? [UNKNOWN] : operands.map((path) => slashed(realOf(shell, path)));
  },
  mktemp: (args, shell) => [temporaryName(args, shell)],
  'cat sort uniq': (args, shell) => (readArguments(args, 'k t n').operands.length > 0 ? [UNKNOWN] : inputLines(shell)),
  head(args, shell) {
    const { operands, value } = readArguments(args, 'n');
    const count = Number(value('n') ?? args[0]?.slice(1) ?? 10);
    return operands.length === 0 && count > 0 ? inputLines(shell).slice(0, count) : [UNKNOWN];
  },
  tail(args, shell) {
    const [, sign, count] = /^(?:-n ?|-)?(\+?)([1-9]\d*)$/.exec(args.join(' ')) ?? [];
    return count ? inputLines(shell).slice(sign ? Number(count) - 1 : -Number(count)) : [UNKNOWN];
  },
  awk(args, shell) {
    const PROGRAM = /^(?:\/([^/]*)\/|NR ?> ?(\d+))? ?\{ ?print \$([1-9]) ?\}$/;
    const [, pattern = '', skipped = 0, number] = PROGRAM.exec(args.join(' ')) ?? [];
    return column((pattern ? matching(shell, pattern) : inputLines(shell)).slice(Number(skipped)), number, /\s+/);
  },
  cut(args, shell) {
    const { operands, value } = readArguments(args, 'd f');
    return column(inputLines(shell), operands.length > 0 ? undefined : value('f'), value('d') || '\t');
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
    const isPlain = operands.length < 2 && args.every((arg) => arg[0] !== '-' || /^-[1A]+$/.test(arg));
    const namesIn = (path: string) =>
      (isPlain ? shell.run.facts.names(realOf(shell, path)) : []).filter((name) => has('A') || name[0] !== '.');
    // An earlier command may have added to the folder.
    return (operands.length > 0 ? operands : ['.']).flatMap((path) =>
      !has('d') && isFolder(shell, path) ? [...namesIn(path).slice(0, MAX_MATCHES), SOME_FILE] : path,
    );
  },
  'grep egrep rg'(args, shell) {
    const { operands, has } = readArguments(args, 'e f g t m A B C glob type include exclude exclude-dir');
    const paths = operands.slice(has('e f files') ? 0 : 1);
    if (!has('l L files files-with-matches')) {
      if (paths.length > 0 || has('o c')) return [UNKNOWN];
      const isPlain = args.every((arg) => arg[0] !== '-' || /^-[vEF]+$/.test(arg));
      return matching(shell, (isPlain && operands[0]) || UNKNOWN, has('v'));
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
