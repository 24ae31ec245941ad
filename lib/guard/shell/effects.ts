import { comparable } from '../../system/paths';
import type { Action, Effect, MachineFacts, PathKind } from '../model';
import { from, resolvePath } from '../paths';
import { newShell, type Run, spend, TooMuchWork } from './state';
import { walkText } from './walk';

const BASE_ALLOWANCE = 200_000;
const ALLOWANCE_PER_CHARACTER = 64;

/**
 * Tells `visit` each effect of an action in order, with its path made absolute, and with the facts as the
 * commands before it leave them. The time taken is linear in the length of a command line.
 */
export function visitAction(
  action: Action,
  before: MachineFacts,
  visit: (effect: Effect, facts: MachineFacts) => void,
): void {
  if (action.kind !== 'shell') {
    visit(action, before);
    return;
  }
  const { command, cwd } = action;
  const made = new Map<string, PathKind>();
  const entry = (path: string) => (made.has(comparable(path)) ? made.get(comparable(path)) : before.entry(path));
  const facts: MachineFacts = { ...before, entry };
  const run: Run = {
    facts,
    depth: 0,
    allowance: BASE_ALLOWANCE + ALLOWANCE_PER_CHARACTER * command.length,
    report(effect, folder) {
      if (!('path' in effect)) return visit(effect, facts);
      const path = from(folder, effect.path);
      spend(run, 1 + (path.length >> 4));
      visit({ ...effect, path }, facts);
      if (effect.kind === 'write' && effect.leaves) {
        const { real } = resolvePath(facts, path, true);
        made.set(comparable(real), effect.leaves === 'nothing' ? undefined : effect.leaves);
      }
    },
  };
  try {
    walkText(newShell(run, cwd), command);
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    visit({ kind: 'unreadable', because: 'its loops and expansions are too many to follow' }, facts);
  }
}
