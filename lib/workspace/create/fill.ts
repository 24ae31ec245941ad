// Fills registered members: their files, the work that is carried, what a checkout leaves out, and set-up.
import { resolve } from 'node:path';
import { mapParallel } from '../../system/parallel';
import { samePath } from '../../system/paths';
import type { Member, Project, Workspace } from '../core/model';
import { addIgnoredFiles } from '../furnish/furnish';
import { type PrepareJob, sourceCheckout } from '../furnish/model';
import { type CarriedChanges, checkoutInUse, copyChanges } from '../prepare/carry';
import { linkTop } from '../prepare/links';
import { setUp } from '../prepare/setup';
import { memberSettings, rootsOf } from '../setup/stations';
import type { MemberPlan, Order } from './plan';

export function prepareJobOf(
  project: Project,
  options: Order,
  { config, origin }: MemberPlan,
  member: Member,
): PrepareJob {
  const { say, from, setup } = options;
  const settings = memberSettings(member.repository, project, options.settings, say);
  return {
    member,
    source: sourceCheckout(member, from),
    settings,
    config,
    isUntrusted: !!origin.request && !setup,
    say,
  };
}

async function carryInto(members: Member[], { from, say }: Order): Promise<CarriedChanges[]> {
  const routes = members.flatMap((member) => {
    const source = checkoutInUse(member.repository, from);
    return source ? { source, member } : [];
  });
  const cargo = await mapParallel(routes, ({ source, member }) => {
    const isMember = (path: string) => routes.some((route) => samePath(route.source.path, resolve(source.path, path)));
    return copyChanges(source, member, isMember, say);
  });
  const loaded = cargo.filter(({ changes }) => changes.length > 0);
  if (loaded.length === 0) say('There is no uncommitted work to carry.');
  return loaded;
}

/** Each step replaces nothing of the one before. Returns the work that has been copied. */
export async function prepareMembers(
  workspace: Workspace,
  jobs: PrepareJob[],
  isNew: boolean,
  options: Order,
): Promise<CarriedChanges[]> {
  const members = jobs.map(({ member }) => member);
  const cargo = options.carry ? await carryInto(members, options) : [];
  await linkTop(workspace, options);
  await mapParallel(jobs, addIgnoredFiles);
  const roots = rootsOf(workspace).filter(({ path }) => isNew || members.some((member) => member.path === path));
  // `--setup` on a workspace that exists covers all its members, afterwards.
  if (isNew || !options.setup) await setUp(workspace, roots, options);
  return cargo;
}
