import { basename, dirname, join, relative, resolve } from 'node:path';
import { orElse } from '../system/errors';
import { statOf } from '../system/files';
import { expandHome, isWithin, samePath } from '../system/paths';

/** Why a project may not set `value` without trust, if so. `below` is what would hold without it. */
export type Risk<T> = (value: T, below: T, root: string) => string | undefined;

const OUTSIDE = 'points outside the project';

/** `.git` as any file system may read it: in any case, with what Windows drops, or by its short name. */
const GIT_FOLDER = /^(\.git[. ]*(:.*)?|git~\d+)$/i;

function pathRisk(path: string, root: string): string | undefined {
  // `resolve` drops "link/..", which the system would follow.
  if (path.split(/[/\\]/).includes('..')) return OUTSIDE;
  const full = resolve(root, expandHome(path));
  if (!isWithin(full, root)) return OUTSIDE;
  if (samePath(full, root)) return 'points at the whole project';
  const parts = relative(root, full).split(/[/\\]/);
  if (parts.some((part) => GIT_FOLDER.test(part))) return 'points into .git';
  let reached = root;
  for (const part of parts) {
    reached = join(reached, part);
    const stat = orElse(() => statOf(reached));
    if (!stat) break;
    if (stat.isSymbolicLink()) return 'follows a symbolic link';
  }
  return undefined;
}

export const leavesProject: Risk<string[]> = (paths, _below, root) =>
  paths.map((path) => pathRisk(path, root)).find(Boolean);

export const pointsOutside: Risk<string | undefined> = (dir = '', below, root) => {
  if (dir === below) return undefined;
  const known: Record<string, string> = { '{root}': root, '{parent}': dirname(root), '{repo}': basename(root) };
  const path = dir.replace(/\{\w+\}/g, (word) => known[word] ?? word);
  // The name could be that of a link in the project, and the rest of the path would then lie behind it.
  const open = /\{(name|branch)\}.*[/\\]./.test(dir) ? 'may point outside the project' : undefined;
  return pathRisk(path, root) ?? open;
};

export const addsEntry =
  (reason: string): Risk<string[]> =>
  (entries, below) =>
    entries.some((entry) => !below.includes(entry)) ? reason : undefined;

export const changesCommands: Risk<string[]> = (commands, below) => {
  if (JSON.stringify(commands) === JSON.stringify(below)) return undefined;
  return commands.length > 0 ? 'runs commands' : 'drops your own commands';
};

export const deletesSooner: Risk<number> = (value, below) => (value < below ? 'deletes sooner' : undefined);

/** For choices listed from the most careful to the least. */
export const movesDown =
  <T>(order: T[], reason: string): Risk<T> =>
  (value, below) =>
    order.indexOf(value) > order.indexOf(below) ? reason : undefined;

/** An unset switch is on in Pi, so turning it off loosens the guard too. */
export const loosensGuard: Risk<boolean | undefined> = (value, below) =>
  value === false && below !== false ? 'loosens the guard' : undefined;
