// Which checkpoints stay: recent ones, the newest, and the last of a workspace that vanished with something in it.
import { basename, join, posix } from 'node:path';
import { hasCheckout } from '../../git/discover';
import { commitsBeyond, LASTING } from '../../git/objects';
import { tipOfRef, updateRefs } from '../../git/refs';
import { log } from '../../state/log';
import { Damaged } from '../../state/records';
import { eraseTree, ownFilesIn, removeFile } from '../../system/erase';
import { ageOf, statOf } from '../../system/files';
import { CHECKPOINT_LIMITS } from '../../system/limits';
import { DAY_MS } from '../../system/time';
import { diskUse, sizeOf } from '../../system/tree';
import { homeOfStore } from '../core/model';
import { hasBytes, type Loss, lossesIn, partOf, repositoryOfPart } from './loss';
import {
  blobFile,
  blobsDir,
  type Checkpoint,
  checkpointFile,
  checkpointIds,
  type History,
  newestIn,
  readCheckpoint,
  type SavedFile,
  writeCheckpoint,
} from './store';

/** In each member's repository. Its reflog holds the earlier commits. */
export const headRef = ({ id }: History): string => `refs/treekeep/checkpoints/${id}`;

/** Those of a loss that are neither set-up's output nor copies of what the main checkout has. */
export function uniqueFiles({ history, before, files }: Loss): SavedFile[] {
  return files.filter((file) => {
    const part = partOf(before, file.path);
    const repository = part && repositoryOfPart(history, part);
    if (file.made || !part || !repository || !hasCheckout(repository)) return !file.made;
    return !hasBytes(repository.path, { ...file, path: posix.relative(part.place, file.path) });
  });
}

/** Those that the step dropped, and that are still on no branch. */
export async function droppedCommits({ history, before, after }: Loss) {
  const found = [];
  for (const { place, commit } of after.dropped) {
    const part = before.parts.find((one) => one.place === place);
    const repository = part && repositoryOfPart(history, part);
    const count = repository ? (await commitsBeyond(repository, [commit], LASTING)).size : 0;
    if (part && repository && count > 0) found.push({ part, repository, commit, count });
  }
  return found;
}

/** Whether the folder went in this step, and took along what is still missing. A branch has its saved tip. */
export async function isLastCopy(loss: Loss): Promise<boolean> {
  if (!loss.after.gone) return false;
  if (uniqueFiles(loss).length > 0) return true;
  // A workspace that has been rebuilt has its commits again.
  return loss.isNewest && (await droppedCommits(loss)).some(({ part }) => !part.branch);
}

function sizeOfFile(file: string): number {
  const stat = statOf(file);
  return stat ? diskUse(stat) : 0;
}

/** A record from a newer version throws, so that nothing is deleted. */
function readAll(history: History) {
  const damaged: string[] = [];
  const whole = checkpointIds(history).flatMap((id) => {
    try {
      return readCheckpoint(history, id) ?? [];
    } catch (error) {
      if (!(error instanceof Damaged)) throw error;
      damaged.push(checkpointFile(history, id));
      return [];
    }
  });
  return { whole, damaged };
}

/** Room for many checkpoints before the next thinning. */
const LOW_WATER = 0.8;

/**
 * Under the history's mutex. A checkpoint's age counts from the next one, since it was the present until then. Past
 * `limit`, those that stand before a loss go last. Returns the bytes freed.
 */
export async function thinHistory(history: History, days: number, limit = CHECKPOINT_LIMITS.storeBytes) {
  const { whole, damaged } = readAll(history);
  const [newest] = whole;
  if (!newest) return 0;
  const [lasting, beforeLoss] = [new Set([newest.id]), new Set<string>()];
  for await (const loss of lossesIn(history, newest)) {
    if (loss.files.length > 0) beforeLoss.add(loss.before.id).add(loss.after.id);
    if (await isLastCopy(loss)) lasting.add(loss.before.id).add(loss.after.id);
  }
  const isRecent = (index: number) => Date.parse(whole[index - 1]?.at ?? '') > Date.now() - days * DAY_MS;
  // The checkpoint after a loss records it, and so stays as long as the one before.
  const recent = whole.filter(({ id }, index) => !lasting.has(id) && isRecent(index));
  const had = sizeOf(history.dir);
  const room = had > limit ? limit * LOW_WATER : limit;
  const [files, among] = [new Set<string>(), (ids: Set<string>, { id }: Checkpoint) => ids.has(id)];
  let size = 0;
  const wanted = [
    ...whole.filter((one) => among(lasting, one)),
    ...recent.filter((one) => among(beforeLoss, one)),
    ...recent.filter((one) => !among(beforeLoss, one)),
  ];
  for (const checkpoint of wanted) {
    const blobs = [...checkpoint.files, ...checkpoint.staged].map((file) => blobFile(history, file));
    const added = [...new Set([checkpointFile(history, checkpoint.id), ...blobs])].filter((file) => !files.has(file));
    size += added.reduce((sum, file) => sum + sizeOfFile(file), 0);
    if (size > room && !among(lasting, checkpoint)) break;
    for (const file of added) files.add(file);
  }

  // A damaged record may be mended, so until it expires its contents stay.
  const isMendable = (file: string) => !!newest.gone || ageOf(file) < days * DAY_MS;
  const records = [...whole.map(({ id }) => checkpointFile(history, id)), ...damaged.filter((one) => !isMendable(one))];
  const blobs = damaged.some(isMendable) ? [] : ownFilesIn(history.dir, blobsDir(history), /^[0-9a-f]{40,64}(\.gz)?$/);
  const indexes = newest.gone ? ownFilesIn(history.dir, history.dir, /^index-/) : [];
  const going = [...records, ...blobs, ...indexes].filter((file) => !files.has(file));
  for (const file of going) removeFile(history.dir, file);
  if (going.length === 0) return 0;
  const storeBytes = sizeOf(history.dir);
  writeCheckpoint(history, { ...newest, storeBytes });
  const count = going.filter((file) => /^\d+\.json$/.test(basename(file))).length;
  if (count > 0) log('empty', join(history.project.root, newest.path), `deleted ${count} of its checkpoints`);
  return Math.max(had - storeBytes, 0);
}

/** Under the history's mutex. Returns the bytes freed. */
export async function eraseHistory(history: History): Promise<number> {
  const newest = newestIn(history);
  for (const part of newest?.parts ?? []) {
    const repository = repositoryOfPart(history, part);
    const from = repository && (await tipOfRef(repository, headRef(history)));
    if (from) await updateRefs(repository, [{ ref: headRef(history), from }]);
  }
  // The oldest go first, so that a kill leaves a history that still makes sense.
  for (const id of checkpointIds(history).slice(1).reverse()) removeFile(history.dir, checkpointFile(history, id));
  const freed = eraseTree(homeOfStore(history.project), history.dir);
  if (newest) log('empty', join(history.project.root, newest.path), `deleted its checkpoints, ${history.id}`);
  return freed;
}
