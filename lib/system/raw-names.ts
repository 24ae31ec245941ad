// A file name that is not UTF-8, held as text that survives JSON: each byte from 0x80 up becomes a lone surrogate.
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { bytesOf, childrenOf } from './tree';

const OFFSET = 0xdc00;
const ESCAPED = /([\udc80-\udcff])/u;

const escaped = (name: Buffer) =>
  isUtf8(name)
    ? name.toString()
    : String.fromCharCode(...[...name].map((byte) => (byte < 0x80 ? byte : OFFSET + byte)));

/** The real names behind a path whose last part was mangled on its way to text. */
export function unmangled(root: string, path: string): string[] {
  const folder = posix.dirname(path);
  return childrenOf(bytesOf(`${root}/${folder}`))
    .filter((name) => name.toString() === posix.basename(path))
    .map((name) => posix.join(folder, escaped(name)));
}

/** The path as the file system wants it. */
export function rawPath(root: string, path: string): string | Buffer {
  const full = `${root}/${path}`;
  if (!ESCAPED.test(path)) return full;
  const bytes = (piece: string, at: number) => (at % 2 ? Buffer.of(piece.charCodeAt(0) - OFFSET) : Buffer.from(piece));
  return Buffer.concat(full.split(ESCAPED).map(bytes));
}
