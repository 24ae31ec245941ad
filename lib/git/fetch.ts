// Talking to a remote, without ever asking the user for anything.
import { join } from 'node:path';
import { orElse } from '../system/errors';
import { readText, statOf } from '../system/files';
import { handBack } from '../system/ownership';
import { lines } from '../system/text';
import type { Repository } from './discover';
import { HEADS } from './head';
import { withLockNote } from './ref-locks';
import { resolveCommit, WRITTEN } from './refs';
import { type RemoteBranch, trackingRef } from './remotes';
import { GitError, type GitLocation, git } from './run';

const FETCH_TIMEOUT_MS = 120_000;
/** The child has no terminal. These keep helpers from opening a window instead. */
const NO_PROMPT = { GIT_ASKPASS: '', SSH_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };
/** It writes only the refs that it is given. A `git pull` that runs meanwhile would merge what is in FETCH_HEAD. */
const FETCH = '--quiet --no-tags --no-prune --no-recurse-submodules --no-write-fetch-head --refmap='.split(' ');

export function gitRemote(location: GitLocation, args: string[], timeoutMs: number): Promise<string> {
  return git(location, args, { env: NO_PROMPT, config: { 'credential.interactive': 'false' }, timeoutMs });
}

const fetchRefs = (repository: Repository, remote: string, refspecs: string[], timeoutMs: number) =>
  gitRemote(repository, ['fetch', ...FETCH, '--', remote, ...refspecs], timeoutMs).finally(() =>
    handBack(repository.commonDir, WRITTEN),
  );

/** Fetches the first of `refs` that the remote has, into no ref of ours. `timeoutMs` is for asking which that is. */
export async function fetchAnyOf(repository: Repository, remote: string, refs: string[], timeoutMs: number) {
  const listing = await gitRemote(repository, ['ls-remote', '--', remote, ...refs], timeoutMs);
  const rows = lines(listing).map((line) => line.split('\t'));
  const [oid, ref] = rows.find(([, name]) => refs.includes(name ?? '')) ?? [];
  if (!oid || !ref) return undefined;
  await fetchRefs(repository, remote, [ref], FETCH_TIMEOUT_MS);
  if (!(await resolveCommit(repository, oid))) throw new Error('it changed during the fetch');
  return { oid, ref };
}

/** It moves no ref. */
export async function askTip(repository: Repository, { remote, branch }: RemoteBranch, timeoutMs: number) {
  const listing = await gitRemote(repository, ['ls-remote', '--heads', '--', remote, HEADS + branch], timeoutMs);
  return listing.split('\t')[0] || undefined;
}

/** Whether a fetch with this guess may bring `branch` too. */
export const comesAlong = (guess: string, branch: string): boolean =>
  branch.startsWith(guess.replace(/.$/u, '')) && branch.endsWith([...guess].at(-1) ?? '');

/** Says whether the remote has the branch. The branch `guess` comes along, if there is one. */
export async function fetchBranch(repository: Repository, wanted: RemoteBranch, timeoutMs: number, guess?: string) {
  const { remote } = wanted;
  // A pattern may match nothing, whereas an absent name fails the fetch. Few other branches fit this one.
  const branches = [wanted.branch, ...(guess ? [guess.replace(/.$/u, '*$&')] : [])];
  const refspecs = branches.map((branch) => `+${HEADS}${branch}:${trackingRef({ remote, branch })}`);
  const locks = [wanted.branch, guess ?? []].flat().map((branch) => `${trackingRef({ remote, branch })}.lock`);
  try {
    await withLockNote(repository, [...locks, 'reftable/tables.list.lock'], () =>
      fetchRefs(repository, remote, refspecs, timeoutMs),
    );
    return true;
  } catch (error) {
    if (error instanceof GitError && error.message.includes("couldn't find remote ref")) return false;
    throw error;
  }
}

/** The remote lists all its refs for this, which on a forge can take longer than a fetch. */
export async function askDefaultBranch(repository: Repository, remote: string, timeoutMs: number) {
  const listing = await gitRemote(repository, ['ls-remote', '--symref', '--', remote, 'HEAD'], timeoutMs);
  return /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(listing)?.[1];
}

/** The time of the user's last fetch in the main checkout, if it brought this branch from `url`; else 0. */
export function fetchedByUserAt({ commonDir }: Repository, branch: string, url = ''): number {
  const file = join(commonDir, 'FETCH_HEAD');
  // Git leaves the user's name and the ending out.
  const bare = (address: string) => address.replace(/^\w+:\/\/|(\.git)?\/*$/g, '').replace(/^[^/]*@/, '');
  const isIt = (line: string) => bare(line.split(`\tbranch '${branch}' of `)[1] ?? '\0') === bare(url);
  return lines(orElse(() => readText(file)) ?? '').some(isIt) ? (statOf(file)?.mtimeMs ?? 0) : 0;
}
