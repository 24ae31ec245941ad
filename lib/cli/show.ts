import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { requireGit } from '../git/run';
import { UsageError } from '../system/errors';
import { readBytes } from '../system/files';
import { writeTo } from '../system/stdio';
import { printable, shellQuote } from '../system/text';
import { namedCheckpoint } from '../workspace/checkpoint/choose';
import { type Checkpoint, checkpointsIn, type History, type SavedFile, topOf } from '../workspace/checkpoint/store';
import type { Undoable } from '../workspace/checkpoint/subject';
import { fileAt, patchAt } from '../workspace/checkpoint/view';
import { isMissing } from '../workspace/core/locate';
import { settingsOf } from '../workspace/core/project';
import { describeHolder } from '../workspace/hold/holders';
import { describeFinding, isLeftover } from '../workspace/inspect/verdict';
import type { WorkspaceRow } from '../workspace/list';
import { findEntry, findUndoable, isInTrash, NoSuchWorkspace } from '../workspace/lookup';
import {
  diffOf,
  fileIn,
  pathFromTop,
  type Shown,
  type Sized,
  showEntry,
  showWorkspace,
  sizedCaches,
  sizedLeftovers,
} from '../workspace/show';
import type { EntryRow } from '../workspace/trash/examine';
import { BRANCH_STATES } from '../workspace/trash/messages';
import type { Command, Invocation } from './command';
import { namedWorkspace, projectOfEntry } from './context';
import { age, bytes } from './format';
import { keepNotes, stateWord } from './notes';
import { checkpointJson, checkpointsOf } from './show-checkpoints';
import { isTerminal } from './terminal';

/** A live workspace comes before an entry of the same name, and that before what has only checkpoints. */
async function subjectOf(call: Invocation, text: string): Promise<Shown | Undoable> {
  const workspace = await namedWorkspace(call).catch((error) => {
    if (!(error instanceof NoSuchWorkspace)) throw error;
    return error;
  });
  if (!(workspace instanceof NoSuchWorkspace))
    return showWorkspace(workspace, settingsOf(workspace.project, call.status));
  const project = await projectOfEntry(call, text, { around: true });
  if (!isInTrash(project, call.cwd, text)) {
    const subject = await findUndoable(call.cwd, text);
    if (!subject.history) throw workspace;
    return subject;
  }
  return showEntry(project, findEntry(project, call.cwd, text), settingsOf(project, call.status));
}

/** A pipe gets the very bytes. A terminal gets text, with nothing in it that it would obey. */
function printBytes(bytes: Buffer): void {
  writeTo(1, isTerminal(1) ? bytes.toString().replace(/[^\n\t]+/g, (run) => printable(run.replace(/\r$/, ''))) : bytes);
}

function reportFile(call: Invocation, file: string | null, content: Buffer = Buffer.alloc(0)): void {
  const encoding = isUtf8(content) ? 'utf8' : 'base64';
  if (call.has('json')) call.report({ file, encoding, content: content.toString(encoding) }, () => []);
  else printBytes(content);
}

/** Into a pipe or file it may be of any size. */
function streamFile(file: string): void {
  const [fd, buffer] = [openSync(file, 'r'), Buffer.allocUnsafe(1 << 20)];
  for (let count = readSync(fd, buffer); count > 0; count = readSync(fd, buffer)) writeTo(1, buffer.subarray(0, count));
  closeSync(fd);
}

const section = (title: string, lines: string[]) =>
  lines.length > 0 ? ['', `${title}:`, ...lines.map((line) => `  ${line}`)] : [];

const sizedLine = ({ path, sizeBytes }: Sized): string => `${bytes(sizeBytes).padStart(8)}  ${path}`;

function workspaceHead(row: WorkspaceRow): string[] {
  const { name, path, members, holders, processes, port, lastUse } = row;
  return [
    `${name} is a workspace: ${stateWord(row)}. ${row.missing ? 'Its folder is missing from' : 'Its files are in'} ${path}`,
    ...members.map(({ place, branch, head, branchState, target, ahead, behind }) => {
      const distance = target ? `, ${ahead} ahead of ${target} and ${behind} behind` : '';
      return `${place || 'It'} is on ${branch ?? `no branch, at ${head?.slice(0, 10)}`}${branchState ? ` (${BRANCH_STATES[branchState]})` : ''}${distance}.`;
    }),
    ...(lastUse ? [`It was last used ${age(lastUse)}.`] : []),
    ...(port ? [`Its ports start at ${port}.`] : []),
    ...section('Holders', holders.map(describeHolder)),
    ...section(
      'Processes',
      processes.map(({ pid, command }) => `${pid} ${command}`),
    ),
    ...section('What keeps it', keepNotes(row, path)),
  ];
}

function entryHead({ id, name, path, files, remnant, removedAt, expiresAt, leftovers, reasons }: EntryRow): string[] {
  const spared = leftovers.length > 0 ? ', and keeps its leftovers' : '';
  const stays = remnant ? 'It stays until you restore it or give it up.' : `It stays whole: ${reasons.join('; ')}.`;
  return [
    `${id} is ${remnant ? 'the remnant' : 'the trash entry'} of ${name}, which was removed from ${path} ${age(removedAt)}.`,
    files ? `Its files are in ${files}` : 'Its folder was missing.',
    expiresAt ? `It expires on ${expiresAt.slice(0, 10)}${spared}.` : stays,
    `To bring it back: treekeep restore ${id}. To give it up: treekeep trash empty ${id} --force`,
  ];
}

function showAll(call: Invocation, { row, trees, caches: placed, history }: Shown): void {
  const work = trees.flatMap(({ place, findings }) =>
    findings.filter((one) => !isLeftover(one)).map((one) => ({ place, ...one })),
  );
  const [leftovers, caches] = [sizedLeftovers(trees), sizedCaches(placed)];
  const kind = 'id' in row ? (row.remnant ? 'remnant' : 'entry') : 'workspace';
  const parts = trees.map(({ place, files }) => ({ place, files }));
  const { json: checkpoints, lines } = checkpointsOf(history);
  call.report({ kind, files: row.path, ...row, parts, work, leftoverSizes: leftovers, caches, checkpoints }, () => [
    ...('id' in row ? entryHead(row) : workspaceHead(row)),
    ...section(
      'Parts',
      'id' in row && parts.length > 1 ? parts.map(({ place, files }) => `${place || '.'} is in ${files}`) : [],
    ),
    ...section(
      'Work',
      work.map((one) => `${one.place && `${one.place}: `}${describeFinding(one)}`),
    ),
    ...section('Leftovers, which are never deleted unasked', leftovers.map(sizedLine)),
    ...section('Caches', caches.map(sizedLine)),
    ...section(CHECKPOINTS, lines),
  ]);
}

const CHECKPOINTS = 'Checkpoints, for `treekeep undo`';

/** For a main checkout, and for a workspace of which only checkpoints are left. */
function showHistory(call: Invocation, { name, path, workspace, history }: Undoable): void {
  const { json: checkpoints, lines } = checkpointsOf(history);
  const isThere = workspace && !isMissing(workspace);
  const gone = `${name} has gone from ${path}. To bring it back: treekeep undo ${history?.id}`;
  call.report({ kind: 'checkpoints', id: history?.id, name, path, checkpoints }, () => [
    isThere ? `${path} is a main checkout.` : gone,
    ...section(CHECKPOINTS, lines),
  ]);
}

function reportDiff(call: Invocation, diff: Buffer): void {
  if (call.has('json')) call.report({ diff: diff.toString() }, () => []);
  else printBytes(diff);
}

async function showCheckpoint(call: Invocation, history: History, checkpoint: Checkpoint, typed?: string) {
  const { id, at, name, files, staged, deleted, skipped } = checkpoint;
  const path = topOf(history, checkpoint);
  if (call.has('diff')) return reportDiff(call, await patchAt(history, checkpoint));
  if (typed !== undefined) {
    // As in git, a colon stands for the index.
    const wanted = pathFromTop({ name, path }, typed.replace(/^:/, ''));
    return reportFile(call, null, await fileAt(history, checkpoint, wanted, typed.startsWith(':')));
  }
  const sized = (all: SavedFile[]) => all.map((file) => ({ path: file.path, sizeBytes: file.size }));
  const contents = { saved: sized(files), staged: sized(staged), deleted };
  call.report({ kind: 'checkpoint', name, path, ...checkpointJson(checkpoint), ...contents }, () => [
    `Checkpoint ${id} of ${name} was taken ${age(at)}${checkpoint.gone ? ', when its folder had gone' : ''}.`,
    ...section('Saved', sized(files).map(sizedLine)),
    ...section('Staged in another version', sized(staged).map(sizedLine)),
    ...section('Deleted', deleted),
    ...section('Lost since the checkpoint before', checkpoint.lost),
    ...section(
      'Not saved',
      skipped.map((skip) => `${skip.path} (${skip.why})`),
    ),
  ]);
}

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
    const { history } = shown;
    const wantsFiles = path !== undefined || call.has('diff');
    const hasFiles = 'row' in shown && !('missing' in shown.row && shown.row.missing && path !== undefined);
    const last = wantsFiles && !hasFiles && history ? [...checkpointsIn(history)].find(({ gone }) => !gone) : undefined;
    const at = call.value('at') ?? last?.id;
    if (at)
      return void (await showCheckpoint(
        call,
        history as History,
        namedCheckpoint(history, at, shellQuote(text)),
        path,
      ));
    if (!('row' in shown)) return void showHistory(call, shown);
    const file = path === undefined ? undefined : fileIn(shown, path);
    if (file && (call.has('json') || isTerminal(1))) reportFile(call, file, readBytes(file));
    else if (file) streamFile(file);
    else if (call.has('diff')) reportDiff(call, await diffOf(shown));
    else showAll(call, shown);
  },
};
