// The repositories and folders that treekeep has seen, each under the path of its store.
import { join } from 'node:path';
import { stateHome } from '../system/environment';
import { removeFile } from '../system/erase';
import type { OnFailure } from '../system/errors';
import { namesIn } from '../system/files';
import { keyOf } from '../system/paths';
import { is, optional, shaped } from '../system/shape';
import { readIfWhole, readRecord, writeRecord } from './records';

export interface Known {
  root: string;
  commonDir?: string;
}

const isKnown = shaped<Known>({ root: is.fullPath, commonDir: optional(is.fullPath) });

const fileIn = (dir: string, subject: string) => join(stateHome(), dir, `${keyOf(subject)}.json`);
const knownFile = ({ root, commonDir }: Known) => fileIn('known', commonDir ?? root);

function readKnown(file: string, onFailure?: OnFailure): Known | undefined {
  try {
    return readRecord(file, isKnown);
  } catch (error) {
    onFailure?.(file, error);
    return undefined; // It must hide neither the other records nor its own repository.
  }
}

export const knownRoot = (commonDir: string) => readKnown(fileIn('known', commonDir))?.root;

export function remember(known: Known): void {
  if (readKnown(knownFile(known))?.root !== known.root) writeRecord(knownFile(known), known);
}

export const forget = (known: Known) => removeFile(stateHome(), knownFile(known));

export function allKnown(onFailure?: OnFailure): Known[] {
  const dir = join(stateHome(), 'known');
  return namesIn(dir).flatMap((name) => (name.endsWith('.json') && readKnown(join(dir, name), onFailure)) || []);
}

const isPrompted = shaped<{ commonDir: string }>({ commonDir: is.fullPath });

/** Whether a person has launched a session in this repository and prompted it, and so answered the trust question. */
export const wasPrompted = (commonDir: string): boolean =>
  readIfWhole(fileIn('prompted', commonDir), isPrompted)?.commonDir === commonDir;

export function markPrompted(commonDir: string): void {
  if (!wasPrompted(commonDir)) writeRecord(fileIn('prompted', commonDir), { commonDir }, { overDamaged: true });
}
