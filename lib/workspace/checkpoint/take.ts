// Takes a checkpoint: scans, saves, compares with the one before, and writes the step.

import { statfsSync } from 'node:fs';
import { relative } from 'node:path';
import { updateRefs } from '../../git/refs';
import { log } from '../../state/log';
import { databaseOf } from '../../system/databases';
import { stateHome } from '../../system/environment';
import { describe, Refusal } from '../../system/errors';
import { CHECKPOINT_LIMITS } from '../../system/limits';
import { slashed } from '../../system/paths';
import { now } from '../../system/time';
import { makeDir } from '../../system/write';
import { isMissing } from '../core/locate';
import type { Say, Workspace } from '../core/model';
import { giveHistory, type History, historyOf, withHistory } from './history';
import { isDrift, judgeStep, marksOf } from './judge';
import { changedBetween } from './parts';
import { IN_USE, NOT_YET } from './save';
import { isMainCheckout, skipPhrase, wordFor } from './scope';
import { settleHistories } from './settle';
import {
  byPath,
  type Difference,
  differenceOf,
  isNoDifference,
  NO_FILES,
  type SavedFile,
  type Skip,
  type State,
} from './state';
import {
  ASKED,
  BLOCK_BYTES,
  type Cause,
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
import { absence, type SurveyOptions, survey } from './survey';
import { noteVisit, type OpenCommand, type Visit } from './visits';

export interface TakeOptions extends SurveyOptions {
  /** Is told when a path is first skipped. */
  say?: Say;
  visit?: Visit;
  open?: OpenCommand;
}

export interface Taken extends Present {
  /** Absent if nothing has changed since `step`. `untold` are the lost files that the agent has asked for by name. */
  fresh?: { untold: string[]; bytes: number };
}

/** What an undo has done to the files. */
export interface Rewrite extends Pick<Step, 'changed' | 'existed'>, Pick<TakeOptions, 'generated'> {
  /** As they were, to the byte, which a state does not tell of a file that git takes for unchanged. */
  overwritten: SavedFile[];
  removedFolders: State['folders'];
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

function tellOfSkips(workspace: Workspace, say: Say, after: State, before?: State): void {
  const [known, saved] = [byPath(before?.skipped), byPath(after.files)];
  const passes = ({ path, why }: Skip) => why === NOT_YET || (why === IN_USE && saved.has(databaseOf(path)));
  const fresh = after.skipped.filter((skip) => known.get(skip.path)?.why !== skip.why && !passes(skip));
  if (fresh.length === 0) return;
  const see = `See \`treekeep show ${wordFor(workspace)}\`.`;
  say(`\`treekeep undo\` cannot bring these back in ${workspace.name}: ${skipPhrase(fresh)}. ${see}`);
}

/** What changed between two turns is one turn, however many checkpoints found it. An earlier release's steps are another. */
function turnByHand(last?: Present): string {
  for (const step of last ? stepsBack(last) : [])
    if (step.turn) return isByHand(step) && step.written > 0 ? step.turn : now();
  return now();
}

/** A large file that had to wait belongs to its turn, even if nothing is heard of that turn's end. */
function causeOfDelay(
  { now: { skipped }, session, turn, prompt }: Step,
  { now }: Difference,
  cause = ASKED,
): Cause | undefined {
  const hasWaited = ({ path }: SavedFile) => skipped.some((skip) => skip.path === path && skip.why === NOT_YET);
  const isDelayed = isByHand(cause) && now.files.length > 0 && now.files.every(hasWaited);
  return isDelayed ? { by: 'session', cause: 'during the turn', session, turn, prompt } : undefined;
}

/** Another session's checkpoint may have been the first to see what a call did. Then a step without a change says so. */
function mayHaveCaused({ by, session, turn = '' }: Cause, edited: string[], last: Step): boolean {
  if (last.session === session) return false;
  if (by === 'edit') return edited.some((path) => last.changed.includes(path));
  return by === 'command' && !!last.session && last.changed.length > 0 && !last.isDrift && last.at >= turn;
}

/** Where the state has the same content, its entry stays, since that also tells who wrote the file. */
function withExactly(state: State, { overwritten, removedFolders }: Rewrite): State {
  const files = byPath(state.files);
  for (const file of overwritten) {
    const known = files.get(file.path);
    if (known?.blob !== file.blob || known.mode !== file.mode) files.set(file.path, file);
  }
  return { ...state, files: [...files.values()], folders: [...byPath([...state.folders, ...removedFolders]).values()] };
}

/** Under the history's mutex, unless it is a dry run. Without a `workspace` it records that the folder has gone. */
async function take(history: History, workspace: Workspace | undefined, options: TakeOptions, rewrite?: Rewrite) {
  const { dryRun, say, open, commands = [], edited = [] } = options;
  const ids = stepIds(history);
  const last = presentOf(history, ids);
  let [bytes, read] = [0, 0];
  const keep = (blob: string, content: Buffer) => {
    read += content.length + BLOCK_BYTES;
    bytes += writeBlob(history, blob, content);
  };
  const job = { before: last?.state, since: last ? Date.parse(last.step.at) : 0, keep };
  const found = workspace ? await survey(history, workspace, job, options) : absence(history, last?.state);
  if (!found) return last;
  const after: State = found.state;
  const stored = last?.state ?? { ...after, ...NO_FILES };
  const before = rewrite ? withExactly(stored, rewrite) : stored;
  const difference = differenceOf(before, after);
  const isDue = !dryRun && (!last || last.behind >= MOST_BEHIND || read > MOST_READ);
  const seen = (last && causeOfDelay(last.step, difference, options.cause)) ?? options.cause ?? ASKED;
  if (last && isNoDifference(difference) && !mayHaveCaused(seen, edited, last.step)) {
    if (isDue) writeSnapshot({ ...last, state: { ...last.state, files: after.files } });
    return last;
  }

  for (const { checkout, part } of found.scans) if (checkout && part) Object.assign(part, await marksOf(checkout));
  const follows = last && !before.gone;
  const changed = rewrite?.changed ?? (follows ? await changedBetween(history, before, after) : []);
  const judging = { history, before, after, difference, changed, cause: seen, commands, edited, keep, ...open };
  const { untold, ...loss } =
    follows && seen.by !== 'undo' ? await judgeStep(judging) : { lost: [], dropped: [], untold: [] };
  const cause = open && loss.lost.length > 0 ? open.cause : seen;
  bytes += JSON.stringify(difference).length + BLOCK_BYTES;
  const step: Step = {
    id: String(Number(ids[0] ?? 0) + 1),
    at: now(),
    follows: last?.step.id,
    ...cause,
    turn: isByHand(cause) ? turnByHand(last) : cause.turn,
    ...difference,
    fileCount: after.files.length,
    changed,
    edited: cause.by !== 'undo' && edited.length > 0 ? edited : undefined,
    isUnsure: cause !== seen || undefined,
    isDrift: isDrift(difference, changed) || undefined,
    ...loss,
    existed: rewrite?.existed,
    written: (last?.step.written ?? 0) + bytes,
  };
  const taken: Taken = { history, step, state: after, fresh: { untold, bytes } };
  if (dryRun) return taken;
  if (workspace) await keepHeads(history, workspace, after, last?.state);
  writeStep(history, step, !!rewrite);
  if (isDue) writeSnapshot(taken);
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
    const open = workspace && noteVisit(history, options.visit, options.cause);
    return take(history, workspace, { ...options, open });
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
