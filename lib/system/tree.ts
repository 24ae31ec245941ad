// Whole folders. Nothing here follows a link or junction, and names travel as bytes, since they need not be UTF-8.
import fs from 'node:fs';
import { sep, toNamespacedPath } from 'node:path';
import { errorCode } from './errors';
import { ifPresent, statOf } from './files';

const SEPARATOR = Buffer.from(sep);
/** Node lifts Windows' limit of 260 letters only for paths that it is given as text. */
const bytesOf = (path: string | Buffer) => (typeof path === 'string' ? Buffer.from(toNamespacedPath(path)) : path);
const child = (dir: Buffer, name: Buffer) => Buffer.concat([dir, SEPARATOR, name]);
const childrenOf = (dir: Buffer) => ifPresent(() => fs.readdirSync(dir, 'buffer')) ?? [];

function listing(path: Buffer | string): fs.Dirent[] | undefined {
  try {
    return ifPresent(() => fs.readdirSync(path, { withFileTypes: true, encoding: 'latin1' })) ?? [];
  } catch (error) {
    if (errorCode(error) === 'EACCES' || errorCode(error) === 'EPERM') return undefined;
    throw error;
  }
}

/** Yields `root` and each folder below it, but for `.git`, with the names inside; none if it may not be read. */
export function* foldersUnder(root: string): Generator<{ path: string; names?: string[] }> {
  const pending = [Buffer.from(root).toString('latin1')];
  for (let dir = pending.pop(); dir !== undefined; dir = pending.pop()) {
    const path = Buffer.from(dir, 'latin1');
    const entries = listing(process.platform === 'win32' ? path.toString() : path);
    yield { path: path.toString(), names: entries?.map((entry) => entry.name) };
    for (const entry of entries ?? []) {
      if (entry.isDirectory() && entry.name !== '.git') pending.push(dir + sep + entry.name);
    }
  }
}

function* statsUnder(path: Buffer): Generator<fs.Stats> {
  const stat = statOf(path);
  if (stat) yield stat;
  if (!stat?.isDirectory()) return;
  for (const { name } of listing(path) ?? []) yield* statsUnder(child(path, Buffer.from(name, 'latin1')));
}

const diskUse = (stat: fs.Stats) => (process.platform === 'win32' ? stat.size : stat.blocks * 512);

/** Bytes on disk. */
export function sizeOf(path: string): number {
  let size = 0;
  for (const stat of statsUnder(bytesOf(path))) size += diskUse(stat);
  return size;
}

/** A text that changes when anything in the tree is written. */
export function stampOf(path: string): string {
  let [count, newest] = [0, 0];
  for (const stat of statsUnder(bytesOf(path))) [count, newest] = [count + 1, Math.max(newest, stat.ctimeMs)];
  return `${count}:${newest}`;
}

/** Whether `source` has a file that `copy` lacks, or has only from an earlier time. */
export function isAheadOf(source: string | Buffer, copy: string | Buffer): boolean {
  const stat = statOf(source);
  if (stat?.isFile()) return stat.mtimeMs > (statOf(copy)?.mtimeMs ?? -Infinity) + 1;
  const [from, to] = [bytesOf(source), bytesOf(copy)];
  return !!stat?.isDirectory() && childrenOf(from).some((name) => isAheadOf(child(from, name), child(to, name)));
}

/** Windows tells links to folders from links to files, and lets every user make only junctions, which are absolute. */
export function linkType(target: string, isFolder: boolean): fs.symlink.Type {
  if (!isFolder) return 'file';
  return /^([a-z]:|\\\\\?)\\/i.test(target) ? 'junction' : 'dir';
}

function copyLink(from: string | Buffer, to: string | Buffer): void {
  if (process.platform === 'win32') {
    const target = fs.readlinkSync(from);
    fs.symlinkSync(target, to.toString(), linkType(target, !!ifPresent(() => fs.statSync(from))?.isDirectory()));
  } else fs.symlinkSync(fs.readlinkSync(from, 'buffer'), to);
}

/** Copies with modes, times and links as they are, copy-on-write where the file system can. It overwrites nothing. */
export function copyTree(from: string | Buffer, to: string | Buffer, folderExists = false): void {
  const stat = fs.lstatSync(from);
  if (stat.isSymbolicLink()) copyLink(from, to);
  else if (stat.isFile()) fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
  else if (stat.isDirectory()) {
    if (!folderExists) fs.mkdirSync(to, 0o700);
    const [source, target] = [bytesOf(from), bytesOf(to)];
    for (const name of childrenOf(source)) copyTree(child(source, name), child(target, name));
  } else return; // A socket or pipe holds no data.
  if (process.getuid?.() === 0) fs.lchownSync(to, stat.uid, stat.gid);
  if (!stat.isSymbolicLink()) fs.chmodSync(to, stat.mode);
  fs.lutimesSync(to, stat.atimeMs / 1000, stat.mtimeMs / 1000);
}

/** Deletes a tree, read-only folders too, and returns the bytes freed. It stops at a mount point. */
export function eraseTree(path: string | Buffer, device?: number): number {
  const stat = statOf(path);
  if (!stat) return 0;
  if (!stat.isDirectory()) {
    try {
      fs.unlinkSync(path);
    } catch (error) {
      // Windows deletes a link to a folder only as a folder.
      if (!stat.isSymbolicLink() || errorCode(error) !== 'EPERM') throw error;
      fs.rmdirSync(path);
    }
    return stat.nlink > 1 ? 0 : diskUse(stat);
  }
  let isMounted = device !== undefined && stat.dev !== device;
  try {
    fs.rmdirSync(path);
    return diskUse(stat);
  } catch (error) {
    // Only this tells of a bind mount from the same device.
    isMounted ||= errorCode(error) === 'EBUSY' && process.platform === 'linux';
  }
  if (isMounted) throw new Error(`${path} is a mount point; unmount it first`);
  if ((stat.mode & 0o700) !== 0o700) fs.chmodSync(path, stat.mode | 0o700);
  const dir = bytesOf(path);
  const freed = childrenOf(dir).reduce((sum, name) => sum + eraseTree(child(dir, name), stat.dev), diskUse(stat));
  fs.rmdirSync(path);
  return freed;
}
