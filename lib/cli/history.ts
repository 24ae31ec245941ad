import { truncate } from '../system/width';
import { pathTest } from '../workspace/checkpoint/changes';
import { wordFor } from '../workspace/checkpoint/scope';
import { type Step, stepsIn } from '../workspace/checkpoint/store';
import { requireCheckpoints } from '../workspace/checkpoint/subject';
import { projectAt, settingsOrDefaults } from '../workspace/core/project';
import { findUndoable } from '../workspace/lookup';
import { recoverProject } from '../workspace/recover/recover';
import { pathsFromTop } from '../workspace/undo';
import type { Command } from './command';
import { age } from './format';
import { checkpointJson, effectOf, turnPhrase } from './show-checkpoints';
import { table } from './table';
import { paint } from './terminal';

const MOST_SHOWN = 50;

/** A line for each turn, and below it one for each of its steps. */
function historyLines(steps: Step[]): string[] {
  const rows = table(
    ['STEP', 'CAUSE', 'FILES'],
    steps.map((step) => [Number(step.id), truncate(step.cause, 40), effectOf(step)]),
  );
  const headingOf = (step: Step, later?: Step) =>
    later && later.turn === step.turn
      ? []
      : ['', paint('bold', step.turn ? `Turn ${turnPhrase(step)}` : `Undo (${age(step.at)})`)];
  return [rows[0] ?? '', ...steps.flatMap((step, at) => [...headingOf(step, steps[at - 1]), rows[at + 1] ?? ''])];
}

/**
 * Without NAME it means the checkout that you are in. With a PATH it lists only the steps that changed something there.
 * A step has the id of the checkpoint that ends it. People get the newest 50, without those in which only a
 * server's log or database changed.
 *
 * JSON: `name`, `path` and all `checkpoints`, newest first. Each has the fields that `show` describes, and:
 *
 * | Field | Meaning |
 * |---|---|
 * | `turn` | When its turn began, which tells one turn from another. Null for an undo. |
 * | `prompt`, `session` | The first line of the turn's prompt, and the id of the agent's session, or null |
 * | `cause` | A command's first line, a tool and its file, `during the turn`, or `by hand` for a change between turns |
 * | `changed` | The paths whose content or mode it changed |
 */
export const historyCommand: Command = {
  name: 'history',
  summary: 'List the turns and steps of a checkout, with their causes, files and losses',
  operands: '[NAME]',
  trailing: '[PATH...]',
  reports: true,
  async run(call) {
    await recoverProject(projectAt(call.cwd), call.status);
    const subject = await findUndoable(call.cwd, call.operands[0] ?? '.');
    const { name, path, project, workspace, history } = subject;
    if (!history) requireCheckpoints(subject, settingsOrDefaults(project).settings);
    const paths = pathsFromTop(path, { paths: call.trailing, folder: call.operands[0] ? undefined : call.cwd });
    const [steps, checkpoints]: [Step[], object[]] = [[], []];
    for (const step of history ? stepsIn(history) : []) {
      const isShown =
        paths.length > 0 ? [...step.changed, ...step.lost].some(pathTest(paths)) : call.has('json') || !step.isDrift;
      // A whole step is large, and JSON needs little of it.
      if (isShown && call.has('json')) checkpoints.push(checkpointJson(step));
      else if (isShown) steps.push(step);
      if (steps.length > MOST_SHOWN) break;
    }
    const more = steps.length > MOST_SHOWN ? ['Older steps are in --json.'] : [];
    const advice = `To take one back: treekeep undo ${wordFor(workspace, history)} --step STEP`;
    call.report({ name, path, checkpoints }, () =>
      steps.length > 0
        ? [...historyLines(steps.slice(0, MOST_SHOWN)), '', ...more, advice]
        : [`${name} has no such steps yet.`],
    );
  },
};
