// Where workspaces go, and whether a worktree is where one would expect it.
import { basename, dirname, join, parse, resolve, sep } from 'node:path';
import { branchNow } from '../../git/head';
import type { Settings } from '../../state/settings';
import { orElse } from '../../system/errors';
import { namesIn, statOf } from '../../system/files';
import { expandHome, isWithin, realPath, samePath } from '../../system/paths';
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

const withRealParent = (path: string) => join(realPath(dirname(path)), basename(path));

/** Links are resolved, but not one at the path itself. */
export function pathFromTemplate(template: string, project: Project, name: string, branch: string): string {
  return withRealParent(pathAsWritten(template, project, name, branch));
}

/** A wildcard for the name or branch in a layout. It is NUL, because no real path can contain that. */
const ANY = '\0';

/** The folders in `dir` that one part of a layout stands for. No name begins with a dot. */
function foldersFor(dir: string, part: string): string[] {
  const [before = '', ...rest] = part.split(ANY);
  const after = rest.at(-1);
  if (after === undefined) return [join(dir, part)];
  const fits = (name: string) => name.startsWith(before) && name.endsWith(after) && /^[^.]/.test(between(name));
  const between = (name: string) => name.slice(before.length, name.length - after.length);
  return orElse(() => namesIn(realPath(dir)), []).flatMap((name) => (fits(name) ? join(dir, name) : []));
}

/** The folders that lie where `template` would put a workspace of some name. */
export function foldersMatching(template: string, project: Project): string[] {
  const path = pathAsWritten(template, project, ANY, ANY);
  const { root } = parse(path);
  const parts = path.slice(root.length).split(sep);
  const found = parts.reduce((dirs, part) => dirs.flatMap((dir) => foldersFor(dir, part)), [root]);
  return found.flatMap((one) => (orElse(() => statOf(one)?.isDirectory()) ? withRealParent(one) : []));
}

/** Whether `template` puts workspaces into a folder that is for this project's alone: in it, or named after it. */
export function isOwnPlace(template: string, project: Project): boolean {
  const folderFor = (root: string) =>
    dirname(`${pathAsWritten(template, { ...project, root }, ANY, ANY).split(ANY)[0]}-`);
  const folder = folderFor(project.root);
  return folder !== folderFor(`${project.root}-other`) && !isWithin(project.root, folder);
}

/** Whether the workspace sits where `dir` or `approve.dirs` puts its branch. */
export function isAtExpectedPath(workspace: Workspace, settings: Settings): boolean {
  const [first] = workspace.members;
  const branch = first && branchNow(first);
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
