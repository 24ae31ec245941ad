// Gathers the facts that a verdict is made from. It changes nothing.
import { join, relative } from 'node:path';
import { readConfig } from '../../git/config';
import { operationIn, usesReftable } from '../../git/head';
import { readRefs } from '../../git/refs';
import { explicitLocation, requireSafeDirectory } from '../../git/run';
import { startStatuses, strictStatus } from '../../git/status';
import { moduleDirs } from '../../git/submodules';
import type { Settings } from '../../state/settings';
import { describe, orElse } from '../../system/errors';
import { exists, readText } from '../../system/files';
import { groupBy, mapParallel, remembering, together } from '../../system/lists';
import { slashed } from '../../system/paths';
import { hasFolder, identityOf, identityOfTop } from '../core/identity';
import { isFolder, type Member, ownDir, type Workspace } from '../core/model';
import { originOf } from '../core/origin';
import { sourceTest } from '../core/seeded';
import { type CommitFacts, inspectCommits } from './commits';
import { type FileScope, inspectFiles } from './files';
import { findNested, hasWorkInGitDir, type Nested, nothingNested, unreadableReason } from './nested';
import { patternsOf, userRules } from './patterns';
import { type Cache, restoredIn } from './sort';
import { type Facts, type Finding, type Verdict, verdictOf, verdictOnWork } from './verdict';

export interface MemberFacts extends Facts, Partial<Omit<CommitFacts, 'branches'>> {
  /** None for the top of a plain folder. */
  member?: Member;
  branches: CommitFacts['branches'];
  caches?: Cache[];
}

export interface Inspection {
  workspace: Workspace;
  nested: Nested;
  /** Outer ones first. */
  members: MemberFacts[];
  verdict: Verdict;
  /** The verdict with the leftovers aside. */
  onWork: Verdict;
  /** The user's patterns of caches. */
  patterns: string[];
}

export const placeOf = (workspace: Workspace, path: string): string => slashed(relative(workspace.path, path));

export const commitFindings = (oids: string[]): Finding[] =>
  oids.map((oid) => ({ kind: 'commit', detail: oid.slice(0, 10) }));

/** The files of one member, or without `member`, those of a plain folder's top. Without `more.nested` the look is quick. */
export function filesOf(
  workspace: Workspace,
  member: Member | undefined,
  settings: Settings,
  more: Partial<FileScope>,
) {
  const root = member?.path ?? workspace.path;
  const dir = member ? ownDir(member.gitDir) : workspace.stateDir;
  return inspectFiles(member, {
    root,
    members: workspace.members.map(({ path }) => path),
    rules: userRules(patternsOf(workspace.project, settings), placeOf(workspace, root)),
    recorded: restoredIn(dir),
    sourceOf: sourceTest({ root, home: root, records: [dir], main: member?.repository.path, quick: !more.nested }),
    ...more,
  });
}

/** What must be added to a scope before any cache that it finds may be deleted. */
export const forDeleting = (member?: Member): Partial<FileScope> => ({
  opensShared: true,
  target: member && { repository: member.repository, target: originOf(member)?.target },
});

/** All that is left of a missing folder is its index. */
async function findingsInIndex(member: Member): Promise<Finding[]> {
  await requireSafeDirectory(member.repository);
  const entries = await strictStatus(explicitLocation(member.gitDir));
  return entries.flatMap(({ kind, path }) => (kind === 'staged' || kind === 'conflict' ? { kind, detail: path } : []));
}

/** The members of a repository are read together. If that fails, they are halved until the failure stands alone. */
async function readCommits(members: Member[]): Promise<[Member, Partial<MemberFacts>][]> {
  try {
    const results = members[0] ? await inspectCommits(members[0].repository, members) : [];
    return members.map((member, index) => [member, { ...results[index] }]);
  } catch (error) {
    if (members.length === 1) return members.map((member) => [member, { failures: [describe(error)] }]);
    const half = Math.ceil(members.length / 2);
    return [...(await readCommits(members.slice(0, half))), ...(await readCommits(members.slice(half)))];
  }
}

interface InspectOptions {
  /** Does not go inside the caches, so its result must not be used to remove or delete anything. */
  quick?: boolean;
  /** Tells the user's files in shared folders from the tool's. Without it, no cache may be deleted. */
  opensShared?: boolean;
  onDone?: () => void;
}

export async function inspectAll(workspaces: Workspace[], settings: Settings, options: InspectOptions = {}) {
  const { quick, opensShared, onDone } = options;
  const everyMember = workspaces.flatMap(({ members }) => members);
  const statusOf = startStatuses(everyMember.filter((one) => identityOf(one).is === 'present').map(({ path }) => path));
  const nestedIn = remembering((workspace: Workspace) =>
    !quick && identityOfTop(workspace).is === 'present' ? findNested(workspace.path) : nothingNested(),
  );

  /** All that is known of a member, or of a plain folder's top, but for its commits. */
  async function readFiles(workspace: Workspace, member?: Member): Promise<MemberFacts> {
    const place = placeOf(workspace, member?.path ?? workspace.path);
    const facts: MemberFacts = { member, place, findings: [], failures: [], branches: [] };
    try {
      if (hasFolder(workspace, member)) {
        const look = {
          status: member && (() => statusOf(member.path)),
          nested: quick ? undefined : nestedIn(workspace),
        };
        const more = opensShared ? { ...look, ...forDeleting(member) } : look;
        const { findings, caches, unreadable } = await filesOf(workspace, member, settings, more);
        Object.assign(facts, { findings, caches, failures: unreadable.slice(0, 1).map(unreadableReason) });
      } else if (member) facts.findings = await findingsInIndex(member);
      if (member) facts.findings.push(...(await inspectAdmin(member)));
    } catch (error) {
      facts.failures.push(describe(error));
    }
    onDone?.();
    return facts;
  }

  const placesIn = (workspace: Workspace) => [...(isFolder(workspace) ? [undefined] : []), ...workspace.members];
  const [byRepository, rows] = await together([
    mapParallel([...groupBy(everyMember, ({ repository }) => repository.commonDir).values()], readCommits),
    mapParallel(workspaces, async (workspace) => {
      return { workspace, files: await mapParallel(placesIn(workspace), (member) => readFiles(workspace, member)) };
    }),
  ]);
  const commitsOf = new Map(byRepository.flat());
  return rows.map(({ workspace, files }): Inspection => {
    const members = files.map((facts) => {
      const commits = facts.member && commitsOf.get(facts.member);
      const findings = [...facts.findings, ...commitFindings(commits?.unreachable ?? [])];
      const failures = new Set([workspace.problem ?? [], commits?.failures ?? [], facts.failures].flat());
      return { ...facts, ...commits, findings, failures: [...failures] };
    });
    const verdicts = { verdict: verdictOf(members), onWork: verdictOnWork(members) };
    // Patterns that cannot be read are among the failures already.
    const patterns = orElse(() => patternsOf(workspace.project, settings), []);
    return { workspace, nested: nestedIn(workspace), members, ...verdicts, patterns };
  });
}

export async function inspect(workspace: Workspace, settings: Settings, options?: InspectOptions): Promise<Inspection> {
  return (await inspectAll([workspace], settings, options))[0] as Inspection;
}

// The work in a worktree's admin dir, other than commits.

/** What git itself writes for a sparse checkout, and Codex for a worktree of its own. */
const NOT_WORK = /^(core\.(sparsecheckout|sparsecheckoutcone|bare|worktree)|index\.sparse)$/;

/** The keys that were set in this worktree. Those that git copied from the main checkout at the start do not count. */
async function ownSettings({ gitDir, repository, record }: Member): Promise<string[]> {
  const [file = '', mainFile = ''] = [gitDir, repository.commonDir].map((dir) => join(dir, 'config.worktree'));
  if ((readText(file) ?? '') === (record?.config ?? '') || !exists(file)) return [];
  const location = explicitLocation(gitDir);
  const copied = exists(mainFile) ? await readConfig(location, mainFile) : undefined;
  const own = [...(await readConfig(location, file))].filter(([key, value]) => copied?.get(key) !== value);
  return own.map(([key]) => key).filter((key) => !NOT_WORK.test(key));
}

async function ownRefs({ gitDir, repository }: Member): Promise<string[]> {
  if (!usesReftable(repository) && !exists(join(gitDir, 'refs', 'worktree'))) return [];
  return [...(await readRefs(explicitLocation(gitDir), 'refs/worktree')).keys()];
}

async function submodulesWithWork({ gitDir }: Member): Promise<string[]> {
  const found: string[] = [];
  for (const dir of moduleDirs(gitDir))
    if (await hasWorkInGitDir(dir)) found.push(relative(join(gitDir, 'modules'), dir));
  return found;
}

export async function inspectAdmin(member: Member): Promise<Finding[]> {
  const as = (kind: Finding['kind'], details: string[]) => details.map((detail) => ({ kind, detail }));
  const operation = await operationIn(member);
  return [
    ...as('operation', operation ? [operation] : []),
    ...as('ref', await ownRefs(member)),
    ...as('config', await ownSettings(member)),
    ...as('submodule', await submodulesWithWork(member)),
  ];
}
