// The one place that sorts the files that git does not track: into caches, what can be spared, and what must be kept.
import { type Dirent, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { foldersAbove } from '../../system/inside';
import { isMangled } from '../../system/paths';
import type { CacheRow } from './cache-table';
import { evidenceFor, isPrecious, keptPaths, type Surroundings } from './caches';
import { isCheckout } from './nested';
import type { UserRules } from './patterns';
import { isPlaceholder } from './sandbox-traces';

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
  /** Whether a file is a copy, or set-up's unchanged output. */
  isSpare(path: string, how: 'tracked' | 'untracked' | 'ignored'): boolean;
  recorded?: Recorded;
  /** For a remnant, where git can no longer be asked. */
  sources?: string[];
}

/** A cache, or a piece of the cache `top`. */
export interface Cache {
  path: string;
  isFolder: boolean;
  top: string;
  /** None if the user has named it. */
  row?: CacheRow;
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
  /** As git lists them, without a slash at the end. */
  const listed = new Set<string>();
  /** The folders in which git tracks more than dot-files. None of them is a cache as a whole. */
  const sources = new Set(scope.sources);
  const around: Surroundings = {
    root,
    namesIn: (folder) => (isMangled(folder) ? [] : listing(folder).map(({ name }) => name)),
    isTracked: (path) => ![path, ...foldersAbove(path)].some((one) => listed.has(one)),
  };
  const found = {
    files: [] as string[],
    leftovers: [] as string[],
    caches: [] as Cache[],
    clones: [] as string[],
    checkouts: [] as string[],
  };

  /** Whether the user's `!`, or the record, forbids taking it for a cache. */
  function isHeld(path: string, isFolder: boolean): boolean {
    const was = recorded?.classOf(path);
    return !!rules.protects?.(path, isFolder) || was === 'work' || (!!was && !rules.releases(path, isFolder, sources));
  }

  /** `outer` is a cache around it that git does not list as one path. */
  function cacheAt(path: string, isFolder: boolean, outer?: Cache): Cache | undefined {
    if (isHeld(path, isFolder)) return undefined;
    if (outer) return { ...outer, path, isFolder };
    const top = rules.declares(path, isFolder, sources);
    const row = evidenceFor(around, path, isFolder);
    return row || top ? { path, isFolder, top: row ? path : (top ?? path), row } : undefined;
  }

  function keep(path: string, how: 'untracked' | 'ignored'): true {
    found.files.push(path);
    if (how === 'ignored') found.leftovers.push(path);
    return true;
  }

  const keepFile = (path: string, how: 'untracked' | 'ignored') =>
    (!!recorded?.classOf(path) || !(isPlaceholder(root, path) || scope.isSpare(path, how))) && keep(path, how);

  /** Sorts everything at `path`, without going into a cache. Says whether all of it is to be kept. */
  function sort(path: string, isFolder: boolean, how: 'untracked' | 'ignored', outer?: Cache): boolean {
    const full = join(root, path);
    if (scope.members.includes(full)) return false;
    const cache = how === 'ignored' && cacheAt(path, isFolder, outer);
    if (cache) {
      found.caches.push(cache);
      return false;
    }
    if (!isFolder || isMangled(path)) return keepFile(path, how);
    if (isCheckout(full, around.namesIn(path))) {
      found.checkouts.push(path);
      if (how === 'ignored') found.clones.push(path);
      return false;
    }
    const [leftovers, caches] = [found.leftovers.length, found.caches.length];
    const results = listing(path).map((entry) => {
      const inner = `${path}/${entry.name}`;
      // Git lists an ignored path inside an untracked folder by itself. A socket or pipe holds no data.
      if (how === 'untracked' ? listed.has(inner) : entry.isSocket() || entry.isFIFO()) return true;
      return sort(inner, entry.isDirectory(), how);
    });
    const isWhole = results.every(Boolean) && !sources.has(path);
    if (isWhole && found.leftovers.length > leftovers) found.leftovers.splice(leftovers, Infinity, `${path}/`);
    // A folder with nothing but a venv's children is the venv.
    const made = found.caches.slice(caches).filter((one) => one.row?.sibling && posix.dirname(one.path) === path);
    if (made[0] && made.length === results.length)
      found.caches.splice(caches, Infinity, { path, isFolder, top: path, row: made[0].row });
    return isWhole;
  }

  /** Looks inside the caches, and leaves of each only the pieces that can go. The paths in `apart` stay. */
  function carve(apart: string[]): void {
    const onTheWay = new Set([...apart, ...(recorded?.paths ?? [])].flatMap(foldersAbove));
    const sortAfresh = ({ path, isFolder }: Cache): Cache[] => {
      sort(path, isFolder, 'ignored');
      return [];
    };
    const piecesOf = (cache: Cache): Cache[] => {
      const { path, isFolder, top, row } = cache;
      if (apart.includes(path)) return [];
      const kept = keptPaths(top, row);
      if (kept.some((one) => `${path}/`.startsWith(`${one}/`))) return sortAfresh(cache);
      const holdsKept = onTheWay.has(path) || kept.some((one) => one.startsWith(`${path}/`));
      const below = path.slice(top.length).split('/').slice(1);
      const isPackage = row?.packages && below.length > (isFolder ? 0 : 1) && !below[0]?.startsWith('.');
      const isNearTop = !isPackage && below.length + Number(isFolder) <= (row?.levels ?? PRECIOUS_LEVELS);
      if (!isFolder) {
        const isOwn = isNearTop && (below.length > 0 || !row) && isPrecious(posix.basename(path), row);
        // The user may have named this very file.
        return isOwn && !rules.namesFile(path) && keepFile(path, 'ignored') ? [] : [cache];
      }
      if (!isNearTop && !rules.protects && !holdsKept) return [cache];
      if (isMangled(path)) return keepFile(path, 'ignored') ? [] : [cache];
      const entries = listing(path);
      listings.delete(path);
      const inner = entries.map((entry) => ({
        ...cache,
        path: `${path}/${entry.name}`,
        isFolder: entry.isDirectory(),
      }));
      const pieces = inner.flatMap((one) => (isHeld(one.path, one.isFolder) ? sortAfresh(one) : piecesOf(one)));
      return pieces.length === inner.length && pieces.every((one, at) => one === inner[at]) ? [cache] : pieces;
    };
    // What is held may have a released cache in it, which joins the queue.
    const pieces: Cache[][] = [];
    for (const cache of found.caches) pieces.push(piecesOf(cache));
    // A cache may ignore itself. Without that rule, the next `git add` would take what stays of it.
    const staying = new Set([...apart, ...found.files, ...found.clones].flatMap(foldersAbove));
    const isNeeded = ({ path }: Cache) => posix.basename(path) === '.gitignore' && staying.has(posix.dirname(path));
    found.caches = pieces.flat().filter((piece) => !isNeeded(piece));
    for (const { path } of pieces.flat().filter(isNeeded)) keep(path, 'ignored');
  }

  return { found, listed, sources, cacheAt, sort, carve };
}

export type Sorter = ReturnType<typeof sorter>;
