// What the next session hears of a prune that nobody watched. However many have run since the last one, it is two lines.

import { join } from 'node:path';
import { dropNotice, leaveNotice, waitingItems } from '../../state/notices';
import { isStamp, readIfWhole, updateRecord } from '../../state/records';
import { shellQuote, someOf } from '../../system/text';
import { now } from '../../system/time';
import { makeOneDir } from '../../system/write';
import type { Project, Workspace } from '../core/model';
import { lastUse } from '../hold/holders';
import { processFinder, whyBusy } from '../hold/idle';
import type { Inspection } from '../inspect/inspect';
import { isLeftover } from '../inspect/verdict';

const [TAKEN, HELD, TOLD] = ['taken by prune', 'held from prune', 'told.json'];

export function tellOfTaken({ store }: Project, taken: Workspace[]): void {
  const names = [...new Set([...taken.map(({ name }) => name), ...waitingItems(store, TAKEN)])];
  const message = `Prune moved ${someOf(names, 8)} to the trash. To bring one back: treekeep restore NAME`;
  if (taken.length > 0) leaveNotice(store, message, TAKEN, names);
}

/** It is merged, and has no work but untracked files. */
function isOnlyHeld({ members }: Inspection): boolean {
  const started = members.flatMap(({ branches }) => branches).filter(({ state }) => state !== 'unstarted');
  const hasOnlyStrays = members.every(
    ({ failures, findings }) => !failures[0] && findings.every((one) => isLeftover(one) || one.kind === 'untracked'),
  );
  return hasOnlyStrays && started.length > 0 && started.every(({ state }) => state === 'integrated');
}

/** `kept` are the idle workspaces that stayed. One that a stray file or a process keeps is named once, until it is used again. */
export async function tellOfHeld({ store }: Project, kept: Inspection[]): Promise<void> {
  const [waiting, find] = [waitingItems(store, HELD), processFinder()];
  const held: { workspace: Workspace; cause: string }[] = [];
  for (const { workspace, members } of kept.filter(isOnlyHeld)) {
    const strays = members.flatMap(({ findings }) => findings.flatMap((one) => (isLeftover(one) ? [] : one.detail)));
    const cause = someOf(strays, 2) || (whyBusy(workspace, find) && 'a process');
    const told = readIfWhole(join(workspace.stateDir, TOLD), isStamp);
    const isNews = !told || Date.parse(told.at) < (await lastUse(workspace)) || waiting.includes(workspace.name);
    if (cause && isNews) held.push({ workspace, cause });
  }
  if (held.length === 0) return void dropNotice(store, HELD);
  const names = held.map(({ workspace }) => workspace.name);
  const causes = held.map(({ workspace, cause }) => `${workspace.name} (${cause})`);
  const command = `treekeep remove --stop ${names.map(shellQuote).join(' ')}`;
  const message = `Merged and idle, but kept: ${someOf(causes, 8)}. To move them to the trash: ${command}`;
  leaveNotice(store, message, HELD, names);
  for (const { stateDir } of held.map(({ workspace }) => workspace)) {
    makeOneDir(stateDir);
    updateRecord(join(stateDir, TOLD), { at: now() }, { overDamaged: true });
  }
}
