// What the extension adds to Pi: the `worktree` tool, the `/worktree` command, and a handler for each event.
import { workspacesOf } from '../../workspace/core/locate';
import type { WorkspaceRow } from '../../workspace/list';
import { textOf } from '../protocol';
import { ACTIONS, attempt, perform, type Request, runForUser, type Step } from './actions';
import { type Context, isReadOnly, type Pi, replaceTool, type Tool } from './api';
import { checkpointsOf } from './checkpoints';
import { begin, quit, releaseAll, report } from './moves';
import { rowsOf, showScreen } from './overview';
import { adoptBash, blockage, redirect, userShell } from './redirect';
import { currentOf, folderOf, type PiSession, projectOfSession, sessionOfProcess } from './session';

const LISTING = "list shows the project's git worktrees, with the state and the holder of each.";
const DESCRIPTION = `Works in a git worktree, apart from the main checkout. Use it when the user asks for one.
enter makes or reopens a worktree; the other tools then act inside it.
exit leaves it, removes it if nothing would be lost, and gives the commands that merge its branch.
${LISTING}
prune moves finished, idle worktrees to a trash.`;

function worktreeTool(pi: Pi, session: PiSession, readOnly: boolean): Tool {
  const action = { type: 'string', enum: readOnly ? ['list'] : ACTIONS };
  const target = {
    type: 'string',
    description: 'For enter: a name, the path of a worktree, or pr-N for a pull request.',
  };
  return {
    name: 'worktree',
    label: 'Worktree',
    description: readOnly ? LISTING : DESCRIPTION,
    promptSnippet: readOnly ? 'List git worktrees' : 'Enter, exit, list or prune git worktrees',
    parameters: {
      type: 'object',
      properties: readOnly ? { action } : { action, target },
      required: ['action'],
      additionalProperties: false,
    },
    // Other calls of the same message must run after this one, in the folder that it leads to.
    executionMode: 'sequential',
    exposure: 'model-only',
    async execute(_id, input, _signal, _onUpdate, ctx) {
      const request = { action: String(input.action), target: textOf(input.target) };
      const { text, failed } = await attempt({ pi, ctx, session, byUser: false }, (call) => perform(call, request));
      return { content: [{ type: 'text', text }], details: {}, isError: failed };
    },
  };
}

function requestIn(args: string): Request {
  const [, action = '', rest] = /^(\S*)\s*(.+)?$/s.exec(args.trim()) ?? [];
  const target = rest?.replace(/^(["'])(.*)\1$/, '$2');
  return { action: action || 'list', target, olderThanDays: rest ? Number(rest) : undefined };
}

function registerCommand(pi: Pi, session: PiSession): void {
  pi.registerCommand('worktree', {
    description: 'Show the worktrees, or: enter [NAME|PATH|pr-N], exit, list, prune [DAYS]',
    getArgumentCompletions(prefix) {
      const names = () => workspacesOf(projectOfSession(session)).map(({ name }) => `enter ${name}`);
      const all = isReadOnly(pi) ? ['list'] : prefix.startsWith('enter ') ? names() : ACTIONS;
      // While a completion is offered, Enter accepts it instead of sending the line, so a complete word gets none.
      return all.includes(prefix)
        ? []
        : all.filter((one) => one.startsWith(prefix)).map((value) => ({ value, label: value }));
    },
    async handler(args, ctx) {
      const run = (step: Step) => runForUser({ pi, ctx, session }, step);
      let request = requestIn(args);
      if (!args.trim() && ctx.mode === 'tui') {
        let rows: WorkspaceRow[] | undefined;
        await run(async ({ say }) => {
          rows = await rowsOf(session, say);
        });
        request = rows ? await showScreen(pi, ctx, session, rows) : { action: 'close' };
        if (request.action === 'close') return;
      }
      // A turn that is under way must finish in the folder that it began in.
      if (request.action === 'enter' || request.action === 'exit') await ctx.waitForIdle();
      await run((call) => perform(call, request));
    },
  });
}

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
