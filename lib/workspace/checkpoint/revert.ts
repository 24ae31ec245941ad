// The one mechanism behind every undo. It works out, file by file and three-way, what taking some changes back would
// make of the files as they are now. It writes nothing.

import { join } from 'node:path';
import { blobId, contentAt, mergedText } from '../../git/contents';
import { databaseOf, withSideFiles } from '../../system/databases';
import { causeOf, orElse, Refusal } from '../../system/errors';
import { exists, statOf } from '../../system/files';
import { foldersAbove } from '../../system/inside';
import { CHECKPOINT_LIMITS } from '../../system/limits';
import { by, groupBy, mapParallel, once, together } from '../../system/lists';
import { filesOpenForWriting } from '../../system/open-files';
import { rawPath } from '../../system/raw-names';
import type { History } from './history';
import { isLink, kindOf, type Version, versionsAt } from './parts';
import { NOT_YET } from './save';
import { byPath, type Skip, type State, skipOf } from './state';

export interface Change {
  history: History;
  before: State;
  after: State;
  paths: string[];
  /** The checkpoint that has the files as they were before. */
  from?: string;
  /** The stash entry that has them, if that is where they were. */
  entry?: string;
  /** Whether a file that the change made goes. Without this, nothing is deleted. */
  deletes?(path: string): boolean;
  /** It was an undo, of which all is known. */
  isExact?: boolean;
  /** What is there now is replaced, and not merged. */
  replaces?: boolean;
  /** After a conflict, a file is replaced if it is still as it was in this state. */
  replacesAsIn?: State;
}

/** What becomes of one file. An absent version is no file. */
export interface Edit {
  path: string;
  present?: Version;
  next?: Version;
  change: Change;
}

/** `isReplaceable`: the old version is at hand, and the user may have it written all the same. */
export type Left = Skip & { change: Change; isReplaceable?: boolean };

export const CONFLICT = 'it has been changed since';
const UNKNOWN = 'no checkpoint has it as it was before';
const OPEN = 'a process has it open, or had when it was killed';
const LARGE = 'it is large, and was not saved right after that step';

/** A folder counts as no file, and so does what lies behind a link. */
export function versionOnDisk(top: string, path: string, digits: number): Version | undefined {
  const isOpen = foldersAbove(path).every((folder) => statOf(join(top, folder))?.isDirectory());
  const stat = isOpen ? statOf(rawPath(top, path)) : undefined;
  if (!stat || stat.isDirectory()) return undefined;
  if (!stat.isFile() && !stat.isSymbolicLink()) throw new Refusal('a special file is in its place');
  if (stat.size > CHECKPOINT_LIMITS.fileBytes) throw new Refusal('what is there now is too large to be saved first');
  const read = () => contentAt(rawPath(top, path)).bytes;
  return { blob: blobId(read(), digits), mode: stat.mode, read };
}

export const digitsOf = ({ parts }: State, path: string): number =>
  parts.findLast(({ place }) => path.startsWith(place))?.head?.length ?? 40;

const hasSameMode = (a: Version, b: Version) =>
  a.isCommitted || b.isCommitted ? kindOf(a) === kindOf(b) : a.mode === b.mode;

const isSame = (a?: Version, b?: Version) => (a && b ? a.blob === b.blob && hasSameMode(a, b) : a === b);

/** What a file was before and after a change, and is now. */
type Sides = { path: string; before?: Version; after?: Version; present?: Version; isOpen(): boolean };

/** Throws if the later changes do not merge. */
async function merged({ before, after, present }: Sides, isText: boolean): Promise<Version | undefined> {
  if (!before || !after || !present) {
    if (isSame(present, after) || isSame(present, before)) return before;
    throw new Refusal(CONFLICT);
  }
  const mode = hasSameMode(present, after) && !hasSameMode(present, before) ? before.mode : present.mode;
  if (present.blob === after.blob) return { ...before, mode, isCommitted: false };
  if ([after.blob, present.blob].includes(before.blob)) return { ...present, mode };
  const mayMerge = isText && ![before, after, present].some(isLink);
  const bytes = mayMerge && (await mergedText({ ours: present.read(), base: after.read(), theirs: before.read() }));
  if (!bytes) throw new Refusal(CONFLICT);
  return { blob: blobId(bytes, present.blob.length), mode, read: () => bytes };
}

/**
 * What one file is to be, or a database and its side files. Those are written all together or not at all, since SQLite
 * would apply a side file to a database of another time, and ruin it.
 */
async function revertedUnit(unit: Sides[], change: Change, asIn?: Map<string, Version>) {
  const isDatabase = unit.length > 1;
  const isKept = ({ path, before, present }: Sides) => present && !before && !change.deletes?.(path);
  const isUnknown = ({ path, before }: Sides) =>
    (!before || before.isCommitted) && change.before.skipped.some((skip) => skip.path === path);
  const isUnseen = (sides: Sides) =>
    change.deletes && sides.after && !sides.before && (isKept(sides) || skipOf(change.before, sides.path));
  if (!change.isExact && unit.some((sides) => isUnknown(sides) || isUnseen(sides))) throw new Refusal(UNKNOWN);
  if (!isDatabase && unit.some(isKept)) return [];
  const isCareful = change.deletes && !change.isExact;
  if (isCareful && unit.some(({ path }) => skipOf(change.after, path)?.why === NOT_YET)) throw new Refusal(LARGE);
  const results = await mapParallel(unit, async (sides) => {
    const { path, before, present } = sides;
    const isFree = change.replaces || (change.after.gone && !present) || (isDatabase && path.endsWith('-shm'));
    const next = isFree
      ? before
      : await merged(sides, !isDatabase).catch((error) => {
          if (asIn && isSame(present, asIn.get(path))) return before;
          throw error;
        });
    if (isDatabase && next?.blob !== before?.blob) throw new Refusal(CONFLICT);
    return { path, next, differs: !isSame(next, present) };
  });
  if (!results.some(({ path, differs }) => differs && !(isDatabase && path.endsWith('-shm')))) return [];
  // The process would go on writing into a file that has no name. That is the lesser harm if the file was emptied.
  const isInUse = ({ path, present, isOpen }: Sides) => present && ((isDatabase && path.endsWith('-shm')) || isOpen());
  if (isCareful && unit[0]?.present && unit.some(isInUse)) throw new Refusal(OPEN);
  if (unit.some(isKept)) throw new Refusal('its database has a side file of another time, or is in use');
  return results;
}

/** Takes back `changes`, which are given newest first. A file that does not merge cleanly is `left` from there on. */
export async function planRevert(top: string, changes: Change[]): Promise<{ edits: Edit[]; left: Left[] }> {
  const [edits, left] = [new Map<string, Edit>(), new Map<string, Left>()];
  const open = once(() => new Set(orElse(filesOpenForWriting, [])));
  for (const change of changes) {
    const { history, before, after, replacesAsIn } = change;
    const [earlier, later] = [byPath(before.files), byPath(after.files)];
    const isThere = (path: string) => earlier.has(path) || later.has(path) || orElse(() => exists(rawPath(top, path)));
    const units = [...groupBy(change.paths, databaseOf)].map(([name, paths]) => {
      return {
        paths,
        members: withSideFiles(name).filter((path) => path === name || paths.includes(path) || isThere(path)),
      };
    });
    const all = units.flatMap(({ members }) => members);
    const [then, since, asIn] = await together([
      versionsAt(history, before, all),
      change.replaces ? undefined : versionsAt(history, after, all),
      replacesAsIn && versionsAt(history, replacesAsIn, all),
    ]);
    await mapParallel(
      units.filter(({ paths }) => !paths.some((path) => left.has(path))),
      async ({ paths, members }) => {
        try {
          const unit = members.map((path): Sides => {
            const present = edits.has(path) ? edits.get(path)?.next : versionOnDisk(top, path, digitsOf(before, path));
            return {
              path,
              before: then.get(path),
              after: since?.get(path),
              present,
              isOpen: () => !later.get(path)?.blank && open().has(join(top, path)),
            };
          });
          const existing = unit.filter((sides) => sides.before || sides.after || sides.present);
          for (const { path, next } of await revertedUnit(existing, change, asIn)) {
            const { present } = edits.get(path) ?? unit.find((one) => one.path === path) ?? {};
            if (present || next) edits.set(path, { path, present, next, change });
            else edits.delete(path);
          }
        } catch (error) {
          // What a server has gone on writing is nobody's work.
          if (change.deletes && members.length === 1 && later.get(paths[0] ?? '')?.drifts) return;
          const why = causeOf(error);
          for (const path of paths)
            left.set(path, {
              path,
              why,
              change,
              isReplaceable: then.has(path) && [CONFLICT, OPEN, LARGE].includes(why),
            });
        }
      },
    );
  }
  return { edits: [...edits.values()].sort(by('path')), left: [...left.values()].sort(by('path')) };
}
