// A registered member's tracked files. As in Claude Code's own worktrees, no git hook runs.
import { join } from 'node:path';
import { withLockNote } from '../../git/ref-locks';
import { git } from '../../git/run';
import { exists } from '../../system/files';
import { copyTree } from '../../system/tree';
import { withRegistry } from '../core/intent';
import type { PrepareJob } from './model';

/** git-crypt looks for its keys in the git dir of the worktree that it runs in. */
function copyKeys({ member: { gitDir, repository } }: PrepareJob): void {
  const keys = join(repository.commonDir, 'git-crypt');
  if (exists(keys)) copyTree(keys, join(gitDir, 'git-crypt'));
}

/** A filter's command may be a script in the checkout, and so a stranger's. */
function withoutOwnFilters(config: Map<string, string>): Record<string, string> {
  const isOwn = (key: string) => /^filter\.(?!lfs\.|git-crypt[.-])/.test(key);
  return Object.fromEntries([...config.keys()].filter(isOwn).map((key) => [key, '']));
}

export async function checkOut(job: PrepareJob): Promise<void> {
  const { member, settings, config, isUntrusted: isStranger } = job;
  copyKeys(job);
  if (settings.sparsePaths.length > 0) {
    const narrow = () => git(member, ['sparse-checkout', 'set', '--cone', '--', ...settings.sparsePaths]);
    // The first time, git writes to the shared config.
    await withRegistry(member.repository.commonDir, () => withLockNote(member.repository, ['config.lock'], narrow));
  }
  // `reset --hard` would lock the branch too, and leave that lock if it is killed.
  await git(member, ['read-tree', '--reset', '-u', '--no-recurse-submodules', 'HEAD'], {
    config: isStranger ? withoutOwnFilters(config) : {},
  });
}
