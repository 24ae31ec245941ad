// Moves the histories of format version 2 out of the project's store. There, each checkpoint listed all of its files.

import type { Stats } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { STASH } from '../../git/refs';
import { readIfWhole } from '../../state/records';
import { databaseOf } from '../../system/databases';
import { eraseTree, linkOnTheWay, removeFile, removeIfEmpty } from '../../system/erase';
import { orElse } from '../../system/errors';
import { exists, namesIn, pathsIn, readText, renamePath, statOf, syncPath } from '../../system/files';
import { isOwnedByUs } from '../../system/ownership';
import { type Checked, each, is, optional, shaped } from '../../system/shape';
import { copyTree, syncTree } from '../../system/tree';
import { writeAtomic } from '../../system/write';
import { homeOfStore, type Project } from '../core/model';
import { checkpointsHome, type History, historyNamed, makePrivateDir, POINTER } from './history';
import {
  byPath,
  differenceOf,
  isPlace,
  isState,
  NO_FILES,
  pathsOf,
  type SavedFile,
  type SavedPart,
  type State,
} from './state';
import { ASKED, type Present, stepFile, writeSnapshot, writeStep } from './store';

const isOldCheckpoint = shaped({
  at: is.time,
  follows: optional(is.text),
  lost: each(is.below),
  dropped: each(shaped({ place: isPlace, commit: is.oid })),
  /** These are lost once their entry, the newest `stash` of a part, is dropped. */
  stashed: each(is.below),
});

const oldDir = ({ store }: Project) => join(store, 'checkpoints');

/** Those of other users are theirs to move. */
export function oldHistories(project: Project): string[] {
  const isOwn = (stat?: Stats) => stat?.isDirectory() && isOwnedByUs(stat);
  return orElse(() => (linkOnTheWay(homeOfStore(project), oldDir(project)) ? [] : pathsIn(oldDir(project))), []).filter(
    (dir) => isOwn(statOf(dir)),
  );
}

type Old = State & Checked<typeof isOldCheckpoint>;

/** A database that was skipped kept its earlier version, but its side files did not, and would ruin that. */
function withWholeDatabases(old: Old, last?: State): Old {
  const skipped = new Set(old.skipped.map(({ path }) => databaseOf(path)));
  const isSkipped = ({ path }: SavedFile) => skipped.has(databaseOf(path));
  const known = byPath(last?.files);
  const earlier = [...known.values()].filter((file) => isSkipped(file) && known.has(databaseOf(file.path)));
  return { ...old, files: [...old.files.filter((file) => !isSkipped(file)), ...earlier] };
}

function presentAfter(history: History, found: Old, id: string, last?: Present): Present {
  const state = withWholeDatabases(found, last?.state);
  const { was, now } = differenceOf(last?.state ?? { ...state, ...NO_FILES }, state);
  const changed = last ? [...new Set([was, now].flatMap((side) => [...pathsOf(side.files), ...side.deleted]))] : [];
  const [{ at, dropped, parts, stashed }, follows] = [found, last?.step.id];
  const isInStash = (part: SavedPart & { stash?: string }) =>
    part.stash && readText(resolve(history.project.root, part.commonDir, 'logs', STASH))?.includes(part.stash);
  const lost = found.follows === follows ? [...found.lost, ...(parts.some(isInStash) ? [] : stashed)] : [];
  const step = {
    id,
    at,
    follows,
    ...ASKED,
    turn: last?.step.turn ?? at,
    was,
    now,
    changed,
    lost,
    dropped,
    fileCount: state.files.length,
    written: 0,
  };
  return { history, state, step };
}

function convert(from: string, history: History): void {
  eraseTree(checkpointsHome(), history.dir);
  makePrivateDir(join(history.dir, 'steps'));
  for (const name of ['blobs', 'trashed.json'].filter((one) => exists(join(from, one))))
    copyTree(join(from, name), join(history.dir, name), { link: true });
  const numbers = namesIn(from).flatMap((name) => (/^\d+\.json$/.test(name) ? Number.parseInt(name, 10) : []));
  let last: Present | undefined;
  for (const id of numbers.sort((a, b) => a - b).map(String)) {
    const old = readIfWhole(join(from, `${id}.json`), (value) => isOldCheckpoint(value) && isState(value));
    if (old) last = presentAfter(history, old, id, last);
    if (old && last) writeStep(history, last.step);
    // It comes along as it is, and so keeps the contents from being deleted.
    else copyTree(join(from, `${id}.json`), stepFile(history, id));
  }
  if (last) writeSnapshot(last);
  syncTree(history.dir);
}

const MOVED = '.moved';

/** After a kill it goes on where it was: the old folder is renamed only once its copy is whole and on the disk. */
export function migrateHistories(project: Project): void {
  for (const found of oldHistories(project)) {
    const id = basename(found, MOVED);
    const [copy, aside] = [historyNamed(project, `${id}.new`), join(oldDir(project), id + MOVED)];
    if (found !== aside) {
      convert(found, copy);
      renamePath(found, aside);
    }
    // An old program that was still running may have begun the history again.
    const { dir } = historyNamed(project, id);
    if (exists(copy.dir))
      renamePath(copy.dir, exists(dir) && !removeIfEmpty(dirname(dir), dir) ? `${dir}-${Date.now()}` : dir);
    syncPath(dirname(dir));
    const [pointer, moved] = [join(project.store, POINTER), join(dirname(dir), POINTER)];
    if (readText(pointer)?.includes(`"${id}"`)) {
      if (!exists(moved)) writeAtomic(moved, readText(pointer) ?? '', { sync: true });
      removeFile(project.store, pointer);
    }
    eraseTree(homeOfStore(project), aside);
    removeIfEmpty(project.store, oldDir(project));
  }
}
