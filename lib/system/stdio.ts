// Descriptors are used directly: Node's streams would add a quarter to the start-up time of every hook.
import { fstatSync, readSync, writeSync } from 'node:fs';
import { errorCode, Refusal } from './errors';
import { LIMITS, tooLarge } from './limits';
import { sleepNow } from './time';

const INPUT_DEADLINE_MS = 5000;

/** Writes all of `data`. A reader that has gone is no error. */
export function writeTo(fd: 1 | 2, data: string | Buffer): void {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(fd, bytes, done);
    } catch (error) {
      if (errorCode(error) === 'EAGAIN') sleepNow(1);
      else if (['EPIPE', 'ECONNRESET', 'EOF', 'EIO'].includes(errorCode(error) ?? '')) return;
      else throw error;
    }
  }
}

export const print = (line: string): void => writeTo(1, `${line}\n`);
export const printError = (line: string): void => writeTo(2, `${line}\n`);

/** A blocking read could not meet a deadline. Opening a pipe handle is the cheap way to switch blocking off. */
function unblockInput(): void {
  if (fstatSync(0).isFile()) return;
  try {
    const legacy = process as unknown as { binding(name: string): { Pipe: new (type: 0) => { open(fd: 0): void } } };
    process.noDeprecation = true;
    new (legacy.binding('pipe_wrap').Pipe)(0).open(0);
  } catch {
    process.stdin.pause();
  }
}

/** Returns a function that is fed chunks, and gives the offset just past the first value once that is whole. */
function valueScanner(): (chunk: Buffer) => number | undefined {
  let depth = 0;
  let quoted = false;
  let escaped = false;
  return (chunk) => {
    for (let i = 0; i < chunk.length; i++) {
      const byte = chunk[i];
      if (escaped) escaped = false;
      else if (byte === 0x22) quoted = !quoted;
      else if (quoted) escaped = byte === 0x5c;
      else if (byte === 0x7b || byte === 0x5b) depth++;
      else if ((byte === 0x7d || byte === 0x5d) && --depth <= 0) return i + 1;
      if (depth > LIMITS.jsonLevels)
        throw new Refusal(`standard input is nested past the limit of ${LIMITS.jsonLevels} levels`);
    }
    return undefined;
  };
}

/** The first JSON value on standard input, which need not be closed. */
export function readJsonInput(): unknown {
  unblockInput();
  const deadline = Date.now() + INPUT_DEADLINE_MS;
  const scan = valueScanner();
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(65536);
  for (let total = 0, end: number | undefined; end === undefined; ) {
    let count: number;
    try {
      count = readSync(0, buffer);
    } catch (error) {
      if (errorCode(error) === 'EOF') break;
      if (errorCode(error) !== 'EAGAIN') throw error;
      if (Date.now() > deadline) throw new Refusal('no whole JSON value came on standard input within 5 s');
      sleepNow(1);
      continue;
    }
    if (count === 0) break;
    end = scan(buffer.subarray(0, count));
    total += end ?? count;
    if (total > LIMITS.payloadBytes) throw tooLarge('standard input', LIMITS.payloadBytes);
    chunks.push(Buffer.from(buffer.subarray(0, end ?? count)));
  }
  const text = Buffer.concat(chunks).toString().trim();
  if (!text)
    throw new Refusal('standard input is empty', "This program is a hook: it expects an agent's JSON payload.");
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message would quote the input, which may hold a prompt.
    throw new Refusal('standard input is not valid JSON');
  }
}
