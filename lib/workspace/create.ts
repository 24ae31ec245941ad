import { isLinked } from '../git/discover';
import { requireOwnRefStore } from '../git/head';
import { requireGit } from '../git/run';
import { log } from '../state/log';
import { describe, Refusal } from '../system/errors';
import { uniqueBy } from '../system/lists';
import { mapParallel } from '../system/parallel';
import { samePath } from '../system/paths';
import { shellQuote } from '../system/text';
import { checkoutOn } from './core/branches';
import { DEFAULT_DIR, isAtExpectedPath, pathAsWritten, pathFromTemplate } from './core/layout';
import { workspaceOf, workspacesOf } from './core/locate';
import { flat, isManaged, type Project, projectOf, type Workspace } from './core/model';
import { noteProject } from './core/project';
import { build } from './create/build';
import { clearMissing } from './create/ghosts';
import { requireNoCommittedLink } from './create/place-check';
import { chooseBranch, type KnownSource, type MemberPlan, type Order, planMember } from './create/plan';
import { requireOwnPullRequest } from './create/pull-request';
import { alreadyExists, isVacant, reopen, withBranches } from './create/reopen';
import { repositoriesOf, type SourceRepository } from './create/repositories';
import { checkName } from './create/validate';
import { type Agent, hold } from './hold/holders';
import { atMostOne } from './lookup';
import { lockAndRecover, recoverProject } from './recover/recover';
import { listEntries } from './trash/entry';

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
  if (!options.agent || isManaged(workspace) || (await isAtExpectedPath(workspace, options.settings))) return workspace;
  const hint = 'Start the agent in that folder, or add its place to approve.dirs.';
  throw new Refusal(`the branch ${branch} is checked out in ${workspace.path}, which treekeep did not make`, hint);
}

async function createLocked(project: Project, sources: SourceRepository[], options: CreateOptions): Promise<Created> {
  const { name, settings, say } = options;
  const all = workspacesOf(project).filter((workspace) => workspace.project.store === project.store);
  const namesakes = all.filter((one) => (isManaged(one) || one.problem) && flat(one.name) === flat(name));
  const named = atMostOne(uniqueBy(namesakes, 'path'), name, 'path', 'Remove one of them, or use another name.');
  if (named) return reopen(named, sources, options);
  const known = await withBranches(sources);
  const branch = await chooseBranch(known, options);
  const place = [settings.dir ?? options.defaultDir ?? DEFAULT_DIR, project, flat(name), flat(branch)] as const;
  const path = pathFromTemplate(...place);
  const existing =
    all.find((workspace) => samePath(workspace.path, path)) ?? (await workspaceOnBranch(known, branch, options));
  if (existing) return reopen(existing, sources, options);
  requireNoCommittedLink(project, pathAsWritten(...place));
  requireVacant(path);
  const plans = await mapParallel(known, (source) => planMember(source, branch, options));
  const reused = plans.find(({ kind }) => kind === 'branch' || kind === 'tip');
  if (reused && options.onlyNew)
    throw alreadyExists(name, reused.kind === 'tip' ? reused.label : `the branch ${branch}`);
  if (reused && options.base) say(`${name} goes on from ${reused.label}, so the base ${options.base} is not used.`);
  for (const { repository } of sources) noteProject(projectOf(repository));
  const workspace = await build(project, options, path, plans);
  const trashed = listEntries(project).find((entry) => flat(entry.name) === flat(name));
  if (trashed)
    say(`An earlier ${name} is in the trash. To bring it back as well: treekeep restore ${shellQuote(trashed.id)}`);
  return { workspace, action: plans.some(({ kind }) => kind === 'tip') ? 'restored' : 'created', plans };
}

export async function createWorkspace(project: Project, options: CreateOptions): Promise<Created> {
  const { name, settings, agent, say } = options;
  try {
    checkName(name, settings.branchPrefix);
    await requireGit();
    const sources = await repositoriesOf(project, settings, say);
    for (const { repository } of sources) requireOwnRefStore(repository);
    if (options.typedPullRequest) await requireOwnPullRequest(project, options.typedPullRequest);
    noteProject(project);
    await recoverProject(project, say);
    await clearMissing(project, sources, options);
    return await lockAndRecover(project, name, say, async () => {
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
