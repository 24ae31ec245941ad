// Carries out the edits of an undo. It overwrites or deletes a file only if that can be had again.

import { chmodSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { databaseOf } from '../../system/databases';
import { removeFile } from '../../system/erase';
import { causeOf, orElse, Refusal } from '../../system/errors';
import { statOf } from '../../system/files';
import { foldersAbove, makeWay, removeInside } from '../../system/inside';
import { by, groupBy } from '../../system/lists';
import { handBack } from '../../system/ownership';
import { rawPath } from '../../system/raw-names';
import { isLink, type Version } from './parts';
import { CONFLICT, digitsOf, type Edit, type Left, versionOnDisk } from './revert';
import { pathsOf } from './state';

const draftBeside = (path: string) => posix.join(posix.dirname(path), '.treekeep-undo.tmp');

/** `check` runs just before the file is replaced. */
export function writeOne(top: string, path: string, version: Version, check?: () => void): void {
  const bytes = version.read();
  if (!makeWay(top, path)) throw new Refusal('a file or link stands where its folder was');
  if (statOf(rawPath(top, path))?.isDirectory()) throw new Refusal('a folder is in its place');
  const draft = join(top, draftBeside(path));
  removeFile(top, draft);
  try {
    if (isLink(version)) symlinkSync(bytes, draft);
    else {
      writeFileSync(draft, bytes, { flag: 'wx', mode: 0o600 });
      chmodSync(draft, version.mode & 0o7777);
    }
    check?.();
    renameSync(draft, rawPath(top, path));
  } finally {
    removeFile(top, draft);
  }
}

export interface WriteJob {
  top: string;
  /** Makes sure that a file can be had again as it is now, or throws. */
  secure(path: string, present: Version): void;
  /** The folders that stay even if they end up empty. */
  keptFolders: string[];
}

/** Returns the edits that were made, those that had to be left, and the folders around them that were there before. */
export function writeBack({ top, secure, keptFolders }: WriteJob, edits: Edit[]) {
  const folders = [...new Set(edits.flatMap(({ path }) => foldersAbove(path)))];
  const found = folders.flatMap((path) => {
    const stat = statOf(join(top, path));
    return stat?.isDirectory() ? { path, mode: stat.mode & 0o7777 } : [];
  });
  const existed = pathsOf(found);
  const requireUnchanged = ({ path, present, change }: Edit) => {
    if (versionOnDisk(top, path, digitsOf(change.before, path))?.blob !== present?.blob) throw new Refusal(CONFLICT);
  };
  const kept = new Set(keptFolders);
  const [done, left]: [Edit[], Left[]] = [[], []];
  // Deletions come first, since a file may have to take the place of a folder.
  const ordered = [...edits.filter(({ next }) => !next), ...edits.filter(({ next }) => next)];
  for (const unit of groupBy(ordered, ({ path }) => databaseOf(path)).values()) {
    try {
      // All that is likely to fail comes before the first write, so that a database is not left half written.
      for (const edit of unit.length > 1 ? unit : []) {
        requireUnchanged(edit);
        edit.next?.read();
      }
      for (const { path, present } of unit) if (present) secure(path, present);
      for (const edit of unit) {
        const { path, next } = edit;
        if (next) writeOne(top, path, next, () => requireUnchanged(edit));
        else {
          requireUnchanged(edit);
          renameSync(rawPath(top, path), join(top, draftBeside(path)));
          removeInside(top, draftBeside(path), kept);
        }
        done.push(edit);
      }
    } catch (error) {
      for (const edit of unit)
        if (!done.includes(edit)) left.push({ path: edit.path, change: edit.change, why: causeOf(error) });
    }
  }
  const wasThere = new Set(existed);
  const made = new Set(folders.filter((folder) => !wasThere.has(folder) && statOf(join(top, folder))?.isDirectory()));
  // Last, since a folder may be read-only.
  for (const { before } of new Set(done.map(({ change }) => change)))
    for (const { path, mode } of before.folders) if (made.has(path)) chmodSync(join(top, path), mode);
  handBack(top, [...made, ...pathsOf(done.filter(({ next }) => next))], 0);
  const removedFolders = found.filter(({ path }) => !orElse(() => statOf(join(top, path))?.isDirectory()));
  return { done: done.sort(by('path')), left, existed, removedFolders };
}
