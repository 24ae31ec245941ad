// The `worktree` tool and the `/worktree` command.
import { workspacesOf } from '../../workspace/core/locate';
import type { WorkspaceRow } from '../../workspace/list';
import { textOf } from '../protocol';
import { ACTIONS, attempt, type Outcome, perform, type Request } from './actions';
import { type Context, type Host, isReadOnly, type Pi, type Tool } from './api';
import { rowsOf, showScreen } from './overview';
import { type PiSession, projectOfSession } from './session';

const LISTING = "list shows the project's git worktrees, with the state and the holder of each.";
const DESCRIPTION = `Works in a git worktree, apart from the main checkout. Use it when the user asks for one.
enter makes or reopens a worktree; the other tools then act inside it.
exit leaves it, removes it if nothing would be lost, and gives the commands that merge its branch.
${LISTING}
prune moves finished, idle worktrees to a trash.`;

export function worktreeTool(pi: Pi, session: PiSession, readOnly: boolean): Tool {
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
    // The calls beside this one must see where it has led.
    executionMode: 'sequential',
    exposure: 'model-only',
    async execute(_id, input, _signal, _onUpdate, ctx) {
      const request = { action: String(input.action), target: textOf(input.target) };
      const { text, failed } = await attempt({ pi, ctx, session, byUser: false }, (call) => perform(call, request));
      return { content: [{ type: 'text', text }], details: {}, isError: failed };
    },
  };
}

export function tell(host: Host, ctx: Context, { text, failed }: Outcome): void {
  if (text && ctx.hasUI) ctx.ui.notify(text, failed ? 'error' : 'info');
  else if (text) host.print(text);
}

function requestIn(args: string): Request {
  const [, action = '', rest] = /^(\S*)\s*(.+)?$/s.exec(args.trim()) ?? [];
  const target = rest?.replace(/^(["'])(.*)\1$/, '$2');
  return { action: action || 'list', target, olderThanDays: rest ? Number(rest) : undefined };
}

export function registerCommand(pi: Pi, host: Host, session: PiSession): void {
  pi.registerCommand('worktree', {
    description: 'Show the worktrees, or: enter [NAME|PATH|pr-N], exit, list, prune [DAYS]',
    getArgumentCompletions(prefix) {
      const names = () => workspacesOf(projectOfSession(session)).map(({ name }) => `enter ${name}`);
      const all = isReadOnly(pi) ? ['list'] : prefix.startsWith('enter ') ? names() : ACTIONS;
      // An offer takes the Enter key, so a whole word must not be offered again.
      return all.includes(prefix)
        ? []
        : all.filter((one) => one.startsWith(prefix)).map((value) => ({ value, label: value }));
    },
    async handler(args, ctx) {
      const base = { pi, ctx, session, byUser: true };
      let request = requestIn(args);
      if (!args.trim() && ctx.mode === 'tui') {
        let rows: WorkspaceRow[] = [];
        const read = await attempt(base, async ({ say }) => {
          rows = await rowsOf(session, say);
        });
        tell(host, ctx, read);
        if (read.failed) return;
        request = await showScreen(pi, host, ctx, session, rows);
        if (request.action === 'close') return;
      }
      // The ground must not move under a turn.
      if (request.action === 'enter' || request.action === 'exit') await ctx.waitForIdle();
      tell(host, ctx, await attempt(base, (call) => perform(call, request)));
    },
  });
}
