// A workspace is changed only under its mutex, and with an intent file that says how to finish or undo the change.
import { basename, join } from 'node:path';
import type { Change } from '../../git/status';
import { readRecord, writeRecord } from '../../state/records';
import { removeFile, requireNoLink } from '../../system/erase';
import { namesIn, syncPath } from '../../system/files';
import { withMutex } from '../../system/mutex';
import { keyOf } from '../../system/paths';
import { among, type Checked, each, is, optional, shaped } from '../../system/shape';
import { flat, homeOfStore, type Project, storeOf } from './model';

const COMMON = { name: is.text, path: is.fullPath };

const isCreateIntent = shaped({
  ...COMMON,
  op: among('create'),
  /** False when members are added to a workspace that exists. */
  isNew: is.boolean,
  /** `from` is set where the branch is created too. */
  members: each(shaped({ path: is.fullPath, commonDir: is.fullPath, branch: is.text, from: optional(is.oid) })),
});
export type CreateIntent = Checked<typeof isCreateIntent>;

const isMoveIntent = shaped({
  ...COMMON,
  op: among('remove', 'restore'),
  entry: is.text,
  /** The places of the parts whose folders were taken for missing, and are back. */
  returned: optional(each(is.string)),
});
export type MoveIntent = Checked<typeof isMoveIntent>;

const maybeText = optional(is.text);
const isChange = shaped<Change>({ path: is.below, head: maybeText, index: maybeText, kind: maybeText });

/** The work that goes from one checkout to another. `head` is the commit that `from` was at. */
const isCarried = shaped({ from: is.fullPath, to: is.fullPath, head: optional(is.oid), changes: each(isChange) });
export type CarriedChanges = Checked<typeof isCarried>;

/** Replaces a creation's intent once the workspace is whole, and the work is in both checkouts. */
const isCarryIntent = shaped({ ...COMMON, op: among('carry'), cargo: each(isCarried) });
export type CarryIntent = Checked<typeof isCarryIntent>;

/** A merge into `branch` is under way in the folder `checkout`. The commits and the tree are those of a `Merge`. */
const isMergeIntent = shaped({
  ...COMMON,
  op: among('merge'),
  /** For a squash, the task's tip. */
  squashed: optional(is.oid),
  checkout: is.fullPath,
  branch: is.text,
  from: is.oid,
  onto: is.oid,
  theirs: is.oid,
  tree: is.oid,
});

export type Intent = CreateIntent | CarryIntent | MoveIntent | Checked<typeof isMergeIntent>;

const intentsDir = (project: Project) => join(project.store, 'intents');

/** `KEY.json` for a creation, `KEY.ENTRY.json` for a move. Undoing a creation may take a move, which then comes first. */
export function intentFiles(project: Project, name?: string): string[] {
  const prefix = name === undefined ? '' : `${keyOf(flat(name))}.`;
  return namesIn(intentsDir(project))
    .filter((file) => file.startsWith(prefix) && file.endsWith('.json'))
    .sort((a, b) => b.length - a.length)
    .map((file) => join(intentsDir(project), file));
}

const fileNameOf = (intent: Intent) => `${keyOf(flat(intent.name))}${'entry' in intent ? `.${intent.entry}` : ''}.json`;

export function intentIn(file: string): Intent | undefined {
  const isIntent = (value: unknown): value is Intent =>
    [isCreateIntent, isCarryIntent, isMoveIntent, isMergeIntent].some((fits) => fits(value));
  return readRecord(file, (value): value is Intent => isIntent(value) && fileNameOf(value) === basename(file));
}

export function readIntent(project: Project, name: string): Intent | undefined {
  const [file] = intentFiles(project, name);
  return file ? intentIn(file) : undefined;
}

export function writeIntent(project: Project, intent: Intent): void {
  // Behind a link the intent could never be deleted, and so would be recovered over and over.
  requireNoLink(homeOfStore(project), intentsDir(project));
  writeRecord(join(intentsDir(project), fileNameOf(intent)), intent, { sync: true });
}

export function dropIntent(project: Project, name: string): void {
  const [file] = intentFiles(project, name);
  if (!file) return;
  removeFile(homeOfStore(project), file);
  // If a power cut brought the intent back, it would undo a creation in which somebody has since begun to work.
  syncPath(intentsDir(project));
}

/** The intent under which a trash entry is on its way in or out. It is found by its file name, so a damaged one counts too. */
export const intentToMove = (project: Project, entry: string): string | undefined =>
  intentFiles(project).find((file) => file.endsWith(`.${entry}.json`));

export const isMoving = (project: Project, entry: string): boolean => !!intentToMove(project, entry);

/** Operations that are under way or were cut short. */
export const pendingIntents = (project: Project): Intent[] =>
  intentFiles(project).flatMap((file) => intentIn(file) ?? []);

export type Step<T> = () => T | Promise<T>;

function mutexesIn(home: string, store: string): string {
  requireNoLink(home, store);
  return join(store, 'mutexes');
}

export const mutexesOf = (project: Project): string => mutexesIn(homeOfStore(project), project.store);

export async function withProjectMutex<T>(project: Project, subject: string, action: Step<T>, waitMs?: number) {
  return withMutex(mutexesOf(project), subject, action, waitMs);
}

/** The wait is long because another creation of the same name may be running its set-up. */
export function withWorkspaceMutex<T>(project: Project, name: string, action: Step<T>, waitMs = 540_000) {
  return withProjectMutex(project, `workspace ${flat(name)}`, action, waitMs);
}

/** Covers registration, renames and locks: git fails when it meets an admin dir that is half made. */
export async function withRegistry<T>(commonDir: string, action: Step<T>, waitMs?: number): Promise<T> {
  return withMutex(mutexesIn(commonDir, storeOf(commonDir)), 'the list of worktrees', action, waitMs);
}

/** Fetches that ran together would fail on each other's locks. */
export async function withFetching<T>(commonDir: string, action: Step<T>, waitMs: number): Promise<T> {
  return withMutex(mutexesIn(commonDir, storeOf(commonDir)), 'a fetch', action, waitMs);
}
