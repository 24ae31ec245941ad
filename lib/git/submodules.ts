import { copyFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { entriesIn, exists, keepingTime, readText, removeFile, renamePath, writeAlone } from '../system/files';
import { slashed } from '../system/paths';
import { dotGitContent } from './admin';
import { isGitDir } from './discover';
import { explicitSite, git } from './run';

/** The git dirs of a checkout's submodules at any depth, those that were deinitialised too. */
export function moduleDirs(gitDir: string): string[] {
  const below = (dir: string): string[] =>
    entriesIn(dir)
      .filter((entry) => entry.isDirectory())
      .map((entry) => join(dir, entry.name))
      .flatMap((child) => (isGitDir(child) ? [child, ...moduleDirs(child)] : below(child)));
  return below(join(gitDir, 'modules'));
}

/** Makes a submodule's folder and git dir name each other, in git's own spelling. `worktree repair` does not. */
export async function linkSubmodule(path: string, gitDir: string): Promise<void> {
  if (!exists(path) || !exists(gitDir)) return;
  keepingTime(path, () => writeAlone(join(path, '.git'), dotGitContent(path, gitDir, true)));
  for (const file of [join(gitDir, 'config'), join(gitDir, 'config.worktree')]) {
    if (!/^\s*worktree\s*=/m.test(readText(file) ?? '')) continue;
    // On a draft, the lock that a killed git leaves is known to be ours.
    const draft = `${file}.treekeep.tmp`;
    removeFile(`${draft}.lock`);
    copyFileSync(file, draft);
    await git(explicitSite(gitDir), ['config', '--file', draft, 'core.worktree', slashed(relative(gitDir, path))]);
    renamePath(draft, file);
  }
}
