// Which files a command names. It looks only at the words, since the files that they stood for have gone by now.

import { posix } from 'node:path';
import { foldersAbove } from '../../system/inside';
import { groupBy } from '../../system/lists';
import { slashed } from '../../system/paths';
import { starMatcher } from '../../system/wildcards';

const DELETES = /\b(rm|unlink|del|Remove-Item|git\b.* clean)\s/;
const MOVES = /\b(mv|Move-Item)\s/;
const MOST_WORDS = 500;

/** The words of shell commands as paths, without their quotes and without `top`. A word for all files names none. */
function wordsOf(text: string, top: string): string[] {
  const words = text.match(/("[^"]*"|'[^']*'|\\.|[^\s;&|()<>"'\\])+/g) ?? [];
  const plain = words
    .slice(0, MOST_WORDS)
    .map((word) => word.replace(/\\(.)|["']/g, '$1').replace(`${slashed(top)}/`, ''));
  return plain.map((word) => word.replace(/^(\.\.?\/)+|\/$/g, '')).filter((word) => /[^.*/]/.test(word));
}

/** A command may have changed its folder first, so a word may stand for any end of a path. */
export const endsOf = (path: string) => path.split('/').map((_, at, names) => names.slice(at).join('/'));

/** Where a move with these words would put `path`: under a new name, or into a folder. */
function targetsOf(words: string[], path: string): string[] {
  return words.slice(0, -1).flatMap((source) => {
    const at = `/${path}/`.lastIndexOf(`/${source}/`);
    const [target, rest] = [words.at(-1), path.slice(at + source.length)];
    return at < 0 ? [] : [target + rest, `${target}/${posix.basename(source)}${rest}`];
  });
}

/** `edited` are the paths of the edit tools that ran beside the `commands`, and `gone` those of the files in question. */
export function namesOf(commands: string[], edited: string[], top: string, gone: string[]) {
  const simple = commands.flatMap((command) => command.split(/[;&|\n]/));
  const deleting = simple.filter((one) => DELETES.test(one));
  const moves = simple.filter((one) => MOVES.test(one)).map((one) => wordsOf(one, top));
  const [deleted, words] = [new Set(wordsOf(deleting.join('\n'), top)), new Set(wordsOf(commands.join('\n'), top))];
  const patterns = [...words].filter((word) => word.includes('*')).map(starMatcher);
  const isWord = (end: string) => words.has(end) || patterns.some((fits) => fits(end));
  const byEnd = groupBy(gone.flatMap(endsOf), (end) => end);
  const isDeleted = (end: string, at: number) => deleted.has(end) && (at === 0 || byEnd.get(end)?.length === 1);
  return {
    /** Whether a command deletes this very file, and not another of its name. */
    deletes: (path: string) => edited.includes(path) || endsOf(path).some(isDeleted),
    /** The ends of the paths to which a command may have moved it. */
    targets: (path: string) => moves.flatMap((words) => targetsOf(words, path)),
    /** Whether a command names it by its path, a folder around it, or a pattern. */
    covers: (path: string) => edited.includes(path) || [path, ...foldersAbove(path)].flatMap(endsOf).some(isWord),
  };
}
