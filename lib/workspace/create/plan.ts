// Which branch each member of a new workspace gets, and from where.
import { readConfig } from '../../git/config';
import { HEADS, occupiedBranch, shortName } from '../../git/head';
import { caseTwin, fullRefName, ignoresCase, requireWholeBranch, resolveCommit } from '../../git/refs';
import { branchOfRef, fetchDefaultBranch, lastFetchAt, remoteOf } from '../../git/remotes';
import type { GitLocation } from '../../git/run';
import { describe, Refusal } from '../../system/errors';
import { mapParallel, together } from '../../system/lists';
import { DAY_MS } from '../../system/time';
import { oidsOf, readBranches, TIPS, targetRefs } from '../core/branches';
import { flat, memberIn } from '../core/model';
import { originFromReflog } from '../core/origin';
import { checkMerged } from '../inspect/merged';
import type { Base, CreateOptions, KnownSource, MemberPlan } from './options';
import { fetchPullRequest, pullRequestNumber } from './pull-request';
import type { SourceRepository } from './repositories';

export const withBranches = (sources: SourceRepository[]): Promise<KnownSource[]> =>
  mapParallel(sources, async (source) => {
    const [branches, config] = await together([readBranches(source.repository), readConfig(source.repository)]);
    return { ...source, branches, config };
  });

/** One name for all members: the prefixed branch if any has it, else the plain one if any has it and all may use it. */
export async function chooseBranch(sources: KnownSource[], { name, settings }: CreateOptions): Promise<string> {
  const prefixed = settings.branchPrefix + flat(name);
  const anyHas = (branch: string) =>
    sources.some(({ branches, hasParent }) => (branch === prefixed || !hasParent) && branches.refs.has(HEADS + branch));
  if (anyHas(prefixed) || !anyHas(name)) return prefixed;
  for (const { repository, branches } of sources) {
    const inMain = await occupiedBranch({ gitDir: repository.commonDir, repository });
    if (name === branches.main.name || name === inMain) return prefixed;
  }
  return name;
}

async function baseAt(location: GitLocation, revision: string): Promise<Base> {
  const oid = await resolveCommit(location, revision);
  if (!oid && revision === 'HEAD')
    throw new Refusal(`${location.path} has no commit to start from`, 'Commit something first.');
  if (!oid)
    throw new Refusal(
      `the base ${revision} is not a commit in ${location.path}`,
      'Correct --base or the baseRef setting.',
    );
  const ref = await fullRefName(location, revision);
  const isBranch = ref?.startsWith(HEADS) || ref?.startsWith('refs/remotes/');
  return ref && isBranch ? { oid, label: shortName(ref), target: branchOfRef(ref) } : { oid, label: revision };
}

/** The remote's default branch, fetched first if the last fetch is a day old. Without one, the main checkout's HEAD. */
async function freshBase({ repository, config, branches }: KnownSource, { settings, say }: CreateOptions) {
  const { refs, main } = branches;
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

export async function baseOf(source: KnownSource, options: CreateOptions): Promise<Base> {
  const { base, carry, settings, from, say } = options;
  const { repository, place, hasParent } = source;
  // Carried work is a change to the caller's commit.
  const wanted = base ?? (carry ? 'head' : settings.baseRef);
  if (wanted === 'fresh') return freshBase(source, options);
  const here = memberIn(from, repository);
  const revision = wanted === 'head' ? 'HEAD' : wanted;
  // What starts from a pull request's worktree is untrusted too.
  const request = revision === 'HEAD' ? here?.record?.request : undefined;
  if (!hasParent || (await resolveCommit(here ?? repository, revision)))
    return { ...(await baseAt(here ?? repository, revision)), request };
  say(`${place} has no ${wanted}, so it starts from its own base.`);
  return freshBase(source, options);
}

async function savedTip({ repository, branches }: KnownSource, name: string): Promise<string | undefined> {
  const tip = branches.refs.get(TIPS + flat(name))?.oid;
  if (!tip) return undefined;
  const [answer] = await checkMerged(repository, [{ tip, targets: oidsOf(branches, targetRefs(branches)) }]);
  return answer?.proof ? undefined : tip;
}

export async function planMember(source: KnownSource, branch: string, options: CreateOptions): Promise<MemberPlan> {
  const { branches, ...member } = source;
  const { repository, place } = member;
  const { name, settings } = options;
  const number = place === '' ? pullRequestNumber(name) : undefined;
  // Once the reflog is gone, only the name tells that the code may be a pull request's.
  const request = number ? true : undefined;
  if (branches.refs.has(HEADS + branch)) {
    const found = await originFromReflog(repository, branch);
    const origin = found.start ? found : { ...found, request };
    return { ...member, kind: 'branch', label: 'the existing branch', origin };
  }
  requireWholeBranch(repository, branch);
  const twin = ignoresCase(repository, member.config) && caseTwin(branches.refs.keys(), HEADS + branch);
  if (twin) {
    const cause = `${branch} would hide the branch ${shortName(twin)}, since letter case is ignored here`;
    throw new Refusal(cause, 'Use another name.');
  }
  const tip = await savedTip(source, name);
  if (tip) {
    const origin = { branch, ownsBranch: true, request };
    return { ...member, kind: 'tip', label: `the saved tip ${tip.slice(0, 10)}`, from: tip, origin };
  }
  const fetched = number ? await fetchPullRequest(repository, number, settings.fetchTimeoutMs) : undefined;
  if (number && !fetched && options.typedPullRequest)
    throw new Refusal(`no remote of ${repository.path} has ${name}`, 'Check the number.');
  const { oid, label, ...about } = fetched ? { ...fetched, request: true } : await baseOf(source, options);
  const origin = { branch, ownsBranch: true, start: oid, ...about };
  return { ...member, kind: fetched ? 'pull-request' : 'base', label, from: oid, origin };
}
