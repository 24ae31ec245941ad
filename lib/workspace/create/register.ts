// Makes a member known to git, without files: the only step that needs the repository's mutex.
import { mkdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { adminRoot } from '../../git/admin';
import { addWorktree } from '../../git/checkout';
import { checkoutAt } from '../../git/discover';
import { HEADS } from '../../git/head';
import { updateRefs } from '../../git/refs';
import { writeRecord } from '../../state/records';
import { Refusal } from '../../system/errors';
import { exists } from '../../system/files';
import { keyOf, slashed } from '../../system/paths';
import { makeDir } from '../../system/write';
import { checkoutOn } from '../core/branches';
import { withRegistry } from '../core/intent';
import { type Member, type MemberRecord, memberFile, ownDir, type WorkspaceRecord, workspaceFile } from '../core/model';
import { creationMessage } from '../core/origin';
import { creationPin } from '../hold/locks';
import type { MemberPlan } from './options';

/** It is its maker's, like the files that git puts into it: git refuses a worktree whose folder is another user's. */
export function makeWorktreeDir(path: string): void {
  makeDir(dirname(path));
  if (!exists(path)) mkdirSync(path);
}

/** `record` is the workspace's, for the member at its top. */
export function register(plan: MemberPlan, top: string, record?: WorkspaceRecord): Promise<Member> {
  const { repository, place, origin, from } = plan;
  const path = join(top, place);
  return withRegistry(repository.commonDir, async () => {
    if (from)
      await updateRefs(repository, [{ ref: HEADS + origin.branch, to: from, from: null }], {
        message: creationMessage(origin),
      });
    // Git's own check is not made under any lock.
    const taken = from ? undefined : await checkoutOn(repository, origin.branch);
    if (taken)
      throw new Refusal(
        `the branch ${origin.branch} is checked out in ${taken.path}`,
        'Switch away from it there, or use another name.',
      );
    makeDir(adminRoot(repository));
    makeWorktreeDir(path);
    await addWorktree(repository, path, origin.branch, creationPin(keyOf(path)));
    const checkout = checkoutAt(path);
    if (!checkout) throw new Refusal(`git made no worktree at ${path}`);
    if (record) writeRecord(workspaceFile(ownDir(checkout.gitDir)), record, { sync: true });
    // Written last: a member that has it is whole as far as git is concerned.
    const own: MemberRecord = { ...origin, top: place ? slashed(relative(path, top)) : undefined };
    writeRecord(memberFile(checkout.gitDir), own, { sync: true });
    return { ...checkout, repository, record: own };
  });
}
