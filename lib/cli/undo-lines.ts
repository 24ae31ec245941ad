// What an undo says to people.

import { plural, shellQuote, someOf } from '../system/text';
import { flagsForLoss, type Loss } from '../workspace/checkpoint/loss';
import type { Left } from '../workspace/checkpoint/revert';
import { skipPhrase } from '../workspace/checkpoint/scope';
import { pathsOf } from '../workspace/checkpoint/state';
import type { Step } from '../workspace/checkpoint/store';
import type { Undone } from '../workspace/undo';
import type { Invocation } from './command';
import { age } from './format';
import { turnPhrase } from './show-checkpoints';

const MOST_LISTED = 20;

export const FORMS = ['at', 'step', 'turn'];

export const isPlain = (call: Invocation): boolean => !FORMS.some(call.has) && call.trailing.length === 0;

function listed(title: string, paths: string[]): string[] {
  const more = paths.length > MOST_LISTED ? [`... and ${paths.length - MOST_LISTED} more, which --json lists`] : [];
  return paths.length > 0 ? [title, ...[...paths.slice(0, MOST_LISTED), ...more].map((line) => `  ${line}`)] : [];
}

export const reverseCommand = ({ word, id }: Undone) => id && `treekeep undo ${word} --step ${id}`;

const stepPhrase = ({ id, cause, at }: Step) => `step ${id} (${cause}, ${age(at)})`;

function outcomeLines(undone: Undone, call: Invocation): string[] {
  const { name, path, word, steps, restored, deleted, rebuilt, left, from, last } = undone;
  const [undid, brought, took, built] = call.has('dry-run')
    ? ['Would undo', 'Would bring back', 'Would delete', 'Would rebuild']
    : ['Undid', 'Brought back', 'Deleted', 'Rebuilt'];
  const folder = rebuilt ? [`${built} ${path}, without its caches.`] : [];
  if (restored.length + deleted.length > 0) {
    const what = call.has('turn') && steps[0] ? `the turn ${turnPhrase(steps[0])}` : someOf(steps.map(stepPhrase), 5);
    return [
      ...folder,
      ...(what ? [`${undid} ${what}.`] : []),
      ...listed(
        `${brought} ${plural(restored.length, 'file')} in ${name}${from ? `, from checkpoint ${from}` : ''}:`,
        restored,
      ),
      ...listed(`${took} ${plural(deleted.length, 'file')}:`, deleted),
    ];
  }
  if (rebuilt || left.length > 0) return folder;
  if (call.has('at'))
    return [`Nothing differs from checkpoint ${from}, but for later commits. To go back on those, name the paths.`];
  if (call.has('lost')) return [`Nothing to undo: nothing that step ${call.value('step')} lost is still missing.`];
  if (steps[0]) return [`Nothing to undo: the files are as they were before ${stepPhrase(steps.at(-1) ?? steps[0])}.`];
  if (call.has('turn')) return [`Nothing to undo: no turn has changed a file in ${name}.`];
  return [
    `Nothing to undo: ${name} has lost no uncommitted file in its last two turns.`,
    ...(last
      ? [`The last change was ${stepPhrase(last)}, to ${someOf(last.changed)}: treekeep undo ${word} --step ${last.id}`]
      : []),
  ];
}

/** These end in a command that gets at the checkpoint's other files. */
function sourceLines(undone: Undone, call: Invocation): string[] {
  const { sourceWord, from, path: top, left, staged, rewritten, unsure } = undone;
  const isLoss = isPlain(call) || call.has('lost');
  const show = (path: string, at = from) => `treekeep show ${sourceWord} ${shellQuote(path)} --at ${at}`;
  const back = (paths: string[], at = from) =>
    `treekeep undo ${sourceWord} --at ${at} -- ${paths.map(shellQuote).join(' ')}`;
  const remedy = ({ path, why, change, isReplaceable }: Left) => {
    if (change.entry)
      return `To replace it: git -C ${shellQuote(top)} restore -s ${change.entry} -- ${shellQuote(path)}`;
    if (isReplaceable) return `To replace it: ${back([path], change.from)}`;
    const isPrintable = change.before.files.some((file) => file.path === path) && !why.includes('saved copy');
    return isPrintable ? `To print the old one: ${show(/^[-:]/.test(path) ? `./${path}` : path, change.from)}` : '';
  };
  return [
    ...left.slice(0, MOST_LISTED).map((one) => `Left ${one.path} as it is, since ${one.why}. ${remedy(one)}`.trim()),
    ...(left.length > MOST_LISTED ? [`Left ${left.length - MOST_LISTED} more, which --json lists.`] : []),
    ...staged.map((path) => `${path} had another version staged: ${show(`:${path}`)}`),
    ...(isLoss || call.trailing.length > 0 ? [] : unsure).map(
      ({ paths, from }) =>
        `Left ${someOf(paths)}, which you may have changed by hand. To write the earlier versions: ${back(paths.slice(0, MOST_LISTED), from)}`,
    ),
    ...(call.has('lost') && left.length > 0
      ? [`To take back all of that step: treekeep undo ${sourceWord} --step ${call.value('step')}`]
      : []),
    ...(isLoss && rewritten.length > 0
      ? [
          `The same step gave other content to ${someOf(rewritten)}. To go back on that too: ${back(rewritten.slice(0, MOST_LISTED))}`,
        ]
      : []),
  ];
}

export function undoneLines(undone: Undone, call: Invocation): string[] {
  const { word, skipped, dropped, older, moves } = undone;
  const reverse = reverseCommand(undone);
  const hasWritten = !call.has('dry-run') && undone.restored.length + undone.deleted.length > 0;
  const olderLine = ({ step, files }: Loss) =>
    `Still lost since ${stepPhrase(step)}: ${someOf(pathsOf(files))}. To take that back: treekeep undo ${word} ${flagsForLoss(step)}`;
  return [
    ...outcomeLines(undone, call),
    ...sourceLines(undone, call),
    ...(skipped.length > 0 ? [`Not saved as they last were: ${skipPhrase(skipped, MOST_LISTED)}.`] : []),
    ...dropped.map(
      ({ count, command }) =>
        `${plural(count, 'commit')} ended up on no branch. To get ${count === 1 ? 'it' : 'them'} back: ${command}`,
    ),
    ...moves.map(
      ({ command }) =>
        `That also moved HEAD, which undo leaves where it is.${command ? ` To move it back: ${command}` : ''}`,
    ),
    ...(isPlain(call) ? older.map(olderLine) : []),
    ...(reverse ? [`To reverse this: ${reverse}`] : []),
    ...(hasWritten && !reverse
      ? [`This could not be recorded from here. \`treekeep history ${word}\` lists it once a hook has.`]
      : []),
  ];
}
