// Reads a command line, and writes the help for it, both from the descriptions of the commands.

import { parseArgs } from 'node:util';
import { UsageError } from '../system/errors';
import { closest } from '../system/suggest';
import type { Command, Flag } from './command';
import { table } from './table';
import { paint } from './terminal';

/** The flags of a command as they are typed, with those that every command has. */
export function flagsOf({ flags = {}, reports }: Pick<Command, 'flags' | 'reports'>): Map<string, Flag> {
  const all = new Map(Object.entries(flags).map(([name, flag]) => [`${name.length > 1 ? '--' : '-'}${name}`, flag]));
  if (reports) all.set('--json', { summary: 'Print the result as one JSON value' });
  return all.set('-C', { summary: 'Run as if started in DIR', value: 'DIR' }).set('--help', { summary: 'Show help' });
}

export function operandsOf(usage = '') {
  const words = usage.split(' ').filter(Boolean);
  const firstOptional = words.findIndex((word) => word.startsWith('['));
  return words.map((word, at) => ({
    /** Such as `NAME` and `ID` for `NAME|ID`. One in lower case stands for itself. */
    choices: word.replace(/[[\].]/g, '').split('|'),
    optional: firstOptional >= 0 && at >= firstOptional,
    repeats: word.includes('...'),
  }));
}

/** The words before `--`: only these can be flags. */
export const beforeDashes = (argv: string[]): string[] =>
  argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;

export const isFlag = (word: string): boolean => word.startsWith('-') && word !== '-';

export function unknown(what: string, word: string, known: Iterable<string>): UsageError {
  // A flag of one letter is one slip away from any other, so it gets no suggestion.
  const near = /^-.$/.test(word) ? undefined : closest(word, known);
  return new UsageError(`unknown ${what} "${word}"`, near && `Did you mean "${near}"?`);
}

/** Takes the command's name out of `argv`, wherever it stands among the flags. */
export function takeName(argv: string[]): [name: string | undefined, rest: string[]] {
  const at = beforeDashes(argv).findIndex((word, index) => !isFlag(word) && argv[index - 1] !== '-C');
  return at < 0 ? [undefined, argv] : [argv[at], argv.toSpliced(at, 1)];
}

function checkCounts(command: Command, operands: string[], trailing: string[]): void {
  const wanted = operandsOf(command.operands);
  const missing = wanted[operands.length];
  if (missing && !missing.optional) throw new UsageError(`${missing.choices.join('|')} is missing`);
  const [line] = operandsOf(command.trailing);
  if (operands.length > wanted.length && !wanted.some(({ repeats }) => repeats)) {
    const hint = line && `Put "--" before ${line.choices[0]}.`;
    throw new UsageError(`unexpected argument "${operands[wanted.length]}"`, hint);
  }
  if (line && !line.optional && trailing.length === 0) throw new UsageError(`${line.choices[0]} is missing after "--"`);
}

/** `folders` has the value of every `-C`, in order. */
export function parseArguments(command: Command, argv: string[]) {
  const known = flagsOf(command);
  const withValue = [...known].flatMap(([name, { value }]) => (value ? name.replace(/^-+/, '') : []));
  const options = Object.fromEntries(withValue.map((name) => [name, { type: 'string' as const }]));
  const args = command.trailing ? beforeDashes(argv) : argv;
  const { tokens, positionals: operands } = parseArgs({ args, options, strict: false, tokens: true });
  const folders: string[] = [];
  const flags = new Map<string, string | undefined>();
  for (const { name, rawName, value, inlineValue } of tokens.filter((token) => token.kind === 'option')) {
    const flag = known.get(rawName);
    if (!flag) throw unknown('flag', rawName, known.keys());
    if (!flag.value && value !== undefined) throw new UsageError(`${rawName} takes no value`);
    // An empty value is usually an unset shell variable, and must not pass for the default.
    if (flag.value && (!value || (!inlineValue && isFlag(value))))
      throw new UsageError(`${rawName} needs a value: ${rawName} ${flag.value}`);
    if (value && name === 'C') folders.push(value);
    else if (value && flags.has(name)) throw new UsageError(`${rawName} is given twice`);
    else flags.set(name, value);
  }
  const trailing = argv.slice(args.length + 1);
  checkCounts(command, operands, trailing);
  return { folders, flags, operands, trailing };
}

const joined = (...words: (string | undefined)[]) => words.filter(Boolean).join(' ');

function flagSection(flags: Map<string, Flag>): string[] {
  const rows = [...flags].map(([name, { value, summary }]) => [`  ${joined(name, value)}`, summary]);
  return table(['Flags:', ''], rows);
}

/** The flags that need no command. */
export const topFlags = (): Map<string, Flag> => flagsOf({}).set('--version', { summary: 'Show the version' });

/** `program` is all that is typed to run the command, such as `treekeep list` or `prune`. */
export function commandHelp(command: Command, program: string): string[] {
  const usage = joined(program, command.operands, '[FLAGS]', command.trailing && `-- ${command.trailing}`);
  return [`${paint('bold', 'Usage:')} ${usage}`, '', command.summary, '', ...flagSection(flagsOf(command))];
}

export function overview(commands: Command[]): string[] {
  const rows = commands.map(({ name, operands, summary }) => [`  ${joined(name, operands)}`, summary]);
  return [
    `${paint('bold', 'Usage:')} treekeep COMMAND [FLAGS]`,
    '',
    'Worktrees for coding agents: nothing removed is lost, nothing finished piles up.',
    '',
    ...table(['Commands:', ''], rows),
    '',
    ...flagSection(topFlags()),
    '',
    'For the flags of one command: treekeep help COMMAND',
  ];
}
