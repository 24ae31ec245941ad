import { requireGit } from '../git/run';
import { Refusal } from '../system/errors';
import { plural } from '../system/text';
import { claimSweep, sweepCheckpoints } from '../workspace/checkpoint/expire';
import { skipPhrase } from '../workspace/checkpoint/scope';
import { requireCheckpoints } from '../workspace/checkpoint/subject';
import { takeCheckpoint } from '../workspace/checkpoint/take';
import { isMissing } from '../workspace/core/locate';
import { noteProject, projectAt, settingsOf } from '../workspace/core/project';
import { findUndoable } from '../workspace/lookup';
import { recoverProject } from '../workspace/recover/recover';
import type { Command } from './command';
import { checkpointJson } from './show-checkpoints';

/**
 * It takes none if nothing has changed since the last one.
 *
 * JSON: `name`, `path`, `new`, and the fields of a checkpoint in `show`.
 */
export const checkpointCommand: Command = {
  name: 'checkpoint',
  summary: "Save a checkout's uncommitted files now, for undo",
  operands: '[NAME]',
  reports: true,
  async run(call) {
    await requireGit();
    await recoverProject(projectAt(call.cwd), call.status);
    const subject = await findUndoable(call.cwd, call.operands[0] ?? '.');
    const { project, name, path, workspace } = subject;
    const settings = settingsOf(project, call.status);
    const isThere = workspace && !isMissing(workspace);
    if (isThere) requireCheckpoints(subject, settings);
    const taken = isThere && (await takeCheckpoint(workspace, { settings }));
    if (!taken) throw new Refusal(`the folder ${path} has gone`, '`treekeep undo` with its name brings it back.');
    noteProject(project);
    if (claimSweep(taken)) await sweepCheckpoints();
    const [{ id }, { files, skipped }, isNew] = [taken.step, taken.state, !!taken.fresh];
    const holds = `holds ${plural(files.length, 'uncommitted file')}`;
    call.report({ name, path, new: isNew, ...checkpointJson(taken.step) }, () => [
      isNew ? `Checkpoint ${id} of ${name} ${holds}.` : `Nothing has changed since checkpoint ${id}, which ${holds}.`,
      ...(skipped.length > 0 ? [`Not saved: ${skipPhrase(skipped, 20)}.`] : []),
    ]);
  },
};
