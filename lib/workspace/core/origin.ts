// All that treekeep remembers of a branch: where it came from, where it is to go, how far it was pushed, and its tip.
import { basename, join } from 'node:path';
import { linkedWorktrees } from '../../git/admin';
import type { Repository } from '../../git/discover';
import { HEADS } from '../../git/head';
import { commitsBeyond, LASTING } from '../../git/objects';
import { readReflog } from '../../git/reflog';
import { hasCommit, type Ref, type RefUpdate, tipOfRef, updateRefs } from '../../git/refs';
import { namesRemote, REMOTES } from '../../git/remotes';
import { differingPaths } from '../../git/status';
import { readIfWhole, updateRecord } from '../../state/records';
import { orElse } from '../../system/errors';
import { readText } from '../../system/files';
import { keyOf } from '../../system/paths';
import { type Checked, is, optional, shaped } from '../../system/shape';
import { makeOneDir } from '../../system/write';
import { type Branches, DELETED, deleteBranch, MADE, pushedTip, readBranches, TIPS, targetRefs } from './branches';
import {
  claudeBaseFile,
  flat,
  isMemberRecord,
  type Member,
  type MemberRecord,
  memberFile,
  ownDir,
  type Workspace,
} from './model';

type GitDir = Pick<Member, 'gitDir' | 'repository'>;

export type Origin = Pick<MemberRecord, 'branch' | 'ownsBranch' | 'start' | 'target' | 'request' | 'borrowed'>;

/** How a member began, by our record or else by the file that Claude Code leaves. Undefined if somebody else made it. */
export function originOf(member: Member): Origin | undefined {
  const base = member.record ? undefined : readText(claudeBaseFile(member.gitDir));
  if (base === undefined) return member.record;
  return { branch: `worktree-${basename(member.path)}`, ownsBranch: true, start: /^[0-9a-f]{40,}/.exec(base)?.[0] };
}

/** A worktree that somebody else made has its target in this file. A member's record would make its branches ours. */
const targetFile = ({ gitDir }: Member) => join(ownDir(gitDir), 'target.json');
const isTargetRecord = shaped({ target: optional(is.text) });

/** The branch that a member is to be merged into, if one was recorded. */
export const targetOf = (member: Member): string | undefined =>
  (member.record ?? readIfWhole(targetFile(member), isTargetRecord))?.target;

export function setTarget(member: Member, target?: string): void {
  const origin = originOf(member);
  makeOneDir(ownDir(member.gitDir));
  // The former target may have gone into the new one as a squash.
  if (origin?.start && !squashNoteOf(member)) noteSquash(member, { tip: origin.start });
  updateRecord(origin ? memberFile(member.gitDir) : targetFile(member), { ...origin, target }, { sync: true });
}

/** For a member that we have put on a new branch. */
export function setOwnBranch(gitDir: string, branch: string): void {
  const record = readIfWhole(memberFile(gitDir), isMemberRecord);
  if (record) updateRecord(memberFile(gitDir), { ...record, branch, ownsBranch: true }, { sync: true });
}

/** The first line of a new branch's reflog. It outlives the worktree and goes with the branch, as ownership should. */
export function creationMessage({ start, target, request }: Origin): string {
  return `treekeep: created ${request ? 'request' : 'branch'} at ${start ?? '-'} for ${target ?? '-'}`;
}

/** The origin of a branch that has no worktree, from the line that `creationMessage` gave its reflog. */
export async function originFromReflog(repository: Repository, branch: string): Promise<Origin> {
  const reflog = await readReflog(repository, repository.commonDir, HEADS + branch);
  // Git hands the reflog on to a copy or a new name, and those are the user's.
  const isHandedOn = reflog.some(({ message }) => /^Branch: (renamed|copied) /.test(message));
  const [, kind, start, target] = /^treekeep: created (\w+) at (\S+) for (\S+)$/.exec(reflog[0]?.message ?? '') ?? [];
  const given = (value?: string) => (value === '-' ? undefined : value);
  const request = kind === 'request' || undefined;
  return { branch, ownsBranch: !!kind && !isHandedOn, start: given(start), target: given(target), request };
}

/** The commit that the branch was last seen pushed at. Git forgets it when the remote's branch is deleted. */
const isPushNote = shaped({ branch: is.text, commit: is.oid });
type PushNote = Checked<typeof isPushNote>;

const noteFile = ({ gitDir }: Member) => join(ownDir(gitDir), 'pushed.json');

export const pushNoteOf = (member: Member): PushNote | undefined => readIfWhole(noteFile(member), isPushNote);

/** No branch is deleted for having a note or lacking one, so a failure stops nothing. */
export function notePush(member: Member, note: PushNote): void {
  const old = pushNoteOf(member);
  if (old?.commit === note.commit && old.branch === note.branch) return;
  orElse(() => {
    makeOneDir(ownDir(member.gitDir));
    updateRecord(noteFile(member), note, { overDamaged: true });
  });
}

/** Notes how far the branch is pushed: to its tip under any name, or else as far as its copy on a remote. */
export async function watchPush(member: Member, branch: string, tip: string): Promise<void> {
  if (pushNoteOf(member)?.commit === tip || !namesRemote(member.repository)) return;
  const all = await readBranches(member.repository);
  const targets = targetRefs(all, targetOf(member));
  const isCopy = ([ref, { oid, symref }]: [string, Ref]) =>
    oid === tip && ref.startsWith(REMOTES) && !symref && !targets.includes(ref);
  const commit = [...all.refs].some(isCopy) ? tip : pushedTip(all, branch);
  if (commit) notePush(member, { branch, commit });
}

/** The member's commit that was last squashed, and the `commit` that this made, if treekeep made it. */
const isSquashNote = shaped({ tip: is.oid, commit: optional(is.oid) });

const squashFile = ({ gitDir }: GitDir) => join(ownDir(gitDir), 'squashed.json');

export const squashNoteOf = (member: GitDir) => readIfWhole(squashFile(member), isSquashNote);

/** Whether `tip` has any file as it was before `commit` changed it, as after a revert. Yes, if git cannot tell. */
export async function hasTakenBack(repository: Repository, tip: string, commit?: string): Promise<boolean> {
  if (!commit) return false;
  const since = (to: string) => differingPaths(repository, `${commit}^`, to).catch(() => undefined);
  const [changed, differing] = await Promise.all([since(commit), since(tip)]);
  const stillChanged = new Set(differing);
  return !changed?.every((path) => stillChanged.has(path));
}

/** The tip whose squash one of `targets` has. A git hook may have reformatted that, so its content proves nothing. */
export async function squashedTipIn(member: GitDir, targets: string[]): Promise<string | undefined> {
  const [{ repository }, { tip, commit } = {}] = [member, squashNoteOf(member)];
  for (const target of targets)
    if ((await hasCommit(repository, target, commit)) && !(await hasTakenBack(repository, target, commit))) return tip;
  return undefined;
}

/** The merge has landed, whether or not that can be noted. */
export function noteSquash(member: Member, note: Checked<typeof isSquashNote>): void {
  orElse(() => {
    makeOneDir(ownDir(member.gitDir));
    updateRecord(squashFile(member), note, { overDamaged: true });
  });
}

export const wasTipOf = async (repository: Repository, branch: string, commit: string): Promise<boolean> =>
  (await readReflog(repository, repository.commonDir, HEADS + branch)).some(({ oid }) => oid === commit);

// The refs under `refs/treekeep/` that outlast a worktree. The reflog of each names its branch.

/** The ref of a member's saved tip. A hand-made worktree may have any name, so git's id for it is used, which fits a ref. */
export const tipRef = (workspace: Workspace, member: Member): string =>
  TIPS + (workspace.record ? flat(workspace.name) : basename(member.gitDir));

/**
 * Sets `ref` to the branch's tip. If the old value was never this branch's, it belongs to an earlier worktree of the same
 * name, and if nothing else reaches it, it is kept under a name of its own.
 */
export async function saveTip(repository: Repository, ref: string, branch: string, tip: string, sync = false) {
  const old = await tipOfRef(repository, ref);
  if (old === tip) return;
  const isLast =
    old && !(await wasTipOf(repository, branch, old)) && (await commitsBeyond(repository, [old], LASTING)).size > 0;
  const aside = isLast ? [{ ref: `${ref}-${old.slice(0, 8)}`, to: old }] : [];
  await updateRefs(repository, [...aside, { ref, to: tip }], { message: `treekeep: tip of ${branch}`, sync });
}

/** Deletes a saved tip, unless it has changed. */
export async function dropTip(repository: Repository, ref: string, tip?: string): Promise<void> {
  if (tip && (await tipOfRef(repository, ref)) === tip) await updateRefs(repository, [{ ref, from: tip }]);
}

/** Has prune delete a branch once it is merged, unless it moves first. */
export async function noteAsOurs(repository: Repository, branch: string, tip: string, target?: string): Promise<void> {
  const message = `treekeep: made ${branch} for ${target ?? '-'}`;
  await updateRefs(repository, [{ ref: MADE + keyOf(branch), to: tip }], { message });
}

/** The update that keeps a deleted branch's commits until prune lets go of them. */
export const keepForTrashDays = (tip: string): RefUpdate => ({ ref: `${DELETED}${Date.now()}/${tip}`, to: tip });

/** The branch that a ref under `TIPS` or `MADE` stands for, by its reflog. `isDue`: git once failed to delete it. */
export async function branchNamedBy(repository: Repository, ref: string) {
  const message = (await readReflog(repository, repository.commonDir, ref)).at(-1)?.message ?? '';
  const [, kind, branch, target] =
    /^treekeep: (tip of|made|could not delete) (\S+)(?: for (?:-|(\S+)))?$/.exec(message) ?? [];
  return { branch, target, isDue: kind === 'could not delete' };
}

/** A branch without a worktree is ours by the first line of its reflog, or by a ref under `MADE` at its present tip. */
export async function originOfBranch(repository: Repository, { refs }: Branches, branch: string): Promise<Origin> {
  const origin = await originFromReflog(repository, branch);
  const made = MADE + keyOf(branch);
  if (!refs.has(made) || refs.get(made)?.oid !== refs.get(HEADS + branch)?.oid) return origin;
  const note = await branchNamedBy(repository, made);
  return note.branch === branch ? { ...origin, ownsBranch: true, target: note.target } : origin;
}

type Merged = { name: string; tip: string; target?: string };

/** As `deleteBranch`. The members that were to be merged into the branch now go to `target`, where it went itself. */
export async function deleteMerged(repository: Repository, { name, tip, target }: Merged, along: RefUpdate[]) {
  const whyKept = await deleteBranch(repository, name, tip, along);
  if (whyKept) return whyKept;
  for (const checkout of linkedWorktrees(repository)) {
    const member = { ...checkout, record: readIfWhole(memberFile(checkout.gitDir), isMemberRecord) };
    // A member whose record cannot be written falls back on the default branch.
    if (targetOf(member) === name) orElse(() => setTarget(member, target));
  }
  return undefined;
}
