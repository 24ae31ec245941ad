import { wrap } from '../system/width';
import type { Command, Flag } from './command';
import { flagsOf } from './parse';
import { columnsOf, paint } from './terminal';

/** `text` fitted to the terminal, with later lines indented as far as `lead` is long. */
function paragraph(lead: string, text: string): string[] {
  const lines = wrap(text, Math.max(24, columnsOf(1) - lead.length));
  return lines.map((line, at) => (at === 0 ? lead : ' '.repeat(lead.length)) + line);
}

function section(title: string, entries: [term: string, summary: string][]): string[] {
  const width = Math.max(...entries.map(([term]) => term.length));
  return ['', paint('bold', title), ...entries.flatMap(([term, text]) => paragraph(`  ${term.padEnd(width)}  `, text))];
}

const joined = (...words: (string | undefined)[]) => words.filter(Boolean).join(' ');

function flagSection(flags: Map<string, Flag>): string[] {
  const entries = [...flags].map(([name, { value, summary }]): [string, string] => [joined(name, value), summary]);
  return section('Flags:', entries);
}

/** The flags that need no command. */
export const topFlags = (): Map<string, Flag> => flagsOf({}).set('--version', { summary: 'Show the version' });

/** `program` is all that is typed to run the command, such as `treekeep list` or `prune`. */
export function commandHelp(command: Command, program: string): string[] {
  const usage = joined(program, command.operands, '[FLAGS]', command.trailing && `-- ${command.trailing}`);
  return [
    `${paint('bold', 'Usage:')} ${usage}`,
    '',
    ...paragraph('', command.summary),
    ...flagSection(flagsOf(command)),
  ];
}

export function overview(commands: Command[]): string[] {
  return [
    `${paint('bold', 'Usage:')} treekeep COMMAND [FLAGS]`,
    '',
    ...paragraph('', 'Worktrees for coding agents: nothing removed is lost, nothing finished piles up.'),
    ...section(
      'Commands:',
      commands.map(({ name, operands, summary }) => [joined(name, operands), summary]),
    ),
    ...flagSection(topFlags()),
    '',
    'For the flags of one command: treekeep help COMMAND',
  ];
}
