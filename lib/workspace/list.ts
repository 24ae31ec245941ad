// One reading of a project's workspaces, from which every view is drawn.

import { existsSync } from 'node:fs';
import type { Settings } from '../state/settings';
import { describe, orElse } from '../system/errors';
import { by, mapParallel, uniqueBy } from '../system/lists';
import { isRunning } from '../system/process';
import { now } from '../system/time';
import { sizeOf } from '../system/tree';
import { identityOf, isGone, whyAway } from './core/identity';
import { isMissing, workspacesOf } from './core/locate';
import { isManaged, type Member, type Project, type Workspace } from './core/model';
import { notePush } from './core/origin';
import { portOf } from './core/variables';
import { lastUse, liveHolders } from './hold/holders';
import { processFinder } from './hold/idle';
import { lockOf } from './hold/locks';
import { type Inspection, inspectAll, type MemberFacts } from './inspect/inspect';
import { leftoversOf, remedyForWork, type Verdict, verdictOf, verdictOnWork } from './inspect/verdict';
import { type Outlooks, outlooksOf, promptOf } from './merge/outlook';

export type WorkspaceRow = Awaited<ReturnType<typeof rowOf>>;
export type MemberRow = ReturnType<typeof memberRow>;

function memberRow(member: Member, facts: MemberFacts, outlooks: Outlooks) {
  const branch = facts.branches.find(({ name }) => name === facts.branch);
  const lock = lockOf(member.gitDir);
  const isStale = lock.kind === 'client' && !isRunning(lock);
  return {
    /** From the top of the workspace; empty for the top. */
    place: facts.place,
    path: member.path,
    repository: member.repository.path,
    state: verdictOf([facts]).state,
    finished: verdictOnWork([facts]).state === 'clear',
    missing: isGone(identityOf(member)) && !existsSync(member.path),
    branch: facts.branch ?? null,
    head: facts.head ?? null,
    branchState: branch?.state ?? null,
    integratedBy: (branch?.state === 'integrated' && branch.proof) || null,
    /** What `ahead` and `behind` are counted against. */
    target: branch?.target ?? null,
    ahead: branch?.ahead ?? null,
    behind: branch?.behind ?? null,
    /** The paths on which a merge into its target would stop; null if that is not known. */
    conflicts: outlooks.get(facts)?.conflicts ?? (outlooks.has(facts) || facts.failures.length > 0 ? null : []),
    /** `stale`: of a Claude Code process that has ended. */
    lock: lock.kind === 'none' ? null : { kind: isStale ? ('stale' as const) : lock.kind, reason: lock.reason },
  };
}

/** Who uses the workspace, and when it was last used. Any `doubts` make its state unknown. */
async function usage(workspace: Workspace) {
  const holders = orElse(() => liveHolders(workspace), []);
  try {
    const away = whyAway(workspace);
    return { doubts: away ? [away] : [], holders, lastUse: new Date(await lastUse(workspace)).toISOString() };
  } catch (error) {
    return { doubts: [describe(error)], holders, lastUse: now() };
  }
}

export async function rowOf(inspection: Inspection, outlooks: Outlooks, find = processFinder(), withSize = false) {
  const { workspace } = inspection;
  const { name, path, project } = workspace;
  const members = inspection.members.flatMap((facts) => (facts.member ? memberRow(facts.member, facts, outlooks) : []));
  const [newest] = inspection.members
    .flatMap((facts) => outlooks.get(facts) ?? [])
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
  const started = members.filter(({ branchState }) => branchState !== 'unstarted');
  const missing = isMissing(workspace) && !existsSync(path);
  const processes = orElse(() => find(workspace), []);
  const { doubts, ...use } = await usage(workspace);
  const doubted = (verdict: Verdict): Verdict =>
    doubts.length > 0 ? { state: 'unknown', reasons: [...doubts, ...verdict.reasons] } : verdict;
  const unfinished = { ...doubted(inspection.onWork), remedy: remedyForWork(inspection.members) };
  return {
    name,
    path,
    root: project.root,
    task: promptOf(workspace) ?? (newest?.subject || null),
    ...doubted(inspection.verdict),
    /** It has no work, and no branch that is `unlanded`. It may have leftovers. */
    finished: unfinished.state === 'clear',
    /** What keeps it from being finished. */
    unfinished,
    leftovers: leftoversOf(inspection.members),
    ...use,
    managed: isManaged(workspace),
    missing,
    /** Some member has commits, and every one that has is integrated. */
    merged: started.length > 0 && started.every(({ branchState }) => branchState === 'integrated'),
    processes,
    /** The first of its ports. */
    port: portOf(workspace) ?? null,
    members,
    sizeBytes: withSize ? (missing ? 0 : sizeOf(path)) : undefined,
  };
}

/** Records each push that we see, since git forgets it when the remote's branch is deleted. */
function notePushes({ members }: Inspection): void {
  for (const { member, branches } of members) {
    const [own] = branches;
    if (member && own?.seenPushedAt) notePush(member, { branch: own.name, commit: own.seenPushedAt });
  }
}

type ListOptions = { size?: boolean; onDone?: () => void };

export async function listWorkspaces(project: Project, settings: Settings, { size, onDone }: ListOptions = {}) {
  const unique = uniqueBy(workspacesOf(project), 'stateDir');
  const find = processFinder();
  const inspections = await inspectAll(unique, settings, { quick: true, onDone });
  for (const inspection of inspections) if (isManaged(inspection.workspace)) notePushes(inspection);
  const outlooks = await outlooksOf(inspections);
  const rows = await mapParallel(inspections, (one) => rowOf(one, outlooks, find, size));
  return rows.sort(by('name'));
}
