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

export const trustFile = (root: string) => join(stateHome(), 'trust', `${keyOf(realPath(root))}.json`);

// The values themselves are stored, so comments, layout and harmless keys can change freely.
const spelled = ({ key, value }: TrustRequest) => `${key}=${JSON.stringify(value)}`;

/** The keys of those `requests` that the user has not allowed. A damaged record allows nothing. */
export function untrustedKeys(root: string, requests: TrustRequest[]): string[] {
  const record = requests.length > 0 ? readIfWhole(trustFile(root), isTrustRecord) : undefined;
  const allowed = record && samePath(record.root, realPath(root)) ? record.allowed : [];
  return [...new Set(requests.filter((request) => !allowed.includes(spelled(request))).map(({ key }) => key))];
}

/** Allows exactly `requests`, in place of what was allowed before. */
export function grantTrust(root: string, requests: TrustRequest[]): void {
  const record: TrustRecord = { root: realPath(root), at: now(), allowed: requests.map(spelled) };
  writeRecord(trustFile(root), record, { sync: true, overDamaged: true });
  log('trust', root, `trusted ${requests.map(spelled).join(', ')}`);
}

export function untrustedNotice(root: string, skipped: string[]): string {
  const command = `treekeep trust -C ${shellQuote(root)}`;
  return printable(`Skipped project settings that are not trusted: ${skipped.join(', ')}. To review them: ${command}`);
}
