// Which folders `find` picks, where its tests are simple enough to tell.
import { basename, relative, sep } from 'node:path';
import { isWithin } from '../../system/paths';
import { starMatcher } from '../../system/wildcards';
import { UNKNOWN } from '../model';
import { from, resolvePath } from '../paths';
import { MAX_MATCHES } from '../shell/patterns';
import type { Shell } from '../shell/state';
import { among } from './options';

export interface FindTests {
  mindepth: number;
  maxdepth: number;
  type?: string;
  names: ((name: string) => boolean)[];
  byAge?: boolean;
}

/** Undefined if the expression has a test that is not followed here. */
export function readTests(expression: string[]): FindTests | undefined {
  const tests: FindTests = { mindepth: 0, maxdepth: Infinity, names: [] };
  for (let at = 0; at < expression.length; at++) {
    const isNegated = among(expression[at], '! -not');
    const word = expression[isNegated ? ++at : at];
    if (among(word, '-delete -exec -ok')) break;
    if (among(word, '-depth -xdev -prune -print -print0')) continue;
    const value = expression[++at] ?? '';
    if (word === '-name' && !/[?[\0]/.test(value)) {
      const matches = starMatcher(value);
      tests.names.push((name) => matches(name) !== isNegated);
    } else if (isNegated) return undefined;
    else if (word === '-mindepth') tests.mindepth = Number(value);
    else if (word === '-maxdepth') tests.maxdepth = Number(value);
    else if (word === '-type') tests.type = value;
    else if (among(word, '-mtime -mmin')) tests.byAge = true;
    else return undefined;
  }
  return tests;
}

/** Whether no file below the root is left out. */
export const takesAll = ({ mindepth, maxdepth, type = 'f', names, byAge }: FindTests): boolean =>
  mindepth <= 1 && maxdepth === Infinity && type === 'f' && names.length === 0 && !byAge;

/** It walks no tree: it tries the root, the folders in that, and with `worktrees` those of the root's repository. */
export function foldersFound(shell: Shell, root: string, tests: FindTests, worktrees: boolean): string[] {
  const { facts } = shell.run;
  const { real } = resolvePath(facts, from(shell.cwd, root), true);
  if (real.includes(UNKNOWN) || facts.entry(real) !== 'folder' || (tests.type ?? 'd') !== 'd') return [];
  const checkout = worktrees ? facts.checkoutAt(real) : undefined;
  const nested = (checkout ? facts.checkoutsOf(checkout) : []).filter(({ path }) => isWithin(path, real));
  const fits = (path: string, depth: number) =>
    depth >= tests.mindepth && depth <= tests.maxdepth && tests.names.every((test) => test(basename(path)));
  const below = [...facts.names(real), ...nested.map(({ path }) => relative(real, path))]
    .filter((path) => path && fits(path, path.split(sep).length))
    .slice(0, MAX_MATCHES)
    .filter((path) => facts.entry(from(real, path)) === 'folder');
  // `rm` refuses a dot, and scripts rely on that.
  const withRoot = fits(root, 0) && !tests.byAge && (basename(root) !== '.' || takesAll(tests));
  return [...(withRoot ? [root] : []), ...below.map((path) => `${root}/${path}`)];
}
