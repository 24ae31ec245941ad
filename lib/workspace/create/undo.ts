// Takes back a creation that failed or was cut short.
import { join } from 'node:path';
import { adminRoot, lockReason } from '../../git/admin';
import { gitDirOf, repositoryOf } from '../../git/discover';
import { explicitSite, git } from '../../git/run';
import { DEFAULTS } from '../../state/settings';
import { exists, namesIn, readText, removeFile, removeIfEmpty } from '../../system/files';
import { keyOf, samePath } from '../../system/paths';
import { deleteBranch } from '../branches';
import { inspect } from '../inspect/inspect';
import { verdictOf } from '../inspect/verdict';
import { type CreateIntent, dropIntent, readIntent, withRegistry, writeIntent } from '../intent';
import { registeredAt, standalone, workspaceAt } from '../locate';
import { creationPin } from '../locks';
import { memberFile, type Project, type Workspace } from '../model';
import { occupant } from '../obstacles';
import { discardRegistration, discardUnused } from '../trash/empty';
import { putInTrash } from '../trash/put';

/** An admin dir that git was still writing can break every git command in the repository. No file was checked out. */
function dropHalfRegistered({ path, commonDir }: CreateIntent['members'][number]): Promise<void> {
  return withRegistry(commonDir, () => {
    const root = adminRoot(repositoryOf(commonDir));
    for (const gitDir of namesIn(root).map((id) => join(root, id))) {
      if (lockReason(gitDir) !== creationPin(keyOf(path)) || exists(memberFile(gitDir))) continue;
      const isOurs = namesIn(path).length === 1 && (gitDirOf(path) === gitDir || readText(join(path, '.git')) === '');
      if (isOurs) removeFile(join(path, '.git'));
      discardRegistration(gitDir);
    }
  });
}

function madeBy(project: Project, { path, name, isNew, members }: CreateIntent): Workspace[] {
  const whole = isNew ? workspaceAt(path) : undefined;
  if (whole?.record && samePath(whole.path, path)) return [whole];
  const made = members.flatMap(({ commonDir, path }) => registeredAt(commonDir, path) ?? []);
  const ours = made.filter(({ gitDir }) => exists(memberFile(gitDir))).reverse();
  return ours.map((member) => ({ ...standalone(member), project, name }));
}

async function trashHalfMade(workspace: Workspace) {
  const held = occupant(workspace, undefined);
  if (held) throw held;
  for (const { gitDir } of workspace.members.filter(({ gitDir }) => !exists(join(gitDir, 'index')))) {
    // With an index, the files that the checkout got to are told from any that somebody has added since.
    removeFile(join(gitDir, 'index.lock'));
    await git(explicitSite(gitDir), ['read-tree', 'HEAD']);
  }
  const inspection = await inspect(workspace, DEFAULTS);
  for (const facts of inspection.members) facts.findings = facts.findings.filter(({ kind }) => kind !== 'deleted');
  return putInTrash(
    { ...inspection, verdict: verdictOf(inspection.members) },
    { keepBranches: true, shortLived: true },
  );
}

/** `unseen`: nobody has been given the path. After a crash somebody may have worked there, so then it stays in the trash. */
export async function undoCreation(project: Project, intent: CreateIntent, unseen: boolean): Promise<string> {
  const members = intent.members.filter(({ commonDir }) => exists(commonDir));
  for (const member of members.toReversed()) {
    await dropHalfRegistered(member);
    if (member.path !== intent.path) removeIfEmpty(member.path);
  }
  for (const workspace of madeBy(project, intent)) {
    try {
      const { entry } = await trashHalfMade(workspace);
      if (unseen) await discardUnused(project, entry);
    } finally {
      // The removal has used the workspace's one intent file.
      if (!readIntent(project, intent.name)) writeIntent(project, intent);
    }
  }
  if (intent.isNew) removeIfEmpty(intent.path);
  for (const { commonDir, branch, from } of members)
    if (from) await deleteBranch(repositoryOf(commonDir), branch, from);
  dropIntent(project, intent.name);
  return 'undone';
}
