// Takes a checkpoint: scans, saves, compares with the one before, and writes the step.

import { statfsSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { updateRefs } from '../../git/refs';
import { log } from '../../state/log';
import type { Settings } from '../../state/settings-table';
import { stateHome } from '../../system/environment';
import { describe, orElse, Refusal } from '../../system/errors';
import { exists } from '../../system/files';
import { CHECKPOINT_LIMITS } from '../../system/limits';
import { groupBy, once } from '../../system/lists';
import { samePath, slashed } from '../../system/paths';
import { withScratch } from '../../system/scratch';
import { now } from '../../system/time';
import { makeDir } from '../../system/write';
import { pendingIntents } from '../core/intent';
import { isMissing } from '../core/locate';
import type { Say, Workspace } from '../core/model';
import { ownDir } from '../core/model';
import { patternsOf } from '../inspect/patterns';
import { noteEdited } from '../inspect/sort';
import {
  giveHistory,
  type History,
  historyOf,
  noteSession,
  noteTrashing,
  topOf,
  trashingOf,
  withHistory,
} from './history';
import { type Deeds, isDrift, judgeStep, marksOf } from './judge';
import { changedBetween, samePart } from './parts';
import { IN_USE, NOT_YET, type SaveJob, saveScans } from './save';
import { type Scan, scanWorkspace } from './scan';
import { isMainCheckout, skipPhrase, wordFor } from './scope';
import { settleHistories } from './settle';
import { entriesOnlyIn, stashesOf } from './stash';
import { byPath, differenceOf, isNoDifference, NO_FILES, partOf, pathsOf, type SavedFile, type State } from './state';
import {
  ASKED,
  BLOCK_BYTES,
  isByHand,
  type Present,
  presentOf,
  type Step,
  stepIds,
  stepsBack,
  writeBlob,
  writeSnapshot,
  writeStep,
} from './store';

export interface TakeOptions extends Partial<Deeds> {
  settings: Settings;
  /** Is told when a path is first skipped. */
  say?: Say;
  isMidTurn?: boolean;
  /** The first line of the session's prompt. */
  task?: string;
  /** The files that an undo has put back as a command had written them. */
  generated?: string[];
  /** The process has nothing else to do meanwhile. */
  isAlone?: boolean;
  /** Says what the checkpoint would be, and stores nothing. */
  dryRun?: boolean;
}

export interface Taken extends Present {
  /** Absent if nothing has changed since `step`. `untold` are the lost files that the agent has asked for by name. */
  fresh?: { untold: string[]; bytes: number };
}

/** What an undo has done to the files. */
export interface Rewrite extends Pick<Step, 'changed' | 'existed'>, Pick<TakeOptions, 'generated'> {
  /** As they were, to the byte, which a state does not tell of a file that git takes for unchanged. */
  overwritten: SavedFile[];
}

/** The snapshot is renewed after so many steps, or after reading so much, which it would spare the next run. */
const [MOST_BEHIND, MOST_READ] = [8, 64 * BLOCK_BYTES];

/** In each member's repository. Its reflog holds the earlier commits. */
export const headRef = ({ id }: Pick<History, 'id'>): string => `refs/treekeep/checkpoints/${id}`;

/** Without a ref, a commit that only this worktree has would not outlive the worktree. */
async function keepHeads(history: History, workspace: Workspace, after: State, before?: State): Promise<void> {
  for (const { path, repository, record } of isMainCheckout(workspace) ? [] : workspace.members) {
    const isOwn = ({ place }: { place: string }) => place === slashed(relative(workspace.path, path));
    const [part, was] = [after.parts.find(isOwn), before?.parts.find(isOwn)];
    const start = was?.head ?? record?.start ?? (part?.branch && part.head);
    if (!part?.head || part.head === start) continue;
    const options = { message: 'treekeep: checkpoint', sync: false };
    await updateRefs(repository, [{ ref: headRef(history), to: part.head }], options).catch((error) =>
      log('error', path, `its commit is not held for the checkpoint: ${describe(error)}`),
    );
  }
}

/** What an edit tool has written in a cache must not go with that cache when the worktree is removed. */
function protectEdits(workspace: Workspace, { now }: Step): void {
  const paths = pathsOf(now.files.filter(({ singled, by }) => singled && by === 'edit'));
  for (const [part, own] of groupBy(isMainCheckout(workspace) ? [] : paths, (path) => partOf(now, path))) {
    const member = part && workspace.members.find(({ path }) => samePath(path, join(workspace.path, part.place)));
    if (part && member)
      noteEdited(
        ownDir(member.gitDir),
        own.map((path) => posix.relative(part.place, path)),
      );
  }
}

function tellOfSkips(workspace: Workspace, say: Say, after: State, before?: State): void {
  const known = byPath(before?.skipped);
  const fresh = after.skipped.filter(({ path, why }) => ![NOT_YET, IN_USE, known.get(path)?.why].includes(why));
  if (fresh.length === 0) return;
  const see = `See \`treekeep show ${wordFor(workspace)}\`.`;
  say(`\`treekeep undo\` cannot bring these back in ${workspace.name}: ${skipPhrase(fresh)}. ${see}`);
}

/** Whether treekeep has moved its files, or is at it. A removal notes that before it drops its intent. */
export const isRemoved = (history: History, state: State): boolean =>
  orElse(() => pendingIntents(history.project), []).some(({ path }) => path === topOf(history, state)) ||
  !!trashingOf(history)?.whole;

function originTest(
  { cause = ASKED, edited = [], generated = [] }: TakeOptions,
  scans: Scan[],
  before?: State,
): SaveJob['originOf'] {
  const [isEdited, isGenerated] = [new Set(edited), new Set(generated)];
  const known = once(() => new Set(before?.files.map(({ blob }) => blob)));
  const hasPopped = scans.some(({ part }) => part && before && entriesOnlyIn(samePart(before, part), part).length > 0);
  return ({ path, blob }, old) => {
    if (isGenerated.has(path)) return { by: 'command' };
    const by = cause.by === 'command' || cause.by === 'edit' ? cause.by : undefined;
    if (!by || (by === 'edit' && !isEdited.has(path))) return {};
    // What was moved here, or came out of the stash, is older than the turn.
    const isNew = !hasPopped && !known().has(blob) && (!old || old.turn === cause.turn);
    return { by: isEdited.has(path) ? 'edit' : by, turn: isNew ? cause.turn : undefined };
  };
}

/** The workspace's state, with its new contents stored. Undefined if a removal has taken the folder away meanwhile. */
async function survey(
  history: History,
  workspace: Workspace,
  job: Pick<SaveJob, 'before' | 'keep'>,
  options: TakeOptions,
) {
  const { project, name, path: top, members } = workspace;
  const { settings, isMidTurn, isAlone, dryRun, edited = [] } = options;
  // Without the user's patterns, more is saved.
  const patterns = orElse(() => patternsOf(project, settings), []);
  const singled = [...edited, ...pathsOf(job.before?.files.filter((file) => file.singled) ?? [])];
  const scan = (indexDir: string) =>
    scanWorkspace({ workspace, indexDir, patterns, singled, blocks: isAlone && members.length === 1 });
  const scans = await (dryRun ? withScratch(scan) : scan(history.dir));
  for (const { checkout, part } of scans)
    if (checkout && part) part.stashes = await stashesOf(checkout, part, job.before && samePart(job.before, part));
  const saved = await saveScans({ ...job, top, isMidTurn, originOf: originTest(options, scans, job.before) }, scans);
  if (!exists(top)) return undefined;
  if (!dryRun) noteTrashing(history);
  return { state: { name, path: slashed(relative(project.root, top)), ...saved }, scans };
}

const absence = (history: History, before?: State) =>
  before && !isRemoved(history, before) ? { state: { ...before, ...NO_FILES, gone: true }, scans: [] } : undefined;

/** What changed between two turns is one turn, however many checkpoints found it. */
function turnByHand(last?: Present): string {
  for (const step of last ? stepsBack(last) : []) if (step.turn) return isByHand(step) ? step.turn : now();
  return now();
}

/** Under the history's mutex, unless it is a dry run. Without a `workspace` it records that the folder has gone. */
async function take(history: History, workspace: Workspace | undefined, options: TakeOptions, rewrite?: Rewrite) {
  const { dryRun, say, cause = ASKED, commands = [], edited = [] } = options;
  const ids = stepIds(history);
  const last = presentOf(history, ids);
  let [bytes, read] = [0, 0];
  const keep = (blob: string, content: Buffer) => {
    read += content.length + BLOCK_BYTES;
    bytes += writeBlob(history, blob, content);
  };
  const job = { before: last?.state, keep };
  const found = workspace ? await survey(history, workspace, job, options) : absence(history, last?.state);
  if (!found) return last;
  const after: State = found.state;
  const stored = last?.state ?? { ...after, ...NO_FILES };
  const before = rewrite
    ? { ...stored, files: [...byPath([...stored.files, ...rewrite.overwritten]).values()] }
    : stored;
  const difference = differenceOf(before, after);
  const isDue = !dryRun && (!last || last.behind >= MOST_BEHIND || read > MOST_READ);
  if (last && isNoDifference(difference)) {
    if (isDue) writeSnapshot({ ...last, state: { ...last.state, files: after.files } });
    return last;
  }

  for (const { checkout, part } of found.scans) if (checkout && part) Object.assign(part, await marksOf(checkout));
  const judging = { history, before, after, difference, cause, commands, edited, keep };
  const follows = last && !before.gone;
  const changed = rewrite?.changed ?? (follows ? await changedBetween(history, before, after) : []);
  const { untold, ...loss } =
    follows && cause.by !== 'undo' ? await judgeStep(judging) : { lost: [], dropped: [], untold: [] };
  bytes += JSON.stringify(difference).length + BLOCK_BYTES;
  const step: Step = {
    id: String(Number(ids[0] ?? 0) + 1),
    at: now(),
    follows: last?.step.id,
    ...cause,
    turn: isByHand(cause) ? turnByHand(last) : cause.turn,
    ...difference,
    fileCount: after.files.length,
    changed: changed.slice(0, rewrite ? undefined : CHECKPOINT_LIMITS.files),
    edited: cause.by !== 'undo' && edited.length > 0 ? edited : undefined,
    isDrift: isDrift(judging, changed) || undefined,
    ...loss,
    existed: rewrite?.existed,
    written: (last?.step.written ?? 0) + bytes,
  };
  const taken: Taken = { history, step, state: after, fresh: { untold, bytes } };
  if (dryRun) return taken;
  if (workspace) await keepHeads(history, workspace, after, last?.state);
  writeStep(history, step, !!rewrite);
  if (isDue) writeSnapshot(taken);
  if (workspace) protectEdits(workspace, step);
  if (workspace && say) tellOfSkips(workspace, say, after, last?.state);
  return taken;
}

/** Throws if the disk of the histories is nearly full. */
export function requireRoom(): void {
  makeDir(stateHome());
  const { bavail, bsize, blocks } = statfsSync(stateHome());
  if (blocks > 0 && bavail * bsize < CHECKPOINT_LIMITS.freeBytes)
    throw new Refusal(`the disk of ${stateHome()} has under 1 GiB free`, 'Checkpoints go on when there is room again.');
}

function takeAlone(
  history: History,
  workspace: Workspace | undefined,
  options: TakeOptions,
): Promise<Taken | undefined> {
  if (options.dryRun) return take({ ...history, unstored: new Map() }, workspace, options);
  return withHistory(history, () => {
    if (workspace) noteSession(history, options.task);
    return take(history, workspace, options);
  });
}

/** Undefined for a workspace whose folder has gone before its first checkpoint, and for a dry run of a first one. */
export async function takeCheckpoint(workspace: Workspace, options: TakeOptions): Promise<Taken | undefined> {
  if (workspace.problem) throw new Refusal(workspace.problem);
  if (!options.dryRun) {
    requireRoom();
    await settleHistories(workspace.project, true);
  }
  const history = options.dryRun ? historyOf(workspace) : await giveHistory(workspace);
  return history && takeAlone(history, isMissing(workspace) ? undefined : workspace, options);
}

/** For a history that no workspace points to any more. */
export const recordAbsence = (history: History, options: TakeOptions) => takeAlone(history, undefined, options);

/** Runs `rewrite`, and records it as the step `id`, with no other checkpoint in between. */
export function takeAround<T extends Rewrite>(
  history: History,
  workspace: Workspace,
  options: TakeOptions,
  rewrite: () => T,
) {
  return withHistory(history, async () => {
    const done = rewrite();
    const recording =
      done.changed.length > 0
        ? take(history, workspace, { ...options, edited: done.changed, generated: done.generated }, done)
        : undefined;
    // The files are written, and the user must hear of that whatever fails now.
    const taken: Taken | undefined = await recording?.catch(() => undefined);
    return { ...done, id: taken?.fresh && taken.step.id };
  });
}
