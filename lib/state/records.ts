import { dirname } from 'node:path';
import { Refusal } from '../system/errors';
import { makeDir, readText, writeAtomic } from '../system/files';
import { isObject } from '../system/json';

const FORMAT_VERSION = 1;

export class Unreadable extends Refusal {}

/** Reads a stored record. One that is damaged or from a newer version throws, so that callers leave it untouched. */
export function readRecord<T>(file: string, isWhole?: (record: Partial<T>) => unknown): T | undefined {
  const text = readText(file);
  if (text === undefined) return undefined;
  let record: unknown;
  try {
    record = JSON.parse(text);
  } catch {
    // Reported below.
  }
  const version = isObject(record) ? record.version : undefined;
  if (typeof version === 'number' && version > FORMAT_VERSION)
    throw new Unreadable(`${file} is from a newer treekeep`, 'Upgrade treekeep.');
  if (version !== FORMAT_VERSION || (isWhole && !isWhole(record as Partial<T>)))
    throw new Unreadable(`${file} is damaged`, 'Repair or delete that file.');
  return record as T;
}

/**
 * Writes a record into a folder that must exist: an admin dir that has just been moved must not come back. One that
 * cannot be read is not replaced.
 */
export function updateRecord<T extends object>(file: string, record: T): void {
  readRecord(file);
  writeAtomic(file, `${JSON.stringify({ version: FORMAT_VERSION, ...record })}\n`);
}

export function writeRecord<T extends object>(file: string, record: T): void {
  makeDir(dirname(file));
  updateRecord(file, record);
}
