import { copyFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { removeFile } from '../system/erase';
import { entriesIn, exists, keepingTime, readText, renamePath, syncPath } from '../system/files';
import { inheritAccess } from '../system/ownership';
import { slashed } from '../system/paths';
import { writeAlone } from '../system/write';
import { dotGitContent } from './admin';
import { explicitLocation, git } from './run';

/** A damaged one counts too: it may hold commits. */
const looksLikeGitDir = (dir: string) => ['HEAD', 'objects', 'refs'].every((name) => exists(join(dir, name)));

/** The git dirs of a checkout's submodules at any depth, those that were deinitialised too. */
export function moduleDirs(gitDir: string): string[] {
  const below = (dir: string): string[] =>
    entriesIn(dir)
      .filter((entry) => entry.isDirectory())
      .map((entry) => join(dir, entry.name))
      .flatMap((child) => (looksLikeGitDir(child) ? [child, ...moduleDirs(child)] : below(child)));
  return below(join(gitDir, 'modules'));
}

/** Makes a submodule's folder and git dir name each other, in git's own spelling. `worktree repair` does not. */
export async function linkSubmodule(path: string, gitDir: string): Promise<void> {
  if (!exists(path) || !exists(gitDir)) return;
  keepingTime(path, () => writeAlone(join(path, '.git'), dotGitContent(path, gitDir, true)));
  for (const file of [join(gitDir, 'config'), join(gitDir, 'config.worktree')]) {
    if (!/^[ \t]*worktree[ \t]*=/m.test(readText(file) ?? '')) continue;
    // On a draft, the lock that a killed git leaves is known to be ours.
    const draft = `${file}.treekeep.tmp`;
    removeFile(gitDir, `${draft}.lock`);
    copyFileSync(file, draft);
    await git(explicitLocation(gitDir), ['config', '--file', draft, 'core.worktree', slashed(relative(gitDir, path))]);
    inheritAccess(draft);
    syncPath(draft);
    renamePath(draft, file);
  }
}
