// Which files a command names. It looks only at the words, since the files that they stood for have gone by now.

import { foldersAbove } from '../../system/inside';
import { slashed } from '../../system/paths';
import { starMatcher } from '../../system/wildcards';

const DELETES = /\b(rm|unlink|del|Remove-Item|git\b.* clean)\s/;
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
const endsOf = (path: string) => path.split('/').map((_, at, names) => names.slice(at).join('/'));

/** `edited` are the paths of the edit tools that ran beside the `commands`. */
export function namesOf(commands: string[], edited: string[], top: string) {
  const deleting = commands.flatMap((command) => command.split(/[;&|\n]/)).filter((one) => DELETES.test(one));
  const [deleted, words] = [new Set(wordsOf(deleting.join('\n'), top)), new Set(wordsOf(commands.join('\n'), top))];
  const patterns = [...words].filter((word) => word.includes('*')).map(starMatcher);
  const isWord = (end: string) => words.has(end) || patterns.some((fits) => fits(end));
  return {
    /** Whether a command deletes this very file. */
    deletes: (path: string) => edited.includes(path) || endsOf(path).some((end) => deleted.has(end)),
    /** Whether a command names it by its path, a folder around it, or a pattern. */
    covers: (path: string) => edited.includes(path) || [path, ...foldersAbove(path)].flatMap(endsOf).some(isWord),
  };
}
