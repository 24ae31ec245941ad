// The commit that a new branch starts from.
import type { Checkout } from '../../git/discover';
import { HEADS, readHead, shortName } from '../../git/head';
import { fullRefName, isContainedIn, resolveCommit } from '../../git/refs';
import {
  branchOfRef,
  parseRemoteBranch,
  REMOTES,
  type RemoteBranch,
  remoteOf,
  trackingRef,
  upstreamOf,
} from '../../git/remotes';
import { Refusal } from '../../system/errors';
import { UPSTREAM } from '../core/branches';
import { memberIn } from '../core/model';
import type { Base, CreateOptions, KnownSource } from './options';
import { refresh, type Wanted } from './refresh';

/** With `--carry` the base is the caller's commit, since the carried work is a change to that. */
const baseAsked = ({ base, carry, settings }: CreateOptions) => base ?? (carry ? 'head' : settings.baseRef);

/**
 * Whether the tracked branch is behind the usual remote's. Then it is a deployment, as after `git push -u heroku
 * main`.
 */
async function lagsBehind({ repository, branches }: KnownSource, tracked: RemoteBranch, remote = ''): Promise<boolean> {
  const [own, usual] = [tracked, { ...tracked, remote }].map((one) => branches.refs.get(trackingRef(one))?.oid);
  return tracked.remote !== UPSTREAM && !!own && !!usual && own !== usual && isContainedIn(repository, own, usual);
}

/** A remote's default branch. In a fork it is the one that the local default branch tracks. */
async function defaultOf(source: KnownSource): Promise<Wanted | undefined> {
  const { repository, config, branches } = source;
  const { refs, main } = branches;
  const remote = await remoteOf(repository, config);
  const tracked = main.name ? upstreamOf(config, main.name) : undefined;
  if (tracked && tracked.remote !== remote && !(await lagsBehind(source, tracked, remote)))
    return { ...tracked, isDefault: 'known' };
  if (!remote) return undefined;
  const isDefault = refs.has(trackingRef({ remote, branch: 'HEAD' })) ? 'known' : 'guessed';
  return { remote, branch: main.name ?? 'main', isDefault };
}

async function wantedFor(source: KnownSource, options: CreateOptions): Promise<Wanted | undefined> {
  const { refs } = source.branches;
  const asked = baseAsked(options);
  if (asked === 'fresh') return defaultOf(source).then((wanted) => wanted && { ...wanted, always: !!options.base });
  if (refs.has(HEADS + asked)) return undefined;
  const ref = asked.startsWith(REMOTES) ? asked : REMOTES + asked;
  const named = parseRemoteBranch(source.config, shortName(refs.get(ref)?.symref ?? ref));
  const isDefault = refs.get(ref)?.symref ? 'known' : undefined;
  return named && { ...named, isDefault, always: !!options.base && !refs.has(ref) };
}

/** Fetches the base if it is a remote's branch, and that is due. */
export async function withRemoteBase(before: KnownSource, options: CreateOptions): Promise<KnownSource> {
  const wanted = await wantedFor(before, options);
  if (!wanted) return { ...before, remoteBase: null };
  const { source, remote, branch, tip: oid, isGone, failure } = await refresh(before, wanted, options);
  if (failure) options.say(`Could not fetch from ${remote}, so the base may be out of date: ${failure}`);
  else if (oid && isGone) options.say(`${remote} no longer has ${branch}, so the base is what was last fetched of it.`);
  // In a fork, the local branch may have another name than the one that it tracks.
  const target =
    baseAsked(options) === 'fresh' && branch === wanted.branch ? (before.branches.main.name ?? branch) : branch;
  const borrowed = oid !== source.branches.refs.get(trackingRef({ remote, branch }))?.oid || undefined;
  const remoteBase = oid ? { oid, label: `${remote}/${branch}`, target, borrowed } : null;
  return { ...source, remoteBase, failedRemote: failure && remote };
}

/**
 * Resolves `revision` in `here`, or else in the main checkout. Unlike git, it takes a branch before a tag of that
 * name.
 */
async function baseAt({ repository, branches }: KnownSource, revision: string, here?: Checkout) {
  const { refs } = branches;
  const head = revision === 'HEAD' ? await readHead(here ?? { gitDir: repository.commonDir, repository }) : undefined;
  const [, name, steps = ''] = /^([^~^]*)(.*)$/s.exec(head?.branch ?? revision) ?? [];
  const listed = [HEADS + name, REMOTES + name].find((one) => refs.has(one));
  const known = listed && !steps ? refs.get(listed) : undefined;
  const oid = known?.oid ?? (await resolveCommit(here ?? repository, listed ? listed + steps : revision));
  if (!oid) return undefined;
  const ref = known ? (known.symref ?? listed) : await fullRefName(here ?? repository, revision);
  const isBranch = ref?.startsWith(HEADS) || ref?.startsWith(REMOTES);
  return ref && isBranch ? { oid, label: shortName(ref), target: branchOfRef(ref) } : { oid, label: revision };
}

export async function baseOf(given: KnownSource, options: CreateOptions): Promise<Base> {
  const source = given.remoteBase === undefined ? await withRemoteBase(given, options) : given;
  const { repository, place, hasParent, remoteBase } = source;
  if (remoteBase) return remoteBase;
  const asked = baseAsked(options);
  const here = asked === 'fresh' ? undefined : memberIn(options.from, repository);
  const revision = asked === 'fresh' || asked === 'head' ? 'HEAD' : asked;
  const base = await baseAt(source, revision, here);
  // What starts from a pull request's worktree is untrusted too.
  if (base) return { ...base, request: revision === 'HEAD' ? here?.record?.request : undefined };
  if (hasParent && asked !== 'fresh') {
    options.say(`${place} has no ${asked}, so it starts from its own base.`);
    const settings = { ...options.settings, baseRef: 'fresh' };
    return baseOf({ ...source, remoteBase: undefined }, { ...options, settings, base: undefined, carry: false });
  }
  const { path } = here ?? repository;
  if (revision === 'HEAD') throw new Refusal(`${path} has no commit to start from`, 'Commit something first.');
  throw new Refusal(`the base ${revision} is not a commit in ${path}`, 'Correct --base or the baseRef setting.');
}
