// The losses in a history, and which of them are still outstanding.

import { dirname, join, posix, resolve } from 'node:path';
import { hasCheckout } from '../../git/discover';
import { commitsBeyond, LASTING } from '../../git/objects';
import { orElse } from '../../system/errors';
import { samePath } from '../../system/paths';
import { type History, topOf } from './history';
import { hasBytes, isLink, isOnDisk, repositoryOfPart } from './parts';
import { byPath, contentsOf, partOf, type SavedFile } from './state';
import { canRevert, type Present, readBlob, type Step, stepsBack } from './store';

export interface Loss {
  history: History;
  step: Step;
  /** No step has come after it. */
  isNewest: boolean;
  /** Those that no undo has changed since, and that have not been back. There may be none. */
  files: SavedFile[];
}

/** Each step, newest first. */
export function* lossesIn(present: Present): Generator<Loss> {
  const { history, state } = present;
  const [seen, undone] = [new Set<string>(), new Set<string>()];
  const isMissing = (file: SavedFile) =>
    !undone.has(file.path) && !seen.has(file.blob + file.path) && !isOnDisk(topOf(history, state), file);
  for (const step of stepsBack(present)) {
    const stashed = step.stashed?.flatMap(({ files }) => files) ?? [];
    const contents =
      step.lost.length > 0 && canRevert(history, step) && byPath([...stashed, ...contentsOf(step.was).values()]);
    const files = contents ? step.lost.flatMap((path) => contents.get(path) ?? []).filter(isMissing) : [];
    yield { history, step, isNewest: step === present.step, files };
    for (const { path, blob } of step.now.files) seen.add(blob + path);
    for (const path of step.by === 'undo' ? step.changed : []) undone.add(path);
  }
}

/** The flags of the undo that brings back a step's loss. Its other changes may be somebody else's work. */
export function flagsForLoss({ id, changed, lost, now }: Step): string {
  const wiped = new Set([...lost, ...now.deleted]);
  return `--step ${id}${changed.every((path) => wiped.has(path)) ? '' : ' --lost'}`;
}

/** Those of a loss that are neither set-up's output, nor copies of what the main checkout has or links to there. */
export function uniqueFiles({ history, step: { was }, files }: Loss): SavedFile[] {
  return files.filter((file) => {
    const part = partOf(was, file.path);
    const repository = part && repositoryOfPart(history, part);
    if (file.made || !part || !repository || !hasCheckout(repository)) return !file.made;
    const path = posix.relative(part.place, file.path);
    const target = () => resolve(dirname(join(topOf(history, was), file.path)), String(readBlob(history, file)));
    const leadsThere = isLink(file) && orElse(() => samePath(target(), join(repository.path, path)));
    return !leadsThere && !hasBytes(repository.path, { ...file, path });
  });
}

/** Those that the step dropped, and that are still on no branch. */
export async function droppedCommits(history: History, { was, dropped }: Step) {
  const found = [];
  for (const { place, commit } of dropped) {
    const part = was.parts.find((one) => one.place === place);
    const repository = part && repositoryOfPart(history, part);
    const count = repository ? (await commitsBeyond(repository, [commit], LASTING)).size : 0;
    if (part && repository && count > 0) found.push({ part, repository, commit, count });
  }
  return found;
}

/** The steps in which the folder went, and took along what is still missing. A branch has its saved tip. */
export async function lastCopiesIn(present: Present): Promise<Loss[]> {
  const found: Loss[] = [];
  for (const loss of lossesIn(present)) {
    if (!loss.step.now.gone) continue;
    // A workspace that has been rebuilt has its commits again.
    const commits = loss.isNewest ? await droppedCommits(loss.history, loss.step) : [];
    if (uniqueFiles(loss).length > 0 || commits.some(({ part }) => !part.branch)) found.push(loss);
  }
  return found;
}
