// What a step has lost: uncommitted content that was deleted, emptied, or replaced by content that git had before.

import { join, posix } from 'node:path';
import { blobsInHistory, filesWritten, stashedFiles } from '../../git/contents';
import type { Checkout, Repository } from '../../git/discover';
import { gitDirOf } from '../../git/git-dir';
import { HEADS, incomingCommit } from '../../git/head';
import { commitsBeyond, LASTING } from '../../git/objects';
import { readReflog } from '../../git/reflog';
import { tipOfRef } from '../../git/refs';
import { databaseOf } from '../../system/databases';
import { orElse } from '../../system/errors';
import { exists } from '../../system/files';
import { statInside } from '../../system/inside';
import { mapParallel, once } from '../../system/lists';
import { rawPath } from '../../system/raw-names';
import { topOf } from './history';
import { namesOf } from './named';
import { isOnDisk, repositoryOfPart, samePart } from './parts';
import { digitsOf, versionOnDisk } from './revert';
import { type Outcome, withoutRoutine } from './routine';
import type { SaveJob } from './save';
import { entriesOnlyIn, saveDropped } from './stash';
import {
  byPath,
  contentsOf,
  type Difference,
  partOf,
  pathsOf,
  type SavedFile,
  type SavedPart,
  type State,
} from './state';

export interface Judging extends Outcome, Pick<SaveJob, 'keep'> {
  before: State;
}

/** What tells, at the next checkpoint, which commits are new, and what a merge had brought in. */
export async function marksOf({ repository, gitDir }: Checkout): Promise<Partial<SavedPart>> {
  const moves = (await readReflog(repository, gitDir, 'HEAD').catch(() => [])).length;
  return { moves, incoming: incomingCommit(gitDir) };
}

/** What was deleted, emptied or put back, and what was only `replaced`, without a look at the commits. */
function suspectsOf({ history, before, after, difference: { was, now }, edited }: Judging) {
  const top = topOf(history, after);
  const [earlier, later] = [byPath(before.files), byPath(after.files)];
  const [staged, stillStaged] = [byPath(before.staged), byPath(after.staged)];
  const moved = new Set(now.files.map(({ blob }) => blob));
  const [vanished, replaced]: [SavedFile[], SavedFile[]] = [[], []];
  for (const old of contentsOf(was).values()) {
    const { path, blob, blank } = old;
    const file = later.get(path);
    const isOnlyStaged = earlier.get(path) !== old;
    if (isOnlyStaged && (file || earlier.has(path) || stillStaged.has(path))) continue;
    if (old.conflicted || file?.blob === blob || (moved.has(blob) && !blank)) continue;
    const hasContent = file ? !file.blank : orElse(() => statInside(top, path)?.isFile(), false);
    if (hasContent && edited.includes(path)) continue;
    if (hasContent && old.ignored) {
      // One that is no longer listed has become a cache, or git has written a tracked file over it.
      const present = !file && orElse(() => versionOnDisk(top, path, digitsOf(before, path)));
      if (present && present.blob !== blob) replaced.push({ ...old, blob: present.blob });
    } else if (file ? (file.blank && !blank) || file.blob === staged.get(path)?.blob : !isOnDisk(top, old))
      vanished.push(old);
    else if (file && !blank) replaced.push(file);
  }
  return { vanished, replaced };
}

/** How the HEAD of the checkout in `folder` has moved since `part` was recorded. */
async function movesSince(repository: Repository, folder: string, { moves = 0, head }: SavedPart) {
  const gitDir = gitDirOf(folder);
  const reflog = gitDir ? await readReflog(repository, gitDir, 'HEAD') : [];
  // If old lines have expired, the count no longer fits, and the last visit to the old commit has to do.
  const fits = reflog[moves - 1]?.oid === head;
  return reflog.slice(fits ? moves : reflog.findLastIndex(({ oid }) => oid === head) + 1);
}

/** The reflog's words for a commit of the files as they were. */
const COMMITS = /^(commit\b|rebase.*\(continue\))/;

/** In SHA-1 and in SHA-256. */
const EMPTY_BLOB = /^(e69de29bb2d1d643|473a0f4c3be8a936)/;

/** Asks git where the `suspects` of one checkout have gone, and what has become of its commits and its stash. */
async function judgePart(job: Judging, part: SavedPart, suspects: ReturnType<typeof suspectsOf>) {
  const { history, before, after } = job;
  const [vanished = [], replaced = []] = [suspects.vanished, suspects.replaced].map((all) =>
    all.filter(({ path }) => partOf(before, path) === part),
  );
  const [repository, now] = [repositoryOfPart(history, part), after.gone ? undefined : samePart(after, part)];
  if (!repository) return { lost: vanished };
  const fromTop = <T extends { path: string }>(file: T) => ({ ...file, path: posix.join(part.place, file.path) });
  // What was only staged may be an old version too.
  const onlyStaged = vanished.filter((file) => job.difference.was.staged.includes(file));
  const inside = [...replaced, ...onlyStaged].map(({ path, blob }) => ({
    path: posix.relative(part.place, path),
    blob,
  }));
  const known = await blobsInHistory(repository, inside, [part.head ?? [], part.stashes ?? []].flat());
  const putBack = new Set(pathsOf(replaced.filter(({ blob }) => known.has(blob))));
  const own = vanished.filter((file) => !(known.has(file.blob) && onlyStaged.includes(file)));
  const files = [...own, ...job.difference.was.files.filter(({ path }) => putBack.has(path))];
  const isStill = now && now.head === part.head && now.moves === part.moves && `${now.stashes}` === `${part.stashes}`;
  if (isStill && !part.incoming) return { lost: files };

  // A checkout that has gone took its reflog along, and what stands at its path now is another.
  const moves = now ? await movesSince(repository, join(topOf(history, after), part.place), part) : [];
  const made = moves.flatMap(({ oid, message }) => (COMMITS.test(message) ? oid : []));
  const tip = part.branch && (await tipOfRef(repository, HEADS + part.branch));
  const tips = [now ? now.head : 'HEAD', tip, part.incoming, ...made].flatMap((one) => one || []);
  const isNeeded = files.length + entriesOnlyIn(part, now).length > 0;
  const written = isNeeded ? (await filesWritten(repository, tips, part.head)).map(fromTop) : [];
  const [blobs, staged] = [new Set(written.map(({ blob }) => blob)), byPath(before.staged)];
  // A formatter or a filter may have changed it on its way into the commit. What was staged earlier does not count.
  const committed = byPath(
    written.filter((one) => made.includes(one.commit) && staged.get(one.path)?.blob !== one.blob),
  );
  const isCommitted = ({ path, blob, blank }: SavedFile) =>
    (!blank && blobs.has(blob)) ||
    (committed.has(path) && (blank || !EMPTY_BLOB.test(committed.get(path)?.blob ?? '')));
  // Git begins no merge over an uncommitted change, so what its command wrote in these files came with it.
  const merged = new Set(part.incoming && part.incoming !== now?.incoming ? pathsOf(written) : []);
  const isGivenUp = (file: SavedFile) => file.merged && merged.has(file.path);
  const entries = await mapParallel(entriesOnlyIn(now, part), (entry) => stashedFiles(repository, entry));
  const stashedPaths = new Set(pathsOf(entries.flatMap((entry) => entry.files).map(fromTop)));
  const [dirty, contents] = [
    new Set([...pathsOf(after.files), ...after.deleted]),
    new Set(after.files.map(({ blob }) => blob)),
  ];
  const isKept = ({ path, blob }: { path: string; blob: string }) =>
    dirty.has(path) || contents.has(blob) || committed.has(path);
  // An amend or a rebase leaves commits behind too, and has put others in their place.
  const mayDrop = !now || moves.some(({ message }) => /^(reset|checkout):/.test(message));
  const heads = mayDrop ? [...new Set([part.head ?? [], made].flat())] : [];
  const unreached = await commitsBeyond(repository, heads, [...LASTING, ...(now?.head ? [now.head] : [])]);
  const parents = new Set([...unreached.values()].flat());
  return {
    lost: files.filter((file) => !isCommitted(file) && !isGivenUp(file) && !stashedPaths.has(file.path)),
    stashed: now && (await saveDropped({ ...job, repository, part, now }, isKept)),
    dropped: heads.flatMap((commit) =>
      unreached.has(commit) && !parents.has(commit) ? { place: part.place, commit } : [],
    ),
  };
}

/** Tools make and delete such files all the time, so they count only beside others. A log that was named counts. */
function areMinor({ history, after, commands, edited }: Judging, files: SavedFile[]): boolean {
  const names = once(() => namesOf(commands, edited, topOf(history, after), pathsOf(files)));
  const isLog = ({ path, ignored }: SavedFile) => ignored && path.endsWith('.log') && !names().covers(path);
  return files.every((file) => file.blank || /\.(pid|swp)$/.test(file.path) || isLog(file));
}

/** Those that a commit or a stash entry still has, as after `git stash apply`. */
async function stillInGit({ history, after }: Judging, files: SavedFile[]): Promise<string[]> {
  const found = await mapParallel(after.gone ? [] : after.parts, async (part) => {
    const [own, repository] = [
      files.filter(({ path }) => partOf(after, path) === part),
      repositoryOfPart(history, part),
    ];
    const inside = own.map(({ path, blob }) => ({ path: posix.relative(part.place, path), blob }));
    const known = repository && (await blobsInHistory(repository, inside, part.stashes ?? []));
    return own.filter(({ blob }) => known?.has(blob));
  });
  return pathsOf(found.flat());
}

export async function judgeStep(job: Judging) {
  const { history, before, after } = job;
  const suspects = suspectsOf(job);
  const parts = await mapParallel(before.parts, (part) => judgePart(job, part, suspects));
  const outside = suspects.vanished.filter(({ path }) => !partOf(before, path));
  const { lost: all, untold } = withoutRoutine(job, [...outside, ...parts.flatMap((part) => part.lost)]);
  // A database makes and deletes its side files by itself.
  const paths = new Set(pathsOf(all));
  const isOwn = (path: string, database = databaseOf(path)) =>
    paths.has(database) || !exists(rawPath(topOf(history, after), database));
  const files = all.filter(({ path }) => databaseOf(path) === path || isOwn(path));
  const stashed = parts.flatMap((part) => part.stashed ?? []);
  // An entry may have been popped in another worktree.
  const unsure = job.commands.some((command) => /stash\s+(drop|clear)/.test(command))
    ? []
    : stashed.flatMap((entry) => pathsOf(entry.files));
  const lost = [...(after.gone || !areMinor(job, files) ? files : []), ...stashed.flatMap((entry) => entry.files)];
  const dropped = parts.flatMap((part) => part.dropped ?? []);
  return {
    lost: [...new Set(pathsOf(lost))].sort(),
    stashed: stashed.length > 0 ? stashed : undefined,
    dropped,
    untold: [...untold, ...unsure, ...(lost.length > 0 ? await stillInGit(job, files) : [])],
  };
}

/** Whether all that has `changed` is what a running server writes. */
export function isDrift({ now }: Difference, changed: string[]): boolean {
  const files = byPath(now.files);
  return changed.length > 0 && changed.every((path) => files.get(path)?.drifts ?? databaseOf(path) !== path);
}
