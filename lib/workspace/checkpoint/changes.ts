// Turns a loss, a step or a run of steps into the changes that `planRevert` takes back.

import { posix } from 'node:path';
import { foldersAbove } from '../../system/inside';
import type { History } from './history';
import type { Loss } from './loss';
import { changedBetween } from './parts';
import type { Change } from './revert';
import { NOT_YET } from './save';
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

/** The changes of `paths` in a run of steps that follow each other, newest first, and of the stash entries that they dropped. */
function changesIn(present: Present, run: Step[], paths: string[], more: Partial<Change> = {}): Change[] {
  const [{ history }, [last], first] = [present, run, run.at(-1)];
  if (!first || !last) return [];
  const { before, after: next } = statesAround(present, first);
  const after = last === first ? next : statesAround(present, last).after;
  const [wanted, lost] = [new Set(paths), new Set(run.flatMap((step) => step.lost))];
  // What was only staged comes back as the file.
  const staged = byPath(before.staged.filter(({ path }) => lost.has(path)));
  const source = {
    ...before,
    files: [...staged.values(), ...before.files],
    deleted: before.deleted.filter((path) => !staged.has(path)),
  };
  const inFiles = new Set([
    ...run.flatMap((step) => [...step.changed, ...waitingIn(step)]),
    ...staged.keys(),
    ...(after.gone ? paths : []),
  ]);
  const own = {
    history,
    before: source,
    after,
    paths: paths.filter((path) => inFiles.has(path)),
    from: first.follows,
    ...more,
  };
  return [own, ...run.flatMap((step) => droppedEntries(history, step, after, (path) => wanted.has(path)))];
}

/** The lost files, and the committed ones that the same step deleted or emptied, as far as they are wanted. */
export function changesOfLoss(present: Present, { step, files }: Loss, isWanted: (path: string) => boolean): Change[] {
  const { was, now } = step;
  const saved = contentsOf(was);
  // The rebuilding of a folder may have been cut short.
  const unbuilt = now.gone ? present.state.deleted.filter((path) => !was.deleted.includes(path)) : [];
  const wiped = [...unbuilt, ...now.deleted, ...pathsOf(now.files.filter(({ blank }) => blank))];
  return changesIn(present, [step], [...pathsOf(files), ...wiped.filter((path) => !saved.has(path))].filter(isWanted));
}

/** The large files that a step has changed, but left for a later one to save. */
const waitingIn = ({ was, now }: Step) =>
  pathsOf(now.skipped.filter((skip) => skip.why === NOT_YET && !skipOf(was, skip.path)));

/** What else changed while an edit tool ran was somebody else's doing. */
function ownPaths(step: Step): string[] {
  const { by, changed, edited = [], lost, isUnsure, now } = step;
  if (isUnsure) return [...lost, ...now.deleted];
  return [
    ...(by === 'edit' ? changed.filter((path) => edited.includes(path)) : [...changed, ...waitingIn(step)]),
    ...lost,
  ];
}

/** All that a run of steps has done, as far as it is wanted. What they made is deleted. */
export function changesOfSteps(present: Present, run: Step[], isWanted: (path: string) => boolean): Change[] {
  const paths = [...new Set(run.flatMap(ownPaths))].filter(isWanted);
  if (run[0]?.by === 'undo') return changesIn(present, run, paths, { deletes: () => true, isExact: true });
  const [firstSeen, removed] = [byPath(run.flatMap(({ now }) => now.files)), new Set<string>()];
  for (const { was, now } of run)
    for (const path of [...pathsOf(was.files), ...now.deleted]) removed.add(posix.basename(path));
  // A file that no scan had seen may have been there all along. One that came with a moved folder is old too, but no such file.
  const deletes = (path: string, file = firstSeen.get(path)) =>
    !file?.singled && (!file?.older || removed.has(posix.basename(path)));
  return changesIn(present, run, paths, { deletes });
}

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
