// Paths below a folder whose contents are not ours, such as a checkout: a link on the way could lead anywhere.
// Each `path` is given from `root`, with forward slashes.
import { mkdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { removeFile, removeIfEmpty } from './erase';
import { statOf } from './files';
import { copyTree } from './tree';

/** The folders on the way to `path`, outermost first. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) folders.push(path.slice(0, at));
  return folders;
}

/** Empty for what lies at the top. */
export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

/** The folders in which `paths` lie, each once. */
export const foldersOf = (paths: string[]): string[] => [
  // Neighbours usually follow each other, and comparing is quicker than hashing.
  ...new Set(paths.map(folderOf).filter((folder, at, all) => folder !== all[at - 1])),
];

/** Undefined also for what lies behind a link. */
export function statInside(root: string, path: string): Stats | undefined {
  const isOpen = foldersAbove(path).every((folder) => statOf(join(root, folder))?.isDirectory());
  return isOpen ? statOf(join(root, path)) : undefined;
}

/** Makes the folders on the way, with the modes that they have under `model`. False if a link or file is in the way. */
export function makeWay(root: string, path: string, model?: string): boolean {
  for (const folder of foldersAbove(path)) {
    const stat = statOf(join(root, folder));
    if (stat && !stat.isDirectory()) return false;
    const mode = model ? statOf(join(model, folder))?.mode : undefined;
    if (!stat) mkdirSync(join(root, folder), { recursive: true, mode: mode && mode | 0o700 });
  }
  return true;
}

/** Copies `path` from one root to another, unless something is there or in the way. Says whether it did. */
export function copyInside(from: string, to: string, path: string): boolean {
  if (!makeWay(to, path, from) || statOf(join(to, path))) return false;
  copyTree(join(from, path), join(to, path));
  return true;
}

/** Deletes a file or link, and the folders that this leaves empty, but for those to `keep`. */
export function removeInside(root: string, path: string, keep = new Set<string>()): void {
  const stat = statInside(root, path);
  if (!stat || stat.isDirectory()) return;
  removeFile(root, join(root, path));
  for (const folder of foldersAbove(path).reverse())
    if (keep.has(folder) || !removeIfEmpty(root, join(root, folder))) return;
}
