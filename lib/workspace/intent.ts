// A workspace is changed only under its mutex, and with an intent file that says how to finish or undo the change.
import { basename, join } from 'node:path';
import { readRecord, writeRecord } from '../state/records';
import { namesIn, removeFile } from '../system/files';
import { withMutex } from '../system/mutex';
import { keyOf } from '../system/paths';
import type { Cargo } from './carry/load';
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

/** Takes the place of a creation's intent once the workspace is whole, and the work is in both places. */
export interface CarryIntent {
  op: 'carry';
  name: string;
  path: string;
  cargo: Cargo[];
}

export type Intent = CreateIntent | CarryIntent | MoveIntent;

const intentsDir = (project: Project) => join(project.store, 'intents');

/** `KEY.json` for a creation, `KEY.ENTRY.json` for a move. Undoing a creation may take a move, which then comes first. */
export function intentFiles(project: Project, name?: string): string[] {
  const prefix = name === undefined ? '' : `${keyOf(flat(name))}.`;
  return namesIn(intentsDir(project))
    .filter((file) => file.startsWith(prefix) && file.endsWith('.json'))
    .sort((a, b) => b.length - a.length)
    .map((file) => join(intentsDir(project), file));
}

export function intentIn(file: string): Intent | undefined {
  return readRecord<Intent>(file, (intent) => {
    const rest =
      intent.op === 'create' ? Array.isArray(intent.members) : (intent.op === 'carry' ? 'cargo' : 'entry') in intent;
    const isNamed = typeof intent.name === 'string' && basename(file).startsWith(`${keyOf(flat(intent.name))}.`);
    return rest && isNamed && intent.path && /^(create|carry|remove|restore)$/.test(intent.op ?? '');
  });
}

export function readIntent(project: Project, name: string): Intent | undefined {
  const [file] = intentFiles(project, name);
  return file ? intentIn(file) : undefined;
}

export function writeIntent(project: Project, intent: Intent): void {
  const entry = 'entry' in intent ? `.${intent.entry}` : '';
  writeRecord(join(intentsDir(project), `${keyOf(flat(intent.name))}${entry}.json`), intent);
}

export const dropIntent = (project: Project, name: string): void =>
  intentFiles(project, name).slice(0, 1).forEach(removeFile);

/** Whether a trash entry is on its way in or out. The file's name tells, so an intent that cannot be read counts. */
export const isMoving = (project: Project, entry: string): boolean =>
  intentFiles(project).some((file) => file.endsWith(`.${entry}.json`));

/** Operations that are under way or were cut short. */
export const pendingIntents = (project: Project): Intent[] =>
  intentFiles(project).flatMap((file) => intentIn(file) ?? []);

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
