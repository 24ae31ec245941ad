import { join } from 'node:path';
import { statOf } from '../system/files';
import type { Repository } from './discover';
import { HEADS, readHead, shortName } from './head';
import type { Refs } from './refs';
import { type GitLocation, git } from './run';

const USUAL_DEFAULTS = ['main', 'master', 'trunk', 'develop'];
/** The child has no terminal. These keep helpers from opening a window instead. */
const NO_PROMPT = { GIT_ASKPASS: '', SSH_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };

export const mainRemote = (names: string[]): string | undefined => (names.includes('origin') ? 'origin' : names[0]);

export interface DefaultBranch {
  name?: string;
  remote?: string;
}

/** By the remote's HEAD, else a usual name, else the main checkout's branch. */
export async function defaultBranch(repository: Repository, refs: Refs): Promise<DefaultBranch> {
  const remote = mainRemote([...refs.keys()].flatMap((ref) => /^refs\/remotes\/([^/]+)\//.exec(ref)?.[1] ?? []));
  const prefix = `refs/remotes/${remote}/`;
  const name =
    refs.get(`${prefix}HEAD`)?.symref?.slice(prefix.length) ??
    USUAL_DEFAULTS.find((usual) => refs.has(prefix + usual)) ??
    USUAL_DEFAULTS.find((usual) => refs.has(HEADS + usual)) ??
    (await readHead({ gitDir: repository.commonDir, repository })).branch;
  return { name, remote };
}

/** The refs that stand for a branch and exist: the local one, its upstream, and its namesake on `remote`. */
export function refsOfBranch(refs: Refs, name: string, remote?: string): string[] {
  const candidates = [HEADS + name, refs.get(HEADS + name)?.upstream, `refs/remotes/${remote}/${name}`];
  return [...new Set(candidates)].filter((ref): ref is string => ref !== undefined && refs.has(ref));
}

/** The branch's name within its remote, or the local name. */
export const branchOfRef = (ref: string): string =>
  ref.startsWith('refs/remotes/') ? shortName(ref).replace(/^[^/]+\//, '') : shortName(ref);

export const lastFetchAt = (repository: Repository): number => {
  const stat = statOf(join(repository.commonDir, 'FETCH_HEAD'));
  // A fetch that fails leaves the file empty.
  return stat?.size ? stat.mtimeMs : 0;
};

/** Talks to a remote without ever asking the user for anything. */
export function gitRemote(location: GitLocation, args: string[], timeoutMs: number): Promise<string> {
  return git(location, args, { env: NO_PROMPT, config: { 'credential.interactive': 'false' }, timeoutMs });
}
