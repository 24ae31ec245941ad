import { type Context, escapes, unreadable } from './escapes';
import type { Action, Denial, Effect, MachineFacts, Scope, Switches } from './model';
import { judgeBranch, judgeWorktree, stashJudge } from './shared';
import { visitEffects } from './shell/effects';
import { zonesOf } from './zones';

const POWERSHELL: Denial = {
  rule: 'blockPowershell',
  cause: 'PowerShell commands cannot be checked',
  hint: 'Use bash or the file tools.',
};

function judgeEffect(context: Context, effect: Effect, judgeStash: ReturnType<typeof stashJudge>): Denial[] {
  switch (effect.kind) {
    case 'read':
      return context.switches.blockReadEscapes ? escapes(context, effect) : [];
    case 'cd':
      return context.switches.confine ? escapes(context, effect) : [];
    case 'write':
    case 'git':
      return escapes(context, effect);
    case 'stash':
      return judgeStash(context, effect);
    case 'branch':
      return judgeBranch(context, effect);
    case 'worktree':
      return judgeWorktree(context, effect);
    case 'reserved':
      return [{ rule: 'enabled', cause: `\`${effect.command}\` ${effect.because}`, hint: 'Ask the user to run it.' }];
    case 'powershell':
      return [POWERSHELL];
    case 'unreadable':
      return [unreadable(effect.because)];
  }
}

/** The first reason to refuse `action` from an agent that is isolated in `scope`. `switches.allow` is absolute. */
export function judge(action: Action, scope: Scope, switches: Switches, facts: MachineFacts): Denial | undefined {
  if (!switches.enabled) return undefined;
  const zones = zonesOf(scope, switches.allow, facts);
  const judgeStash = stashJudge();
  let denial: Denial | undefined;
  const visit = (effect: Effect, now: MachineFacts) => {
    denial ??= judgeEffect({ scope, switches, zones, facts: now }, effect, judgeStash).find(
      ({ rule }) => switches[rule],
    );
  };
  if (action.kind === 'shell') visitEffects(action.command, action.cwd, facts, visit);
  else visit(action, facts);
  return denial;
}
