// A name that means a branch which only a remote has.

import { HEADS, shortName } from '../../git/head';
import { replaceBranchConfig } from '../../git/refs';
import { parseRemoteBranch, type RemoteBranch, remoteNames, remoteOf, trackingRef } from '../../git/remotes';
import { causeOf, Refusal } from '../../system/errors';
import { mapParallel } from '../../system/lists';
import { shellQuote } from '../../system/text';
import { loneTipOf } from '../checkpoint/tips';
import { targetTips, UPSTREAM } from '../core/branches';
import { withRegistry } from '../core/intent';
import { memberIn, type Say } from '../core/model';
import { notePush } from '../core/origin';
import { isByHistory, proofOfMerge } from '../inspect/merged';
import type { Created, CreateOptions, KnownSource, Refreshed } from './options';
import { pullRequestNumber } from './pull-request';
import { refresh } from './refresh';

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

/**
 * Of the remotes that are known to have the branch, the one that `git switch` would take, or else the usual one. If
 * none is known to have it, those that a colleague is likely to push to.
 */
async function remotesToAsk({ repository, config, branches }: KnownSource, branch: string) {
  const having = remoteNames(config).filter((remote) => branches.refs.has(trackingRef({ remote, branch })));
  const preferred = [config.get('checkout.defaultremote'), await remoteOf(repository, config)];
  if (having.length === 0) return [...new Set([...preferred, UPSTREAM])];
  const chosen = preferred.find((remote) => remote && having.includes(remote));
  if (chosen || having.length === 1) return [chosen ?? having[0]];
  throw new Refusal(
    `several remotes of ${repository.path} have a branch ${branch}`,
    `Name one: ${having.map((remote) => `${remote}/${branch}`).join(' or ')}.`,
  );
}

/** Asks for the branch that the name means, and fetches it from each remote that has it. */
export async function askRemotes(source: KnownSource, meant: Meant, options: CreateOptions): Promise<Refreshed[]> {
  if (!meant.mayBeRemote) return [];
  const { branch } = meant;
  const likely = meant.remote ? [meant.remote] : await remotesToAsk(source, branch);
  const remotes = likely.flatMap((remote) => (remote && source.config.has(`remote.${remote}.url`) ? remote : []));
  return mapParallel(remotes, (remote) => refresh(source, { remote, branch, always: !!meant.remote }, options));
}

/** Whether a branch that the remote has is what the user wants. If it is not, this says why. */
async function isWanted(source: KnownSource, upstream: RemoteBranch & { tip: string }, meant: Meant, say: Say) {
  const { repository, branches } = source;
  const label = shortName(trackingRef(upstream));
  const passOver = (why: string) => {
    say(`${label} is not used, since ${why}. To work on it: treekeep create ${shellQuote(label)}`);
    return false;
  };
  if (!meant.isSpelledOut && (await loneTipOf(repository, branches, meant.branch, upstream.tip)))
    return passOver('it lacks commits of the saved tip');
  if (meant.remote) return true;
  const proof = await proofOfMerge(repository, upstream.tip, targetTips(branches));
  // A branch that is only behind the default branch may be a release's. One that was squashed is finished.
  return !proof || isByHistory(proof) || passOver('it is merged already');
}

/** Chooses the remote's branch that this repository is to track. */
export async function withUpstream(source: KnownSource, meant: Meant, options: CreateOptions): Promise<KnownSource> {
  if (source.upstream !== undefined) return source;
  const { say } = options;
  for (const { remote, branch, tip, isGone, failure } of source.offers ?? (await askRemotes(source, meant, options))) {
    if (failure && remote !== source.failedRemote) say(`Could not ask ${remote} for a branch ${branch}: ${failure}`);
    else if (tip && isGone) say(`${remote} no longer has ${branch}.`);
    // One that has gone is still given to whoever names its remote.
    if (!tip || (isGone && !meant.remote)) continue;
    const upstream = { remote, branch, tip };
    return { ...source, upstream: (await isWanted(source, upstream, meant, say)) ? upstream : null };
  }
  return { ...source, upstream: null };
}

/** For `REMOTE/BRANCH` that was not found. Another remote's name, such as `deploy`, may only be a word in the name. */
export async function requireOnRemote(sources: KnownSource[], { remote, branch }: Meant, { say }: CreateOptions) {
  const cause = `no branch ${branch} was found on ${remote}`;
  for (const { repository, config } of sources)
    if (remote === (await remoteOf(repository, config)))
      throw new Refusal(cause, `Check the name, or leave out "${remote}/" to start a new branch.`);
  say(`A new branch is made, since ${cause}.`);
}

/** Sets the new branches' upstreams. This comes last, so that a creation that fails leaves git's config as it was. */
export async function trackUpstreams({ workspace, plans }: Created, say: Say): Promise<void> {
  for (const { repository, upstream } of plans) {
    if (!upstream) continue;
    const { remote, branch, tip } = upstream;
    const member = memberIn(workspace, repository);
    // The tracking ref may be older than the tip, which would then pass for unpushed.
    if (member) notePush(member, { branch, commit: tip });
    // `git branch -u` would refuse in a clone that fetches only one branch.
    const keys = Object.entries({ [`branch.${branch}.remote`]: remote, [`branch.${branch}.merge`]: HEADS + branch });
    const command = `git branch -u ${shellQuote(shortName(trackingRef(upstream)))}`;
    await withRegistry(repository.commonDir, () => replaceBranchConfig(repository, branch, keys)).catch((error) =>
      say(`${branch} has no upstream yet (${causeOf(error)}). To set it, run in the worktree: ${command}`),
    );
  }
}
