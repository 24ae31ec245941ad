// A workspace's history: `<store>/checkpoints/ID/`, with a record for each checkpoint and a file for each content.
import { chmodSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { blobId } from '../../git/contents';
import { readIfWhole, readRecord, updateRecord } from '../../state/records';
import { ownFilesIn, removeFile, requireNoLink } from '../../system/erase';
import { orElse, Refusal } from '../../system/errors';
import { exists, namesIn, readBytes, statOf } from '../../system/files';
import { each, is, optional, shaped } from '../../system/shape';
import { now } from '../../system/time';
import { makeDir, makeOneDir, writeAtomic } from '../../system/write';
import { withProjectMutex } from '../core/intent';
import { homeOfStore, newId, type Project, type Workspace } from '../core/model';

/** All paths in a checkpoint are given from the top of its workspace, unless they are said to be otherwise. */
export interface SavedFile {
  path: string;
  /** Git's id for its bytes, or for a link's target. */
  blob: string;
  size: number;
  /** As `stat` gives it, with the type. */
  mode: number;
  /** While this matches, the file need not be read. */
  stat?: string;
  /** It has nothing in it but a line end. */
  blank?: boolean;
  /** Git has put the marks of a conflict into it. */
  conflicted?: boolean;
  /** Set-up made it. */
  made?: boolean;
}

/** One member or submodule. */
export interface SavedPart {
  place: string;
  /** From the project's root, so that it moves with that. */
  commonDir: string;
  submodule?: boolean;
  head?: string;
  branch?: string;
  target?: string;
  request?: boolean;
  /** The newest entry of the stash. */
  stash?: string;
  /** How long the reflog of its HEAD was. */
  moves?: number;
  /** The commit that a merge or rebase under way was bringing in. */
  incoming?: string;
}

export interface Skip {
  path: string;
  why: string;
}

/** A workspace's uncommitted files at one moment. */
export interface State {
  name: string;
  /** From the project's root. */
  path: string;
  /** Outer ones first. */
  parts: SavedPart[];
  files: SavedFile[];
  /** What was staged and differed from the file. */
  staged: SavedFile[];
  /** Tracked files that were not there. */
  deleted: string[];
  /** The folders around `files` that have an unusual mode. */
  folders: { path: string; mode: number }[];
  skipped: Skip[];
  /** Its folder had gone. */
  gone?: boolean;
}

/** What vanished since the checkpoint before. */
export interface Step {
  lost: string[];
  /** What went into the stash, and is lost only if it never comes out. */
  stashed: string[];
  /** Commits that were checked out, and are now on no branch. */
  dropped: { place: string; commit: string }[];
}

export interface Checkpoint extends State, Step {
  /** They count up from 1. */
  id: string;
  at: string;
  /** The checkpoint before. */
  follows?: string;
  /** What the history took on disk, or more. */
  storeBytes: number;
}

export interface History {
  project: Project;
  id: string;
  dir: string;
}

const isPlace = (place: unknown) => place === '' || is.below(place);
const isSavedFile = shaped<SavedFile>({
  path: is.below,
  blob: is.oid,
  size: is.count,
  mode: is.count,
  stat: optional(is.text),
  blank: optional(is.boolean),
  conflicted: optional(is.boolean),
  made: optional(is.boolean),
});
const isSavedPart = shaped<SavedPart>({
  place: isPlace,
  commonDir: is.string,
  submodule: optional(is.boolean),
  head: optional(is.oid),
  branch: optional(is.text),
  target: optional(is.text),
  request: optional(is.boolean),
  stash: optional(is.oid),
  moves: optional(is.count),
  incoming: optional(is.oid),
});
const isNumber = (id: unknown) => is.text(id) && /^\d+$/.test(id);
const isCheckpoint = shaped<Checkpoint>({
  id: isNumber,
  at: is.time,
  follows: optional(isNumber),
  name: is.text,
  path: is.string,
  parts: each(isSavedPart),
  files: each(isSavedFile),
  staged: each(isSavedFile),
  deleted: each(is.below),
  folders: each(shaped({ path: is.below, mode: is.count })),
  skipped: each(shaped<Skip>({ path: is.text, why: is.text })),
  gone: optional(is.boolean),
  lost: each(is.below),
  stashed: each(is.below),
  dropped: each(shaped({ place: isPlace, commit: is.oid })),
  storeBytes: is.count,
});

/** What a file may take on disk beyond its size. */
export const BLOCK_BYTES = 4096;

export const byPath = <T extends { path: string }>(items: T[] = []) => new Map(items.map((one) => [one.path, one]));

export const topOf = ({ project }: History, { path }: State): string => resolve(project.root, path);

export const historiesDir = ({ store }: Project): string => join(store, 'checkpoints');
const historyNamed = (project: Project, id: string): History => ({ project, id, dir: join(historiesDir(project), id) });

export const historiesOf = (project: Project): History[] =>
  namesIn(historiesDir(project)).map((id) => historyNamed(project, id));

/** It lies with the workspace's own records, and so follows it through a move, the trash and a restore. */
const pointerFile = (stateDir: string) => join(stateDir, 'checkpoints.json');
const isPointer = shaped<{ id: string }>({ id: (id) => is.below(id) && /^[\w+-]+$/.test(basename(String(id))) });

export function historyOf({ project, stateDir }: Pick<Workspace, 'project' | 'stateDir'>): History | undefined {
  const pointer = readIfWhole(pointerFile(stateDir), isPointer);
  return pointer && historyNamed(project, basename(pointer.id));
}

/** Gives a workspace that has no history the one called `id`, or a new one. */
export async function giveHistory(workspace: Workspace, id = newId(workspace.name)): Promise<History> {
  const { project, stateDir, path } = workspace;
  const give = () => {
    makeOneDir(stateDir);
    updateRecord(pointerFile(stateDir), { id }, { overDamaged: true, draft: `${pointerFile(stateDir)}.tmp` });
    return historyNamed(project, id);
  };
  return historyOf(workspace) ?? withProjectMutex(project, `history of ${path}`, () => historyOf(workspace) ?? give());
}

const WAIT_MS = 30_000;

/** Runs `action` alone on the history, after clearing away what a killed run has left. */
export function withHistory<T>({ project, id, dir }: History, action: () => T | Promise<T>): Promise<T> {
  const run = () => {
    requireNoLink(homeOfStore(project), dir);
    if (!exists(dir)) makeDir(dir);
    // It holds copies of secrets.
    if ((statOf(dir)?.mode ?? 0) & 0o077) orElse(() => chmodSync(dir, 0o700));
    for (const file of ownFilesIn(project.store, dir, /\.(tmp|lock)$/)) removeFile(dir, file);
    return action();
  };
  return withProjectMutex(project, `checkpoints ${id}`, run, WAIT_MS);
}

export const checkpointFile = ({ dir }: History, id: string): string => join(dir, `${id}.json`);

/** Newest first, with those that cannot be read. */
export const checkpointIds = ({ dir }: History): string[] =>
  namesIn(dir)
    .flatMap((name) => /^(\d+)\.json$/.exec(name)?.[1] ?? [])
    .sort((a, b) => Number(b) - Number(a));

export const readCheckpoint = (history: History, id: string): Checkpoint | undefined =>
  readRecord(checkpointFile(history, id), (value): value is Checkpoint => isCheckpoint(value) && value.id === id);

/** Newest first, without those that cannot be read. */
export function* checkpointsIn(history: History, ids = checkpointIds(history)): Generator<Checkpoint, undefined> {
  for (const id of ids) {
    const checkpoint = orElse(() => readCheckpoint(history, id));
    if (checkpoint) yield checkpoint;
  }
}

export const newestIn = (history: History): Checkpoint | undefined => checkpointsIn(history).next().value;

export const writeCheckpoint = (history: History, checkpoint: Checkpoint, sync = false): void =>
  updateRecord(checkpointFile(history, checkpoint.id), checkpoint, { sync });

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
  if (statOf(file)?.size) return 0;
  makeOneDir(blobsDir(history));
  const data = file.endsWith('.gz') ? zlib().gzipSync(bytes, { level: 1 }) : bytes;
  writeAtomic(file, data, { draft: join(history.dir, 'blob.tmp') });
  return data.length + BLOCK_BYTES;
}

export function readBlob(history: History, saved: Blob): Buffer {
  const file = blobFile(history, saved);
  const data = readBytes(file);
  const bytes = data && file.endsWith('.gz') ? orElse(() => zlib().gunzipSync(data)) : data;
  if (bytes && blobId(bytes, saved.blob.length) === saved.blob) return bytes;
  throw new Refusal(`its saved copy ${file} is damaged or gone`);
}

/** treekeep has moved the workspace to the trash: with its files if `whole`, so that nothing was lost. */
export interface Trashing {
  at: string;
  entry: string;
  whole: boolean;
}

const trashingFile = ({ dir }: History) => join(dir, 'trashed.json');
const isTrashing = shaped<Trashing>({ at: is.time, entry: is.text, whole: is.boolean });

export const trashingOf = (history: History) => readIfWhole(trashingFile(history), isTrashing);

/** Without `entry`, the workspace is back. A failure only keeps its last checkpoint for longer. */
export function noteTrashing(history: History | undefined, entry?: string, whole = false): void {
  if (!history || !exists(history.dir)) return;
  const file = trashingFile(history);
  orElse(() =>
    entry ? updateRecord(file, { at: now(), entry, whole }, { overDamaged: true }) : removeFile(history.dir, file),
  );
}
