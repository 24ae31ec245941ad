// Checks that what was read from a file has the shape that its type claims.
import { isAbsolute, sep } from 'node:path';
import { isObject } from './json';

type Check = (value: unknown) => boolean;

const text = (value: unknown): value is string => typeof value === 'string' && value !== '' && !value.includes('\0');

export const is = {
  text,
  string: (value) => typeof value === 'string',
  boolean: (value) => typeof value === 'boolean',
  count: (value) => Number.isSafeInteger(value) && (value as number) >= 0,
  time: (value) => text(value) && /^\d{4}-\d\d-\d\dT/.test(value) && Date.parse(value) >= 0,
  oid: (value) => text(value) && /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(value),
  fullPath: (value) => text(value) && isAbsolute(value),
  /** A relative path that stays inside the folder that it is given from. */
  below: (value) => text(value) && !isAbsolute(value) && !value.split(sep === '/' ? sep : /[/\\]/).includes('..'),
} satisfies Record<string, Check>;

export const optional = (check: Check) => (value: unknown) => value === undefined || check(value);
export const each = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);

export function among(...choices: unknown[]): Check {
  return (value) => choices.includes(value);
}

/** The type checker demands a check for each field. Fields that it does not know are let through. */
export function shaped<T>(checks: Record<keyof T, Check>): (value: unknown) => value is T {
  return (value): value is T =>
    isObject(value) && Object.entries<Check>(checks).every(([name, check]) => check(value[name]));
}
