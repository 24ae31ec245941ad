import { join } from 'node:path';
import { readReflog } from '../git/reflog';
import { isStamp, readRecord } from '../state/records';
import { statOf } from '../system/files';
import type { Workspace } from './core/model';
import { recordedHolders } from './hold/holders';

/**
 * By holders and by moves of HEAD. A folder's own time says little: builds and editors touch it, deep edits do not.
 * It throws `Unreadable` for a record that cannot be read, which callers take for "just now".
 */
export async function lastUse(workspace: Workspace): Promise<number> {
  const used = readRecord(join(workspace.stateDir, 'used.json'), isStamp);
  const stamps = [workspace.record?.createdAt, used?.at, ...recordedHolders(workspace).map(({ at }) => at)];
  const times = stamps.map((stamp) => (stamp ? Date.parse(stamp) : 0));
  for (const { repository, gitDir } of workspace.members) {
    const reflog = await readReflog(repository, gitDir, 'HEAD');
    times.push(reflog.at(-1)?.at ?? statOf(join(gitDir, 'HEAD'))?.mtimeMs ?? Date.now());
  }
  return Math.min(Math.max(...times), Date.now());
}
