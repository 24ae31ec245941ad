import { patchWrites } from '../../guard/commands/apply-patch';
import type { Action } from '../../guard/model';
import { from } from '../../guard/paths';

/** What a tool call of Codex does. `cwd` is the call's own folder, which the model may choose. */
export function codexActions(tool: string, { command }: Record<string, unknown>, cwd: string): Action[] {
  if (typeof command !== 'string') return [];
  if (tool === 'apply_patch') return patchWrites(command).map((write) => ({ ...write, path: from(cwd, write.path) }));
  return tool === 'Bash' ? [{ kind: 'shell', command, cwd }] : [];
}
