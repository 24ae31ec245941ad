// Messages for the next session: a client shows nothing of what its remove hook prints.
import { unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathsIn } from '../system/files';
import { by } from '../system/lists';
import { keyOf } from '../system/paths';
import { now } from '../system/time';
import { readRecord, writeRecord } from './records';

const MOST_SHOWN = 8;

interface Notice {
  at: string;
  message: string;
}

/** The same message twice is one notice. */
export function leaveNotice(store: string, message: string): void {
  try {
    writeRecord<Notice>(join(store, 'notices', `${keyOf(message).split('-').at(-1)}.json`), { at: now(), message });
  } catch {
    // The log has it too, and the work that it tells of is done.
  }
}

/** Each notice goes to one caller only. */
export function takeNotices(store: string): string[] {
  const taken = pathsIn(join(store, 'notices')).flatMap((file) => {
    try {
      const notice = file.endsWith('.json') ? readRecord<Notice>(file) : undefined;
      if (notice) unlinkSync(file);
      return notice ?? [];
    } catch {
      return []; // Another session took it, or a newer version wrote it.
    }
  });
  const messages = taken.sort(by('at')).map(({ message }) => message);
  const older = messages.length - MOST_SHOWN;
  return older > 0 ? [`${older} older notices are in \`treekeep log\`.`, ...messages.slice(older)] : messages;
}
