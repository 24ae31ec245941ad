import { colorsDiffs, pageDiff } from '../git/diff';
import { Refusal } from '../system/errors';
import { printable } from '../system/text';
import { findWorkspace } from '../workspace/lookup';
import { changesOf } from '../workspace/merge/changes';
import { pathsFromTop } from '../workspace/undo';
import type { Command } from './command';
import { reportDiff } from './show-output';
import { columnsOf, isTerminal, takesEscapes } from './terminal';

// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches git's colours
const HARMLESS = /(\x1b\[[\d;]*m|\r(?=\n|\x1b\[m\n)|[\n\t])/;

/** A terminal gets nothing that it would obey, except for line ends, tabs and colours. */
const forTerminal = (patch: string) =>
  patch
    .split(HARMLESS)
    .map((part, at) => (at % 2 ? part : printable(part)))
    .join('');

/**
 * The patch has the task's commits, edits and untracked files, less what the local or the remote form of its target has.
 * Without NAME, it is of the workspace that you are in. PATH starts at the current folder if that is in the workspace,
 * and else at its top. On a terminal it uses the colours and the pager of `git diff`. It changes nothing.
 *
 * JSON: `diff`.
 */
export const diffCommand: Command = {
  name: 'diff',
  summary: 'Print all that a task has changed, committed or not',
  operands: '[NAME]',
  trailing: '[PATH...]',
  flags: { stat: { summary: 'Only the files, and how much each has changed' } },
  reports: true,
  async run(call) {
    const workspace = await findWorkspace(call.cwd, call.operands[0] ?? '.');
    if (workspace.problem) throw new Refusal(workspace.problem);
    const paths = pathsFromTop(workspace.path, { paths: call.trailing, folder: call.cwd });
    const [stat, top] = [call.has('stat'), workspace.members[0] ?? workspace];
    if (call.has('json') || !isTerminal(1)) return void reportDiff(call, await changesOf(workspace, paths, { stat }));
    const color = takesEscapes(1) && !process.env.NO_COLOR && (await colorsDiffs(top));
    const patch = await changesOf(workspace, paths, { stat, color, columns: columnsOf(1) });
    if (patch.length > 0) await pageDiff(top, forTerminal(patch.toString()));
  },
};
