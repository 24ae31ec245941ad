// Which of their arguments the usual commands write to.
import { basename, isAbsolute } from 'node:path';
import { type Effect, UNKNOWN, type Write } from '../model';
import { entryAt, from } from '../paths';
import type { Shell } from '../shell/state';
import { type Arguments, among, readArguments, rowOf } from './options';
import { temporaryName } from './outputs';
import { TOOLS } from './tools';
import { verbEffects } from './verbs';

export type Writer = (args: string[], shell: Shell) => Effect[];

export function writes(paths: (string | undefined)[], how: Partial<Write> = {}): Effect[] {
  return paths.flatMap((path) => (path && path !== '-' ? [{ kind: 'write' as const, path, ...how }] : []));
}

const REMOVAL = { entry: true, tree: true, leaves: 'nothing' } as const;

function everyOperand(valued = '', how: Partial<Write> = {}): Writer {
  return (args) => writes(readArguments(args, valued).operands, how);
}

/** Pairs each source of `cp`, `mv` and their like with the path that it lands on. */
function transfers({ operands, has, value }: Arguments, shell: Shell): { source: string; target: string }[] {
  const folder = value('t target-directory');
  const sources = folder ? operands : operands.slice(0, -1);
  const target = folder ?? operands.at(-1) ?? '';
  const isFolder = target.endsWith('/') || entryAt(shell.run.facts, from(shell.cwd, target)) === 'folder';
  const into = folder || sources.length > 1 || (isFolder && !has('T no-target-directory'));
  return sources.map((source) => ({ source, target: into ? `${target}/${basename(source)}` : target }));
}

const TRANSFER_OPTIONS = 't S target-directory suffix';

function copy(parsed: Arguments, shell: Shell, how: Partial<Write> = {}): Effect[] {
  return transfers(parsed, shell).flatMap(({ target }) => writes([target], how));
}

const link: Writer = (args, shell) => {
  const parsed = readArguments(args, TRANSFER_OPTIONS);
  if (parsed.operands.length === 1 && !parsed.has('t target-directory')) parsed.operands.push('.');
  const existing = shell.run.facts.entry(from(shell.cwd, parsed.operands.at(-1) ?? ''));
  const replaces = parsed.has('n h no-dereference') && typeof existing === 'object';
  return transfers(replaces ? readArguments(['-T', ...args], TRANSFER_OPTIONS) : parsed, shell).flatMap(
    ({ source, target }) =>
      writes([target], { entry: true, leaves: parsed.has('s symbolic') ? { link: source } : 'file' }),
  );
};

const rsync: Writer = (args) => {
  const { operands, has } = readArguments(args, 'e f exclude include filter exclude-from files-from rsh chmod');
  if (has('n dry-run list-only') || operands.length < 2) return [];
  const local = (paths: string[]) => paths.filter((path) => isAbsolute(path) || !/^[^/:]+:/.test(path));
  const sources = has('remove-source-files') ? operands.slice(0, -1) : [];
  return writes(local([...operands.slice(-1), ...sources]));
};

const tar: Writer = ([first = '', ...rest]) => {
  const { has, value } = readArguments([first.replace(/^(?!-)/, '-'), ...rest], 'f C T X file directory exclude');
  if (has('x extract get')) return has('O to-stdout') ? [] : writes([value('C directory') ?? '.']);
  return has('c r u create append update') ? writes([value('f file')]) : [];
};

const patch: Writer = (args) => {
  const { operands, has, value } = readArguments(args, 'd i o p r F directory input output strip');
  const file = value('o output') ?? operands[0] ?? '.';
  return has('dry-run') || file === '-' ? [] : writes([from(value('d directory') ?? '.', file)]);
};

/** `sed` and `perl`: the first operand is the program, unless an option gave it. */
function inPlace(valued: string, program: string, inOrder = false): Writer {
  return (args) => {
    // The sed of BSD takes the empty backup suffix as a word of its own.
    const { operands, has } = readArguments(args.filter(Boolean), valued, inOrder);
    if (!has('i in-place')) return [];
    return writes(operands.slice(has(program) ? 0 : 1), { entry: !has('follow-symlinks') });
  };
}

const WRITERS: Record<string, Writer> = {
  'rm rmdir unlink'(args) {
    const { operands, has } = readArguments(args);
    return writes(operands, { ...REMOVAL, tree: has('r R recursive') });
  },
  'trash trash-put rimraf': everyOperand('', REMOVAL),
  'tee sponge shred': everyOperand('n s'),
  touch: everyOperand('d r t date reference'),
  truncate: everyOperand('s r size reference'),
  mkfifo: everyOperand('m mode'),
  mkdir(args, shell) {
    const { operands } = readArguments(args, 'm mode');
    const missing = operands.filter((path) => entryAt(shell.run.facts, from(shell.cwd, path)) !== 'folder');
    return writes(missing, { leaves: 'folder' });
  },
  mktemp: (args, shell) => writes([temporaryName(args, shell)]),
  cp: (args, shell) => copy(readArguments(args, TRANSFER_OPTIONS), shell),
  mv(args, shell) {
    return transfers(readArguments(args, TRANSFER_OPTIONS), shell).flatMap(({ source, target }) => [
      ...writes([source], REMOVAL),
      ...writes([target], { entry: true }),
    ]);
  },
  install(args, shell) {
    const parsed = readArguments(args, `${TRANSFER_OPTIONS} m o g mode owner group`);
    return parsed.has('d directory') ? writes(parsed.operands) : copy(parsed, shell, { entry: true });
  },
  ln: link,
  rsync,
  'chmod chown chgrp'(args) {
    // In `chmod -x FILE` the mode looks like an option.
    const { operands, has } = readArguments(args);
    return writes(operands.slice(has('r w x reference') ? 0 : 1), { tree: has('R recursive'), entry: has('h') });
  },
  'sed gsed': inPlace('e f l i? expression file', 'e f expression file'),
  'perl ruby': inPlace('e E i? I? M? m? F? r?', 'e E', true),
  'awk gawk'(args) {
    const { operands, has, values } = readArguments(args, 'i f v F');
    const files = operands.slice(has('f') ? 0 : 1).filter((arg) => !/^\w+=/.test(arg));
    return values('i').includes('inplace') ? writes(files) : [];
  },
  dd: (args) => writes(args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3))),
  sort: (args) => writes([readArguments(args, 'o k t T S output').value('o output')]),
  tar,
  patch,
  unzip(args) {
    const { has, value } = readArguments(args, 'd P');
    return has('l t p c v Z') ? [] : writes([value('d') ?? '.']);
  },
  zip: (args) => writes(readArguments(args).operands.slice(0, 1)),
  'gzip gunzip bzip2 bunzip2 xz unxz'(args) {
    const { operands, has } = readArguments(args, 'S T');
    return has('c l t stdout list test') ? [] : writes(operands, { entry: true });
  },
  curl(args) {
    const { has, value, values } = readArguments(args, 'o c D H d X u A e F w b m x T output output-dir');
    const files = [...values('o output').filter((file) => file !== '-'), ...(has('O remote-name') ? ['.'] : [])];
    return writes([...files.map((file) => from(value('output-dir') ?? '.', file)), ...values('c D')]);
  },
  wget(args) {
    const { has, value } = readArguments(args, 'O P o T t U output-document directory-prefix');
    return has('spider') ? [] : writes([value('O output-document') ?? value('P directory-prefix') ?? '.']);
  },
};

/** Commands whose arguments are text, or that only ask about a name. */
const READS_NOTHING = 'echo printf : true false [ test dirname basename realpath readlink pwd sleep which type';

export function effectsOf(name: string, program: string, args: string[], shell: Shell): Effect[] {
  if (args.includes('--help') || args.includes('--version')) return [];
  if (among(name, READS_NOTHING)) return [];
  const written =
    (rowOf(WRITERS, name) ?? rowOf(TOOLS, name))?.(args, shell) ?? verbEffects(name, program, args, shell);
  const paths = ['.', ...args.filter((arg) => arg[0] !== '-' && arg[0] !== UNKNOWN)];
  return [...written, ...paths.map((path) => ({ kind: 'read' as const, path }))];
}
