// The first half of `create --carry`: the work is copied, and the checkout that it comes from is only read.
import { join } from 'node:path';
import { type Change, readChanges, stage } from '../../git/changes';
import { type Checkout, checkoutAt, type Repository } from '../../git/discover';
import { operationIn } from '../../git/head';
import { resolveCommit } from '../../git/refs';
import { git } from '../../git/run';
import { ignoredAmong } from '../../git/status';
import { removeIfEmpty } from '../../system/erase';
import { Refusal } from '../../system/errors';
import { copyInside, foldersAbove, removeInside, statInside } from '../../system/inside';
import { fields, someOf } from '../../system/text';
import type { Member, Say, Workspace } from '../core/model';

/** The work that goes from one checkout to another. */
export interface CarriedChanges {
  from: string;
  to: string;
  /** The commit that `from` was at. */
  head?: string;
  changes: Change[];
}

/** The caller's checkout of a repository. */
export function checkoutInUse(repository: Repository, from?: Workspace): Checkout | undefined {
  if (!from) return checkoutAt(repository.path);
  return from.members.find((member) => member.repository.commonDir === repository.commonDir);
}

/** As `git switch` does, it takes changes to another commit only where the two commits agree. */
async function requireSameBase(member: Member, { head, changes }: CarriedChanges): Promise<void> {
  const target = await resolveCommit(member, 'HEAD');
  if (target === head) return;
  const listing = head ? ['diff-tree', '-r', '-z', '--name-only', head] : ['ls-tree', '-r', '-z', '--name-only'];
  const differing = new Set(fields(await git(member, [...listing, `${target}`, '--'])));
  const folders = new Set([...differing].flatMap(foldersAbove));
  const clashes = changes
    .map(({ path }) => path)
    .filter((path) => folders.has(path) || [path, ...foldersAbove(path)].some((part) => differing.has(part)));
  if (clashes.length === 0) return;
  const hint = 'Carry to a new branch that starts here, or commit the work and merge it.';
  throw new Refusal(`the work cannot be carried, as the new worktree's commit differs in ${someOf(clashes)}`, hint);
}

async function applyChanges(member: Member, { from, to, changes }: CarriedChanges): Promise<void> {
  await stage(member, changes, 'index');
  for (const { path } of changes) removeInside(to, path);
  for (const { path } of changes) {
    const stat = statInside(from, path);
    if (!stat || stat.isDirectory()) continue;
    if (statInside(to, path)) removeIfEmpty(to, join(to, path));
    if (!copyInside(from, to, path)) throw new Refusal(`${path} cannot be carried: something is in its way in ${to}`);
  }
  const input = changes.map(({ kind, path }) => (kind === 'promised' ? `${path}\0` : '')).join('');
  const paths = ['--pathspec-from-file=-', '--pathspec-file-nul'];
  if (input)
    await git(member, ['add', '-N', '-f', '--sparse', ...paths], { input, env: { GIT_LITERAL_PATHSPECS: '1' } });
}

/** Under another commit's ignore rules a new file would stay out of every commit, and could pass for a cache. */
async function requireVisible(member: Member, { changes }: CarriedChanges): Promise<void> {
  const untracked = changes.flatMap(({ path, index }) => (index ? [] : path));
  const ignored = [...(await ignoredAmong(member, untracked))];
  if (ignored.length === 0) return;
  const hint = 'Stage them with `git add`, or carry to a new branch that starts here.';
  throw new Refusal(`the work cannot be carried, as the new worktree ignores ${someOf(ignored)}`, hint);
}

/** `isMember` tells the repositories inside whose work is carried by itself. */
export async function copyChanges(source: Checkout, member: Member, isMember: (path: string) => boolean, say: Say) {
  const all = await readChanges(source);
  const operation = (await operationIn(source)) ?? all.find(({ kind }) => kind === 'conflict')?.kind;
  if (operation)
    throw new Refusal(`the work in ${source.path} cannot be carried during a ${operation}`, 'Finish or abort that.');
  const stays = ({ kind, path }: Change) => kind === 'foreign' || path.includes('\ufffd');
  const left = all.filter(stays).flatMap(({ path }) => (isMember(path) ? [] : path));
  if (left.length > 0)
    say(
      `Submodules, repositories and names that are no UTF-8 are not carried. In ${source.path} stay: ${someOf(left)}`,
    );
  // Claude Code reads this one in the main checkout, and it may be where our hooks are registered.
  const isLocal = ({ path, index }: Change) => !index && path === '.claude/settings.local.json';
  const changes = all.filter((change) => !stays(change) && !isLocal(change));
  const cargo: CarriedChanges = {
    from: source.path,
    to: member.path,
    head: await resolveCommit(source, 'HEAD'),
    changes,
  };
  await requireSameBase(member, cargo);
  await applyChanges(member, cargo);
  await requireVisible(member, cargo);
  return cargo;
}
