// Checks that what was read from a file has the right shape. A record's type follows from its check.
import { isAbsolute, sep } from 'node:path';
import { isObject } from './json';

type Check = (value: unknown) => boolean;

/** The type of the values that pass a check. */
export type Checked<C> = C extends (value: unknown) => value is infer T ? T : unknown;

/** The names of the fields that may be absent. */
type Optional<C> = { [K in keyof C]: undefined extends Checked<C[K]> ? K : never }[keyof C];
type Fields<C> = { [K in keyof C]?: Checked<C[K]> } & { [K in Exclude<keyof C, Optional<C>>]: Checked<C[K]> };

const text = (value: unknown): value is string => typeof value === 'string' && value !== '' && !value.includes('\0');

/** A check for a text that passes `test`. */
export function textThat(test: (text: string) => boolean) {
  return (value: unknown): value is string => text(value) && test(value);
}

const GOES_UP = sep === '/' ? /(^|\/)\.\.(\/|$)/ : /(^|[/\\])\.\.([/\\]|$)/;

export const is = {
  text,
  string: (value: unknown) => typeof value === 'string',
  boolean: (value: unknown) => typeof value === 'boolean',
  count: (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0,
  time: textThat((time) => /^\d{4}-\d\d-\d\dT/.test(time) && Date.parse(time) >= 0),
  oid: textThat((oid) => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(oid)),
  fullPath: textThat(isAbsolute),
  /** A relative path that stays inside the folder that it is given from. */
  below: textThat((path) => !isAbsolute(path) && !GOES_UP.test(path)),
};

export function optional<C extends Check>(check: C) {
  return (value: unknown): value is Checked<C> | undefined => value === undefined || check(value);
}

export function each<C extends Check>(check: C) {
  return (value: unknown): value is Checked<C>[] => Array.isArray(value) && value.every(check);
}

export function among<const T>(...choices: T[]) {
  return (value: unknown): value is T => choices.includes(value as T);
}

/**
 * A check for an object. Fields that it does not know are let through. Given a type that is declared elsewhere, the type
 * checker demands a check for each of its fields.
 */
export function shaped<C extends Record<string, Check>>(checks: C): (value: unknown) => value is Fields<C>;
export function shaped<T>(checks: Record<keyof T, Check>): (value: unknown) => value is T;
export function shaped(checks: Record<string, Check>): Check {
  return (value) => {
    if (!isObject(value)) return false;
    // A history has thousands of records, and this loop makes no garbage.
    for (const name in checks) if (!checks[name]?.(value[name])) return false;
    return true;
  };
}
