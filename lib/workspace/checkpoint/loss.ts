// What vanished from one state to the next, and which of that is still missing.
import { posix, resolve } from 'node:path';
import { blobId, contentAt, filesWritten } from '../../git/contents';
import { type Checkout, checkoutAt, type Repository, repositoryOf } from '../../git/discover';
import { isGitDir } from '../../git/git-dir';
import { HEADS } from '../../git/head';
import { commitsBeyond, LASTING } from '../../git/objects';
import { readReflog } from '../../git/reflog';
import { tipOfRef } from '../../git/refs';
import { explicitLocation } from '../../git/run';
import { orElse } from '../../system/errors';
import { statOf } from '../../system/files';
import { rawPath } from '../../system/raw-names';
import { projectOf } from '../core/model';
import {
  byPath,
  type Checkpoint,
  checkpointsIn,
  type History,
  type SavedFile,
  type SavedPart,
  type State,
  type Step,
  topOf,
} from './store';

const STASH = 'refs/stash';

/** None for a submodule whose git dir has gone with its worktree. */
export function repositoryOfPart({ project }: History, part: SavedPart): Repository | undefined {
  const commonDir = resolve(project.root, part.commonDir);
  if (!isGitDir(commonDir)) return undefined;
  // A submodule's config names its folder, and git fails if that has gone.
  return part.submodule ? { ...explicitLocation(commonDir), commonDir } : projectOf(repositoryOf(commonDir)).repository;
}

export const partOf = ({ parts }: State, path: string): SavedPart | undefined =>
  parts.findLast(({ place }) => !place || path.startsWith(`${place}/`));

/** Whether the folder `top` has these bytes at the file's path. */
export function hasBytes(top: string, { path, blob, size }: SavedFile): boolean {
  const file = rawPath(top, path);
  return orElse(() => statOf(file)?.size === size && blobId(contentAt(file).bytes, blob.length) === blob, false);
}

const isOnDisk = (top: string, file: SavedFile) =>
  hasBytes(top, file) && ((statOf(rawPath(top, file.path))?.mode ?? 0) & 0o100) === (file.mode & 0o100);

/** For each path, the file; or what was staged, if that is all there was. */
export const contentsOf = ({ staged, files }: State) => byPath([...staged, ...files]);

/** What was deleted, emptied or put back, without a look at the commits. */
function vanishedFiles(top: string, before: State, after: State): SavedFile[] {
  const [earlier, later, staged, stillStaged] = [before.files, after.files, before.staged, after.staged].map(byPath);
  const moved = new Set(after.files.flatMap(({ path, blob }) => (earlier?.get(path)?.blob === blob ? [] : blob)));
  return [...contentsOf(before).values()].filter((old) => {
    const file = later?.get(old.path);
    if (!earlier?.has(old.path) && (file || stillStaged?.has(old.path))) return false;
    if (file?.blob === old.blob || (moved.has(old.blob) && !old.blank)) return false;
    if (!file) return !isOnDisk(top, old);
    return (file.blank && !old.blank) || file.blob === staged?.get(old.path)?.blob;
  });
}

/** What tells, at the next checkpoint, which commits and stashes are new. */
export async function marksOf({ repository, gitDir }: Checkout): Promise<Pick<SavedPart, 'stash' | 'moves'>> {
  const stash = await tipOfRef(repository, STASH).catch(() => undefined);
  return { stash, moves: (await readReflog(repository, gitDir, 'HEAD').catch(() => [])).length };
}

/** How HEAD has moved since `before`, by the checkout's reflog, or by its branch's if the checkout has gone. */
async function movesSince(repository: Repository, folder: string, part: SavedPart, before: Checkpoint) {
  const gitDir = orElse(() => checkoutAt(folder))?.gitDir;
  const [owner, ref] = gitDir ? [gitDir, 'HEAD'] : [repository.commonDir, HEADS + part.branch];
  const reflog = await readReflog(repository, owner, ref);
  // Its lines expire, and its times are whole seconds, so neither tells alone.
  const known = gitDir && part.moves && part.moves <= reflog.length ? part.moves : 0;
  return reflog.slice(known).filter(({ at }) => known > 0 || at > Date.parse(before.at) - 1000);
}

async function stepOfPart(history: History, before: Checkpoint, after: State, part: SavedPart, files: SavedFile[]) {
  const repository = repositoryOfPart(history, part);
  const now = after.gone ? undefined : after.parts.find(({ place }) => place === part.place);
  const hasMoved = !now || now.head !== part.head;
  const stash = files.length > 0 && now?.stash && now.stash !== part.stash ? [now.stash] : [];
  if (!repository || (!hasMoved && now.moves === part.moves && stash.length === 0)) return { lost: files };

  const moves = await movesSince(repository, resolve(topOf(history, after), part.place), part, before);
  const made = moves.flatMap(({ oid, message }) => (/^commit\b/.test(message) ? oid : []));
  const tip = part.branch && (await tipOfRef(repository, HEADS + part.branch));
  const tips = [now?.head ?? [], tip || [], made].flat();
  const written = files.length > 0 ? await filesWritten(repository, tips, part.head) : [];
  const blobs = new Set(written.map(({ blob }) => blob));
  const staged = byPath(before.staged);
  // A formatter or a filter may have changed it on its way into the commit. What was staged earlier does not count.
  const own = written.map((one) => ({ ...one, path: posix.join(part.place, one.path) }));
  const paths = byPath(
    own.filter(({ commit, path, blob }) => made.includes(commit) && staged.get(path)?.blob !== blob),
  );
  const left = files.filter(({ path, blob, blank }) => !paths.has(path) && (blank || !blobs.has(blob)));
  const inStash = new Set((await filesWritten(repository, stash, part.head)).map(({ path }) => path));
  const isStashed = ({ path }: SavedFile) => inStash.has(posix.relative(part.place, path));

  // An amend or a rebase leaves commits behind too, and has put others in their place.
  const mayDrop = !now || moves.some(({ message }) => /^(reset|checkout):/.test(message));
  const heads = mayDrop ? [...new Set([part.head ?? [], made].flat())] : [];
  const dropped = await commitsBeyond(repository, heads, [...LASTING, ...(now?.head ? [now.head] : [])]);
  const parents = new Set([...dropped.values()].flat());
  return {
    lost: left.filter((file) => !isStashed(file)),
    stashed: left.filter(isStashed),
    dropped: heads
      .filter((one) => dropped.has(one) && !parents.has(one))
      .map((commit) => ({ place: part.place, commit })),
  };
}

export async function stepBetween(history: History, before: Checkpoint | undefined, after: State): Promise<Step> {
  if (!before) return { lost: [], stashed: [], dropped: [] };
  const vanished = vanishedFiles(topOf(history, after), before, after);
  const of = (part?: SavedPart) => vanished.filter(({ path }) => partOf(before, path) === part);
  const steps: Awaited<ReturnType<typeof stepOfPart>>[] = [{ lost: of(undefined) }];
  for (const part of before.gone ? [] : before.parts)
    steps.push(await stepOfPart(history, before, after, part, of(part)));
  const lost = steps.flatMap((step) => step.lost);
  const pathsOf = (files: SavedFile[]) => files.map(({ path }) => path).sort();
  return {
    // Tools make and delete empty files all the time, so those count only beside others.
    lost: lost.some(({ blank }) => !blank) ? pathsOf(lost) : [],
    stashed: pathsOf(steps.flatMap((step) => step.stashed ?? [])),
    dropped: steps.flatMap((step) => step.dropped ?? []),
  };
}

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

async function isStashDropped(history: History, { parts }: State, before: State): Promise<boolean> {
  for (const part of parts) {
    const repository = repositoryOfPart(history, part);
    if (!repository || before.parts.some(({ stash }) => stash === part.stash)) continue;
    const entries = await readReflog(repository, repository.commonDir, STASH);
    if (entries.some(({ oid }) => oid === part.stash)) return false;
  }
  return true;
}

/** Each step, newest first. `present` is the newest checkpoint, and need not have been written. */
export async function* lossesIn(history: History, present: Checkpoint): AsyncGenerator<Loss> {
  const [seen, seenPaths] = [new Set<string>(), new Set<string>()];
  let after = present;
  for (const before of checkpointsIn(history)) {
    if (Number(before.id) >= Number(present.id)) continue;
    for (const { path, blob } of after.files) {
      seen.add(blob + path);
      seenPaths.add(path);
    }
    const stashed = after.stashed.filter((path) => !seenPaths.has(path));
    const unstashed = stashed.length > 0 && (await isStashDropped(history, after, before)) ? stashed : [];
    const contents = contentsOf(before);
    const files = [...after.lost, ...unstashed].flatMap((path) => contents.get(path) ?? []);
    const isMissing = (file: SavedFile) => !seen.has(file.blob + file.path) && !isOnDisk(topOf(history, present), file);
    if (after.follows === before.id)
      yield { history, before, after, isNewest: after === present, files: files.filter(isMissing) };
    after = before;
  }
}
