// How much of anybody's input is read. The table in docs/safety.md gives each of these.
import { Refusal } from './errors';

export const MIB = 1024 * 1024;

export const LIMITS = {
  payloadBytes: 64 * MIB,
  /** Settings, files of hooks and `.worktreeinclude`. */
  settingsBytes: 4 * MIB,
  /** `.git`, `gitdir`, `commondir`, `HEAD` and loose refs. */
  pointerBytes: MIB,
  /** Any other file that is read whole. */
  fileBytes: 256 * MIB,
  jsonLevels: 200,
  listEntries: 10_000,
  valueLength: 65_536,
};

/** The table in docs/undo.md gives these. */
export const CHECKPOINT_LIMITS = {
  fileBytes: 10 * MIB,
  /** A larger file is saved again only at the start and the end of a turn. */
  midTurnBytes: MIB,
  /** In one untracked or ignored folder. */
  folderFiles: 2000,
  /** In one checkpoint. */
  files: 10_000,
  totalBytes: 100 * MIB,
  /** For all the checkpoints of a project. */
  storeBytes: 500 * MIB,
  /** After this many checkpoints, the hook deletes those that have expired. */
  thinEvery: 200,
};

export const tooLarge = (what: string, limit: number): Refusal =>
  new Refusal(`${what} is larger than the limit of ${limit / MIB} MiB`, 'Make it smaller.');
