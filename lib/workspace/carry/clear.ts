// The second half of `create --carry`, once the new workspace is whole: the work leaves the checkout that it came from.
// Only what is the same in both goes, so this can be repeated after a crash, whatever was edited in between.

import { join, relative } from 'node:path';
import { type Change, isAbsent, readChanges, stage } from '../../git/changes';
import { type Checkout, checkoutAt } from '../../git/discover';
import { resolveCommit } from '../../git/refs';
import { git } from '../../git/run';
import { log } from '../../state/log';
import { describe, Refusal } from '../../system/errors';
import { ifPresent, statOf, syncPath } from '../../system/files';
import { foldersAbove, removeInside, statInside } from '../../system/inside';
import { slashed } from '../../system/paths';
import { plural, someOf } from '../../system/text';
import { type CarryIntent, dropIntent } from '../core/intent';
import type { Project, Say } from '../core/model';
import { contentKey } from '../core/seeded';
import type { CarriedChanges } from '../prepare/carry';

export function fileKey(root: string, path: string): string | undefined {
  const stat = statInside(root, path);
  return stat && !stat.isDirectory() ? contentKey(`${root}/${path}`, stat) : undefined;
}

/** The originals go only once the copies, and the index that has what was staged, are on the disk. */
function syncCopies({ path: top, gitDir }: Checkout, changes: Change[]): void {
  const paths = new Set(changes.flatMap(({ path }) => ['', ...foldersAbove(path), path]));
  for (const path of paths) if (!statOf(join(top, path))?.isSymbolicLink()) syncPath(join(top, path));
  for (const path of [join(gitDir, 'index'), gitDir]) syncPath(path);
}

/** Returns the paths that stay. */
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
  // A shell or a file watcher would be left in a deleted folder.
  const current = ifPresent(() => slashed(relative(from, process.cwd())));
  const keep = new Set([...tracked.flatMap(foldersAbove), current ?? '']);
  for (const { path } of going) removeInside(from, path, keep);
  // Without --force, git overwrites nothing that has come in the way.
  const input = tracked.map((path) => `${path}\0`).join('');
  if (input) await git(source, ['checkout-index', '-u', '-z', '--stdin'], { input });
  return left;
}

/** It does not fail: the work is whole in the new workspace, and at worst a copy stays behind. */
export async function finishCarry(project: Project, intent: CarryIntent, say: Say): Promise<string> {
  for (const cargo of intent.cargo) {
    const { from, to, changes } = cargo;
    let line = `Carried ${plural(changes.length, 'changed file')} from ${from}.`;
    try {
      const left = await clearOriginals(cargo);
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
