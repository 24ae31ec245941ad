// A worktree that was moved behind git's back looks deleted, but somebody may be working in it.
import { basename, dirname, join, sep } from 'node:path';
import { exists, namesIn, statOf } from '../system/files';
import { realPath, samePath } from '../system/paths';
import { type Checkout, gitDirOf } from './discover';

/** The git dir that `dir` names. A neighbour may be somebody else's, and unreadable. */
function namedBy(dir: string): string {
  try {
    return gitDirOf(dir) ?? '';
  } catch {
    return '';
  }
}

/** Where its folder is now, if that is behind a link, next to its old place, or inside its repository, which moved. */
export function strayedTo({ path, gitDir, repository }: Checkout): string | undefined {
  if (statOf(path)?.isDirectory()) return undefined;
  // A folder on its way to another device has a name with a dot.
  const siblings = namesIn(dirname(path)).filter((name) => name[0] !== '.' || name === basename(path));
  const near = siblings.map((name) => join(dirname(path), name)).find((dir) => samePath(namedBy(dir), gitDir));
  if (near) return realPath(near);
  const inside = path.split(sep).map((_, index, names) => join(repository.path, ...names.slice(index)));
  return inside.find((dir) => basename(namedBy(dir)) === basename(gitDir) && !exists(namedBy(dir)));
}
