// Carries out a plan: all members or none. The caller holds the workspace's mutex.
import { dirname, join, relative } from 'node:path';
import { swapLock } from '../../git/admin';
import { checkoutAround } from '../../git/discover';
import { exclude } from '../../git/ignore';
import { updateRecord, writeRecord } from '../../state/records';
import { Refusal } from '../../system/errors';
import { readText } from '../../system/files';
import { makeWay } from '../../system/inside';
import { by } from '../../system/lists';
import { mapParallel } from '../../system/parallel';
import { isWithin, samePath } from '../../system/paths';
import { interruptible } from '../../system/spawn';
import { now } from '../../system/time';
import { type CarryIntent, type CreateIntent, dropIntent, withRegistry, writeIntent } from '../core/intent';
import { workspaceAt } from '../core/locate';
import {
  folderStateDir,
  memberFile,
  type Project,
  type Workspace,
  type WorkspaceRecord,
  workspaceFile,
} from '../core/model';
import { noteSighting } from '../core/sightings';
import { PINS } from '../hold/locks';
import { finishCarry } from '../prepare/carry';
import type { PrepareJob } from '../prepare/job';
import { checkOut, prepareJobOf, prepareMembers } from '../prepare/prepare';
import { undoCreation } from '../recover/undo';
import type { CreateOptions, MemberPlan } from './options';
import { makeWorktreeDir, register } from './register';

/** Keeps the workspace out of the status of the checkout around it: the folder of worktrees if it is the usual one. */
async function hide(path: string): Promise<void> {
  const around = checkoutAround(dirname(path));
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
  const inner = [...kept, ...added].sort(by('path'));
  const folder = project.repository ? undefined : { path, root: project.root };
  return { name, createdAt: now(), folder, ...old, inner };
}

async function make(project: Project, options: CreateOptions, path: string, plans: MemberPlan[], existing?: Workspace) {
  const record = recordFor(project, options.name, path, plans, existing?.record);
  if (!existing) await hide(path);
  makeWorktreeDir(path);
  if (existing || record.folder)
    writeRecord(workspaceFile(existing?.stateDir ?? folderStateDir(path)), record, { sync: true });
  const jobs: PrepareJob[] = [];
  for (const wave of waves(plans, path)) {
    const added = jobs.map(({ member }) => member);
    const made = await mapParallel(wave, async (plan) => {
      const folder = join(path, plan.place);
      if (plan.place && !makeWay(path, `${plan.place}/`))
        throw new Refusal(`${folder} is taken by a committed file or link`, `Add ${plan.place} to repos.exclude.`);
      const outer = [...(existing?.members ?? []), ...added].findLast((member) => isWithin(folder, member.path));
      if (outer)
        await withRegistry(outer.repository.commonDir, () => exclude(outer.repository, relative(outer.path, folder)));
      const member = await register(plan, path, plan.place ? undefined : record);
      const job = prepareJobOf(project, member, plan.config, options);
      await checkOut(job);
      return job;
    });
    jobs.push(...made);
  }
  const workspace = workspaceAt(path);
  if (!workspace || !samePath(workspace.path, path)) throw new Refusal(`${path} vanished while it was being created`);
  noteSighting(workspace);
  const carried = await prepareMembers(workspace, jobs, !existing, options);
  for (const { gitDir, record: own } of jobs.map(({ member }) => member)) {
    const config = readText(join(gitDir, 'config.worktree'));
    if (config) updateRecord(memberFile(gitDir), { ...own, config }, { sync: true });
    swapLock(gitDir, PINS.automatic);
  }
  return { workspace, carried };
}

/** Makes a new workspace at `path`, or adds members to `existing`. */
export async function build(
  project: Project,
  options: CreateOptions,
  path: string,
  plans: MemberPlan[],
  existing?: Workspace,
) {
  const members = plans.map(({ place, repository, origin, from }) => {
    return { path: join(path, place), commonDir: repository.commonDir, branch: origin.branch, from };
  });
  const intent: CreateIntent = { op: 'create', name: options.name, path, isNew: !existing, members };
  writeIntent(project, intent);
  const { workspace, carried } = await interruptible(() => make(project, options, path, plans, existing)).catch(
    async (error) => {
      // If this fails too, the intent stays, and the next command takes it up.
      await undoCreation(project, intent, options).catch(() => {});
      throw error;
    },
  );
  if (carried.length === 0) dropIntent(project, options.name);
  else {
    const carrying: CarryIntent = { op: 'carry', name: options.name, path, cargo: carried };
    writeIntent(project, carrying);
    await finishCarry(project, carrying, options.say);
  }
  return workspace;
}
