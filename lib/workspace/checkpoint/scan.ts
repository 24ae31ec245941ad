// Finds a workspace's uncommitted files, with one git call for each checkout. It reads none of them.

import type { Stats } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { type Checkout, checkoutAt } from '../../git/discover';
import { copyIndex, type PrivateStatus, privateStatus } from '../../git/private-status';
import { GitError } from '../../git/run';
import type { StatusEntry } from '../../git/status';
import { readIfWhole, updateRecord } from '../../state/records';
import { stateHome } from '../../system/environment';
import { ownFilesIn, removeFile } from '../../system/erase';
import { errorCode, orElse } from '../../system/errors';
import { entriesIn, exists, statOf } from '../../system/files';
import { foldersAbove, statInside } from '../../system/inside';
import { CHECKPOINT_LIMITS } from '../../system/limits';
import { mapParallel } from '../../system/lists';
import { isMangled, keyOf, realPath, slashed } from '../../system/paths';
import { rawPath, unmangled } from '../../system/raw-names';
import { each, is, shaped } from '../../system/shape';
import { hasFolder } from '../core/identity';
import { isFolder, type Member, ownDir, type Workspace } from '../core/model';
import { type SourceTest, sourceTest } from '../core/seeded';
import { cachesAround, trimmed } from '../inspect/files';
import { userRules } from '../inspect/patterns';
import { type SortScope, sorter } from '../inspect/sort';
import { byPath, type SavedPart, type Skip } from './state';

export interface FoundFile {
  path: string;
  stat: Stats;
  isUnmerged?: boolean;
  ignored?: true;
  singled?: true;
  /** An id of its repository's, which shows how long ids are there. */
  like?: string;
  /** Whether it is set-up's unchanged output. */
  isMade(): boolean;
}

/** Of one checkout, or of the top of a plain folder. Paths are given from the top of the workspace. */
export interface Scan {
  checkout?: Checkout;
  part?: SavedPart;
  /** Tracked ones first, ignored ones last. */
  files: FoundFile[];
  staged: PrivateStatus['staged'];
  deleted: string[];
  skipped: Skip[];
}

interface Job {
  workspace: Workspace;
  /** Where the copies of the indexes lie. */
  indexDir: string;
  /** These are saved even if they lie in a cache, or in a folder that is skipped. */
  singled: string[];
  /** The user's, about caches. */
  patterns: string[];
  /** Git's status may stop all else in the process. */
  blocks?: boolean;
}

export const statKey = (stat?: Stats): string =>
  stat ? `${stat.size}:${stat.mtimeMs}:${stat.ctimeMs}:${stat.ino}:${stat.mode}` : 'none';

const isIndexNote = shaped({ submodules: each(is.below) });

/**
 * The history's copy of a checkout's index, with a note that it is whole. Each version has a name of its own, so a git
 * that outlives a killed run cannot put an old one in its place.
 */
async function privateIndex(dir: string, checkout: Checkout, place: string) {
  const [index, prefix] = [join(checkout.gitDir, 'index'), `index-${keyOf(place)}-`];
  const copy = join(dir, prefix + statKey(statOf(index)).replaceAll(':', '-'));
  const note = readIfWhole(`${copy}.json`, isIndexNote);
  if (note && exists(copy)) return { copy, submodules: note.submodules, isReused: true };
  for (const file of ownFilesIn(dir, dir, new RegExp(`^${prefix}`))) removeFile(dir, file);
  const submodules = await copyIndex(checkout, index, copy);
  updateRecord(`${copy}.json`, { submodules });
  return { copy, submodules };
}

class TooMany extends Error {}

/** The files at the untracked and ignored `entries`, but for caches. Paths are given from `scope.root`. */
async function looseFiles(scope: SortScope, entries: StatusEntry[], checkout?: Checkout) {
  let room = Infinity;
  const onFile = () => {
    if (--room < 0) throw new TooMany();
  };
  const look = { ...sorter({ ...scope, onFile }), scope };
  const { found } = look;
  for (const { path } of entries) look.listed.add(trimmed(path));
  const ignored = entries.flatMap(({ kind, path }) => (kind === 'ignored' ? trimmed(path) : []));
  const cacheAround = checkout && (await cachesAround(checkout, look, '', ignored));
  const skipped: Skip[] = [];
  for (const { kind, path } of entries) {
    const before = found.files.length;
    room = CHECKPOINT_LIMITS.folderFiles;
    try {
      if (kind === 'ignored') look.sort(trimmed(path), path.endsWith('/'), kind, cacheAround?.(trimmed(path)));
      else look.sort(trimmed(path), path.endsWith('/'), 'untracked');
    } catch (error) {
      found.files.length = before;
      const why = error instanceof TooMany ? `over ${CHECKPOINT_LIMITS.folderFiles} files` : 'cannot be read';
      if (errorCode(error) !== 'ENOENT') skipped.push({ path, why });
    }
  }
  room = Infinity;
  // A tool may be rewriting its cache just now.
  orElse(() => look.searchCaches([]));
  // One with a `.git` file is a worktree, which has checkpoints of its own.
  const clones = found.checkouts.filter((path) => !statOf(join(scope.root, path, '.git'))?.isFile());
  return { loose: found.files, skipped: [...skipped, ...clones.map((path) => ({ path: `${path}/`, why: 'a clone' }))] };
}

async function scanFolder(job: Job, root: string, entries: StatusEntry[], checkout?: Checkout, like?: string) {
  const { workspace, patterns } = job;
  const place = slashed(relative(workspace.path, root));
  const fromTop = (path: string) => (place ? `${place}/${path}` : path);
  const isLoose = ({ kind }: StatusEntry) => kind === 'untracked' || kind === 'ignored';
  const tracked = [...new Set(entries.filter((entry) => !isLoose(entry)).map(({ path }) => path))];
  const isAbsent = (path: string) => orElse(() => statInside(root, path)?.isDirectory() ?? !isMangled(path), false);
  const deleted = new Set(
    entries.flatMap(({ kind, path }) => (/^(deleted|staged|conflict)$/.test(kind) && isAbsent(path) ? path : [])),
  );
  // Status does not show a folder that has replaced a tracked file.
  const replaced = [...deleted].filter((path) => statInside(root, path));
  // The histories must not save themselves, if the user has put them into a checkout.
  const members = [...workspace.members.map(({ path }) => path), realPath(stateHome())];
  const scope = { root, members, rules: userRules(patterns, place) };
  const folders = replaced.map((path): StatusEntry => ({ kind: 'untracked', path: `${path}/` }));
  const { loose, skipped } = await looseFiles(scope, [...folders, ...entries.filter(isLoose)], checkout);
  const [how, kinds] = [byPath(loose), new Map(entries.filter(isLoose).map(({ path, kind }) => [trimmed(path), kind]))];
  const kindAround = (path: string) => [...foldersAbove(path), path].map((one) => kinds.get(one)).findLast(Boolean);
  const isInner = (path: string) =>
    foldersAbove(path).some((folder) => orElse(() => exists(join(root, folder, '.git')), true));
  const own = job.singled.flatMap((path) => (path.startsWith(fromTop('')) ? path.slice(fromTop('').length) : []));
  const singled = new Set(own.filter((path) => !how.has(path) && kindAround(path) && !isInner(path)));

  let sourceOf: SourceTest | undefined;
  const isMade = (path: string) => {
    sourceOf ??= sourceTest({ root, home: root, records: [checkout ? ownDir(checkout.gitDir) : workspace.stateDir] });
    return !!sourceOf(path, 'tracked');
  };
  const unmerged = new Set(entries.flatMap(({ kind, path }) => (kind === 'conflict' ? path : [])));
  const files: FoundFile[] = [];
  for (const listed of new Set([...tracked.filter((path) => !deleted.has(path)), ...how.keys(), ...singled])) {
    const names = isMangled(listed) ? unmangled(root, listed) : [listed];
    const skip = (why: string) => skipped.push({ path: listed, why });
    if (isMangled(posix.dirname(listed)) && names.length === 0) skip('in a folder whose name is not UTF-8');
    for (const path of names) {
      const stat = orElse(() => statOf(rawPath(root, path)), null);
      if (stat === null) skip('cannot be read');
      else if (stat?.isDirectory() && !singled.has(path)) skip('a folder whose name is not UTF-8');
      else if (stat?.isFile() || stat?.isSymbolicLink())
        files.push({
          path: fromTop(path),
          stat,
          isUnmerged: unmerged.has(path),
          ignored: (how.get(listed)?.how ?? (singled.has(path) && kindAround(path))) === 'ignored' || undefined,
          singled: singled.has(path) || undefined,
          like,
          isMade: () => orElse(() => isMade(path), false),
        });
    }
  }
  return {
    files,
    staged: [],
    deleted: [...deleted].map(fromTop),
    skipped: skipped.map(({ path, why }) => ({ path: fromTop(path), why })),
  };
}

/** Its own scan, and then those of its submodules. */
async function scanCheckout(job: Job, checkout: Member, submodule?: true): Promise<Scan[]> {
  const { workspace, indexDir } = job;
  const { path, record, repository } = checkout;
  const place = slashed(relative(workspace.path, path));
  const { copy, submodules, isReused } = await privateIndex(indexDir, checkout, place);
  const options = { isUntrusted: record?.request, blocks: job.blocks };
  const status = await privateStatus(checkout, copy, options).catch(async (error) => {
    if (!isReused || !(error instanceof GitError)) throw error;
    // The copy may be what is damaged.
    removeFile(indexDir, copy);
    return privateStatus(checkout, (await privateIndex(indexDir, checkout, place)).copy, options);
  });
  const { head, branch, entries } = status;
  const commonDir = slashed(relative(workspace.project.root, repository.commonDir));
  const part = { place, commonDir, submodule, head, branch, target: record?.target, request: record?.request };
  const staged = status.staged.map((one) => ({ ...one, path: posix.join(place, one.path) }));
  const scans: Scan[] = [{ ...(await scanFolder(job, path, entries, checkout, head)), checkout, part, staged }];
  for (const inner of submodules) {
    const found = statInside(path, inner)?.isDirectory() && checkoutAt(join(path, inner));
    if (found) scans.push(...(await scanCheckout(job, { ...found, record }, true)));
  }
  return scans;
}

function scanTop(job: Job): Promise<Scan> {
  const { path } = job.workspace;
  const entries = entriesIn(path).map(
    (entry): StatusEntry => ({ kind: 'untracked', path: entry.name + (entry.isDirectory() ? '/' : '') }),
  );
  return scanFolder(job, path, entries);
}

/** For a workspace that has its folder, outer ones first. A member whose folder has gone has none. */
export async function scanWorkspace(job: Job): Promise<Scan[]> {
  const { workspace } = job;
  const present = workspace.members.filter((member) => member.path === workspace.path || hasFolder(workspace, member));
  const top: Scan[] = isFolder(workspace) ? [await scanTop(job)] : [];
  return [...top, ...(await mapParallel(present, (member) => scanCheckout(job, member))).flat()];
}
