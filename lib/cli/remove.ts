import { Refusal } from '../system/errors';
import { isWithin, realPath } from '../system/paths';
import { shellQuote } from '../system/text';
import { settingsOf } from '../workspace/core/project';
import { removeWorkspace } from '../workspace/remove';
import { trashedLines } from '../workspace/trash/messages';
import type { Trashed } from '../workspace/trash/put';
import type { Command } from './command';
import { leaveFolder, namedWorkspace } from './context';
import { progress } from './progress';

export function trashedJson({ entry: { id, name, path, verdict }, branches }: Trashed) {
  return { name, path, id, ...verdict, branches };
}

export const removeCommand: Command = {
  name: 'remove',
  summary: 'Move a workspace to the trash, whatever is in it',
  operands: 'NAME',
  flags: { 'no-teardown': { summary: 'Do not run the teardown commands' } },
  reports: true,
  async run(call) {
    const workspace = await namedWorkspace(call);
    const settings = settingsOf(workspace.project, call.status);
    const isInside = isWithin(realPath(process.env.PWD ?? '/'), workspace.path);
    leaveFolder();
    const shown = progress(`Removing ${workspace.name}`);
    const options = { settings, say: call.status, asker: undefined, skipTeardown: call.has('no-teardown') };
    const removal = await removeWorkspace(workspace, options).finally(shown.done);
    if (removal.outcome === 'kept')
      throw new Refusal(`kept ${workspace.path}: ${removal.why.message}`, removal.why.hint);
    if (removal.outcome === 'gone')
      throw new Refusal(`another process has just removed ${workspace.path}`, 'See `treekeep trash`.');
    call.report(trashedJson(removal), () => trashedLines(removal));
    // A shell follows the rename, and would go on writing in the trash under its old prompt.
    if (isInside) call.status(`Your shell was in it. To leave: cd ${shellQuote(workspace.project.root)}`);
  },
};
