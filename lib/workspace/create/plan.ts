// Which branch each member of a new workspace gets, and from where.

import { readConfig } from '../../git/config';
import type { Repository } from '../../git/discover';
import { HEADS, occupiedBranch, shortName } from '../../git/head';
import { requireWholeHistory } from '../../git/objects';
import { readReflog } from '../../git/reflog';
import { caseTwin, ignoresCase, replaceBranchConfig, requireWholeBranch, resolveCommit } from '../../git/refs';
import { parseRemoteBranch, trackingRef } from '../../git/remotes';
import { log } from '../../state/log';
import { causeOf, Refusal } from '../../system/errors';
import { mapParallel, together } from '../../system/lists';
import { loneTipOf } from '../checkpoint/tips';
import {
  checkoutOn,
  differsFromRemote,
  freeBranch,
  readBranches,
  TIPS,
  targetRefs,
  targetTips,
} from '../core/branches';
import { withRegistry } from '../core/intent';
import { flat, type Project } from '../core/model';
import { deleteMerged, keepForTrashDays, originFromReflog, originOfBranch } from '../core/origin';
import { isByHistory, proofOfMerge } from '../inspect/merged';
import type { Part } from '../trash/entry';
import { baseOf, withRemoteBase } from './base';
import type { CreateOptions, KnownSource, MemberPlan } from './options';
import { fetchPullRequest, pullRequestNumber } from './pull-request';
import { askRemotes, meantBy, requireOnRemote, withUpstream } from './remote-branch';
import type { SourceRepository } from './repositories';

export async function readSource(source: SourceRepository): Promise<KnownSource> {
  const readAt = Date.now();
  const [branches, config] = await together([readBranches(source.repository), readConfig(source.repository)]);
  return { ...source, branches, config, readAt };
}

/** Whether the name can stand for a local branch. */
export async function leadsTo({ name, settings }: CreateOptions, repository: Repository, branch: string) {
  if (branch === name || branch === settings.branchPrefix + flat(name)) return true;
  return name.endsWith(`/${branch}`) && parseRemoteBranch(await readConfig(repository), name)?.branch === branch;
}

/** The default branch and the main checkout's never go to a workspace. */
async function isReserved(sources: KnownSource[], branch: string): Promise<boolean> {
  for (const { repository, branches } of sources) {
    const inMain = await occupiedBranch({ gitDir: repository.commonDir, repository });
    if (branch === branches.main.name || branch === inMain) return true;
  }
  return false;
}

/** The prefixed branch if any member has it, else the plain one if any has it and all may use it. */
async function localBranch(sources: KnownSource[], prefixed: string, plain: string): Promise<string | undefined> {
  const has = (branch: string) => (source: KnownSource) => source.branches.refs.has(HEADS + branch);
  if (sources.some(has(prefixed))) return prefixed;
  const isThere = sources.filter(({ hasParent }) => !hasParent).some(has(plain));
  return isThere && !(await isReserved(sources, plain)) ? plain : undefined;
}

/** A new task must not start on merged work. This deletes such a branch if it is ours, as prune would, and else warns. */
async function dropIfMerged(source: KnownSource, branch: string, options: CreateOptions): Promise<KnownSource> {
  const { repository, branches, place } = source;
  const { name, settings, say } = options;
  const tip = branches.refs.get(HEADS + branch)?.oid;
  if (!tip || branch === branches.main.name || (await checkoutOn(repository, branch))) return source;
  const { start, target, ownsBranch } = await originOfBranch(repository, branches, branch);
  if (tip === start) return source;
  const proof = await proofOfMerge(repository, tip, targetTips(branches, target, branch));
  if (!proof) return source;
  const reflog = await readReflog(repository, repository.commonDir, HEADS + branch);
  const hasCommitted = reflog.some(({ message }) => message.startsWith('commit'));
  // It was only made, or brought up to date.
  if (!hasCommitted && isByHistory(proof)) return source;
  // A saved tip of this branch would bring it back.
  const saved = [...new Set([name, branch])].flatMap((one) => {
    const ref = TIPS + flat(one);
    const from = branches.refs.get(ref)?.oid;
    return reflog.some(({ oid }) => oid === from) ? { ref, from } : [];
  });
  const along = [...saved, ...(settings.trashDays > 0 ? [keepForTrashDays(tip)] : [])];
  const whyKept = ownsBranch
    ? await deleteMerged(repository, { name: branch, tip, target }, along).catch(causeOf)
    : 'treekeep did not make it';
  const subject = `The branch ${branch}${place && ` of ${place}`} is merged already`;
  if (whyKept) {
    say(`${subject}, but is used as it is, since ${whyKept}. For a new task, use another name.`);
    return source;
  }
  log('empty', repository.path, `deleted the merged branch ${branch} (${tip})`);
  say(`${subject}, so it was deleted. It was at ${tip.slice(0, 10)}.`);
  return { ...source, branches: await readBranches(repository) };
}

/**
 * Fetches what is due, deletes a merged branch that the name has left behind, and then chooses one `branch` for all
 * members. `known` are the sources as they are after the fetch.
 */
export async function chooseBranch(sources: SourceRepository[], options: CreateOptions) {
  const { name, settings } = options;
  const prefixed = settings.branchPrefix + flat(name);
  let known = await mapParallel(sources, readSource);
  const meant = meantBy(known, options);
  const plain = meant.branch;
  const old = await localBranch(known, prefixed, plain);
  const mayTrack = !old && !(await isReserved(known, plain));
  known = await mapParallel(known, async (source) => {
    const [withBase, offers] = await together([
      // A pull request has a fetch of its own.
      pullRequestNumber(name) ? source : withRemoteBase(source, options),
      mayTrack && !source.hasParent ? askRemotes(source, meant, options) : undefined,
    ]);
    return { ...withBase, offers };
  });
  if (old) known = await mapParallel(known, (source) => dropIfMerged(source, old, options));
  const local = await localBranch(known, prefixed, plain);
  if (local && (meant.remote || known.some(({ branches }) => differsFromRemote(branches, local))))
    options.say(`The local branch ${local} is used, which may differ from ${meant.remote ?? 'the remote'}'s.`);
  if (local) return { branch: local, known, meant };
  if (await isReserved(known, plain)) {
    // For a name such as `upstream/main`, the new branch starts from that branch.
    const fromNamed = (source: KnownSource) => withRemoteBase(source, { ...options, base: options.base ?? name });
    if (meant.isSpelledOut) known = await mapParallel(known, fromNamed);
    return { branch: prefixed, known, meant: { branch: plain } };
  }
  known = await mapParallel(known, async (source) =>
    source.hasParent ? source : withUpstream(source, meant, options),
  );
  if (known.some(({ upstream }) => upstream)) return { branch: plain, known, meant };
  if (meant.isSpelledOut) await requireOnRemote(known, meant, options);
  return { branch: prefixed, known, meant };
}

export async function planMember(
  source: KnownSource,
  branch: string,
  options: CreateOptions,
  meant = meantBy([source], options),
): Promise<MemberPlan> {
  const { branches, ...member } = source;
  const { repository, place } = member;
  const { name, settings } = options;
  const number = place === '' ? pullRequestNumber(name) : undefined;
  // Once the reflog is gone, only the name tells that the code may be a pull request's.
  const request = number ? true : undefined;
  if (branches.refs.has(HEADS + branch)) {
    const found = await originFromReflog(repository, branch);
    const origin = found.start ? found : { ...found, request };
    return { ...member, kind: 'branch', label: `the existing branch ${branch}`, origin };
  }
  requireWholeBranch(repository, branch);
  const twin = ignoresCase(repository, member.config) && caseTwin(branches.refs.keys(), HEADS + branch);
  if (twin) {
    const cause = `${branch} would hide the branch ${shortName(twin)}, since letter case is ignored here`;
    throw new Refusal(cause, 'Use another name.');
  }
  // The upstream of an earlier branch of this name must not become that of the new one.
  await withRegistry(repository.commonDir, () => replaceBranchConfig(repository, branch, [])).catch((error) =>
    options.say(`${branch} keeps the git config of an earlier branch of that name: ${causeOf(error)}`),
  );
  const { upstream } = branch === meant.branch ? await withUpstream(source, meant, options) : source;
  const tip = await loneTipOf(repository, branches, name, upstream?.tip);
  // A branch at a saved tip or a remote's tip gets no `start`, or it would pass for one without commits and be deleted.
  const begun = { ...member, upstream, origin: { branch, ownsBranch: true, request } };
  if (tip) return { ...begun, kind: 'tip', label: `the saved tip ${tip.slice(0, 10)}`, from: tip };
  if (upstream) return { ...begun, kind: 'remote', label: shortName(trackingRef(upstream)), from: upstream.tip };
  const fetched = number ? await fetchPullRequest(repository, number, settings.fetchTimeoutMs) : undefined;
  if (number && !fetched && options.typedPullRequest)
    throw new Refusal(`no remote of ${repository.path} has ${name}`, 'Check the number.');
  const { oid, label, ...about } = fetched ? { ...fetched, request: true } : await baseOf(source, options);
  const origin = { branch, ownsBranch: true, start: oid, ...about };
  return { ...member, kind: fetched ? 'pull-request' : 'base', label, from: oid, origin };
}

/** The plan for a member that existed before: on its old branch if that is as it was, else on a new one at its commit. */
export async function planAgain(
  project: Project,
  repository: Repository,
  part: Pick<Part, 'place' | 'head' | 'branch' | 'target' | 'request'>,
  { name, say }: CreateOptions,
): Promise<MemberPlan> {
  const hasParent = !!part.place && !!project.repository;
  const { branches, ...member } = await readSource({ repository, place: part.place, hasParent });
  const { head, target, request } = part;
  const own = head && (await resolveCommit(repository, head));
  const damage = own && (await requireWholeHistory(repository, [own]).catch(causeOf));
  const isWhole = own && !damage;
  const [targetRef = 'HEAD'] = targetRefs(branches, target);
  const start = isWhole ? own : await resolveCommit(repository, targetRef);
  if (!start) throw new Refusal(`${repository.path} has no commit to start from`, 'Commit something first.');
  if (!isWhole) say(`The commit of ${part.place || name} has gone, so it starts from ${shortName(targetRef)}.`);
  const branch = await freeBranch(repository, part.branch ?? flat(name), start);
  if (branches.refs.has(HEADS + branch)) {
    const origin = await originFromReflog(repository, branch);
    return { ...member, kind: 'branch', label: branch, origin: { ...origin, request: origin.request ?? request } };
  }
  const origin = { branch, ownsBranch: true, start, target, request };
  return { ...member, kind: 'base', label: start, from: start, origin };
}
