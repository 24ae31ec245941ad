// The guard as every agent calls it.
import { resolve } from 'node:path';
import type { Action, Denial, MachineFacts } from '../../guard/model';
import { judge } from '../../guard/policy';
import { log } from '../../state/log';
import type { Settings } from '../../state/settings';
import { describe, orElse } from '../../system/errors';
import { expandHome } from '../../system/paths';
import { shellPath } from '../../system/spellings';
import { printable, shellQuote, someOf } from '../../system/text';
import { isManaged, type Project, type Workspace } from '../../workspace/core/model';
import { projectAt, settingsOrDefaults } from '../../workspace/core/project';
import { occupant } from '../../workspace/hold/holders';
import { isSharedLink, machineFacts, scopeOf } from './facts';
import { workspacesRemovedBy } from './touched';

export type Rules = ReturnType<typeof rulesOf>;

/**
 * A typo in the settings must not switch the guard off, so then it has the defaults, and `problem` says why. `strict`
 * turns on what is on by default in Pi only.
 */
export function rulesOf(project: Project, strict = false) {
  const { settings, problem } = settingsOrDefaults(project);
  const { confine = strict, blockPowershell = strict } = settings.guard;
  const allow = settings.guard.allow.map((path) => resolve(project.root, expandHome(shellPath(path))));
  const guard = { ...settings.guard, confine, blockPowershell, allow };
  return { settings: { ...settings, guard }, problem: problem ? describe(problem) : undefined };
}

/** Logs a denial, and words it for the agent. */
function refuse({ path }: Workspace, { cause, hint, rule }: Denial, { problem }: Rules): string {
  const reason = printable(`treekeep: ${cause}. ${hint}${problem ? ` The guard is on its defaults: ${problem}` : ''}`);
  log('guard', path, rule === 'enabled' ? reason : `${reason} (guard.${rule})`);
  return reason;
}

/** Refuses a command that removes a workspace which `isGuarded`, and names the commands that do it safely. */
function refuseRemoval(action: Action, facts: MachineFacts, isGuarded: (one: Workspace) => boolean) {
  const removed = workspacesRemovedBy(action, facts).filter(isGuarded);
  if (!removed[0] || action.kind !== 'shell') return undefined;
  const here = orElse(() => projectAt(action.cwd).store);
  const commands = removed.map(({ name, path, project }) => {
    const where = project.store === here ? '' : ` -C ${shellQuote(project.root)}`;
    return `\`treekeep remove ${shellQuote(name[0] === '-' ? path : name)}${where}\``;
  });
  const cause = `That may remove ${someOf(removed.map(({ path }) => path))} without the trash`;
  const hint = `To remove a worktree and keep its work, run ${someOf([...new Set(commands)], 8)}.`;
  return refuse(removed[0], { rule: 'enabled', cause, hint }, rulesOf(removed[0].project));
}

/** The first reason that `check` finds. An error in the guard is logged, and lets the call through. */
function firstReason(place: string, actions: Action[], check: (action: Action) => string | undefined) {
  try {
    return actions.reduce<string | undefined>((reason, action) => reason ?? check(action), undefined);
  } catch (error) {
    log('error', place, `The guard let a call through: ${describe(error)}`);
    return undefined;
  }
}

/** Why an agent isolated in `workspace` may not take these actions, or undefined if it may. Never throws. */
export function guard(workspace: Workspace, actions: Action[], rules = rulesOf(workspace.project)): string | undefined {
  const { settings } = rules;
  if (!settings.guard.enabled) return undefined;
  const facts = machineFacts((link) => isSharedLink(workspace, settings, link));
  return firstReason(workspace.path, actions, (action) => {
    const removal = refuseRemoval(action, facts, (one) => isManaged(one) || one.path === workspace.path);
    const denial = removal ? undefined : judge(action, scopeOf(workspace), settings.guard, facts);
    return denial ? refuse(workspace, denial, rules) : removal;
  });
}

/**
 * Why an agent that is isolated nowhere may not take these actions: they remove a managed workspace. The settings of
 * that workspace's project decide, and `isExempt` may find a further reason in them to let it pass. Never throws.
 */
export function guardRemovals(actions: Action[], isExempt = (_: Settings) => false): string | undefined {
  const isGuarded = (one: Workspace) => {
    const { settings } = rulesOf(one.project);
    return isManaged(one) && settings.guard.enabled && !isExempt(settings);
  };
  return firstReason('', actions, (action) => refuseRemoval(action, machineFacts(), isGuarded));
}

/** For every session, isolated or not: a pin switches off the client's own check that nobody else is in there. */
export function guardEntry(workspace: Workspace, pid: number): string | undefined {
  const rules = rulesOf(workspace.project);
  const held = rules.settings.guard.enabled && occupant(workspace, pid);
  const hint = 'Use another worktree, or wait until that session has ended; `treekeep show` names the holders.';
  if (!held) return undefined;
  return refuse(workspace, { rule: 'enabled', cause: `${workspace.path} is ${held.message}`, hint }, rules);
}
