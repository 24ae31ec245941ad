import { dirname } from 'node:path';
import { causeOf, hintOf, orElse, Refusal } from '../system/errors';
import { readText } from '../system/files';
import { isObject } from '../system/json';
import { among, is, shaped } from '../system/shape';
import { makeDir, type WriteOptions, writeAtomic } from '../system/write';

const FORMAT_VERSION = 3;

export class Unreadable extends Refusal {}
export class Damaged extends Unreadable {}

/** Reads a stored record. One that is damaged or from a newer version throws, so that callers leave it untouched. */
export function readRecord<T>(file: string, isWhole: (record: unknown) => record is T, read = readText): T | undefined {
  let text: string | undefined;
  try {
    text = read(file);
  } catch (error) {
    throw new Unreadable(causeOf(error), hintOf(error));
  }
  if (text === undefined) return undefined;
  const record: unknown = orElse(() => JSON.parse(text));
  const version = isObject(record) ? record.version : undefined;
  if (typeof version === 'number' && version > FORMAT_VERSION)
    throw new Unreadable(`${file} is from a newer treekeep`, 'Upgrade treekeep.');
  if (!among(1, 2, FORMAT_VERSION)(version) || !isWhole(record))
    throw new Damaged(`${file} is damaged`, 'Repair or delete that file.');
  return record;
}

/** For a record whose absence is the safe answer. */
export const readIfWhole = <T>(file: string, isWhole: (record: unknown) => record is T): T | undefined =>
  orElse(() => readRecord(file, isWhole));

export interface RecordOptions extends WriteOptions {
  /** Replaces a damaged record. This is for a caller that knows all that the record should hold. */
  overDamaged?: boolean;
}

/**
 * Writes a record into a folder that must exist: an admin dir that has just been moved must not come back. One that
 * cannot be read is not replaced.
 */
export function updateRecord<T extends object>(file: string, record: T, options: RecordOptions = {}): void {
  try {
    readRecord(file, isObject);
  } catch (error) {
    if (!(options.overDamaged && error instanceof Damaged)) throw error;
  }
  writeAtomic(file, `${JSON.stringify(Object.assign({ version: 0 }, record, { version: FORMAT_VERSION }))}\n`, options);
}

export function writeRecord<T extends object>(file: string, record: T, options?: RecordOptions): void {
  makeDir(dirname(file), options);
  updateRecord(file, record, options);
}

/** A record that holds one time. */
export const isStamp = shaped({ at: is.time });
