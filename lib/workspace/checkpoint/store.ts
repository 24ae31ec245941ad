// What a history holds: a record for each step, which has only what changed, and a file for each content. A checkpoint is
// the state in which a step ends, and has that step's id.

import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { blobId } from '../../git/contents';
import { readIfWhole, readRecord, updateRecord, writeRecord } from '../../state/records';
import { orElse, Refusal } from '../../system/errors';
import { exists, ifPresent, namesIn, readBytes, statOf } from '../../system/files';
import { among, type Checked, each, is, optional, shaped, textThat } from '../../system/shape';
import { makeOneDir, writeAtomic } from '../../system/write';
import type { History } from './history';
import {
  applied,
  isPlace,
  isSavedFile,
  isSavedPart,
  isState,
  NO_FILES,
  reversed,
  type SavedFile,
  type State,
} from './state';

const isNumber = textThat((id) => /^\d+$/.test(id));

export const CAUSE = {
  /**
   * `command` stands for any tool but an edit tool, and `session` for what changed during a turn outside a tool call.
   * `asked` is like `hand`, but `treekeep undo` or `treekeep checkpoint` found the change.
   */
  by: among('command', 'edit', 'session', 'hand', 'asked', 'undo'),
  /** For people: a command's first line, or a tool and its file. */
  cause: is.string,
  session: optional(is.text),
  /** When its turn began. An undo belongs to none. */
  turn: optional(is.time),
  prompt: optional(is.string),
};
export type Cause = Pick<Step, keyof typeof CAUSE>;

export const ASKED: Cause = { by: 'asked', cause: 'by hand' };

export const isByHand = ({ by }: Cause): boolean => by === 'hand' || by === 'asked';

const isStep = shaped({
  ...CAUSE,
  /** They count up from 1. */
  id: isNumber,
  at: is.time,
  /** The step before. Without its record, this one cannot be undone. */
  follows: optional(isNumber),
  was: isState,
  now: isState,
  fileCount: is.count,
  /** The files whose content or mode has changed, whether they are saved or committed. */
  changed: each(is.below),
  /** Those that an edit tool wrote. */
  edited: optional(each(is.below)),
  /** The end of its command was never heard of, so only what it lost is put down to that. */
  isUnsure: optional(is.boolean),
  /** Only logs and the like changed, so this does not count when turns are counted. */
  isDrift: optional(is.boolean),
  lost: each(is.below),
  /** The lost files of each stash entry that was dropped. The part's `head` is the entry's base. */
  stashed: optional(each(shaped({ entry: is.oid, part: isSavedPart, files: each(isSavedFile) }))),
  /** Commits that were checked out, and are now on no branch. */
  dropped: each(shaped({ place: isPlace, commit: is.oid })),
  /** For an undo: the folders around its files that it did not have to make. */
  existed: optional(each(is.below)),
  /** All the bytes that were ever written to the history. It is 0 in the steps of format version 2, which had no turns. */
  written: is.count,
});
export type Step = Checked<typeof isStep>;

/** A history with its newest step, which may not have been stored, and the whole state in which that ends. */
export type Present = { history: History; step: Step; state: State };

/** What a file may take on disk beyond its size. */
export const BLOCK_BYTES = 4096;

export const stepFile = ({ dir }: History, id: string): string => `${dir}${sep}steps${sep}${id}.json`;

/** Newest first, with those that cannot be read. */
export const stepIds = ({ dir }: History): string[] =>
  namesIn(join(dir, 'steps'))
    .flatMap((name) => /^(\d+)\.json$/.exec(name)?.[1] ?? [])
    .sort((a, b) => Number(b) - Number(a));

/** Only treekeep writes here, and a look at each of a thousand files first would take as long as reading them. */
const readAtOnce = (file: string) => ifPresent(() => readFileSync(file, 'utf8'));

export const readStep = (history: History, id: string): Step | undefined =>
  readRecord(stepFile(history, id), (value): value is Step => isStep(value) && value.id === id, readAtOnce);

/** Newest first, without those that cannot be read. */
export function* stepsIn(history: History, ids = stepIds(history)): Generator<Step, undefined> {
  for (const id of ids) {
    const step = orElse(() => readStep(history, id));
    if (step) yield step;
  }
}

export const newestIn = (history: History): Step | undefined => stepsIn(history).next().value;

/** Newest first, as far back as the checkpoint `downTo`. */
export function* stepsBack({ history, step }: Present, downTo = '0'): Generator<Step> {
  const isWanted = (id: string) => Number(id) < Number(step.id) && Number(id) >= Number(downTo);
  yield step;
  yield* stepsIn(history, stepIds(history).filter(isWanted));
}

export const canRevert = (history: History, { follows }: Step): boolean =>
  !!follows && exists(stepFile(history, follows));

const draftIn = ({ dir }: History) => ({ draft: join(dir, 'draft.tmp') });

export const writeStep = (history: History, step: Step, sync = false): void =>
  writeRecord(stepFile(history, step.id), step, { ...draftIn(history), sync });

/** The whole state at a recent step. With it, the present is known without reading every step. */
export const snapshotFile = ({ dir }: History) => join(dir, 'state.json');

export const writeSnapshot = ({ history, step, state }: Present, sync = false): void =>
  updateRecord(snapshotFile(history), { id: step.id, state }, { ...draftIn(history), sync, overDamaged: true });

/** `behind` is the number of steps since the snapshot. */
export function presentOf(history: History, ids = stepIds(history)): (Present & { behind: number }) | undefined {
  const snapshot = readIfWhole(snapshotFile(history), shaped({ id: isNumber, state: isState }));
  const laterIds = ids.filter((id) => Number(id) > Number(snapshot?.id ?? 0));
  const later = [...stepsIn(history, laterIds)];
  const step = later[0] ?? stepsIn(history, ids).next().value;
  const state = step && applied(snapshot?.state ?? { ...step.now, ...NO_FILES }, later.reverse());
  return step && state && { history, step, state, behind: later.length };
}

/** The whole states before and after a step, found by going back from the present. */
export function statesAround(present: Present, step: Step): { before: State; after: State } {
  const later = [...stepsBack(present, step.id)].filter(({ id }) => id !== step.id);
  const before = applied(present.state, [...later, step].map(reversed));
  return { before, after: applied(before, [step]) };
}

export const blobsDir = ({ dir }: History): string => join(dir, 'blobs');

/** Loading zlib takes longer than all else that saving a source file needs. */
const COMPRESSED_BYTES = 64 * 1024;
const zlib = () => require('node:zlib') as typeof import('node:zlib');

type Blob = Pick<SavedFile, 'blob' | 'size'>;

export const blobFile = (history: History, { blob, size }: Blob): string =>
  join(blobsDir(history), size > COMPRESSED_BYTES ? `${blob}.gz` : blob);

/** Returns the bytes that it has added to the disk. */
export function writeBlob(history: History, blob: string, bytes: Buffer): number {
  const file = blobFile(history, { blob, size: bytes.length });
  // A power cut can leave an empty file.
  if (statOf(file)?.size || history.unstored?.set(blob, bytes)) return 0;
  makeOneDir(blobsDir(history));
  const data = file.endsWith('.gz') ? zlib().gzipSync(bytes, { level: 1 }) : bytes;
  writeAtomic(file, data, draftIn(history));
  return data.length + BLOCK_BYTES;
}

export function readBlob(history: History, saved: Blob): Buffer {
  const file = blobFile(history, saved);
  const data = readBytes(file);
  const stored = data && file.endsWith('.gz') ? orElse(() => zlib().gunzipSync(data)) : data;
  const bytes = history.unstored?.get(saved.blob) ?? stored;
  if (bytes && blobId(bytes, saved.blob.length) === saved.blob) return bytes;
  throw new Refusal(data ? `its saved copy ${file} is damaged` : 'its saved copy was deleted to make room');
}
