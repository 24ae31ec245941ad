// Numbers that no two live workspaces of this user share. A workspace notes its number in its state dir, and a claim
// in our own state points there. A claim that the state dir does not bear out is void, so a slot is free as soon as
// its workspace has gone, whichever way it went.
import { join } from 'node:path';
import { stateHome } from '../system/environment';
import { exists, namesIn, removeFile } from '../system/files';
import { keyOf } from '../system/paths';
import { readRecord, updateRecord, writeRecord } from './records';

const claims = () => join(stateHome(), 'slots');
const claimName = (slot: number, stateDir: string) => `${slot}@${keyOf(stateDir)}.json`;
const slotFile = (stateDir: string) => join(stateDir, 'slot.json');
const notedSlot = (stateDir: string) => readRecord<{ slot: number }>(slotFile(stateDir))?.slot;

function holds(name: string, slot: number): boolean {
  try {
    const owner = readRecord<{ stateDir: string }>(join(claims(), name))?.stateDir;
    if (owner && notedSlot(owner) === slot) return true;
  } catch {
    return true; // What cannot be read may be in use.
  }
  removeFile(join(claims(), name));
  return false;
}

/** Whoever sees no rival after making its own claim has the slot. */
function take(slot: number, stateDir: string, seen: string[]): boolean {
  const own = claimName(slot, stateDir);
  const isRival = (name: string) =>
    name !== own && name.startsWith(`${slot}@`) && name.endsWith('.json') && holds(name, slot);
  if (seen.some(isRival)) return false;
  updateRecord(slotFile(stateDir), { slot });
  writeRecord(join(claims(), own), { stateDir });
  if (!namesIn(claims()).some(isRival)) return true;
  removeFile(join(claims(), own));
  return false;
}

/** The slot of the workspace that owns `stateDir`: the one it had if that is still free, else the lowest from 1. */
export function reserveSlot(stateDir: string): number {
  const noted = notedSlot(stateDir);
  if (noted && exists(join(claims(), claimName(noted, stateDir)))) return noted;
  const seen = namesIn(claims());
  if (noted && take(noted, stateDir, seen)) return noted;
  for (let slot = 1; ; slot++) if (take(slot, stateDir, seen)) return slot;
}
