// Ties the extension to Pi's events.
import { textOf } from '../hook';
import { attempt, type Call } from './actions';
import { type Context, type Host, isReadOnly, type Pi, replaceTool } from './api';
import { registerCommand, tell, worktreeTool } from './controls';
import { begin, quit } from './lifecycle';
import { adoptBash, blockage, redirect, userShell } from './redirect';
import { currentOf, folderOf, processStay, releaseAll, report, type Stay } from './session';

function briefing(stay: Stay): string | undefined {
  const current = currentOf(stay);
  const where =
    current && `You work in the git worktree ${current.path}. Make every change there, not in ${current.project.root}.`;
  return blockage(stay) ?? where;
}

export function extend(pi: Pi, host: Host): void {
  const stay = processStay();
  const run = (ctx: Context, step: (call: Call) => Promise<void>) => attempt({ pi, ctx, stay, byUser: true }, step);
  let isOurBash = () => false;
  let readOnly = false;
  const followMode = () => {
    if (readOnly === isReadOnly(pi)) return;
    readOnly = !readOnly;
    replaceTool(pi, worktreeTool(pi, stay, readOnly));
  };

  pi.registerFlag('worktree', { type: 'string', description: 'Work in this git worktree: a name, a path or pr-N' });
  pi.registerTool(worktreeTool(pi, stay, readOnly));
  registerCommand(pi, host, stay);

  pi.on('session_start', async ({ reason }, ctx) => {
    const flag = reason === 'startup' ? textOf(pi.getFlag('worktree')) : undefined;
    const isNew = reason === 'startup' || reason === 'resume' || !stay.cwd;
    tell(host, ctx, await run(ctx, (call) => begin(call, isNew, flag)));
    isOurBash = adoptBash(pi, host, stay);
  });

  pi.on('before_agent_start', async ({ systemPromptOptions: prompt }, ctx) => {
    followMode();
    tell(host, ctx, await run(ctx, ({ say }) => report(stay, 'working', say)));
    const text = briefing(stay);
    if (!text) return;
    prompt.cwd = folderOf(stay);
    prompt.sections.worktree = text;
  });
  pi.on('turn_start', followMode);
  pi.on('agent_settled', async (_, ctx) => tell(host, ctx, await run(ctx, ({ say }) => report(stay, 'waiting', say))));

  pi.on('tool_call', async (call) => {
    await stay.settled;
    const reason = call.toolName === 'worktree' ? undefined : redirect(stay, call, isOurBash());
    return reason ? { block: true, reason } : undefined;
  });
  pi.on('user_bash', () => stay.settled.then(() => userShell(pi, host, stay)));

  pi.on('session_shutdown', async ({ reason }, ctx) => {
    // A move that waits for an answer would hold up the end for ever.
    stay.question?.abort();
    if (reason === 'resume') tell(host, ctx, await run(ctx, () => releaseAll(stay)));
    if (reason === 'quit') tell(host, { ...ctx, hasUI: false }, await run(ctx, quit));
  });
}
