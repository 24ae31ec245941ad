import { fstatSync } from 'node:fs';
import { writeTo } from '../system/stdio';

// Loaded only for a device: it brings Node's streams with it.
const tty = () => require('node:tty') as typeof import('node:tty');
const terminals = new Map<number, boolean>();

export function isTerminal(fd: 0 | 1 | 2): boolean {
  const known = terminals.get(fd) ?? (fstatSync(fd).isCharacterDevice() && tty().isatty(fd));
  terminals.set(fd, known);
  return known;
}

/** Whether colour and redrawing work there. */
export const takesEscapes = (fd: 1 | 2): boolean => isTerminal(fd) && process.env.TERM !== 'dumb';

/** The columns that a line may take: any number in a pipe. */
export function columnsOf(fd: 1 | 2): number {
  if (!isTerminal(fd)) return Infinity;
  const wanted = Number(process.env.COLUMNS);
  return wanted >= 1 ? Math.floor(wanted) : new (tty().WriteStream)(fd).columns || 80;
}

/** Asks on the terminal. Anything but yes is no, the end of input too. */
export async function confirm(question: string): Promise<boolean> {
  writeTo(2, `${question} [y/N] `);
  for await (const line of new (tty().ReadStream)(0)) return /^y(es)?$/i.test(String(line).trim());
  writeTo(2, '\n');
  return false;
}
