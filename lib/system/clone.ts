// Copy-on-write on macOS, where Node copies every byte and only `cp -c` clones. It takes a process, so it is used for
// whole folders and large files, ahead of the ordinary copy.
import { join, posix } from 'node:path';
import { orElse } from './errors';
import { exists, namesIn, statOf } from './files';
import { foldersAbove, makeWay, removeInside, statInside } from './inside';
import { run } from './spawn';
import { diskUse } from './tree';

/** Less is copied in about the time that a process takes to start. */
const WORTH_BYTES = 8 << 20;
/** Even at 255 bytes each they fit one command line. */
const MOST_NAMES = 500;
const DEADLINE_MS = 9 * 60 * 1000;
/** Not the one on PATH, which may be GNU's. */
const CLONER = process.platform === 'darwin' ? '/bin/cp' : undefined;

/** Groups of neighbours, each for one `cp`: files that are wanted, and new folders that hold nothing else. */
function batchesOf(from: string, to: string, sizes: Map<string, number>): string[][] {
  const folders = new Set([...sizes.keys()].flatMap(foldersAbove));
  const batches: string[][] = [];
  const isEmptyFolder = (path: string) =>
    statOf(join(from, path))?.isDirectory() && namesIn(join(from, path)).length === 0;
  /** The size of `path` if it can be taken whole. Otherwise its heavy parts become batches. */
  function weigh(path: string): number | undefined {
    if (path && !folders.has(path)) return sizes.get(path);
    const parts = namesIn(join(from, path)).map((name) => posix.join(path, name));
    const weights = parts.map(weigh);
    const size = weights.reduce<number>((sum, weight = 0) => sum + weight, 0);
    const isWhole = parts.every((part, at) => weights[at] !== undefined || isEmptyFolder(part));
    // A folder that we cannot write to would get that mode, and could not be cleared after a failure.
    const isOpen = ((statOf(join(from, path))?.mode ?? 0) & 0o700) === 0o700;
    if (isWhole && isOpen && !exists(join(to, path))) return size;
    const wanted = size >= WORTH_BYTES ? parts.filter((_, at) => weights[at] !== undefined) : [];
    for (let at = 0; at < wanted.length; at += MOST_NAMES) batches.push(wanted.slice(at, at + MOST_NAMES));
    return undefined;
  }
  weigh('');
  return batches;
}

/** Clones those of `paths` for which that is faster than `copyInside`, with the same result, and returns them. */
export async function cloneInside(from: string, to: string, paths: string[], cp = CLONER): Promise<Set<string>> {
  const cloned = new Set<string>();
  if (!cp || statOf(from)?.dev !== statOf(to)?.dev) return cloned;
  const sizes = new Map<string, number>();
  for (const path of paths) {
    const stat = orElse(() => !exists(join(to, path)) && statInside(from, path));
    if (stat && (stat.isFile() || stat.isSymbolicLink())) sizes.set(path, diskUse(stat));
  }
  if ([...sizes.values()].reduce((sum, size) => sum + size, 0) < WORTH_BYTES) return cloned;
  for (const batch of orElse(() => batchesOf(from, to, sizes), [])) {
    const [first = ''] = batch;
    if (!makeWay(to, first, from)) continue;
    const folder = posix.dirname(first);
    const args = ['-cpPRn', ...batch.map((path) => `./${posix.basename(path)}`), join(to, folder)];
    const { code } = await run(cp, args, { cwd: join(from, folder), timeoutMs: DEADLINE_MS });
    const roots = new Set(batch);
    for (const path of sizes.keys()) {
      if (!roots.has(path) && !foldersAbove(path).some((above) => roots.has(above))) continue;
      // After a failure any file may be half there. The ordinary copy makes it anew, or says why it cannot.
      if (code === 0) cloned.add(path);
      else removeInside(to, path);
    }
  }
  return cloned;
}
