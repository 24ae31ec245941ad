// The one place that sorts the paths that git does not track, into caches and loose files.

import { type Dirent, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readRecord, updateRecord, writeRecord } from '../../state/records';
import { orElse } from '../../system/errors';
import { entriesIn, statOf } from '../../system/files';
import { foldersAbove } from '../../system/inside';
import { isMangled } from '../../system/paths';
import { each, is, shaped } from '../../system/shape';
import { makeOneDir } from '../../system/write';
import type { CacheRow } from './cache-table';
import { evidenceFor, isPrecious, keptPaths, type Surroundings, toolTest } from './caches';
import { isCheckout } from './nested';
import type { UserRules } from './patterns';
import { type Finding, isLeftover } from './verdict';

/** What a trash entry has on record. Only the user releases it. */
export interface Recorded {
  classOf(path: string): 'work' | 'leftover' | undefined;
  paths: string[];
}

export interface SortScope {
  /** The top of the checkout or plain folder. The paths below are given from it. */
  root: string;
  /** Where other members lie, absolute. They are inspected by themselves. */
  members: string[];
  rules: UserRules;
  recorded?: Recorded;
  /** For a remnant, where git can no longer be asked. */
  sources?: string[];
  /** Called for each loose file, so that a caller can give up on a huge folder. */
  onFile?(): void;
}

/** A cache, or a piece of the cache `top`. */
export interface Cache {
  path: string;
  isFolder: boolean;
  top: string;
  /** None if only the user has named it. */
  row?: CacheRow;
  /** People leave files there, so only what the tool wrote may go. What the user has named is never shared. */
  isShared?: boolean;
}

/** A file that is in no cache, and that no commit has as it is. */
export interface LooseFile {
  path: string;
  how: 'tracked' | 'untracked' | 'ignored';
  /** It lies in a shared folder, where it may be a tracked file that the build has copied. */
  inShared?: boolean;
}

/** A dot-file, or a file in a dot-folder. */
const MAY_BE_MASKED = /(^|\/)\.[^/]+(\/[^/]+)?$/;

/**
 * An agent's sandbox keeps its commands from making `.bashrc`, `.claude/hooks` and the like by mounting /dev/null there.
 * From outside, and for good if the agent is killed, each is an empty file that nobody may write.
 */
export function isPlaceholder(root: string, path: string): boolean {
  const stat = MAY_BE_MASKED.test(path) ? orElse(() => statOf(join(root, path))) : undefined;
  return !!stat && (stat.isCharacterDevice() || (stat.isFile() && stat.size === 0 && (stat.mode & 0o222) === 0));
}

/** How far below a cache's top the keys are looked for. */
const PRECIOUS_LEVELS = 2;

export function sorter(scope: SortScope) {
  const { root, rules, recorded } = scope;
  const listings = new Map<string, Dirent[]>();
  const listing = (folder: string) => {
    const entries = listings.get(folder) ?? readdirSync(join(root, folder), { withFileTypes: true });
    listings.set(folder, entries);
    return entries;
  };
  /** The untracked and ignored paths as git lists them, but without a slash at the end. */
  const listed = new Set<string>();
  /** The folders in which git tracks more than dot-files. None of them is a cache as a whole. */
  const sources = new Set(scope.sources);
  /** The folders in which git ignores everything but the few files that it tracks, such as a README. */
  const dataFolders = new Set<string>();
  const around: Surroundings = {
    root,
    namesIn: (folder) => (isMangled(folder) ? [] : listing(folder).map(({ name }) => name)),
    isTracked: (path) => ![path, ...foldersAbove(path)].some((one) => listed.has(one)),
  };
  const found = { files: [] as LooseFile[], caches: [] as Cache[], clones: [] as string[], checkouts: [] as string[] };

  /** Whether the user's `!` pattern, or what an entry has on record, forbids taking it for a cache. */
  function isProtected(path: string, isFolder: boolean): boolean {
    const was = recorded?.classOf(path);
    return !!rules.protects?.(path, isFolder) || was === 'work' || (!!was && !rules.releases(path, isFolder, sources));
  }

  /** `outer` is a cache around it that git does not list as one path. */
  function cacheAt(path: string, isFolder: boolean, outer?: Cache): Cache | undefined {
    if (isProtected(path, isFolder)) return undefined;
    if (outer) return { ...outer, path, isFolder };
    const top = rules.declares(path, isFolder, sources);
    const row = evidenceFor(around, path, isFolder);
    if (row) return { path, isFolder, top: path, row, isShared: isFolder && !top && row.own !== undefined };
    return top ? { path, isFolder, top } : undefined;
  }

  function keep(file: LooseFile): void {
    scope.onFile?.();
    if (recorded?.classOf(file.path) || !isPlaceholder(root, file.path)) found.files.push(file);
  }

  /** A socket or pipe holds no data. */
  const entriesWithData = (folder: string) => listing(folder).filter((entry) => !entry.isSocket() && !entry.isFIFO());

  /** Sorts everything at `path`, without going into a cache. */
  function sort(path: string, isFolder: boolean, how: 'untracked' | 'ignored', outer?: Cache): void {
    const full = join(root, path);
    if (scope.members.includes(full)) return;
    const cache = how === 'ignored' && cacheAt(path, isFolder, outer);
    if (cache) found.caches.push(cache);
    else if (!isFolder || isMangled(path)) keep({ path, how });
    else if (isCheckout(full, around.namesIn(path))) {
      found.checkouts.push(path);
      if (how === 'ignored') found.clones.push(path);
    } else sortInside(path, how);
  }

  function sortInside(path: string, how: 'untracked' | 'ignored'): void {
    const [before, entries] = [found.caches.length, entriesWithData(path)];
    for (const entry of entries) {
      const inner = `${path}/${entry.name}`;
      // Git lists an ignored path inside an untracked folder by itself.
      if (how === 'ignored' || !listed.has(inner)) sort(inner, entry.isDirectory(), how);
    }
    // A folder with nothing but a venv's children is the venv. Each child is still judged by its own row.
    const made = found.caches.slice(before).filter((one) => one.row?.sibling && posix.dirname(one.path) === path);
    if (!made[0]?.row || made.length < entries.length) return;
    const row = { ...made[0].row, own: '', recorded: undefined };
    found.caches.splice(before, Infinity, { path, isFolder: true, top: path, row, isShared: true });
  }

  const childrenOf = (cache: Cache): Cache[] =>
    entriesWithData(cache.path).map((entry) => ({
      ...cache,
      path: `${cache.path}/${entry.name}`,
      isFolder: entry.isDirectory(),
    }));

  /**
   * Adds what the caches hold of the user's to the loose files, and passes over the paths in `apart`. Without
   * `opensShared` it looks only for precious names, also in shared folders, and nothing may be deleted on its word.
   */
  function searchCaches(apart: string[], opensShared = false): void {
    const isToolMade = toolTest(root);
    const onTheWay = new Set((recorded?.paths ?? []).flatMap(foldersAbove));

    function search(place: Cache, outer: Cache[] = []): void {
      const { path, isFolder, top, row } = place;
      if (apart.includes(path)) return;
      const kept = keptPaths(top, path, row);
      if (isProtected(path, isFolder) || kept.some((one) => `${path}/`.startsWith(`${one}/`)))
        sort(path, isFolder, 'ignored');
      else if (place.isShared && opensShared) searchShared(place, outer);
      else searchPrivate(place, onTheWay.has(path) || kept.some((one) => one.startsWith(`${path}/`)));
    }

    function searchShared(place: Cache, outer: Cache[]): void {
      const { path, isFolder, top } = place;
      const isMade = path !== top && isToolMade(path, isFolder, [...outer, place]);
      if (isMade && !isFolder) return;
      const inner = path === top || isMade ? undefined : cacheAt(path, isFolder);
      if (inner) search(inner, [...outer, place]);
      else if (isMade) search({ ...place, isShared: false });
      else if (!isFolder || isMangled(path)) keep({ path, how: 'ignored', inShared: true });
      else if (path !== top && isCheckout(join(root, path), around.namesIn(path))) sort(path, isFolder, 'ignored');
      else for (const child of childrenOf(place)) search(child, outer);
    }

    function searchPrivate(place: Cache, holdsKept: boolean): void {
      const { path, isFolder, top, row } = place;
      const below = path.slice(top.length).split('/').slice(1);
      const isPackage = row?.packages && below.length > (isFolder ? 0 : 1) && !below[0]?.startsWith('.');
      const isNearTop = !isPackage && below.length + Number(isFolder) <= (row?.levels ?? PRECIOUS_LEVELS);
      if (!isFolder) {
        const isOwn = isNearTop && (below.length > 0 || !row) && isPrecious(posix.basename(path), row);
        // The user may have named this very file.
        if (isOwn && !rules.namesFile(path)) keep({ path, how: 'ignored' });
      } else if (isNearTop || rules.protects || holdsKept) {
        if (isMangled(path)) keep({ path, how: 'ignored' });
        else for (const child of childrenOf(place)) search(child);
        listings.delete(path);
      }
    }

    // A protected folder may hold a cache of its own. The loop searches that too, but it is only a piece of the outer one.
    const outermost = found.caches.length;
    for (const cache of found.caches) search(cache);
    found.caches.length = outermost;
  }

  return { found, listed, sources, dataFolders, listing, cacheAt, sort, childrenOf, searchCaches };
}

export type Sorter = ReturnType<typeof sorter>;

// The files that stay leftovers even in a cache: what a restore has brought back, and what an agent's edit tool wrote.

const fileIn = (dir: string) => join(dir, 'restored.json');
const isRestored = shaped({ files: each(is.string) });

const filesAt = (root: string, path: string, isFolder = statOf(join(root, path))?.isDirectory()): string[] =>
  isFolder
    ? entriesIn(join(root, path)).flatMap((one) => filesAt(root, `${path}/${one.name}`, one.isDirectory()))
    : [path];

/** It notes files and no folders, so that what a tool builds there afterwards is still a cache. */
export function noteRestored(dir: string, root: string, findings: Finding[]): void {
  const leftovers = findings.filter(isLeftover).map(({ detail }) => detail.replace(/\/$/, ''));
  // On a full disk the workspace comes back all the same.
  if (leftovers.length > 0)
    orElse(() => writeRecord(fileIn(dir), { files: leftovers.flatMap((path) => filesAt(root, path)) }));
}

export function noteEdited(dir: string, paths: string[]): void {
  const known = restoredIn(dir)?.paths ?? [];
  const fresh = paths.filter((path) => !known.includes(path));
  if (fresh.length === 0) return;
  makeOneDir(dir);
  updateRecord(fileIn(dir), { files: [...known, ...fresh] });
}

export function restoredIn(dir: string): Recorded | undefined {
  const paths = readRecord(fileIn(dir), isRestored)?.files;
  const all = new Set(paths);
  return paths && { paths, classOf: (path) => (all.has(path) ? 'leftover' : undefined) };
}
