// What goes of a history that stays: the checkpoints that have expired, and under the limits on size, old versions.

import { log } from '../../state/log';
import { Damaged } from '../../state/records';
import { ownFilesIn, removeFile } from '../../system/erase';
import { ageOf } from '../../system/files';
import { mapParallel } from '../../system/lists';
import { DAY_MS } from '../../system/time';
import { sizeOf } from '../../system/tree';
import { type History, topOf, withHistory } from './history';
import { lastCopiesIn } from './loss';
import type { State } from './state';
import {
  blobFile,
  blobsDir,
  type Present,
  presentOf,
  readStep,
  type Step,
  stepFile,
  stepIds,
  stepsIn,
  writeSnapshot,
} from './store';

/** A record from a newer version throws, so that nothing is deleted. */
function readAll(history: History) {
  const damaged: string[] = [];
  const whole = stepIds(history).flatMap((id) => {
    try {
      return readStep(history, id) ?? [];
    } catch (error) {
      if (!(error instanceof Damaged)) throw error;
      damaged.push(stepFile(history, id));
      return [];
    }
  });
  return { whole, damaged };
}

const contentsIn = ({ files, staged }: State) => [...files, ...staged];

/** The contents that taking a step back needs. */
const contentsBefore = ({ was, stashed = [] }: Step) => [...contentsIn(was), ...stashed.flatMap(({ files }) => files)];

/** The steps and the files of contents that stay under any limit: the present, and the last copies of what vanished. */
async function lastingIn(present: Present) {
  const steps = (await lastCopiesIn(present)).map(({ step }) => step);
  const contents = [...contentsIn(present.state), ...steps.flatMap(contentsBefore)];
  const ids = [present.step.id, ...steps.flatMap(({ id, follows = id }) => [id, follows])];
  return { ids: new Set(ids), files: new Set(contents.map((file) => blobFile(present.history, file))) };
}

/** Under the history's mutex. A checkpoint's age counts from the next one, since it was the present until then. */
export async function thinHistory(history: History, days: number, dryRun?: boolean) {
  const [{ whole, damaged }, present] = [readAll(history), presentOf(history)];
  if (!present) return { count: 0, freedBytes: 0 };
  const { ids, files } = await lastingIn(present);
  for (const { at, follows } of whole) if (follows && Date.parse(at) > Date.now() - days * DAY_MS) ids.add(follows);
  for (const step of whole.filter(({ id, follows = '' }) => ids.has(id) && ids.has(follows)))
    for (const file of contentsBefore(step)) files.add(blobFile(history, file));
  // A damaged record may be mended, so until it expires it stays with all contents.
  const isMendable = (file: string) => !!present.state.gone || ageOf(file) < days * DAY_MS;
  const expired = whole.filter(({ id }) => !ids.has(id)).map(({ id }) => stepFile(history, id));
  const blobs = damaged.some(isMendable) ? [] : ownFilesIn(history.dir, blobsDir(history), /^[0-9a-f]{40,64}(\.gz)?$/);
  const indexes = present.state.gone ? ownFilesIn(history.dir, history.dir, /^index-/) : [];
  const going = [...expired.reverse(), ...damaged.filter((file) => !isMendable(file)), ...blobs, ...indexes].filter(
    (file) => !files.has(file),
  );
  const freedBytes = sum(going.map(sizeOf));
  if (dryRun || going.length === 0) return { count: expired.length, freedBytes };
  writeSnapshot(present, true);
  for (const file of going) removeFile(history.dir, file);
  if (expired.length > 0) log('empty', topOf(history, present.state), `deleted ${expired.length} of its checkpoints`);
  return { count: expired.length, freedBytes };
}

const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);

/**
 * The old versions in a history, with the one to give up first at the end. Each weighs as much as it and all the newer
 * old versions of its path together. So a file that is rewritten again and again loses its own versions first.
 */
async function oldVersions(history: History) {
  const present = presentOf(history);
  const seen = present ? (await lastingIn(present)).files : new Set<string>();
  const weights = new Map<string, number>();
  const versions = [...stepsIn(history)].flatMap(contentsBefore).flatMap((saved) => {
    const file = blobFile(history, saved);
    const size = seen.has(file) ? 0 : sizeOf(file);
    seen.add(file);
    weights.set(saved.path, (weights.get(saved.path) ?? 0) + size);
    return size > 0 ? { file, size, weight: weights.get(saved.path) ?? 0 } : [];
  });
  return {
    history,
    versions: versions.sort((a, b) => a.weight - b.weight),
    bytes: sum(versions.map(({ size }) => size)),
    going: [] as string[],
  };
}

/** Leaves room for what is written until the next sweep. */
const LOW_WATER = 0.9;

/** Deletes old versions until the histories fit `limit`, always from the one that has most. Returns the bytes freed in each. */
export async function holdToLimit(histories: History[], limit: number, dryRun?: boolean) {
  let excess = sum(histories.map(({ dir }) => sizeOf(dir))) - limit * LOW_WATER;
  const all = excess > 0 ? await mapParallel(histories, oldVersions) : [];
  while (excess > 0) {
    const fullest = all.reduce((most, one) => (one.bytes > most.bytes ? one : most));
    // The present states may fill the limit by themselves. What is left above it is shared out, for the fresh losses.
    const version = fullest.bytes > (limit * (1 - LOW_WATER)) / all.length && fullest.versions.pop();
    if (!version) break;
    fullest.going.push(version.file);
    fullest.bytes -= version.size;
    excess -= version.size;
  }
  return mapParallel(
    all.filter(({ going }) => going.length > 0),
    async ({ history, going }) => {
      const freedBytes = sum(going.map(sizeOf));
      const erase = async () => {
        // A version may have come back meanwhile.
        const present = presentOf(history);
        const lasting = present && (await lastingIn(present)).files;
        for (const file of going) if (!lasting?.has(file)) removeFile(history.dir, file);
        log('empty', history.project.root, `deleted ${going.length} old versions from ${history.id}, to make room`);
      };
      if (!dryRun) await withHistory(history, erase);
      return { history, count: 0, freedBytes };
    },
  );
}
