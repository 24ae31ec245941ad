// Turns a loss, a step or a run of steps into the changes that `planRevert` takes back.

import { foldersAbove } from '../../system/inside';
import type { History } from './history';
import type { Loss } from './loss';
import { changedBetween } from './parts';
import type { Change } from './revert';
import { byPath, contentsOf, NO_FILES, pathsOf, type State, skipOf } from './state';
import { type Present, type Step, statesAround } from './store';

export const pathTest = (wanted: string[]) => (path: string) =>
  wanted.length === 0 || ['.', ...foldersAbove(path), path].some((one) => wanted.includes(one));

/** What was in a stash entry is merged against that entry's base. */
function droppedEntries(history: History, step: Step, after: State, isWanted: (path: string) => boolean): Change[] {
  return (step.stashed ?? []).map(({ entry, part, files }) => {
    const base = { ...after, ...NO_FILES, parts: [part] };
    const paths = pathsOf(files).filter(isWanted);
    return { history, before: { ...base, files }, after: base, paths, entry, replacesAsIn: after };
  });
}

/** The lost files, and if `isWanted` says so, the committed ones that the same step deleted or emptied. */
export function changesOfLoss(present: Present, { step, files }: Loss, isWanted: (path: string) => boolean): Change[] {
  const { history } = present;
  const { before, after } = statesAround(present, step);
  const [saved, lost] = [contentsOf(step.was), new Set(pathsOf(files).filter(isWanted))];
  // The rebuilding of a folder may have been cut short.
  const unbuilt = step.now.gone ? present.state.deleted.filter((path) => !before.deleted.includes(path)) : [];
  const wiped = [...unbuilt, ...step.now.deleted, ...pathsOf(step.now.files.filter(({ blank }) => blank))];
  const along = wiped.filter((path) => !saved.has(path) && isWanted(path));
  const paths = [...[...lost].filter((path) => saved.has(path)), ...along];
  // What was only staged comes back as the file.
  const deleted = before.deleted.filter((path) => !lost.has(path));
  const source = {
    ...before,
    files: [...before.staged.filter(({ path }) => lost.has(path)), ...before.files],
    deleted,
  };
  const own = { history, before: source, after, paths, from: step.follows };
  return [own, ...droppedEntries(history, step, after, (path) => lost.has(path))];
}

/** All that changed from before the step `first` to the end of `last`. What was made is deleted. */
export async function changeOfSteps(present: Present, first: Step, last = first): Promise<Change> {
  const { history } = present;
  const { before, after: end } = statesAround(present, first);
  const after = last === first ? end : statesAround(present, last).after;
  const isUndo = first === last && first.by === 'undo';
  const made = byPath(after.files);
  // A file that no scan looked at before may have been there all along.
  const deletes = (path: string) => isUndo || !(made.get(path)?.singled || skipOf(before, path));
  const paths = isUndo ? first.changed : await changedBetween(history, before, after);
  return { history, before, after, paths, from: first.follows, deletes };
}

export const changesOfStash = (present: Present, step: Step): Change[] =>
  step.stashed ? droppedEntries(present.history, step, statesAround(present, step).after, () => true) : [];

/** What a checkpoint has saved, and as it was committed then, each file that is changed now or lies under `paths`. */
export async function changeSince(present: Present, step: Step, paths: string[]): Promise<Change> {
  const { history, state } = present;
  const { after: before } = statesAround(present, step);
  const changedNow = [...pathsOf(state.files), ...state.deleted];
  const committed = paths.length > 0 ? await changedBetween(history, before, state) : [];
  const isKnown = (path: string) => !skipOf(before, path);
  const all = new Set([...pathsOf(before.files), ...[...changedNow, ...committed].filter(isKnown)]);
  return { history, before, after: state, paths: [...all].filter(pathTest(paths)), from: step.id, replaces: true };
}
