// Which changes each form of undo takes back.

import { Refusal } from '../../system/errors';
import { mapParallel, uniqueBy } from '../../system/lists';
import { changeSince, changesOfLoss, changesOfSteps, pathTest } from './changes';
import { hasVanished, lastCopyIn, ownedHistories } from './histories';
import { topOf } from './history';
import { type Loss, lossesIn } from './loss';
import { type Change, planRevert } from './revert';
import { wordFor } from './scope';
import { pathsOf } from './state';
import { canRevert, isByHand, type Present, readStep, type Step, stepIds, stepsBack } from './store';
import type { Undoable } from './subject';
import type { TakeOptions } from './take';

export interface Wish extends TakeOptions {
  /** The id of a checkpoint to go back to, or of a step to take back. */
  at?: string;
  step?: string;
  turn?: boolean;
  /** Of that step, only what it lost. */
  lost?: boolean;
  /** From the top. With none, every path is meant. */
  paths: string[];
}

export interface Choice {
  /** Newest first. */
  changes: Change[];
  /** The steps that they come from. */
  steps: Step[];
}

const NOTHING: Choice = { changes: [], steps: [] };

/** `word` is what a command calls the history. */
export function namedStep(present: Present | undefined, id: string, word: string): Step {
  const stored = present && stepIds(present.history).includes(id) && readStep(present.history, id);
  const step = present?.step.id === id ? present.step : stored;
  if (step) return step;
  throw new Refusal(`there is no checkpoint ${id}`, `\`treekeep history ${word}\` lists those that there are.`);
}

/** Whether a step counts towards its turn. An undo has none. */
export const hasChangedFiles = ({ turn, changed, lost, isDrift, now }: Step): boolean =>
  !!turn && (lost.length > 0 || !!now.gone || (changed.length > 0 && !isDrift));

const isOfTurn = (one: Step, other?: Step) =>
  one.turn === other?.turn && (isByHand(one) || one.session === other?.session);

/** The changes of a loss, and what they would do to the lost files by themselves. */
async function tried(present: Present, loss: Loss, paths: string[]) {
  const changes = changesOfLoss(present, loss, pathTest(paths));
  const lost = new Set(pathsOf(loss.files));
  const alone = changes.map((change) => ({ ...change, paths: change.paths.filter((path) => lost.has(path)) }));
  return { changes, ...(await planRevert(topOf(present.history, present.state), alone)) };
}

/** Every outstanding loss in the last two turns that changed a file. */
async function recentLosses(present: Present): Promise<Choice> {
  const [choice, turns]: [Choice, Step[]] = [{ changes: [], steps: [] }, []];
  for (const loss of lossesIn(present)) {
    const { step } = loss;
    if (hasChangedFiles(step) && !turns.some((one) => isOfTurn(step, one)) && turns.push(step) > 2) break;
    // People delete things on purpose. So their loss counts only if they have asked, and then by itself.
    const isAlone = step.by === 'asked' || step.now.gone;
    if (loss.files.length === 0 || (isAlone ? choice.steps.length > 0 : step.by === 'hand')) continue;
    const { changes, edits, left } = await tried(present, loss, []);
    if (edits.length + left.length === 0) continue;
    choice.changes.push(...changes);
    choice.steps.push(step);
    if (isAlone) break;
  }
  return choice;
}

/** The losses under `path` in the newest turn that has one which merges cleanly, or else the last step that changed it. */
async function lastAt(present: Present, path: string): Promise<Choice> {
  const [isWanted, choice]: [(path: string) => boolean, Choice] = [pathTest([path]), { changes: [], steps: [] }];
  let [last, conflicting]: [Step | undefined, Choice | undefined] = [undefined, undefined];
  for (const loss of lossesIn(present)) {
    const [{ step }, [first]] = [loss, choice.steps];
    if (first && (isByHand(first) || step.at < (first.turn ?? ''))) break;
    last ??= step.changed.some(isWanted) ? step : undefined;
    if (!pathsOf(loss.files).some(isWanted)) continue;
    const { changes, edits, left } = await tried(present, loss, [path]);
    if (left.length > 0) conflicting ??= { changes, steps: [step] };
    if (edits.length === 0) continue;
    choice.changes.push(...changes);
    choice.steps.push(step);
  }
  if (choice.steps.length > 0) return choice;
  // Asking twice must not destroy what the first undo has brought back.
  if (!last || last.by === 'undo' || !canRevert(present.history, last)) return conflicting ?? NOTHING;
  const changes = changesOfSteps(present, [last], isWanted).map((change) => ({ ...change, deletes: undefined }));
  const { edits } = await planRevert(topOf(present.history, present.state), changes);
  return edits.length === 0 && conflicting ? conflicting : { changes, steps: [last] };
}

/** `runs` are of steps that follow each other. Both they and their steps are newest first. */
function wholeSteps(present: Present, runs: Step[][], isWanted: (path: string) => boolean): Choice {
  const steps = runs.flat();
  const cut = steps.find((step) => !canRevert(present.history, step));
  if (cut) throw new Refusal(`no checkpoint is left from before step ${cut.id}`);
  return { changes: runs.flatMap((run) => changesOfSteps(present, run, isWanted)), steps };
}

/** The steps of the last turn that changed a file, without what others did meanwhile. */
function lastTurn(present: Present, word: string, isWanted: (path: string) => boolean): Choice {
  const since: Step[] = [];
  let telling: Step | undefined;
  for (const step of stepsBack(present)) {
    if (step.at < (telling?.turn ?? '')) break;
    telling ??= hasChangedFiles(step) ? step : undefined;
    since.push(step);
  }
  if (telling?.written === 0) throw new Refusal('an earlier release recorded those steps, and no turns', 'Use --step.');
  const isOwn = (step: Step) => !!telling && isOfTurn(step, telling) && !!step.follows;
  const own = since.filter((step) => isOwn(step) && hasChangedFiles(step));
  // Only an edit tool's step is known to hold nothing of a command that ended after it.
  const open = own.find(({ by }) => by !== 'edit');
  const meanwhile = since.slice(Math.max(since.findIndex(isOwn) - 1, 0), since.findLastIndex(isOwn) + 1);
  const overlaps = (step: Step) => hasChangedFiles(step) || (!!open && (step.turn ?? '') <= open.at);
  const idsOf = (steps: Step[]) => steps.map(({ id }) => id).join(', ');
  const commands = idsOf(meanwhile.filter((step) => !isOwn(step) && step.by === 'command' && overlaps(step)));
  const hint = `The turn's own steps are ${idsOf(own)}: \`treekeep undo ${word} --step ID\` takes one back.`;
  if (commands)
    throw new Refusal(`another session's command may have changed files during that turn, in step ${commands}`, hint);
  const runs: Step[][] = [];
  for (const [at, step] of since.entries()) {
    const later = since[at - 1];
    // An edit tool's step may only say that a change of the step before was its own.
    const theirs = later && !isOwn(later) ? (later.edited?.filter((path) => !later.changed.includes(path)) ?? []) : [];
    if (!isOwn(step)) continue;
    if (!later || !isOwn(later)) runs.push([]);
    runs.at(-1)?.push({ ...step, changed: step.changed.filter((path) => !theirs.includes(path)) });
  }
  return wholeSteps(present, runs, isWanted);
}

function lossOf(present: Present, step: Step, paths: string[]): Choice {
  for (const loss of lossesIn(present))
    if (loss.step.id === step.id) return { changes: changesOfLoss(present, loss, pathTest(paths)), steps: [step] };
  return NOTHING;
}

async function asked(present: Present, { at, step, turn, lost, paths }: Wish, word: string): Promise<Choice> {
  if (at) return { changes: [await changeSince(present, namedStep(present, at, word), paths)], steps: [] };
  if (step && lost) return lossOf(present, namedStep(present, step, word), paths);
  if (step) return wholeSteps(present, [[namedStep(present, step, word)]], pathTest(paths));
  if (turn) return lastTurn(present, word, pathTest(paths));
  if (paths.length === 0) return recentLosses(present);
  const all = await mapParallel(paths, (path) => lastAt(present, path));
  const newestFirst = (a: Change, b: Change) => Number(b.from ?? 0) - Number(a.from ?? 0);
  return {
    changes: all.flatMap(({ changes }) => changes).sort(newestFirst),
    steps: uniqueBy(
      all.flatMap(({ steps }) => steps),
      'id',
    ),
  };
}

/** The last copy of an earlier workspace at this path: the name may have been created again since the folder went. */
async function ofEarlierWorkspace(
  { project, path }: Undoable,
  wish: Wish,
  newerThan = '',
): Promise<Choice | undefined> {
  for (const owned of ownedHistories(project)) {
    const isEarlier = !owned.workspace && owned.newest && topOf(owned.history, owned.newest.now) === path;
    const last = isEarlier && hasVanished(owned) && (await lastCopyIn(owned, wish));
    if (!last || last.step.at < newerThan || !pathsOf(last.files).some(pathTest(wish.paths))) continue;
    const present = { history: last.history, step: last.step, state: last.step.now };
    return { changes: changesOfLoss(present, last, pathTest(wish.paths)), steps: [last.step] };
  }
  return undefined;
}

/** `present` has just been taken. */
export async function choose(subject: Undoable, present: Present | undefined, wish: Wish): Promise<Choice> {
  const isPlain = !wish.at && !wish.step && !wish.turn;
  // A folder that has gone comes back as it was last, even if it had nothing to lose.
  const [absence] = present?.state.gone && !wish.at ? lossesIn(present) : [];
  const first = present &&
    absence && { changes: changesOfLoss(present, absence, pathTest(wish.paths)), steps: [absence.step] };
  const isAll = first && (wish.turn || wish.step === absence.step.id || (isPlain && wish.paths.length === 0));
  if (isAll) return first;
  const own = present ? await asked(present, wish, wordFor(subject.workspace, present.history)) : NOTHING;
  if (first && wish.step) return { changes: [...first.changes, ...own.changes], steps: [...first.steps, ...own.steps] };
  return (isPlain && subject.workspace && (await ofEarlierWorkspace(subject, wish, own.steps[0]?.at))) || own;
}
