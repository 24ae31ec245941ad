// The isolated subagents of a session that have stopped. A file each, since several may stop at once.
import { basename, join } from 'node:path';
import { namesIn } from '../system/files';
import { isBoolean, isFullPath, isText, optional, shaped } from '../system/shape';
import { readIfWhole, writeRecord } from './records';
import { sessionFile, sessionsDir } from './sessions';

export interface Subagent {
  id: string;
  /** What its parent may call it by instead. */
  name?: string;
  /** Its workspace, and the project of that. */
  path: string;
  root: string;
  /** It has been decided whether its workspace stays. */
  settled?: boolean;
}

const isSubagent = shaped<Subagent>({
  id: isText,
  name: optional(isText),
  path: isFullPath,
  root: isFullPath,
  settled: optional(isBoolean),
});

export const writeSubagent = (session: string, subagent: Subagent): void =>
  writeRecord(sessionFile(session, subagent.id), subagent, { overDamaged: true });

/** One whose record cannot be read is left out, and its workspace is left to prune. */
export function subagentsOf(session: string): Subagent[] {
  const own = basename(sessionFile(session));
  const prefix = own.slice(0, -'json'.length);
  return namesIn(sessionsDir())
    .filter((name) => name.startsWith(prefix) && name !== own && name.endsWith('.json'))
    .flatMap((name) => readIfWhole(join(sessionsDir(), name), isSubagent) ?? []);
}
