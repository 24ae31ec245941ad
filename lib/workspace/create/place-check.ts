// A link that comes with a clone must not decide where we write.
import { basename, dirname, join, relative } from 'node:path';
import { discover } from '../../git/discover';
import { trackedAmong } from '../../git/index-file';
import { Refusal } from '../../system/errors';
import { statOf } from '../../system/files';
import { isWithin, realPath, slashed, upward } from '../../system/paths';
import type { Project } from '../model';

async function isCommitted(link: string): Promise<boolean> {
  const checkout = discover(dirname(link))?.checkout;
  if (!checkout) return false;
  const path = slashed(relative(checkout.path, join(realPath(dirname(link)), basename(link))));
  return (await trackedAmong(checkout, [path])).size > 0;
}

/** `written` is the place as `dir` spells it. A link of the user's own may lead anywhere. */
export async function requireHonestPlace({ root, repository }: Project, written: string): Promise<void> {
  for (const link of upward(dirname(written))) {
    if (!isWithin(link, root) || !statOf(link)?.isSymbolicLink()) continue;
    const target = realPath(link);
    const isInside = isWithin(target, root) && !(repository && isWithin(target, repository.commonDir));
    if ((isInside && statOf(target)?.isDirectory()) || !(await isCommitted(link))) continue;
    const hint = 'Set dir in your own settings to the place that you want.';
    throw new Refusal(`${link} is a committed link, and leads out of the project's files`, hint);
  }
}
