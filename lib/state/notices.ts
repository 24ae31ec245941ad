// Messages for the next session: a client shows nothing of what its remove hook prints.

import { dirname, join } from 'node:path';
import { ownFilesIn, removeFile } from '../system/erase';
import { orElse } from '../system/errors';
import { by } from '../system/lists';
import { keyOf } from '../system/paths';
import { type Checked, each, is, optional, shaped } from '../system/shape';
import { now } from '../system/time';
import { readIfWhole, writeRecord } from './records';

const MOST_SHOWN = 8;
/** Where agents run headless, no session ever takes them. */
const MOST_KEPT = 20;

const isNotice = shaped({ at: is.time, message: is.string, items: optional(each(is.string)) });
type Notice = Checked<typeof isNotice>;

export const noticesDir = (store: string): string => join(store, 'notices');

/** Oldest first. One that is damaged, or that a newer version wrote, is left alone. */
function noticesIn(store: string) {
  const files = ownFilesIn(dirname(store), noticesDir(store), /^[0-9a-f]+\.json$/);
  const read = files.flatMap((file) => {
    const notice = readIfWhole(file, isNotice);
    return notice ? { ...notice, file } : [];
  });
  return read.sort(by('at'));
}

/** False if it is not ours to take, or somebody was first. */
const take = (store: string, { file }: { file: string }) => orElse(() => removeFile(store, file), false);

const noticeFile = (store: string, topic: string) => join(noticesDir(store), `${keyOf(topic).split('-').at(-1)}.json`);

/** What the notice on this topic lists, if it still waits for a session. */
export const waitingItems = (store: string, topic: string): string[] =>
  readIfWhole(noticeFile(store, topic), isNotice)?.items ?? [];

export const dropNotice = (store: string, topic: string) => take(store, { file: noticeFile(store, topic) });

/** A notice replaces the one on the same topic, so the same message twice is one notice. */
export function leaveNotice(store: string, message: string, topic = message, items?: string[]): void {
  // The log has it too, and the work that it tells of is done.
  orElse(() => writeRecord<Notice>(noticeFile(store, topic), { at: now(), message, items }, { overDamaged: true }));
  for (const old of orElse(() => noticesIn(store), []).slice(0, -MOST_KEPT)) take(store, old);
}

/** Each notice goes to one caller only. Those in a workspace's `stateDir` wait for a session in that workspace. */
export function takeNotices(store: string, stateDir?: string): string[] {
  const takeFrom = (dir: string) => noticesIn(dir).flatMap((notice) => (take(dir, notice) ? notice.message : []));
  const messages = [store, stateDir ?? []].flat().flatMap(takeFrom);
  const older = messages.length - MOST_SHOWN;
  const count = messages.length === MOST_KEPT ? `At least ${older}` : older;
  return older > 0 ? [`${count} older notices are in \`treekeep log\`.`, ...messages.slice(older)] : messages;
}
