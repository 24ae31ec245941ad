// What an agent or a tool destroys in the course of its work. That is no loss, or none that the model need hear of.

import { posix } from 'node:path';
import { orElse } from '../../system/errors';
import { exists } from '../../system/files';
import { statInside } from '../../system/inside';
import { once } from '../../system/lists';
import { rawPath } from '../../system/raw-names';
import { isPrecious } from '../inspect/caches';
import { type History, topOf } from './history';
import { endsOf, namesOf } from './named';
import { byPath, type Difference, pathsOf, type SavedFile, type State } from './state';
import type { Cause } from './store';

/** What an agent has done since the last checkpoint. */
export interface Deeds {
  cause: Cause;
  commands: string[];
  /** The files of its edit tools, from the top of the workspace. */
  edited: string[];
}

/** With what has come of them. */
export interface Outcome extends Deeds {
  history: History;
  after: State;
  difference: Difference;
  changed: string[];
}

const isReplaceable = ({ path, ignored }: SavedFile) => ignored && !isPrecious(posix.basename(path));

const isGenerated = (file: SavedFile) => isReplaceable(file) && file.by === 'command';

const topFolderOf = ({ path }: SavedFile) => path.slice(0, path.indexOf('/') + 1);

const folderAndEnding = ({ path }: SavedFile) => `${posix.dirname(path)}/${posix.extname(path)}`;

/** The tests for a file whose place a build or a watcher has filled anew. */
function outputTests({ difference: { was, now } }: Outcome) {
  const [written, old] = [now.files.filter(({ ignored, blank }) => ignored && !blank), byPath(was.files)];
  const built = new Set(written.filter(({ by, drifts }) => by && !drifts).map(topFolderOf));
  const made = new Set(written.filter(({ path }) => !old.has(path)).map(folderAndEnding));
  return {
    isRebuilt: (file: SavedFile) => isGenerated(file) && built.has(topFolderOf(file)),
    hasSuccessor: (file: SavedFile) => isReplaceable(file) && file.by !== 'edit' && made.has(folderAndEnding(file)),
  };
}

/** `untold` are losses that an undo brings back, but that the agent has most likely meant. */
export function withoutRoutine(job: Outcome, vanished: SavedFile[]) {
  const { history, after, changed, commands, edited, cause } = job;
  if (vanished.length === 0 || after.gone) return { lost: vanished, untold: [] };
  const top = topOf(history, after);
  const names = namesOf(commands, edited, top, pathsOf(vanished));
  const { isRebuilt, hasSuccessor } = outputTests(job);
  const isOfThisTurn = ({ turn }: SavedFile) => !!turn && turn === cause.turn;
  const isDeleted = ({ path }: SavedFile) => !after.deleted.includes(path) && !exists(rawPath(top, path));
  const isScratch = (file: SavedFile) => isOfThisTurn(file) && names.deletes(file.path) && isDeleted(file);
  const isOutput = (file: SavedFile) => isRebuilt(file) || (cause.by !== 'command' && hasSuccessor(file));
  const lost = vanished.filter((file) => !isScratch(file) && !isOutput(file));

  const isNamed = (file: SavedFile) => (isOfThisTurn(file) || isGenerated(file)) && names.covers(file.path);
  // A file that is moved and edited at once has new bytes, so only the command tells where it went.
  const hasContent = (path: string) => orElse(() => statInside(top, path)?.size);
  const written = once(() => new Set(changed.filter(hasContent).flatMap(endsOf)));
  const isMoved = ({ path }: SavedFile) => names.targets(path).some((end) => written().has(end));
  // As when `npm uninstall` follows `npm install`.
  const isTakenBack = (file: SavedFile) =>
    isOfThisTurn(file) &&
    file.by === 'command' &&
    hasContent(file.path) &&
    !commands.some((one) => /\bgit\b/.test(one));
  const contents = new Set(after.files.map(({ blob }) => blob));
  const isMeant = (file: SavedFile) =>
    isNamed(file) || isMoved(file) || isTakenBack(file) || hasSuccessor(file) || contents.has(file.blob);
  return { lost, untold: pathsOf(lost.filter(isMeant)) };
}
