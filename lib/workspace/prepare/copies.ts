// The ignored files that a new member gets: those that the user includes, and those that agents and git look for.
import { existsSync, symlinkSync } from 'node:fs';
import { isAbsolute, join, posix, relative } from 'node:path';
import { linkedWorktrees } from '../../git/admin';
import { ignoredAmong, untrackedMatches } from '../../git/ignore';
import { ignoresCase } from '../../git/refs';
import type { GitLocation } from '../../git/run';
import { readUsersFile } from '../../state/settings-file';
import { cloneInside } from '../../system/clone';
import { removeFile } from '../../system/erase';
import { errorCode, Refusal } from '../../system/errors';
import { entriesIn, exists, statOf } from '../../system/files';
import { copyInside, folderOf, foldersAbove } from '../../system/inside';
import { LIMITS } from '../../system/limits';
import { comparable, isWithin, realPath, slashed } from '../../system/paths';
import { someOf } from '../../system/text';
import type { PrepareJob } from './job';

function patternsOf(source: GitLocation, fallback: string[]): string[] {
  const file = join(source.path, '.worktreeinclude');
  const text = statOf(file)?.isDirectory() ? undefined : readUsersFile(file, source.path);
  const lines = text?.split(/\r\n?|\n/) ?? fallback;
  const patterns = lines.filter((line) => line.trim() !== '' && !line.startsWith('#'));
  if (patterns.length <= LIMITS.listEntries) return patterns;
  throw new Refusal(`${file} is past the limit of ${LIMITS.listEntries} patterns`, 'Make it shorter.');
}

/** Copies one file, or says why not. One that has just gone, or whose name is not UTF-8, does not fail the creation. */
function obstacleToCopy(from: string, to: string, path: string): string | undefined {
  try {
    return copyInside(from, to, path) ? undefined : 'a link or file is in its way';
  } catch (error) {
    if (['ENOENT', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '')) return 'it cannot be read';
    throw error;
  }
}

/** Copies those of `paths` that the new worktree lacks, and returns them. */
export async function copyLacking({ member, say }: PrepareJob, source: GitLocation, paths: string[]) {
  const copied: string[] = [];
  const left: string[] = [];
  const cloned = await cloneInside(source.path, member.path, paths);
  for (const path of paths) {
    if (!cloned.has(path) && exists(join(member.path, path))) continue;
    const obstacle = !cloned.has(path) && obstacleToCopy(source.path, member.path, path);
    if (obstacle) left.push(`${path} (${obstacle})`);
    else copied.push(path);
  }
  if (left.length > 0) say(`Did not copy ${someOf(left)}.`);
  return copied;
}

/** Returns a test for the paths that lie in none of `folders`. These are absolute, and the paths are given from `root`. */
function outside(root: string, folders: string[]): (path: string) => boolean {
  const starts = folders.map((folder) => comparable(`${slashed(relative(root, folder))}/`));
  return (path) => !starts.some((start) => comparable(`${path}/`).startsWith(start));
}

/** Past this many files, it pays to ask git about their folders first. */
const MANY_FILES = 1000;

async function ignoredOf(source: GitLocation, paths: string[]): Promise<string[]> {
  const folders = paths.length > MANY_FILES ? [...new Set(paths.map(folderOf))].filter(Boolean) : [];
  const whole = await ignoredAmong(source, folders);
  const isDoubtful = (path: string) => !whole.has(folderOf(path));
  const single = await ignoredAmong(source, paths.filter(isDoubtful));
  return paths.filter((path) => !isDoubtful(path) || single.has(path));
}

/** The ignored files and links of the source that the user includes. */
export async function findIncluded(job: PrepareJob, source: GitLocation): Promise<string[]> {
  const patterns = patternsOf(source, job.settings.include);
  if (patterns.length === 0) return [];
  // Git would take one that has lost its `.git` file for a plain folder.
  const worktrees = linkedWorktrees(job.member.repository).flatMap(({ path }) =>
    isWithin(source.path, path) ? [] : path,
  );
  const matches = await untrackedMatches(source, patterns, ignoresCase(job.member.repository, job.config));
  return ignoredOf(source, matches.filter(outside(source.path, worktrees)));
}

/** A relative `core.hooksPath` is read from each worktree's own top, and husky's, for one, is ignored. */
function hooksFolder({ config, say }: PrepareJob): string[] {
  const value = config.get('core.hookspath');
  if (!value || isAbsolute(value) || /^[~%]/.test(value)) return [];
  const folder = posix.normalize(slashed(value)).replace(/\/$/, '');
  if (!/^(\.\.?|\.git)(\/|$)/.test(folder)) return [folder];
  if (folder !== '.') say(`core.hooksPath is ${value}, which means another folder in a worktree. Make it absolute.`);
  return [];
}

/** The files and links at `path`. Of a skill that is a clone, only the files come along. */
function leavesAt(root: string, path: string): string[] {
  const link = foldersAbove(path).find((folder) => statOf(join(root, folder))?.isSymbolicLink());
  if (link) return [link];
  const stat = statOf(join(root, path));
  if (!stat?.isDirectory()) return stat ? [path] : [];
  return entriesIn(join(root, path)).flatMap(({ name }) => (name === '.git' ? [] : leavesAt(root, `${path}/${name}`)));
}

export async function copyToolFiles(job: PrepareJob, source: GitLocation): Promise<string[]> {
  const wanted = [...job.agentFiles.copied, ...hooksFolder(job)].flatMap((path) => leavesAt(source.path, path));
  const lacking = [...new Set(wanted)].filter((path) => !exists(join(job.member.path, path)));
  const copied = await copyLacking(job, source, [...(await ignoredAmong(source, lacking))]);
  for (const path of copied) {
    const [original, copy] = [join(source.path, path), join(job.member.path, path)];
    if (existsSync(copy) || !existsSync(original)) continue;
    // A relative link that leads nowhere from its new folder.
    removeFile(job.member.path, copy);
    symlinkSync(realPath(original), copy);
  }
  return copied;
}
