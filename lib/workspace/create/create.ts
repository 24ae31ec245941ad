// Makes or reopens the workspace of a name.
import { join } from 'node:path';
import { repairLink } from '../../git/admin';
import { readConfig } from '../../git/config';
import { isLinked } from '../../git/discover';
import { requireGit } from '../../git/run';
import { log } from '../../state/log';
import { describe, Refusal } from '../../system/errors';
import { exists, namesIn, statOf } from '../../system/files';
import { mapParallel, together } from '../../system/parallel';
import { samePath } from '../../system/paths';
import { interruptible } from '../../system/spawn';
import { shellQuote } from '../../system/text';
import { checkoutOn } from '../branches';
import { type Agent, hold, isCaller, markUsed } from '../holders';
import { readBranches } from '../inspect/targets';
import { workspaceOf, workspacesOf } from '../locate';
import { lockOf } from '../locks';
import { flat, isManaged, type Project, projectOf, type Workspace } from '../model';
import { occupant } from '../obstacles';
import { pinAutomatically } from '../pins';
import { CLAUDE_DIR, isAtExpectedPlace, placeAsWritten, placeFrom } from '../places';
import { noteProject } from '../project';
import { recoverProject, withWorkspace } from '../recover';
import { setUp } from '../setup/setup';
import { stationsOf } from '../setup/stations';
import { listEntries } from '../trash/entry';
import { build } from './build';
import { clearGhosts } from './ghosts';
import { linkTop } from './links';
import { checkName } from './names';
import { requireHonestPlace } from './place-check';
import { chooseBranch, type KnownSource, type MemberPlan, type Order, planMember } from './plan';
import { type Source, sourcesOf } from './sources';

export interface CreateOptions extends Order {
  /** Becomes a holder. An agent is not sent into a hand-made worktree at an unexpected place. */
  agent?: Agent;
  /** Fails if the name has a workspace, a branch or a saved tip. */
  onlyNew?: boolean;
  /** Where workspaces go if the `dir` setting is silent. */
  defaultDir?: string;
}

export interface Created {
  workspace: Workspace;
  action: 'created' | 'existing' | 'restored';
  /** The members that were made now. */
  plans: MemberPlan[];
}

const alreadyExists = (name: string, what: string) =>
  new Refusal(`${name} exists already, as ${what}`, 'Use another name, or leave out --new.');

const withBranches = (sources: Source[]): Promise<KnownSource[]> =>
  mapParallel(sources, async (source) => {
    const [branches, config] = await together([readBranches(source.repository), readConfig(source.repository)]);
    return { ...source, branches, config };
  });

const isVacant = (path: string) => (statOf(path)?.isDirectory() ? namesIn(path).length === 0 : !exists(path));

function requireVacant(path: string): void {
  if (isVacant(path)) return;
  throw new Refusal(`${path} exists and is no worktree of this repository`, 'Move it aside, or use another name.');
}

/** The workspace that already has the branch, if it may be handed out. */
async function workspaceOnBranch([first]: KnownSource[], branch: string, options: CreateOptions) {
  const checkout = first?.branches.refs.has(`refs/heads/${branch}`) && (await checkoutOn(first.repository, branch));
  if (!first || !checkout || !isLinked(checkout)) return undefined;
  const workspace = workspaceOf(checkout);
  if (first.place !== '') return undefined;
  if (!options.agent || isManaged(workspace) || (await isAtExpectedPlace(workspace, options.settings)))
    return workspace;
  const hint = 'Start the agent in that folder, or add its place to approve.dirs.';
  throw new Refusal(`the branch ${branch} is checked out in ${workspace.path}, which treekeep did not make`, hint);
}

async function reopen(found: Workspace, sources: Source[], options: CreateOptions): Promise<Created> {
  const { name, agent } = options;
  if (options.onlyNew) throw alreadyExists(name, found.path);
  if (options.carry)
    throw new Refusal(
      `work is carried only into a new workspace, and ${found.path} exists`,
      'Use another name, or leave out --carry.',
    );
  if (found.problem) throw new Refusal(found.problem);
  const held = occupant(found, agent?.pid);
  if (held) throw new Refusal(`${found.path} is ${held.message}`, held.hint);
  found.members.forEach(repairLink);
  const has = ({ repository }: Source) =>
    found.members.some((member) => member.repository.commonDir === repository.commonDir);
  const isOwn = found.record && flat(found.name) === flat(name);
  const absent = isOwn ? sources.filter((source) => !has(source)) : [];
  const blocked = absent.filter(({ place }) => !isVacant(join(found.path, place)));
  for (const { place } of blocked)
    options.say(
      `${place} gets no worktree, since ${join(found.path, place)} exists. Move that aside and create again.`,
    );
  const fresh = await withBranches(absent.filter((source) => !blocked.includes(source)));
  const branch = found.members[0]?.record?.branch ?? options.settings.branchPrefix + flat(name);
  const plans = await mapParallel(fresh, (source) => planMember(source, branch, options));
  const workspace = plans.length > 0 ? await build(found.project, options, found.path, plans, found) : found;
  const isLocked = workspace.members.some(({ gitDir }) => lockOf(gitDir).kind === 'foreign');
  // Any other worktree is pinned by the session that comes to hold it, and only for that long.
  if (isManaged(workspace) && !isLocked) await pinAutomatically(workspace, (pid) => isCaller(pid, agent?.pid));
  markUsed(workspace);
  if (plans.length === 0) await linkTop(workspace, options);
  if (options.setup) await interruptible(() => setUp(workspace, stationsOf(workspace), options));
  return { workspace, action: 'existing', plans };
}

async function createLocked(project: Project, sources: Source[], options: CreateOptions): Promise<Created> {
  const { name, settings, say } = options;
  const all = workspacesOf(project).filter((workspace) => workspace.project.store === project.store);
  const named = all.find((workspace) => isManaged(workspace) && flat(workspace.name) === flat(name));
  if (named) return reopen(named, sources, options);
  const known = await withBranches(sources);
  const branch = await chooseBranch(known, options);
  const place = [settings.dir ?? options.defaultDir ?? CLAUDE_DIR, project, flat(name), flat(branch)] as const;
  const path = placeFrom(...place);
  const existing =
    all.find((workspace) => samePath(workspace.path, path)) ?? (await workspaceOnBranch(known, branch, options));
  if (existing) return reopen(existing, sources, options);
  await requireHonestPlace(project, placeAsWritten(...place));
  requireVacant(path);
  const plans = await mapParallel(known, (source) => planMember(source, branch, options));
  const reused = plans.find(({ kind }) => kind === 'branch' || kind === 'tip');
  if (reused && options.onlyNew)
    throw alreadyExists(name, reused.kind === 'tip' ? reused.label : `the branch ${branch}`);
  if (reused && options.base) say(`${name} goes on from ${reused.label}, so the base ${options.base} is not used.`);
  for (const { repository } of sources) noteProject(projectOf(repository));
  const workspace = await build(project, options, path, plans);
  const trashed = listEntries(project, () => {}).find((entry) => flat(entry.name) === flat(name));
  if (trashed)
    say(`An earlier ${name} is in the trash. To bring it back as well: treekeep restore ${shellQuote(trashed.id)}`);
  return { workspace, action: plans.some(({ kind }) => kind === 'tip') ? 'restored' : 'created', plans };
}

export async function createWorkspace(project: Project, options: CreateOptions): Promise<Created> {
  const { name, settings, agent, say } = options;
  try {
    checkName(name, settings.branchPrefix);
    await requireGit();
    const sources = await sourcesOf(project, settings, say);
    noteProject(project);
    await recoverProject(project, say);
    await clearGhosts(project, sources, options);
    return await withWorkspace(project, name, say, async () => {
      const created = await createLocked(project, sources, options);
      // A workspace that was found by its branch has another name, and so another mutex.
      if (agent) await hold(created.workspace, agent, 'working');
      log(
        'create',
        created.workspace.path,
        `${created.action}${created.plans.map(({ label }) => `; from ${label}`).join('')}`,
      );
      return created;
    });
  } catch (error) {
    log('error', project.root, `${name} not created: ${describe(error)}`);
    throw error;
  }
}

/** For people: what each new member is on, and where that came from. */
export function createdLines({ workspace, plans }: Created): string[] {
  if (plans.length === 0) return [`Reopened ${workspace.name}.`];
  return plans.map(
    ({ place, origin, label }) => `Created ${place || workspace.name} on ${origin.branch}, from ${label}.`,
  );
}
