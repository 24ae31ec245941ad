import { fields } from '../system/text';
import { git, type Site } from './run';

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

const STRICT = {
  'core.untrackedCache': 'false',
  'core.trustctime': 'true',
  'core.checkStat': 'default',
  // A repository that was made on another system would hide `readme` beside `README`.
  ...(process.platform === 'linux' && { 'core.ignoreCase': 'false' }),
};

/**
 * Status that no setting or stale cache can shorten. It does not look at the files inside submodules. With `head`,
 * what is staged is told against that commit.
 */
export async function strictStatus(site: Site, head?: string): Promise<StatusEntry[]> {
  const scope = ['-unormal', '--ignored=matching', '--ignore-submodules=dirty'];
  const args = ['status', '--porcelain=v2', '-z', '--no-renames', ...scope];
  const entries = parseStatus(await git(site, args, { config: STRICT }));
  if (!head) return entries;
  const flags = ['--cached', '--name-only', '-z', '--diff-filter=u', '--ita-invisible-in-index'];
  const staged = fields(await git(site, ['diff-index', ...flags, '--ignore-submodules=none', head, '--']));
  return [...staged.map((path) => ({ kind: 'staged' as const, path })), ...entries.filter((e) => e.kind !== 'staged')];
}

/** Those of `paths` that an ignore rule matches. */
export async function ignoredAmong(site: Site, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  // The prefix keeps a leading colon from being read as pathspec magic.
  const input = paths.map((path) => `./${path}\0`).join('');
  const output = await git(site, ['check-ignore', '--no-index', '-z', '--stdin'], { input, expect: [0, 1] });
  return new Set(fields(output).map((path) => path.slice(2)));
}
