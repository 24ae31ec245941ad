// A name that means a branch which only a remote has.
import { askTip } from '../../git/fetch';
import { HEADS, shortName } from '../../git/head';
import { isContainedIn } from '../../git/refs';
import {
  parseRemoteBranch,
  type RemoteBranch,
  remoteNames,
  remoteOf,
  setUpstream,
  trackingRef,
  upstreamOf,
} from '../../git/remotes';
import { causeOf, Refusal } from '../../system/errors';
import { shellQuote } from '../../system/text';
import { oidsOf, targetRefs } from '../core/branches';
import { withRegistry } from '../core/intent';
import type { Say } from '../core/model';
import { checkMerged } from '../inspect/merged';
import type { CreateOptions, KnownSource, MemberPlan } from './options';
import { pullRequestNumber } from './pull-request';
import { refresh } from './refresh';
import { savedTip } from './used-name';

/** The branch that a name stands for, if that exists. */
export interface Meant {
  branch: string;
  mayBeRemote?: boolean;
  /** The user has said which remote. */
  remote?: string;
  /** The name is `REMOTE/BRANCH`. */
  isSpelledOut?: boolean;
}

export function meantBy(sources: KnownSource[], { name, base, carry, isGenerated, onlyNew }: CreateOptions): Meant {
  if (isGenerated || pullRequestNumber(name) || (onlyNew && base)) return { branch: name };
  const parse = (text: string) => sources.flatMap(({ config }) => parseRemoteBranch(config, text) ?? [])[0];
  const isLocal = sources.some(({ branches }) => branches.refs.has(HEADS + name));
  const spelled = !isLocal && (!base || base === name) && parse(name);
  if (spelled) return { ...spelled, mayBeRemote: true, isSpelledOut: true };
  const fromBase = base ? parse(base) : undefined;
  if (fromBase?.branch === name) return { ...fromBase, mayBeRemote: true };
  // Any other base, like carried work, asks for a new branch.
  return { branch: name, mayBeRemote: !base && !carry };
}

/** Of the remotes that are known to have the branch, the one that `git switch` would take, or else the usual one. */
async function remoteWith({ repository, config, branches }: KnownSource, branch: string) {
  const having = remoteNames(config).filter((remote) => branches.refs.has(trackingRef({ remote, branch })));
  const preferred = [config.get('checkout.defaultremote'), await remoteOf(repository, config)];
  const chosen = preferred.find((remote) => remote && having.includes(remote));
  if (chosen || having.length < 2) return chosen ?? having[0];
  throw new Refusal(
    `several remotes of ${repository.path} have a branch ${branch}`,
    `Name one: ${having.map((remote) => `${remote}/${branch}`).join(' or ')}.`,
  );
}

/** Whether a branch that the remote has is what the user wants. If it is not, this says why. */
async function isWanted(source: KnownSource, upstream: RemoteBranch, meant: Meant, say: Say): Promise<boolean> {
  const { repository, branches } = source;
  const ref = trackingRef(upstream);
  const label = shortName(ref);
  const passOver = (why: string) => {
    say(`${label} is not used, since ${why}. To work on it: treekeep create ${shellQuote(label)}`);
    return false;
  };
  if (!meant.isSpelledOut && (await savedTip(source, meant.branch, ref)))
    return passOver('it lacks commits of the saved tip');
  if (meant.remote) return true;
  const question = { tip: branches.refs.get(ref)?.oid ?? '', targets: oidsOf(branches, targetRefs(branches)) };
  const [{ proof } = {}] = await checkMerged(repository, [question]);
  // Unlike a squashed branch, it may be a release's.
  if (proof === 'ancestor') say(`${label} is behind the default branch, which has all its commits.`);
  return !proof || proof === 'same-commit' || proof === 'ancestor' || passOver('it is merged already');
}

/** Finds the remote's branch that this repository is to track, and fetches it if that is due. */
export async function withUpstream(before: KnownSource, meant: Meant, options: CreateOptions): Promise<KnownSource> {
  if (before.upstream !== undefined) return before;
  const { branch, mayBeRemote } = meant;
  const remote = mayBeRemote && (meant.remote ?? (await remoteWith(before, branch)));
  if (!remote || !before.config.has(`remote.${remote}.url`)) return { ...before, upstream: null };
  const upstream = { remote, branch };
  const isFetched = ({ branches }: KnownSource) => branches.refs.has(trackingRef(upstream));
  const { source, found, failure } = await refresh(before, { ...upstream, always: !isFetched(before) }, options);
  if (failure) options.say(`Could not fetch ${branch} from ${remote}: ${failure}`);
  else if (!found && isFetched(source)) options.say(`${remote} no longer has ${branch}.`);
  // One that has gone is still given to whoever names its remote.
  const isThere = isFetched(source) && (found || meant.remote);
  return { ...source, upstream: isThere && (await isWanted(source, upstream, meant, options.say)) ? upstream : null };
}

/** For `REMOTE/BRANCH` that was not found. Another remote's name, such as `deploy`, may only be a word in the name. */
export async function requireOnRemote(sources: KnownSource[], { remote, branch }: Meant, { say }: CreateOptions) {
  const cause = `no branch ${branch} was found on ${remote}`;
  for (const { repository, config } of sources)
    if (remote === (await remoteOf(repository, config)))
      throw new Refusal(cause, `Check the name, or leave out "${remote}/" to start a new branch.`);
  say(`A new branch is made, since ${cause}.`);
}

/** For a local branch that is used as it is. The remote's that was named, or that it tracks, may have moved on. */
export async function warnOfOtherBranch(source: KnownSource, { remote, branch }: Meant, options: CreateOptions) {
  const { repository, branches, config } = source;
  const { settings, say } = options;
  const own = branches.refs.get(HEADS + branch)?.oid;
  const other = remote ? { remote, branch } : upstreamOf(config, branch);
  if (!own || other?.branch !== branch) return;
  // No fetch, after which `git push --force-with-lease` would overwrite what it brought.
  const mayAsk = remote && settings.fetchRemote && config.has(`remote.${remote}.url`);
  const asked = mayAsk && (await askTip(repository, other, settings.fetchTimeoutMs).catch(() => undefined));
  const theirs = asked || branches.refs.get(trackingRef(other))?.oid;
  const label = shortName(trackingRef(other));
  if (theirs && !(await isContainedIn(repository, theirs, own).catch(() => false)))
    say(`The local branch ${branch} is used, which lacks commits of ${label}.`);
  else if (remote && theirs !== own) say(`The local branch ${branch} is used, which differs from ${label}.`);
}

/** It comes last, so that a creation that fails leaves git's config as it was. */
export async function trackUpstreams(plans: MemberPlan[], say: Say): Promise<void> {
  for (const { repository, upstream } of plans) {
    if (!upstream) continue;
    const command = `git branch -u ${shellQuote(shortName(trackingRef(upstream)))}`;
    await withRegistry(repository.commonDir, () => setUpstream(repository, upstream)).catch((error) =>
      say(`${upstream.branch} has no upstream yet (${causeOf(error)}). To set it, run in the worktree: ${command}`),
    );
  }
}
