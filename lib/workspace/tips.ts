// A copy of each branch's tip, from which `create` can bring back what something else deleted.
import { basename } from 'node:path';
import { HEADS, readHead } from '../git/head';
import { looseRef, resolveCommit, updateRefs } from '../git/refs';
import { flat, type Member, type Workspace } from './model';
import { originOf } from './origin';

export const TIPS = 'refs/treekeep/tips/';

/** Any folder name may be a hand-made worktree's, but git makes its id unique and fit for a ref. */
export const tipRef = (workspace: Workspace, member: Member): string =>
  TIPS + (workspace.record ? flat(workspace.name) : basename(member.gitDir));

/** The ref has a reflog, so a tip that is replaced stays within reach for a while. */
export async function saveTips(workspace: Workspace): Promise<void> {
  for (const member of workspace.members) {
    const { repository } = member;
    const { branch } = await readHead(member);
    if (!branch) continue;
    const ref = tipRef(workspace, member);
    const tip = looseRef(repository, HEADS + branch) ?? (await resolveCommit(repository, HEADS + branch));
    if (!tip || tip === originOf(member)?.start || tip === looseRef(repository, ref)) continue;
    await updateRefs(repository, [{ ref, to: tip }], `treekeep: tip of ${branch}`);
  }
}
