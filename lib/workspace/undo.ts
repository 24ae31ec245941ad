// Brings back what was lost from a workspace, and the workspace itself if its folder has gone.
import { isAbsolute, posix, relative } from 'node:path';
import { requireOwnRefStore } from '../git/head';
import { log } from '../state/log';
import { Refusal } from '../system/errors';
import { isWithin, slashed } from '../system/paths';
import { is } from '../system/shape';
import { plural, shellQuote } from '../system/text';
import { filesAt, filesOfLoss, goneUnsaved, namedCheckpoint, stepsBack } from './checkpoint/choose';
import { droppedCommits } from './checkpoint/expire';
import { hasVanished, lastCopyIn, ownedHistories } from './checkpoint/histories';
import { type Loss, repositoryOfPart } from './checkpoint/loss';
import {
  type Checkpoint,
  checkpointsIn,
  type History,
  historyOf,
  type Skip,
  topOf,
  withHistory,
  writeCheckpoint,
} from './checkpoint/store';
import type { Undoable } from './checkpoint/subject';
import { recordAbsence, type Taken, takeCheckpoint, wordFor } from './checkpoint/take';
import { isInPlace, type Wanted, writeBack } from './checkpoint/write-back';
import { identityOf, isGone } from './core/identity';
import { isMissing, reload, repaired } from './core/locate';
import type { Workspace } from './core/model';
import { clearMissing } from './create';
import { partsToBuild, type Rebuild, rebuildWorkspace } from './create/from-checkpoint';
import type { PrepareOptions } from './prepare/job';
import { lockAndRecover } from './recover/recover';
import { underFreeName } from './restore';
import { makeRoomAt } from './trash/orphans';

export interface UndoOptions extends PrepareOptions {
  /** A checkpoint's id. */
  at?: string;
  /** As the user typed them in the folder `cwd`. */
  paths: string[];
  cwd: string;
  dryRun?: boolean;
}

export interface Undone {
  name: string;
  path: string;
  /** What a command calls it. */
  word: string;
  rebuilt: boolean;
  /** The checkpoint that the files come from, and what a command calls its history. */
  from?: { id: string; at: string; word: string };
  restored: string[];
  /** Those of `restored` that were not there, and so stay when it is reversed. */
  created: string[];
  left: Skip[];
  /** Files whose staged version differed. */
  staged: string[];
  skipped: Skip[];
  dropped: { commit: string; count: number; command: string }[];
  hasEarlier: boolean;
  /** The checkpoint to go back to, if anything was written. */
  reverseAt?: string;

  hadCheckpoints: boolean;
}

/** From the current folder if that is inside. Messages give paths from the top, so those work everywhere too. */
function pathsFromTop(top: string, { paths, cwd }: UndoOptions): string[] {
  const inside = isWithin(cwd, top) ? slashed(relative(top, cwd)) : '';
  return paths.flatMap((typed) => {
    const whole = isAbsolute(typed) ? [relative(top, typed)] : [posix.join(inside, slashed(typed))];
    const asPrinted = inside && !/^\.\.?($|\/)/.test(typed) && !isAbsolute(typed) ? [typed] : [];
    const found = [...whole, ...asPrinted].map((path) => posix.normalize(slashed(path)).replace(/\/$/, ''));
    if (!is.below(found[0])) throw new Refusal(`${typed} lies outside ${top}`, 'Give a path inside it.');
    return found;
  });
}

/** A server may have written its caches where the folder was deleted. Without them it is missing again. */
async function mended(found: Workspace, dryRun?: boolean): Promise<Workspace> {
  let workspace = dryRun ? found : await repaired(found);
  const [top] = workspace.members;
  if (!dryRun && top && identityOf(top).is === 'broken' && (await makeRoomAt(workspace.project, workspace.path)))
    workspace = reload(workspace) ?? workspace;
  if (workspace.problem) throw new Refusal(workspace.problem);
  return workspace;
}

/** The last states of earlier workspaces at this path: the name may have been created again since the folder went. */
async function earlierLosses({ project, path, history }: Undoable, options: UndoOptions) {
  const found = [];
  for (const owned of ownedHistories(project)) {
    if (owned.workspace || owned.history.id === history?.id || !hasVanished(owned)) continue;
    const loss = owned.newest && topOf(owned.history, owned.newest) === path && (await lastCopyIn(owned, options));
    if (loss) found.push((await stepsBack(loss.history, loss.after, pathsFromTop(path, options))).loss ?? []);
  }
  return found.flat().filter(({ after }) => after.gone);
}

async function rebuild(job: Rebuild, name: string, options: UndoOptions): Promise<Workspace> {
  const { project, existing, history, state } = job;
  if (project.repository) requireOwnRefStore(project.repository);
  if (existing) return lockAndRecover(project, name, options.say, () => rebuildWorkspace(job, { ...options, name }));
  const repositories = state?.parts.flatMap(
    (part) => (history && !part.submodule && repositoryOfPart(history, part)) || [],
  );
  await clearMissing(project, repositories ?? [], { ...options, name });
  return underFreeName(project, { name, path: job.path }, options.say, async (free, path, isTaken) =>
    !isTaken && (await makeRoomAt(project, path))
      ? rebuildWorkspace({ ...job, path }, { ...options, name: free })
      : undefined,
  );
}

async function droppedIn(steps: Loss[]): Promise<Undone['dropped']> {
  const found = new Map<string, Undone['dropped'][number]>();
  for (const step of steps)
    for (const { repository, commit, count } of await droppedCommits(step)) {
      const where = repository.flags ?? ['-C', repository.path];
      const command = ['git', ...where, 'branch', `rescued-${commit.slice(0, 8)}`, commit].map(shellQuote).join(' ');
      found.set(commit, { commit, count, command });
    }
  return [...found.values()];
}

interface Choice {
  history?: History;
  source?: Checkpoint;
  loss?: Loss;
  /** From the present back to the source. */
  steps: Loss[];
  hasEarlier: boolean;
}

async function choose(subject: Undoable, taken: Taken | undefined, options: UndoOptions): Promise<Choice> {
  const { history, checkpoint: present } = taken ?? {};
  if (options.at) {
    const source = namedCheckpoint(history, options.at, wordFor(subject.workspace, history));
    return { history, source, steps: [], hasEarlier: false };
  }
  const own = history && present && (await stepsBack(history, present, pathsFromTop(subject.path, options)));
  const { steps = [], hasEarlier = false } = own || {};
  // A folder that has gone comes back as it was last, even if it had nothing to lose.
  if (present?.gone && !steps[0]?.files.length && options.paths.length === 0)
    return { history, source: steps[0]?.before, steps: steps.slice(0, 1), hasEarlier: !!own?.loss };
  const others = subject.workspace ? await earlierLosses(subject, options) : [];
  const [loss, next] = [own?.loss ?? [], others].flat().sort((a, b) => (a.after.at < b.after.at ? 1 : -1));
  return { history: loss?.history ?? history, source: loss?.before, loss, steps, hasEarlier: hasEarlier || !!next };
}

export async function undo(found: Undoable, options: UndoOptions): Promise<Undone> {
  const { project } = found;
  const { settings, dryRun, at } = options;
  let workspace = found.workspace && (await mended(found.workspace, dryRun));
  const subject = { ...found, workspace };
  const paths = pathsFromTop(found.path, options);
  const known = workspace ? historyOf(workspace) : found.history;
  const hadCheckpoints = !!known && !checkpointsIn(known).next().done;
  const take = (also?: string[]) =>
    workspace
      ? takeCheckpoint(workspace, { settings, dryRun, also })
      : known && recordAbsence(known, { settings, dryRun });
  let taken = hadCheckpoints || !dryRun ? await take() : undefined;
  const { history, source, loss, steps, hasEarlier } = await choose(subject, taken, options);

  const job: Rebuild = { project, path: found.path, existing: workspace, history, state: source ?? taken?.checkpoint };
  const lacksMember = workspace?.members.some((member) => isGone(identityOf(member))) || partsToBuild(job).length > 0;
  const rebuilt = !workspace || isMissing(workspace) || lacksMember;
  if (rebuilt && !dryRun) {
    workspace = await rebuild(job, found.name, options);
    taken = await take();
  }
  const { name, path } = workspace ?? found;
  const present = taken?.checkpoint ?? source;
  let wanted: Wanted[] = [];
  if (history && source && present && at) wanted = await filesAt(history, source, present, paths);
  else if (loss && present) wanted = await filesOfLoss(loss, present, paths);
  if (paths.length > 0 && wanted.length === 0) {
    const cause = at ? `checkpoint ${at} has no` : 'no checkpoint shows the loss of';
    const hint = `\`treekeep show ${wordFor(workspace, history)}\` lists the checkpoints and their losses.`;
    throw new Refusal(`${cause} ${options.paths.join(' or ')}`, hint);
  }
  wanted = wanted.filter((file) => !isInPlace(path, file));

  const safety = wanted.length > 0 && workspace && (await take(wanted.map((file) => file.path)));
  const there = new Set(safety ? safety.checkpoint.files.map((file) => file.path) : []);
  const left = safety && source && !dryRun ? writeBack(path, wanted, source, safety) : [];
  const restored = wanted.map((file) => file.path).filter((one) => !left.some((skip) => skip.path === one));
  if (safety && !dryRun) {
    log('undo', path, `brought back ${plural(restored.length, 'file')} from checkpoint ${source?.id}`);
    // This records that they are back, and saves them from the same blunder again.
    await take()?.catch(() => {});
    // An earlier workspace's history gets no further checkpoint that could record it.
    if (loss && loss.history.id !== safety.history.id) {
      const lost = loss.after.lost.filter((one) => !restored.includes(one));
      await withHistory(loss.history, () => writeCheckpoint(loss.history, { ...loss.after, lost }));
    }
  }
  const isOwn = history?.id === taken?.history.id;
  const word = wordFor(workspace, history);
  return {
    name,
    path,
    word,
    rebuilt,
    from: source && { id: source.id, at: source.at, word: isOwn ? word : wordFor(undefined, history) },
    restored: restored.sort(),
    created: restored.filter((one) => !there.has(one)),
    left,
    staged: (source?.staged ?? [])
      .map((file) => file.path)
      .filter((one) => restored.includes(one) && source?.files.some((file) => file.path === one)),
    skipped: source?.skipped ?? goneUnsaved(path, known ? [...checkpointsIn(known)] : []),
    dropped: await droppedIn(rebuilt && dryRun ? steps.slice(1) : steps),
    hasEarlier,
    reverseAt: safety && !dryRun && restored.length > 0 ? safety.checkpoint.id : undefined,
    hadCheckpoints,
  };
}
