// A copy of each branch's tip, from which `create` can bring back what something else deleted.
import { basename } from 'node:path';
import type { Repository } from '../git/discover';
import { HEADS, readHead } from '../git/head';
import { commitsBeyond, LASTING } from '../git/objects';
import { readReflog } from '../git/reflog';
import { tipOfRef, updateRefs } from '../git/refs';
import { flat, type Member, type Workspace } from './model';
import { originOf } from './origin';

export const TIPS = 'refs/treekeep/tips/';
const TIP_OF = 'treekeep: tip of ';

/** Any folder name may be a hand-made worktree's, but git makes its id unique and fit for a ref. */
export const tipRef = (workspace: Workspace, member: Member): string =>
  TIPS + (workspace.record ? flat(workspace.name) : basename(member.gitDir));

/**
 * A tip that the branch never had is an earlier worktree's. If it is all that is left of that, it gets a name of its
 * own.
 */
export async function saveTip(repository: Repository, ref: string, branch: string, tip: string): Promise<void> {
  const old = await tipOfRef(repository, ref);
  if (old === tip) return;
  const isOwn = async () =>
    (await readReflog(repository, repository.commonDir, HEADS + branch)).some(({ oid }) => oid === old);
  const isLast = old && !(await isOwn()) && (await commitsBeyond(repository, [old], LASTING)).size > 0;
  const aside = isLast ? [{ ref: `${ref}-${old.slice(0, 8)}`, to: old }] : [];
  await updateRefs(repository, [...aside, { ref, to: tip }], TIP_OF + branch);
}

/** The branch that a tip was last saved from, as long as git keeps its reflog. */
export async function branchOfTip(repository: Repository, ref: string): Promise<string | undefined> {
  const message = (await readReflog(repository, repository.commonDir, ref)).at(-1)?.message;
  return message?.startsWith(TIP_OF) ? message.slice(TIP_OF.length) : undefined;
}

/** A hand-made worktree has no record, but while it is where the main checkout is, it has nothing of its own. */
async function startOf(member: Member): Promise<string | undefined> {
  const { repository } = member;
  const origin = originOf(member);
  const main = origin ? undefined : await readHead({ gitDir: repository.commonDir, repository });
  return main?.branch && main.branch !== (await readHead(member)).branch
    ? tipOfRef(repository, HEADS + main.branch)
    : origin?.start;
}

export async function saveTips(workspace: Workspace): Promise<void> {
  for (const member of workspace.members) {
    const { repository } = member;
    const { branch } = await readHead(member);
    if (!branch) continue;
    const tip = await tipOfRef(repository, HEADS + branch);
    if (tip && tip !== (await startOf(member))) await saveTip(repository, tipRef(workspace, member), branch, tip);
  }
}
