// What an agent reads at the top of a folder of repositories belongs to no member, so it is linked in.
import { statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { exclude } from '../../git/exclude';
import { trackedAmong } from '../../git/index-file';
import { ignoredAmong } from '../../git/status';
import { describe, errorCode } from '../../system/errors';
import { exists } from '../../system/files';
import { expandHome, isWithin, realPath, slashed } from '../../system/paths';
import { copyTree } from '../../system/tree';
import { makeDir } from '../../system/write';
import { withRegistry } from '../core/intent';
import { type Member, ownDir, type Workspace } from '../core/model';
import { recordSeeded } from '../core/seeded';
import type { Order } from '../create/plan';
import { AGENT_FILES } from '../furnish/agent-files';

const USUAL = [...AGENT_FILES, '.claude/settings.local.json'];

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
async function hideIn({ repository }: Member, place: string, say: Order['say']): Promise<boolean> {
  if ((await trackedAmong(repository, [place])).size > 0) return false;
  const isIgnored = (await ignoredAmong(repository, [place])).size > 0;
  // Also if it is ignored: a rule such as `notes/` does not match a link.
  await withRegistry(repository.commonDir, () => exclude(repository, place));
  if (!isIgnored)
    say(`${place} is linked in, and so now excluded from git in ${repository.path}. \`git add -f\` tracks it.`);
  return true;
}

async function linkIn(workspace: Workspace, source: string, say: Order['say']): Promise<void> {
  const { root } = workspace.project;
  const path = join(workspace.path, isWithin(source, root) ? relative(root, source) : basename(source));
  if (exists(path) || !isWithin(realPath(dirname(path)), workspace.path)) return;
  const member = workspace.members.findLast((one) => isWithin(path, one.path));
  const top = member?.path ?? workspace.path;
  const place = slashed(relative(top, path));
  if (member && !(await hideIn(member, place, say))) return;
  link(source, path);
  recordSeeded(member ? ownDir(member.gitDir) : workspace.stateDir, top, [place]);
}

/** Adds the links that are missing. It replaces nothing, and a link that cannot be made is only named. */
export async function linkTop(workspace: Workspace, { settings, say }: Order): Promise<void> {
  if (!workspace.record?.inner.length) return;
  for (const name of [...settings.link, ...USUAL]) {
    const source = resolve(workspace.project.root, expandHome(name));
    try {
      if (exists(source)) await linkIn(workspace, source, say);
      else if (settings.link.includes(name)) say(`${source} does not exist, so it is not linked in.`);
    } catch (error) {
      say(`Could not link ${source} in: ${describe(error)}`);
    }
  }
}
