import { gitDirOf, isGitDir } from '../../git/discover';
import { foldersUnder } from '../../system/tree';

/** What git does not report of a folder tree. Paths are absolute. */
export interface Survey {
  /** Folders below the top that have a `.git`: submodules, members, and whatever else was put there. */
  checkouts: string[];
  bare: string[];
  unreadable: string[];
}

export function survey(top: string): Survey {
  const found: Survey = { checkouts: [], bare: [], unreadable: [] };
  for (const { path, names } of foldersUnder(top)) {
    if (!names) found.unreadable.push(path);
    else if (path === top) continue;
    // A name that is no UTF-8 cannot be looked up again, so it is given the benefit of the doubt.
    else if (names.includes('.git') && (gitDirOf(path) || path.includes('\ufffd'))) found.checkouts.push(path);
    else if (names.includes('HEAD') && names.includes('objects') && isGitDir(path)) found.bare.push(path);
  }
  return found;
}
