// Which files an undo brings back: those of the newest loss, or those of a checkpoint that the user names.
import { Refusal } from '../../system/errors';
import { exists } from '../../system/files';
import { foldersAbove } from '../../system/inside';
import { rawPath } from '../../system/raw-names';
import { type Loss, lossesIn } from './loss';
import { byPath, type Checkpoint, checkpointIds, type History, readCheckpoint, type Skip, type State } from './store';
import { fromCommits, fromHistory, type Wanted } from './write-back';

/** Whether a path is `wanted`, or lies below one that is. With none, every path is. */
export const pathTest = (wanted: string[]) => (path: string) =>
  wanted.length === 0 || ['.', ...foldersAbove(path), path].some((one) => wanted.includes(one));

export function namedCheckpoint(history: History | undefined, id: string, see: string): Checkpoint {
  const found = history && checkpointIds(history).includes(id) && readCheckpoint(history, id);
  if (found) return found;
  throw new Refusal(`there is no checkpoint ${id}`, `\`treekeep show ${see}\` lists those that there are.`);
}

/** The steps from the present back to the newest loss among `paths`, and whether there is an earlier one. */
export async function stepsBack(history: History, present: Checkpoint, paths: string[]) {
  const isWanted = pathTest(paths);
  const steps: Loss[] = [];
  let loss: Loss | undefined;
  for await (const step of lossesIn(history, present)) {
    const files = step.files.filter(({ path }) => isWanted(path));
    if (loss && files.length > 0) return { steps, loss, hasEarlier: true };
    if (!loss) steps.push(step);
    if (files.length > 0) loss = { ...step, files };
  }
  return { steps, loss, hasEarlier: false };
}

const wiped = ({ deleted, files }: State) => [...deleted, ...files.flatMap(({ path, blank }) => (blank ? path : []))];

/** The lost files, and the committed ones that were deleted or emptied along with them and still are. */
export async function filesOfLoss({ history, before, after, files }: Loss, present: State, paths: string[]) {
  const [dirty, then] = [new Set([...byPath(before.files).keys(), ...before.deleted]), new Set(wiped(after))];
  const isAlong = (path: string) => (after.gone || then.has(path)) && !dirty.has(path) && !isSkipped(before, path);
  const along = new Set(wiped(present).filter(isAlong).filter(pathTest(paths)));
  const committed = along.size > 0 ? await fromCommits(history, before, (path) => along.has(path)) : [];
  return [...committed, ...files.map((file) => fromHistory(history, file))];
}

const isSkipped = ({ skipped }: State, path: string) => skipped.some((one) => one.path === path);

/** What `source` has saved, and as it was committed then, each file that is changed now or is named in `paths`. */
export async function filesAt(history: History, source: State, present: State, paths: string[]): Promise<Wanted[]> {
  const isWanted = pathTest(paths);
  const dirty = new Set([...byPath(source.files).keys(), ...source.deleted]);
  const changed = new Set([...byPath(present.files).keys(), ...present.deleted]);
  const isCommitted = (path: string) =>
    isWanted(path) && !dirty.has(path) && !isSkipped(source, path) && (paths.length > 0 || changed.has(path));
  const saved = source.files.filter(({ path }) => isWanted(path)).map((file) => fromHistory(history, file));
  return [...(await fromCommits(history, source, isCommitted)), ...saved];
}

/** What these checkpoints skipped, and is not there now. */
export const goneUnsaved = (top: string, checkpoints: State[]): Skip[] =>
  [...byPath(checkpoints.flatMap(({ skipped }) => skipped).reverse()).values()].filter(
    ({ path }) => !exists(rawPath(top, path)),
  );
