// Formatters, and treekeep itself.
import type { Effect } from '../model';
import { patchWrites } from './apply-patch';
import { among, readArguments } from './options';
import type { Writer } from './writers';

const write = (path: string): Effect => ({ kind: 'write', path });

/** A formatter that rewrites its operands: by default, or only when one of the options `asked` is there. */
function formatter(asked?: string, subcommands = ''): Writer {
  return (args) => {
    const { operands, has } = readArguments(args, 'config ignore-path ext plugin exclude line-length');
    if (asked ? !has(asked) : has('check check-only diff')) return [];
    const paths = operands.slice(among(operands[0], subcommands) ? 1 : 0).filter((path) => path !== '-');
    return (operands.length > 0 && paths.length === 0 && subcommands ? ['.'] : paths).map((path) => write(path));
  };
}

const treekeep: Writer = (args) => {
  const { operands, has } = readArguments(args, 'C');
  const reserved = (command: string, because: string): Effect[] => [{ kind: 'reserved', command, because }];
  const [verb, object] = operands;
  if (verb === 'trust') return reserved('treekeep trust', "lets the project's settings run commands and delete more");
  // Without --yes too: an agent that has a terminal could answer the question.
  if (verb === 'init') return reserved('treekeep init', "lets the project's settings run commands");
  if (verb === 'unpin') return reserved('treekeep unpin', 'lifts a pin');
  if (verb === 'uninstall' && !has('dry-run')) return reserved('treekeep uninstall', 'lifts the automatic pins');
  if (verb === 'cache' && object)
    return reserved('treekeep cache PATTERN', 'decides which leftovers are deleted for good');
  const empties = verb === 'trash' && object === 'empty' && has('force');
  return empties ? reserved('treekeep trash empty --force', 'deletes work for good') : [];
};

export const TOOLS: Record<string, Writer> = {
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
