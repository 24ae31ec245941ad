// `symlinkDirectories`.
import { existsSync, symlinkSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { exclude } from '../../git/exclude';
import type { GitLocation } from '../../git/run';
import { ignoredAmong } from '../../git/status';
import { exists } from '../../system/files';
import { makeWay, statInside } from '../../system/inside';
import { isWithin, slashed } from '../../system/paths';
import { withRegistry } from '../core/intent';
import type { PrepareJob } from './model';

export async function linkDirectories({ member, settings, say }: PrepareJob, source: GitLocation): Promise<string[]> {
  const linked: string[] = [];
  for (const entry of settings.symlinkDirectories) {
    const original = resolve(source.path, entry);
    const path = slashed(relative(source.path, original));
    if (!existsSync(original)) continue;
    if (!isWithin(original, source.path)) say(`Did not link ${entry}: it is outside the repository.`);
    else if (!makeWay(member.path, path) || exists(join(member.path, path)))
      say(`Did not link ${entry}: the worktree has something else in its place.`);
    else {
      symlinkSync(original, join(member.path, path), 'junction');
      linked.push(path);
    }
  }
  // The rule `node_modules/` matches no link, so `git add -A` would commit it.
  const { repository } = member;
  const folders = linked.filter((path) => statInside(source.path, path)?.isDirectory());
  for (const path of await ignoredAmong(source, folders))
    await withRegistry(repository.commonDir, () => exclude(repository, path));
  return linked;
}
