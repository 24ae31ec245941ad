// The records of a repository's one spare. It is filled, claimed and deleted under one mutex. So if the holder of that
// mutex finds a spare that is not ready, the process that was filling it has ended.
import { join, relative } from 'node:path';
import type { Checkout, Repository } from '../../../git/discover';
import { gitDirOf } from '../../../git/git-dir';
import { readIfWhole, writeRecord } from '../../../state/records';
import { removeFile } from '../../../system/erase';
import { orElse } from '../../../system/errors';
import { exists, statOf } from '../../../system/files';
import { Busy } from '../../../system/mutex';
import { isWithin } from '../../../system/paths';
import { type Checked, each, is, optional, shaped, textThat } from '../../../system/shape';
import { sizeOf } from '../../../system/tree';
import { type Step, withProjectMutex } from '../../core/intent';
import { pathFromTemplate } from '../../core/layout';
import { homeOfStore, type Project } from '../../core/model';

const isSpareRecord = shaped({
  /** Random, so that whatever has recorded the spare's path can be found by it. */
  token: textThat((token) => /^[0-9a-f]{12}$/.test(token)),
  path: is.fullPath,
  /** Where the project was. */
  root: is.fullPath,
});

export interface Spare extends Checkout {
  token: string;
  /** Stands in its path where a workspace has its name. No workspace's name begins with a dot. */
  name: string;
}

/** Digests of all that `prepare` was given, except the commit. */
const isConditions = shaped({ commands: is.text, included: is.text, machine: is.text });
export type Conditions = Checked<typeof isConditions>;

export const isPair = (pair: unknown): pair is [string, string] => each(is.text)(pair);

/** Paths are given from the top of the spare. */
const isReady = shaped({
  at: is.time,
  commit: is.oid,
  conditions: isConditions,
  /** What the runtimes reported. */
  versions: is.string,
  /** The name, and the hash of the value, of each variable that is in what `prepare` wrote. */
  variables: each(isPair),
  /** The outermost files and folders that `prepare` made. */
  written: each(is.below),
  /** The text files and links that have the spare's name in them. */
  named: each(is.below),
  /** Those of `named` that are on record as set-up's output. */
  seeded: each(is.below),
  /** Some of `named` have the spare's name by itself, not only within its whole path. */
  hasBareName: is.boolean,
  /** What a claim looks at for changes: every folder, and the files that `prepare` made outside of caches. */
  watched: each(is.string),
  /** The latest ctime of `watched`. */
  changedAt: (time: unknown): time is number => Number.isFinite(time),
});
export type Ready = Checked<typeof isReady>;

/** Why `prepare` cannot be run ahead of time. Without `commit` that holds for every commit. */
const isUnfit = shaped({ at: is.time, why: is.text, conditions: isConditions, commit: optional(is.oid) });

const spareName = (token: string): string => `.spare-${token}`;

const fileOf = ({ store }: Project, name: string) => join(store, 'spare', name);

/** The ways to use one record. `read` gives nothing for a damaged one, but `writtenAt` shows that it is there. */
function recordIn<T extends object>(name: string, isWhole: (value: unknown) => value is T) {
  return {
    read: (project: Project) => readIfWhole(fileOf(project, name), isWhole),
    writtenAt: (project: Project) => statOf(fileOf(project, name))?.mtimeMs,
    write: (project: Project, value: T) => writeRecord(fileOf(project, name), value, { sync: true, overDamaged: true }),
    remove: (project: Project) => removeFile(homeOfStore(project), fileOf(project, name)),
  };
}

/** It is written before the spare's folder is made, since nothing else leads to that folder after a crash. */
export const PLACE = recordIn('spare.json', isSpareRecord);
/** It is written last, and removed before a claim or a deletion begins. */
export const READY = recordIn('ready.json', isReady);
export const UNFIT = recordIn('unfit.json', isUnfit);
export const readUnfit = UNFIT.read;

function spareAt(project: Project, repository: Repository, token: string, path: string): Spare {
  return { token, name: spareName(token), path, gitDir: fileOf(project, `git-${token}`), repository };
}

/** It lies where `template` puts workspaces, and so at their depth and on their device. */
export function planSpare(project: Project, repository: Repository, template: string): Spare {
  const token = (require('node:crypto') as typeof import('node:crypto')).randomBytes(6).toString('hex');
  return spareAt(project, repository, token, pathFromTemplate(template, project, spareName(token), spareName(token)));
}

export function readSpare(project: Project): Spare | undefined {
  const record = PLACE.read(project);
  if (!record?.path.includes(spareName(record.token)) || !project.repository) return undefined;
  const { token, path, root } = record;
  // One inside the project has come along if that was moved or copied.
  const place = isWithin(path, root) ? join(project.root, relative(root, path)) : path;
  return spareAt(project, project.repository, token, place);
}

export const isHalfMade = (project: Project): boolean => !READY.writtenAt(project) && !!readSpare(project);

export const unfitLine = ({ why }: { why: string }): string =>
  `No spare is kept, as ${why}. Each creation runs prepare itself.`;

export const withSpare = <T>(project: Project, action: Step<T>, waitMs: number): Promise<T> =>
  withProjectMutex(project, 'the spare', action, waitMs);

export function unlessBusy(error: unknown): undefined {
  if (!(error instanceof Busy)) throw error;
}

/** Whether its folder exists and is this project's. A copy of a repository has the record of the original's spare. */
export function isOurs({ root }: Project, { path, repository }: Spare): boolean {
  const named = orElse(() => gitDirOf(path));
  return exists(path) && (!named || isWithin(path, root) || isWithin(named, repository.commonDir) || !exists(named));
}

export type SpareRow = ReturnType<typeof listSpares>[number];

export function listSpares(project: Project, size?: boolean) {
  const spare = readSpare(project);
  if (!spare || !isOurs(project, spare)) return [];
  return [{ path: spare.path, ready: !!READY.writtenAt(project), sizeBytes: size ? sizeOf(spare.path) : undefined }];
}
