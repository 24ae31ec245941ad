import { join } from 'node:path';
import { gitDirOf, isGitDir } from '../../git/discover';
import { namesIn } from '../../system/files';
import { isMangled } from '../../system/paths';
import { foldersUnder } from '../../system/tree';

/** What git does not report of a folder tree. Paths are absolute. */
export interface Survey {
  /** Folders below the top that have a `.git`: submodules, members, and whatever else was put there. */
  checkouts: string[];
  bare: string[];
  unreadable: string[];
}

/** Git shows nothing that is in a `.git` folder, so a damaged one counts too. */
const mayBeCheckout = (path: string) => isMangled(path) || gitDirOf(path) || namesIn(join(path, '.git')).length > 0;

export function survey(top: string): Survey {
  const found: Survey = { checkouts: [], bare: [], unreadable: [] };
  for (const { path, names } of foldersUnder(top)) {
    if (!names) found.unreadable.push(path);
    else if (path === top) continue;
    else if (names.includes('.git') && mayBeCheckout(path)) found.checkouts.push(path);
    else if (names.includes('HEAD') && names.includes('objects') && isGitDir(path)) found.bare.push(path);
  }
  return found;
}
