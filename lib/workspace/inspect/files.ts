// The work, leftovers and caches in a folder's files. It reads a worktree in the trash as well as a live one.
import { readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { gitDirOf } from '../../git/git-dir';
import { ignoredAmong } from '../../git/ignore';
import { scanIndex, trackedUnder } from '../../git/index-file';
import type { GitLocation } from '../../git/run';
import { type StatusEntry, strictStatus } from '../../git/status';
import { unseenEdits, untouchedAmong } from '../../git/unseen-edits';
import { exists, namesIn, readText, statOf } from '../../system/files';
import { folderOf, foldersAbove } from '../../system/inside';
import { groupBy, together } from '../../system/lists';
import { isMangled, isWithin, slashed } from '../../system/paths';
import { hasFiles } from '../../system/tree';
import { clonesWithWork, findNested, type Nested } from './nested';
import { type Cache, type Sorter, type SortScope, sorter } from './sort';
import { copiesOfTracked, judgeUnits, type Target, type UnitScope } from './units';
import type { Finding } from './verdict';

export interface FileScope extends UnitScope {
  /** What a walk of the whole folder has found. Without it the look is quick: it does not go inside the caches. */
  nested?: Nested;
  /** Looks at each file in the shared folders too, as whatever deletes must. That needs `nested` as well. */
  opensShared?: boolean;
  /** The branch whose files a build may have copied into a shared folder. */
  target?: Target;
  /** The commit that was checked out, where HEAD's branch may since have moved or gone. */
  head?: string;
  /** For a folder in the trash. */
  removedAt?: number;
  /** Gives the top's status, if that was started ahead. */
  status?: () => Promise<StatusEntry[]>;
  /** Reads every tracked file too. */
  thorough?: boolean;
}

interface Look extends Sorter {
  scope: FileScope;
  /** What git has reported. An untracked path among them is work only if a file in it is. */
  findings: Finding[];
  /** The submodules that were looked into. */
  entered: string[];
}

const lookAt = (scope: FileScope): Look => ({ ...sorter(scope), scope, findings: [], entered: [] });

export const trimmed = (path: string) => path.replace(/\/$/, '');

/** A made-up path in the folder. If git ignores it, git ignores whatever is put there. */
const probe = (folder: string) => `${folder}/any-name`;

export function outermost(paths: string[]): string[] {
  const all = new Set(paths.map(trimmed));
  return [...all].filter((path) => !foldersAbove(path).some((folder) => all.has(folder)));
}

/**
 * Returns the way from an ignored path to the cache around it. Git lists a cache's files one by one when the rule is
 * `dist/*`, or when the folder ignores itself. A folder in which git tracks more than dot-files is no cache, and is added
 * to `look.sources`.
 */
export async function cachesAround(
  location: GitLocation,
  look: Sorter & { scope: Pick<FileScope, 'rules'> },
  prefix: string,
  ignored: string[],
) {
  const folders = [...new Set(ignored.flatMap(foldersAbove))];
  const proven = new Map(folders.map((folder) => [folder, look.cacheAt(prefix + folder, true)]));
  const ignoresItself = (folder: string) =>
    ignored.includes(`${folder}/.gitignore`) &&
    /^\*\s*$/m.test(readText(join(location.path, folder, '.gitignore')) ?? '');
  const doubtful = folders.filter((folder) => proven.get(folder)?.row && !ignoresItself(folder));
  const declared = folders.filter((folder) => look.scope.rules.declares(prefix + folder, true));
  const [hidden, tracked] = await together([
    ignoredAmong(location, doubtful.map(probe)),
    trackedUnder(location, outermost([...doubtful, ...declared])),
  ]);
  for (const path of tracked.filter((one) => !basename(one).startsWith('.')))
    for (const folder of foldersAbove(prefix + path)) look.sources.add(folder);
  // A name that only a tool uses is proof even where just a part of the folder is ignored.
  const isOpen = (folder: string, row = proven.get(folder)?.row) =>
    !hidden.has(probe(folder)) && (row?.manifest || row?.contains || row?.sibling);
  for (const folder of doubtful) if (isOpen(folder) || look.sources.has(prefix + folder)) proven.delete(folder);
  return (path: string) =>
    foldersAbove(path)
      .map((folder) => proven.get(folder))
      .find((cache) => cache?.row);
}

async function inspectCheckout(top: GitLocation, look: Look, prefix: string): Promise<void> {
  const { scope, found, findings } = look;
  const [entries, { submodules, hiddenEdits }, unseen] = await together([
    prefix ? strictStatus(top) : (scope.status?.() ?? strictStatus(top, scope.head)),
    scanIndex(top),
    scope.thorough ? unseenEdits(top) : [],
  ]);
  // Status does not show a folder that has replaced a tracked file.
  for (const entry of entries)
    if (entry.kind === 'deleted' && exists(join(top.path, entry.path))) entry.kind = 'modified';
  const pathsOf = (wanted: string) => entries.flatMap(({ kind, path }) => (kind === wanted ? trimmed(path) : []));
  const untouched = await untouchedAmong(top, pathsOf('modified'));
  const shown = entries.filter(({ kind, path }) => kind !== 'modified' || !untouched.has(path));
  const hidden = [...new Set([...hiddenEdits, ...unseen])].map((path) => ({ kind: 'hidden' as const, path }));
  for (const path of [...pathsOf('ignored'), ...pathsOf('untracked')]) look.listed.add(prefix + path);
  const cacheAround = await cachesAround(top, look, prefix, pathsOf('ignored'));
  for (const { kind, path } of [...shown, ...hidden]) {
    const own = prefix + trimmed(path);
    if (kind === 'ignored') look.sort(own, path.endsWith('/'), kind, cacheAround(trimmed(path)));
    else if (kind === 'untracked') look.sort(own, path.endsWith('/'), kind);
    const isOutput = (kind === 'modified' || kind === 'hidden') && scope.sourceOf(own, 'tracked');
    if (isOutput) found.files.push({ path: own, how: 'tracked' });
    else if (kind !== 'ignored') findings.push({ kind, detail: prefix + path });
  }
  const cached = new Set(found.caches.map(({ path }) => path));
  const loose = pathsOf('ignored').filter((path) => !cached.has(prefix + path));
  const crowded = [...groupBy(loose, folderOf)].flatMap(([folder, paths]) => (folder && paths[1] ? probe(folder) : []));
  for (const path of await ignoredAmong(top, crowded)) look.dataFolders.add(prefix + folderOf(path));
  for (const submodule of submodules) {
    const path = join(top.path, submodule);
    // One that keeps its git dir inside is a repository like any other.
    if (gitDirOf(path) && statOf(join(path, '.git'))?.isFile()) {
      look.entered.push(path);
      await inspectCheckout({ path }, look, `${prefix}${submodule}/`);
    } else if (isMangled(submodule) || (!gitDirOf(path) && namesIn(path).length > 0)) {
      findings.push({ kind: 'submodule', detail: prefix + submodule });
    }
  }
}

/** Leaves of each cache only the pieces that can go. The paths in `apart` stay. */
async function carveCaches(look: Look, apart: string[]): Promise<void> {
  const { scope, found } = look;
  look.searchCaches(apart, scope.opensShared);
  const copied = scope.target && (await copiesOfTracked(scope.root, found.files, scope.target, look.entered));
  found.files = found.files.filter((file) => !copied?.has(file));
  const staying = new Set([...apart, ...found.clones, ...found.files.map(({ path }) => path)]);
  const above = new Set([...staying].flatMap(foldersAbove));
  const piecesOf = (cache: Cache): Cache[] => {
    const { path, isFolder } = cache;
    if (staying.has(path)) return [];
    if (above.has(path)) return look.childrenOf(cache).flatMap(piecesOf);
    if (!above.has(folderOf(path))) return [cache];
    // An empty folder may belong to the data beside it.
    if (isFolder) return hasFiles(join(scope.root, path)) ? [cache] : [];
    if (basename(path) !== '.gitignore') return [cache];
    // A cache may ignore itself. Without that rule, the next `git add` would take what stays of it.
    found.files.push({ path, how: 'ignored' });
    return [];
  };
  found.caches = found.caches.flatMap(piecesOf);
}

/** A remnant finds its files by their names, so one whose name cannot be recorded is work. */
export const asLeftover = (detail: string): Finding => ({ kind: isMangled(detail) ? 'unnamed' : 'ignored', detail });

/** Adds the repositories inside, and unless the look is quick, what the caches hold of the user's. */
async function factsOf(look: Look) {
  const { scope, found, entered } = look;
  const { root } = scope;
  const inner = scope.members.filter((member) => !isWithin(root, member));
  const tops = new Set(found.caches.map(({ path }) => join(root, path)));
  const nested = scope.nested ?? findNested(root, new Set([...tops, ...inner]));
  const placeOf = (path: string) => slashed(relative(root, path));
  const isOwn = (path: string) => isWithin(path, root) && !inner.some((member) => isWithin(path, member));
  const isCached = (path: string) =>
    [...foldersAbove(placeOf(path)), placeOf(path)].some((one) => tops.has(join(root, one)));
  const isIgnored = (path: string) => isCached(path) || found.clones.some((one) => isWithin(path, join(root, one)));
  const checkouts = nested.checkouts.filter((path) => path !== root && isOwn(path) && !entered.includes(path));
  // Outside a cache, the files of a bare repository are tracked or have been counted.
  const clones = await clonesWithWork(checkouts.filter(isIgnored), nested.bare.filter(isCached), scope.removedAt);
  const repositories = [...checkouts.filter((path) => !isIgnored(path)), ...clones].map(placeOf);
  const unreadable = nested.unreadable.filter(isOwn);
  const apart = [...repositories, ...[...inner, ...unreadable].map((path) => placeOf(path).replace(/\/\.git$/, ''))];
  if (scope.nested || scope.opensShared) await carveCaches(look, apart);
  // An ignored clone that holds no work and lies in no cache is one leftover.
  const cleanClones = found.clones.filter((clone) => !repositories.includes(clone));
  const others = [...apart, ...found.caches.map(({ path }) => path)];
  const { work, kept, files, keys, sources } = judgeUnits(look, scope, cleanClones, others);
  const changes = look.findings.filter(({ kind, detail }) => kind !== 'untracked' || work.has(trimmed(detail)));
  const findings: Finding[] = [
    ...changes,
    ...repositories.map((detail): Finding => ({ kind: 'repository', detail })),
    ...kept.leftovers.map(asLeftover),
  ];
  const tracked = changes.flatMap(({ kind, detail }) => (kind === 'untracked' || kind === 'submodule' ? [] : detail));
  return {
    findings,
    /** Every file behind the findings. */
    files: [...tracked, ...files],
    /** What can be deleted without loss. Without `opensShared` they are only candidates. */
    caches: found.caches,
    /** The units that the leftovers belong to. */
    units: kept.units,
    /** Set-up's output with a precious name. It is no leftover, but may be the key to one. */
    keys,
    /** The folders around leftovers and keys in which git tracks sources. */
    sources,
    unreadable,
  };
}

/** For a folder that git knows nothing of. In a plain folder's top all is `untracked`, and in a remnant all is `ignored`. */
function inspectFolder(scope: FileScope, how: 'untracked' | 'ignored') {
  const look = lookAt(scope);
  const entries = readdirSync(scope.root, { withFileTypes: true });
  for (const { name } of entries) look.listed.add(name);
  for (const entry of entries.filter(({ name }) => name !== '.DS_Store')) {
    look.sort(entry.name, entry.isDirectory(), how);
    if (how === 'untracked') look.findings.push({ kind: how, detail: entry.name });
  }
  return factsOf(look);
}

/** For a folder in which git has no say. Every file is taken for ignored, and none for a copy. */
export function inspectLoose(root: string, scope: Pick<SortScope, 'rules' | 'recorded' | 'sources'>) {
  const loose = { ...scope, root, members: [], nested: findNested(root), opensShared: true, sourceOf: () => undefined };
  return inspectFolder(loose, 'ignored');
}

/** `location` is undefined for a plain folder, in which every file is work. */
export async function inspectFiles(location: GitLocation | undefined, scope: FileScope) {
  if (!location) return inspectFolder(scope, 'untracked');
  const look = lookAt(scope);
  await inspectCheckout(location, look, '');
  return factsOf(look);
}
