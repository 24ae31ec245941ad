import {
  chmodSync,
  type Dirent,
  lstatSync,
  type PathLike,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  type Stats,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { errorCode } from './errors';

/** Runs `action`, with undefined for a path that is not there. Other errors throw: unreadable is not absent. */
export function ifPresent<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Never follows a final link. */
export function statOf(path: PathLike): Stats | undefined {
  return ifPresent(() => lstatSync(path, { throwIfNoEntry: false }));
}

export const exists = (path: PathLike): boolean => statOf(path) !== undefined;

// Asking first is cheaper than the exception, and most optional files are absent.
export const readBytes = (file: string): Buffer | undefined => statOf(file) && ifPresent(() => readFileSync(file));

export function readText(file: string): string | undefined {
  return statOf(file) && ifPresent(() => readFileSync(file, 'utf8'));
}

export const namesIn = (dir: string): string[] => (statOf(dir) && ifPresent(() => readdirSync(dir))) ?? [];

export const entriesIn = (dir: string): Dirent[] => ifPresent(() => readdirSync(dir, { withFileTypes: true })) ?? [];

export function removeFile(file: string): void {
  ifPresent(() => unlinkSync(file));
}

/** Removes `dir` if it is empty, and says whether it did. */
export function removeIfEmpty(dir: string): boolean {
  try {
    rmdirSync(dir);
    return true;
  } catch {
    return false;
  }
}

/** Readers see the old content or the new, never a part. The folder must exist. */
export function writeAtomic(file: string, data: string | Uint8Array, mode?: number): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, data, { mode });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, file);
  } catch (error) {
    removeFile(draft);
    throw error;
  }
}
