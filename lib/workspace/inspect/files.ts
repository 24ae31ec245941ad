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
import { foldersAbove } from '../../system/inside';
import { together } from '../../system/lists';
import { isMangled, isWithin, slashed } from '../../system/paths';
import { clonesWithWork } from './clones';
import { findNested, type Nested } from './nested';
import { type Cache, type Sorter, type SortScope, sorter } from './sort';
import type { Finding } from './verdict';

export interface FileScope extends SortScope {
  /** What a walk of the whole folder has found. Without it the look is quick: it does not go inside the caches. */
  nested?: Nested;
  /** The commit that was checked out, where HEAD's branch may since have moved or gone. */
  head?: string;
  /** For a folder in the trash. */
  removedAt?: number;
  /** Gives the top's status, if that was started ahead. */
  status?: () => Promise<StatusEntry[]>;
  /** Reads every tracked file too. */
  thorough?: boolean;
}

export interface FileFacts {
  findings: Finding[];
  /** Every file behind the findings. */
  files: string[];
  /** What can be deleted without loss. After a quick look, what may be. */
  caches: Cache[];
  /** In the trash: the folders around leftovers in which git tracks sources. */
  sources: string[];
  unreadable: string[];
}

interface Look extends Sorter {
  scope: FileScope;
  findings: Finding[];
  /** The submodules that were looked into. */
  entered: string[];
}

const lookAt = (scope: FileScope): Look => ({ ...sorter(scope), scope, findings: [], entered: [] });

export const trimmed = (path: string) => path.replace(/\/$/, '');

const outermost = (paths: Set<string>) =>
  [...paths].filter((path) => !foldersAbove(path).some((one) => paths.has(one)));

/**
 * Git lists what is inside a cache when the rule is `dist/*`, or when the folder ignores itself. It also does so for
 * sources in an ignored `dist`, and that is not a cache: more than a `.gitkeep` is tracked there.
 */
export async function cachesAround(
  location: GitLocation,
  look: Sorter & { scope: Pick<FileScope, 'rules' | 'removedAt'> },
  prefix: string,
  ignored: string[],
) {
  const folders = [...new Set(ignored.flatMap(foldersAbove))];
  const proven = new Map(folders.map((folder) => [folder, look.cacheAt(prefix + folder, true)]));
  const ignoresItself = (folder: string) =>
    ignored.includes(`${folder}/.gitignore`) &&
    /^\*\s*$/m.test(readText(join(location.path, folder, '.gitignore')) ?? '');
  const doubtful = folders.filter((folder) => proven.get(folder)?.row && !ignoresItself(folder));
  const probe = (folder: string) => `${folder}/any-name`;
  // For a remnant, any folder may be declared later.
  const declared = folders.filter((folder) => look.scope.removedAt || look.scope.rules.declares(prefix + folder, true));
  const [hidden, tracked] = await together([
    ignoredAmong(location, doubtful.map(probe)),
    trackedUnder(location, outermost(new Set([...doubtful, ...declared]))),
  ]);
  for (const path of tracked.filter((one) => !basename(one).startsWith('.')))
    for (const folder of foldersAbove(prefix + path)) look.sources.add(folder);
  // A name that only a tool uses is proof even where just a part of the folder is ignored.
  const isOpen = (folder: string, row = proven.get(folder)?.row) =>
    !hidden.has(probe(folder)) && (row?.manifest || row?.marker || row?.sibling);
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
  const untouched = await untouchedAmong(
    top,
    entries.flatMap(({ kind, path }) => (kind === 'modified' ? path : [])),
  );
  const shown = entries.filter(({ kind, path }) => kind !== 'modified' || !untouched.has(path));
  const hidden = [...new Set([...hiddenEdits, ...unseen])].map((path) => ({ kind: 'hidden' as const, path }));
  const pathsOf = (wanted: string) => entries.flatMap(({ kind, path }) => (kind === wanted ? trimmed(path) : []));
  for (const path of [...pathsOf('ignored'), ...pathsOf('untracked')]) look.listed.add(prefix + path);
  const cacheAround = await cachesAround(top, look, prefix, pathsOf('ignored'));
  for (const { kind, path } of [...shown, ...hidden]) {
    const [own, before] = [prefix + trimmed(path), found.files.length];
    if (kind === 'ignored') look.sort(own, path.endsWith('/'), kind, cacheAround(trimmed(path)));
    else if (kind === 'untracked') look.sort(own, path.endsWith('/'), kind);
    else if (kind === 'staged' || kind === 'conflict' || !scope.isSpare(own, 'tracked')) found.files.push(own);
    if (kind !== 'ignored' && found.files.length > before) findings.push({ kind, detail: prefix + path });
  }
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

/** Adds the repositories inside, and unless the look is quick, what the caches hold of the user's. */
async function conclude({ scope, found, findings, entered, sources, carve }: Look): Promise<FileFacts> {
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
  const unknown = [...inner, ...unreadable].map((path) => placeOf(path).replace(/\/\.git$/, ''));
  if (scope.nested) carve([...repositories, ...unknown]);
  // One without work that is no cache is a leftover, whole.
  for (const clone of found.clones) if (!repositories.includes(clone)) found.leftovers.push(`${clone}/`);
  const all: Finding[] = [
    ...findings,
    ...repositories.map((detail): Finding => ({ kind: 'repository', detail })),
    // A remnant finds its files by their names.
    ...found.leftovers.map((detail): Finding => ({ kind: isMangled(detail) ? 'unnamed' : 'ignored', detail })),
  ];
  const around = [...new Set(found.leftovers.flatMap(foldersAbove))].filter((folder) => sources.has(folder));
  return { findings: all, files: found.files, caches: found.caches, sources: around, unreadable };
}

/** For a folder that git knows nothing of. In a plain folder's top all is `untracked`, and in a remnant all is `ignored`. */
function inspectFolder(scope: FileScope, how: 'untracked' | 'ignored'): Promise<FileFacts> {
  const look = lookAt(scope);
  const entries = readdirSync(scope.root, { withFileTypes: true });
  for (const { name } of entries) look.listed.add(name);
  for (const entry of entries.filter(({ name }) => name !== '.DS_Store')) {
    const before = look.found.files.length;
    look.sort(entry.name, entry.isDirectory(), how);
    if (how === 'untracked' && look.found.files.length > before) look.findings.push({ kind: how, detail: entry.name });
  }
  return conclude(look);
}

/** For a folder in which git has no say. Every file is taken for ignored, and none for a copy. */
export const inspectLoose = (root: string, scope: Pick<SortScope, 'rules' | 'recorded' | 'sources'>) =>
  inspectFolder({ ...scope, root, members: [], nested: findNested(root), isSpare: () => false }, 'ignored');

/** `location` is undefined for a plain folder, in which every file is work. */
export async function inspectFiles(location: GitLocation | undefined, scope: FileScope): Promise<FileFacts> {
  if (!location) return inspectFolder(scope, 'untracked');
  const look = lookAt(scope);
  await inspectCheckout(location, look, '');
  return conclude(look);
}
