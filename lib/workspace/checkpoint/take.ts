// Takes a checkpoint: scans, saves, compares with the one before, and writes the record.
import { relative } from 'node:path';
import { discover, isLinked } from '../../git/discover';
import { updateRefs } from '../../git/refs';
import { log } from '../../state/log';

import type { Settings } from '../../state/settings';
import { describe, orElse, Refusal } from '../../system/errors';
import { exists, statOf } from '../../system/files';
import { CHECKPOINT_LIMITS } from '../../system/limits';
import { slashed } from '../../system/paths';
import { rawPath } from '../../system/raw-names';
import { shellQuote, someOf } from '../../system/text';

import { pendingIntents } from '../core/intent';
import { isMissing, standalone, workspaceAt } from '../core/locate';
import { isManaged, type Say, type Workspace } from '../core/model';
import { patternsOf } from '../inspect/patterns';
import { headRef, thinHistory } from './expire';
import { marksOf, stepBetween } from './loss';
import { NOT_YET, saveScans } from './save';
import { type Scan, scanWorkspace } from './scan';
import {
  BLOCK_BYTES,
  byPath,
  type Checkpoint,
  checkpointIds,
  checkpointsIn,
  giveHistory,
  type History,
  noteTrashing,
  type Skip,
  type State,
  topOf,
  trashingOf,
  withHistory,
  writeBlob,
  writeCheckpoint,
} from './store';

export interface TakeOptions {
  settings: Settings;
  /** Is told when a path is first skipped. */
  say?: Say;
  isMidTurn?: boolean;
  /** The process has nothing else to do meanwhile. */
  isAlone?: boolean;
  /** Files that are about to be overwritten, and so are saved whatever git says of them. */
  also?: string[];
  /** Says what the checkpoint would be, and stores nothing. */
  dryRun?: boolean;
}

export interface Taken {
  history: History;
  checkpoint: Checkpoint;
  /** False if nothing has changed since `checkpoint`. */
  isNew: boolean;
}

export const isMainCheckout = ({ members: [top], path }: Workspace): boolean => top?.path === path && !isLinked(top);

/** The workspace around `path`, or else the main checkout in the shape of one. */
export function checkoutAsWorkspace(path: string): Workspace | undefined {
  const workspace = workspaceAt(path);
  const checkout = workspace ? undefined : discover(path)?.checkout;
  return checkout && !isLinked(checkout) ? standalone(checkout) : workspace;
}

export const wantsCheckpoints = (workspace: Workspace, { checkpoints }: Settings): boolean =>
  checkpoints === 'all' || (checkpoints === 'worktrees' && !isMainCheckout(workspace));

/** What a command calls it, quoted. Only a managed workspace's name is sure to be its alone. */
export function wordFor(workspace?: Workspace, history?: History): string {
  if (!workspace) return history?.id ?? '.';
  return shellQuote(isManaged(workspace) && !workspace.name.startsWith('-') ? workspace.name : workspace.path);
}

export const skipPhrase = (skipped: Skip[], most?: number): string =>
  someOf(
    skipped.map(({ path, why }) => `${path} (${why})`),
    most,
  );

/** Equal for states that differ only in what spares reading and asking. */
function essence({ name, path, parts, files, staged, deleted, folders, skipped, gone }: State): string {
  const contents = [files, staged].map((all) => all.map(({ path, blob, mode }) => [path, blob, mode]));
  const heads = parts.map(({ place, head, branch }) => [place, head, branch]);
  return JSON.stringify([name, path, heads, contents, deleted, folders, skipped, gone]);
}

function withMore(scans: Scan[], top: string, paths: string[] = []): Scan[] {
  const files = paths.flatMap((path) => {
    const stat = statOf(rawPath(top, path));
    return stat?.isFile() || stat?.isSymbolicLink() ? { path, stat, isMade: () => false } : [];
  });
  return [{ files, staged: [], deleted: [], skipped: [] }, ...scans];
}

/** Without a ref, a commit that only this worktree has would not outlive the worktree. */
async function holdHeads(history: History, workspace: Workspace, after: State, before?: State): Promise<void> {
  for (const { path, repository, record } of isMainCheckout(workspace) ? [] : workspace.members) {
    const isOwn = ({ place }: { place: string }) => place === slashed(relative(workspace.path, path));
    const [part, was] = [after.parts.find(isOwn), before?.parts.find(isOwn)];
    const start = was?.head ?? record?.start ?? (part?.branch && part.head);
    if (!part?.head || part.head === start) continue;
    const options = { message: 'treekeep: checkpoint', sync: false };
    await updateRefs(repository, [{ ref: headRef(history), to: part.head }], options).catch((error) =>
      log('error', path, `its commit is not held for the checkpoint: ${describe(error)}`),
    );
  }
}

function tellOfSkips(workspace: Workspace, say: Say, after: State, before?: State): void {
  const known = byPath(before?.skipped);
  const fresh = after.skipped.filter(({ path, why }) => why !== NOT_YET && known.get(path)?.why !== why);
  if (fresh.length === 0) return;
  const see = `See \`treekeep show ${wordFor(workspace)}\`.`;
  say(`\`treekeep undo\` cannot bring these back in ${workspace.name}: ${skipPhrase(fresh)}. ${see}`);
}

/** Whether treekeep has moved its files, or is at it. A removal notes that before it drops its intent. */
export const isRemoved = (history: History, state: State): boolean =>
  orElse(() => pendingIntents(history.project), []).some(({ path }) => path === topOf(history, state)) ||
  !!trashingOf(history)?.whole;

const NOTHING = { files: [], staged: [], deleted: [], folders: [], skipped: [] };

/** Under the history's mutex. Without a `workspace`, or its folder, it records that the folder has gone. */
async function take(history: History, workspace: Workspace | undefined, options: TakeOptions) {
  const { settings, dryRun } = options;
  const ids = checkpointIds(history);
  const before = checkpointsIn(history, ids).next().value;
  const unchanged = before && { history, checkpoint: before, isNew: false };
  const startedAt = Date.now();
  let storeBytes = before?.storeBytes ?? 0;
  let state: State | undefined;
  let scans: Scan[] = [];
  if (workspace?.problem) throw new Refusal(workspace.problem);
  if (workspace && !isMissing(workspace)) {
    const { project, name, path: top } = workspace;
    const keep = (blob: string, bytes: Buffer) => {
      if (!dryRun) storeBytes += writeBlob(history, blob, bytes);
    };
    // Without the user's patterns, more is saved.
    const patterns = orElse(() => patternsOf(project, settings), []);
    scans = await scanWorkspace({
      workspace,
      history,
      patterns,
      blocks: options.isAlone && workspace.members.length === 1,
    });
    const job = { top, before, startedAt, isMidTurn: options.isMidTurn, keep };
    const saved = await saveScans(job, withMore(scans, top, options.also));
    // A removal may have taken the folder away under the scan.
    if (!exists(top)) return unchanged;
    state = { name, path: slashed(relative(project.root, top)), ...saved };
    if (!dryRun) noteTrashing(history);
  }
  if (!state) {
    if (!before || isRemoved(history, before)) return unchanged;
    state = { name: before.name, path: before.path, parts: before.parts, ...NOTHING, gone: true };
  }
  if (before && essence(before) === essence(state)) {
    const checkpoint = { ...before, files: state.files };
    if (!dryRun && state.files.some(({ stat }, index) => stat !== before.files[index]?.stat))
      writeCheckpoint(history, checkpoint);
    return { history, checkpoint, isNew: false };
  }

  for (const { checkout, part } of scans) if (checkout && part) Object.assign(part, await marksOf(checkout));
  const step = await stepBetween(history, before, state);
  storeBytes += JSON.stringify(state).length + BLOCK_BYTES;
  const id = String(Number(ids[0] ?? 0) + 1);
  const checkpoint: Checkpoint = {
    id,
    at: new Date(startedAt).toISOString(),
    follows: before?.id,
    ...state,
    ...step,
    storeBytes,
  };
  if (dryRun) return { history, checkpoint, isNew: true };
  if (workspace && !state.gone) await holdHeads(history, workspace, state, before);
  writeCheckpoint(history, checkpoint, !!options.also);
  if (workspace && options.say) tellOfSkips(workspace, options.say, state, before);
  // Prune does this too, but each hook has to work alone.
  if (storeBytes > CHECKPOINT_LIMITS.storeBytes || Number(id) % CHECKPOINT_LIMITS.thinEvery === 0)
    await thinHistory(history, settings.checkpointDays);
  return { history, checkpoint, isNew: true };
}

/** Undefined for a workspace whose folder has gone before its first checkpoint. */
export async function takeCheckpoint(workspace: Workspace, options: TakeOptions): Promise<Taken | undefined> {
  const history = await giveHistory(workspace);
  return withHistory(history, () => take(history, workspace, options));
}

/** For a history that no workspace points to any more. */
export const recordAbsence = (history: History, options: TakeOptions): Promise<Taken | undefined> =>
  withHistory(history, () => take(history, undefined, options));
