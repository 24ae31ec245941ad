import { appendFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stateHome } from '../system/environment';
import { makeDir, readText, statOf } from '../system/files';
import { lines } from '../system/text';
import { now } from '../system/time';

/** The log is this file and one older one. */
const MAX_BYTES = 512 * 1024;

export interface LogLine {
  at: string;
  event: string;
  path?: string;
  message: string;
}

const logFile = () => join(stateHome(), 'log.jsonl');

/** Records a change or a refusal. */
export function log(event: string, path: string | undefined, message: string): void {
  const file = logFile();
  const line = JSON.stringify({ version: 1, at: now(), event, path, message: message.slice(0, 2000) });
  try {
    makeDir(dirname(file));
    if ((statOf(file)?.size ?? 0) > MAX_BYTES) renameSync(file, `${file}.1`);
    appendFileSync(file, `${line}\n`, { mode: 0o600 });
  } catch {
    // A log that cannot be written must not fail the work that it describes.
  }
}

/** Oldest first. */
export function readLog(): LogLine[] {
  return lines((readText(`${logFile()}.1`) ?? '') + (readText(logFile()) ?? '')).flatMap((line) => {
    try {
      return [JSON.parse(line) as LogLine];
    } catch {
      return []; // Cut short by a full disk.
    }
  });
}
