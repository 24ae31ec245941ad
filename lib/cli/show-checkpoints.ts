// How `show` and `trash` tell of checkpoints.
import { plural, someOf } from '../system/text';
import { sizeOf } from '../system/tree';
import { uniqueFiles } from '../workspace/checkpoint/expire';
import type { Loss } from '../workspace/checkpoint/loss';
import { type Checkpoint, checkpointsIn, type History, topOf } from '../workspace/checkpoint/store';
import { skipPhrase } from '../workspace/checkpoint/take';
import type { EntryRow } from '../workspace/trash/examine';
import { age } from './format';

const RECENT = 5;
const MOST_LOSSES = 10;

export const checkpointJson = ({ id, at, files, lost, skipped }: Checkpoint) => ({
  id,
  at,
  fileCount: files.length,
  lost,
  skipped: skipped.map(({ path }) => path),
});

function lineOf({ id, at, files, lost, skipped, gone }: Checkpoint): string {
  const notes = [
    gone ? 'the folder had gone' : plural(files.length, 'file'),
    ...(lost.length > 0 ? [`lost since the one before: ${someOf(lost)}`] : []),
    ...(skipped.length > 0 ? [`not saved: ${skipPhrase(skipped)}`] : []),
  ];
  return `${id.padStart(4)}  ${age(at).padEnd(8)}  ${notes.join('; ')}`;
}

/** For people, the newest few, and the newest losses, each with the checkpoint that has its files. */
export function checkpointsOf(history?: History) {
  const all = history ? [...checkpointsIn(history)] : [];
  const losses = all.filter(({ lost }) => lost.length > 0).slice(0, MOST_LOSSES);
  const ids = new Set(losses.flatMap(({ id, follows }) => [id, follows]));
  const shown = all.filter(({ id }, index) => index < RECENT || ids.has(id));
  const rest = all.length > shown.length ? [`... and ${all.length - shown.length} more, which --json lists`] : [];
  return { json: all.map(checkpointJson), lines: [...shown.map(lineOf), ...rest] };
}

/** The last checkpoint of a workspace that vanished, in the shape of a trash entry. */
export function lastCopyRow(loss: Loss): EntryRow & { checkpoint: string } {
  const { history, before, after } = loss;
  const paths = uniqueFiles(loss).map(({ path }) => path);
  return {
    id: history.id,
    name: before.name,
    path: topOf(history, before),
    root: history.project.root,
    files: null,
    remnant: false,
    leftovers: [],
    checkpoint: before.id,
    removedAt: after.at,
    expiresAt: null,
    sizeBytes: sizeOf(history.dir),
    state: 'holds-work',
    reasons: [`its folder vanished, and its last checkpoint has ${someOf(paths) || 'commits on no branch'}`],
  };
}
