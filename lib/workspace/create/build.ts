// Carries out a plan: all members or none. The caller holds the workspace's mutex.
import { mkdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { swapLock } from '../../git/admin';
import { discover } from '../../git/discover';
import { exclude } from '../../git/exclude';
import { updateRecord, writeRecord } from '../../state/records';
import { Refusal } from '../../system/errors';
import { readText } from '../../system/files';
import { mapParallel } from '../../system/parallel';
import { isWithin, samePath } from '../../system/paths';
import { interruptible } from '../../system/spawn';
import { now } from '../../system/time';
import { type CreateIntent, dropIntent, withRegistry, writeIntent } from '../intent';
import { workspaceAt } from '../locate';
import { PINS } from '../locks';
import {
  folderStateDir,
  type Member,
  memberFile,
  type Project,
  type Workspace,
  type WorkspaceRecord,
  workspaceFile,
} from '../model';
import { checkOut } from './checkout';
import type { MemberPlan, Order } from './plan';
import { register } from './register';
import { undoCreation } from './undo';

/** Keeps the workspace out of the status of the checkout around it: the folder of worktrees if it is the usual one. */
async function hide(path: string): Promise<void> {
  const around = discover(dirname(path))?.checkout;
  if (!around) return;
  const parent = relative(around.path, dirname(path));
  const hidden = /(^|[/\\])\.?worktrees$/.test(parent) ? parent : relative(around.path, path);
  await withRegistry(around.repository.commonDir, () => exclude(around.repository, hidden));
}

/** Members that lie inside another wait for that one's files. */
function waves(plans: MemberPlan[], top: string): MemberPlan[][] {
  const depth = (plan: MemberPlan) =>
    plans.filter((other) => isWithin(join(top, plan.place), join(top, other.place))).length;
  const grouped: MemberPlan[][] = [];
  for (const plan of plans) {
    const index = depth(plan) - 1;
    grouped[index] = [...(grouped[index] ?? []), plan];
  }
  return grouped;
}

function recordFor(
  project: Project,
  name: string,
  path: string,
  plans: MemberPlan[],
  old?: WorkspaceRecord,
): WorkspaceRecord {
  const added = plans
    .filter(({ place }) => place)
    .map(({ place, repository }) => ({ path: place, commonDir: repository.commonDir }));
  const kept = old?.inner.filter((inner) => !added.some(({ path }) => path === inner.path)) ?? [];
  const inner = [...kept, ...added].sort((a, b) => (a.path < b.path ? -1 : 1));
  return {
    name,
    createdAt: now(),
    folder: project.repository ? undefined : { path, root: project.root },
    ...old,
    inner,
  };
}

async function make(project: Project, order: Order, path: string, plans: MemberPlan[], existing?: Workspace) {
  const record = recordFor(project, order.name, path, plans, existing?.record);
  if (!existing) await hide(path);
  if (existing || record.folder) writeRecord(workspaceFile(existing?.stateDir ?? folderStateDir(path)), record);
  mkdirSync(path, { recursive: true });
  const added: Member[] = [];
  for (const wave of waves(plans, path)) {
    const made = await mapParallel(wave, async (plan) => {
      const place = join(path, plan.place);
      const outer = [...(existing?.members ?? []), ...added].findLast((member) => isWithin(place, member.path));
      if (outer)
        await withRegistry(outer.repository.commonDir, () => exclude(outer.repository, relative(outer.path, place)));
      const member = await register(plan, path, plan.place ? undefined : record);
      await checkOut(member);
      return member;
    });
    added.push(...made);
  }
  const workspace = workspaceAt(path);
  if (!workspace || !samePath(workspace.path, path)) throw new Refusal(`${path} vanished while it was being created`);
  for (const { gitDir, record: own } of added) {
    const config = readText(join(gitDir, 'config.worktree'));
    if (config) updateRecord(memberFile(gitDir), { ...own, config });
    swapLock(gitDir, PINS.automatic);
  }
  return workspace;
}

/** Makes a new workspace at `path`, or adds members to `existing`. */
export async function build(project: Project, order: Order, path: string, plans: MemberPlan[], existing?: Workspace) {
  const members = plans.map(({ place, repository, origin, from }) => {
    return { path: join(path, place), commonDir: repository.commonDir, branch: origin.branch, from };
  });
  const intent: CreateIntent = { op: 'create', name: order.name, path, isNew: !existing, members };
  writeIntent(project, intent);
  try {
    const workspace = await interruptible(() => make(project, order, path, plans, existing));
    dropIntent(project, order.name);
    return workspace;
  } catch (error) {
    // If this fails too, the intent stays, and the next command takes it up.
    await undoCreation(project, intent, true).catch(() => {});
    throw error;
  }
}
