// A checkout's uncommitted files at one moment, and the difference between two such states. All paths are given from the
// top of the workspace.

import { posix } from 'node:path';
import { foldersAbove } from '../../system/inside';
import { among, type Checked, each, is, optional, shaped } from '../../system/shape';

export const isPlace = (place: unknown): place is string => place === '' || is.below(place);

export const isSavedFile = shaped({
  path: is.below,
  /** Git's id for its bytes, or for a link's target. */
  blob: is.oid,
  size: is.count,
  /** As `stat` gives it, with the type. */
  mode: is.count,
  /** While this matches, the file need not be read. */
  stat: optional(is.text),
  /** It has nothing in it but a line end. */
  blank: optional(is.boolean),
  /** Git has put the marks of a conflict into it. */
  conflicted: optional(is.boolean),
  /** It was last written by the command that began a merge or a rebase's step, which then stopped. */
  merged: optional(is.boolean),
  /** Set-up made it. */
  made: optional(is.boolean),
  ignored: optional(is.boolean),
  /** What wrote it last, if that was a call of an agent's. */
  by: optional(among('command', 'edit')),
  /** The turn whose calls have made all of its uncommitted change. */
  turn: optional(is.time),
  /** Its last change is of the kind that a running server makes: to a log, or to a database that it has open. */
  drifts: optional(is.boolean),
  /** It is older than the step that first saw it, as when an ignore rule has gone. */
  older: optional(is.boolean),
  /** It lies where a scan does not look, as in a cache, and is saved because an edit tool or an undo wrote it. */
  singled: optional(is.boolean),
});
export type SavedFile = Checked<typeof isSavedFile>;

/** One member or submodule. */
export const isSavedPart = shaped({
  place: isPlace,
  /** From the project's root, so that it moves with that. */
  commonDir: is.string,
  submodule: optional(is.boolean),
  head: optional(is.oid),
  branch: optional(is.text),
  target: optional(is.text),
  request: optional(is.boolean),
  /** The entries of the stash that belong to this checkout. */
  stashes: optional(each(is.oid)),
  /** How long the reflog of its HEAD was. */
  moves: optional(is.count),
  /** The commit that a merge or rebase under way was bringing in. */
  incoming: optional(is.oid),
});
export type SavedPart = Checked<typeof isSavedPart>;

export const isSkip = shaped({ path: is.text, why: is.text });
export type Skip = Checked<typeof isSkip>;

export const isState = shaped({
  name: is.text,
  /** From the project's root. */
  path: is.string,
  /** Its folder had gone. */
  gone: optional(is.boolean),
  /** Outer ones first. */
  parts: each(isSavedPart),
  skipped: each(isSkip),
  files: each(isSavedFile),
  /** What was staged and differed from the file. */
  staged: each(isSavedFile),
  /** Tracked files that were not there. */
  deleted: each(is.below),
  /** The folders around `files` that have an unusual mode. */
  folders: each(shaped({ path: is.below, mode: is.count })),
});
export type State = Checked<typeof isState>;

export const NO_FILES = { files: [], staged: [], deleted: [], folders: [], skipped: [] };

export const byPath = <T extends { path: string }>(items: T[] = []) => new Map(items.map((one) => [one.path, one]));

export const pathsOf = (items: { path: string }[]): string[] => items.map(({ path }) => path);

export const partOf = ({ parts }: State, path: string): SavedPart | undefined =>
  parts.findLast(({ place }) => !place || path.startsWith(`${place}/`));

/** For each path, the file; or what was staged, if that is all there was. */
export const contentsOf = ({ staged, files }: State) => byPath([...staged, ...files]);

/** The record of a skipped file, or of a skipped folder around it. The top folder is `./`. */
export function skipOf({ skipped }: Pick<State, 'skipped'>, path: string): Skip | undefined {
  const places = [path, ...[...foldersAbove(path), posix.dirname(path)].map((folder) => `${folder}/`)];
  return skipped.find((skip) => places.includes(skip.path));
}

type Item = string | Partial<SavedFile>;

/** `header` with each of the long lists made by `make`, which is given the way to that list in any state. */
function withLists(header: State, make: <T extends Item>(listOf: (state: State) => T[]) => T[]): State {
  const { name, path, gone, parts, skipped } = header;
  const [files, staged] = [make((state) => state.files), make((state) => state.staged)];
  const [deleted, folders] = [make((state) => state.deleted), make((state) => state.folders)];
  return { name, path, gone, parts, skipped, files, staged, deleted, folders };
}

const pathOfItem = (item: Item) => (typeof item === 'string' ? item : item.path);
const keyed = <T extends Item>(items: T[]) => new Map(items.map((item) => [pathOfItem(item), item]));

function isSame(a: Item, b?: Item): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return a === b;
  return a.blob === b.blob && a.mode === b.mode && a.conflicted === b.conflicted;
}

/** A step from one state to the next. Each side has only those entries of the long lists that the other lacks. */
export type Difference = { was: State; now: State };

export function differenceOf(before: State, after: State): Difference {
  const without = (state: State, other: State) =>
    withLists(state, (listOf) => {
      const others = keyed(listOf(other));
      return listOf(state).filter((item) => !isSame(item, others.get(pathOfItem(item))));
    });
  return { was: without(before, after), now: without(after, before) };
}

/** Whether the two states differ only in what spares reading and asking. */
export function isNoDifference({ was, now }: Difference): boolean {
  const essence = ({ parts, ...state }: State) =>
    JSON.stringify([state, parts.map(({ place, head, branch, stashes }) => [place, head, branch, stashes])]);
  return essence(was) === essence(now);
}

export const reversed = ({ was, now }: Difference): Difference => ({ was: now, now: was });

/** The state to which `differences` lead from `state`. A folder that has gone is empty, whatever came before. */
export function applied(state: State, differences: Difference[]): State {
  return withLists(differences.at(-1)?.now ?? state, (listOf) => {
    const all = keyed(listOf(state));
    for (const { was, now } of differences) {
      if (was.gone || now.gone) all.clear();
      for (const item of listOf(was)) all.delete(pathOfItem(item));
      for (const item of listOf(now)) all.set(pathOfItem(item), item);
    }
    return [...all.values()];
  });
}
