// Ties the extension to Pi's events.
import { textOf } from '../hook';
import { attempt, type Call } from './actions';
import { type Context, type Host, isReadOnly, type Pi, replaceTool } from './api';
import { registerCommand, tell, worktreeTool } from './controls';
import { begin, quit } from './lifecycle';
import { adoptBash, blockage, redirect, userShell } from './redirect';
import { currentOf, folderOf, type PiSession, releaseAll, report, sessionOfProcess } from './session';

function briefing(session: PiSession): string | undefined {
  const current = currentOf(session);
  const where =
    current && `You work in the git worktree ${current.path}. Make every change there, not in ${current.project.root}.`;
  return blockage(session) ?? where;
}

export function extend(pi: Pi, host: Host): void {
  const session = sessionOfProcess();
  const run = (ctx: Context, step: (call: Call) => Promise<void>) => attempt({ pi, ctx, session, byUser: true }, step);
  let isOurBash = () => false;
  let readOnly = false;
  const followMode = () => {
    if (readOnly === isReadOnly(pi)) return;
    readOnly = !readOnly;
    replaceTool(pi, worktreeTool(pi, session, readOnly));
  };

  pi.registerFlag('worktree', { type: 'string', description: 'Work in this git worktree: a name, a path or pr-N' });
  pi.registerTool(worktreeTool(pi, session, readOnly));
  registerCommand(pi, host, session);

  pi.on('session_start', async ({ reason }, ctx) => {
    const flag = reason === 'startup' ? textOf(pi.getFlag('worktree')) : undefined;
    const isNew = reason === 'startup' || reason === 'resume' || !session.cwd;
    tell(host, ctx, await run(ctx, (call) => begin(call, isNew, flag)));
    isOurBash = adoptBash(pi, host, session);
  });

  pi.on('before_agent_start', async ({ systemPromptOptions: prompt }, ctx) => {
    followMode();
    tell(host, ctx, await run(ctx, ({ say }) => report(session, 'working', say)));
    const text = briefing(session);
    if (!text) return;
    prompt.cwd = folderOf(session);
    prompt.sections.worktree = text;
  });
  pi.on('turn_start', followMode);
  pi.on('agent_settled', async (_, ctx) =>
    tell(host, ctx, await run(ctx, ({ say }) => report(session, 'waiting', say))),
  );

  pi.on('tool_call', async (call) => {
    await session.lastMove;
    const reason = call.toolName === 'worktree' ? undefined : redirect(session, call, isOurBash());
    return reason ? { block: true, reason } : undefined;
  });
  pi.on('user_bash', () => session.lastMove.then(() => userShell(pi, host, session)));

  pi.on('session_shutdown', async ({ reason }, ctx) => {
    // A move that waits for an answer would hold up the end for ever.
    session.question?.abort();
    if (reason === 'resume') tell(host, ctx, await run(ctx, () => releaseAll(session)));
    if (reason === 'quit') tell(host, { ...ctx, hasUI: false }, await run(ctx, quit));
  });
}
