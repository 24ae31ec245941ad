// What the commands that act on workspaces begin with.
import { orElse, Refusal } from '../system/errors';
import { uniqueBy } from '../system/lists';
import { SYSTEM } from '../system/platform';
import type { Project, Workspace } from '../workspace/core/model';
import { isProject, knownProjects, noteProject, projectAt } from '../workspace/core/project';
import { findWorkspace, projectWithEntry } from '../workspace/lookup';
import { recoverProject } from '../workspace/recover/recover';
import type { Invocation } from './command';

export function requireProject(project: Project): Project {
  if (isProject(project)) return project;
  throw new Refusal(
    `${project.root} is not a git repository, and no workspace was made from it`,
    'Change to one, or give -C DIR; `treekeep list --all` shows those in use.',
  );
}

/** The current project, with what a crash left in it recovered. */
export async function currentProject(call: Invocation): Promise<Project> {
  const project = requireProject(projectAt(call.cwd));
  await recoverProject(project, call.status);
  return project;
}

/** Acts in the current project, or with `--all` in every one. Then a failure is reported, and stops no other. */
export async function inEachProject<T>(call: Invocation, action: (project: Project) => Promise<T>): Promise<T[]> {
  if (!call.has('all')) return [await action(await currentProject(call))];
  const all = [...knownProjects(call.fail), ...orElse(() => [projectAt(call.cwd)], []).filter(isProject)];
  const projects = uniqueBy(all, 'store');
  for (const project of projects) await recoverProject(project, call.status);
  const results: T[] = [];
  for (const project of projects)
    await action(project).then(
      (result) => results.push(result),
      (error) => call.fail(project.root, error),
    );
  return results;
}

/** The workspace that the first operand names. */
export async function namedWorkspace(call: Invocation): Promise<Workspace> {
  await recoverProject(projectAt(call.cwd), call.status);
  const workspace = await findWorkspace(call.cwd, call.operands[0] ?? '.');
  noteProject(workspace.project);
  return workspace;
}

/** The workspaces that the operands name, each once. All are looked up first, as acting on one may change a name. */
export async function namedWorkspaces(call: Invocation): Promise<Workspace[]> {
  await recoverProject(projectAt(call.cwd), call.status);
  const found: Workspace[] = [];
  for (const text of new Set(call.operands)) {
    const workspace = await findWorkspace(call.cwd, text).catch((error) => call.fail(text, error));
    if (workspace) found.push(workspace);
  }
  for (const { project } of found) noteProject(project);
  return uniqueBy(found, 'path');
}

/** The project whose trash `text` is to be looked up in. */
export async function projectOfEntry(call: Invocation, text: string, { around = false } = {}): Promise<Project> {
  const here = projectAt(call.cwd);
  await recoverProject(here, call.status);
  const project = projectWithEntry(call.cwd, text, around);
  if (project.store !== here.store) await recoverProject(project, call.status);
  return project;
}

/** Windows cannot move a folder that a process is in, and elsewhere its path would stop meaning anything. */
export const leaveFolder = (): void => process.chdir(SYSTEM.rootFolder);
