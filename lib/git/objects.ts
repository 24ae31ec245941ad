import { lines } from '../system/text';
import { type GitLocation, git, gitOnEach, NO_FETCH, SYNCED } from './run';

/** The type of each object that `names` name, by full id. Names of nothing are left out. */
export async function objectTypes(location: GitLocation, names: Iterable<string>): Promise<Map<string, string>> {
  const output = await gitOnEach(location, ['cat-file', '--batch-check'], [...names], { env: NO_FETCH });
  const rows = lines(output).map((line) => line.split(' '));
  return new Map(rows.filter((row) => row.length === 3).map(([oid = '', type = '']) => [oid, type]));
}

/** Written out by hand, so that it needs no identity or signing key and takes any number of parents. */
export function commitText(tree: string, parents: string[], message: string): string {
  const who = `treekeep <treekeep@invalid> ${Math.floor(Date.now() / 1000)} +0000`;
  const links = [`tree ${tree}`, ...parents.map((oid) => `parent ${oid}`)];
  return [...links, `author ${who}`, `committer ${who}`, '', message, ''].join('\n');
}

export async function writeCommit(at: GitLocation, tree: string, parents: string[], message: string, env = {}) {
  const input = commitText(tree, parents, message);
  return (await git(at, ['hash-object', '-t', 'commit', '-w', '--stdin'], { input, env, config: SYNCED })).trim();
}

/** Throws if an object that only `tips` reach has been collected. */
export async function requireWholeHistory(location: GitLocation, tips: string[]): Promise<void> {
  const env = { GIT_REF_PARANOIA: '0' };
  await git(location, ['rev-list', '--objects', '--quiet', ...tips, '--not', '--branches'], { env });
}

/** The refs that outlast a worktree. */
export const LASTING = ['--branches', '--tags', '--remotes'];

/**
 * The commits that `tips` reach and `others` do not, each with its parents. `others` holds ids, and flags such as
 * `--remotes`. A commit that was collected is passed over.
 */
export async function commitsBeyond(location: GitLocation, tips: string[], others: string[]) {
  if (tips.length === 0) return new Map<string, string[]>();
  const flags = others.filter((other) => other.startsWith('--'));
  const ends = others.filter((other) => !flags.includes(other)).map((oid) => `^${oid}`);
  const args = ['rev-list', '--ignore-missing', '--parents', '--stdin', '--not', ...flags];
  const rows = lines(await gitOnEach(location, args, [...tips, ...ends])).map((line) => line.split(' '));
  return new Map(rows.map(([oid = '', ...parents]) => [oid, parents]));
}
