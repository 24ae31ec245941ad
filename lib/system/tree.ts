// Whole folders. Nothing here follows a link or junction, and names travel as bytes, since they need not be UTF-8.
import {
  chmodSync,
  constants,
  copyFileSync,
  lchownSync,
  linkSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  type Stats,
  statSync,
  type symlink,
  symlinkSync,
} from 'node:fs';
import { sep, toNamespacedPath } from 'node:path';
import { orElse } from './errors';
import { entriesIn, ifPresent, statOf, syncPath } from './files';

const SEPARATOR = Buffer.from(sep);
/** Node lifts Windows' limit of 260 letters only for paths that it is given as text. */
export const bytesOf = (path: string | Buffer) =>
  typeof path === 'string' ? Buffer.from(toNamespacedPath(path)) : path;
export const child = (dir: Buffer, name: Buffer) => Buffer.concat([dir, SEPARATOR, name]);
export const childrenOf = (dir: Buffer) => ifPresent(() => readdirSync(dir, 'buffer')) ?? [];

/** Undefined if the folder cannot be read. Latin-1 keeps every byte of a name. */
const listing = (path: Buffer | string) =>
  orElse(() => ifPresent(() => readdirSync(path, { withFileTypes: true, encoding: 'latin1' })) ?? []);

/** Yields `root` and each folder below it, but for `.git` and `skipped`, with the names inside; none if it cannot be read. */
export function* foldersUnder(root: string, skipped?: Set<string>): Generator<{ path: string; names?: string[] }> {
  const pending = [Buffer.from(root).toString('latin1')];
  for (let dir = pending.pop(); dir !== undefined; dir = pending.pop()) {
    const path = Buffer.from(dir, 'latin1');
    if (skipped?.has(path.toString())) continue;
    const entries = listing(process.platform === 'win32' ? path.toString() : path);
    yield { path: path.toString(), names: entries?.map((entry) => entry.name) };
    for (const entry of entries ?? []) {
      if (entry.isDirectory() && entry.name !== '.git') pending.push(dir + sep + entry.name);
    }
  }
}

/** Yields the stats of `path` and of all below it, and passes over what cannot be read. */
function* statsUnder(path: Buffer): Generator<Stats> {
  const stat = orElse(() => statOf(path));
  if (stat) yield stat;
  if (!stat?.isDirectory()) return;
  for (const { name } of listing(path) ?? []) yield* statsUnder(child(path, Buffer.from(name, 'latin1')));
}

/** Whether anything but folders lies below `dir`. */
export const hasFiles = (dir: string): boolean =>
  entriesIn(dir).some((entry) => !entry.isDirectory() || hasFiles(dir + sep + entry.name));

export const diskUse = (stat: Stats) => (process.platform === 'win32' ? stat.size : stat.blocks * 512);

function sumUnder(path: string, measure: (stat: Stats) => number): number {
  let sum = 0;
  for (const stat of statsUnder(bytesOf(path))) sum += measure(stat);
  return Math.round(sum);
}

/** Bytes on disk. A file with several hard links in there counts once. */
export function sizeOf(path: string): number {
  const seen = new Set<string>();
  const isFirst = ({ dev, ino }: Stats) => seen.size < seen.add(`${dev}:${ino}`).size;
  return sumUnder(path, (stat) => (stat.nlink < 2 || isFirst(stat) ? diskUse(stat) : 0));
}

/** Bytes on disk, of which a file with hard links counts only its share. pnpm and uv link to a store of their own. */
export const ownSizeOf = (path: string): number =>
  sumUnder(path, (stat) => diskUse(stat) / (stat.isDirectory() ? 1 : stat.nlink || 1));

export const lastWrite = (path: string): number => Number(stampOf(path).split(':')[1]);

/** A text that changes when anything in the tree is written. */
export function stampOf(path: string): string {
  let [count, newest] = [0, 0];
  for (const stat of statsUnder(bytesOf(path))) [count, newest] = [count + 1, Math.max(newest, stat.ctimeMs)];
  return `${count}:${newest}`;
}

/** Waits until a copy is on the disk. */
export function syncTree(path: string | Buffer): void {
  const stat = statOf(path);
  if (stat?.isDirectory()) for (const name of childrenOf(bytesOf(path))) syncTree(child(bytesOf(path), name));
  // A hard link has no content of its own.
  if (stat?.isDirectory() || (stat?.isFile() && stat.nlink === 1)) syncPath(path);
}

/** Whether `source` has a file that `copy` lacks, or has only from an earlier time. */
export function isAheadOf(source: string | Buffer, copy: string | Buffer): boolean {
  const stat = statOf(source);
  if (stat?.isFile()) return stat.mtimeMs > (statOf(copy)?.mtimeMs ?? -Infinity) + 1;
  const [from, to] = [bytesOf(source), bytesOf(copy)];
  return !!stat?.isDirectory() && childrenOf(from).some((name) => isAheadOf(child(from, name), child(to, name)));
}

/** Windows tells links to folders from links to files, and lets every user make only junctions, which are absolute. */
export function linkType(target: string, isFolder: boolean): symlink.Type {
  if (!isFolder) return 'file';
  return /^([a-z]:|\\\\\?)\\/i.test(target) ? 'junction' : 'dir';
}

function copyLink(from: string | Buffer, to: string | Buffer): void {
  if (process.platform === 'win32') {
    const target = readlinkSync(from);
    symlinkSync(target, to.toString(), linkType(target, !!ifPresent(() => statSync(from))?.isDirectory()));
  } else symlinkSync(readlinkSync(from, 'buffer'), to);
}

/**
 * Copies with modes, times and links as they are, copy-on-write where the file system can. It overwrites nothing. `link` is
 * for a source that will not change, so that a hard link will do where one can be made.
 */
export function copyTree(from: string | Buffer, to: string | Buffer, { folderExists = false, link = false } = {}) {
  const stat = lstatSync(from);
  if (link && stat.isFile() && orElse(() => linkSync(from, to), false) !== false) return;
  if (stat.isSymbolicLink()) copyLink(from, to);
  else if (stat.isFile()) copyFileSync(from, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  else if (stat.isDirectory()) {
    if (!folderExists) mkdirSync(to, 0o700);
    const [source, target] = [bytesOf(from), bytesOf(to)];
    for (const name of childrenOf(source)) copyTree(child(source, name), child(target, name), { link });
  } else return; // A socket or pipe holds no data.
  if (process.getuid?.() === 0) lchownSync(to, stat.uid, stat.gid);
  if (!stat.isSymbolicLink()) chmodSync(to, stat.mode);
  lutimesSync(to, stat.atimeMs / 1000, stat.mtimeMs / 1000);
}
