// Moves the histories of format version 2 out of the project's store. There, each checkpoint listed all of its files.

import type { Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readIfWhole } from '../../state/records';
import { eraseTree, linkOnTheWay, removeFile, removeIfEmpty } from '../../system/erase';
import { orElse } from '../../system/errors';
import { exists, namesIn, pathsIn, readText, renamePath, statOf, syncPath } from '../../system/files';
import { isOwnedByUs } from '../../system/ownership';
import { type Checked, each, is, optional, shaped } from '../../system/shape';
import { copyTree, syncTree } from '../../system/tree';
import { writeAtomic } from '../../system/write';
import { homeOfStore, type Project } from '../core/model';
import { checkpointsHome, type History, historyNamed, makePrivateDir, POINTER } from './history';
import { differenceOf, isPlace, isState, NO_FILES, pathsOf, type State } from './state';
import { ASKED, type Present, type Step, stepFile, writeSnapshot, writeStep } from './store';

const isOldCheckpoint = shaped({
  at: is.time,
  follows: optional(is.text),
  lost: each(is.below),
  dropped: each(shaped({ place: isPlace, commit: is.oid })),
});

const oldDir = ({ store }: Project) => join(store, 'checkpoints');

/** Those of other users are theirs to move. */
export function oldHistories(project: Project): string[] {
  const isOwn = (stat?: Stats) => stat?.isDirectory() && isOwnedByUs(stat);
  return orElse(() => (linkOnTheWay(homeOfStore(project), oldDir(project)) ? [] : pathsIn(oldDir(project))), []).filter(
    (dir) => isOwn(statOf(dir)),
  );
}

function stepTo(old: State & Checked<typeof isOldCheckpoint>, id: string, last?: Present): Step {
  const { was, now } = differenceOf(last?.state ?? { ...old, ...NO_FILES }, old);
  const changed = last ? [...new Set([was, now].flatMap((side) => [...pathsOf(side.files), ...side.deleted]))] : [];
  const [{ at, dropped }, follows] = [old, last?.step.id];
  const about = { changed, lost: old.follows === follows ? old.lost : [], dropped, fileCount: old.files.length };
  return { id, at, follows, ...ASKED, turn: last?.step.turn ?? at, was, now, ...about, written: 0 };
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
    if (old) last = { history, state: old, step: stepTo(old, id, last) };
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
