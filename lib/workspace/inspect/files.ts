// The work in a folder's files. It reads a worktree in the trash as well as a live one.
import { readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { gitDirOf } from '../../git/git-dir';
import { ignoredAmong } from '../../git/ignore';
import { scanIndex, trackedUnder } from '../../git/index-file';
import type { GitLocation } from '../../git/run';
import { type StatusEntry, strictStatus } from '../../git/status';
import { unseenEdits } from '../../git/unseen-edits';
import { exists, namesIn, statOf } from '../../system/files';
import { foldersAbove } from '../../system/inside';
import { together } from '../../system/lists';
import { isMangled, isWithin, slashed } from '../../system/paths';
import { CACHE_TAG } from './caches';
import type { Nested } from './nested';
import type { Finding } from './verdict';

export interface FileScope {
  /** The top of the checkout or plain folder. The paths below are given from it. */
  root: string;
  /** Where other members lie, absolute. They are inspected by themselves. */
  members: string[];
  nested: Nested;
  isCacheName(path: string): boolean;
  isSeeded(path: string): boolean;
  /** As `isSeeded`, but only for what git does not track. */
  isCopy?(path: string): boolean;
  /** The commit that was checked out, where HEAD's branch may since have moved or gone. */
  head?: string;
  /** Gives the top's status, if that was started ahead. */
  status?: () => Promise<StatusEntry[]>;
  /** Reads every tracked file too. */
  thorough?: boolean;
}

export interface FileFacts {
  findings: Finding[];
  /** Every file behind the findings. */
  files: string[];
  /** What can be deleted without loss. */
  caches: string[];
}

function isCache(scope: FileScope, path: string, isDir: boolean): boolean {
  return scope.isCacheName(path) || (isDir && exists(join(scope.root, path, CACHE_TAG)));
}

/** `apart` holds the absolute paths that are dealt with elsewhere. */
type Walk = FileScope & { apart: Set<string> };

const walkOf = (scope: FileScope, more: string[] = []): Walk => ({
  ...scope,
  apart: new Set([...scope.members, ...scope.nested.checkouts, ...more]),
});

/** Sorts everything at `path` into files and caches. */
function expand(scope: Walk, path: string, isDir: boolean, ignored: boolean, into: FileFacts): void {
  const full = join(scope.root, path);
  if (scope.apart.has(full)) return;
  if (ignored && isCache(scope, path, isDir)) into.caches.push(path);
  else if (isDir && !isMangled(path)) {
    for (const entry of readdirSync(full, { withFileTypes: true })) {
      expand(scope, `${path}/${entry.name}`, entry.isDirectory(), ignored, into);
    }
  } else if (!scope.isSeeded(path) && !scope.isCopy?.(path)) into.files.push(path);
}

/**
 * Git lists what is inside a cache when the rule is `dist/*`, or when the folder ignores itself as `.venv` does. It
 * also does so for sources in an ignored `build`, and that is not a cache: more than a `.gitkeep` is tracked there.
 */
async function insideCaches(location: GitLocation, scope: FileScope, prefix: string, entries: StatusEntry[]) {
  const above = (path: string) => foldersAbove(path.replace(/\/$/, ''));
  const folders = new Set(entries.filter(({ kind }) => kind === 'ignored').flatMap(({ path }) => above(path)));
  const probe = (folder: string) => `${folder}/any-name`;
  const named = [...folders].filter((folder) => isCache(scope, prefix + folder, true));
  const [ignored, tracked] = await together([ignoredAmong(location, named.map(probe)), trackedUnder(location, named)]);
  const sources = new Set(tracked.filter((path) => !basename(path).startsWith('.')).flatMap(above));
  return (path: string) => above(path).some((folder) => ignored.has(probe(folder)) && !sources.has(folder));
}

/** Returns the submodules that it looked into. */
async function inspectCheckout(top: GitLocation, scope: FileScope, prefix: string, into: FileFacts): Promise<string[]> {
  const [entries, { submodules, hiddenEdits }, unseen] = await together([
    prefix ? strictStatus(top) : (scope.status?.() ?? strictStatus(top, scope.head)),
    scanIndex(top),
    scope.thorough ? unseenEdits(top) : [],
  ]);
  // Status does not show a folder that has replaced a tracked file.
  for (const entry of entries)
    if (entry.kind === 'deleted' && exists(join(top.path, entry.path))) entry.kind = 'modified';
  const hidden = [...new Set([...hiddenEdits, ...unseen])].map((path) => ({ kind: 'hidden' as const, path }));
  const inCache = await insideCaches(top, scope, prefix, entries);
  const ignoredPaths = entries.filter(({ kind }) => kind === 'ignored').map(({ path }) => join(top.path, path, '.'));
  // An ignored path inside an untracked folder is listed by itself as well.
  const walks = { ignored: walkOf(scope), untracked: walkOf(scope, ignoredPaths) };
  for (const { kind, path } of [...entries, ...hidden]) {
    const own = prefix + path.replace(/\/$/, '');
    const before = into.files.length;
    if (kind === 'ignored' && inCache(path)) into.caches.push(own);
    else if (kind === 'ignored' || kind === 'untracked')
      expand(walks[kind], own, path.endsWith('/'), kind === 'ignored', into);
    else if (kind === 'staged' || kind === 'conflict' || !scope.isSeeded(own)) into.files.push(own);
    if (into.files.length > before) into.findings.push({ kind, detail: prefix + path });
  }
  const entered: string[] = [];
  for (const submodule of submodules) {
    const path = join(top.path, submodule);
    // One that keeps its git dir inside is a repository like any other.
    if (gitDirOf(path) && statOf(join(path, '.git'))?.isFile()) {
      entered.push(path, ...(await inspectCheckout({ path }, scope, `${prefix}${submodule}/`, into)));
    } else if (isMangled(submodule) || (!gitDirOf(path) && namesIn(path).length > 0)) {
      into.findings.push({ kind: 'submodule', detail: prefix + submodule });
    }
  }
  return entered;
}

/** `location` is undefined for a plain folder, in which every file is work. */
export async function inspectFiles(location: GitLocation | undefined, scope: FileScope): Promise<FileFacts> {
  const facts: FileFacts = { findings: [], files: [], caches: [] };
  const submodules = location ? await inspectCheckout(location, scope, '', facts) : [];
  for (const entry of location ? [] : readdirSync(scope.root, { withFileTypes: true })) {
    const before = facts.files.length;
    if (entry.name !== '.DS_Store') expand(walkOf(scope), entry.name, entry.isDirectory(), false, facts);
    if (facts.files.length > before) facts.findings.push({ kind: 'untracked', detail: entry.name });
  }
  const inner = scope.members.filter((member) => !isWithin(scope.root, member));
  const isOwn = (path: string) =>
    path !== scope.root && isWithin(path, scope.root) && !inner.some((member) => isWithin(path, member));
  const holds = (cache: string, path: string) => isWithin(path, join(scope.root, cache));
  // Outside a cache, the files of a bare repository are tracked or have been counted.
  const bare = scope.nested.bare.filter((path) => facts.caches.some((cache) => holds(cache, path)));
  const repositories = [...scope.nested.checkouts, ...bare].filter((path) => isOwn(path) && !submodules.includes(path));
  for (const path of repositories)
    facts.findings.push({ kind: 'repository', detail: slashed(relative(scope.root, path)) });
  const precious = [...repositories, ...inner, ...scope.nested.unreadable];
  return { ...facts, caches: facts.caches.filter((cache) => !precious.some((path) => holds(cache, path))) };
}
