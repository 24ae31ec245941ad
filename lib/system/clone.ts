// Whole folders and large files go to the system's `cp`, ahead of the ordinary copy. It takes less time for each file,
// several can run at once, and on macOS only `cp -c` clones, whereas Node copies every byte.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { orElse } from './errors';
import { entriesIn, statOf } from './files';
import { folderOf, foldersAbove, foldersOf, makeWay, removeInside } from './inside';
import { lanes, mapParallel } from './lists';
import { isMangled } from './paths';
import { run } from './spawn';
import { diskUse } from './tree';

/** Less is copied in about the time that a process takes to start. */
const WORTH = { bytes: 8 << 20, files: 200 };
/** Even at 255 bytes each they fit one command line. */
const MOST_NAMES = 500;
/** Fewer files are not shared out among several processes. */
const LEAST_SHARE = 4000;
const DEADLINE_MS = 9 * 60 * 1000;
/** Not the one on PATH, which on macOS may be GNU's. */
const CLONERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['/bin/cp', '-cpPRn'],
  linux: ['/bin/cp', '-pPRn', '--reflink=auto'],
};

/** A file that is wanted, or a new folder that holds nothing else. */
interface Part {
  path: string;
  files: string[];
}

/** With very many files, `flatMap` is slow. */
const filesIn = (parts: Part[]) => {
  const all: string[] = [];
  for (const { files } of parts) for (const file of files) all.push(file);
  return all;
};

function isWorthIt(from: string, files: string[]): boolean {
  if (files.length >= WORTH.files) return true;
  const stats = files.flatMap((path) => statOf(join(from, path)) ?? []);
  return stats.reduce((sum, stat) => sum + diskUse(stat), 0) >= WORTH.bytes;
}

function* shareOut(parts: Part[], share: number): Generator<Part[]> {
  let [start, files] = [0, 0];
  for (const [at, part] of parts.entries()) {
    files += part.files.length;
    if (files < share && at + 1 - start < MOST_NAMES && at + 1 < parts.length) continue;
    yield parts.slice(start, at + 1);
    [start, files] = [at + 1, 0];
  }
}

/** Groups of neighbours, each for one `cp`. It goes by the folders' listings, as a look at each file would take long. */
function batchesOf(from: string, to: string, paths: string[]): Part[][] {
  const wanted = new Set(paths);
  const folders = new Set(foldersOf(paths).flatMap((folder) => foldersAbove(`${folder}/`)));
  const share = Math.max(LEAST_SHARE, paths.length / lanes());
  const batches: Part[][] = [];
  /** The files in `folder` if it can be taken whole. Otherwise its heavy parts become batches. */
  function visit(folder: string, isNew: boolean): string[] | undefined {
    const parts: Part[] = [];
    // A folder that we cannot write to would get that mode, and could not be cleared after a failure.
    let isWhole = isNew && ((statOf(join(from, folder))?.mode ?? 0) & 0o700) === 0o700;
    for (const entry of entriesIn(join(from, folder))) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      const isWanted = (entry.isDirectory() ? folders : wanted).has(path) && !isMangled(entry.name);
      const present = isWanted && !isNew ? statOf(join(to, path)) : undefined;
      let files: string[] | undefined;
      if (!entry.isDirectory())
        files = isWanted && !present && (entry.isFile() || entry.isSymbolicLink()) ? [path] : undefined;
      else if (isWanted) files = !present || present.isDirectory() ? visit(path, !present) : undefined;
      if (files) parts.push({ path, files });
      else isWhole = false;
    }
    const files = filesIn(parts);
    if (isWhole && files.length <= share) return files;
    if (isWorthIt(from, files)) batches.push(...shareOut(parts, share));
    return undefined;
  }
  visit('', false);
  return batches;
}

/** Copies those of `paths` for which `cp` is faster than `copyInside`, with the same result, and returns them. */
export async function cloneInside(from: string, to: string, paths: string[], cloner = CLONERS[process.platform]) {
  const cloned = new Set<string>();
  const [cp, ...flags] = cloner ?? [];
  const isFutile = process.platform === 'darwin' && statOf(from)?.dev !== statOf(to)?.dev;
  if (paths.length === 0 || !cp || !existsSync(cp) || isFutile) return cloned;
  const batches = orElse(() => batchesOf(from, to, paths), []);
  await mapParallel(batches, async (batch) => {
    const first = batch[0]?.path ?? '';
    if (!makeWay(to, first, from)) return;
    const args = [...flags, ...batch.map(({ path }) => `./${posix.basename(path)}`), join(to, folderOf(first))];
    const { code } = await run(cp, args, { cwd: join(from, folderOf(first)), timeoutMs: DEADLINE_MS });
    // Another `cp` may be about to write into these.
    const shared = new Set(foldersAbove(first));
    for (const path of filesIn(batch)) {
      // After a failure any file may be half there. The ordinary copy makes it anew, or says why it cannot.
      if (code === 0) cloned.add(path);
      else removeInside(to, path, shared);
    }
  });
  return cloned;
}
