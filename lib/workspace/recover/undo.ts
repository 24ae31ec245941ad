// Takes back a creation that failed or was cut short.
import { basename, dirname, join } from 'node:path';
import { adminRoot, lockReason } from '../../git/admin';
import { resetIndex } from '../../git/checkout';
import { repositoryOf } from '../../git/discover';
import { gitDirOf } from '../../git/git-dir';
import { explicitLocation } from '../../git/run';
import { log } from '../../state/log';
import { DEFAULTS } from '../../state/settings';
import { stateHome } from '../../system/environment';
import { eraseTree, removeFile, removeIfEmpty, requireNoLink } from '../../system/erase';
import { describe } from '../../system/errors';
import { exists, namesIn, readText, renamePath } from '../../system/files';
import { isWithin, keyOf, samePath, upward } from '../../system/paths';
import { shellQuote } from '../../system/text';
import { deleteBranch } from '../core/branches';
import { identityOf, identityOfTop, isThere } from '../core/identity';
import { type CreateIntent, dropIntent, withRegistry } from '../core/intent';
import { isMissing, registeredAt, repaired, standalone, workspaceAt, workspaceOf } from '../core/locate';
import {
  folderStateDir,
  isNamed,
  memberFile,
  type Project,
  storeOf,
  type Workspace,
  workspaceFile,
} from '../core/model';
import { recordSeeded } from '../core/seeded';
import { occupant } from '../hold/holders';
import { creationPin } from '../hold/locks';
import { filesOf, forDeleting, inspect } from '../inspect/inspect';
import { mayHoldWork, verdictOf } from '../inspect/verdict';
import { readSetup, rootsOf, tearDownBegun } from '../prepare/commands';
import type { PrepareOptions } from '../prepare/job';
import { storedParts } from '../trash/entry';
import { putInTrash } from '../trash/put';
import { placeCaches, shed } from '../trash/shed';

/** Deletes admin dirs that nobody has used. Each is renamed first, so that git never sees one half deleted. */
function discardRegistrations(commonDir: string, gitDirs: string[]): void {
  const aside = join(storeOf(commonDir), 'discarded');
  eraseTree(commonDir, aside);
  for (const gitDir of gitDirs) {
    requireNoLink(commonDir, dirname(gitDir));
    renamePath(gitDir, aside);
    eraseTree(commonDir, aside);
  }
}

const isBeingMade = (gitDir: string, path: string) => lockReason(gitDir) === creationPin(keyOf(path));

/** Whether git had finished registering the worktree, and somebody has since worked in it. */
function wasUsed(gitDir: string, path: string): boolean {
  const isWhole = readText(join(gitDir, 'commondir')) && /[^0\s]/.test(readText(join(gitDir, 'HEAD')) ?? '');
  return !!isWhole && (exists(join(gitDir, 'index')) || namesIn(path).length > 1);
}

function isHalfRegistered(gitDir: string, path: string): boolean {
  if (lockReason(gitDir)) return isBeingMade(gitDir, path) && !exists(memberFile(gitDir)) && !wasUsed(gitDir, path);
  // Git writes the lock's reason first. Without one, it was killed just after it had made the folder.
  return basename(gitDir).startsWith(basename(path)) && namesIn(gitDir).every((name) => name === 'locked');
}

/** Deletes an admin dir that git was still writing, which can break every git command. It has no checked-out files. */
function dropHalfRegistered({ path, commonDir }: CreateIntent['members'][number]): Promise<void> {
  return withRegistry(commonDir, () => {
    const root = adminRoot(repositoryOf(commonDir));
    const halves = namesIn(root)
      .map((id) => join(root, id))
      .filter((gitDir) => isHalfRegistered(gitDir, path));
    const isOurs = (gitDir: string) =>
      gitDirOf(path) === gitDir || (!gitDirOf(path) && readText(join(path, '.git')) === '');
    if (halves.some(isOurs)) removeFile(path, join(path, '.git'));
    discardRegistrations(commonDir, halves);
  });
}

/** What the creation has made so far. The name must match too, since another workspace may have taken the path. */
function madeBy(project: Project, { path, name, isNew, members }: CreateIntent): Workspace[] {
  const isOurs = (workspace: Workspace) => workspace.record && isNamed(workspace, name);
  const whole = isNew ? workspaceAt(path) : undefined;
  if (whole && isOurs(whole) && samePath(whole.path, path)) return [whole];
  const made = members.flatMap(({ commonDir, path }) => registeredAt(commonDir, path) ?? []);
  const ours = made.filter((member) => isBeingMade(member.gitDir, member.path) || isOurs(workspaceOf(member)));
  return ours.reverse().map((member) => ({ ...standalone(member), project, name }));
}

/** Deletes a checkout that has nothing of its own. Unlike a move to the trash, this works on a disk that is full. */
async function discard(workspace: Workspace): Promise<void> {
  const identities = [identityOfTop(workspace), ...workspace.members.map(identityOf)];
  if (identities.map(isThere)[0]) eraseTree(dirname(workspace.path), workspace.path);
  else removeIfEmpty(dirname(workspace.path), workspace.path);
  for (const { repository, gitDir } of workspace.members.toReversed())
    await withRegistry(repository.commonDir, () => discardRegistrations(repository.commonDir, [gitDir]));
  if (workspace.record?.folder) eraseTree(stateHome(), workspace.stateDir);
}

/** The kinds of finding that are about files in the folder. */
const IN_FILES = new Set(['modified', 'deleted', 'untracked', 'ignored', 'unnamed', 'hidden']);

/**
 * Moves a half-made workspace to the trash for a day. After a crash, its files are judged like any others. After a
 * `failed` set-up they count as set-up's output, so they do not keep the entry from expiring.
 */
async function trashHalfMade(workspace: Workspace, failed?: PrepareOptions): Promise<void> {
  // Without an index, every checked-out file would look new. Carried changes are still staged where they came from.
  for (const { gitDir } of workspace.members.filter(({ gitDir }) => failed?.carry || !exists(join(gitDir, 'index')))) {
    removeFile(gitDir, join(gitDir, 'index.lock'));
    await resetIndex(explicitLocation(gitDir));
  }
  const inspection = await inspect(workspace, failed?.settings ?? DEFAULTS);
  const written = new Map<string, string[]>();
  for (const facts of inspection.members) {
    const { member, place, findings } = facts;
    facts.findings = findings.filter(({ kind }) => (failed ? !IN_FILES.has(kind) : kind !== 'deleted'));
    if (!failed) continue;
    const look = { ...forDeleting(member), nested: inspection.nested, keepsUnignored: true };
    const { files, caches } = await filesOf(workspace, member, failed.settings, look);
    // The caches go at once, as they may be what has filled the disk.
    const root = member?.path ?? workspace.path;
    shed(placeCaches(caches, root, root, place), workspace.path, 'its set-up failed');
    written.set(place, files);
  }
  const judged = { ...inspection, verdict: verdictOf(inspection.members) };
  // With nothing to keep, it needs no entry, and so no room on a full disk.
  if (failed && !mayHoldWork(judged.verdict) && [...written.values()].flat().length === 0) return discard(workspace);
  const { entry } = await putInTrash(judged, { keepBranches: true, shortLived: true });
  for (const { part, dir, tree } of storedParts(workspace.project, entry))
    recordSeeded(dir, tree, written.get(part.place) ?? [], 'set-up');
  failed?.say(`What was written during set-up is in the trash for a day: treekeep restore ${shellQuote(entry.id)}`);
}

/** `failed` is given by the process whose creation has just failed. Without it, this recovers from a crash. */
export async function undoCreation(project: Project, intent: CreateIntent, failed?: PrepareOptions): Promise<string> {
  const members = intent.members.filter(({ commonDir }) => exists(commonDir));
  for (const member of members.toReversed()) {
    await dropHalfRegistered(member);
    for (const dir of upward(member.path))
      if (isWithin(intent.path, dir) || (exists(dir) && !removeIfEmpty(dirname(intent.path), dir))) break;
  }
  for (const made of madeBy(project, intent)) {
    const workspace = await repaired(made);
    const held = occupant(workspace, undefined);
    if (held) throw held;
    await tearDownBegun(workspace);
    const hasRun = () => rootsOf(workspace).some((root) => readSetup(root)?.ran || readSetup(root)?.prepared);
    if (failed && (isMissing(workspace) || !hasRun())) await discard(workspace);
    else await trashHalfMade(workspace, failed);
  }
  if (intent.isNew) removeIfEmpty(dirname(intent.path), intent.path);
  const stateDir = folderStateDir(intent.path);
  if (!project.repository && !exists(workspaceFile(stateDir))) eraseTree(stateHome(), stateDir);
  for (const { commonDir, branch, from } of members)
    if (from)
      await deleteBranch(repositoryOf(commonDir), branch, from).catch((error) =>
        log('error', intent.path, `the branch ${branch} stays: ${describe(error)}`),
      );
  dropIntent(project, intent.name);
  return 'undone';
}
