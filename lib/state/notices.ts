// Messages for the next session: a client shows nothing of what its remove hook prints.
import { dirname, join } from 'node:path';
import { ownFilesIn, removeFile } from '../system/erase';
import { orElse } from '../system/errors';
import { by } from '../system/lists';
import { keyOf } from '../system/paths';
import { is, shaped } from '../system/shape';
import { now } from '../system/time';
import { readIfWhole, writeRecord } from './records';

const MOST_SHOWN = 8;

interface Notice {
  at: string;
  message: string;
}

const isNotice = shaped<Notice>({ at: is.time, message: is.string });

/** The same message twice is one notice. */
export function leaveNotice(store: string, message: string): void {
  const file = join(store, 'notices', `${keyOf(message).split('-').at(-1)}.json`);
  // The log has it too, and the work that it tells of is done.
  orElse(() => writeRecord<Notice>(file, { at: now(), message }, { overDamaged: true }));
}

/** Each notice goes to one caller only. */
export function takeNotices(store: string): string[] {
  const files = ownFilesIn(dirname(store), join(store, 'notices'), /^[0-9a-f]+\.json$/);
  // One stays if it is damaged, a newer version wrote it, or it is not ours to take.
  const taken = files.flatMap((file) => {
    const notice = readIfWhole(file, isNotice);
    return notice && orElse(() => removeFile(store, file)) ? notice : [];
  });
  const messages = taken.sort(by('at')).map(({ message }) => message);
  const older = messages.length - MOST_SHOWN;
  return older > 0 ? [`${older} older notices are in \`treekeep log\`.`, ...messages.slice(older)] : messages;
}
