import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve, sep } from 'node:path';

/** The path with links resolved and letters cased as on disk, as far as it exists. */
export function realPath(path: string): string {
  const full = resolve(path);
  try {
    return realpathSync.native(full);
  } catch {
    const parent = dirname(full);
    return parent === full ? full : join(realPath(parent), basename(full));
  }
}

/** A spelling under which equal paths compare equal. Windows and macOS ignore letter case by default. */
export function comparable(path: string, platform: NodeJS.Platform = process.platform): string {
  if (platform === 'darwin') return path.normalize('NFC').toLowerCase();
  if (platform !== 'win32') return path;
  return path
    .replaceAll('/', '\\')
    .replace(/^\\\\\?\\UNC\\/, '\\\\')
    .replace(/^\\\\\?\\/, '')
    .toLowerCase();
}

/** A name that is not UTF-8 does not survive as text, so it cannot be looked up again. */
export const isMangled = (path: string): boolean => path.includes('\ufffd');

export const samePath = (a: string, b: string): boolean => comparable(a) === comparable(b);

/** Whether a file may have this name. Windows keeps some for devices, with any ending. */
export function isFileName(name: string, platform: NodeJS.Platform = process.platform): boolean {
  return platform !== 'win32' || !/[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);
}

/** Whether `path` is `dir` or lies below it. Both must be resolved already. */
export function isWithin(path: string, dir: string): boolean {
  return samePath(path, dir) || comparable(path).startsWith(comparable(dir.endsWith(sep) ? dir : dir + sep));
}

/** `path`, then each folder above it. */
export function* upward(path: string): Generator<string> {
  for (let dir = path; ; dir = dirname(dir)) {
    yield dir;
    if (dirname(dir) === dir) return;
  }
}

export function expandHome(path: string): string {
  return /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : path;
}

/** Git writes and expects forward slashes on every system. */
export const slashed = (path: string): string => (sep === '/' ? path : path.replaceAll(sep, '/'));

/** A file name that stands for a path or other text. FNV-1a, since loading `crypto` slows every hook. */
export function keyOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(comparable(text))) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  const label = basename(comparable(text)).replace(/[^\w-]/g, '_');
  return `${label.slice(0, 40)}-${hash.toString(16)}`;
}

/** Where a shell would find the program `name`. */
export function onPath(name: string): string | undefined {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const dirs = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return dirs.flatMap((dir) => endings.map((ending) => join(dir, name + ending))).find(existsSync);
}
