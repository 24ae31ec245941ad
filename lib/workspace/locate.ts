// From a path or a project to workspaces, by reading files: no git process.
import { basename, join, resolve } from 'node:path';
import { isRegistered, linkedWorktrees, presenceOf } from '../git/admin';
import { type Checkout, checkoutAt, discover, isLinked, repositoryOf } from '../git/discover';
import { strayedTo } from '../git/strayed';
import { readRecord } from '../state/records';
import { describe, Refusal } from '../system/errors';
import { exists, namesIn } from '../system/files';
import { isMangled, isWithin, realPath, samePath, upward } from '../system/paths';
import { shellQuote } from '../system/text';
import {
  folderProject,
  folderStateDir,
  folderStates,
  isFolder,
  type Member,
  type MemberRecord,
  memberFile,
  ownDir,
  type Project,
  projectOf,
  type Workspace,
  type WorkspaceRecord,
  workspaceFile,
} from './model';

/** The worktree of a repository that is registered at `path`, whatever became of its folder. */
export function registeredAt(commonDir: string, path: string): Checkout | undefined {
  const checkout = checkoutAt(path);
  if (checkout?.repository.commonDir === commonDir && isLinked(checkout) && isRegistered(checkout)) return checkout;
  return linkedWorktrees(repositoryOf(commonDir)).find((worktree) => samePath(worktree.path, path));
}

const withRecord = (checkout: Checkout): Member => ({
  ...checkout,
  record: readRecord<MemberRecord>(memberFile(checkout.gitDir)),
});

function innerMembers(path: string, record?: WorkspaceRecord): Member[] {
  const found = record?.inner.flatMap((inner) => registeredAt(inner.commonDir, join(path, inner.path)) ?? []);
  return found?.map(withRecord) ?? [];
}

function folderWorkspace(stateDir: string): Workspace | undefined {
  const record = readRecord<WorkspaceRecord>(workspaceFile(stateDir));
  if (!record?.folder) return undefined;
  const { path, root } = record.folder;
  return {
    name: record.name,
    path,
    project: folderProject(root),
    stateDir,
    record,
    members: innerMembers(path, record),
  };
}

/** One worktree as a workspace by itself, whatever it belongs to. */
export function standalone(member: Member): Workspace {
  const { path, gitDir, repository } = member;
  return { name: basename(path), path, project: projectOf(repository), stateDir: ownDir(gitDir), members: [member] };
}

function ownerOf(member: Member, top: string): Workspace | undefined {
  // A missing parent can only be found through the repository that the member's own lies in.
  const above = () => discover(resolve(member.repository.path, '..'))?.repository.commonDir;
  const parent = (commonDir?: string) => (commonDir ? registeredAt(commonDir, top) : undefined);
  const owner =
    folderWorkspace(folderStateDir(top)) ?? workspaceOfMaybe(parent(checkoutAt(top)?.repository.commonDir ?? above()));
  return owner?.members.some(({ gitDir }) => gitDir === member.gitDir) ? owner : undefined;
}

const workspaceOfMaybe = (checkout?: Checkout) => checkout && workspaceOf(checkout);

/** Taken for deleted, such a worktree would have its admin dir moved from under it. */
function requireInPlace(checkout: Checkout): void {
  if (isMangled(checkout.path)) throw new Refusal('at a path that is no UTF-8', 'Rename it with `git worktree move`.');
  const place = strayedTo(checkout);
  if (!place) return;
  const repair = `git -C ${shellQuote(checkout.repository.path)} worktree repair ${shellQuote(place)}`;
  throw new Refusal(`now at ${place}`, `Tell git with \`${repair}\`.`);
}

/** The workspace that a linked worktree is, or is a member of. */
export function workspaceOf(checkout: Checkout): Workspace {
  try {
    requireInPlace(checkout);
    const member = withRecord(checkout);
    const alone = standalone(member);
    if (member.record?.top) return ownerOf(member, resolve(member.path, member.record.top)) ?? alone;
    const record = readRecord<WorkspaceRecord>(workspaceFile(alone.stateDir));
    return record
      ? { ...alone, name: record.name, record, members: [member, ...innerMembers(member.path, record)] }
      : alone;
  } catch (error) {
    return { ...standalone(checkout), problem: describe(error) };
  }
}

/** The workspace around `path`. A main checkout, a submodule and a copy of a worktree are none. */
export function workspaceAt(path: string): Workspace | undefined {
  const real = realPath(path);
  const found = discover(real);
  const top = found?.checkout;
  const below = (dir: string) => !top || !isWithin(top.path, dir);
  if (exists(folderStates())) {
    for (const dir of upward(real)) {
      const folder = below(dir) ? folderWorkspace(folderStateDir(dir)) : undefined;
      if (folder) return folder;
    }
  }
  // Discovery walks straight past a worktree that has lost its `.git` file or its folder.
  const around = found && below(real) ? linkedWorktrees(found.repository) : [];
  const passed = around.filter((worktree) => isWithin(real, worktree.path) && below(worktree.path));
  const innermost = passed.sort((a, b) => b.path.length - a.path.length)[0];
  return workspaceOfMaybe(innermost ?? (top && isLinked(top) && isRegistered(top) ? top : undefined));
}

/** Every workspace that has a worktree of the project, or was made from its folder. */
export function workspacesOf(project: Project): Workspace[] {
  if (project.repository) return linkedWorktrees(project.repository).map(workspaceOf);
  return namesIn(folderStates()).flatMap((key) => {
    try {
      const workspace = folderWorkspace(join(folderStates(), key));
      return workspace?.project.store === project.store ? workspace : [];
    } catch {
      return []; // It may be any folder's. Its members' repositories list it, with the problem.
    }
  });
}

/** The workspace as it is now, if it is still there. */
export function reload(workspace: Workspace): Workspace | undefined {
  if (isFolder(workspace)) return folderWorkspace(workspace.stateDir);
  const [top] = workspace.members;
  if (!top || !isRegistered(top)) return undefined;
  return top.record?.top ? workspace : workspaceOf(top);
}

/** Its folder was deleted, moved or is on a disk that is not mounted: these look alike. */
export function isMissing(workspace: Workspace): boolean {
  const [top] = workspace.members;
  return top && !isFolder(workspace) ? presenceOf(top) === 'missing' : !exists(workspace.path);
}
