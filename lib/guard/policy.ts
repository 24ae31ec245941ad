// Judges an action. The rules for paths are in escapes.ts; those for the stash, branches and worktrees are here.
import { dirname } from 'node:path';
import { samePath } from '../system/paths';
import { type Context, escapes, LEAVE_WORKTREE, pinDenial, unreadable, zonesOf } from './escapes';
import type { Action, CheckoutPaths, Denial, Effect, MachineFacts, Scope, Switches } from './model';
import { checkoutAround, resolvePath } from './paths';
import { visitAction } from './shell/walk';

type Of<Kind> = Extract<Effect, { kind: Kind }>;

/** The member in whose repository git acts when it is run in `path`. */
function memberAt({ scope, facts }: Context, path: string): CheckoutPaths | undefined {
  const { real } = resolvePath(facts, path);
  const commonDir = checkoutAround(facts, real)?.commonDir ?? real;
  return scope.members.find((member) => samePath(commonDir, member.commonDir) || samePath(real, member.gitDir));
}

function judgeStash(context: Context, { path, verb, index }: Of<'stash'>): Denial[] {
  const { facts, zones, stashes } = context;
  const member = memberAt(context, path);
  if (!member) return [];
  const hint = 'Find your own entry with `git stash list`, and name it, as in `git stash drop stash@{N}`.';
  const deny = (why: string): Denial[] => [
    { rule: 'enabled', cause: `All worktrees share one stash, and ${why}`, hint },
  ];
  if (verb === 'clear') return deny('`git stash clear` would drop the entries of the others too');
  const entries = stashes.get(member) ?? facts.stashes(member);
  stashes.set(member, verb === 'push' ? ['', ...entries] : entries.toSpliced(index, verb === 'apply' ? 0 : 1));
  // An entry that this line pushed names no branch here, and neither does the autostash of a rebase.
  const madeOn = /^(?:WIP on|On) ([^:]+):/.exec(entries[index] ?? '')?.[1];
  const branch = madeOn === '(no branch)' ? undefined : madeOn;
  if (verb === 'push' || !madeOn || branch === facts.branchOf(member)) return [];
  const elsewhere = zones.othersOf(member).some((other) => facts.branchOf(other) === branch);
  if (branch && !elsewhere && facts.formerBranches(member).includes(branch)) return [];
  return deny(`stash@{${index}} was made on ${branch ?? 'a detached HEAD'}, not in this worktree`);
}

function judgeBranch(context: Context, { path, branch }: Of<'branch'>): Denial[] {
  const member = memberAt(context, path);
  const other = member && context.zones.othersOf(member).find((it) => context.facts.branchOf(it) === branch);
  if (!other) return [];
  const cause = `The branch ${branch} is checked out in ${other.path}, which moving it would change`;
  return [{ rule: 'blockGitRedirects', cause, hint: 'Use a branch of your own: `git switch -c NAME`.' }];
}

function judgeEffect(context: Context, effect: Effect): Denial[] {
  const { scope, facts, switches } = context;
  switch (effect.kind) {
    case 'read':
    case 'cd':
      return switches[effect.kind === 'cd' ? 'confine' : 'blockReadEscapes'] ? escapes(context, effect) : [];
    case 'write':
    case 'git':
      return escapes(context, effect);
    case 'stash':
      return judgeStash(context, effect);
    case 'branch':
      return judgeBranch(context, effect);
    case 'add': {
      // A new worktree beside this one is in nobody's way.
      const beside = samePath(dirname(resolvePath(facts, effect.path).real), dirname(scope.path));
      return escapes(context, { kind: 'write', path: effect.path }).filter(({ rule }) => !beside || rule === 'confine');
    }
    case 'worktree':
      if (effect.unlocks && facts.isPinned(effect.checkout)) return [pinDenial(effect.checkout.path)];
      return escapes(context, { kind: 'git', path: effect.checkout.path }).map((it) => ({
        ...it,
        hint: LEAVE_WORKTREE,
      }));
    case 'clean':
      return []; // It comes with a `git` effect.
    case 'reserved':
      return [{ rule: effect.rule ?? 'enabled', cause: effect.cause, hint: 'Ask the user to run it.' }];
    case 'powershell':
      return [{ rule: 'blockPowershell', cause: 'PowerShell cannot be checked', hint: 'Use bash or the file tools.' }];
    case 'unreadable':
      return [unreadable(effect.because)];
  }
}

/** The first reason to refuse `action` from an agent that is isolated in `scope`. `switches.allow` is absolute. */
export function judge(action: Action, scope: Scope, switches: Switches, facts: MachineFacts): Denial | undefined {
  if (!switches.enabled) return undefined;
  const [zones, stashes] = [zonesOf(scope, switches.allow, facts), new Map<CheckoutPaths, string[]>()];
  let denial: Denial | undefined;
  visitAction(action, facts, (effect, now) => {
    denial ??= judgeEffect({ scope, switches, zones, stashes, facts: now }, effect).find(({ rule }) => switches[rule]);
  });
  return denial;
}
