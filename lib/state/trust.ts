import { join } from 'node:path';
import { stateHome } from '../system/environment';
import { keyOf, realPath, samePath } from '../system/paths';
import { each, is, shaped } from '../system/shape';
import { printable, shellQuote } from '../system/text';
import { now } from '../system/time';
import { log } from './log';
import { readIfWhole, writeRecord } from './records';

/** A value in one of the project's files that takes effect only with trust. */
export interface TrustRequest {
  /** Relative to the project's root. */
  file: string;
  key: string;
  value: unknown;
  reason: string;
}

interface TrustRecord {
  root: string;
  at: string;
  allowed: string[];
}

const isTrustRecord = shaped<TrustRecord>({ root: is.fullPath, at: is.time, allowed: each(is.text) });

const recordFile = (root: string) => join(stateHome(), 'trust', `${keyOf(realPath(root))}.json`);

// The values themselves are stored, so comments, layout and harmless keys can change freely.
const spelled = ({ key, value }: TrustRequest) => `${key}=${JSON.stringify(value)}`;

/** Whether the user has allowed all of `requests`. One new or changed value voids the whole, as damage does. */
export function isTrusted(root: string, requests: TrustRequest[]): boolean {
  if (requests.length === 0) return true;
  const record = readIfWhole(recordFile(root), isTrustRecord);
  if (!record || !samePath(record.root, realPath(root))) return false;
  return requests.every((request) => record.allowed.includes(spelled(request)));
}

/** Allows exactly `requests`, in place of what was allowed before. */
export function grantTrust(root: string, requests: TrustRequest[]): void {
  const record: TrustRecord = { root: realPath(root), at: now(), allowed: requests.map(spelled) };
  writeRecord(recordFile(root), record, { sync: true, overDamaged: true });
  log('trust', root, `trusted ${requests.map(spelled).join(', ')}`);
}

export function untrustedNotice(root: string, skipped: string[]): string {
  const command = `treekeep trust -C ${shellQuote(root)}`;
  return printable(`Skipped project settings that are not trusted: ${skipped.join(', ')}. To review them: ${command}`);
}
