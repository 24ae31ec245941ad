// What an undo says to people.
import { plural, shellQuote, someOf } from '../system/text';
import { skipPhrase } from '../workspace/checkpoint/scope';
import type { Undone } from '../workspace/undo';
import type { Invocation } from './command';
import { age } from './format';

const MOST_LISTED = 20;

function listed({ restored, replaced }: Undone): string[] {
  const more = restored.length - MOST_LISTED;
  return [
    ...restored.slice(0, MOST_LISTED).map((path) => `  ${path}`),
    ...(more > 0 ? [`  ... and ${more} more, which --json lists`] : []),
    ...(replaced.length > 0 ? [`That is in place of a later version of ${someOf(replaced, MOST_LISTED)}.`] : []),
  ];
}

export const reverseCommand = ({ word, reverseAt }: Undone) => reverseAt && `treekeep undo ${word} --at ${reverseAt}`;

function outcomeLines(undone: Undone, call: Invocation): string[] {
  const { name, path, word, source, restored, rebuilt, left, dropped, wiped } = undone;
  const dryRun = call.has('dry-run');
  const folder = rebuilt ? [`${dryRun ? 'Would rebuild' : 'Rebuilt'} ${path}, without its caches.`] : [];
  if (source && restored.length > 0) {
    const files = `${plural(restored.length, 'file')} in ${name}, from checkpoint ${source.id} (${age(source.at)})`;
    return [...folder, `${dryRun ? 'Would bring' : 'Brought'} back ${files}:`, ...listed(undone)];
  }
  if (rebuilt || left.length + dropped.length > 0) return folder;
  if (call.has('at'))
    return [
      `Nothing differs from checkpoint ${source?.id}, but for later commits. To go back on those, name the paths.`,
    ];
  return [
    `Nothing to undo: no uncommitted file that the checkpoints of ${name} hold is lost.`,
    ...(wiped.length > 0 ? [`Deleted or empty: ${someOf(wiped)}. \`git restore\` brings back what is committed.`] : []),
    `\`treekeep show ${word}\` lists the checkpoints, and \`--at\` goes back to one.`,
  ];
}

/** These end in a command that gets at the checkpoint's other files. */
function sourceLines({ source, word, left, staged, rewritten }: Undone): string[] {
  const show = (path: string) => `treekeep show ${source?.word} ${shellQuote(path)} --at ${source?.id}`;
  const plain = (path: string) => (/^[-:]/.test(path) ? `./${path}` : path);
  const paths = rewritten.length > MOST_LISTED ? '' : ` -- ${rewritten.map(shellQuote).join(' ')}`;
  const back = `treekeep undo ${word} --at ${source?.id}${paths}`;
  return [
    ...left.map(({ path, why }) => `Left ${path} as it is, since ${why}. To print the old one: ${show(plain(path))}`),
    ...staged.map((path) => `${path} had another version staged: ${show(`:${path}`)}`),
    ...(rewritten.length > 0
      ? [`The same step gave other content to ${someOf(rewritten)}. To go back on that too: ${back}`]
      : []),
  ];
}

export function undoneLines(undone: Undone, call: Invocation): string[] {
  const { word, skipped, dropped, created, hasEarlier } = undone;
  const reverse = reverseCommand(undone);
  const stays = created.length > 0 ? ` (it deletes nothing, so ${plural(created.length, 'file')} will stay)` : '';
  return [
    ...outcomeLines(undone, call),
    ...sourceLines(undone),
    ...(skipped.length > 0 ? [`Not saved as they last were: ${skipPhrase(skipped, MOST_LISTED)}.`] : []),
    ...dropped.map(
      ({ count, command }) =>
        `${plural(count, 'commit')} ended up on no branch. To get ${count === 1 ? 'it' : 'them'} back: ${command}`,
    ),
    ...(hasEarlier ? [`There is an earlier loss too, which \`treekeep undo ${word}\` would bring back next.`] : []),
    ...(reverse ? [`To reverse this${stays}: ${reverse}`] : []),
  ];
}
