// A workspace is changed only under its mutex, and with an intent file that says how to finish or undo the change.
import { join } from 'node:path';
import { readRecord, writeRecord } from '../state/records';
import { namesIn, removeFile } from '../system/files';
import { withMutex } from '../system/mutex';
import { keyOf } from '../system/paths';
import { flat, type Project, storeOf } from './model';

export interface CreateIntent {
  op: 'create';
  name: string;
  path: string;
  /** False when members are added to a workspace that exists. */
  isNew: boolean;
  /** `from` is set where the branch is created too. */
  members: { path: string; commonDir: string; branch: string; from?: string }[];
}

export interface MoveIntent {
  op: 'remove' | 'restore';
  name: string;
  path: string;
  entry: string;
}

export type Intent = CreateIntent | MoveIntent;

const intentFile = (project: Project, name: string) => join(project.store, 'intents', `${keyOf(flat(name))}.json`);

export const readIntent = (project: Project, name: string) => readRecord<Intent>(intentFile(project, name));
export const writeIntent = (project: Project, intent: Intent): void =>
  writeRecord(intentFile(project, intent.name), intent);
export const dropIntent = (project: Project, name: string): void => removeFile(intentFile(project, name));

/** Operations that are under way or were cut short. */
export function pendingIntents(project: Project): Intent[] {
  const names = namesIn(join(project.store, 'intents')).filter((name) => name.endsWith('.json'));
  return names.flatMap((name) => readRecord<Intent>(join(project.store, 'intents', name)) ?? []);
}

export function withProjectMutex<T>(project: Project, subject: string, action: () => T | Promise<T>, waitMs?: number) {
  return withMutex(join(project.store, 'mutexes'), subject, action, waitMs);
}

/** The wait is long because another creation of the same name may be running its set-up. */
export function withWorkspaceMutex<T>(project: Project, name: string, action: () => T | Promise<T>, waitMs = 540_000) {
  return withProjectMutex(project, `workspace ${flat(name)}`, action, waitMs);
}

/** Covers registration, renames and locks: git fails when it meets an admin dir that is half made. */
export function withRegistry<T>(commonDir: string, action: () => T | Promise<T>): Promise<T> {
  return withMutex(join(storeOf(commonDir), 'mutexes'), 'the list of worktrees', action);
}
