// How a program is started. Left to itself, Windows looks in the child's folder first, and POSIX looks there for each
// relative entry of PATH. That folder is a repository, whose files are anybody's.
import { win32 } from 'node:path';
import { Refusal } from './errors';

export interface Start {
  file: string;
  args: string[];
  windowsVerbatimArguments?: boolean;
}

/** One of Windows' own programs. */
export const systemProgram = (name: string): string =>
  win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', `${name}.exe`);

/** cmd ends the command there, and would drop the rest without a word. */
function requireOneLine(text: string, hint: string): void {
  if (/[\r\n]/.test(text)) throw new Refusal('cmd.exe cannot take a line break', hint);
}

/**
 * A doubled quote keeps cmd inside the quotes, where only `%` has a meaning. An empty slice of `%cd%` after each one
 * keeps it from beginning a variable's name.
 */
function batchWord(word: string): string {
  if (/^[\w./:@+-]+$/.test(word)) return word;
  const quoted = word.replace(/(\\*)("|$)/g, '$1$1$2$2');
  return `"${quoted.replaceAll('%', '%%cd:~,%')}"`;
}

/** Only cmd runs a `.cmd` or `.bat` file, and it reads the arguments as code unless they are quoted for it. */
export function startOf(file: string, args: string[], platform = process.platform): Start {
  if (platform !== 'win32' || !/\.(cmd|bat)$/i.test(file)) return { file, args };
  const line = [file, ...args].map(batchWord).join(' ');
  requireOneLine(line, `It runs ${file}, so put each argument on one line.`);
  const switches = ['/d', '/e:on', '/v:off', '/s', '/c'];
  return { file: systemProgram('cmd'), args: [...switches, `"${line}"`], windowsVerbatimArguments: true };
}

/** A line that the user wrote for the system's shell. */
export function shellStart(line: string, platform = process.platform): Start {
  if (platform !== 'win32') return { file: '/bin/sh', args: ['-c', line] };
  requireOneLine(line.trim(), 'Give each line as a command of its own.');
  return { file: systemProgram('cmd'), args: ['/d', '/s', '/c', `"${line.trim()}"`], windowsVerbatimArguments: true };
}
