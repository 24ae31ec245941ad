// Is this folder that worktree? Whoever runs teardown in a folder, moves it or deletes it asks here first.
import { existsSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { dotGitContent, gitdirContent, isRegistered, linkedWorktrees, usesRelativePaths } from '../../git/admin';
import { type Checkout, checkoutAround } from '../../git/discover';
import { commonDirOf, gitDirOf, hasValidHead, readLine } from '../../git/git-dir';
import { hasIndexedFile } from '../../git/index-file';
import { folderInRepository, movedTo } from '../../git/moved';
import { RefusedByGit, requireOwner } from '../../git/provenance';
import { explicitLocation, requireSafeDirectory } from '../../git/run';
import { allKnown } from '../../state/known';
import { log } from '../../state/log';
import { causeOf, hintOf, orElse, Refusal } from '../../system/errors';
import { exists, namesIn, statOf } from '../../system/files';
import { isMangled, isWithin, realPath, samePath } from '../../system/paths';
import { shellQuote } from '../../system/text';
import { writeAtomic } from '../../system/write';
import { isFolder, ownDir, type Workspace, workspaceFile } from './model';
import { whyMaybeAway } from './sightings';

/**
 * `present` is the only yes. `missing`: the folder was deleted. `away`: it is not here, but may be on a disk that is not
 * mounted, or out of this container's sight. `broken`: it or git's files about it are damaged, or it was moved.
 * `foreign`: what is there belongs to another repository or user.
 */
export type Identity = { is: 'present' } | { is: 'missing' } | { is: 'away' | 'broken' | 'foreign'; why: Refusal };

function not(is: 'away' | 'broken' | 'foreign', cause: string, hint?: string): Identity {
  return { is, why: new Refusal(cause, hint) };
}

const EMPTY = not('away', 'its folder is empty: its disk may be away');

function absent(path: string, root: string, stateDir: string): Identity {
  const doubt = whyMaybeAway(path, root, stateDir);
  return doubt ? not('away', doubt) : { is: 'missing' };
}

const writing = (text: string, file: string) => `printf '%s\\n' ${shellQuote(text.trim())} > ${shellQuote(file)}`;

/** The admin dir of another repository that `.git` leads to, and that registers the folder under the same id. */
function originalOf({ path, gitDir }: Checkout): string | undefined {
  const named = orElse(() => gitDirOf(path));
  const isTwin = named && !samePath(named, gitDir) && basename(named) === basename(gitDir);
  return isTwin && isRegistered({ path, gitDir: named }) ? named : undefined;
}

/** For a folder whose `.git` does not tell: another repository that registers it too, as a copy and its original do. */
function rivalFor({ path, gitDir, repository }: Checkout): string | undefined {
  if (isWithin(path, repository.path)) return undefined;
  const others = [checkoutAround(dirname(path))?.repository, ...allKnown()].flatMap((one) => one?.commonDir ?? []);
  const registers = (commonDir: string) =>
    isRegistered({ path, gitDir: join(commonDir, 'worktrees', basename(gitDir)) });
  return others.find((commonDir) => !samePath(realPath(commonDir), repository.commonDir) && registers(commonDir));
}

/** The command that connects the worktree with its folder, or with the one that it has `moved` to. */
function repair({ path, gitDir, repository }: Checkout, moved?: string): string {
  const words = ['git', '-C', repository.path, 'worktree', 'repair', ...(moved ? [moved] : [])];
  if (!linkedWorktrees(repository).some(originalOf)) return `\`${words.map(shellQuote).join(' ')}\``;
  // In a copy of a repository, git would take the original's worktrees from it.
  const folder = moved ?? path;
  const there = writing(dotGitContent(folder, gitDir, false), join(folder, '.git'));
  return `\`${there} && ${writing(gitdirContent(folder, gitDir, false), join(gitDir, 'gitdir'))}\``;
}

/** For a folder whose `.git` leads to another git dir, `named`, which exists. */
function whoseElse(checkout: Checkout, named: string): Identity {
  const { path, gitDir } = checkout;
  if (!originalOf(checkout)) {
    const hint = `If it is still this worktree, move its .git away and run ${repair(checkout)}.`;
    return not('foreign', `${path} is now a checkout of ${named}`, `${hint} If not, move the folder away.`);
  }
  const copy = folderInRepository(checkout, (other) => samePath(other, named));
  const hint = copy ? `To connect its copy: ${repair(checkout, copy)}` : `To forget it in this copy, delete ${gitDir}.`;
  return not('foreign', `${path} belongs to ${dirname(dirname(named))}, of which this repository is a copy`, hint);
}

/** For a folder whose `.git` leads back to its admin dir. */
function howWhole({ path, gitDir, repository }: Checkout): Identity {
  const [head, common] = [join(gitDir, 'HEAD'), join(gitDir, 'commondir')];
  const commonDir = commonDirOf(gitDir);
  if (!commonDir && !hasValidHead(gitDir))
    return not('broken', `${head} is damaged`, `Name its branch with \`${writing('ref: refs/heads/BRANCH', head)}\`.`);
  if (!samePath(commonDir ?? '', repository.commonDir))
    return not('broken', `${common} is damaged`, `Fix it with \`${writing('../..', common)}\`.`);
  requireOwner(path, gitDir);
  return { is: 'present' };
}

function examine(checkout: Checkout): Identity {
  const { path, gitDir, repository } = checkout;
  if (path === gitDir) {
    // This throws if it is only unreadable.
    readLine(join(gitDir, 'gitdir'));
    const fix = writing('FOLDER/.git', join(gitDir, 'gitdir'));
    return not('broken', `${join(gitDir, 'gitdir')} is damaged`, `Name the worktree's folder with \`${fix}\`.`);
  }
  if (isMangled(path)) return not('broken', 'at a path that is not UTF-8', 'Rename it with `git worktree move`.');
  const stat = statOf(path);
  if (!stat?.isDirectory()) {
    const moved = movedTo(checkout);
    if (moved) return not('broken', `now at ${moved}`, `Tell git with ${repair(checkout, moved)}.`);
    if (!stat) return absent(path, repository.path, ownDir(gitDir));
    if (!existsSync(path)) return not('away', 'replaced by a link that leads nowhere: its disk may be away');
    return not('foreign', `${path} has been replaced by a file or link`, 'Move that away.');
  }
  const named = gitDirOf(path);
  if (named && samePath(named, gitDir)) return howWhole(checkout);
  if (named && exists(named)) return whoseElse(checkout, named);
  if (namesIn(path).length === 0) return EMPTY;
  const rival = rivalFor(checkout);
  if (rival) {
    const hint = 'One repository is a copy of the other: run `git worktree repair` in the original only.';
    return not('foreign', `${path} has no valid .git, and ${rival} registers it too`, hint);
  }
  const dotGit = statOf(join(path, '.git'));
  const first = dotGit && !dotGit.isFile() ? 'move that away and ' : '';
  const hint = `If the folder is this worktree, ${first}run ${repair(checkout)}. If not, move the folder away.`;
  const fault = named ? `names ${named}, which does not exist` : `is ${dotGit ? 'damaged' : 'gone'}`;
  return not('broken', `${join(path, '.git')} ${fault}`, hint);
}

/** It reads files, and never throws. */
export function identityOf(checkout: Checkout): Identity {
  try {
    return examine(checkout);
  } catch (error) {
    const hint = hintOf(error) ?? `Fix that, and run ${repair(checkout)}.`;
    return not(error instanceof RefusedByGit ? 'foreign' : 'broken', causeOf(error), hint);
  }
}

/** A plain folder is made, or comes back, when its record is written. */
const BIRTH_SLACK_MS = 100;

/** For a plain folder in which no member is left. */
function isAsMade({ path, stateDir }: Workspace, { birthtimeMs }: Stats): boolean {
  return !exists(join(path, '.git')) && birthtimeMs <= (statOf(workspaceFile(stateDir))?.mtimeMs ?? 0) + BIRTH_SLACK_MS;
}

/** That of a workspace's top folder. A plain folder has no `.git`, and is known by its members. */
export function identityOfTop(workspace: Workspace): Identity {
  const { path, project, stateDir, members } = workspace;
  if (members[0] && !isFolder(workspace)) return identityOf(members[0]);
  try {
    const stat = statOf(path);
    if (!stat) return absent(path, project.root, stateDir);
    if (stat.isDirectory() && namesIn(path).length === 0) return EMPTY;
    const isShown = members.some((member) => identityOf(member).is === 'present') || isAsMade(workspace, stat);
    if (stat.isDirectory() && isShown) return { is: 'present' };
    if (!stat.isDirectory() || exists(join(path, '.git')))
      return not('foreign', `${path} has been replaced`, 'Move what is there away.');
    const hint = `If it is this workspace, run \`touch ${shellQuote(workspaceFile(stateDir))}\`. If not, move it away.`;
    return not('foreign', `${path} is newer than its record, so it may have been replaced`, hint);
  } catch (error) {
    return not('broken', causeOf(error), hintOf(error));
  }
}

/** Whether a member's folder, or without one a plain folder's top, is there. It throws if something else is. */
export const hasFolder = (workspace: Workspace, member?: Checkout): boolean =>
  isThere(member ? identityOf(member) : identityOfTop(workspace));

/** Why the workspace's files, or those of a member, may exist without being here. */
export function whyAway(workspace: Workspace): string | undefined {
  const top = identityOfTop(workspace);
  const inner = top.is === 'present' ? workspace.members.filter(({ path }) => path !== workspace.path) : [];
  const away = [top, ...inner.map(identityOf)].find(({ is }) => is === 'away');
  if (away?.is !== 'away') return undefined;
  return `${away.why.message}. If it is gone: treekeep remove ${shellQuote(workspace.name)}`;
}

export const isGone = ({ is }: Identity): boolean => is === 'missing' || is === 'away';

/** Why nothing may be done to a folder that is neither this worktree nor absent. */
export const faultIn = (identity: Identity): Refusal | undefined =>
  identity.is === 'broken' || identity.is === 'foreign' ? identity.why : undefined;

/** Throws for a folder that is neither this worktree nor absent, and says which of the two it is. */
export function isThere(identity: Identity): boolean {
  const fault = faultIn(identity);
  if (fault) throw fault;
  return identity.is === 'present';
}

/** Writes a `.git` file that is gone again, if the index shows the folder to be the worktree. Says whether it did. */
export async function repairLink(checkout: Checkout): Promise<boolean> {
  const { path, gitDir, repository } = checkout;
  const dotGit = join(path, '.git');
  // A copy of the repository has the same index, but then the folder is not `broken`.
  if (identityOf(checkout).is !== 'broken' || path === gitDir) return false;
  if (orElse(() => exists(dotGit) || !statOf(path)?.isDirectory(), true)) return false;
  const isShown = async () => {
    await requireSafeDirectory(repository);
    return hasIndexedFile(explicitLocation(gitDir, path));
  };
  if (!(await isShown().catch(() => false))) return false;
  writeAtomic(dotGit, dotGitContent(path, gitDir, usesRelativePaths(gitDir)));
  log('repair', path, 'wrote its lost .git file again');
  return true;
}
