// What a git lock on a worktree means.
import { lockReason } from '../../git/admin';
import { orElse } from '../../system/errors';
import { SYSTEM } from '../../system/platform';
import { isRunning } from '../../system/process';

/** These reasons are stored, and so part of the format. */
export const PINS = {
  automatic: 'treekeep automatic pin (lift with: treekeep unpin)',
  session: 'treekeep session pin (ends with the agent session)',
  manual: 'treekeep manual pin (lift with: treekeep unpin)',
} as const;

/**
 * An automatic pin that Claude Code takes for a stale lock of its own, so that it goes on to call the remove hook. To git
 * and to every other program it is a lock like any other.
 */
export const YIELDING_PIN = 'claude session under a treekeep automatic pin (pid 0)';

export type Pin = keyof typeof PINS;

export type Lock =
  | { kind: 'none' }
  | { kind: Pin | 'foreign'; reason: string }
  | { kind: 'client'; reason: string; pid: number; start?: string };

/** A worktree has this lock while it is being made, so that a creation which was cut short can be found. */
export const creationPin = (key: string): string => `treekeep automatic pin (creating ${key})`;

function parseLock(reason: string | undefined): Lock {
  if (reason === undefined) return { kind: 'none' };
  if (reason === YIELDING_PIN) return { kind: 'automatic', reason };
  const [, pid, start] = /^claude (?:session|agent) .*\(pid (\d+)(?: start (.+))?\)$/.exec(reason) ?? [];
  if (pid) return { kind: 'client', reason, pid: Number(pid), start: SYSTEM.hasProc ? start : undefined };
  if (!reason.startsWith('treekeep')) return { kind: 'foreign', reason };
  // A pin that this version does not know counts as the strongest kind.
  const known = (['automatic', 'session'] as const).find((pin) => reason.startsWith(`treekeep ${pin} `));
  return { kind: known ?? 'manual', reason };
}

export const lockOf = (gitDir: string): Lock => parseLock(orElse(() => lockReason(gitDir), 'it cannot be read'));

/** Describes a lock that is not ours to replace: a foreign one, or a live client's unless `isOwn` accepts its pid. */
export function othersLock(lock: Lock, isOwn: (pid: number) => boolean): string | undefined {
  if (lock.kind === 'foreign') return `locked by another program (${lock.reason || 'no reason given'})`;
  if (lock.kind !== 'client' || !isRunning(lock) || isOwn(lock.pid)) return undefined;
  return `locked by a running Claude Code session (pid ${lock.pid})`;
}
