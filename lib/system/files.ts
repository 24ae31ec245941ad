import {
  chmodSync,
  type Dirent,
  linkSync,
  lstatSync,
  mkdirSync,
  type PathLike,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  type Stats,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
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

/** Milliseconds since it was last written; for what is not there, since 1970. */
export const ageOf = (path: string): number => Date.now() - (statOf(path)?.mtimeMs ?? 0);

// Asking first is cheaper than the exception, and most optional files are absent.
export const readBytes = (file: string): Buffer | undefined => statOf(file) && ifPresent(() => readFileSync(file));

export function readText(file: string): string | undefined {
  return statOf(file) && ifPresent(() => readFileSync(file, 'utf8'));
}

export const namesIn = (dir: string): string[] => (statOf(dir) && ifPresent(() => readdirSync(dir))) ?? [];

export const pathsIn = (dir: string): string[] => namesIn(dir).map((name) => join(dir, name));

export const entriesIn = (dir: string): Dirent[] => ifPresent(() => readdirSync(dir, { withFileTypes: true })) ?? [];

/** Makes a folder with its parents. Node's own way calls a read-only or full disk "no such file or directory". */
export function makeDir(dir: string): void {
  try {
    mkdirSync(dir, { recursive: true });
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' || dirname(dir) === dir) throw error;
    makeDir(dirname(dir));
    mkdirSync(dir);
  }
}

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

/** On Windows a virus scanner or indexer holds files for a moment, and a rename fails meanwhile. */
export function isPassing(error: unknown, platform: NodeJS.Platform = process.platform): boolean {
  return platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '');
}

/** Renames, with two seconds' patience for an error that may pass. */
export function renamePath(from: string, to: string, pauseMs = 8): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (!isPassing(error) || pauseMs > 1024) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    renamePath(from, to, pauseMs * 2);
  }
}

const draftOf = (file: string) => `${file}.${process.pid}.tmp`;

function writeThrough(draft: string, file: string, data: string | Uint8Array, mode?: number): void {
  try {
    writeFileSync(draft, data, { mode });
    if (mode !== undefined) chmodSync(draft, mode);
    renamePath(draft, file);
  } catch (error) {
    removeFile(draft);
    throw error;
  }
}

/** Readers see the old content or the new, never a part. The folder must exist. */
export function writeAtomic(file: string, data: string | Uint8Array, mode?: number): void {
  writeThrough(draftOf(file), file, data, mode);
}

/** As `writeAtomic`, under a mutex. The draft has one name, so repeating a step that was killed leaves none behind. */
export function writeAlone(file: string, data: string | Uint8Array): void {
  writeThrough(`${file}.treekeep.tmp`, file, data);
}

/** Makes a file whole, unless it exists. */
export function writeNew(file: string, text: string): void {
  if (exists(file)) return;
  const draft = draftOf(file);
  try {
    writeFileSync(draft, text);
    try {
      linkSync(draft, file);
    } catch {
      // Somebody was first, or the file system has no hard links.
      if (!exists(file)) renamePath(draft, file);
    }
  } finally {
    removeFile(draft);
  }
}

/** Runs `action`, which adds or removes something in `dir`, and leaves the folder's time as it was. */
export function keepingTime(dir: string, action: () => void): void {
  const stat = statOf(dir);
  action();
  try {
    if (stat) utimesSync(dir, stat.atimeMs / 1000, stat.mtimeMs / 1000);
  } catch {
    // Only its owner may set it, and no data depends on it.
  }
}
