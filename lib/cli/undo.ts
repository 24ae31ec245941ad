import { agentFiles } from '../agents/registry';
import { requireGit } from '../git/run';
import { deletedFolder } from '../system/current-folders';
import { Refusal } from '../system/errors';
import { plural, shellQuote } from '../system/text';
import { checkpointsIn, giveHistory, historyOf, trashingOf } from '../workspace/checkpoint/store';
import { requireCheckpoints, type Undoable, undoableOf } from '../workspace/checkpoint/subject';
import { skipPhrase, wordFor } from '../workspace/checkpoint/take';
import { workspaceAt } from '../workspace/core/locate';
import { noteProject, projectAt, settingsOrDefaults } from '../workspace/core/project';
import { allEntries, findEntry, findUndoable, isInTrash, NoSuchWorkspace } from '../workspace/lookup';
import { recoverProject } from '../workspace/recover/recover';
import { restoreAny } from '../workspace/restore';
import type { Entry } from '../workspace/trash/entry';
import { type Undone, undo } from '../workspace/undo';
import type { Command, Invocation } from './command';
import { leaveFolder, projectOfEntry } from './context';
import { age } from './format';

const MOST_LISTED = 20;

const listed = (paths: string[]) => [
  ...paths.slice(0, MOST_LISTED).map((path) => `  ${path}`),
  ...(paths.length > MOST_LISTED ? [`  ... and ${paths.length - MOST_LISTED} more, which --json lists`] : []),
];

function showCommandFor({ from }: Undone, path: string): string {
  const file = shellQuote(/^[-:]/.test(path) ? `./${path}` : path);
  return `treekeep show ${from?.word} ${file} --at ${from?.id}`;
}

const reverseCommand = ({ word, reverseAt }: Undone) => reverseAt && `treekeep undo ${word} --at ${reverseAt}`;

function outcomeLines(undone: Undone, call: Invocation): string[] {
  const { name, path, word, from, restored, rebuilt, left, dropped } = undone;
  const dryRun = call.has('dry-run');
  const folder = rebuilt ? [`${dryRun ? 'Would rebuild' : 'Rebuilt'} ${path}, without its caches.`] : [];
  if (from && restored.length > 0) {
    const files = `${plural(restored.length, 'file')} in ${name}, from checkpoint ${from.id} (${age(from.at)})`;
    return [...folder, `${dryRun ? 'Would bring' : 'Brought'} back ${files}:`, ...listed(restored)];
  }
  if (rebuilt || left.length + dropped.length > 0) return folder;
  if (call.has('at')) return [`${name} has the files of checkpoint ${from?.id} already.`];
  return [
    `Nothing to undo: no file that the checkpoints of ${name} hold is lost.`,
    `\`treekeep show ${word}\` lists them, and \`--at\` goes back to one.`,
  ];
}

export function undoneLines(undone: Undone, call: Invocation): string[] {
  const { word, from, left, staged, skipped, dropped, created, hasEarlier } = undone;
  const reverse = reverseCommand(undone);
  const stays = created.length > 0 ? ` (it deletes nothing, so ${plural(created.length, 'file')} will stay)` : '';
  return [
    ...outcomeLines(undone, call),
    ...left.map(
      ({ path, why }) => `Left ${path} as it is, since ${why}. To print the old one: ${showCommandFor(undone, path)}`,
    ),
    ...staged.map(
      (path) =>
        `${path} had another version staged: treekeep show ${from?.word} ${shellQuote(`:${path}`)} --at ${from?.id}`,
    ),
    ...(skipped.length > 0 ? [`Not saved as they last were: ${skipPhrase(skipped, MOST_LISTED)}.`] : []),
    ...dropped.map(
      ({ count, command }) =>
        `${plural(count, 'commit')} ended up on no branch. To get ${count === 1 ? 'it' : 'them'} back: ${command}`,
    ),
    ...(hasEarlier ? [`There is an earlier loss too, which \`treekeep undo ${word}\` would bring back next.`] : []),
    ...(reverse ? [`To reverse this${stays}: ${reverse}`] : []),
  ];
}

/** A shell stays in a folder that was deleted. */
function folderOf(call: Invocation): string {
  try {
    return call.cwd;
  } catch (error) {
    const deleted = deletedFolder();
    if (deleted) return deleted;
    throw error;
  }
}

const prepareOptions = ({ project }: Pick<Undoable, 'project'>, call: Invocation) => ({
  settings: settingsOrDefaults(project, call.status),
  say: call.status,
  agentFiles: agentFiles(),
});

export function undoFor(call: Invocation, subject: Undoable, cwd = call.cwd): Promise<Undone> {
  const asked = { at: call.value('at'), paths: call.trailing, dryRun: call.has('dry-run') };
  return undo(subject, { ...prepareOptions(subject, call), ...asked, cwd });
}

/** What `text` names, and its entry if treekeep has moved it to the trash. */
async function subjectOf(call: Invocation, cwd: string, text = '.'): Promise<{ subject: Undoable; entry?: Entry }> {
  try {
    const subject = await findUndoable(cwd, text);
    const id = !subject.workspace && subject.history && trashingOf(subject.history)?.entry;
    return { subject, entry: id ? allEntries(subject.project).find((entry) => entry.id === id) : undefined };
  } catch (error) {
    const project = error instanceof NoSuchWorkspace && (await projectOfEntry(call, text, { around: true }));
    if (!project || !isInTrash(project, cwd, text)) throw error;
    const entry = findEntry(project, cwd, text);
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
  if (subject.history && (call.has('at') || call.trailing.length > 0 || hasLoss || entry.verdict.state === 'clear')) {
    call.status(line);
    return workspace ? undoableOf(workspace) : subject;
  }
  const hasLost = subject.history && [...checkpointsIn(subject.history)].some(({ lost }) => lost.length > 0);
  const more = workspace && hasLost ? [`For what it had lost before that: treekeep undo ${wordFor(workspace)}`] : [];
  const nothing = { from: null, restored: [], left: [], skipped: [], dropped: [], reverse: null };
  call.report({ dryRun, name, path, entry: entry.id, rebuilt: true, ...nothing }, () => [line, ...more]);
  return undefined;
}

export const undoCommand: Command = {
  name: 'undo',
  summary: 'Bring back the uncommitted files that were lost last, or a deleted worktree',
  operands: '[NAME]',
  trailing: '[PATH...]',
  flags: {
    at: { summary: 'Go back to this checkpoint instead', value: 'CHECKPOINT' },
    'dry-run': { summary: 'Say what would come back, and change nothing' },
  },
  reports: true,
  async run(call) {
    const cwd = folderOf(call);
    leaveFolder();
    await requireGit();
    await recoverProject(projectAt(cwd), call.status);
    const found = await subjectOf(call, cwd, call.operands[0]);
    const subject = found.entry ? await outOfTrash(call, found.subject, found.entry) : found.subject;
    if (!subject) return 0;
    if (!subject.history) requireCheckpoints(subject, prepareOptions(subject, call).settings);
    noteProject(subject.project);
    const undone = await undoFor(call, subject, cwd);
    const { name, path, rebuilt, from, restored, left, skipped, dropped } = undone;
    if (!undone.hadCheckpoints && !rebuilt && !from)
      throw new Refusal(`${name} had no checkpoint`, '`treekeep doctor` checks the hook that takes them.');
    const [dryRun, reverse] = [call.has('dry-run'), reverseCommand(undone) ?? null];
    const data = { dryRun, name, path, entry: found.entry?.id ?? null, rebuilt, from: from?.id ?? null };
    call.report({ ...data, restored, left, skipped, dropped, reverse }, () => undoneLines(undone, call));
    return left.length > 0 ? 1 : 0;
  },
};
