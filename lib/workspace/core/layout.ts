// Where workspaces go, and whether a worktree is where one would expect it.
import { basename, dirname, join, resolve } from 'node:path';
import { readHead } from '../../git/head';
import type { Settings } from '../../state/settings';
import { expandHome, realPath, samePath } from '../../system/paths';
import { flat, type Project, type Workspace } from './model';

export const DEFAULT_DIR = '{root}/.claude/worktrees/{name}';

export function pathAsWritten(template: string, { root }: Project, name: string, branch: string): string {
  const values = { root, parent: dirname(root), repo: basename(root).replace(/(.)\.git$/, '$1'), name, branch };
  const filled = expandHome(template).replace(
    /\{(root|parent|repo|name|branch)\}/g,
    (_, key: keyof typeof values) => values[key],
  );
  return resolve(root, filled);
}

/** Links are resolved, but not one at the path itself. */
export function pathFromTemplate(template: string, project: Project, name: string, branch: string): string {
  const path = pathAsWritten(template, project, name, branch);
  return join(realPath(dirname(path)), basename(path));
}

/** Whether the workspace sits where `dir` or `approve.dirs` puts its branch. */
export async function isAtExpectedPath(workspace: Workspace, settings: Settings): Promise<boolean> {
  const [first] = workspace.members;
  const branch = first && (await readHead(first)).branch;
  if (!branch) return false;
  const { branchPrefix, dir = DEFAULT_DIR, approve } = settings;
  const names = [branch, ...(branch.startsWith(branchPrefix) ? [branch.slice(branchPrefix.length)] : [])];
  const dashed = (text: string) => text.replaceAll('/', '-');
  const paths = names.flatMap((name) => [
    pathFromTemplate(dir, workspace.project, flat(name), flat(branch)),
    ...approve.dirs.map((template) => pathFromTemplate(template, workspace.project, dashed(name), dashed(branch))),
  ]);
  return paths.some((path) => samePath(path, workspace.path));
}
