// Gathers the facts that a verdict is made from. It changes nothing.
import { relative } from 'node:path';
import { presenceOf } from '../../git/admin';
import { explicitSite, git } from '../../git/run';
import { startStatuses, strictStatus } from '../../git/status';
import type { Settings } from '../../state/settings';
import { describe } from '../../system/errors';
import { mapParallel, together } from '../../system/parallel';
import { isWithin, slashed } from '../../system/paths';
import { isMissing } from '../locate';
import { isFolder, type Member, ownDir, type Workspace } from '../model';
import { inspectAdmin } from './admin';
import { cacheMatcher } from './caches';
import { type CommitFacts, inspectCommits } from './commits';
import { type FileScope, inspectFiles } from './files';
import { copiedByClient, seededIn } from './seeded';
import { type Survey, survey } from './survey';
import { type Facts, type Finding, type Verdict, verdictOf } from './verdict';

export interface MemberFacts extends Facts, Partial<Omit<CommitFacts, 'branches'>> {
  /** None for the top of a plain folder. */
  member?: Member;
  branches: CommitFacts['branches'];
}

export interface Inspection {
  workspace: Workspace;
  survey: Survey;
  /** Outer ones first. */
  members: MemberFacts[];
  verdict: Verdict;
}

export const placeOf = (workspace: Workspace, path: string): string => slashed(relative(workspace.path, path));

export const commitFindings = (oids: string[]): Finding[] =>
  oids.map((oid) => ({ kind: 'commit', detail: oid.slice(0, 10) }));

/** How to read the files of one member, or without `member`, those of a plain folder's top. */
export function fileScope(
  workspace: Workspace,
  member: Member | undefined,
  settings: Settings,
  found: Survey,
): FileScope {
  const root = member?.path ?? workspace.path;
  return {
    root,
    members: workspace.members.map(({ path }) => path),
    survey: found,
    isCacheName: cacheMatcher(settings.caches),
    isSeeded: seededIn(member ? ownDir(member.gitDir) : workspace.stateDir, root),
    isCopy: member && copiedByClient(member),
  };
}

async function fileFindings(
  workspace: Workspace,
  member: Member | undefined,
  scope: () => FileScope,
  statusOf: ReturnType<typeof startStatuses>,
) {
  if (!member) return isMissing(workspace) ? [] : (await inspectFiles(undefined, scope())).findings;
  const presence = presenceOf(member);
  if (presence === 'present')
    return (await inspectFiles(member, { ...scope(), status: () => statusOf(member.path) })).findings;
  // Given a git dir by name, git would run its filters without checking whose it is.
  await git(member.repository, ['rev-parse', '--git-dir']);
  if (presence === 'unlinked') return (await inspectFiles(explicitSite(member.gitDir, member.path), scope())).findings;
  // All that is left of a missing folder is its index.
  const entries = await strictStatus(explicitSite(member.gitDir));
  return entries.flatMap(({ kind, path }): Finding[] =>
    kind === 'staged' || kind === 'conflict' ? [{ kind, detail: path }] : [],
  );
}

function isReadable(member: Member): boolean {
  try {
    return presenceOf(member) === 'present';
  } catch {
    return false; // The failure becomes a fact when its files are read.
  }
}

/** Runs a step that adds to `all`. If it fails, that is a fact too. */
async function gather(all: MemberFacts[], step: () => Promise<void>): Promise<void> {
  try {
    await step();
  } catch (error) {
    for (const facts of all) facts.failures.push(describe(error));
  }
}

export async function inspectAll(
  workspaces: Workspace[],
  settings: Settings,
  onDone?: () => void,
): Promise<Inspection[]> {
  const rows = workspaces.map((workspace) => {
    const members = [...(isFolder(workspace) ? [undefined] : []), ...workspace.members].map((member): MemberFacts => {
      const place = placeOf(workspace, member?.path ?? workspace.path);
      return { member, place, findings: [], failures: workspace.problem ? [workspace.problem] : [], branches: [] };
    });
    let found: Survey | undefined;
    const surveyed = () => {
      found ??= isMissing(workspace) ? { checkouts: [], bare: [], unreadable: [] } : survey(workspace.path);
      return found;
    };
    return { workspace, members, surveyed };
  });
  const present = workspaces.flatMap(({ members }) => members).filter(isReadable);
  const statusOf = startStatuses(present.map(({ path }) => path));
  const byRepository = new Map<string, (MemberFacts & { member: Member })[]>();
  for (const facts of rows.flatMap(({ members }) => members)) {
    const { member } = facts;
    if (!member) continue;
    const group = byRepository.get(member.repository.commonDir) ?? [];
    group.push(Object.assign(facts, { member }));
    byRepository.set(member.repository.commonDir, group);
  }
  const commits = mapParallel([...byRepository.values()], (group) =>
    gather(group, async () => {
      const members = group.map(({ member }) => member);
      const results = members[0] ? await inspectCommits(members[0].repository, members) : [];
      for (const [index, facts] of group.entries()) Object.assign(facts, results[index]);
    }),
  );
  const each = rows.flatMap((row) => row.members.map((facts) => ({ ...row, facts })));
  const files = mapParallel(each, ({ workspace, surveyed, facts }) =>
    gather([facts], async () => {
      const { member } = facts;
      if (member) facts.findings = await inspectAdmin(member);
      const scope = () => fileScope(workspace, member, settings, surveyed());
      const found = await fileFindings(workspace, member, scope, statusOf);
      facts.findings = [...found, ...facts.findings];
      const unreadable = surveyed().unreadable.find((path) => isWithin(path, member?.path ?? workspace.path));
      if (unreadable) facts.failures.push(`${unreadable} cannot be read`);
      onDone?.();
    }),
  );
  await together([commits, files]);
  return rows.map(({ workspace, members, surveyed }) => {
    for (const facts of members) facts.findings.push(...commitFindings(facts.strays ?? []));
    return { workspace, survey: surveyed(), members, verdict: verdictOf(members) };
  });
}

export async function inspect(workspace: Workspace, settings: Settings): Promise<Inspection> {
  return (await inspectAll([workspace], settings))[0] as Inspection;
}
