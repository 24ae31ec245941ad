// Hands out values that no two live workspaces share: slugs, and the slots that ports follow from. A workspace notes its
// value in its state dir, and puts a reservation that points there into a common folder. A reservation is valid only
// while that note exists, so a value is free again once its workspace has gone, however that happened.

import { dirname, join } from 'node:path';
import { stateHome } from '../system/environment';
import { removeFile } from '../system/erase';
import { orElse } from '../system/errors';
import { exists, namesIn } from '../system/files';
import { keyOf } from '../system/paths';
import { is, shaped } from '../system/shape';
import { readRecord, updateRecord, writeRecord } from './records';

/** Each `reserve` checks about this many reservations. That keeps invalid ones from piling up, at a cost that does not grow. */
const CHECKED = 8;

const isReservation = shaped({ stateDir: is.fullPath });
const reservationName = (value: unknown, stateDir: string) => `${value}@${keyOf(stateDir)}.json`;
const valueIn = (name: string) => name.slice(0, name.indexOf('@'));

/** The reservations lie in `dir`. A workspace notes its value as `field` in `FIELD.json`. */
function reservationsIn<T extends string | number>(dir: string, field: string, isValue: (value: unknown) => boolean) {
  const noteFile = (stateDir: string) => join(stateDir, `${field}.json`);
  const isNote = shaped<Record<string, T>>({ [field]: isValue });
  const noted = (stateDir: string) => readRecord(noteFile(stateDir), isNote)?.[field];
  const names = () => namesIn(dir).filter((name) => /^\w+@.*\.json$/.test(name));
  const namesFor = (value: T) => names().filter((name) => valueIn(name) === String(value));
  const hasReservation = (value: T, stateDir: string) => exists(join(dir, reservationName(value, stateDir)));
  const drop = (name: string) => removeFile(dirname(dir), join(dir, name));

  function matchesNote(name: string): boolean {
    const owner = readRecord(join(dir, name), isReservation)?.stateDir;
    return !!owner && noted(owner)?.toString() === valueIn(name);
  }

  /** A reservation that cannot be read counts as valid. */
  const isValid = (name: string) => orElse(() => matchesNote(name), true);

  /** Deletes the reservation if it is invalid, and says whether it stays. */
  function keepIfValid(name: string): boolean {
    if (isValid(name)) return true;
    drop(name);
    return false;
  }

  /** Whoever sees no rival after making its own reservation has the value. */
  function take(value: T, stateDir: string): boolean {
    const own = reservationName(value, stateDir);
    const hasRival = () => namesFor(value).some((name) => name !== own && keepIfValid(name));
    if (hasRival()) return false;
    updateRecord(noteFile(stateDir), { [field]: value });
    writeRecord(join(dir, own), { stateDir }, { overDamaged: true });
    if (!hasRival()) return true;
    drop(own);
    return false;
  }

  return {
    /** The value that the workspace has, or had and would get back. It changes nothing. */
    current(stateDir: string): T | undefined {
      const value = noted(stateDir);
      return value && (hasReservation(value, stateDir) || !namesFor(value).some(isValid)) ? value : undefined;
    },
    /**
     * The value that the workspace had, if no other has it, or else its first free choice, counted from 1. On the way it
     * drops some invalid reservations. `avoid` is told the values of the rest, and gives the choices that are not to be tried.
     */
    reserve(stateDir: string, choice: (number: number) => T, avoid = (_taken: string[]): T[] => []): T {
      const had = noted(stateDir);
      if (had && (hasReservation(had, stateDir) || take(had, stateDir))) return had;
      const kept = names().filter((name, _, all) => Math.random() * all.length >= CHECKED || keepIfValid(name));
      const avoided = new Set(avoid(kept.map(valueIn)));
      for (let next = 1; ; next++) if (!avoided.has(choice(next)) && take(choice(next), stateDir)) return choice(next);
    },
  };
}

/** Numbers from 1 up, which no two live workspaces of this user share. */
export const slots = () => reservationsIn<number>(join(stateHome(), 'slots'), 'slot', is.count);

/** Names for containers and databases, which no two live workspaces of a project share. */
export const slugsIn = (store: string) => reservationsIn<string>(join(store, 'slugs'), 'slug', isSlug);

/** Postgres allows 63 bytes, and users put words of their own around it. */
const LONGEST = 40;
const isSlug = (value: unknown) => typeof value === 'string' && /^[a-z][a-z0-9_]+$/.test(value);

/** The slug that a name would like as its `choice`, from 1 up. */
export function slugOf(name: string, choice = 1): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = plain.match(/[a-z0-9]+/g) ?? [];
  const joined = words.join('_');
  // A database's name begins with a letter, and a container's has two characters or more.
  const whole = isSlug(joined) ? joined : ['w', ...words].join('_');
  const isPartial = words.length === 0 || whole.length > LONGEST || /[^\0-\x7f]/.test(plain);
  const ending = (isPartial ? `_${keyOf(name).slice(-6)}` : '') + (choice > 1 ? `_${choice}` : '');
  return whole.slice(0, LONGEST - ending.length).replace(/_$/, '') + ending;
}
