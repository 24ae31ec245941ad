// Deletes a spare, or what it brought along.
import { basename, dirname, join, posix } from 'node:path';
import { strictStatus } from '../../../git/status';
import { log } from '../../../state/log';
import { leaveNotice } from '../../../state/notices';
import { eraseTree, removeIfEmpty } from '../../../system/erase';
import { entriesIn, exists, renamePath, statOf } from '../../../system/files';
import { foldersAbove } from '../../../system/inside';
import { upward } from '../../../system/paths';
import { someOf } from '../../../system/text';
import { makeDir } from '../../../system/write';
import { homeOfStore, type Project } from '../../core/model';
import { trimmed } from '../../inspect/files';
import { unhideGone } from '../hide';
import {
  forgetSpare,
  isMarkedReady,
  isOurs,
  type Ready,
  readReady,
  readSpare,
  type Spare,
  unlessBusy,
  unmarkReady,
  withSpare,
} from './store';

/** Erases what `prepare` made at `paths`, with the folders that it made for them. */
export function eraseMade(top: string, paths: string[]): void {
  for (const path of paths) {
    eraseTree(top, join(top, path));
    for (const folder of foldersAbove(path).reverse()) removeIfEmpty(top, join(top, folder));
  }
}

/** The files that were written after the fill, for when git cannot tell. */
function newerFiles(spare: Spare, ready: Ready, folder = ''): string[] {
  return entriesIn(join(spare.path, folder)).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (path === '.git' || ready.written.includes(path)) return [];
    if (entry.isDirectory()) return newerFiles(spare, ready, path);
    return (statOf(join(spare.path, path))?.ctimeMs ?? 0) > ready.changedAt ? [path] : [];
  });
}

/** Somebody may have taken it for a worktree. Their files go to a folder beside it, which `list` names as an orphan. */
export async function rescueWork(project: Project, spare: Spare, ready: Ready): Promise<void> {
  const made = new Set(ready.written);
  const isWork = (path: string) =>
    basename(path) !== '.DS_Store' && ![path, ...foldersAbove(path)].some((one) => made.has(one));
  const changed = await strictStatus(spare, ready.commit).then(
    (entries) => entries.map(({ path }) => trimmed(path)),
    () => newerFiles(spare, ready),
  );
  const work = [...new Set(changed)].filter((path) => isWork(path) && exists(join(spare.path, path)));
  if (work.length === 0) return;
  const to = spare.path.replaceAll(spare.name, spare.name.slice(1));
  for (const path of work) {
    makeDir(dirname(join(to, path)));
    renamePath(join(spare.path, path), join(to, path));
  }
  leaveNotice(project.store, `A spare is no place to work in. What was written there is in ${to}: ${someOf(work)}.`);
}

/** Deletes it for good, as all in it can be made again, and returns the bytes freed. The caller holds its mutex. */
export async function dropSpare(project: Project, why: string): Promise<number> {
  const [spare, ready] = [readSpare(project), readReady(project)];
  const hasFolder = spare && exists(spare.path) && isOurs(project, spare);
  if (hasFolder && ready) await rescueWork(project, spare, ready);
  unmarkReady(project);
  if (!spare) return 0;
  const { path, name, gitDir } = spare;
  const freedBytes = hasFolder ? eraseTree(dirname(path), path) : 0;
  if (hasFolder) log('spare', path, `deleted, as ${why}`);
  // The layout may have the name further up.
  for (const dir of upward(dirname(path))) if (dir.includes(name)) removeIfEmpty(dirname(dir), dir);
  eraseTree(homeOfStore(project), gitDir);
  forgetSpare(project);
  await unhideGone(dirname(path));
  return freedBytes;
}

export const HALF_MADE = 'it was left half made';

/** What a kill has left may still have the included files in it. */
export async function dropHalfMadeSpare(project: Project): Promise<void> {
  if (isMarkedReady(project) || !readSpare(project)) return;
  const drop = () => (isMarkedReady(project) ? undefined : dropSpare(project, HALF_MADE));
  await withSpare(project, drop, 0).catch(unlessBusy);
}
