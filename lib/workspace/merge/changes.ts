// All that a task has changed, for review.

import { type PatchStyle, patchSince } from '../../git/diff';
import { HEADS, readHead } from '../../git/head';
import { sharedWith } from '../../git/refs';
import { Refusal } from '../../system/errors';
import { mapParallel } from '../../system/lists';
import { readBranches } from '../core/branches';
import { hasFolder } from '../core/identity';
import type { Member, Workspace } from '../core/model';
import { placeOf } from '../inspect/inspect';
import { proofOfMerge } from '../inspect/merged';
import { squashedInto } from './squashed';
import { formsOf, targetToMergeInto } from './target';

/** The commits whose changes the target has already. There are two if the member has merged both of its forms. */
async function basesOf(member: Member): Promise<string[]> {
  const { repository, record } = member;
  const [all, { branch, detachedAt }] = [await readBranches(repository), await readHead(member)];
  const head = detachedAt ?? all.refs.get(HEADS + branch)?.oid;
  const target = targetToMergeInto(member, all);
  const targets = formsOf(all, target);
  // A start that was fetched into no ref is the remote's commit too.
  const others = [...targets, ...(record?.borrowed && record.start ? [record.start] : [])];
  if (!head || others.length === 0) return [record?.start ?? head ?? []].flat();
  const squashed = await mapParallel(
    targets,
    async (tip) => (await squashedInto(member, target, tip, head)).base ?? [],
  );
  const bases = await sharedWith(member, head, [...others, ...squashed.flat()]);
  // After a squash or a rebase, the target has the changes but not the commits.
  const hasMoved = !bases.includes(head) && targets.some((tip) => !bases.includes(tip));
  return hasMoved && (await proofOfMerge(repository, head, targets)) ? [head] : bases;
}

/** `paths`, which start at the workspace's top, as the member at `prefix` spells them. */
const pathsIn = (prefix: string, paths: string[]): string[] =>
  paths.flatMap((path) => {
    if (path === '.' || prefix.startsWith(`${path.replace(/\/$/, '')}/`) || !path) return '.';
    return path.startsWith(prefix) ? path.slice(prefix.length) : path.startsWith('*') ? path : [];
  });

/** One patch from the top of the workspace. Without `paths`, it has every file. */
export async function changesOf(workspace: Workspace, paths: string[], style: PatchStyle): Promise<Buffer> {
  const patches = await mapParallel(workspace.members, async (member) => {
    const place = placeOf(workspace, member.path);
    const prefix = place && `${place}/`;
    const own = pathsIn(prefix, paths);
    if (paths.length > 0 && own.length === 0) return [];
    if (!hasFolder(workspace, member))
      throw new Refusal(`the folder ${member.path} is missing`, '`treekeep show` tells what is left.');
    const patch = await patchSince(member, () => basesOf(member), own, prefix, style);
    // Git puts no prefix before the names in a summary.
    return style.stat && place && patch.length > 0 ? [Buffer.from(`${place}:\n`), patch] : [patch];
  });
  return Buffer.concat(patches.flat());
}
