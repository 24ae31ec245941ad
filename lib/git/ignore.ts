// Ignore rules. We match patterns ourselves: before 2.41, git's own matching takes exponential time in their stars.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readBytes, readText, statOf } from '../system/files';
import { foldersAbove } from '../system/inside';
import { remembering } from '../system/lists';
import { slashed } from '../system/paths';
import { withScratch } from '../system/scratch';
import { fields } from '../system/text';
import { matchesRuns, STAR } from '../system/wildcards';
import { append, writeAtomic } from '../system/write';
import type { Repository } from './discover';
import { type GitLocation, git, gitOnEach } from './run';

const CLASSES: Record<string, string> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@\\[-`{-~',
  space: '\\s',
  upper: 'A-Z',
  xdigit: '0-9A-Fa-f',
};

const MEMBER = /\[:\w+:\]|\\.|(?!\[:\w+:\])[^\\\]]/.source;
/** A set in brackets, of at most 256 members. Only its first may be a plain closing bracket. */
const SET = `\\[(?:[!^]|(?![!^]))(?:\\]|${MEMBER})(?:${MEMBER}){0,255}\\]`;
/** A run of stars, a set, an escaped character or any other. */
const TOKEN = new RegExp(`\\*+|${SET}|\\\\.|.`, 'gs');
const IN_SET = /\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gs;
const coded = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

function setTest(token: string, ignoresCase: boolean): (char: string) => boolean {
  const isNegated = /^\[[!^]./.test(token.slice(0, -1));
  const members = token.slice(isNegated ? 2 : 1, -1).replace(IN_SET, (_, name, from, to) => {
    if (name) return Object.hasOwn(CLASSES, name) ? (CLASSES[name] ?? '') : '';
    return to > from ? `${coded(from)}-${coded(to)}` : coded(from);
  });
  const set = new RegExp(`[${members}]`, ignoresCase ? 'i' : '');
  return (char) => set.test(char) !== isNegated;
}

/** A test for one name of a path. */
function nameTest(tokens: string[], ignoresCase: boolean): (name: string) => boolean {
  const fold = (text: string) => (ignoresCase ? text.toLowerCase() : text);
  const steps = tokens.map((token) => {
    if (token[0] === '*') return STAR;
    if (token === '?') return () => true;
    // Git matches nothing with a bracket that is not closed, or a backslash at the end.
    if (token === '[' || token === '\\') return () => false;
    const wanted = fold(token.slice(-1));
    return token[0] === '[' ? setTest(token, ignoresCase) : (char: string) => char === wanted;
  });
  return (name) => matchesRuns(steps, fold(name));
}

function ruleOf(line: string, ignoresCase: boolean) {
  let end = line.length;
  while (line[end - 1] === ' ' && line[end - 2] !== '\\') end--;
  const [isNegated, needsFolder] = [line[0] === '!', line[end - 1] === '/'];
  const text = line.slice(isNegated ? 1 : 0, needsFolder ? end - 1 : end);
  // A slash in brackets ties the pattern to the top, but ends no name.
  const parts: string[][] = [[]];
  for (const token of text.replace(/^\//, '').match(TOKEN) ?? []) {
    if (token === '/' || token === '\\/') parts.push([]);
    else parts.at(-1)?.push(token);
  }
  if (!text.includes('/')) {
    const fits = nameTest(parts.flat(), ignoresCase);
    return { isNegated, needsFolder, matches: (names: string[]) => fits(names.at(-1) ?? '') };
  }
  const steps = parts.flatMap((part, index, all) => {
    if (!/^\*\*+$/.test(part.join(''))) return nameTest(part, ignoresCase);
    // At the end it means what is inside a folder, not the folder.
    return index === all.length - 1 ? ([STAR, () => true] as const) : STAR;
  });
  return { isNegated, needsFolder, matches: (names: string[]) => matchesRuns(steps, names) };
}

/** A test of one pattern against one path, whatever it says of the folders around that. */
export function patternTest(line: string, ignoresCase: boolean): (path: string, isFolder: boolean) => boolean {
  const { needsFolder, matches } = ruleOf(line, ignoresCase);
  return (path, isFolder) => (isFolder || !needsFolder) && matches(path.split('/'));
}

/** A test for the path of a file. The last pattern that matches decides, and a folder that matches takes all in it. */
export function ignoreMatcher(patterns: string[], ignoresCase = false): (file: string) => boolean {
  const rules = patterns.map((line) => ruleOf(line, ignoresCase));
  const isTaken = (path: string, isFolder: boolean) => {
    const names = path.split('/');
    return rules.findLast((rule) => (isFolder || !rule.needsFolder) && rule.matches(names))?.isNegated === false;
  };
  const isTakenFolder = remembering((folder: string) => isTaken(folder, true));
  return (file) => foldersAbove(file).some(isTakenFolder) || isTaken(file, false);
}

/** The pattern that matches only `path`, which is given from the top of a checkout. */
export const literalPattern = (path: string): string => `/${slashed(path).replace(/[\\*?[]| $/g, '\\$&')}`;

const excludeFile = ({ commonDir }: Repository) => join(commonDir, 'info', 'exclude');

/** We write this comment, with the pattern, above each line of ours. That tells it from a line of the user's. */
const FOR_NOW = '# treekeep takes the next line out again: ';
const LINES_FOR_NOW = new RegExp(`^${FOR_NOW}/(.+)\\r?\\n/\\1\\r?\\n`, 'gm');

/** As `latin1`, the user's lines keep their bytes in any encoding. */
const excludeBytes = (repository: Repository) => readBytes(excludeFile(repository))?.toString('latin1') ?? '';
const pathIn = (pattern = '') => Buffer.from(pattern.replace(/\\(.)/g, '$1'), 'latin1').toString();

/**
 * Hides a path, given from the top of a checkout, in every checkout of the repository. No tracked file changes. Only a
 * line that is written `forNow` is ever taken out again.
 */
export function exclude(repository: Repository, path: string, { forNow = false } = {}): void {
  const file = excludeFile(repository);
  const pattern = literalPattern(path);
  const text = readText(file) ?? '';
  if (text.split(/\r?\n/).includes(pattern)) return;
  const comment = forNow ? `${FOR_NOW}${pattern}\n` : '';
  append(file, `${text === '' || text.endsWith('\n') ? '' : '\n'}${comment}${pattern}\n`);
}

export const excludedForNow = (repository: Repository): string[] =>
  [...excludeBytes(repository).matchAll(LINES_FOR_NOW)].map(([, pattern]) => pathIn(pattern));

export function dropExcluded(repository: Repository, paths: string[]): void {
  const stat = statOf(excludeFile(repository));
  // Behind a link, the file may serve other repositories too.
  if (!stat?.isFile()) return;
  const kept = excludeBytes(repository).replace(LINES_FOR_NOW, (both, one) =>
    paths.includes(pathIn(one)) ? '' : both,
  );
  writeAtomic(excludeFile(repository), Buffer.from(kept, 'latin1'), { mode: stat.mode & 0o777, sync: true });
}

/** Those of `paths` that an ignore rule matches. */
export async function ignoredAmong(location: GitLocation, paths: string[]): Promise<Set<string>> {
  // The prefix keeps a leading colon from being read as pathspec magic.
  const plain = paths.map((path) => `./${path}`);
  const output = await gitOnEach(location, ['check-ignore', '--no-index', '-z', '--stdin'], plain, { expect: [0, 1] });
  return new Set(fields(output).map((path) => path.slice(2)));
}

/** Git only narrows the search, by patterns that it is sure to match quickly. It names no file of a repository inside. */
export function untrackedMatches(source: GitLocation, patterns: string[], ignoresCase: boolean): Promise<string[]> {
  const isQuick = (one: string) => one.length <= 200 && one.split(/\*+/).length <= 3;
  const wide = patterns.filter((one) => one[0] !== '!').map((one) => (isQuick(one) ? one : '*'));
  // If each pattern begins at the top, git need not walk the other folders, such as `node_modules`.
  const starts = wide.map((one) => /\/./.test(one.trimEnd()) && /^\/?([\w.-]{1,12})/.exec(one)?.[1]);
  const places = starts.every(Boolean) ? [...new Set(starts)].map((start) => `:(icase)${start}*`) : [];
  return withScratch(async (dir) => {
    const file = join(dir, 'patterns');
    writeFileSync(file, `${wide.join('\n')}\n`);
    const args = ['ls-files', '-z', '--others', '--ignored', `--exclude-from=${file}`, '--', ...places];
    const found = fields(await git(source, args));
    return found.filter((path) => !path.endsWith('/')).filter(ignoreMatcher(patterns, ignoresCase));
  });
}
