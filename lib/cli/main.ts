import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { version } from '../../package.json';
import { causeOf, describe, hintOf, orElse, Refusal, UsageError } from '../system/errors';
import { ifPresent } from '../system/files';
import { expandHome, realPath } from '../system/paths';
import { print, printError, writeTo } from '../system/stdio';
import type { Command, Invocation } from './command';
import { clearProgress } from './progress';
import { paint, render } from './terminal';
import { beforeDashes, commandHelp, overview, parseArguments, takeName, unknown } from './usage';

/** A failure adds no second JSON value to the output. */
let hasPrintedJson = false;
const errors: Invocation['errors'] = [];

function printLines(lines: string[]): void {
  clearProgress();
  writeTo(1, lines.map((line) => `${render(line)}\n`).join(''));
}

function printJson(data: object): void {
  clearProgress();
  hasPrintedJson = true;
  // JSON.stringify leaves these as they are, and a terminal would obey them.
  const unsafe = /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
  const text = JSON.stringify({ version: 1, ...data });
  print(text.replace(unsafe, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`));
}

function status(line: string): void {
  clearProgress();
  printError(render(line));
}

function workingFolder(folders: string[]): string {
  const folder = ifPresent(() => resolve(...folders.map(expandHome)));
  if (!folder)
    throw new Refusal('the current folder no longer exists', 'Change to another, or give -C DIR with a full path.');
  if (ifPresent(() => statSync(folder))?.isDirectory()) return realPath(folder);
  throw new Refusal(`${folder} is not a folder`, 'Give -C a folder that exists.');
}

function invocationOf(command: Command, argv: string[]): Invocation {
  const { folders, flags, operands, trailing } = parseArguments(command, argv);
  // A wrong -C is refused at once. The current folder may have been deleted, which stops only a command that needs it.
  let cwd = folders.length > 0 ? workingFolder(folders) : undefined;
  return {
    get cwd() {
      cwd ??= workingFolder([]);
      return cwd;
    },
    operands,
    trailing,
    has: (flag) => flags.has(flag),
    value: (flag) => flags.get(flag),
    report: (data, text) => (flags.has('json') ? printJson(data) : printLines(text())),
    status,
    errors,
    fail(name, error) {
      errors.push({ name, message: describe(error) });
      status(`${name}: ${describe(error)}`);
    },
  };
}

/** Says what went wrong in one line, and gives the exit code. */
function fail(error: unknown, argv: string[], program: string, usageExit = 2): number {
  const usage = error instanceof UsageError;
  const cause = causeOf(error);
  const hint = hintOf(error) || (usage ? `See: ${program} --help` : undefined);
  // If the output itself is what failed, the exit code still tells.
  orElse(() => {
    status(`${paint('red', `${program.split(' ')[0]}:`, 2)} ${describe(new Refusal(cause, hint))}`);
    if (!hasPrintedJson && beforeDashes(argv).includes('--json')) printJson({ error: { cause, hint: hint ?? null } });
  });
  return usage ? usageExit : 1;
}

const asksHelp = (argv: string[]) => beforeDashes(argv).some((word) => word === '--help' || word === '-h');

/**
 * Runs one command, and resolves to the exit code. It never rejects. `program` is all that is typed to run it, such as
 * `treekeep list` or `prune`, and `usageExit` is the exit code for a wrong command line.
 */
export async function runCommand(command: Command, argv: string[], program: string, usageExit = 2): Promise<number> {
  const crash = (error: unknown) => process.exit(fail(error, argv, program, usageExit));
  process.on('uncaughtException', crash);
  try {
    if (asksHelp(argv)) printLines(commandHelp(command, program));
    else if (argv[0] === '--version') print(`treekeep ${version}`);
    else return (await command.run(invocationOf(command, argv))) || Number(errors.length > 0);
    return 0;
  } catch (error) {
    return fail(error, argv, program, usageExit);
  } finally {
    clearProgress();
    process.off('uncaughtException', crash);
  }
}

/** The `treekeep` program: picks one of `commands` and runs it. */
export async function main(commands: Command[], argv: string[]): Promise<number> {
  const [name, rest] = takeName(argv);
  if (name === 'help') return main(commands, ['--help', ...rest]);
  const command = commands.find((known) => known.name === name);
  if (command) return runCommand(command, rest, `treekeep ${name}`);
  const names = commands.map((known) => known.name);
  if (name !== undefined) return fail(unknown('command', name, names), argv, 'treekeep');
  if (argv.length === 0 || asksHelp(argv)) printLines(overview(commands));
  else if (argv.includes('--version')) print(`treekeep ${version}`);
  else return fail(new UsageError('COMMAND is missing'), argv, 'treekeep');
  return 0;
}
