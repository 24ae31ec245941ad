// The ignored files that `.worktreeinclude` or the `include` setting asks for.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { linkedWorktrees } from '../../git/admin';
import { git, type Site } from '../../git/run';
import { ignoredAmong } from '../../git/status';
import { exists, ifPresent } from '../../system/files';
import { copyInside } from '../../system/inside';
import { isWithin } from '../../system/paths';
import { withScratch } from '../../system/scratch';
import { decode, fields, plural } from '../../system/text';
import type { Furnishing } from './model';

function patternsOf(source: Site, fallback: string[]): string[] {
  const file = join(source.path, '.worktreeinclude');
  // A committed link could name a device, whose reading never ends.
  const isFile = ifPresent(() => statSync(file))?.isFile();
  const lines = isFile ? decode(readFileSync(file)).split(/\r\n?|\n/) : fallback;
  return lines.filter((line) => line.trim() !== '' && !line.startsWith('#'));
}

/** Git names a repository inside the checkout with a final slash, and does not look into it. */
function untrackedMatches(source: Site, patterns: string[]): Promise<string[]> {
  return withScratch(async (dir) => {
    const file = join(dir, 'patterns');
    writeFileSync(file, `${patterns.join('\n')}\n`);
    return fields(await git(source, ['ls-files', '-z', '--others', '--ignored', `--exclude-from=${file}`]));
  });
}

/** Copies those of `paths` that the source ignores and the new worktree lacks, and returns them. */
export async function copyIgnored({ member, say }: Furnishing, source: Site, paths: string[]): Promise<string[]> {
  const lacking = paths.filter((path) => !exists(join(member.path, path)));
  const copied: string[] = [];
  const left: string[] = [];
  for (const path of await ignoredAmong(source, lacking))
    (ifPresent(() => copyInside(source.path, member.path, path)) ? copied : left).push(path);
  if (left.length > 0) {
    const why = 'a link or file is in the way, or the name is no UTF-8';
    say(`Left out ${plural(left.length, 'ignored file')}, such as ${left[0]}: ${why}.`);
  }
  return copied;
}

export async function copyIncluded(job: Furnishing, source: Site): Promise<string[]> {
  const patterns = patternsOf(source, job.settings.include);
  if (patterns.length === 0) return [];
  // Git would take one that has lost its `.git` file for a plain folder.
  const worktrees = linkedWorktrees(job.member.repository).filter(({ path }) => !isWithin(source.path, path));
  const isOwn = (path: string) =>
    !path.endsWith('/') && !worktrees.some((worktree) => isWithin(join(source.path, path), worktree.path));
  return copyIgnored(job, source, (await untrackedMatches(source, patterns)).filter(isOwn));
}
