// What the tool calls of an agent do, read by a description of its tools.
import { patchWrites } from '../guard/commands/apply-patch';
import type { Action } from '../guard/model';
import { from } from '../guard/paths';
import { expandHome } from '../system/paths';
import type { Payload } from './adapter';
import { textOf } from './protocol';

export interface Tools {
  shell: string;
  /** The tools that change files. */
  edits: string[];
  /** The names of the inputs that hold a file's path, a patch, and the folder of a command. */
  inputs: { path: string; patch?: string; folder?: string };
}

export const toolReader =
  ({ shell, edits, inputs }: Tools) =>
  (tool: string, input: Payload, cwd: string): Action[] => {
    const [path, patch, folder] = [inputs.path, inputs.patch, inputs.folder].map((name) => name && textOf(input[name]));
    const command = tool === shell && textOf(input.command);
    if (command) return [{ kind: 'shell', command, cwd: folder ? from(cwd, folder) : cwd }];
    if (!edits.includes(tool)) return [];
    if (patch) return patchWrites(patch).map((write) => ({ ...write, path: from(cwd, write.path) }));
    return path ? [{ kind: 'write', path: from(cwd, expandHome(path)) }] : [];
  };
