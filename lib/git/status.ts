// `git status`, and uncommitted changes.
import { delimiter, dirname } from 'node:path';
import { lanes } from '../system/lists';
import { SYSTEM } from '../system/platform';
import { fields } from '../system/text';
import { readConfig } from './config';
import { type GitLocation, git, gitOnEach } from './run';

export interface StatusEntry {
  kind: 'staged' | 'modified' | 'deleted' | 'conflict' | 'untracked' | 'ignored';
  /** A folder ends in `/`. */
  path: string;
}

/** Parses `status --porcelain=v2 -z --no-renames`. A file both staged and modified comes twice. */
export function parseStatus(output: string): StatusEntry[] {
  return fields(output).flatMap((record): StatusEntry[] => {
    const after = (words: number) => record.split(' ').slice(words).join(' ');
    if (record[0] === '?') return [{ kind: 'untracked', path: after(1) }];
    if (record[0] === '!') return [{ kind: 'ignored', path: after(1) }];
    if (record[0] === 'u') return [{ kind: 'conflict', path: after(10) }];
    if (record[0] !== '1') return [];
    const entries: StatusEntry[] = record[2] === '.' ? [] : [{ kind: 'staged', path: after(8) }];
    if (record[3] !== '.') entries.push({ kind: record[3] === 'D' ? 'deleted' : 'modified', path: after(8) });
    return entries;
  });
}

export const STRICT = {
  'core.untrackedCache': 'false',
  'core.trustctime': 'true',
  'core.checkStat': 'default',
  // A repository that was made on another system would hide `readme` beside `README`.
  ...(SYSTEM.isCaseSensitive && { 'core.ignoreCase': 'false' }),
};
const SCOPE = ['-unormal', '--ignored=matching', '--ignore-submodules=dirty'];
export const STATUS = ['status', '--porcelain=v2', '-z', '--no-renames', ...SCOPE];
const BATCH = 16;

/**
 * Status that no setting or stale cache can shorten. It does not look at the files inside submodules. With `head`,
 * what is staged is told against that commit.
 */
export async function strictStatus(location: GitLocation, head?: string): Promise<StatusEntry[]> {
  const entries = parseStatus(await git(location, STATUS, { config: STRICT }));
  if (!head) return entries;
  const flags = ['--cached', '--name-only', '-z', '--diff-filter=u', '--ita-invisible-in-index'];
  const staged = fields(await git(location, ['diff-index', ...flags, '--ignore-submodules=none', head, '--']));
  return [...staged.map((path) => ({ kind: 'staged' as const, path })), ...entries.filter((e) => e.kind !== 'staged')];
}

/** Configuration under which git runs no filter. */
export async function filtersOff(location: GitLocation): Promise<Record<string, string>> {
  const filters = [...(await readConfig(location)).keys()].filter((key) => key.startsWith('filter.'));
  // `-c` would cut such a key short.
  if (filters.some((key) => key.includes('='))) throw new Error('a filter cannot be turned off');
  return Object.fromEntries(filters.map((key) => [key, '']));
}

/** For a repository that a tool has downloaded: no command in its config is run. */
export async function statusWithoutFilters(location: GitLocation): Promise<StatusEntry[]> {
  return parseStatus(await git(location, STATUS, { config: { ...STRICT, ...(await filtersOff(location)) } }));
}

/** Undefined if git failed in any of them. */
async function statusInOneGo(paths: string[]): Promise<StatusEntry[][] | undefined> {
  // A key of its own, since a list in the user's configuration would add to ours.
  const key = `treekeep.batch${process.pid}`;
  const location = { path: SYSTEM.rootFolder, flags: paths.flatMap((path) => ['-c', `${key}=${path}`]) };
  const env = { GIT_CEILING_DIRECTORIES: paths.map((path) => dirname(path)).join(delimiter) };
  const args = ['for-each-repo', `--config=${key}`, '--', ...STATUS, '--branch', '--no-ahead-behind'];
  const output = await git(location, args, { config: STRICT, env }).catch(() => '');
  const each = output.split(/(?<=^|\0)# branch\.oid [^\0]*\0/).slice(1);
  return each.length === paths.length ? each.map(parseStatus) : undefined;
}

/**
 * Starts `strictStatus` for many checkouts, and returns the way to each result. Node takes longer to start a process than
 * git takes for a small status, so git starts them, in batches.
 */
export function startStatuses(paths: string[]): (path: string) => Promise<StatusEntry[]> {
  const queues: Promise<unknown>[] = [];
  const started = new Map<string, () => Promise<StatusEntry[] | undefined>>();
  const size = Math.min(Math.ceil(paths.length / lanes()), BATCH);
  for (let count = 0; count * size < paths.length; count++) {
    const batch = paths.slice(count * size, (count + 1) * size);
    const result = queues[count % lanes()]?.then(() => statusInOneGo(batch)) ?? statusInOneGo(batch);
    queues[count % lanes()] = result;
    for (const [index, path] of batch.entries()) started.set(path, async () => (await result)?.[index]);
  }
  return async (path) => (await started.get(path)?.()) ?? strictStatus({ path });
}

// Uncommitted changes, exactly enough to make them again in another checkout.

/** `head` and `index` are `MODE OID` as `update-index` takes them, where mode 0 is "none". Untracked files have neither. */
export interface Change {
  path: string;
  head?: string;
  index?: string;
  /** `foreign`: a submodule, or a repository inside. `promised`: added with `git add -N`. */
  kind?: 'conflict' | 'foreign' | 'promised';
}

export const isAbsent = (entry?: string): boolean => !entry || entry.startsWith('000000');

/** Parses `status --porcelain=v2 -z --no-renames`, one change a path. */
function parseChanges(output: string): Change[] {
  const changes = new Map<string, Change>();
  for (const record of fields(output)) {
    const words = record.split(' ');
    const [type, state, submodule, headMode, indexMode, , headOid, indexOid] = words;
    const path = words.slice(type === '?' ? 1 : type === '1' ? 8 : 10).join(' ');
    if (type === 'u') changes.set(path, { path, kind: 'conflict' });
    else if (type === '1') {
      const kind = submodule !== 'N...' ? 'foreign' : state?.[1] === 'A' ? 'promised' : undefined;
      changes.set(path, { path, head: `${headMode} ${headOid}`, index: `${indexMode} ${indexOid}`, kind });
    } else if (type === '?' && !changes.has(path))
      changes.set(path, { path, kind: path.endsWith('/') ? 'foreign' : undefined });
  }
  return [...changes.values()];
}

export async function readChanges(location: GitLocation): Promise<Change[]> {
  const args = ['status', '--porcelain=v2', '-z', '--no-renames', '-uall', '--ignore-submodules=none'];
  return parseChanges(await git(location, args, { config: { 'core.untrackedCache': 'false' } }));
}

/** The paths in which two commits differ; without `from`, all that `to` has. */
export async function differingPaths(location: GitLocation, from: string | undefined, to: string): Promise<string[]> {
  const listing = from ? ['diff-tree', '-r', '-z', '--name-only', from] : ['ls-tree', '-r', '-z', '--name-only'];
  return fields(await git(location, [...listing, to, '--']));
}

/** Repeats `git add -N` for the changes that were added so. Their files must be there. */
export async function stagePromised(location: GitLocation, changes: Change[]): Promise<void> {
  const input = changes.map(({ kind, path }) => (kind === 'promised' ? `${path}\0` : '')).join('');
  const args = ['add', '-N', '-f', '--sparse', '--pathspec-from-file=-', '--pathspec-file-nul'];
  if (input) await git(location, args, { input, env: { GIT_LITERAL_PATHSPECS: '1' } });
}

/** Sets the index to one side of `changes`, in one step. */
export async function stage(location: GitLocation, changes: Change[], side: 'head' | 'index'): Promise<void> {
  const records = changes.flatMap((change) => (change[side] ? `${change[side]} 0\t${change.path}` : []));
  await gitOnEach(location, ['update-index', '-z', '--index-info'], records);
}
