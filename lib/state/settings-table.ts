// Every setting, once: its type, default, description and trust rule. The validator and the JSON Schema read this.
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
import {
  addsEntry,
  changesCommands,
  deletesSooner,
  leavesProject,
  loosensGuard,
  movesDown,
  pointsOutside,
  type Risk,
} from './trust-rules';

export interface Setting<T = unknown> {
  kind: Kind<T>;
  initial: T;
  summary: string;
  risk?(value: T, below: T, root: string): string | undefined;
}

function setting<T>(kind: Kind<T>, initial: NoInfer<T>, summary: string, risk?: Risk<NoInfer<T>>): Setting<T> {
  return { kind, initial, summary, risk };
}

const list = (summary: string, risk?: Risk<string[]>) => setting(listOf(line), [], summary, risk);
/** A project may do without the user's commands, which leaves nothing undone. */
const addsCommands: Risk<string[]> = (commands, below, root) =>
  commands.length > 0 ? changesCommands(commands, below, root) : undefined;
const guardSwitch = (initial: boolean, summary: string) => setting(onOff, initial, summary, loosensGuard);
const piSwitch = (summary: string) =>
  setting<boolean | undefined>(onOff, undefined, `${summary} On by default in Pi only.`, loosensGuard);

export const TABLE = {
  dir: setting<string | undefined>(
    template,
    undefined,
    'Where a workspace goes. By default {root}/.claude/worktrees/{name}, in Pi {root}/.pi/worktrees/{name}.',
    pointsOutside,
  ),
  branchPrefix: setting(prefix, 'worktree-', 'Put before the name of a new branch.'),
  baseRef: setting(ref, 'fresh', `Where a new branch starts: "fresh" (the remote's default branch), "head" or a ref.`),
  fetchRemote: setting(onOff, true, 'Fetch before branching.', movesDown([false, true], 'contacts the remote')),
  fetchAfterMinutes: setting(
    minutes,
    1,
    'How old the last fetch, or failed attempt, may be before a creation fetches.',
  ),
  fetchTimeoutMs: setting(count, 5000, 'The deadline for that fetch.'),
  include: list('Patterns of ignored files to copy in, when there is no .worktreeinclude.'),
  symlinkDirectories: list('Folders of the main checkout to link into a new worktree.', leavesProject),
  sparsePaths: list('Check out only these folders.'),
  prepare: setting(
    listOf(command),
    [],
    'Shell commands that depend only on the commit, such as an install. They may run ahead of time, in a spare.',
    addsCommands,
  ),
  prepareInputs: list(
    'Patterns of the tracked files that prepare depends on. By default, every file.',
    (inputs, below) =>
      inputs.length > 0 && inputs.join('\n') !== below.join('\n') ? 'decides when commands run' : undefined,
  ),
  setup: setting(listOf(command), [], 'Shell commands to run in a new worktree.', addsCommands),
  teardown: setting(listOf(command), [], 'Shell commands to run before a worktree is removed.', changesCommands),
  setupTimeoutMs: setting(count, 540_000, 'The deadline for prepare and set-up together, and for teardown.'),
  onExit: setting(
    oneOf('ask', 'keep', 'remove'),
    'ask',
    'What becomes of a workspace when its session leaves.',
    movesDown(['keep', 'ask', 'remove'], 'removes more'),
  ),
  pin: setting(
    oneOf('all', 'managed'),
    'all',
    'Which worktrees a session pins.',
    movesDown(['all', 'managed'], 'pins fewer worktrees'),
  ),
  pruneAfterDays: setting(days, 7, 'How long a finished workspace lies unused before prune takes it.', deletesSooner),
  trashDays: setting(days, 7, 'How long the trash keeps an entry without work whole.', deletesSooner),
  diskLimit: setting(
    size,
    '10GB',
    'The most that caches in the trash and in idle workspaces may take together.',
    (limit, below) => (bytesIn(limit) < bytesIn(below) ? 'deletes sooner' : undefined),
  ),
  caches: list(
    'Patterns of more ignored files that a tool makes again; "!pattern" protects from deletion.',
    (names, below) =>
      names.some((name) => !name.startsWith('!') && (!below.includes(name) || below.includes(`!${name}`)))
        ? 'deletes more'
        : undefined,
  ),
  checkpoints: setting(
    oneOf('worktrees', 'all', 'off'),
    'worktrees',
    'Where uncommitted files are saved for undo: in worktrees, in main checkouts too, or nowhere.',
    (value, below) => (value === below ? undefined : 'changes what is checkpointed'),
  ),
  checkpointDays: setting(days, 7, 'How long a checkpoint stays once there is a newer one.', deletesSooner),
  approve: {
    dirs: setting(
      listOf(template),
      ['{parent}/{repo}.{branch}'],
      'Layouts, besides dir, whose worktrees are entered without a question.',
      addsEntry('approves more'),
    ),
    roots: list('Folders whose repositories are approved from any launch folder.', addsEntry('approves more')),
  },
  repos: {
    exclude: list('Repositories to leave out of a workspace of several.'),
    extra: list('Repositories more than one level down to take in.', leavesProject),
    limit: setting(count, 200, 'The most repositories that one workspace takes.'),
  },
  link: list('More files and folders to link in at the root of a workspace of several repositories.', leavesProject),
  guard: {
    enabled: guardSwitch(true, 'The guard as a whole.'),
    blockFileEscapes: guardSwitch(true, 'Deny writes into another checkout of the repository.'),
    blockGitRedirects: guardSwitch(true, 'Deny git commands that change another checkout.'),
    blockSymlinkEscapes: guardSwitch(true, 'Deny writes that reach another checkout through a symbolic link.'),
    blockReadEscapes: guardSwitch(false, 'Deny reads of another checkout too.'),
    blockUnparsableCommands: guardSwitch(false, 'Deny shell commands that the guard cannot read.'),
    blockPowershell: piSwitch('Deny PowerShell, which the guard cannot read.'),
    confine: piSwitch('Deny every write and cd outside the workspace, but for temp folders and guard.allow.'),
    allow: list('Folders outside the workspace that may be written.', addsEntry('loosens the guard')),
  },
  skipOverrides: list("Pi's tools that are not redirected into the worktree.", addsEntry('loosens the guard')),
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
