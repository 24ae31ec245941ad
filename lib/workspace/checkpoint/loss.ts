// The losses in a history, and which of them still matter.
import { dirname, join, posix, resolve } from 'node:path';
import { filesWritten } from '../../git/contents';
import { hasCheckout } from '../../git/discover';
import { commitsBeyond, LASTING } from '../../git/objects';
import { readReflog } from '../../git/reflog';
import { STASH } from '../../git/refs';
import { orElse } from '../../system/errors';
import { samePath } from '../../system/paths';
import { contentsOf, hasBytes, isLink, isOnDisk, partOf, repositoryOfPart } from './parts';
import { type Checkpoint, checkpointsIn, type History, readBlob, type SavedFile, type State, topOf } from './store';

export interface Loss {
  history: History;
  /** The checkpoint that has the files, and the one that first lacked them. */
  before: Checkpoint;
  after: Checkpoint;
  /** No checkpoint has come after the step. */
  isNewest: boolean;
  /** Those that have not been back since. There may be none. */
  files: SavedFile[];
}

/** The paths that the commits from one state to a later one have written. */
export async function committedBetween(history: History, earlier: State, later: State): Promise<Set<string>> {
  const paths = new Set<string>();
  for (const part of earlier.parts) {
    const { head } = later.parts.find(({ place }) => place === part.place) ?? part;
    const repository = head !== part.head && repositoryOfPart(history, part);
    const written = repository && head ? await filesWritten(repository, [head], part.head) : [];
    for (const { path } of written) paths.add(posix.join(part.place, path));
  }
  return paths;
}

/** Those of the `paths` that a step put into the stash, if that entry has gone and no commit has taken them since. */
async function lostFromStash({ history, before, after }: Loss, present: State, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  for (const part of after.parts) {
    const repository = repositoryOfPart(history, part);
    if (!repository || before.parts.some(({ stash }) => stash === part.stash)) continue;
    const entries = await readReflog(repository, repository.commonDir, STASH);
    if (entries.some(({ oid }) => oid === part.stash)) return [];
  }
  const committed = await committedBetween(history, after, present);
  return paths.filter((path) => !committed.has(path));
}

/** Each step, newest first. `present` is the newest checkpoint, and need not have been written. */
export async function* lossesIn(history: History, present: Checkpoint): AsyncGenerator<Loss> {
  const [seen, seenPaths] = [new Set<string>(), new Set<string>()];
  const isMissing = (file: SavedFile) => !seen.has(file.blob + file.path) && !isOnDisk(topOf(history, present), file);
  let after = present;
  for (const before of checkpointsIn(history)) {
    if (Number(before.id) >= Number(present.id)) continue;
    for (const { path, blob } of after.files) {
      seen.add(blob + path);
      seenPaths.add(path);
    }
    const step: Loss = { history, before, after, isNewest: after === present, files: [] };
    const stashed = after.stashed.filter((path) => !seenPaths.has(path));
    const paths = [...after.lost, ...(await lostFromStash(step, present, stashed))];
    const contents = paths.length > 0 ? contentsOf(before) : undefined;
    const files = paths.flatMap((path) => contents?.get(path) ?? []).filter(isMissing);
    if (after.follows === before.id) yield { ...step, files };
    after = before;
  }
}

/** Those of a loss that are neither set-up's output, nor copies of what the main checkout has or links to there. */
export function uniqueFiles({ history, before, files }: Loss): SavedFile[] {
  return files.filter((file) => {
    const part = partOf(before, file.path);
    const repository = part && repositoryOfPart(history, part);
    if (file.made || !part || !repository || !hasCheckout(repository)) return !file.made;
    const path = posix.relative(part.place, file.path);
    const target = () => resolve(dirname(join(topOf(history, before), file.path)), String(readBlob(history, file)));
    const leadsThere = isLink(file) && orElse(() => samePath(target(), join(repository.path, path)));
    return !leadsThere && !hasBytes(repository.path, { ...file, path });
  });
}

/** Those that the step dropped, and that are still on no branch. */
export async function droppedCommits({ history, before, after }: Loss) {
  const found = [];
  for (const { place, commit } of after.dropped) {
    const part = before.parts.find((one) => one.place === place);
    const repository = part && repositoryOfPart(history, part);
    const count = repository ? (await commitsBeyond(repository, [commit], LASTING)).size : 0;
    if (part && repository && count > 0) found.push({ part, repository, commit, count });
  }
  return found;
}

/** Whether the folder went in this step, and took along what is still missing. A branch has its saved tip. */
export async function isLastCopy(loss: Loss): Promise<boolean> {
  if (!loss.after.gone) return false;
  if (uniqueFiles(loss).length > 0) return true;
  // A workspace that has been rebuilt has its commits again.
  return loss.isNewest && (await droppedCommits(loss)).some(({ part }) => !part.branch);
}
