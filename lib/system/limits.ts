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
  projectBytes: 500 * MIB,
  /** For all projects together. */
  allBytes: 2048 * MIB,
  /** With less room on the disk, nothing is written. */
  freeBytes: 1024 * MIB,
};

export const tooLarge = (what: string, limit: number): Refusal =>
  new Refusal(`${what} is larger than the limit of ${limit / MIB} MiB`, 'Make it smaller.');
