// A worktree that was moved behind git's back looks deleted, but somebody may be working in it.
import { basename, dirname, join, sep } from 'node:path';
import { orElse } from '../system/errors';
import { exists, namesIn } from '../system/files';
import { realPath, samePath } from '../system/paths';
import type { Checkout } from './discover';
import { gitDirOf } from './git-dir';

/** The git dir that `dir` names. A neighbour may be somebody else's, and unreadable. */
const namedBy = (dir: string): string => orElse(() => gitDirOf(dir), '') ?? '';

/** Its folder, if that came along when its repository was moved or copied, and names a git dir that `fits`. */
export function folderInRepository({ path, gitDir, repository }: Checkout, fits: (named: string) => boolean) {
  const inside = path.split(sep).map((_, index, names) => join(repository.path, ...names.slice(index)));
  return inside.find((dir) => basename(namedBy(dir)) === basename(gitDir) && fits(namedBy(dir)));
}

/** Where its folder is now, if that is behind a link, next to its old path, or inside its repository, which moved. */
export function movedTo(checkout: Checkout): string | undefined {
  const { path, gitDir } = checkout;
  // A folder on its way to another device has a name with a dot.
  const siblings = namesIn(dirname(path)).filter((name) => name[0] !== '.' || name === basename(path));
  const near = siblings.map((name) => join(dirname(path), name)).find((dir) => samePath(namedBy(dir), gitDir));
  if (near) return realPath(near);
  return folderInRepository(checkout, (named) => !exists(named));
}
