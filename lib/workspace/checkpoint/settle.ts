// Makes sure that the histories under a project's path are that project's: they follow a repository that was moved, stay
// for a new clone of it, and are set aside if another repository has taken its path.

import { join } from 'node:path';
import { rootCommit } from '../../git/contents';
import { resolveCommit } from '../../git/refs';
import { readIfWhole, updateRecord } from '../../state/records';
import { exists, pathsIn, renamePath, statOf } from '../../system/files';
import { type Checked, is, optional, shaped } from '../../system/shape';
import type { Project } from '../core/model';
import { noteProject } from '../core/project';
import { anchorOf, checkpointsHome, historiesDir, makePrivateDir, withCheckpointMutex } from './history';
import { migrateHistories, oldHistories } from './migrate';

const isProjectRecord = shaped({
  root: is.fullPath,
  anchor: is.fullPath,
  stamp: is.text,
  /** The inode and birth time of its top folder, which outlast a new `git init` there. */
  folder: optional(is.text),
  /** The repository's root commit. */
  origin: optional(is.oid),
  missingSince: optional(is.time),
});
type ProjectRecord = Checked<typeof isProjectRecord>;

export const projectRecordIn = (dir: string) => readIfWhole(join(dir, 'project.json'), isProjectRecord);

export const writeProjectRecord = (dir: string, record: ProjectRecord): void =>
  updateRecord(join(dir, 'project.json'), record, { overDamaged: true, draft: join(dir, 'project.tmp') });

/** Tells one clone from another. Git writes `description` only once, and a move to another disk keeps its time. */
function stampOfClone(project: Project): string {
  const [anchor, description] = [statOf(anchorOf(project)), statOf(join(anchorOf(project), 'description'))];
  return String(project.repository && description ? Math.floor(description.mtimeMs) : anchor?.ino);
}

async function settle(project: Project, dir: string, stamp: string): Promise<void> {
  const { root, repository } = project;
  const there = projectRecordIn(dir);
  const hasOrigin = async (origin?: string) => !origin || !repository || !!(await resolveCommit(repository, origin));
  const isMovedHere = (other: string, record = projectRecordIn(other)) =>
    record?.stamp === stamp && !exists(record.anchor);
  const left = there?.stamp === stamp ? undefined : pathsIn(checkpointsHome()).find((other) => isMovedHere(other));
  const moved = left && (await hasOrigin(projectRecordIn(left)?.origin)) && left;
  const { ino, birthtimeMs } = statOf(root) ?? {};
  const folder = birthtimeMs ? `${ino}:${birthtimeMs}` : undefined;
  const isSameProject =
    there?.stamp === stamp || (folder && there?.folder === folder) || (await hasOrigin(there?.origin));
  if (exists(dir) && (moved || !isSameProject)) renamePath(dir, `${dir}-${Date.now()}`);
  if (moved) renamePath(moved, dir);
  makePrivateDir(dir);
  const origin = (repository && (await rootCommit(repository))) ?? projectRecordIn(dir)?.origin;
  writeProjectRecord(dir, { root, anchor: anchorOf(project), stamp, folder, origin });
  noteProject(project);
}

/** Comes before any use of a project's histories. For a project that has none, it writes only if one `isWanted`. */
export async function settleHistories(project: Project, isWanted = false): Promise<void> {
  const [dir, stamp] = [historiesDir(project), stampOfClone(project)];
  const record = projectRecordIn(dir);
  const hasOld = oldHistories(project).length > 0;
  const lacksOrigin = isWanted && project.repository && !record?.origin;
  if (record?.stamp === stamp && !hasOld && !lacksOrigin) return;
  const isOwn = (other: string) => projectRecordIn(other)?.stamp === stamp;
  if (!isWanted && !hasOld && !(record && exists(anchorOf(project))) && !pathsIn(checkpointsHome()).some(isOwn)) return;
  await withCheckpointMutex(dir, async () => {
    await settle(project, dir, stamp);
    migrateHistories(project);
  });
}
