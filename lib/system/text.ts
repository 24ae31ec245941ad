/** Text as editors save it: UTF-8, or UTF-16 with a byte-order mark. The mark is dropped. */
export function decode(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  return encoding === 'utf-8' ? bytes.toString().replace(/^\ufeff/, '') : new TextDecoder(encoding).decode(bytes);
}

export function encodingOf(bytes: Buffer): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** Escapes what a terminal would obey rather than show. */
export function printable(text: string): string {
  return text.replace(/[^ -~\xa0-\u2029\u202f-\u2065\u206a-\uffff]/g, (char) => {
    const code = char.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, '0')}`;
  });
}

export const oneLine = (text: string): string => text.replace(/\s+/g, (blank) => (/[\r\n]/.test(blank) ? ' ' : blank));

/** One word for a POSIX shell. */
export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}

/** The fields of output in which `end` follows each one. */
export function fields(output: string, end = '\0'): string[] {
  return output.split(end).slice(0, -1);
}

export const lines = (output: string): string[] => fields(output, '\n');

export const lastLine = (text: string): string => text.split(/[\r\n]/).at(-1) ?? '';

/** The first few, as a list. */
export const someOf = (items: string[], most = 3): string =>
  [...items.slice(0, most), ...(items.length > most ? ['...'] : [])].join(', ');
