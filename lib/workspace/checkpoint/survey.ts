// A workspace's state as it is now: scanned, saved, and with each changed file put down to what wrote it.

import { join, posix, relative } from 'node:path';
import { incomingCommit } from '../../git/head';
import type { Settings } from '../../state/settings-table';
import { orElse } from '../../system/errors';
import { exists } from '../../system/files';
import { groupBy, once } from '../../system/lists';
import { samePath, slashed } from '../../system/paths';
import { withScratch } from '../../system/scratch';
import { pendingIntents } from '../core/intent';
import { ownDir, type Workspace } from '../core/model';
import { patternsOf } from '../inspect/patterns';
import { noteEdited } from '../inspect/sort';
import { type History, noteTrashing, topOf, trashingOf } from './history';
import { samePart } from './parts';
import type { Deeds } from './routine';
import { type SaveJob, saveScans } from './save';
import { type Scan, scanWorkspace } from './scan';
import { isMainCheckout } from './scope';
import { entriesOnlyIn, stashesOf } from './stash';
import { NO_FILES, partOf, pathsOf, type State } from './state';
import { ASKED } from './store';

export interface SurveyOptions extends Partial<Deeds> {
  settings: Settings;
  isMidTurn?: boolean;
  /** The files that an undo has put back as a command had written them. */
  generated?: string[];
  /** The process has nothing else to do meanwhile. */
  isAlone?: boolean;
  /** Says what the checkpoint would be, and stores nothing. */
  dryRun?: boolean;
}

function originTest(
  { cause = ASKED, edited = [], generated = [] }: SurveyOptions,
  scans: Scan[],
  before?: State,
): SaveJob['originOf'] {
  const [isEdited, isGenerated] = [new Set(edited), new Set(generated)];
  const known = once(() => new Set(before?.files.map(({ blob }) => blob)));
  const hasPopped = scans.some(({ part }) => part && before && entriesOnlyIn(samePart(before, part), part).length > 0);
  function hasBegunMerge({ checkout, part }: Scan) {
    const incoming = checkout && incomingCommit(checkout.gitDir);
    return incoming && part && before && incoming !== samePart(before, part)?.incoming;
  }
  const merged = once(() => (cause.by === 'command' && scans.some(hasBegunMerge)) || undefined);
  return ({ path, blob }, old) => {
    if (isGenerated.has(path)) return { by: 'command' };
    const by = cause.by === 'command' || cause.by === 'edit' ? cause.by : undefined;
    if (!by || (by === 'edit' && !isEdited.has(path))) return {};
    // What was moved here, or came out of the stash, is older than the turn.
    const isNew = !hasPopped && !known().has(blob) && (!old || old.turn === cause.turn);
    return { by: isEdited.has(path) ? 'edit' : by, turn: isNew ? cause.turn : undefined, merged: merged() };
  };
}

/** What an edit tool has written in a cache must not go with that cache when the worktree is removed. */
function protectEdits(workspace: Workspace, state: State): void {
  const paths = pathsOf(state.files.filter(({ singled, by }) => singled && by === 'edit'));
  for (const [part, own] of groupBy(isMainCheckout(workspace) ? [] : paths, (path) => partOf(state, path))) {
    const member = part && workspace.members.find(({ path }) => samePath(path, join(workspace.path, part.place)));
    if (part && member)
      noteEdited(
        ownDir(member.gitDir),
        own.map((path) => posix.relative(part.place, path)),
      );
  }
}

/** It stores the new contents. Undefined if a removal has taken the folder away meanwhile. */
export async function survey(
  history: History,
  workspace: Workspace,
  job: Pick<SaveJob, 'before' | 'since' | 'keep'>,
  options: SurveyOptions,
) {
  const { project, name, path: top, members } = workspace;
  const { settings, isMidTurn, isAlone, dryRun, edited = [] } = options;
  // Without the user's patterns, more is saved.
  const patterns = orElse(() => patternsOf(project, settings), []);
  const singled = [...edited, ...pathsOf(job.before?.files.filter((file) => file.singled || file.by === 'edit') ?? [])];
  const scan = (indexDir: string) =>
    scanWorkspace({ workspace, indexDir, patterns, singled, blocks: isAlone && members.length === 1 });
  const scans = await (dryRun ? withScratch(scan) : scan(history.dir));
  for (const { checkout, part } of scans)
    if (checkout && part) part.stashes = await stashesOf(checkout, part, job.before && samePart(job.before, part));
  const mayWait = (path: string) => !!isMidTurn && !edited.includes(path);
  const saved = await saveScans({ ...job, top, mayWait, originOf: originTest(options, scans, job.before) }, scans);
  if (!exists(top)) return undefined;
  const state: State = { name, path: slashed(relative(project.root, top)), ...saved };
  if (!dryRun) noteTrashing(history);
  if (!dryRun) protectEdits(workspace, state);
  return { state, scans };
}

/** Whether treekeep has moved its files, or is at it. A removal notes that before it drops its intent. */
export const isRemoved = (history: History, state: State): boolean =>
  orElse(() => pendingIntents(history.project), []).some(({ path }) => path === topOf(history, state)) ||
  !!trashingOf(history)?.whole;

/** The state of a workspace whose folder has gone. */
export const absence = (history: History, before?: State) =>
  before && !isRemoved(history, before) ? { state: { ...before, ...NO_FILES, gone: true }, scans: [] } : undefined;
