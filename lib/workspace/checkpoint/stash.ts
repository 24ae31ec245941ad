// The stash, as far as it belongs to one checkout. All the worktrees of a repository share it.

import { posix } from 'node:path';
import { blobsInHistory, committedFiles, stashedFiles } from '../../git/contents';
import { type Checkout, isLinked, type Repository } from '../../git/discover';
import { autostashIn, branchNow } from '../../git/head';
import { type ReflogEntry, readReflog } from '../../git/reflog';
import { STASH } from '../../git/refs';
import { CHECKPOINT_LIMITS } from '../../system/limits';
import { groupBy, once } from '../../system/lists';
import { checkoutsOf } from '../core/branches';
import { type SaveJob, saveContent } from './save';
import { pathsOf, type SavedPart } from './state';
import type { Step } from './store';

const MOST_ENTRIES = 50;

/** Git's message for an entry names the branch that it was made on. A main checkout gets those that no worktree claims. */
export async function stashesOf(checkout: Checkout, part: SavedPart, was?: SavedPart): Promise<string[] | undefined> {
  const { repository, gitDir } = checkout;
  const entries = await readReflog(repository, repository.commonDir, STASH).catch(() => []);
  const isOn = (message: string, branch = '(no branch)') => message.includes(`n ${branch}: `);
  const others = once(() =>
    checkoutsOf(repository)
      .filter((one) => one.gitDir !== gitDir)
      .map(branchNow),
  );
  const isOwn = ({ oid, message }: ReflogEntry) =>
    was?.stashes?.includes(oid) ||
    [part, was ?? part].some(({ branch }) => isOn(message, branch)) ||
    (!isLinked(checkout) && !others().some((branch) => isOn(message, branch)));
  const own = [...entries.filter(isOwn).map(({ oid }) => oid), ...autostashIn(gitDir)];
  return own.length > 0 ? own.slice(-MOST_ENTRIES) : undefined;
}

export const entriesOnlyIn = (part?: SavedPart, other?: SavedPart): string[] =>
  part?.stashes?.filter((entry) => !other?.stashes?.includes(entry)) ?? [];

/**
 * Saves the files of the entries that were dropped, if nothing else has their content. `isKept` tells of the paths that
 * have an uncommitted change, or that a new commit changes.
 */
export async function saveDropped(
  job: Pick<SaveJob, 'keep'> & { repository: Repository; part: SavedPart; now: SavedPart },
  isKept: (file: { path: string; blob: string }) => boolean,
) {
  const { repository, part, now } = job;
  const [suspects, stashed] = [entriesOnlyIn(part, now), [] as NonNullable<Step['stashed']>];
  const all = suspects.length > 0 ? await readReflog(repository, repository.commonDir, STASH) : [];
  const remaining = all.map(({ oid }) => oid);
  const fromTop = (path: string) => posix.join(part.place, path);
  for (const entry of suspects.filter((one) => !remaining.includes(one))) {
    const { base, files } = await stashedFiles(repository, entry);
    const absent = files.filter(({ path, blob }) => !isKept({ path: fromTop(path), blob }));
    const known = await blobsInHistory(repository, absent, [...remaining, ...(now.head ? [now.head] : [])]);
    // Untracked files lie in a commit of their own.
    for (const [commit, some] of groupBy(
      absent.filter(({ blob }) => !known.has(blob)),
      (file) => file.commit,
    )) {
      const contents = await committedFiles(repository, commit, pathsOf(some), part.request);
      const fitting = contents.filter(({ bytes }) => bytes.length <= CHECKPOINT_LIMITS.fileBytes);
      const saved = fitting.map((file) => saveContent(job, fromTop(file.path), file, entry));
      stashed.push({ entry: commit, part: { ...part, head: base, stashes: undefined }, files: saved });
    }
  }
  return stashed;
}
