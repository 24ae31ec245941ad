// What the user says about caches, in the `caches` setting and with `treekeep cache`.
import { patternTest } from '../../git/ignore';
import { declaredCaches } from '../../state/declared';
import type { Settings } from '../../state/settings';
import { foldersAbove } from '../../system/inside';
import { remembering } from '../../system/lists';
import { SYSTEM } from '../../system/platform';
import type { Project } from '../core/model';

export const patternsOf = ({ store }: Project, settings: Settings): string[] => [
  ...settings.caches,
  // A stored pattern that matches every name would release every leftover, so it is passed over.
  ...declaredCaches(store).filter((pattern) => !matchesEveryName(pattern)),
];

export const isProtection = (pattern: string): boolean => pattern.trimStart().startsWith('!');

type PathTest = (path: string, isFolder: boolean) => boolean;

/** The end of `out/*` or the like. */
const ALL_INSIDE = /(?<=.\/)(\*\*\/)?\*+\s*$/;

function testOf(pattern: string): PathTest {
  const line = pattern.trim().replace(/^\.\//, '/');
  // `out/*` matches `out` too, and so makes one cache of it, in which the keys are looked for.
  const folder = line.replace(ALL_INSIDE, '');
  const tests = [...new Set([line, folder])].map((one) =>
    patternTest(one.startsWith('/') ? one : `**/${one}`, !SYSTEM.isCaseSensitive),
  );
  // A pattern also stands for itself, letter for letter, but for a star at its start.
  const ending = pattern.startsWith('*') ? pattern.slice(1) : `/${pattern}`;
  return (path, isFolder) => tests.some((fits) => fits(path, isFolder)) || `/${path}`.endsWith(ending);
}

/** Gives the outermost of a path and the folders around it that a pattern matches. The folders in `but` do not count. */
type Matcher = (path: string, isFolder: boolean, but?: Set<string>) => string | undefined;

/** In a member at `place`, a pattern may begin at the member's top or at the workspace's, as paths are printed. */
function matcherOf(patterns: string[], place = ''): Matcher {
  if (patterns.length === 0) return () => undefined;
  const tests = patterns.map(testOf);
  const fits: PathTest = (path, isFolder) =>
    tests.some((test) => test(path, isFolder) || (!!place && test(`${place}/${path}`, isFolder)));
  const fitsFolder = remembering((folder: string) => fits(folder, true));
  return (path, isFolder, but) =>
    foldersAbove(path).find((folder) => !but?.has(folder) && fitsFolder(folder)) ??
    (!but?.has(path) && fits(path, isFolder) ? path : undefined);
}

/** Such a pattern says nothing about any tool, and would release every leftover. Two unlike paths stand for all. */
export const matchesEveryName = (pattern: string): boolean =>
  !isProtection(pattern) &&
  ['k.7/k.7/k.7/k.7', 'wz_3-m.v8q/wz_3-m.v8q/wz_3-m.v8q/wz_3-m.v8q'].every((path) => matcherOf([pattern])(path, false));

export type UserRules = ReturnType<typeof userRules>;

/** `before` are the patterns under which the leftovers were recorded. */
export function userRules(patterns: string[], place: string, before: string[] = []) {
  const names = patterns.filter((pattern) => !isProtection(pattern));
  const protections = patterns.filter(isProtection).map((pattern) => pattern.trimStart().slice(1));
  const matching = (test: (name: string) => boolean) => matcherOf(names.filter(test), place);
  const namesOne = matching((name) => !ALL_INSIDE.test(name));
  const protectsAll = place && matcherOf(protections)(place, true);
  return {
    declares: matcherOf(names, place),
    /** Whether a pattern names this very file, and not only a folder around it. */
    namesFile: (path: string) => !!namesOne(path, false, new Set(foldersAbove(path))),
    /** Like `declares`, but only by the patterns that were added after the leftovers were recorded. */
    releases: matching((name) => !before.includes(name)),
    /** None if there is no `!` pattern, and so no need to look at every file of a cache. */
    protects: protections.length > 0 ? matcherOf(protectsAll ? ['*'] : protections, place) : undefined,
  };
}
