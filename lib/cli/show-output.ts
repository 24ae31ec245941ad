// How `show` prints files, patches and lists.
import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { writeTo } from '../system/stdio';
import { printable } from '../system/text';
import type { Sized } from '../workspace/show';
import type { Invocation } from './command';
import { bytes } from './format';
import { isTerminal } from './terminal';

/** A pipe gets the very bytes. A terminal gets text, with nothing in it that it would obey. */
function printBytes(bytes: Buffer): void {
  writeTo(1, isTerminal(1) ? bytes.toString().replace(/[^\n\t]+/g, (run) => printable(run.replace(/\r$/, ''))) : bytes);
}

export function reportFile(call: Invocation, file: string | null, content: Buffer = Buffer.alloc(0)): void {
  const encoding = isUtf8(content) ? 'utf8' : 'base64';
  if (call.has('json')) call.report({ file, encoding, content: content.toString(encoding) }, () => []);
  else printBytes(content);
}

/** Into a pipe or file it may be of any size. */
export function streamFile(file: string): void {
  const [fd, buffer] = [openSync(file, 'r'), Buffer.allocUnsafe(1 << 20)];
  for (let count = readSync(fd, buffer); count > 0; count = readSync(fd, buffer)) writeTo(1, buffer.subarray(0, count));
  closeSync(fd);
}

export const section = (title: string, lines: string[]) =>
  lines.length > 0 ? ['', `${title}:`, ...lines.map((line) => `  ${line}`)] : [];

export const sizedLine = ({ path, sizeBytes }: Sized): string => `${bytes(sizeBytes).padStart(8)}  ${path}`;

export function reportDiff(call: Invocation, diff: Buffer): void {
  if (call.has('json')) call.report({ diff: diff.toString() }, () => []);
  else printBytes(diff);
}
