// The commit that a new branch starts from.
import { HEADS, shortName } from '../../git/head';
import { fullRefName, resolveCommit } from '../../git/refs';
import { branchOfRef, fetchDefaultBranch, lastFetchAt, remoteOf } from '../../git/remotes';
import type { GitLocation } from '../../git/run';
import type { Settings } from '../../state/settings';
import { describe, Refusal } from '../../system/errors';
import { DAY_MS } from '../../system/time';
import type { Say } from '../core/model';
import type { KnownSource } from './options';

export interface Base {
  oid: string;
  /** For people. */
  label: string;
  /** The branch that the work is meant to land in. */
  target?: string;
}

export async function baseAt(location: GitLocation, revision: string): Promise<Base> {
  const oid = await resolveCommit(location, revision);
  if (!oid && revision === 'HEAD')
    throw new Refusal(`${location.path} has no commit to start from`, 'Commit something first.');
  if (!oid)
    throw new Refusal(
      `the base ${revision} is no commit in ${location.path}`,
      'Correct --base or the baseRef setting.',
    );
  const ref = await fullRefName(location, revision);
  const isBranch = ref?.startsWith(HEADS) || ref?.startsWith('refs/remotes/');
  return ref && isBranch ? { oid, label: shortName(ref), target: branchOfRef(ref) } : { oid, label: revision };
}

/** The remote's default branch, fetched first if the last fetch is a day old. Without one, the main checkout's HEAD. */
export async function freshBase(
  { repository, config, branches: { refs, main } }: KnownSource,
  settings: Settings,
  say: Say,
): Promise<Base> {
  const remote = await remoteOf(repository, config);
  if (!remote) return baseAt(repository, 'HEAD');
  const prefix = `refs/remotes/${remote}/`;
  let name = main.name;
  const isKnown = refs.has(`${prefix}HEAD`);
  if (settings.fetchRemote && (!isKnown || Date.now() - lastFetchAt(repository) > DAY_MS)) {
    try {
      name =
        (await fetchDefaultBranch(repository, remote, isKnown ? name : undefined, settings.fetchTimeoutMs)) ?? name;
    } catch (error) {
      say(`Could not fetch from ${remote}, so the base may be out of date: ${describe(error)}`);
    }
  }
  const oid = name && (await resolveCommit(repository, prefix + name));
  return oid ? { oid, label: `${remote}/${name}`, target: name } : baseAt(repository, 'HEAD');
}
