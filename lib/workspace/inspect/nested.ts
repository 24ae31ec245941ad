// The repositories inside a workspace, and whether they hold work. Build tools clone their dependencies into ignored
// folders, and people sometimes work in those clones.
import { join } from 'node:path';
import { readConfig } from '../../git/config';
import { commonDirOf, gitDirOf } from '../../git/git-dir';
import { operationIn } from '../../git/head';
import { scanIndex } from '../../git/index-file';
import { commitsBeyond } from '../../git/objects';
import { readReflog } from '../../git/reflog';
import { readRefs } from '../../git/refs';
import { remoteNames } from '../../git/remotes';
import { explicitLocation } from '../../git/run';
import { statusWithoutFilters } from '../../git/status';
import { hasUnpushedTag, TAGS } from '../../git/tags';
import { namesIn, statOf } from '../../system/files';
import { mapParallel } from '../../system/lists';
import { isMangled, isWithin } from '../../system/paths';
import { foldersUnder, hasFiles, lastWrite } from '../../system/tree';
import { commitsOfNote } from './commits';

/** What git does not report of a folder tree. Paths are absolute. */
export interface Nested {
  /** Folders below the top that have a `.git`: submodules, members, and whatever else was put there. */
  checkouts: string[];
  bare: string[];
  unreadable: string[];
}

/** Git shows nothing that is in a `.git` folder, so a damaged one counts too. */
export const isCheckout = (path: string, names: string[]): boolean =>
  names.includes('.git') && (isMangled(path) || !!gitDirOf(path) || namesIn(join(path, '.git')).length > 0);

/** The path is cut short, since being too long may be why it cannot be read. */
export const unreadableReason = (path: string): string =>
  `${path.length > 400 ? `${path.slice(0, 400)}...` : path} cannot be read. Make it readable, or delete it`;

export const nothingNested = (): Nested => ({ checkouts: [], bare: [], unreadable: [] });

/** Walks all of `top` but the folders in `skipped`. It never throws. */
export function findNested(top: string, skipped?: Set<string>): Nested {
  const found = nothingNested();
  for (const { path, names } of foldersUnder(top, skipped)) {
    try {
      if (!names) found.unreadable.push(path);
      else if (path === top) continue;
      else if (isCheckout(path, names)) found.checkouts.push(path);
      else if (names.includes('HEAD') && names.includes('objects') && names.includes('refs')) found.bare.push(path);
    } catch {
      found.unreadable.push(join(path, '.git'));
    }
  }
  return found;
}

/**
 * Whether a submodule's or clone's git dir has a worktree, an operation under way, or a tag or commit that no remote has.
 * Stashes and the reflog count too.
 */
export async function hasWorkInGitDir(gitDir: string): Promise<boolean> {
  const repository = { ...explicitLocation(gitDir), commonDir: gitDir };
  if (namesIn(join(gitDir, 'worktrees')).length > 0 || (await operationIn({ gitDir, repository }))) return true;
  const reflog = await readReflog(repository, gitDir, 'HEAD');
  // What was checked out straight after the clone came from the remote, even if no remote branch reaches it.
  const firstLocal = reflog.findIndex(({ message }, i) => !message.startsWith(i === 0 ? 'clone:' : 'checkout:'));
  const fetched = reflog.slice(0, firstLocal < 0 ? 2 : Math.min(firstLocal, 2));
  const refs = await readRefs(repository, 'refs/heads', 'refs/stash', 'refs/notes', TAGS);
  const own = [...refs].flatMap(([ref, { oid }]) => (ref.startsWith(TAGS) ? [] : oid));
  const tips = ['HEAD', ...own, ...commitsOfNote(reflog)];
  const unpushed = await commitsBeyond(repository, tips, ['--remotes', ...fetched.map(({ oid }) => oid)]);
  return unpushed.size > 0 || hasUnpushedTag(repository, refs);
}

async function isUntouched(path: string, removedAt?: number): Promise<boolean> {
  const gitDir = gitDirOf(path);
  // A linked worktree belongs to a repository elsewhere.
  if (!gitDir || commonDirOf(gitDir) !== gitDir) return false;
  // In the trash, a file that is gone may be one that we deleted as a cache before we were interrupted.
  const harmless = removedAt ? ['ignored', 'deleted'] : ['ignored'];
  if ((await statusWithoutFilters({ path })).some(({ kind }) => !harmless.includes(kind))) return false;
  return (await scanIndex({ path, gitDir })).hiddenEdits.length === 0 && !(await hasWorkInGitDir(gitDir));
}

/** A bare clone keeps no record of where its commits came from. But cloning packs its refs, and a push leaves a loose one. */
async function isUntouchedBare(path: string): Promise<boolean> {
  const heads = join(path, 'refs', 'heads');
  if (statOf(heads)?.isFile() || hasFiles(heads) || hasFiles(join(path, 'worktrees'))) return false;
  return remoteNames(await readConfig(explicitLocation(path), join(path, 'config'))).length > 0;
}

/**
 * The clones that have a change or a commit of their own or cannot be read, and the clones that those may depend on.
 * `removedAt` is for the trash, where a clone that borrows objects by an absolute path can no longer be read.
 */
export async function clonesWithWork(checkouts: string[], bare: string[], removedAt?: number): Promise<string[]> {
  const all = [...checkouts, ...bare];
  const isClean = await mapParallel(all, async (path) => {
    if (isMangled(path)) return false;
    const asked = bare.includes(path) ? isUntouchedBare(path) : isUntouched(path, removedAt);
    return asked.catch(() => !!removedAt && lastWrite(path) < removedAt);
  });
  const own = all.filter((_, index) => !isClean[index]);
  return all.filter((path) => own.some((one) => isWithin(one, path) || (bare.includes(path) && !bare.includes(one))));
}
