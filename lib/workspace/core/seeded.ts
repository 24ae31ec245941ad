// Which files can be had again: copies of what the main checkout has, and what set-up made, by their fingerprints.
import { closeSync, openSync, readlinkSync, readSync, type Stats } from 'node:fs';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { readRecord, updateRecord } from '../../state/records';
import { orElse } from '../../system/errors';
import { entriesIn, statOf } from '../../system/files';
import { foldersAbove, foldersOf } from '../../system/inside';
import { isObject } from '../../system/json';
import { comparable, realPath, samePath } from '../../system/paths';
import { type Checked, each, is, optional, shaped } from '../../system/shape';

const isFingerprint = shaped({
  /** While this matches, the content need not be read. */
  stat: is.text,
  content: is.text,
  /** The content that was copied from the main checkout, if it came from there. */
  original: optional(is.text),
  /** Set-up made it. Format 1 has neither this nor `original`. */
  made: optional(is.boolean),
});

/** Paths are given from the top of the checkout. */
const isSeeded = shaped({
  files: (files: unknown): files is Record<string, Checked<typeof isFingerprint>> =>
    isObject(files) && Object.values(files).every(isFingerprint),
  /** All that was copied or linked in, with or without a fingerprint. */
  copied: optional(each(is.text)),
});

const seededFile = (dir: string) => join(dir, 'seeded.json');
const read = (dir: string): Checked<typeof isSeeded> => readRecord(seededFile(dir), isSeeded) ?? { files: {} };
const statKey = ({ size, mtimeMs, ctimeMs }: Stats) => `${size}:${mtimeMs}:${ctimeMs}`;

/** Equal for files of one content and mode, and for links to one place. */
export function contentKey(file: string, stat: Stats): string {
  if (stat.isSymbolicLink()) return `link:${readlinkSync(file)}`;
  if (!stat.isFile()) return 'special';
  const hash = (require('node:crypto') as typeof import('node:crypto')).createHash('sha256');
  const buffer = Buffer.allocUnsafe(Math.min(stat.size + 1, 1 << 20));
  const fd = openSync(file, 'r');
  try {
    for (let count = readSync(fd, buffer); count > 0; count = readSync(fd, buffer))
      hash.update(buffer.subarray(0, count));
  } finally {
    closeSync(fd);
  }
  return `${(stat.mode & 0o777).toString(8)}:${hash.digest('base64')}`;
}

/** The links among `paths`. Listing their folders is much quicker than a look at each. */
function linksAmong(root: string, paths: string[]): Set<string> {
  const links = foldersOf(paths).flatMap((folder) =>
    entriesIn(join(root, folder))
      .filter((entry) => entry.isSymbolicLink())
      .map(({ name }) => posix.join(folder, name)),
  );
  // The disk may spell a name in another case.
  const found = new Set(links.map((path) => comparable(path)));
  return new Set(found.size > 0 ? paths.filter((path) => found.has(comparable(path))) : []);
}

/** Reading each file of a large folder would take longer than copying it. */
const MOST_FINGERPRINTS = 300;

/** The copies that get a fingerprint: links, and the outermost files, as those are the ones that set-up changes. */
function worthFingerprinting(root: string, paths: string[]): Set<string> {
  if (paths.length <= MOST_FINGERPRINTS) return new Set(paths);
  const byDepth = paths.map((path) => ({ path, depth: foldersAbove(path).length })).sort((a, b) => a.depth - b.depth);
  return new Set([...byDepth.slice(0, MOST_FINGERPRINTS).map(({ path }) => path), ...linksAmong(root, paths)]);
}

/** Adds `paths`, given from `root`, to the record kept in `dir`. A copy that set-up changes stays a copy. */
export function recordSeeded(dir: string, root: string, paths: string[], by: 'copying' | 'set-up'): void {
  if (paths.length === 0) return;
  const record = read(dir);
  const [files, copied] = [new Map(Object.entries(record.files)), new Set(record.copied)];
  const known = by === 'copying' ? worthFingerprinting(root, paths) : undefined;
  for (const path of paths) {
    if (known) {
      files.delete(path);
      copied.add(path);
    }
    // A copy without a fingerprint is kept unless it equals its original.
    const stat = (known ? known.has(path) : files.has(path) || !copied.has(path)) && statOf(join(root, path));
    if (!stat) continue;
    const content = contentKey(join(root, path), stat);
    const original = known ? content : files.get(path)?.original;
    files.set(path, { stat: statKey(stat), content, ...(original ? { original } : { made: true }) });
  }
  updateRecord(seededFile(dir), { files: Object.fromEntries(files), ...(copied.size > 0 && { copied: [...copied] }) });
}

interface SourceScope {
  /** Where the files are, and where they were before they went to the trash. */
  root: string;
  home: string;
  /** The folders that hold their fingerprints. */
  records: string[];
  /** None for the top of a plain folder. */
  main?: string;
  /** Takes a large file for a copy by its size and time. That is too weak a proof for deleting anything. */
  quick?: boolean;
}

const LARGE_BYTES = 1 << 20;
const withoutMode = (content: string) => content.slice(content.indexOf(':'));

/** Whether the main checkout has this file's bytes at the same path, or the `included` ones, or is where it links to. */
function isCopy({ root, home, main, quick }: SourceScope, path: string, included?: string): boolean {
  if (!main) return false;
  const [file, original] = [join(root, path), join(main, path)];
  const other = statOf(original);
  if (!other) return false;
  const stat = statOf(file);
  if (stat?.isSymbolicLink()) {
    const target = resolve(dirname(join(home, path)), readlinkSync(file));
    return samePath(join(realPath(dirname(target)), basename(target)), original);
  }
  // Through a link, the original could be this very file.
  if (!stat?.isFile() || !other.isFile() || (!included && stat.size !== other.size) || realPath(original) !== original)
    return false;
  if (quick && stat.size > LARGE_BYTES && Math.abs(stat.mtimeMs - other.mtimeMs) < 1) return true;
  return withoutMode(included ?? contentKey(file, stat)) === withoutMode(contentKey(original, other));
}

/** Where a file can be had again: it is a copy, or as set-up left it. Undefined if it exists only here. */
export type SourceTest = (path: string, how: 'tracked' | 'untracked' | 'ignored') => 'copy' | 'set-up' | undefined;

export function sourceTest(scope: SourceScope): SourceTest {
  const files = new Map(scope.records.flatMap((dir) => Object.entries(read(dir).files)));
  const asSeeded = (path: string) => {
    const [known, file] = [files.get(path), join(scope.root, path)];
    const stat = known && statOf(file);
    return stat && (known.stat === statKey(stat) || known.content === contentKey(file, stat)) ? known : undefined;
  };
  return (path, how) => {
    const known = asSeeded(path);
    // Format 1 does not tell a copy from set-up's output, but only ignored files were ever copied.
    if (known?.made ?? (known && !known.original && how !== 'ignored')) return 'set-up';
    if (known?.content.startsWith('link:')) return 'copy';
    const included = known?.original === known?.content ? undefined : known?.original;
    // An original that cannot be read proves nothing.
    if (how === 'tracked' || !orElse(() => isCopy(scope, path, included), false)) return undefined;
    return included ? 'set-up' : 'copy';
  };
}
