import { copyFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { entriesIn, exists, readText, removeFile, renamePath, writeAlone } from '../system/files';
import { slashed } from '../system/paths';
import { dotGitContent } from './admin';
import { isGitDir } from './discover';
import { commitsBeyond } from './objects';
import { readReflog } from './reflog';
import { readRefs } from './refs';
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

/** Whether a submodule has a commit, stashes and reflog included, that did not come from a remote or go to one. */
export async function hasOwnCommits(gitDir: string): Promise<boolean> {
  const site = explicitSite(gitDir);
  const reflog = await readReflog({ ...site, commonDir: gitDir }, gitDir, 'HEAD');
  // What was checked out straight after the clone came from the remote, even if no remote branch reaches it.
  const firstLocal = reflog.findIndex(({ message }, i) => !message.startsWith(i === 0 ? 'clone:' : 'checkout:'));
  const fetched = reflog.slice(0, firstLocal < 0 ? 2 : Math.min(firstLocal, 2));
  const refs = await readRefs(site, 'refs/heads', 'refs/stash', 'refs/notes');
  const tips = ['HEAD', ...[...refs.values(), ...reflog].map(({ oid }) => oid)];
  return (await commitsBeyond(site, tips, ['--remotes', ...fetched.map(({ oid }) => oid)])).size > 0;
}

/** Makes a submodule's folder and git dir name each other, in git's own spelling. `worktree repair` does not. */
export async function linkSubmodule(path: string, gitDir: string): Promise<void> {
  if (!exists(path) || !exists(gitDir)) return;
  writeAlone(join(path, '.git'), dotGitContent(path, gitDir, true));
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
