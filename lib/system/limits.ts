// How much of anybody's input is read. The table in docs/safety.md gives each of these.
import { Refusal } from './errors';

const MIB = 1024 * 1024;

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

export const tooLarge = (what: string, limit: number): Refusal =>
  new Refusal(`${what} is larger than the limit of ${limit / MIB} MiB`, 'Make it smaller.');
