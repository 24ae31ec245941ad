// Makes a workspace, or hands out the one that exists. The command, the hook, `run` and Pi all come here.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { linkedWorktrees } from '../git/admin';
import { isLinked, type Repository } from '../git/discover';
import { HEADS, occupiedBranch, requireOwnRefStore } from '../git/head';
import { committedLinkOut } from '../git/provenance';
import { requireGit } from '../git/run';
import { log } from '../state/log';
import { describe, Refusal } from '../system/errors';
import { isVacant } from '../system/files';
import { mapParallel, uniqueBy } from '../system/lists';
import { samePath } from '../system/paths';
import { interruptible } from '../system/spawn';
import { shellQuote } from '../system/text';
import { checkoutOn } from './core/branches';
import { identityOf, isGone } from './core/identity';
import { isAtExpectedPath, pathAsWritten, pathFromTemplate } from './core/layout';
import { isMissing, repaired, standalone, workspaceOf, workspacesOf } from './core/locate';
import { flat, isFolder, isManaged, isNamed, memberIn, type Project, projectOf, type Workspace } from './core/model';
import { noteProject } from './core/project';
import { build } from './create/build';
import { entryToContinue } from './create/continue';
import { type Created, type CreateOptions, type KnownSource, templateOf } from './create/options';
import { chooseBranch, leadsTo, planMember, readSource } from './create/plan';
import { requireOwnPullRequest } from './create/pull-request';
import { trackUpstreams } from './create/remote-branch';
import { repositoriesOf, type SourceRepository } from './create/repositories';
import { checkName } from './create/validate';
import { hold, isCaller, noteUse, occupant } from './hold/holders';
import { lockOf } from './hold/locks';
import { pinAutomatically } from './hold/pins';
import { atMostOne } from './lookup';
import { hideAgain } from './prepare/hide';
import { linkTop } from './prepare/links';
import { remindOfPrepare, setUpAgain } from './prepare/setup';
import { lockAndRecover, recoverProject } from './recover/recover';
import { removeWorkspace } from './remove';
import { restoreAny } from './restore';
import { type Entry, listEntries, readEntryOrRemnant } from './trash/entry';
import { makeRoomAt } from './trash/orphans';

export async function createWorkspace(project: Project, options: CreateOptions): Promise<Created> {
  const { name, settings, agent, say } = options;
  try {
    checkName(name, settings.branchPrefix);
    await requireGit();
    const sources = await repositoriesOf(project, settings, say);
    const repositories = sources.map(({ repository }) => repository);
    for (const repository of repositories) requireOwnRefStore(repository);
    if (options.typedPullRequest) await requireOwnPullRequest(project, options.typedPullRequest);
    noteProject(project);
    await recoverProject(project, say);
    await clearMissing(project, repositories, options);
    const create = (isBack?: boolean): Promise<Created | Entry> =>
      lockAndRecover(project, name, say, async () => {
        const created = await createLocked(project, sources, { ...options, isBack });
        if ('id' in created) return created;
        await trackUpstreams(created, say);
        if (agent) await hold(created.workspace, agent, 'working');
        const origins = created.plans.map(({ label }) => `; from ${label}`);
        log('create', created.workspace.path, created.action + origins.join(''));
        return created;
      });
    // A restore takes the name's mutex itself, so it happens between two attempts.
    let result = await create();
    while ('id' in result) result = await create(await bringBack(project, result, options));
    return result;
  } catch (error) {
    log('error', project.root, `${name} not created: ${describe(error)}`);
    throw error;
  }
}

/** Restores the name's task from the trash, and says whether that worked. */
async function bringBack(project: Project, entry: Entry, options: CreateOptions): Promise<boolean> {
  const { name, settings, say, agentFiles } = options;
  try {
    await restoreAny(project, entry, { settings, say, agentFiles, isBack: !options.skipSetup });
  } catch (error) {
    // If the entry has gone, another creation of the name has been quicker.
    if (readEntryOrRemnant(project, entry.id))
      say(`${name} goes on without its files, which stay in the trash: ${describe(error)}`);
    return false;
  }
  say(`Brought ${name} back from the trash, with its ${entry.remnant ? 'leftovers' : 'files'}.`);
  return true;
}

const alreadyExists = (name: string, what: string) =>
  new Refusal(`${name} exists already, as ${what}`, 'Use another name, or leave out --new.');

/** Returns an entry if that has to come back first. */
async function createLocked(
  project: Project,
  sources: SourceRepository[],
  options: CreateOptions,
): Promise<Created | Entry> {
  const { name, say } = options;
  const all = workspacesOf(project).filter((workspace) => workspace.project.store === project.store);
  const namesakes = all.filter((one) => (isManaged(one) || one.problem) && isNamed(one, name));
  const named = atMostOne(uniqueBy(namesakes, 'path'), name, 'path', 'Remove one of them, or use another name.');
  if (named) return reopen(named, sources, options);
  const { branch, known, meant } = await chooseBranch(sources, options);
  const layout = [templateOf(options), project, flat(name), flat(branch)] as const;
  const path = pathFromTemplate(...layout);
  const existing =
    all.find((workspace) => samePath(workspace.path, path)) ?? (await workspaceOnBranch(known, branch, options));
  if (existing) return reopen(existing, sources, options);
  // Only the fetch has shown whether the task is merged. A new name has no branch, and costs no look at the remnants.
  const mayGoOn = options.isBack === undefined && known.some(({ branches }) => branches.refs.has(HEADS + branch));
  const entry = mayGoOn && (await entryToContinue(project, branch, options));
  if (entry) return entry;
  // A link that came with a clone must not decide where we write. The user's own may.
  const link = committedLinkOut(project.root, dirname(pathAsWritten(...layout)));
  const hint = 'Set dir in your own settings to the path that you want.';
  if (link) throw new Refusal(`${link} is a committed link, and leads out of the project's files`, hint);
  if (!(await makeRoomAt(project, path)))
    throw new Refusal(`${path} exists and is not a worktree of this repository`, 'Move it aside, or use another name.');
  const plans = await mapParallel(known, (source) => planMember(source, branch, options, meant));
  const old = plans.find(({ kind }) => kind === 'branch' || kind === 'tip' || kind === 'remote');
  if (old && options.onlyNew) throw alreadyExists(name, old.label);
  if (old && old.kind !== 'remote' && options.base) say(`${name} goes on from ${old.label}, so the base is not used.`);
  for (const { repository } of sources) noteProject(projectOf(repository));
  const workspace = await build({ project, path, plans }, options);
  const trashed = listEntries(project).find((entry) => isNamed(entry, name));
  if (trashed)
    say(`An earlier ${name} is in the trash. To bring it back as well: treekeep restore ${shellQuote(trashed.id)}`);
  return { workspace, action: plans.some(({ kind }) => kind === 'tip') ? 'restored' : 'created', plans };
}

/** The workspace that already has the branch, if it may be handed out. */
async function workspaceOnBranch([first]: KnownSource[], branch: string, options: CreateOptions) {
  if (first?.place !== '' || !first.branches.refs.has(HEADS + branch)) return undefined;
  const checkout = await checkoutOn(first.repository, branch);
  if (!checkout || !isLinked(checkout)) return undefined;
  const workspace = workspaceOf(checkout);
  if (!options.agent || isManaged(workspace) || isAtExpectedPath(workspace, options.settings)) return workspace;
  const hint = 'Start the agent in that folder, or add its path to approve.dirs.';
  throw new Refusal(`the branch ${branch} is checked out in ${workspace.path}, which treekeep did not make`, hint);
}

/** Hands out a workspace that exists, and adds the members that it lacks. */
async function reopen(asFound: Workspace, sources: SourceRepository[], options: CreateOptions): Promise<Created> {
  const { name, agent, say } = options;
  const found = await repaired(asFound);
  const { project, path } = found;
  if (options.onlyNew) throw alreadyExists(name, path);
  const carryHint = 'Use another name, or leave out --carry.';
  if (options.carry) throw new Refusal(`work is carried only into a new workspace, and ${path} exists`, carryHint);
  if (found.problem) throw new Refusal(found.problem);
  const held = occupant(found, agent?.pid);
  if (held) throw new Refusal(`${path} is ${held.message}`, held.hint);
  // An adopted workspace has no member's record, and gets no further members.
  const isOwn = found.record && isNamed(found, name) && (isFolder(found) || found.members[0]?.record);
  const absent = isOwn ? sources.filter(({ repository }) => !memberIn(found, repository)) : [];
  const blocked = absent.filter(({ place }) => !isVacant(join(path, place)));
  for (const { place } of blocked)
    say(`${place} gets no worktree, since ${join(path, place)} exists. Move that aside and create again.`);
  const fresh = absent.filter((source) => !blocked.includes(source));
  const branch = found.members[0]?.record?.branch ?? options.settings.branchPrefix + flat(name);
  const plans = await mapParallel(fresh, async (source) => planMember(await readSource(source), branch, options));
  if (options.base && plans.length === 0) say(`${name} exists, so the base ${options.base} is not used.`);
  const workspace = plans.length > 0 ? await build({ project, path, plans, existing: found }, options) : found;
  const isLocked = workspace.members.some(({ gitDir }) => lockOf(gitDir).kind === 'foreign');
  // Any other worktree is pinned by the session that comes to hold it, and only for that long.
  if (isManaged(workspace) && !isLocked) await pinAutomatically(workspace, (pid) => isCaller(pid, agent?.pid));
  noteUse(workspace);
  if (isManaged(workspace)) await hideAgain(path);
  if (plans.length === 0) await linkTop(workspace, options);
  if (options.setup || (options.isBack && !options.skipSetup))
    await interruptible(() => setUpAgain(workspace, options));
  else remindOfPrepare(workspace, say);
  return { workspace, action: options.isBack ? 'restored' : 'existing', plans };
}

/** A worktree whose folder is gone still occupies its name and branch, so it goes to the trash. The branch stays. */
export async function clearMissing(project: Project, repositories: Repository[], options: CreateOptions) {
  const { settings, say, agent } = options;
  for (const absent of await missingInTheWay(project, repositories, options)) {
    // Another process may have made the name anew while we waited for the mutex.
    const keepIf = ({ workspace }: { workspace: Workspace }) =>
      isMissing(workspace) ? undefined : new Refusal('it is there again');
    const removal = await removeWorkspace(absent, { settings, say, asker: agent?.pid, keepBranches: true, keepIf });
    const was = existsSync(absent.path) ? 'empty' : 'missing';
    if (removal.outcome === 'trashed')
      say(`The folder ${absent.path} was ${was}; git's records of it are now in the trash.`);
    if (removal.outcome === 'kept' && isMissing(absent))
      throw new Refusal(`the folder ${absent.path} is missing, and it is ${removal.why.message}`, removal.why.hint);
  }
}

async function missingInTheWay(project: Project, repositories: Repository[], options: CreateOptions) {
  const { name } = options;
  // A plain folder is known by its record alone once git has forgotten its members.
  const folders = project.repository ? [] : workspacesOf(project).filter((one) => isNamed(one, name));
  const inTheWay = new Map(folders.filter(isMissing).map((one) => [one.path, one]));
  const worktrees = repositories.flatMap(linkedWorktrees);
  // A server may have written its caches where the folder was deleted. Without them it is missing again.
  for (const owner of worktrees.filter(({ path }) => !existsSync(join(path, '.git'))).map(workspaceOf))
    if (owner.problem && isManaged(owner) && isNamed(owner, name)) await makeRoomAt(project, owner.path);
  const missing = worktrees.filter((checkout) => isGone(identityOf(checkout)));
  for (const checkout of missing) {
    const owner = workspaceOf(checkout);
    const branch = await occupiedBranch(checkout);
    if (!isNamed(owner, name) && !(branch && (await leadsTo(options, checkout.repository, branch)))) continue;
    const member = owner.members.find(({ gitDir }) => gitDir === checkout.gitDir) ?? checkout;
    const absent = isMissing(owner) ? owner : { ...standalone(member), project: owner.project, name: owner.name };
    inTheWay.set(absent.path, absent);
  }
  return [...inTheWay.values()];
}

/** Whether the workspace was there before, in its place or in the trash. */
export const wasFound = ({ action, plans }: Created): boolean => action === 'existing' || plans.length === 0;

/** For people: what each new member is on, and where that came from. */
export function createdLines({ workspace, action, plans }: Created): string[] {
  if (plans.length === 0 && action === 'existing') return [`Reopened ${workspace.name}.`];
  return plans.map(
    ({ place, origin, label }) => `Created ${place || workspace.name} on ${origin.branch}, from ${label}.`,
  );
}
