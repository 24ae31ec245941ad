// `create --carry`, in two halves. First the work is copied, and the checkout that it comes from is only read. Once the
// new workspace is whole, the work leaves that checkout. Only what is the same in both goes, so the second half can be
// repeated after a crash, whatever was edited in between.
import { join, relative, resolve } from 'node:path';
import { checkOutPaths } from '../../git/checkout';
import { type Checkout, checkoutAt, type Repository } from '../../git/discover';
import { operationIn } from '../../git/head';
import { ignoredAmong } from '../../git/ignore';
import { resolveCommit } from '../../git/refs';
import { type Change, differingPaths, isAbsent, readChanges, stage, stagePromised } from '../../git/status';
import { log } from '../../state/log';
import { removeIfEmpty } from '../../system/erase';
import { describe, Refusal } from '../../system/errors';
import { ifPresent, statOf, syncPath } from '../../system/files';
import { copyInside, foldersAbove, removeInside, statInside } from '../../system/inside';
import { mapParallel } from '../../system/lists';
import { samePath, slashed } from '../../system/paths';
import { plural, someOf } from '../../system/text';
import { type CarriedChanges, type CarryIntent, dropIntent } from '../core/intent';
import { type Member, memberIn, type Project, type Say, type Workspace } from '../core/model';
import { contentKey } from '../core/seeded';
import { isPlaceholder } from '../inspect/sort';
import type { PrepareOptions } from './job';

/** The caller's checkout of a repository. */
function checkoutInUse(repository: Repository, from?: Workspace): Checkout | undefined {
  return from ? memberIn(from, repository) : checkoutAt(repository.path);
}

/** As `git switch` does, it takes changes to another commit only where the two commits agree. */
async function requireSameBase(member: Member, { head, changes }: CarriedChanges): Promise<void> {
  const target = await resolveCommit(member, 'HEAD');
  if (target === head) return;
  const differing = new Set(await differingPaths(member, head, `${target}`));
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
  await stagePromised(member, changes);
}

/** Under another commit's ignore rules a new file would stay out of every commit, and could pass for a cache. */
async function requireVisible(member: Member, { changes }: CarriedChanges): Promise<void> {
  const untracked = changes.flatMap(({ path, index }) => (index ? [] : path));
  const ignored = [...(await ignoredAmong(member, untracked))];
  if (ignored.length === 0) return;
  const hint = 'Stage them with `git add`, or carry to a new branch that starts here.';
  throw new Refusal(`the work cannot be carried, as the new worktree ignores ${someOf(ignored)}`, hint);
}

type Route = { source: Checkout; member: Member };

async function copyChanges({ source, member }: Route, routes: Route[], { say, agentFiles }: PrepareOptions) {
  // The work in a member inside is carried by itself.
  const isMember = (path: string) => routes.some((route) => samePath(route.source.path, resolve(source.path, path)));
  const all = await readChanges(source);
  const operation = (await operationIn(source)) ?? all.find(({ kind }) => kind === 'conflict')?.kind;
  if (operation)
    throw new Refusal(`the work in ${source.path} cannot be carried during a ${operation}`, 'Finish or abort that.');
  const stays = ({ kind, path }: Change) => kind === 'foreign' || path.includes('\ufffd');
  const left = all.filter(stays).flatMap(({ path }) => (isMember(path) ? [] : path));
  const notCarried = 'Submodules, repositories and names that are not UTF-8 are not carried.';
  if (left.length > 0) say(`${notCarried} In ${source.path} stay: ${someOf(left)}`);
  const isLocal = ({ path, index }: Change) =>
    !index && (agentFiles.local.includes(path) || isPlaceholder(source.path, path));
  const changes = all.filter((change) => !stays(change) && !isLocal(change));
  const head = await resolveCommit(source, 'HEAD');
  const carried: CarriedChanges = { from: source.path, to: member.path, head, changes };
  await requireSameBase(member, carried);
  await applyChanges(member, carried);
  await requireVisible(member, carried);
  return carried;
}

export async function beginCarry(members: Member[], options: PrepareOptions): Promise<CarriedChanges[]> {
  const routes = members.flatMap((member) => {
    const source = checkoutInUse(member.repository, options.from);
    return source ? { source, member } : [];
  });
  const all = await mapParallel(routes, (route) => copyChanges(route, routes, options));
  const carried = all.filter(({ changes }) => changes.length > 0);
  if (carried.length === 0) options.say('There is no uncommitted work to carry.');
  return carried;
}

function fileKey(root: string, path: string): string | undefined {
  const stat = statInside(root, path);
  return stat && !stat.isDirectory() ? contentKey(`${root}/${path}`, stat) : undefined;
}

/** The originals go only once the copies, and the index that has what was staged, are on the disk. */
function syncCopies({ path: top, gitDir }: Checkout, changes: Change[]): void {
  const paths = new Set(changes.flatMap(({ path }) => ['', ...foldersAbove(path), path]));
  for (const path of paths) if (!statOf(join(top, path))?.isSymbolicLink()) syncPath(join(top, path));
  for (const path of [join(gitDir, 'index'), gitDir]) syncPath(path);
}

/** Takes the work out of the checkout that it came from. Returns the paths that stay there, having changed since. */
async function clearOriginals({ from, to, head, changes }: CarriedChanges): Promise<string[]> {
  const [source, target] = [checkoutAt(from), checkoutAt(to)];
  if (!source || !target) throw new Refusal(`${source ? to : from} is gone`);
  if ((await resolveCommit(source, 'HEAD')) !== head) throw new Refusal('it is at another commit by now');
  const now = new Map((await readChanges(source)).map((change) => [change.path, change]));
  const there = new Map((await readChanges(target)).map((change) => [change.path, change]));
  const left: string[] = [];
  const going = changes.flatMap(({ path }) => {
    const change = now.get(path);
    if (!change || change.kind === 'conflict') return [];
    const file = fileKey(from, path);
    const isSafe =
      (change.index === change.head || change.index === there.get(path)?.index) &&
      (file === undefined || file === fileKey(to, path));
    if (!isSafe) left.push(path);
    return isSafe ? change : [];
  });
  syncCopies(target, going);
  await stage(source, going, 'head');
  const tracked = going.flatMap(({ path, head }) => (isAbsent(head) ? [] : path));
  // Emptied folders go, except those where a shell or a file watcher may be: tracked ones, and the current one.
  const current = ifPresent(() => slashed(relative(from, process.cwd())));
  const keep = new Set([...tracked.flatMap(foldersAbove), current ?? '']);
  for (const { path } of going) removeInside(from, path, keep);
  await checkOutPaths(source, tracked);
  return left;
}

/** It does not fail: the work is whole in the new workspace, and at worst a copy stays behind. */
export async function finishCarry(project: Project, intent: CarryIntent, say: Say): Promise<string> {
  for (const carried of intent.cargo) {
    const { from, to, changes } = carried;
    let line = `Carried ${plural(changes.length, 'changed file')} from ${from}.`;
    try {
      const left = await clearOriginals(carried);
      if (left.length > 0) line += ` These have changed since, and so stay there too: ${someOf(left)}`;
    } catch (error) {
      line += ` A copy may be left there: ${describe(error)}`;
    }
    log('carry', to, line);
    say(line);
  }
  dropIntent(project, intent.name);
  return 'finished';
}
