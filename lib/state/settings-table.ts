// Every setting with its type and default, and the values for which a project's file needs the user's trust.
import { basename, dirname, join, relative, resolve } from 'node:path';
import { orElse } from '../system/errors';
import { statOf } from '../system/files';
import { expandHome, isWithin, samePath } from '../system/paths';
import {
  bytesIn,
  command,
  count,
  days,
  type Kind,
  line,
  listOf,
  minutes,
  oneOf,
  onOff,
  prefix,
  ref,
  size,
  template,
} from './settings-kinds';

export interface Setting<T = unknown> {
  kind: Kind<T>;
  initial: T;
  /** Why a project may not set `value` without trust, if so. `below` is the value that would hold without it. */
  risk?(value: T, below: T, root: string): string | undefined;
}

type Risk<T> = Setting<T>['risk'];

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

const leavesProject: Risk<string[]> = (paths, _below, root) => paths.map((path) => pathRisk(path, root)).find(Boolean);

const pointsOutside: Risk<string | undefined> = (dir = '', below, root) => {
  if (dir === below) return undefined;
  const known: Record<string, string> = { '{root}': root, '{parent}': dirname(root), '{repo}': basename(root) };
  const path = dir.replace(/\{\w+\}/g, (word) => known[word] ?? word);
  // A workspace could be named like a link in the project, and the rest of the path would then follow that link.
  const open = /\{(name|branch)\}.*[/\\]./.test(dir) ? 'may point outside the project' : undefined;
  return pathRisk(path, root) ?? open;
};

const addsEntry = (reason: string) => (entries: string[], below: string[]) =>
  entries.some((entry) => !below.includes(entry)) ? reason : undefined;

const differ = (list: string[], below: string[]) => JSON.stringify(list) !== JSON.stringify(below);

/** An empty list needs no trust: a project may do without the user's entries. */
const hasOtherEntries = (reason: string) => (entries: string[], below: string[]) =>
  entries.length > 0 && differ(entries, below) ? reason : undefined;
const runsCommands = hasOtherEntries('runs commands');

/** An empty list needs trust too, since the user's teardown may be what makes a backup. */
const changesTeardown: Risk<string[]> = (commands, below) =>
  runsCommands(commands, below) ?? (differ(commands, below) ? 'drops your own commands' : undefined);

const addsCache: Risk<string[]> = (names, below) => {
  const isNew = (name: string) => !name.startsWith('!') && (!below.includes(name) || below.includes(`!${name}`));
  return names.some(isNew) ? 'deletes more' : undefined;
};

const deletesSooner = (value: number, below: number) => (value < below ? 'deletes sooner' : undefined);

/** An unset switch is on in Pi, so turning it off loosens the guard too. */
const loosensGuard: Risk<boolean | undefined> = (value, below) =>
  value === false && below !== false ? 'loosens the guard' : undefined;

function setting<T>(kind: Kind<T>, initial: NoInfer<T>, risk?: Risk<NoInfer<T>>): Setting<T> {
  return { kind, initial, risk };
}

const list = (risk?: Risk<string[]>) => setting(listOf(line), [], risk);

export const TABLE = {
  dir: setting<string | undefined>(template, undefined, pointsOutside),
  branchPrefix: setting(prefix, 'worktree-'),
  baseRef: setting(ref, 'fresh'),
  fetchRemote: setting(onOff, true, (isOn, below) => (isOn && !below ? 'contacts the remote' : undefined)),
  fetchAfterMinutes: setting(minutes, 1),
  fetchTimeoutMs: setting(count, 5000),
  include: list(),
  symlinkDirectories: list(leavesProject),
  sparsePaths: list(),
  prepare: setting(listOf(command), [], runsCommands),
  prepareInputs: list(hasOtherEntries('decides when commands run')),
  setup: setting(listOf(command), [], runsCommands),
  teardown: setting(listOf(command), [], changesTeardown),
  setupTimeoutMs: setting(count, 540_000),
  onExit: setting(oneOf('ask', 'keep', 'remove'), 'ask', (value, below) =>
    value !== below && (value === 'remove' || below === 'keep') ? 'removes more' : undefined,
  ),
  pin: setting(oneOf('all', 'managed'), 'all', (value, below) =>
    value === 'managed' && below === 'all' ? 'pins fewer worktrees' : undefined,
  ),
  pruneAfterDays: setting(days, 7, deletesSooner),
  trashDays: setting(days, 7, deletesSooner),
  diskLimit: setting(size, '10GB', (limit, below) => deletesSooner(bytesIn(limit), bytesIn(below))),
  caches: list(addsCache),
  checkpoints: setting(oneOf('worktrees', 'all', 'off'), 'all', (value, below) =>
    value === below ? undefined : 'changes what is checkpointed',
  ),
  checkpointDays: setting(days, 7, deletesSooner),
  approve: {
    dirs: setting(listOf(template), ['{parent}/{repo}.{branch}'], addsEntry('approves more')),
    roots: list(addsEntry('approves more')),
  },
  repos: { exclude: list(), extra: list(leavesProject), limit: setting(count, 200) },
  link: list(leavesProject),
  guard: {
    enabled: setting(onOff, true, loosensGuard),
    blockFileEscapes: setting(onOff, true, loosensGuard),
    blockGitRedirects: setting(onOff, true, loosensGuard),
    blockSymlinkEscapes: setting(onOff, true, loosensGuard),
    blockReadEscapes: setting(onOff, false, loosensGuard),
    blockUnparsableCommands: setting(onOff, false, loosensGuard),
    blockPowershell: setting<boolean | undefined>(onOff, undefined, loosensGuard),
    confine: setting<boolean | undefined>(onOff, undefined, loosensGuard),
    allow: list(addsEntry('loosens the guard')),
  },
  skipOverrides: list(addsEntry('loosens the guard')),
};

export interface Group {
  [name: string]: Setting | Group;
}

type Values<G> = { [K in keyof G]: G[K] extends Setting<infer T> ? T : Values<G[K]> };

export type Settings = Values<typeof TABLE>;

export const isSetting = (entry: Setting | Group): entry is Setting => 'kind' in entry;

function flatten(group: Group, path = ''): [string, Setting][] {
  return Object.entries(group).flatMap(([name, entry]): [string, Setting][] =>
    isSetting(entry) ? [[path + name, entry]] : flatten(entry, `${path}${name}.`),
  );
}

/** By dotted key, such as `guard.enabled`. */
export const SETTINGS = new Map(flatten(TABLE));

/** Nests values that are given by dotted key, with the defaults for the rest. */
export function settingsFrom(values: Map<string, unknown>): Settings {
  const nest = (group: Group, path: string): object =>
    Object.fromEntries(
      Object.entries(group).map(([name, entry]) => [
        name,
        isSetting(entry) ? (values.get(path + name) ?? entry.initial) : nest(entry, `${path}${name}.`),
      ]),
    );
  return nest(TABLE, '') as Settings;
}
