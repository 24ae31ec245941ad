import { causeOf, hintOf, Refusal, UsageError } from '../system/errors';
import { shellQuote } from '../system/text';
import { settingsOf } from '../workspace/core/project';
import type { Inspection } from '../workspace/inspect/inspect';
import { type MemberMerge, mergeWorkspace } from '../workspace/merge';
import { workOf } from '../workspace/merge/next-steps';
import { unlessClear } from '../workspace/remove';
import { trashedLines } from '../workspace/trash/messages';
import type { Command } from './command';
import { namedWorkspace } from './context';
import { progress } from './progress';
import { removeOne, trashedJson } from './remove';

function memberLines({ place, branch, target, outcome, notes }: MemberMerge, squash: boolean): string[] {
  const said = {
    merged: `${squash ? 'Squashed' : 'Merged'} ${branch} into ${target}.`,
    integrated: `${branch} is merged already.`,
    unstarted: 'No commits to merge.',
    conflict: `${branch} conflicts with ${target}; nothing was changed.`,
    failed: `${branch} could not be merged into ${target}.`,
    waiting: `${branch} is not merged yet.`,
  };
  return [said[outcome], ...notes].map((line) => `${place ? `${place}: ` : ''}${line}`);
}

/**
 * `--into` makes BRANCH the target from then on, even if this merge stops. It exits 1 if it refused or stopped,
 * or if anything but work kept `--remove` from removing the workspace.
 *
 * JSON: `name`, `path`, `merged`, the uncommitted `work`, an `error` if it stopped, and `members`. Each member has
 * `place`, `repository`, `branch`, `target` and an `outcome`: `merged`, `integrated` (merged already), `unstarted`,
 * `conflict` (with `conflicts`), `failed` or `waiting`. Its `notes` tell of the target's upstream. `removed` is as from
 * `remove`, or null.
 */
export const mergeCommand: Command = {
  name: 'merge',
  summary: 'Merge each repository of a workspace into the branch that it started from',
  operands: 'NAME',
  flags: {
    into: { value: 'BRANCH', summary: 'Merge into this branch instead' },
    squash: { summary: 'Make one ordinary commit of the whole task' },
    m: { value: 'MESSAGE', summary: 'The commit message' },
    remove: { summary: 'Then remove the workspace, unless it holds work' },
  },
  reports: true,
  async run(call) {
    const [into, squash, message] = [call.value('into'), call.has('squash'), call.value('m')?.trim()];
    if (message === '') throw new UsageError('-m needs a value: -m MESSAGE');
    const workspace = await namedWorkspace(call);
    const { name, path, project } = workspace;
    const options = { settings: settingsOf(project, call.status), say: call.status, into, squash, message };
    const shown = progress(`Merging ${name}`);
    const { members, work, stop } = await mergeWorkspace(workspace, options).finally(shown.done);
    const isDone = !stop && work.length === 0;
    let failure = stop;
    const noteFailure = (error: unknown) => {
      failure = new Refusal(causeOf(error), hintOf(error));
    };
    // Somebody may have written there during the merge.
    const keepIf = (now: Inspection) => (workOf(now).length > 0 ? unlessClear(now) : undefined);
    const removed = isDone && call.has('remove') && (await removeOne(call, workspace, { keepIf }).catch(noteFailure));
    const error = failure && { cause: failure.message, hint: failure.hint ?? null };
    const data = { name, path, merged: !stop, members, work, removed: removed ? trashedJson(removed) : null, error };
    const stays = call.has('remove') ? ' The workspace stays.' : '';
    call.report(data, () => [
      ...members.flatMap((member) => memberLines(member, squash)),
      ...(work.length > 0
        ? [
            `On no branch, and so not merged: ${work.join('; ')}. Commit what should be merged, and merge again.${stays}`,
          ]
        : []),
      ...(removed ? trashedLines(removed) : []),
      ...(isDone && !call.has('remove')
        ? [`Nothing was pushed. To remove it: treekeep remove ${shellQuote(name)}`]
        : []),
    ]);
    if (failure) throw failure;
  },
};
