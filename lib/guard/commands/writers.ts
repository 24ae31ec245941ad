// Which of their arguments the usual commands write to.
import { basename, isAbsolute } from 'node:path';
import { type Effect, UNKNOWN, type Write } from '../model';
import { from } from '../paths';
import type { Shell } from '../shell/state';
import { patchWrites } from './apply-patch';
import { type Arguments, isIn, readArguments, rowOf } from './options';
import { isFolder, temporaryName } from './outputs';
import { verbEffects } from './verbs';

type Writer = (args: string[], shell: Shell) => Effect[];

export function writes(paths: (string | undefined)[], how: Partial<Write> = {}): Effect[] {
  return paths.flatMap((path) => (path && path !== '-' ? [{ kind: 'write' as const, path, ...how }] : []));
}

const REMOVAL = { entry: true, tree: true, leaves: 'nothing' } as const;

function everyOperand(valued = '', how: Partial<Write> = {}): Writer {
  return (args) => writes(readArguments(args, valued).operands, how);
}

/** A command such as `cp` or `mv`. `effects` is given each source, and the path that it lands on. */
function transfer(effects: (source: string, target: string, args: Arguments) => Effect[], valued = 't S'): Writer {
  return (argv, shell) => {
    const args = readArguments(argv, `${valued} target-directory suffix`);
    const { operands, has, value } = args;
    // `ln` with one operand links into the current folder.
    const folder = value('t target-directory') ?? (operands.length === 1 ? '.' : undefined);
    const sources = folder ? operands : operands.slice(0, -1);
    const target = folder ?? operands.at(-1) ?? '';
    const replacesLink =
      has('n h no-dereference') && typeof shell.run.facts.entry(from(shell.cwd, target)) === 'object';
    const isName = has('T no-target-directory') || replacesLink || !(target.endsWith('/') || isFolder(shell, target));
    const into = folder || sources.length > 1 || !isName;
    return sources.flatMap((source) => effects(source, into ? `${target}/${basename(source)}` : target, args));
  };
}

const install = transfer((_, target) => writes([target], { entry: true }), 't S m o g mode owner group');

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

/** A formatter that rewrites its operands: by default, or only when one of the options `asked` is there. */
function formatter(asked?: string, subcommands = ''): Writer {
  return (args) => {
    const { operands, has } = readArguments(args, 'config ignore-path ext plugin exclude line-length');
    if (asked ? !has(asked) : has('check check-only diff')) return [];
    if (!isIn(operands[0], subcommands)) return writes(operands);
    return writes(operands.length > 1 ? operands.slice(1) : ['.']);
  };
}

/** Some of treekeep's own commands are for the user to run. */
const treekeep: Writer = (args) => {
  const { operands, has } = readArguments(args, 'C m into');
  const [verb, object] = operands;
  const reserved = (because: string): Effect[] => [{ kind: 'reserved', cause: `\`treekeep ${verb}\` ${because}` }];
  // `init` is denied without --yes too, since an agent that has a terminal could answer the question.
  if (isIn(verb, 'trust init')) return reserved("lets the project's settings run commands");
  if (verb === 'unpin' || (verb === 'uninstall' && !has('dry-run'))) return reserved('lifts pins');
  if (verb === 'merge')
    return reserved('changes a branch outside this worktree').map((one) => ({ ...one, rule: 'blockGitRedirects' }));
  if (verb === 'cache' && object) return reserved('with a pattern decides which leftovers are deleted for good');
  return verb === 'trash' && object === 'empty' && has('force') ? reserved('with --force deletes work for good') : [];
};

const WRITERS: Record<string, Writer> = {
  'rm rmdir unlink'(args) {
    const { operands, has } = readArguments(args);
    return writes(operands, { ...REMOVAL, tree: has('r R recursive') });
  },
  'trash trash-put rimraf': everyOperand('', REMOVAL),
  'tee sponge shred': everyOperand('n s'),
  touch: everyOperand('d r t date reference'),
  truncate: everyOperand('s r size reference'),
  mkdir(args, shell) {
    const missing = readArguments(args, 'm mode').operands.filter((path) => !isFolder(shell, path));
    return writes(missing, { leaves: 'folder' });
  },
  mktemp: (args, shell) => writes([temporaryName(args, shell)]),
  cp: transfer((_, target) => writes([target])),
  mv: transfer((source, target) => [...writes([source], REMOVAL), ...writes([target], { entry: true })]),
  install: (args, shell) => (args.includes('-d') ? everyOperand('m o g') : install)(args, shell),
  ln: transfer((link, target, { has }) =>
    writes([target], { entry: true, leaves: has('s symbolic') ? { link } : 'file' }),
  ),
  rsync,
  'chmod chown chgrp'(args) {
    // In `chmod -x FILE` the mode looks like an option.
    const { operands, has } = readArguments(args);
    return writes(operands.slice(has('r w x reference') ? 0 : 1), { tree: has('R recursive'), entry: has('h') });
  },
  'sed gsed': inPlace('e f l i? expression file', 'e f expression file'),
  'perl ruby': inPlace('e E i? I? M? m? F? r?', 'e E', true),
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
  'prettier gofmt goimports shfmt': formatter('w write'),
  'eslint stylelint': formatter('fix'),
  biome: formatter('write fix', 'check format lint'),
  'black isort rustfmt': formatter(),
  ruff: (args, shell) => formatter(args[0] === 'format' ? undefined : 'fix', 'check format')(args, shell),
  'clang-format': formatter('i'),
  'treekeep treekeep.cjs': treekeep,
  node: ([script = '', ...args], shell) => (script.endsWith('treekeep.cjs') ? treekeep(args, shell) : []),
  apply_patch: ([text], shell) => patchWrites(text ?? shell.input),
  'pwsh powershell': () => [{ kind: 'powershell' }],
};

/** Commands whose arguments are text, or that only ask about a name. */
const READS_NOTHING = 'echo printf : true false [ test dirname basename realpath readlink pwd sleep which type';

export function effectsOf(name: string, program: string, args: string[], shell: Shell): Effect[] {
  if (name.includes(UNKNOWN)) return [{ kind: 'unreadable', because: 'its program is only known when it runs' }];
  if (args.includes('--help') || args.includes('--version')) return [];
  if (isIn(name, READS_NOTHING)) return [];
  const written = rowOf(WRITERS, name)?.(args, shell) ?? verbEffects(name, program, args, shell);
  const paths = ['.', ...args.filter((arg) => arg[0] !== '-' && arg[0] !== UNKNOWN)];
  return [...written, ...paths.map((path) => ({ kind: 'read' as const, path }))];
}
