// Fills registered members: their files, the work that is carried, what a checkout leaves out, and set-up.

import { resolve } from 'node:path';
import { mapParallel } from '../../system/parallel';
import { samePath } from '../../system/paths';
import type { Member, Project, Workspace } from '../core/model';
import { furnish } from '../furnish/furnish';
import { type Furnishing, sourceCheckout } from '../furnish/model';
import { type Cargo, checkoutInUse, loadCargo } from '../prepare/carry';
import { linkTop } from '../prepare/links';
import { setUp } from '../prepare/setup';
import { memberSettings, stationsOf } from '../setup/stations';
import type { MemberPlan, Order } from './plan';

export function furnishingOf(
  project: Project,
  order: Order,
  { config, origin }: MemberPlan,
  member: Member,
): Furnishing {
  const { say, from, setup } = order;
  const settings = memberSettings(member.repository, project, order.settings, say);
  return {
    member,
    source: sourceCheckout(member, from),
    settings,
    config,
    isStranger: !!origin.request && !setup,
    say,
  };
}

async function carryInto(members: Member[], { from, say }: Order): Promise<Cargo[]> {
  const routes = members.flatMap((member) => {
    const source = checkoutInUse(member.repository, from);
    return source ? { source, member } : [];
  });
  const cargo = await mapParallel(routes, ({ source, member }) => {
    const isMember = (path: string) => routes.some((route) => samePath(route.source.path, resolve(source.path, path)));
    return loadCargo(source, member, isMember, say);
  });
  const loaded = cargo.filter(({ changes }) => changes.length > 0);
  if (loaded.length === 0) say('There is no uncommitted work to carry.');
  return loaded;
}

/** Each step replaces nothing of the one before. Returns the work that has been copied. */
export async function fill(workspace: Workspace, jobs: Furnishing[], isNew: boolean, order: Order): Promise<Cargo[]> {
  const members = jobs.map(({ member }) => member);
  const cargo = order.carry ? await carryInto(members, order) : [];
  await linkTop(workspace, order);
  await mapParallel(jobs, furnish);
  const stations = stationsOf(workspace).filter(({ path }) => isNew || members.some((member) => member.path === path));
  // `--setup` on a workspace that exists covers all its members, afterwards.
  if (isNew || !order.setup) await setUp(workspace, stations, order);
  return cargo;
}
