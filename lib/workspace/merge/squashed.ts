// Git keeps no link from a squash to the commits that it stands for. A later merge would start over, and keep in the
// target what the task has since taken out again.

import { hasCommit, sharedWith } from '../../git/refs';
import type { Member } from '../core/model';
import { hasTakenBack, squashNoteOf } from '../core/origin';
import { proofOfMerge } from '../inspect/merged';

/**
 * The commit from which the member's `tip` is to be merged into `onto`, if git would start too early: what was last
 * squashed, or else the task that it began on. `missing`: what was squashed, if `tip` does not have that.
 */
export async function squashedInto(member: Member, target: string | undefined, onto: string, tip: string) {
  const { repository, record } = member;
  const isStacked = record?.target && record.target !== target;
  const note = squashNoteOf(member);
  const [base, commit] = [note?.tip ?? (isStacked ? record.start : undefined), note?.commit];
  if (!base) return {};
  // The squash itself may have been rebased or reworded.
  const hasSquash = async (head: string) =>
    (await hasCommit(repository, head, commit)) || (await proofOfMerge(repository, base, [head]).catch(() => {}));
  if (!(await hasSquash(onto)) || (await hasTakenBack(repository, onto, commit))) return {};
  for (const shared of await sharedWith(repository, tip, [onto])) if (await hasSquash(shared)) return {};
  return (await hasCommit(repository, tip, base)) ? { base } : { missing: commit && base };
}
