// The guard as every agent calls it.
import { resolve } from 'node:path';
import type { Action, Denial } from '../../guard/model';
import { judge } from '../../guard/policy';
import { log } from '../../state/log';
import { DEFAULTS, loadSettings, type Settings } from '../../state/settings';
import { describe } from '../../system/errors';
import { expandHome } from '../../system/paths';
import { printable } from '../../system/text';
import type { Project, Workspace } from '../../workspace/core/model';
import { occupant } from '../../workspace/hold/holders';
import { factsFor, scopeOf } from './facts';

export interface Rules {
  settings: Settings;
  /** Why these are the defaults. */
  problem?: string;
}

/** A typo in the settings must not switch the guard off. `strict` turns on what is on by default in Pi only. */
export function rulesOf({ root }: Project, strict = false): Rules {
  const completed = (settings: Settings) => {
    const { confine = strict, blockPowershell = strict } = settings.guard;
    const allow = settings.guard.allow.map((path) => resolve(root, expandHome(path)));
    return { ...settings, guard: { ...settings.guard, confine, blockPowershell, allow } };
  };
  try {
    return { settings: completed(loadSettings(root).settings) };
  } catch (error) {
    return { settings: completed(DEFAULTS), problem: describe(error) };
  }
}

/** Logs a denial, and words it for the agent. */
function refuse({ path }: Workspace, { cause, hint, rule }: Denial, { problem }: Rules): string {
  const reason = printable(`treekeep: ${cause}. ${hint}${problem ? ` The guard is on its defaults: ${problem}` : ''}`);
  log('guard', path, rule === 'enabled' ? reason : `${reason} (guard.${rule})`);
  return reason;
}

/** Why an agent isolated in `workspace` may not take these actions, or undefined if it may. Never throws. */
export function guard(workspace: Workspace, actions: Action[], rules = rulesOf(workspace.project)): string | undefined {
  try {
    const facts = factsFor(workspace, rules.settings);
    for (const action of actions) {
      const denial = judge(action, scopeOf(workspace), rules.settings.guard, facts);
      if (denial) return refuse(workspace, denial, rules);
    }
  } catch (error) {
    log('error', workspace.path, `The guard let a call through: ${describe(error)}`);
  }
  return undefined;
}

/** For every session, isolated or not: a pin switches off the client's own check that nobody else is in there. */
export function guardEntry(workspace: Workspace, pid: number): string | undefined {
  const rules = rulesOf(workspace.project);
  const held = rules.settings.guard.enabled && occupant(workspace, pid);
  const hint = 'Use another worktree, or wait until that session has ended; `treekeep list` shows the holders.';
  return held
    ? refuse(workspace, { rule: 'enabled', cause: `${workspace.path} is ${held.message}`, hint }, rules)
    : undefined;
}
