// Deletes a spare. Somebody may have taken it for a worktree, so one that was written in is renamed and kept.
import { dirname, join, posix } from 'node:path';
import { log } from '../../../state/log';
import { leaveNotice } from '../../../state/notices';
import { readIfWhole } from '../../../state/records';
import { loadSettings } from '../../../state/settings';
import { eraseAround, eraseTree, removeFile, removeIfEmpty } from '../../../system/erase';
import { entriesIn, renamePath, statOf } from '../../../system/files';
import { isMangled, upward } from '../../../system/paths';
import { each, shaped } from '../../../system/shape';
import { lastWrite } from '../../../system/tree';
import { makeDir } from '../../../system/write';
import { standalone } from '../../core/locate';
import { homeOfStore, type Project } from '../../core/model';
import { filesOf } from '../../inspect/inspect';
import { findNested } from '../../inspect/nested';
import { hideWorkspace, unhideGone } from '../hide';
import { isOurs, isPair, PLACE, READY, readSpare, type Spare } from './store';

export const FOLDER = 'folder';
const WHOLE = '.';

/**
 * It lists what `contentsOf` gave at the end of the fill. That is too long for `ready.json`, which each claim reads.
 */
export const contentsFile = ({ gitDir }: Spare) => join(gitDir, 'contents.json');

/**
 * Each path, with `FOLDER` or its size and mtime. A ctime would not do: pnpm and uv move it when they link a file
 * elsewhere.
 */
export function contentsOf(spare: Spare, folder = ''): [string, string][] {
  return entriesIn(join(spare.path, folder)).flatMap((entry): [string, string][] => {
    const path = posix.join(folder, entry.name);
    if (path === '.git' || entry.name === '.DS_Store') return [];
    if (entry.isDirectory()) return [[path, FOLDER], ...contentsOf(spare, path)];
    const stat = statOf(join(spare.path, path));
    return [[path, `${stat?.size}:${stat?.mtimeMs}`]];
  });
}

/** The paths in the spare that may be somebody's. Where nothing tells, that is `WHOLE`. */
async function workIn(project: Project, spare: Spare): Promise<string[]> {
  const recorded = new Map(readIfWhole(contentsFile(spare), shaped({ contents: each(isPair) }))?.contents);
  // A changed file may belong with any of those that `prepare` made, so all of them stay.
  if (recorded.size > 0) return contentsOf(spare).some(([path, stamp]) => recorded.get(path) !== stamp) ? [WHOLE] : [];
  // Without a list of its contents, any change since it became ready may be work.
  const readyAt = READY.writtenAt(project);
  if (readyAt) return lastWrite(spare.path) > readyAt ? [WHOLE] : [];
  if (entriesIn(spare.path).every(({ name }) => name === '.git')) return [];
  // Its fill was killed. As in any worktree, only tracked files, copies and caches can be made again for certain.
  const look = { nested: findNested(spare.path), opensShared: true };
  const facts = await filesOf(standalone(spare), spare, loadSettings(project.root).settings, look).catch(() => {});
  if (!facts || facts.unreadable.length > 0) return [WHOLE];
  return facts.findings.flatMap(({ kind, detail }) => (kind === 'deleted' ? [] : detail));
}

/** Deletes the spare but for what may be somebody's work, and returns the bytes freed. The caller holds its mutex. */
export async function dropSpare(project: Project, why: string): Promise<number> {
  const spare = readSpare(project);
  const work = spare && isOurs(project, spare) ? await workIn(project, spare) : [];
  if (!spare || work.length === 0) return eraseSpare(project, why);
  // Without the dot in its name, and without its `.git`, `list` shows the folder as an orphan.
  const kept = spare.path.replaceAll(spare.name, spare.name.slice(1));
  makeDir(dirname(kept));
  renamePath(spare.path, kept);
  removeFile(kept, join(kept, '.git'));
  await hideWorkspace(kept);
  leaveNotice(project.store, `What somebody may have written in a spare is kept in ${kept}.`);
  await eraseSpare(project, why);
  // A name that is not UTF-8 cannot be singled out, so then everything stays.
  return work.some((path) => path === WHOLE || isMangled(path)) ? 0 : eraseAround(dirname(kept), kept, work);
}

/** Deletes the spare without looking for work. That is for a fill or a claim that has just written in it itself. */
export async function eraseSpare(project: Project, why: string): Promise<number> {
  const spare = readSpare(project);
  READY.remove(project);
  if (!spare) return 0;
  const { path, name, gitDir } = spare;
  const hasFolder = isOurs(project, spare);
  const freedBytes = hasFolder ? eraseTree(dirname(path), path) : 0;
  if (hasFolder) log('spare', path, `deleted, as ${why}`);
  // With a layout such as `{name}/{repo}`, a folder above it has its name too. Our `.npmignore` must leave that first.
  await unhideGone(dirname(path));
  for (const dir of upward(dirname(path))) if (dir.includes(name)) removeIfEmpty(dirname(dir), dir);
  eraseTree(homeOfStore(project), gitDir);
  PLACE.remove(project);
  await unhideGone(dirname(path));
  return freedBytes;
}

export const NOT_READY = 'it was left half made, or its record cannot be read';
