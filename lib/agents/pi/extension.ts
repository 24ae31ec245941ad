// Ties the extension to Pi's events.
import { textOf } from '../protocol';
import { runForUser, type Step } from './actions';
import { type Context, isReadOnly, type Pi, replaceTool } from './api';
import { checkpointsOf } from './checkpoints';
import { registerCommand, worktreeTool } from './controls';
import { begin, quit, releaseAll, report } from './moves';
import { adoptBash, blockage, redirect, userShell } from './redirect';
import { currentOf, folderOf, type PiSession, sessionOfProcess } from './session';

function briefing(session: PiSession): string | undefined {
  const current = currentOf(session);
  const where =
    current && `You work in the git worktree ${current.path}. Make every change there, not in ${current.project.root}.`;
  return blockage(session) ?? where;
}

export function extend(pi: Pi): void {
  const session = sessionOfProcess();
  const run = (ctx: Context, step: Step) => runForUser({ pi, ctx, session }, step);
  const checkpoints = checkpointsOf(session);
  let isOurBash = () => false;
  let readOnly = false;
  const followMode = () => {
    if (readOnly === isReadOnly(pi)) return;
    readOnly = !readOnly;
    replaceTool(pi, worktreeTool(pi, session, readOnly));
  };

  pi.registerFlag('worktree', { type: 'string', description: 'Work in this git worktree: a name, a path or pr-N' });
  pi.registerTool(worktreeTool(pi, session, readOnly));
  registerCommand(pi, session);

  pi.on('session_start', async ({ reason }, ctx) => {
    const flag = reason === 'startup' ? textOf(pi.getFlag('worktree')) : undefined;
    const isNew = reason === 'startup' || reason === 'resume' || !session.cwd;
    await run(ctx, (call) => begin(call, isNew, flag));
    isOurBash = adoptBash(pi, session);
    checkpoints.mark('start');
  });

  pi.on('before_agent_start', async ({ prompt, systemPromptOptions: system }, ctx) => {
    followMode();
    await run(ctx, ({ say }) => report(session, 'working', say));
    checkpoints.mark('prompt', prompt);
    const text = briefing(session);
    if (!text) return;
    system.cwd = folderOf(session);
    system.sections.worktree = text;
  });
  pi.on('turn_start', followMode);
  pi.on('agent_settled', async (_, ctx) => {
    checkpoints.mark('stop');
    await run(ctx, async ({ say }) => {
      await report(session, 'waiting', say);
      checkpoints.takeLines().forEach(say);
    });
  });

  pi.on('tool_call', async (call) => {
    await session.settled;
    const reason = call.toolName === 'worktree' ? undefined : redirect(session, call, isOurBash());
    return reason ? { block: true, reason } : checkpoints.before(call);
  });
  pi.on('tool_result', checkpoints.after);
  pi.on('user_bash', async () => {
    await session.settled;
    checkpoints.mark('start');
    await checkpoints.settled();
    return userShell(pi, session);
  });

  pi.on('session_shutdown', async ({ reason }, ctx) => {
    // A move that waits for an answer would hold up the end for ever.
    session.question?.abort();
    await checkpoints.settled();
    if (reason === 'resume') await run(ctx, () => releaseAll(session));
    if (reason === 'quit') await runForUser({ pi, ctx, session }, quit, false);
  });
}
