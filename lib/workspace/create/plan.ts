// Which branch each member of a new workspace gets, and from where.
import { HEADS, occupiedBranch } from '../../git/head';
import { resolveCommit } from '../../git/refs';
import type { Settings } from '../../state/settings';
import { Refusal } from '../../system/errors';
import { integration } from '../inspect/integration';
import { type Branches, oidsOf, targetRefs } from '../inspect/targets';
import { flat, type Say, type Workspace } from '../model';
import { type Origin, originFromReflog } from '../origin';
import { TIPS } from '../tips';
import { type Base, baseAt, freshBase } from './base';
import { fetchRequest, requestNumber } from './request';
import type { Source } from './sources';

export interface Order {
  name: string;
  settings: Settings;
  say: Say;
  /** Overrides the `baseRef` setting. */
  base?: string;
  /** The workspace that the caller is in, whose HEAD is meant by `head`. */
  from?: Workspace;
  /** The name was given as `#N` or a URL, so the request must exist. */
  mustBeRequest?: boolean;
}

export interface KnownSource extends Source {
  branches: Branches;
}

export interface MemberPlan extends Source {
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
  { repository, branches, place, hasParent }: KnownSource,
  { base, settings, from, say }: Order,
): Promise<Base> {
  const wanted = base ?? settings.baseRef;
  if (wanted === 'fresh') return freshBase(repository, branches, settings, say);
  const here = from?.members.find((member) => member.repository.commonDir === repository.commonDir);
  const revision = wanted === 'head' ? 'HEAD' : wanted;
  if (!hasParent || (await resolveCommit(here ?? repository, revision))) return baseAt(here ?? repository, revision);
  say(`${place} has no ${wanted}, so it starts from its own base.`);
  return freshBase(repository, branches, settings, say);
}

async function savedTip({ repository, branches }: KnownSource, name: string): Promise<string | undefined> {
  const tip = branches.refs.get(TIPS + flat(name))?.oid;
  if (!tip) return undefined;
  const [answer] = await integration(repository, [{ tip, targets: oidsOf(branches, targetRefs(branches)) }]);
  return answer?.proof ? undefined : tip;
}

export async function planMember(source: KnownSource, branch: string, order: Order): Promise<MemberPlan> {
  const { repository, place, branches } = source;
  const { name, settings } = order;
  const number = place === '' ? requestNumber(name) : undefined;
  // Once the reflog is gone, only the name tells that the code may be a stranger's.
  const request = number ? true : undefined;
  if (branches.refs.has(HEADS + branch)) {
    const origin = await originFromReflog(repository, branch);
    return {
      repository,
      place,
      kind: 'branch',
      label: 'the existing branch',
      origin: origin.start ? origin : { ...origin, request },
    };
  }
  const tip = await savedTip(source, name);
  if (tip) {
    const origin = { branch, ownsBranch: true, request };
    return { repository, place, kind: 'tip', label: `the saved tip ${tip.slice(0, 10)}`, from: tip, origin };
  }
  const fetched = number ? await fetchRequest(repository, number, settings.fetchTimeoutMs) : undefined;
  if (!fetched && order.mustBeRequest)
    throw new Refusal(`no remote of ${repository.path} has ${name}`, 'Check the number.');
  const { oid, label, target } = fetched ?? (await baseOf(source, order));
  const origin = { branch, ownsBranch: true, start: oid, target, request: fetched && true };
  return { repository, place, kind: fetched ? 'request' : 'base', label, from: oid, origin };
}
