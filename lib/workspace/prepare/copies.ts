// The ignored files that a new member gets: those that the user includes, and those that agents and git look for.
import { type Dirent, existsSync, symlinkSync } from 'node:fs';
import { isAbsolute, join, posix, relative } from 'node:path';
import { linkedWorktrees } from '../../git/admin';
import { ignoredAmong, ignoreMatcher, untrackedMatches } from '../../git/ignore';
import { ignoresCase } from '../../git/refs';
import type { GitLocation } from '../../git/run';
import type { Settings } from '../../state/settings';
import { readUsersFile } from '../../state/settings-file';
import { cloneInside } from '../../system/clone';
import { databaseOf } from '../../system/databases';
import { removeFile } from '../../system/erase';
import { errorCode, orElse, Refusal } from '../../system/errors';
import { entriesIn, exists, statOf } from '../../system/files';
import { copyInside, folderOf, foldersAbove, foldersOf } from '../../system/inside';
import { LIMITS } from '../../system/limits';
import { together } from '../../system/lists';
import { comparable, isWithin, realPath, slashed } from '../../system/paths';
import { printable, someOf } from '../../system/text';
import { hasFiles } from '../../system/tree';
import type { PrepareJob } from './job';
import { foldersToLink } from './links';

/**
 * Returns false for a file that has just gone, is closed to us or has a name that is not UTF-8. That fails no
 * creation.
 */
function copyIfPossible(from: string, to: string, path: string): boolean {
  try {
    return copyInside(from, to, path);
  } catch (error) {
    if (['ENOENT', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '')) return false;
    throw error;
  }
}

/**
 * Leaves out files that would be mixed with other data: the log of a database that is there, or part of a restored
 * folder.
 */
function withoutStrays({ member, wholeUnits }: PrepareJob, paths: string[]): string[] {
  const units = new Set(wholeUnits);
  return paths.filter((path) => {
    const database = databaseOf(path);
    if (database !== path && statOf(join(member.path, database))?.isFile()) return false;
    return units.size === 0 || ![...foldersAbove(path), database].some((one) => units.has(one));
  });
}

/** The paths of those entries of `folders` that `fit`. */
const entriesOf = (root: string, folders: string[], fits: (entry: Dirent) => boolean) =>
  folders.flatMap((folder) =>
    orElse(() => entriesIn(join(root, folder)), [])
      .filter(fits)
      .map(({ name }) => posix.join(folder, name)),
  );

/** Git lists no empty folder, yet a data folder needs them. These are the ignored ones that lie among `paths`. */
async function emptyFoldersAmong(job: PrepareJob, source: GitLocation, paths: string[]): Promise<Set<string>> {
  const folders = new Set(foldersOf(paths).flatMap((folder) => (folder ? foldersAbove(`${folder}/`) : [])));
  const isEmpty = (path: string) => !folders.has(path) && orElse(() => !hasFiles(join(source.path, path)));
  const empty = entriesOf(source.path, [...folders], (entry) => entry.isDirectory()).filter(isEmpty);
  return ignoredAmong(source, empty.filter(outside(source.path, await foldersToLink(job, source))));
}

function withSideFiles(root: string, paths: string[]): string[] {
  const all = new Set(paths);
  const sideFiles = entriesOf(
    root,
    foldersOf(paths),
    (entry) => entry.isFile() && databaseOf(entry.name) !== entry.name,
  );
  for (const path of sideFiles) if (all.has(databaseOf(path))) all.add(path);
  return [...all];
}

/** Copies those of `wanted` that the new worktree lacks, and returns them. */
export async function copyLacking(job: PrepareJob, source: GitLocation, wanted: string[]) {
  const { member, say } = job;
  const paths = withoutStrays(job, wanted);
  const [copied, emptyFolders] = await together([
    cloneInside(source.path, member.path, paths),
    emptyFoldersAmong(job, source, paths),
  ]);
  const left: string[] = [];
  for (const path of paths) {
    if (copied.has(path) || exists(join(member.path, path))) continue;
    if (copyIfPossible(source.path, member.path, path)) copied.add(path);
    else left.push(path);
  }
  for (const folder of emptyFolders) copyIfPossible(source.path, member.path, folder);
  if (left.length > 0) say(`Did not copy ${someOf(left)}: it cannot be read, or a link or file is in its way.`);
  return [...copied];
}

/**
 * Returns a test for the paths that lie in none of `folders`. These are absolute, and the paths are given from `root`.
 */
function outside(root: string, folders: string[]): (path: string) => boolean {
  const starts = folders.map((folder) => comparable(`${slashed(relative(root, folder))}/`));
  return (path) => {
    const spelled = comparable(`${path}/`);
    return !starts.some((start) => spelled.startsWith(start));
  };
}

/** Past this many files, it pays to ask git about their folders first. */
const MANY_FILES = 1000;

async function ignoredOf(source: GitLocation, paths: string[]): Promise<string[]> {
  const folders = paths.length > MANY_FILES ? foldersOf(paths).filter(Boolean) : [];
  const whole = await ignoredAmong(source, folders);
  const doubtful = new Set(paths.filter((path) => !whole.has(folderOf(path))));
  const single = await ignoredAmong(source, [...doubtful]);
  return single.size === doubtful.size ? paths : paths.filter((path) => !doubtful.has(path) || single.has(path));
}

/**
 * People write `./.env` for the file at the top, which to git matches nothing. This drops such dots and double
 * slashes.
 */
export const withoutDotFolders = (pattern: string): string =>
  pattern.replace(/(?<=^!?|\/)\.(?=\/)/g, '').replace(/\/+/g, '/');

/** The lines of `.worktreeinclude`, or without that file the `include` setting. `from` says which. */
export function includePatterns({ path }: GitLocation, { include }: Settings) {
  const file = join(path, '.worktreeinclude');
  const lines = statOf(file)?.isDirectory() ? undefined : readUsersFile(file, path)?.split(/\r\n?|\n/);
  const patterns = (lines ?? include).filter((line) => !/^\s*(#|$)/.test(line)).map(withoutDotFolders);
  if (patterns.length > LIMITS.listEntries)
    throw new Refusal(`${file} is past the limit of ${LIMITS.listEntries} patterns`, 'Make it shorter.');
  return { patterns, from: lines ? file : 'include' };
}

/** A pattern that is probably mistyped: it has a space, a quote, a comma or the like, or leads out of the checkout. */
const looksMistyped = (pattern: string) => pattern[0] !== '!' && /[^\w.*?/[\]@+ -]| [^ ]|\.\.\//.test(pattern);

/** The ignored files and links of the source that the user includes, and the side files of databases among them. */
async function findIncluded(job: PrepareJob, source: GitLocation): Promise<string[]> {
  const { patterns, from } = includePatterns(source, job.settings);
  if (patterns.length === 0) return [];
  // Git would take one that has lost its `.git` file for a plain folder.
  const worktrees = linkedWorktrees(job.member.repository).flatMap(({ path }) =>
    isWithin(source.path, path) ? [] : path,
  );
  const anyCase = ignoresCase(job.member.repository, job.config);
  const matches = await untrackedMatches(source, patterns, anyCase);
  const idle = patterns.filter((one) => looksMistyped(one) && !matches.some(ignoreMatcher([one], anyCase)));
  const shown = someOf(idle.map((one) => JSON.stringify(one.slice(0, 80))));
  if (shown)
    job.say(printable(`${from}: ${shown} matches nothing. Write one plain UTF-8 pattern a line, as in .gitignore.`));
  // `.env` or `*.pem` also matches files of packages, which `prepare` installs itself.
  const installsPackages = job.settings.prepare.length > 0 && !patterns.some((one) => one.includes('node_modules'));
  const isIncluded = ignoreMatcher(patterns, anyCase);
  const isMeant = (path: string) => {
    const packages = /^(.*?\/)??node_modules(?=\/)/.exec(path)?.[0];
    return !packages || isIncluded(packages);
  };
  const wanted = installsPackages ? matches.filter(isMeant) : matches;
  const isOwn = outside(source.path, [...worktrees, ...(await foldersToLink(job, source))]);
  return withSideFiles(source.path, await ignoredOf(source, wanted.filter(isOwn)));
}

/** The source's included files. They are listed only once for a job, since that walks the source. */
export async function includedOf(job: PrepareJob): Promise<string[]> {
  job.included ??= job.source ? await findIncluded(job, job.source) : [];
  return job.included;
}

export async function copyIncluded(job: PrepareJob, source: GitLocation): Promise<string[]> {
  return copyLacking(job, source, await includedOf(job));
}

/** A relative `core.hooksPath` is read from each worktree's own top, and husky's, for one, is ignored. */
function hooksFolder({ config }: PrepareJob): string[] {
  const folder = posix.normalize(slashed(config.get('core.hookspath') ?? '')).replace(/\/$/, '');
  return isAbsolute(folder) || /^([~%]|(\.\.?|\.git|)(\/|$))/.test(folder) ? [] : [folder];
}

/** The files and links at `path`. Of a skill that is a clone, only the files come along. */
function leavesAt(root: string, path: string): string[] {
  const link = foldersAbove(path).find((folder) => statOf(join(root, folder))?.isSymbolicLink());
  if (link) return [link];
  const stat = statOf(join(root, path));
  if (!stat?.isDirectory()) return stat ? [path] : [];
  return entriesIn(join(root, path)).flatMap(({ name }) => (name === '.git' ? [] : leavesAt(root, `${path}/${name}`)));
}

/** Copies the ignored files that agents and git's hooks need. */
export async function copyToolFiles(job: PrepareJob, source: GitLocation): Promise<string[]> {
  const wanted = [...job.agentFiles.copied, ...hooksFolder(job)].flatMap((path) => leavesAt(source.path, path));
  const isUnlinked = outside(source.path, await foldersToLink(job, source));
  const lacking = [...new Set(wanted)].filter((path) => isUnlinked(path) && !exists(join(job.member.path, path)));
  const copied = await copyLacking(job, source, [...(await ignoredAmong(source, lacking))]);
  for (const path of copied) {
    const [original, copy] = [join(source.path, path), join(job.member.path, path)];
    if (existsSync(copy) || !existsSync(original)) continue;
    // This is a relative link that leads nowhere from its new folder, so it is made absolute.
    removeFile(job.member.path, copy);
    symlinkSync(realPath(original), copy);
  }
  return copied;
}
