import type { Write } from '../model';

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/;

/** The files that a patch in the format of Codex's `apply_patch` names. */
export function patchWrites(patch: string): Write[] {
  let updating = false;
  return patch.split('\n').flatMap((line) => {
    // An indented header counts, except in an update, where a leading space marks a line of context.
    const [, verb, path] = HEADER.exec(updating ? line.trimEnd() : line.trim()) ?? [];
    if (!path) return [];
    updating = verb === 'Update File' || verb === 'Move to';
    return [{ kind: 'write', path: path.trim(), entry: verb === 'Delete File' }];
  });
}
