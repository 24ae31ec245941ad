// What a history notes of the sessions that come by, whether or not they change a file.

import { join } from 'node:path';
import { readIfWhole, updateRecord } from '../../state/records';
import { type Checked, each, is, optional, shaped } from '../../system/shape';
import { DAY_MS, now } from '../../system/time';
import type { History } from './history';
import { CAUSE, type Cause } from './store';

const isUse = shaped({
  /** To the hour. */
  at: is.time,
  /** The first line of the first prompt that a session had there. */
  task: optional(is.text),
  /** A risky command that has begun, and of whose end nothing has been heard. */
  open: optional(shaped({ cause: shaped(CAUSE), commands: each(is.string) })),
});

export type OpenCommand = NonNullable<Checked<typeof isUse>['open']>;

export interface Visit {
  session: string;
  /** The first line of its prompt. */
  task?: string;
  /** The risky command that it is about to run. */
  opens?: OpenCommand;
}

const HOUR_MS = DAY_MS / 24;

const useFile = ({ dir }: History) => join(dir, 'used.json');

export const useOf = (history: History) => readIfWhole(useFile(history), isUse);

/**
 * Returns the open command, if that is the likely cause of a loss: it may have been interrupted, which no event
 * tells of, or be running while another session's event comes.
 */
export function noteVisit(history: History, visit?: Visit, cause?: Cause) {
  const old = useOf(history);
  const isFresh = !!old && Date.now() - Date.parse(old.at) < HOUR_MS;
  const running = isFresh ? old.open : undefined;
  const open = visit?.opens ?? (visit && running?.cause.session !== visit.session ? running : undefined);
  const task = old?.task ?? visit?.task;
  if (!isFresh || old.task !== task || old.open !== open)
    updateRecord(useFile(history), { at: now(), task, open }, { overDamaged: true });
  return cause?.by === 'hand' || (cause?.by === 'session' && cause.session !== running?.cause.session)
    ? running
    : undefined;
}
