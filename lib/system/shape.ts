// Checks that what was read from a file has the shape that its type claims.
import { isAbsolute, sep } from 'node:path';
import { isObject } from './json';

export type Check = (value: unknown) => boolean;

export const isString: Check = (value) => typeof value === 'string';
export const isText = (value: unknown): value is string =>
  typeof value === 'string' && value !== '' && !value.includes('\0');
export const isBoolean: Check = (value) => typeof value === 'boolean';
export const isCount: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
export const isTime: Check = (value) => isText(value) && /^\d{4}-\d\d-\d\dT/.test(value) && Date.parse(value) >= 0;
export const isOid: Check = (value) => isText(value) && /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(value);
export const isFullPath: Check = (value) => isText(value) && isAbsolute(value);

/** A relative path that stays inside the folder that it is given from. */
export const isBelow: Check = (value) =>
  isText(value) && !isAbsolute(value) && !value.split(sep === '/' ? sep : /[/\\]/).includes('..');

export const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);

export const each =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);

export const among =
  (...choices: unknown[]): Check =>
  (value) =>
    choices.includes(value);

/** The type checker demands a check for each field. Fields that it does not know are let through. */
export function shaped<T>(checks: Record<keyof T, Check>): (value: unknown) => value is T {
  return (value): value is T =>
    isObject(value) && Object.entries<Check>(checks).every(([name, check]) => check(value[name]));
}
