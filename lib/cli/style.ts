import { printable } from '../system/text';
import { takesEscapes } from './terminal';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Style = keyof typeof CODES;

// A NUL, which no path or name can hold, tells our own escape sequences from those in the data.
const sequence = (code: number) => `\x1b[${code}m\0`;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches what `sequence` writes
const OWN_SEQUENCE = /(\x1b\[\d+m)\0/;

/** `text` in a style, if `fd` is a terminal and NO_COLOR is not set. */
export function paint(style: Style | undefined, text: string, fd: 1 | 2 = 1): string {
  if (!style || !text || process.env.NO_COLOR || !takesEscapes(fd)) return text;
  return sequence(CODES[style]) + text + sequence(0);
}

/** A line as it is written out: control characters escaped, but for those from `paint`. */
export function render(line: string): string {
  return line
    .split(OWN_SEQUENCE)
    .map((part, index) => (index % 2 ? part : printable(part)))
    .join('');
}
