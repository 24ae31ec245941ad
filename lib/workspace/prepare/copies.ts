// The ignored files that `.worktreeinclude` or the `include` setting asks for.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { linkedWorktrees } from '../../git/admin';
import { ignoreMatcher } from '../../git/ignore';
import { ignoresCase } from '../../git/refs';
import { type GitLocation, git } from '../../git/run';
import { ignoredAmong } from '../../git/status';
import { readUsersFile } from '../../state/settings-file';
import { errorCode, Refusal } from '../../system/errors';
import { exists, statOf } from '../../system/files';
import { copyInside } from '../../system/inside';
import { LIMITS } from '../../system/limits';
import { isWithin } from '../../system/paths';
import { withScratch } from '../../system/scratch';
import { fields, someOf } from '../../system/text';
import type { PrepareJob } from '../furnish/model';

function patternsOf(source: GitLocation, fallback: string[]): string[] {
  const file = join(source.path, '.worktreeinclude');
  const text = statOf(file)?.isDirectory() ? undefined : readUsersFile(file, source.path);
  const lines = text?.split(/\r\n?|\n/) ?? fallback;
  const patterns = lines.filter((line) => line.trim() !== '' && !line.startsWith('#'));
  if (patterns.length <= LIMITS.listEntries) return patterns;
  throw new Refusal(`${file} is past the limit of ${LIMITS.listEntries} patterns`, 'Make it shorter.');
}

/** Git only narrows the search, by patterns that it is sure to match quickly. It names no file of a repository inside. */
function untrackedMatches(source: GitLocation, patterns: string[], ignoresCase: boolean): Promise<string[]> {
  const isQuick = (one: string) => one.length <= 200 && one.split(/\*+/).length <= 3;
  const wide = patterns.filter((one) => one[0] !== '!').map((one) => (isQuick(one) ? one : '*'));
  return withScratch(async (dir) => {
    const file = join(dir, 'patterns');
    writeFileSync(file, `${wide.join('\n')}\n`);
    const found = fields(await git(source, ['ls-files', '-z', '--others', '--ignored', `--exclude-from=${file}`]));
    return found.filter((path) => !path.endsWith('/')).filter(ignoreMatcher(patterns, ignoresCase));
  });
}

/** Copies one file, or says why not. One that has just gone, or whose name is no UTF-8, does not fail the creation. */
function obstacleToCopy(from: string, to: string, path: string): string | undefined {
  try {
    return copyInside(from, to, path) ? undefined : 'a link or file is in its way';
  } catch (error) {
    if (['ENOENT', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '')) return 'it cannot be read';
    throw error;
  }
}

/** Copies those of `paths` that the source ignores and the new worktree lacks, and returns them. */
export async function copyIgnored(
  { member, say }: PrepareJob,
  source: GitLocation,
  paths: string[],
): Promise<string[]> {
  const lacking = paths.filter((path) => !exists(join(member.path, path)));
  const copied: string[] = [];
  const left: string[] = [];
  for (const path of await ignoredAmong(source, lacking)) {
    const obstacle = obstacleToCopy(source.path, member.path, path);
    if (obstacle) left.push(`${path} (${obstacle})`);
    else copied.push(path);
  }
  if (left.length > 0) say(`Did not copy ${someOf(left)}.`);
  return copied;
}

export async function copyIncluded(job: PrepareJob, source: GitLocation): Promise<string[]> {
  const patterns = patternsOf(source, job.settings.include);
  if (patterns.length === 0) return [];
  // Git would take one that has lost its `.git` file for a plain folder.
  const worktrees = linkedWorktrees(job.member.repository).filter(({ path }) => !isWithin(source.path, path));
  const isOwn = (path: string) => !worktrees.some((worktree) => isWithin(join(source.path, path), worktree.path));
  return copyIgnored(
    job,
    source,
    (await untrackedMatches(source, patterns, ignoresCase(job.member.repository, job.config))).filter(isOwn),
  );
}
