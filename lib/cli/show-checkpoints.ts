// How `show` and `trash` tell of checkpoints.

import { by } from '../system/lists';
import { plural, shellQuote, someOf } from '../system/text';
import { sizeOf } from '../system/tree';
import { namedStep } from '../workspace/checkpoint/choose';
import { type History, topOf } from '../workspace/checkpoint/history';
import { type Loss, uniqueFiles } from '../workspace/checkpoint/loss';
import { skipPhrase } from '../workspace/checkpoint/scope';
import { byPath, pathsOf, type SavedFile } from '../workspace/checkpoint/state';
import { isByHand, presentOf, type Step, statesAround, stepsIn } from '../workspace/checkpoint/store';
import type { Undoable } from '../workspace/checkpoint/subject';
import { fileAt, patchAt } from '../workspace/checkpoint/view';
import { isMissing } from '../workspace/core/locate';
import { pathFromTop } from '../workspace/show';
import type { EntryRow } from '../workspace/trash/examine';
import type { Invocation } from './command';
import { age } from './format';
import { reportDiff, reportFile, section, sizedLine } from './show-output';

const RECENT = 5;

export const checkpointJson = ({ id, at, fileCount, lost, now, turn, prompt, cause, session, changed }: Step) => ({
  id,
  at,
  fileCount,
  lost,
  skipped: pathsOf(now.skipped),
  turn: turn ?? null,
  prompt: prompt ?? null,
  cause,
  session: session ?? null,
  changed,
});

export const turnPhrase = (step: Step): string =>
  `${isByHand(step) ? 'by hand' : step.prompt ? `"${step.prompt}"` : 'without a prompt'} (${age(step.turn ?? step.at)})`;

/** What a step did to the files. */
export function effectOf({ changed, lost, now, was, follows, fileCount }: Step): string {
  const [known, isLost] = [byPath(was.skipped), new Set(lost)];
  const others = changed.filter((path) => !isLost.has(path));
  const skipped = now.skipped.filter(({ path }) => !known.has(path));
  const notes = [
    now.gone && 'the folder had gone',
    !follows && `the first checkpoint, of ${plural(fileCount, 'uncommitted file')}`,
    lost.length > 0 && `lost ${someOf(lost)}`,
    others.length > 0 && someOf(others),
    skipped.length > 0 && `not saved: ${skipPhrase(skipped)}`,
  ];
  return notes.filter(Boolean).join('; ') || 'no file changed';
}

/** For people, the newest few, and what the newest could not save. */
export function checkpointsOf(history?: History) {
  const all = history ? [...stepsIn(history)] : [];
  const lines = all
    .slice(0, RECENT)
    .map((step) => `${step.id.padStart(4)}  ${age(step.at).padEnd(8)}  ${step.cause}: ${effectOf(step)}`);
  if (all.length > RECENT) lines.push(`... and ${all.length - RECENT} more, which \`treekeep history\` lists`);
  if (all[0]?.now.skipped.length) lines.push(`Not saved: ${skipPhrase(all[0].now.skipped, 20)}`);
  return { json: all.map(checkpointJson), lines };
}

/** The last checkpoint of a workspace that vanished, in the shape of a trash entry. */
export function lastCopyRow(loss: Loss): EntryRow & { checkpoint: string } {
  const { history, step } = loss;
  const paths = uniqueFiles(loss).map(({ path }) => path);
  return {
    id: history.id,
    name: step.was.name,
    path: topOf(history, step.was),
    root: history.project.root,
    files: null,
    remnant: false,
    leftovers: [],
    checkpoint: step.follows ?? step.id,
    removedAt: step.at,
    expiresAt: null,
    sizeBytes: sizeOf(history.dir),
    state: 'holds-work',
    reasons: [`its folder vanished, and its last checkpoint has ${someOf(paths) || 'commits on no branch'}`],
  };
}

export const CHECKPOINTS = 'Checkpoints, for `treekeep undo`';

/** For a main checkout, and for a workspace of which only checkpoints are left. */
export function showHistory(call: Invocation, { name, path, workspace, history }: Undoable): void {
  const { json: checkpoints, lines } = checkpointsOf(history);
  const isThere = workspace && !isMissing(workspace);
  const gone = `${name} has gone from ${path}. To bring it back: treekeep undo ${history?.id}`;
  call.report({ kind: 'checkpoints', id: history?.id, name, path, checkpoints }, () => [
    isThere ? `${path} is a main checkout.` : gone,
    ...section(CHECKPOINTS, lines),
  ]);
}

export async function showCheckpoint(
  call: Invocation,
  history: History | undefined,
  id: string,
  text: string,
  typed?: string,
) {
  const present = history && presentOf(history);
  const step = namedStep(present, id, shellQuote(text));
  if (!present) return;
  const checkpoint = { history: present.history, step, state: statesAround(present, step).after };
  const { name, gone, files, staged, deleted, skipped } = checkpoint.state;
  const path = topOf(present.history, step.now);
  if (call.has('diff')) return reportDiff(call, await patchAt(checkpoint));
  if (typed !== undefined) {
    // As in git, a colon stands for the index.
    const wanted = pathFromTop({ name, path }, typed.replace(/^:/, ''));
    return reportFile(call, null, await fileAt(checkpoint, wanted, typed.startsWith(':')));
  }
  const sized = (all: SavedFile[]) => all.map((file) => ({ path: file.path, sizeBytes: file.size })).sort(by('path'));
  const contents = { saved: sized(files), staged: sized(staged), deleted };
  call.report({ kind: 'checkpoint', name, path, ...checkpointJson(step), ...contents }, () => [
    `Checkpoint ${id} of ${name} was taken ${age(step.at)}${gone ? ', when its folder had gone' : ''}.`,
    ...section('Saved', sized(files).map(sizedLine)),
    ...section('Staged in another version', sized(staged).map(sizedLine)),
    ...section('Deleted', deleted),
    ...section('Lost since the checkpoint before', step.lost),
    ...section(
      'Not saved',
      skipped.map((skip) => `${skip.path} (${skip.why})`),
    ),
  ]);
}
