import { git } from '../../git/run';
import type { Member } from '../model';

/** Writes a registered member's files. As in Claude Code's own worktrees, no git hook runs. */
export async function checkOut(member: Member): Promise<void> {
  await git(member, ['reset', '--quiet', '--hard', '--no-recurse-submodules']);
}
