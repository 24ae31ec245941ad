// The links that a new workspace gets: at the top of a folder of repositories, and for `symlinkDirectories`.
import { existsSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Repository } from '../../git/discover';
import { exclude, ignoredAmong } from '../../git/ignore';
import { trackedAmong } from '../../git/index-file';
import type { GitLocation } from '../../git/run';
import { describe, errorCode } from '../../system/errors';
import { exists } from '../../system/files';
import { makeWay, statInside } from '../../system/inside';
import { expandHome, isWithin, realPath, slashed } from '../../system/paths';
import { copyTree } from '../../system/tree';
import { makeDir } from '../../system/write';
import { withRegistry } from '../core/intent';
import { type Member, ownDir, type Say, type Workspace } from '../core/model';
import { recordSeeded } from '../core/seeded';
import type { PrepareJob, PrepareOptions } from './job';
import { warnOfLinkedDependencies } from './ways-back';

export const hideFromGit = (repository: Repository, path: string): Promise<void> =>
  withRegistry(repository.commonDir, () => exclude(repository, path));

function link(source: string, path: string): void {
  makeDir(dirname(path));
  try {
    symlinkSync(source, path, statSync(source).isDirectory() ? 'junction' : 'file');
  } catch (error) {
    // Windows links a file only with a privilege.
    if (errorCode(error) !== 'EPERM') throw error;
    copyTree(source, path);
  }
}

/** Keeps a link out of the member's commits. False if the repository tracks that path, and so decides what is there. */
async function hideIn({ repository }: Member, inside: string, say: Say): Promise<boolean> {
  if ((await trackedAmong(repository, [inside])).size > 0) return false;
  const isIgnored = (await ignoredAmong(repository, [inside])).size > 0;
  // Also if it is ignored: a rule such as `notes/` does not match a link.
  await hideFromGit(repository, inside);
  if (!isIgnored)
    say(`${inside} is linked in, and so now excluded from git in ${repository.path}. \`git add -f\` tracks it.`);
  return true;
}

async function linkIn(workspace: Workspace, source: string, say: Say): Promise<void> {
  const { root } = workspace.project;
  const path = join(workspace.path, isWithin(source, root) ? relative(root, source) : basename(source));
  if (exists(path) || !isWithin(realPath(dirname(path)), workspace.path)) return;
  const member = workspace.members.findLast((one) => isWithin(path, one.path));
  const top = member?.path ?? workspace.path;
  const inside = slashed(relative(top, path));
  if (member && !(await hideIn(member, inside, say))) return;
  link(source, path);
  warnOfLinkedDependencies(top, [inside], say);
  recordSeeded(member ? ownDir(member.gitDir) : workspace.stateDir, top, [inside], 'copying');
}

/** Links in what agents read at the top, which belongs to no member. It replaces nothing, and only names a failure. */
export async function linkTop(workspace: Workspace, { settings, say, agentFiles }: PrepareOptions): Promise<void> {
  if (!workspace.record?.inner.length) return;
  for (const name of [...settings.link, ...agentFiles.linked]) {
    const source = resolve(workspace.project.root, expandHome(name));
    try {
      if (exists(source)) await linkIn(workspace, source, say);
      else if (settings.link.includes(name)) say(`${source} does not exist, so it is not linked in.`);
    } catch (error) {
      say(`Could not link ${source} in: ${describe(error)}`);
    }
  }
}

/** Those of `paths` at which the member has what git tracks. */
export function checkedOutAmong(member: Member, paths: string[]): Promise<Set<string>> {
  const present = paths.filter((path) => path && statInside(member.path, path));
  return trackedAmong(member, present);
}

/** The folders that `symlinkDirectories` names and the source has, as paths from its top. */
function namedFolders({ settings }: PrepareJob, source: GitLocation, say?: Say): string[] {
  const paths = settings.symlinkDirectories.flatMap((entry) => {
    const original = resolve(source.path, entry);
    if (!existsSync(original)) return [];
    if (isWithin(original, source.path)) return slashed(relative(source.path, original));
    say?.(`Did not link ${entry}: it is outside the repository.`);
    return [];
  });
  return [...new Set(paths)];
}

/** The source's folders that are to be linked in, absolute. A copy from one would stand in the way of its link. */
export async function foldersToLink(job: PrepareJob, source: GitLocation): Promise<string[]> {
  const paths = namedFolders(job, source);
  const tracked = await checkedOutAmong(job.member, paths);
  return paths.flatMap((path) => (tracked.has(path) ? [] : join(source.path, path)));
}

export async function linkDirectories(job: PrepareJob, source: GitLocation): Promise<string[]> {
  const { member, settings, say } = job;
  const linked: string[] = [];
  const paths = namedFolders(job, source, say);
  const hasPrepared = settings.prepare.length > 0 && !job.skipSetup && !job.isUntrusted;
  const tracked = await checkedOutAmong(member, hasPrepared ? paths : []);
  const prepared = paths.filter((path) => hasPrepared && path && !tracked.has(path) && statInside(member.path, path));
  for (const path of paths) {
    if (prepared.includes(path))
      say(`Did not link ${path}: \`prepare\` has made the worktree its own. Take it out of symlinkDirectories.`);
    else if (!makeWay(member.path, path) || exists(join(member.path, path)))
      say(`Did not link ${path || '.'}: the worktree has something else at that path.`);
    else {
      symlinkSync(join(source.path, path), join(member.path, path), 'junction');
      linked.push(path);
    }
  }
  warnOfLinkedDependencies(member.path, linked, say);
  // The rule `node_modules/` matches no link, so `git add -A` would commit it.
  const { repository } = member;
  const folders = linked.filter((path) => statInside(source.path, path)?.isDirectory());
  for (const path of await ignoredAmong(source, folders)) await hideFromGit(repository, path);
  return linked;
}
