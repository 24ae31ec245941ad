// Takes back a loss, a step or a turn in a checkout, and rebuilds a workspace if its folder has gone.

import { isAbsolute, join, posix, relative } from 'node:path';
import { usesRelativePaths } from '../git/admin';
import { requireOwnRefStore } from '../git/head';
import { log } from '../state/log';
import { Refusal } from '../system/errors';
import { exists, mayWrite, syncPath } from '../system/files';
import { Busy } from '../system/mutex';
import { isWithin, slashed } from '../system/paths';
import { is } from '../system/shape';
import { plural, printable, someOf } from '../system/text';
import { type Choice, choose, type Wish } from './checkpoint/choose';
import { hasVanished, ownedHistories } from './checkpoint/histories';
import { type History, withHistory } from './checkpoint/history';
import { repositoryOfPart, type Version, versionsAt } from './checkpoint/parts';
import { headMoves, remarksOn } from './checkpoint/remarks';
import { type Edit, planRevert } from './checkpoint/revert';
import { saveContent } from './checkpoint/save';
import { wantsCheckpoints, wordFor } from './checkpoint/scope';
import { pathsOf, type SavedFile } from './checkpoint/state';
import { blobFile, type Cause, newestIn, type Present, writeBlob, writeStep } from './checkpoint/store';
import { type Undoable, undoableOf } from './checkpoint/subject';
import { recordAbsence, requireRoom, takeAround, takeCheckpoint } from './checkpoint/take';
import { writeBack } from './checkpoint/write-back';
import { identityOf, isGone } from './core/identity';
import { isMissing, reload, repaired } from './core/locate';
import type { Workspace } from './core/model';
import { clearMissing } from './create';
import { partsToBuild, type Rebuild, rebuildWorkspace } from './create/from-checkpoint';
import type { PrepareOptions } from './prepare/job';
import { lockAndRecover } from './recover/recover';
import { underFreeName } from './restore';
import { makeRoomAt } from './trash/orphans';
import { refill } from './trash/restore';

/** Its `paths` are as the user typed them. */
export interface UndoOptions extends PrepareOptions, Pick<Wish, 'at' | 'step' | 'turn' | 'lost' | 'paths' | 'dryRun'> {
  /** Where they start, if that is inside the workspace. Otherwise they start at its top. */
  folder?: string;
}

export type Undone = Awaited<ReturnType<typeof undo>>;

export function pathsFromTop(top: string, { paths, folder = top }: Pick<UndoOptions, 'paths' | 'folder'>): string[] {
  const inside = isWithin(folder, top) ? slashed(relative(top, folder)) : '';
  return paths.map((typed) => {
    const path = posix.join(isAbsolute(typed) ? '' : inside, slashed(isAbsolute(typed) ? relative(top, typed) : typed));
    if (!is.below(path)) throw new Refusal(`${typed} lies outside ${top}`, 'Give a path inside it.');
    return path.replace(/\/$/, '');
  });
}

/** Something may have written where the folder was deleted: a server its caches, or the agent its next file. */
async function mended(subject: Undoable, dryRun?: boolean): Promise<Undoable> {
  if (!subject.workspace) return subject;
  let workspace = dryRun ? subject.workspace : await repaired(subject.workspace);
  const [top] = workspace.members;
  if (!dryRun && top && identityOf(top).is === 'broken' && !exists(join(top.path, '.git'))) {
    const wasSeenGone = subject.history && newestIn(subject.history)?.now.gone;
    if (!(await makeRoomAt(workspace.project, top.path)) && wasSeenGone)
      await refill(top, usesRelativePaths(top.gitDir));
    workspace = reload(workspace) ?? workspace;
  }
  if (workspace.problem) throw new Refusal(workspace.problem);
  return undoableOf(workspace);
}

function take({ workspace, history }: Undoable, { settings, dryRun }: Wish, cause?: Cause) {
  if (workspace) return takeCheckpoint(workspace, { settings, dryRun, cause });
  return history && recordAbsence(history, { settings, dryRun });
}

/** A sandbox may let us write in the checkout and nowhere else. */
const canStore = (history: History): Promise<boolean> =>
  withHistory(history, () => requireRoom()).then(
    () => mayWrite(history.dir),
    (error) => (error instanceof Busy ? Promise.reject(error) : false),
  );

function needsRebuilding(job: Rebuild): boolean {
  if (!job.existing || isMissing(job.existing)) return true;
  return job.existing.members.some((member) => isGone(identityOf(member))) || partsToBuild(job).length > 0;
}

async function rebuild(job: Rebuild, name: string, options: UndoOptions): Promise<Workspace> {
  const { project, existing, history, state } = job;
  if (project.repository) requireOwnRefStore(project.repository);
  if (existing) return lockAndRecover(project, name, options.say, () => rebuildWorkspace(job, { ...options, name }));
  const members = state?.parts.filter(({ submodule }) => !submodule) ?? [];
  const repositories = members.flatMap((part) => (history && repositoryOfPart(history, part)) ?? []);
  await clearMissing(project, repositories, { ...options, name });
  return underFreeName(project, { name, path: job.path }, options.say, async (free, path, isTaken) =>
    !isTaken && (await makeRoomAt(project, path))
      ? rebuildWorkspace({ ...job, path }, { ...options, name: free })
      : undefined,
  );
}

function causeOfUndo({ at, step, turn, lost, paths }: Wish): Cause {
  const form = [
    at && `--at ${at}`,
    step && `--step ${step}`,
    turn && '--turn',
    lost && '--lost',
    paths[0] && `-- ${someOf(paths)}`,
  ];
  return { by: 'undo', cause: printable(['treekeep undo', ...form.filter(Boolean)].join(' ')) };
}

/** Makes the edits. If the history can be written, it saves what they replace, and records them as the step `id`. */
async function write(workspace: Workspace, present: Present, edits: Edit[], choice: Choice, wish: Wish) {
  const { history, state } = present;
  const overwritten: SavedFile[] = [];
  const known = wish.dryRun ? await versionsAt(history, state, pathsOf(edits)) : undefined;
  const secure = (path: string, { blob, mode, read }: Version) => {
    const [bytes, version] = [read(), known?.get(path)];
    const file = blobFile(history, { blob, size: bytes.length });
    if (known && !exists(file) && !(version?.isCommitted && version.blob === blob))
      throw new Refusal('what is there now cannot be saved from here');
    if (known) return;
    overwritten.push(saveContent({ keep: (id) => writeBlob(history, id, bytes) }, path, { bytes, mode }, blob));
    syncPath(file);
  };
  const job = { top: workspace.path, secure, keptFolders: choice.steps.flatMap(({ existed = [] }) => existed) };
  if (known) return { ...writeBack(job, edits), id: undefined };
  return takeAround(history, workspace, { ...wish, cause: causeOfUndo(wish) }, () => {
    const written = writeBack(job, edits);
    const changed = new Set(pathsOf(written.done));
    const generated = pathsOf(written.done.filter(({ next }) => next?.by === 'command'));
    return {
      ...written,
      generated,
      changed: [...changed],
      overwritten: overwritten.filter(({ path }) => changed.has(path)),
    };
  });
}

/** An earlier workspace's history gets no further step that could record that its files are back. */
async function noteAsBack({ steps: [step], changes: [change] }: Choice, own: History, paths: string[]): Promise<void> {
  if (!step || !change || change.history.id === own.id) return;
  const lost = step.lost.filter((path) => !paths.includes(path));
  await withHistory(change.history, () => writeStep(change.history, { ...step, lost }));
}

export async function undo(found: Undoable, options: UndoOptions) {
  const { settings, at, step, turn, lost, dryRun } = options;
  const before = await mended(found, dryRun);
  const hadCheckpoints = !!before.history && !!newestIn(before.history);
  const isOff = !!before.workspace && !wantsCheckpoints(before.workspace, settings);
  const storesNothing = dryRun || isOff || (!!before.history && !(await canStore(before.history)));
  const wish = { settings, at, step, turn, lost, dryRun: storesNothing, paths: pathsFromTop(found.path, options) };
  const first = await take(before, wish);
  const choice = await choose(before, first, wish);
  const source = choice.changes.find(({ entry }) => !entry);
  const [history, state] = source ? [source.history, source.before] : [first?.history, first?.state];
  const job: Rebuild = { project: before.project, path: before.path, existing: before.workspace, history, state };
  const rebuilt = needsRebuilding(job);
  // Whoever stands in the main checkout may have meant a worktree that has gone.
  const vanished = source || hadCheckpoints ? [] : ownedHistories(found.project).filter(hasVanished);
  const elsewhere = vanished[0] && `For a worktree that has gone: \`treekeep undo ${vanished[0].history.id}\``;
  if (!hadCheckpoints && !rebuilt && !source)
    throw new Refusal(
      `${found.name} had no checkpoint`,
      elsewhere || '`treekeep doctor` checks the hook that takes them.',
    );

  const subject = rebuilt && !dryRun ? undoableOf(await rebuild(job, found.name, options)) : before;
  const present = subject === before ? first : await take(subject, wish, causeOfUndo(wish));
  const word = wordFor(subject.workspace, history);
  if (wish.paths.length > 0 && choice.changes.every(({ paths }) => paths.length === 0)) {
    const cause = `${at ? `checkpoint ${at} has no` : 'there is nothing to undo in'} ${wish.paths.join(' or ')}`;
    throw new Refusal(cause, `\`treekeep history ${word}\` lists the steps, and --step takes one back.`);
  }
  // What is in a folder that has just been rebuilt is nobody's later work.
  if (rebuilt && source) source.replaces = true;
  const plan = await planRevert(subject.path, choice.changes);
  const { workspace } = subject;
  const writes = !dryRun && plan.edits.length > 0 && workspace && present;
  const { done, left, id } = writes
    ? await write(workspace, present, plan.edits, choice, wish)
    : { done: dryRun ? plan.edits : [], left: [], id: undefined };
  if (writes) log('undo', subject.path, `changed ${plural(done.length, 'file')}${id ? `, as step ${id}` : ''}`);
  if (writes && id) await noteAsBack(choice, present.history, pathsOf(done));
  const remarks = first && (await remarksOn(choice, first, done));
  return {
    name: subject.name,
    path: subject.path,
    rebuilt,
    /** What a command calls the checkout, and the history that the files come from. */
    word,
    sourceWord: history?.id === present?.history.id ? word : wordFor(undefined, history),
    steps: choice.steps,
    restored: pathsOf(done.filter(({ next }) => next)),
    deleted: pathsOf(done.filter(({ next }) => !next)),
    left: [...plan.left, ...left],
    /** The step that this undo has become. */
    id,
    moves: present && (step || turn) && !lost ? headMoves(choice.steps, present) : [],
    ...(remarks ?? {
      older: [],
      last: undefined,
      rewritten: [],
      unsure: [],
      staged: [],
      from: undefined,
      skipped: [],
      dropped: [],
    }),
    // The rebuilding brings back the commit that went with the folder.
    ...(rebuilt && dryRun && { dropped: [] }),
  };
}
