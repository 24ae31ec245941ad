// From what a person typed to one workspace or trash entry.
import { resolve } from 'node:path';
import { occupiedBranch } from '../git/head';
import { Refusal } from '../system/errors';
import { expandHome, isWithin, realPath, samePath } from '../system/paths';
import { closest } from '../system/suggest';
import { workspaceAt, workspacesOf } from './locate';
import { flat, type Project, type Say, type Workspace } from './model';
import { knownProjects, projectAt } from './project';
import { type Entry, listEntries } from './trash/entry';

export const looksLikePath = (text: string): boolean => /^(\.\.?|~)($|[/\\])|^[/\\]|^\w:[/\\]/.test(text);
const pathOf = (cwd: string, text: string) => realPath(resolve(cwd, expandHome(text)));

function notFound(what: string, text: string, names: string[], see: string): Refusal {
  const near = closest(text, names);
  return new Refusal(`there is no ${what} ${text}`, near ? `Did you mean ${near}?` : `See \`treekeep ${see}\`.`);
}

function ambiguous(text: string, candidates: string[], by: string): Refusal {
  return new Refusal(`${text} could mean ${candidates.join(' or ')}`, `Give its ${by}.`);
}

/** By name or path, else by branch. A path must be the top of a workspace or member, but `.` is the one around it. */
export async function findWorkspace(cwd: string, text: string): Promise<Workspace> {
  const path = pathOf(cwd, text);
  const around = workspaceAt(path);
  const isTop = around && (path === cwd || [around, ...around.members].some((top) => samePath(top.path, path)));
  const all = looksLikePath(text) ? [] : workspacesOf(projectAt(cwd));
  const found = [...all.filter(({ name }) => flat(name) === flat(text)), ...(around && isTop ? [around] : [])];
  for (const workspace of found.length > 0 ? [] : all) {
    if (workspace.members[0] && (await occupiedBranch(workspace.members[0])) === text) found.push(workspace);
  }
  const [first, ...more] = new Map(found.map((workspace) => [workspace.path, workspace])).values();
  if (first && more.length === 0) return first;
  if (first)
    throw ambiguous(
      text,
      [first, ...more].map(({ path }) => path),
      'path',
    );
  throw notFound(
    looksLikePath(text) ? 'linked worktree or workspace at' : 'workspace',
    text,
    all.map(({ name }) => name),
    'list',
  );
}

/** By id, else all that had this name or path, newest first. */
function entriesFor(project: Project, cwd: string, text: string, say: Say): Entry[] {
  const all = listEntries(project, say);
  const byId = all.filter(({ id }) => id === text);
  if (byId.length > 0) return byId;
  return all.filter(({ name, path }) => flat(name) === flat(text) || samePath(path, pathOf(cwd, text)));
}

/** Whose trash is meant. From a member's repository, that may be the trash of the folder around it. */
export function projectWithEntry(project: Project, cwd: string, text: string): Project {
  const hasEntry = (one: Project) =>
    entriesFor(one, cwd, text, () => {}).some(({ parts }) =>
      parts.some(({ commonDir }) => commonDir === project.repository?.commonDir),
    );
  const around = () => knownProjects().filter(({ root }) => isWithin(project.root, root));
  return hasEntry(project) ? project : (around().find(hasEntry) ?? project);
}

export function findEntry(project: Project, cwd: string, text: string, say: Say): Entry {
  const [first, ...more] = entriesFor(project, cwd, text, say);
  if (first && more.length === 0) return first;
  if (first)
    throw ambiguous(
      text,
      [first, ...more].map(({ id }) => id),
      'id; the first is the newest',
    );
  throw notFound(
    'trash entry',
    text,
    listEntries(project, () => {}).map(({ name }) => name),
    'trash',
  );
}
