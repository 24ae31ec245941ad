import { requireGit } from '../git/run';
import { UsageError } from '../system/errors';
import { exists, readBytes } from '../system/files';
import { someOf } from '../system/text';
import { stepsIn } from '../workspace/checkpoint/store';
import type { Undoable } from '../workspace/checkpoint/subject';
import { settingsOf } from '../workspace/core/project';
import { describeHolder } from '../workspace/hold/holders';
import { describeFinding, isLeftover } from '../workspace/inspect/verdict';
import type { WorkspaceRow } from '../workspace/list';
import { entryNamed, findUndoable, NoSuchWorkspace } from '../workspace/lookup';
import { diffOf, fileIn, type Shown, showEntry, showWorkspace, sizedCaches, sizedLeftovers } from '../workspace/show';
import type { EntryRow } from '../workspace/trash/examine';
import { BRANCH_STATES } from '../workspace/trash/messages';
import type { Command, Invocation } from './command';
import { namedWorkspace, projectOfEntry } from './context';
import { age } from './format';
import { keepNotes, stateWord } from './notes';
import { CHECKPOINTS, checkpointsOf, showCheckpoint, showHistory } from './show-checkpoints';
import { reportDiff, reportFile, section, sizedLine, streamFile } from './show-output';
import { isTerminal } from './terminal';

/** A live workspace comes before an entry of the same name, and that before what has only checkpoints. */
async function subjectOf(call: Invocation, text: string): Promise<Shown | Undoable> {
  const found = await namedWorkspace(call).catch((error) => {
    if (!(error instanceof NoSuchWorkspace)) throw error;
    return error;
  });
  if (!(found instanceof NoSuchWorkspace)) return showWorkspace(found, settingsOf(found.project, call.status));
  const project = await projectOfEntry(call, text, { around: true });
  const entry = entryNamed(project, call.cwd, text);
  if (entry) return showEntry(project, entry, settingsOf(project, call.status));
  const subject = await findUndoable(call.cwd, text);
  if (!subject.history) throw found;
  return subject;
}

function workspaceHead(row: WorkspaceRow, typed: string): string[] {
  const { name, path, missing, members, holders, port, lastUse } = row;
  const lines = [`${name} is a workspace: ${stateWord(row)}. Its folder is ${missing ? 'missing from ' : ''}${path}`];
  if (row.task) lines.push(`Its task: ${row.task}`);
  for (const { place, branch, head, branchState, target, ahead, behind, conflicts } of members) {
    const state = branchState ? ` (${BRANCH_STATES[branchState]})` : '';
    const distance = target ? `, ${ahead} ahead of ${target} and ${behind} behind` : '';
    lines.push(`${place || 'It'} is on ${branch ?? `no branch, at ${head?.slice(0, 10)}`}${state}${distance}.`);
    if (conflicts?.length) lines.push(`A merge would conflict in ${someOf(conflicts, 20)}.`);
  }
  if (lastUse) lines.push(`It was last used ${age(lastUse)}.`);
  if (port) lines.push(`Its ports start at ${port}.`);
  return [...lines, ...section('What keeps it', [...holders.map(describeHolder), ...keepNotes(row, typed)])];
}

function entryHead({ id, name, path, remnant, removedAt, expiresAt, reasons }: EntryRow, folders: string[]): string[] {
  const stays = remnant ? 'It stays until you restore it or give it up.' : `It stays whole: ${reasons.join('; ')}.`;
  return [
    `${id} is ${remnant ? 'the remnant' : 'the trash entry'} of ${name}, which was removed from ${path} ${age(removedAt)}.`,
    expiresAt ? `It expires on ${expiresAt.slice(0, 10)}. Any leftovers stay.` : stays,
    `To bring it back: treekeep restore ${id}. To give it up: treekeep trash empty ${id} --force`,
    ...section('Its files are in', folders),
  ];
}

function showAll(call: Invocation, { row, trees, caches: placed, history }: Shown): void {
  const findings = trees.flatMap(({ place, findings }) => findings.map((one) => ({ place, ...one })));
  const work = findings.filter((one) => !isLeftover(one));
  const workLines = work.map((one) => `${one.place && `${one.place}: `}${describeFinding(one)}`);
  const [leftovers, caches] = [sizedLeftovers(trees), sizedCaches(placed)];
  const kind = 'id' in row ? (row.remnant ? 'remnant' : 'entry') : 'workspace';
  const parts = trees.map(({ place, files }) => ({ place, files }));
  const folders = trees.flatMap(({ files }) => (exists(files) ? files : []));
  const { json: checkpoints, lines } = checkpointsOf(history);
  call.report({ kind, files: row.path, ...row, parts, work, leftoverSizes: leftovers, caches, checkpoints }, () => [
    ...('id' in row ? entryHead(row, folders) : workspaceHead(row, call.operands[0] ?? row.path)),
    ...section('Work', workLines),
    ...section('Leftovers, which are never deleted unasked', leftovers.map(sizedLine)),
    ...section('Caches', caches.map(sizedLine)),
    ...section(CHECKPOINTS, lines),
  ]);
}

/** If the files have gone, the id of the last checkpoint that has them. A missing folder's index can still be diffed. */
function checkpointInstead(shown: Shown | Undoable, wantsFile: boolean, wantsDiff: boolean): string | undefined {
  const lacksThem = 'row' in shown ? wantsFile && 'missing' in shown.row && shown.row.missing : wantsFile || wantsDiff;
  return lacksThem && shown.history ? [...stepsIn(shown.history)].find(({ now }) => !now.gone)?.id : undefined;
}

/**
 * It shows where the files lie, what keeps the workspace, and its work, leftovers, caches and checkpoints. A live
 * workspace comes before an entry of the same name. A main checkout, and a workspace that has vanished, have only
 * checkpoints to show.
 *
 * PATH starts at the top of the workspace; with `--at`, `:PATH` prints what was staged. `--diff` prints a patch for
 * `git apply` that includes untracked files. A pipe gets the exact bytes, and a terminal gets no control characters.
 *
 * JSON, by form:
 *
 * - Plain: the fields of a workspace in `list` or of an entry in `trash`, and `kind` (`workspace`, `entry` or
 *   `remnant`), `files`, `parts` (`place`, `files`), `work` (`place`, `kind`, `detail`), `leftoverSizes` and `caches`
 *   (`path`, `sizeBytes`), and `checkpoints`. If there are only checkpoints, `kind` is `checkpoints`.
 * - Each of the `checkpoints`, newest first: `id`, `at`, `fileCount`, `skipped` (paths), `lost` (the paths lost
 *   since the one before), and the further fields that `history` describes.
 * - With `--at`: the fields of that checkpoint, `kind` (`checkpoint`), `name`, `path`, `deleted` (paths), and `saved`
 *   and `staged` (`path`, `sizeBytes`).
 * - With PATH: `file` (null with `--at`), `content`, and its `encoding`, which is `utf8` or `base64`.
 * - With `--diff`: `diff`.
 */
export const showCommand: Command = {
  name: 'show',
  summary: 'Tell all about a workspace, trash entry or remnant, or print one of its files',
  operands: 'NAME|ID [PATH]',
  flags: {
    at: { summary: 'As it was at this checkpoint', value: 'CHECKPOINT' },
    diff: { summary: 'Print its uncommitted changes' },
  },
  reports: true,
  async run(call) {
    const [text = '', path] = call.operands;
    if (path !== undefined && call.has('diff')) throw new UsageError('give a PATH or --diff, not both');
    await requireGit();
    const shown = await subjectOf(call, text);
    const at = call.value('at') ?? checkpointInstead(shown, path !== undefined, call.has('diff'));
    if (at) return void (await showCheckpoint(call, shown.history, at, text, path));
    if (!('row' in shown)) return void showHistory(call, shown);
    const file = path === undefined ? undefined : fileIn(shown, path);
    if (file && (call.has('json') || isTerminal(1))) reportFile(call, file, readBytes(file));
    else if (file) streamFile(file);
    else if (call.has('diff')) reportDiff(call, await diffOf(shown));
    else showAll(call, shown);
  },
};
