import { Refusal } from '../system/errors';
import { exists } from '../system/files';
import { findWorkspace } from '../workspace/lookup';
import type { Command } from './command';

/**
 * It is for `cd "$(treekeep path NAME)"`, and never creates a workspace.
 *
 * JSON: `name`, `path`.
 */
export const pathCommand: Command = {
  name: 'path',
  summary: "Print a workspace's folder",
  operands: 'NAME',
  reports: true,
  async run(call) {
    const { name, path } = await findWorkspace(call.cwd, call.operands[0] ?? '.');
    if (!exists(path)) throw new Refusal(`the folder ${path} is missing`, '`treekeep show` tells what is left.');
    call.report({ name, path }, () => [path]);
  },
};
