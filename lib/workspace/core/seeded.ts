// Fingerprints of the files that treekeep or a set-up command put into a worktree. Unchanged, they are not work.
import { closeSync, openSync, readlinkSync, readSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Checkout } from '../../git/discover';
import { readRecord, updateRecord } from '../../state/records';
import { exists, statOf } from '../../system/files';
import { isObject } from '../../system/json';
import { realPath } from '../../system/paths';
import { is, shaped } from '../../system/shape';
import { clientMarker } from './model';

/** By path from the top of the checkout. While `stat` matches, the content need not be read. */
type Fingerprints = Record<string, { stat: string; content: string }>;

const seededFile = (dir: string) => join(dir, 'seeded.json');
const isFingerprint = shaped({ stat: is.text, content: is.text });
const isSeeded = shaped<{ files: Fingerprints }>({
  files: (files) => isObject(files) && Object.values(files).every(isFingerprint),
});
const read = (dir: string) => readRecord(seededFile(dir), isSeeded)?.files ?? {};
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

/** Adds `paths`, given from `root`, to the fingerprints kept in `dir`. */
export function recordSeeded(dir: string, root: string, paths: string[]): void {
  if (paths.length === 0) return;
  const added = paths.flatMap((path) => {
    const stat = statOf(join(root, path));
    return stat ? [[path, { stat: statKey(stat), content: contentKey(join(root, path), stat) }]] : [];
  });
  updateRecord(seededFile(dir), { files: { ...read(dir), ...Object.fromEntries(added) } });
}

export const everSeeded = (dir: string): Set<string> => new Set(Object.keys(read(dir)));

/** Returns a test for "seeded, and as it was". */
export function seededIn(dir: string, root: string): (path: string) => boolean {
  const files = read(dir);
  return (path) => {
    const known = Object.hasOwn(files, path) ? files[path] : undefined;
    const stat = known && statOf(join(root, path));
    return !!stat && (known.stat === statKey(stat) || known.content === contentKey(join(root, path), stat));
  };
}

/**
 * Claude Code keeps no record of what it copies or links into a worktree of its own making. Returns a test for "a link
 * to the same path in the main checkout, or a copy of what is there now".
 */
export function copiedByClient({ path: root, gitDir, repository }: Checkout): (path: string) => boolean {
  if (!exists(clientMarker(gitDir))) return () => false;
  return (path) => {
    const [file, original] = [join(root, path), join(repository.path, path)];
    const [stat, other] = [statOf(file), statOf(original)];
    if (stat?.isSymbolicLink() && readlinkSync(file) === original) return true;
    // Through a link, the original could be this very file.
    if (!stat || stat.size !== other?.size || realPath(original) !== original) return false;
    return contentKey(file, stat) === contentKey(original, other);
  };
}
