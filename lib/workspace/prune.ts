// Moves what is finished to the trash, empties the entries that have expired, and holds the caches to their limit.

import { dirname, join } from 'node:path';
import { forgetLaunches } from '../state/launches';
import { log } from '../state/log';
import { forgetOldSessions } from '../state/sessions';
import type { Settings } from '../state/settings';
import { stateHome } from '../system/environment';
import { describe, type OnFailure, orElse, Refusal } from '../system/errors';
import { ageOf, exists, mayWrite } from '../system/files';
import { Busy, sweepTickets, withMutex } from '../system/mutex';
import { sandboxAround } from '../system/sandbox';
import { respawnDetached } from '../system/self';
import { DAY_MS } from '../system/time';
import { writeAtomic } from '../system/write';
import { type Expired, expireCheckpoints, expireElsewhere } from './checkpoint/expire';
import { dropMerged, saveTips } from './checkpoint/tips';
import { mutexesOf, withProjectMutex } from './core/intent';
import { isMissing, repaired, workspacesOf } from './core/locate';
import { isManaged, type Project, type Say, type Workspace } from './core/model';
import { forgetDeletedProjects, noteProject, settingsOf } from './core/project';
import { processFinder, reasonToKeep, whyBusy } from './hold/idle';
import { liftSessionPin } from './hold/pins';
import { type Inspection, inspectAll } from './inspect/inspect';
import { hideAgain, unhideGone } from './prepare/hide';
import { recoverProject, renewEntryRefs } from './recover/recover';
import { removeWorkspace, unlessClear } from './remove';
import { type DroppedSpare, pruneSpare } from './spare';
import { type Entry, listEntries, storedParts } from './trash/entry';
import { damagedEntries, expiresAt } from './trash/examine';
import { branchLine, movedLine, type Trashed } from './trash/messages';
import { enforceDiskLimit, type OverLimit, releaseRemnants, type Shrunk, shrinkEach } from './trash/shrink';
import { tellOfHeld, tellOfTaken } from './trash/tell';

export interface PruneOptions {
  say: Say;
  /** Overrides `pruneAfterDays`. */
  olderThan?: number;
  /** Nobody reads the report, so the next session is told. */
  isUnattended?: boolean;
}

/** What prune has done, or in a dry run would do. */
export class PruneReport {
  /** `trashed` is absent in a dry run. */
  removed: { workspace: Workspace; trashed?: Trashed }[] = [];
  kept: { workspace: Workspace; reason: string }[] = [];
  expired: Shrunk[] = [];
  /** The caches that went for `diskLimit`. */
  overLimit: OverLimit[] = [];
  /** They stayed when their worktree was removed, and have been merged since. */
  deletedBranches: { root: string; name: string }[] = [];
  spares: DroppedSpare[] = [];
  checkpoints: Expired[] = [];
  errors: { path: string; message: string }[] = [];

  constructor(readonly dryRun = false) {}

  onFailure: OnFailure = (path, error) => {
    this.errors.push({ path, message: describe(error) });
    if (!this.dryRun) log('error', path, describe(error));
  };

  /** Runs one step. Its failure is reported, and stops no other. */
  attempt(path: string, step: () => Promise<unknown>): Promise<unknown> {
    return step().catch((error) => this.onFailure(path, error));
  }
}

/** Prunes each project, and then forgets the sessions, agent processes and projects that are long gone. */
export async function pruneProjects(projects: Project[], options: PruneOptions, report: PruneReport): Promise<void> {
  for (const project of projects) {
    if (!report.dryRun) noteProject(project);
    await pruneProject(project, options, report);
  }
  await report.attempt(stateHome(), async () => report.checkpoints.push(...(await expireElsewhere(report))));
  for (const forget of report.dryRun ? [] : [forgetOldSessions, forgetLaunches, forgetDeletedProjects])
    await report.attempt(stateHome(), async () => forget());
}

/** Adds to `report`, and never throws. */
export async function pruneProject(project: Project, options: PruneOptions, report: PruneReport) {
  const { say, olderThan, isUnattended } = options;
  const { dryRun, onFailure } = report;
  const { root, repository } = project;
  const fail = (error: unknown) => onFailure(root, error);
  const work = async () => {
    const written = settingsOf(project, say);
    const settings = { ...written, pruneAfterDays: olderThan ?? written.pruneAfterDays };
    if (!dryRun) {
      await recoverProject(project, say, fail);
      await renewEntryRefs(project, say, fail);
      await report.attempt(root, async () => sweepTickets(mutexesOf(project)));
      await unhideGone(root);
    }
    const [found, takenBefore] = [await findIdle(project, settings, report), report.removed.length];
    const idle = await inspectAll(found.idle, settings);
    for (const inspection of idle)
      await report.attempt(inspection.workspace.path, () => removeIfDue(inspection, settings, say, report));
    const staying = idle.filter(({ workspace }) => exists(workspace.stateDir));
    if (isUnattended && !dryRun) {
      tellOfTaken(
        project,
        report.removed.slice(takenBefore).map(({ workspace }) => workspace),
      );
      await tellOfHeld(project, [...staying, ...(await inspectAll(found.busy, settings, { quick: true }))]).catch(fail);
    }
    await pruneTrash(project, staying, settings, say, report).catch(fail);
    const dropped = await pruneSpare(project, settings, settings.pruneAfterDays, dryRun).catch(fail);
    if (dropped) report.spares.push(dropped);
    report.checkpoints.push(...((await expireCheckpoints(project, settings, report).catch(fail)) ?? []));
    const { trashDays } = settings;
    const merged = repository && (await dropMerged(repository, { trashDays, dryRun, onFailure: fail }));
    for (const name of merged ?? []) report.deletedBranches.push({ root, name });
  };
  await (dryRun ? work() : withProjectMutex(project, 'prune', work, 0)).catch((error) =>
    error instanceof Busy ? say(`Another prune is at work in ${root}.`) : fail(error),
  );
}

/** The workspaces that nobody has used for long enough, and those that are only `busy` with a process. All but the idle ones are reported as kept. */
async function findIdle(project: Project, settings: Settings, report: PruneReport) {
  const { dryRun } = report;
  const [all, findProcesses] = [workspacesOf(project), processFinder()];
  const idle: Workspace[] = [];
  const busy: Workspace[] = [];
  const remedy = sandboxAround()?.remedy ?? "It is left to its owner's prune.";
  const keep = (workspace: Workspace, reason: string) => void report.kept.push({ workspace, reason });
  for (const found of all) {
    await report.attempt(found.path, async () => {
      if (found.members.some(({ gitDir }) => !mayWrite(gitDir)))
        return keep(found, `it cannot be changed from here. ${remedy}`);
      const workspace = dryRun ? found : await repaired(found);
      if (!dryRun) await liftSessionPin(workspace);
      if (workspace.project.store !== project.store)
        return keep(workspace, `part of a workspace of ${workspace.project.root}`);
      const reason = await reasonToKeep(workspace, settings.pruneAfterDays, dryRun, findProcesses);
      if (reason) keep(workspace, reason);
      else idle.push(workspace);
      if (reason?.startsWith('in use by') && reason === whyBusy(workspace, findProcesses)) busy.push(workspace);
    });
  }
  // Hiding one workspace from git hides all that lie in the same folder.
  const present = all.filter((workspace) => !dryRun && isManaged(workspace) && exists(workspace.path));
  for (const path of new Map(present.map(({ path }) => [dirname(path), path])).values()) await hideAgain(path);
  return { idle, busy };
}

/** Leftovers keep no workspace from prune. A missing folder goes whatever it held, since the trash keeps the work. */
const unlessDue = (inspection: Inspection) =>
  isMissing(inspection.workspace) ? undefined : unlessClear({ ...inspection, verdict: inspection.onWork });

async function removeIfDue(inspection: Inspection, settings: Settings, say: Say, report: PruneReport): Promise<void> {
  const { workspace, verdict } = inspection;
  const keep = ({ message }: Error) => void report.kept.push({ workspace, reason: message });
  const why = unlessDue(inspection);
  if (why && verdict.state === 'unknown') report.onFailure(workspace.path, why.message);
  else if (why && !report.dryRun) await saveTips(workspace);
  if (why) return keep(why);
  if (report.dryRun) return void report.removed.push({ workspace });
  // The removal takes the facts again under the workspace's mutex, and asks this.
  const keepIf = async (again: Inspection) => {
    const reason = await reasonToKeep(again.workspace, settings.pruneAfterDays);
    return reason ? new Refusal(reason) : unlessDue(again);
  };
  const unasked = { settings, say, asker: 'nobody', keepIf, lastLook: whyBusy, waitMs: 0 } as const;
  const removal = await removeWorkspace(workspace, unasked).catch((error) => {
    if (!(error instanceof Busy)) throw error;
    return keep(error);
  });
  if (removal?.outcome === 'kept') keep(removal.why);
  if (removal?.outcome === 'trashed') report.removed.push({ workspace, trashed: removal });
}

/** Shrinks the expired entries and the remnants, and then deletes as many other caches as `diskLimit` asks. */
async function pruneTrash(project: Project, idle: Inspection[], settings: Settings, say: Say, report: PruneReport) {
  const { dryRun, onFailure } = report;
  const options = { settings, dryRun, onFailure };
  for (const { kind, row } of damagedEntries(project, { remnants: false })) {
    // The recovery has just tried a stuck entry again, and reported its failure.
    if (kind === 'stuck' && !dryRun) continue;
    say(row.reasons.join());
    if (!dryRun) log('error', project.root, row.reasons.join());
  }
  // In a shared repository, each user's prune empties what that user has removed.
  const isOurs = (entry: Entry) =>
    storedParts(project, entry).every(({ admin }) => orElse(() => !exists(admin), false) || mayWrite(admin));
  const entries = listEntries(project).filter(isOurs);
  const due = entries.filter((entry) => expiresAt(entry, settings) <= Date.now());
  report.expired.push(...(await shrinkEach(project, due, options)));
  report.expired.push(...(await releaseRemnants(project, options)));
  const waiting = entries.filter((entry) => !due.includes(entry));
  report.overLimit.push(...(await enforceDiskLimit(project, waiting, idle, options)));
}

/** For people without cron: starts a quiet prune in the background, at most once a day. A failure is only logged. */
export async function startDailyPrune(args: string[]): Promise<void> {
  // The file is empty and only its time counts, so it cannot be damaged and needs no room on a full disk.
  const file = join(stateHome(), 'daily');
  const isDue = () => Math.abs(ageOf(file)) >= DAY_MS;
  const start = () => {
    if (!isDue()) return;
    writeAtomic(file, '');
    respawnDetached('prune', ['--quiet', ...args]);
  };
  try {
    if (isDue()) await withMutex(join(stateHome(), 'mutexes'), 'the daily prune', start, 0);
  } catch (error) {
    if (!(error instanceof Busy)) log('error', undefined, `prune --daily: ${describe(error)}`);
  }
}

/** What became of one workspace, or would. */
export function removedLine({ workspace, trashed }: PruneReport['removed'][number]): string {
  if (!trashed) return `Would move ${isMissing(workspace) ? "git's records of " : ''}${workspace.path} to the trash.`;
  return [movedLine(trashed.entry), ...trashed.branches.filter(({ deleted }) => !deleted).map(branchLine)].join(' ');
}

export const deletedBranchLines = ({ deletedBranches, dryRun }: PruneReport): string[] =>
  deletedBranches.map(
    ({ root, name }) => `${dryRun ? 'Would delete' : 'Deleted'} the merged branch ${name} of ${root}.`,
  );
