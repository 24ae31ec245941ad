// A link that comes with a clone must not decide where we write.
import { basename, dirname, join } from 'node:path';
import { isTrackedLink } from '../../git/provenance';
import { Refusal } from '../../system/errors';
import { statOf } from '../../system/files';
import { isWithin, realPath, upward } from '../../system/paths';
import type { Project } from '../core/model';

/** `written` is the place as `dir` spells it. A link of the user's own may lead anywhere. */
export function requireNoCommittedLink({ root, repository }: Project, written: string): void {
  for (const link of upward(dirname(written))) {
    if (!isWithin(link, root) || !statOf(link)?.isSymbolicLink()) continue;
    const target = realPath(link);
    const isInside = isWithin(target, root) && !(repository && isWithin(target, repository.commonDir));
    if ((isInside && statOf(target)?.isDirectory()) || !isTrackedLink(join(realPath(dirname(link)), basename(link))))
      continue;
    const hint = 'Set dir in your own settings to the place that you want.';
    throw new Refusal(`${link} is a committed link, and leads out of the project's files`, hint);
  }
}
