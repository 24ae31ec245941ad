import { configText, readConfig } from './config';
import type { Repository } from './discover';
import { HEADS, readHead, shortName } from './head';
import { gitWithLocks } from './ref-locks';
import { isValidBranchName, type Refs } from './refs';

export const REMOTES = 'refs/remotes/';
const USUAL_DEFAULTS = ['main', 'master', 'trunk', 'develop'];

const mainRemote = (names: string[]): string | undefined => (names.includes('origin') ? 'origin' : names[0]);

/** The default branch of a remote, by its HEAD or else by a usual name. */
export function defaultOfRemote(refs: Refs, remote?: string): string | undefined {
  const prefix = `${REMOTES}${remote}/`;
  const named = refs.get(`${prefix}HEAD`)?.symref?.slice(prefix.length);
  return named ?? USUAL_DEFAULTS.find((usual) => refs.has(prefix + usual));
}

/**
 * The default branch's name comes from the remote's HEAD, or else is a usual name, or else is the main checkout's branch.
 * `remotes` are all the remotes that have tracking refs, and `remote` is the usual one of them.
 */
export async function defaultBranch(repository: Repository, refs: Refs) {
  const remotes = [...new Set([...refs.keys()].flatMap((ref) => /^refs\/remotes\/([^/]+)\//.exec(ref)?.[1] ?? []))];
  const remote = mainRemote(remotes);
  const name =
    defaultOfRemote(refs, remote) ??
    USUAL_DEFAULTS.find((usual) => refs.has(HEADS + usual)) ??
    (await readHead({ gitDir: repository.commonDir, repository })).branch;
  return { name, remote, remotes };
}

/** The existing refs of a branch: the local one, its upstream, and the one of the same name on `remote`. */
export function refsOfBranch(refs: Refs, name: string, remote?: string): string[] {
  const candidates = [HEADS + name, refs.get(HEADS + name)?.upstream, `refs/remotes/${remote}/${name}`];
  return [...new Set(candidates)].filter((ref): ref is string => ref !== undefined && refs.has(ref));
}

/** The branch's name within its remote, or the local name. */
export const branchOfRef = (ref: string): string =>
  ref.startsWith('refs/remotes/') ? shortName(ref).replace(/^[^/]+\//, '') : shortName(ref);

export const remoteNames = (config: Map<string, string>): string[] =>
  [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);

/** Whether the repository has a remote. It starts no git, and so misses one that only an included file names. */
export const namesRemote = ({ commonDir }: Repository): boolean => /^\s*\[remote\b/m.test(configText(commonDir));

/** False in a clone made with `--depth`, `--single-branch` or `--bare`, where a push leaves no tracking ref. */
export const fetchesAllBranches = ({ commonDir }: Repository): boolean =>
  /^\s*fetch\s*=[\s"+]*refs\/(heads\/)?\*:/m.test(configText(commonDir));

/** The usual remote: `origin`, or else the first. */
export async function remoteOf(repository: Repository, config?: Map<string, string>): Promise<string | undefined> {
  return mainRemote(remoteNames(config ?? (await readConfig(repository))));
}

export interface RemoteBranch {
  remote: string;
  branch: string;
}

export const trackingRef = ({ remote, branch }: RemoteBranch): string => `${REMOTES}${remote}/${branch}`;

/** Reads `REMOTE/BRANCH`, whether or not the remote has that branch. */
export function parseRemoteBranch(config: Map<string, string>, text: string): RemoteBranch | undefined {
  const remote = remoteNames(config).find((one) => text.startsWith(`${one}/`));
  const branch = text.slice(`${remote}/`.length);
  return remote && isValidBranchName(branch) ? { remote, branch } : undefined;
}

/** A branch's upstream. It comes from the configuration, so it is known even if it was never fetched. */
export function upstreamOf(config: Map<string, string>, local: string): RemoteBranch | undefined {
  const [remote, merge] = ['remote', 'merge'].map((key) => config.get(`branch.${local}.${key}`));
  return merge?.startsWith(HEADS) ? parseRemoteBranch(config, `${remote}/${shortName(merge)}`) : undefined;
}

/** Notes which branch is the remote's default, as `git remote set-head` does. */
export async function setRemoteHead(repository: Repository, head: RemoteBranch): Promise<void> {
  const ref = trackingRef({ ...head, branch: 'HEAD' });
  await gitWithLocks(
    repository,
    [`${ref}.lock`, 'reftable/tables.list.lock'],
    ['symbolic-ref', ref, trackingRef(head)],
  );
}
