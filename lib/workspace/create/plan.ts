// Which branch each member of a new workspace gets, and from where.
import { HEADS, occupiedBranch, shortName } from '../../git/head';
import { caseTwin, ignoresCase, requireWholeBranch, resolveCommit } from '../../git/refs';
import { Refusal } from '../../system/errors';
import { TIPS } from '../checkpoint/tips';
import { flat, type Workspace } from '../core/model';
import { type Origin, originFromReflog } from '../core/origin';
import { checkMerged } from '../inspect/integration';
import { type Branches, oidsOf, targetRefs } from '../inspect/targets';
import type { SetupOptions } from '../prepare/setup';
import { type Base, baseAt, freshBase } from './base';
import { fetchPullRequest, pullRequestNumber } from './pull-request';
import type { SourceRepository } from './repositories';

export interface Order extends SetupOptions {
  name: string;
  /** Moves the caller's uncommitted work into the new workspace. */
  carry?: boolean;
  /** Overrides the `baseRef` setting. */
  base?: string;
  /** The workspace that the caller is in, whose HEAD is meant by `head`. */
  from?: Workspace;
  /** The `#N` or URL that the name was given as. Then the request must exist. */
  typedPullRequest?: string;
}

export interface KnownSource extends SourceRepository {
  branches: Branches;
  /** Git's. */
  config: Map<string, string>;
}

export interface MemberPlan extends Omit<KnownSource, 'branches'> {
  origin: Origin;
  /** The commit to create the branch at; none if the branch exists. */
  from?: string;
  kind: 'branch' | 'tip' | 'request' | 'base';
  /** For people: where its commits come from. */
  label: string;
}

/** One name for all members: the prefixed branch if any has it, else the plain one if any has it and all may use it. */
export async function chooseBranch(sources: KnownSource[], { name, settings }: Order): Promise<string> {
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

async function baseOf(
  source: KnownSource,
  { base, carry, settings, from, say }: Order,
): Promise<Base & Pick<Origin, 'request'>> {
  const { repository, place, hasParent } = source;
  // Carried work is a change to the caller's commit.
  const wanted = base ?? (carry ? 'head' : settings.baseRef);
  if (wanted === 'fresh') return freshBase(source, settings, say);
  const here = from?.members.find((member) => member.repository.commonDir === repository.commonDir);
  const revision = wanted === 'head' ? 'HEAD' : wanted;
  // What starts from a pull request's worktree is a stranger's code too.
  const request = revision === 'HEAD' ? here?.record?.request : undefined;
  if (!hasParent || (await resolveCommit(here ?? repository, revision)))
    return { ...(await baseAt(here ?? repository, revision)), request };
  say(`${place} has no ${wanted}, so it starts from its own base.`);
  return freshBase(source, settings, say);
}

async function savedTip({ repository, branches }: KnownSource, name: string): Promise<string | undefined> {
  const tip = branches.refs.get(TIPS + flat(name))?.oid;
  if (!tip) return undefined;
  const [answer] = await checkMerged(repository, [{ tip, targets: oidsOf(branches, targetRefs(branches)) }]);
  return answer?.proof ? undefined : tip;
}

export async function planMember(source: KnownSource, branch: string, options: Order): Promise<MemberPlan> {
  const { branches, ...member } = source;
  const { repository, place } = member;
  const { name, settings } = options;
  const number = place === '' ? pullRequestNumber(name) : undefined;
  // Once the reflog is gone, only the name tells that the code may be a stranger's.
  const request = number ? true : undefined;
  if (branches.refs.has(HEADS + branch)) {
    const origin = await originFromReflog(repository, branch);
    return {
      ...member,
      kind: 'branch',
      label: 'the existing branch',
      origin: origin.start ? origin : { ...origin, request },
    };
  }
  requireWholeBranch(repository, branch);
  const twin = ignoresCase(repository, member.config) && caseTwin(branches.refs.keys(), HEADS + branch);
  if (twin)
    throw new Refusal(
      `${branch} would hide the branch ${shortName(twin)}, since letter case is ignored here`,
      'Use another name.',
    );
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
  return { ...member, kind: fetched ? 'request' : 'base', label, from: oid, origin };
}
