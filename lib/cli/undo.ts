import { agentFiles } from '../agents/registry';
import { requireGit } from '../git/run';
import { deletedFolder } from '../system/current-folders';
import { orElse, Refusal, UsageError } from '../system/errors';
import { giveHistory, historyOf, trashingOf } from '../workspace/checkpoint/history';
import { wordFor } from '../workspace/checkpoint/scope';
import { stepsIn } from '../workspace/checkpoint/store';
import { requireCheckpoints, type Undoable, undoableOf } from '../workspace/checkpoint/subject';
import { workspaceAt } from '../workspace/core/locate';
import { noteProject, projectAt, settingsOrDefaults } from '../workspace/core/project';
import { allEntries, entryNamed, findUndoable, NoSuchWorkspace } from '../workspace/lookup';
import { recoverProject } from '../workspace/recover/recover';
import { restoreAny } from '../workspace/restore';
import type { Entry } from '../workspace/trash/entry';
import { type Undone, undo } from '../workspace/undo';
import type { Command, Invocation } from './command';
import { leaveFolder, projectOfEntry } from './context';
import { FORMS, isPlain, reverseCommand, undoneLines } from './undo-lines';

/** A typo in the settings must not stand in the way of an undo. */
const prepareOptions = ({ project }: Undoable, call: Invocation) => ({
  settings: settingsOrDefaults(project).settings,
  say: call.status,
  agentFiles: agentFiles(),
});

/** Paths start at `folder`, or else at the top. */
export function undoFor(call: Invocation, subject: Undoable, folder?: string): Promise<Undone> {
  const asked = {
    at: call.value('at'),
    step: call.value('step'),
    turn: call.has('turn'),
    lost: call.has('lost'),
    paths: call.trailing,
    dryRun: call.has('dry-run'),
  };
  return undo(subject, { ...prepareOptions(subject, call), ...asked, folder });
}

/** What `text` names, and its entry if treekeep has moved it to the trash. */
async function subjectOf(call: Invocation, cwd: string, text = '.'): Promise<{ subject: Undoable; entry?: Entry }> {
  try {
    const subject = await findUndoable(cwd, text);
    const id = !subject.workspace && subject.history && trashingOf(subject.history)?.entry;
    return { subject, entry: id ? allEntries(subject.project).find((entry) => entry.id === id) : undefined };
  } catch (error) {
    if (!(error instanceof NoSuchWorkspace)) throw error;
    const project = await projectOfEntry(call, text, { around: true });
    const entry = entryNamed(project, cwd, text);
    const hint = 'If `.git` was deleted, clone the project again or run `git init`, and then undo.';
    if (!entry) throw text === '.' && !project.repository ? new Refusal(`${cwd} is in no checkout`, hint) : error;
    return { subject: { project, name: entry.name, path: entry.path }, entry };
  }
}

/**
 * Restores the entry. If its files were in it, the removal was the newest loss, and there is no more to do. A worktree
 * that a blunder has left clear goes to the trash by itself, so then the loss before is what is meant.
 */
async function outOfTrash(call: Invocation, subject: Undoable, entry: Entry): Promise<Undoable | undefined> {
  const dryRun = call.has('dry-run');
  const { name, path, hasLoss } = dryRun
    ? { ...entry, hasLoss: !entry.parts[0]?.hasTree }
    : await restoreAny(subject.project, entry, prepareOptions(subject, call));
  const workspace = dryRun ? undefined : workspaceAt(path);
  if (workspace && subject.history && !historyOf(workspace)) await giveHistory(workspace, subject.history.id);
  const line = `${dryRun ? 'Would restore' : 'Restored'} ${path} from the trash.`;
  if (subject.history && (!isPlain(call) || hasLoss || entry.verdict.state === 'clear')) {
    call.status(line);
    return workspace ? undoableOf(workspace) : subject;
  }
  const hasLost = subject.history && [...stepsIn(subject.history)].some(({ lost }) => lost.length > 0);
  const more = workspace && hasLost ? [`For what it had lost before that: treekeep undo ${wordFor(workspace)}`] : [];
  const nothing = {
    from: null,
    steps: [],
    restored: [],
    deleted: [],
    left: [],
    skipped: [],
    dropped: [],
    reverse: null,
  };
  call.report({ dryRun, name, path, entry: entry.id, rebuilt: true, ...nothing }, () => [line, ...more]);
  return undefined;
}

/**
 * Without NAME it means the checkout that you are in. A PATH starts at the current folder, or after NAME at the top of
 * the workspace. It exits 1 if it had to leave a file or there was no checkpoint, and 0 if nothing was lost.
 *
 * | Form | Takes back |
 * |---|---|
 * | `undo` | Every outstanding loss in the last two turns that changed a file, with the committed files that those steps deleted or emptied. A loss by hand counts only if `undo` or `checkpoint` found it, and then alone. |
 * | `undo -- PATH` | The newest losses under PATH that merge cleanly, or else the last step that changed it |
 * | `--step ID` | That step. It also deletes the files that the step made, if they are unchanged. |
 * | `--step ID --lost` | That step's loss alone. It deletes nothing. |
 * | `--turn` | The last turn that changed a file, in the same way, but not another session's edits. It refuses if another session's command may have changed a file meanwhile. |
 * | `--at ID` | It writes that checkpoint's files, and resets other changed files to what was committed then. It merges nothing. |
 *
 * JSON: `dryRun`, `name`, `path`, `rebuilt`, the trash `entry` and the checkpoint that it came `from` (each an id or
 * null), the `steps` that it undid (ids), `restored` and `deleted` (paths), `left` and `skipped` (`path`, `why`),
 * `dropped` (`commit`, `count`, `command`), and the command to `reverse` it, or null.
 */
export const undoCommand: Command = {
  name: 'undo',
  summary: 'Bring back the uncommitted files that were lost last, or take back a step or a turn',
  operands: '[NAME]',
  trailing: '[PATH...]',
  flags: {
    step: { summary: 'Take back this step', value: 'ID' },
    lost: { summary: 'With --step: only bring back what it lost' },
    turn: { summary: 'Take back the last turn that changed a file' },
    at: { summary: 'Go back to this checkpoint', value: 'CHECKPOINT' },
    'dry-run': { summary: 'Say what would come back, and change nothing' },
  },
  reports: true,
  async run(call) {
    if (FORMS.filter(call.has).length > 1) throw new UsageError('--step, --turn and --at exclude each other');
    if (call.has('lost') && !call.has('step')) throw new UsageError('--lost needs --step');
    // A shell stays in a folder that was deleted. If its path cannot be learnt, the last of these throws the refusal.
    const cwd = orElse(() => call.cwd) ?? deletedFolder() ?? call.cwd;
    leaveFolder();
    await requireGit();
    await recoverProject(projectAt(cwd), call.status);
    const found = await subjectOf(call, cwd, call.operands[0]);
    const subject = found.entry ? await outOfTrash(call, found.subject, found.entry) : found.subject;
    if (!subject) return 0;
    if (!subject.history) requireCheckpoints(subject, prepareOptions(subject, call).settings);
    noteProject(subject.project);
    const undone = await undoFor(call, subject, call.operands.length > 0 ? undefined : cwd);
    const { name, path, rebuilt, from = null, restored, deleted, skipped, dropped } = undone;
    const [dryRun, reverse] = [call.has('dry-run'), reverseCommand(undone) ?? null];
    const [steps, left] = [undone.steps.map(({ id }) => id), undone.left.map(({ path, why }) => ({ path, why }))];
    const data = { dryRun, name, path, entry: found.entry?.id ?? null, rebuilt, from, steps, restored, deleted };
    call.report({ ...data, left, skipped, dropped, reverse }, () => undoneLines(undone, call));
    return left.length > 0 ? 1 : 0;
  },
};
