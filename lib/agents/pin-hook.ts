// pin-worktree. Codex sends the same events as Claude Code.
import { discover } from '../git/discover';
import { RefusedByGit } from '../git/provenance';
import { markPrompted } from '../state/known';
import { takeNotices } from '../state/notices';
import { Refusal } from '../system/errors';
import { exists } from '../system/files';
import { isSelfOrAncestor } from '../system/process';
import { print } from '../system/stdio';
import { printable } from '../system/text';
import { workspaceAt } from '../workspace/core/locate';
import { isFolder, type Workspace } from '../workspace/core/model';
import { noteProject, projectAt } from '../workspace/core/project';
import { type SessionEvent, track } from '../workspace/hold/session';
import { forgetVariables, shareVariables } from './claude/shell-variables';
import { agentKind, agentOf, declaredPid, fieldOf, type Hook, type Payload, requiredPath, textOf } from './hook';

function kindOf({
  hook_event_name: event,
  source,
  reason,
  tool_name: tool,
  agent_id: subagent,
}: Payload): SessionEvent['kind'] | undefined {
  if (event === 'UserPromptSubmit') return 'prompt';
  if (event === 'SessionEnd') return reason === 'clear' ? undefined : 'end';
  if (event === 'PostToolUse')
    return !subagent && (tool === 'EnterWorktree' || tool === 'ExitWorktree') ? 'move' : 'stop';
  if (event !== 'SessionStart' && event !== undefined) return 'stop';
  if (source === 'resume' || source === 'clear') return source;
  return source === 'compact' ? 'stop' : 'start';
}

/** Claude Code leaves a plain folder without a question, calling it unchanged, unless the session has a title. */
function titleFor({ hook_event_name: event, session_title: named }: Payload, here?: Workspace): string | undefined {
  const isWanted = event === 'SessionStart' && agentKind() === 'claude' && !textOf(named);
  return isWanted && here && isFolder(here) ? here.name : undefined;
}

function reply(lines: string[], sessionTitle?: string): void {
  const systemMessage = lines.map((line) => `treekeep: ${printable(line)}`).join('\n') || undefined;
  const hookSpecificOutput = sessionTitle && { hookEventName: 'SessionStart', sessionTitle };
  if (systemMessage || hookSpecificOutput) print(JSON.stringify({ systemMessage, hookSpecificOutput }));
}

export const pinHook: Hook = {
  name: 'pin-worktree',
  summary: 'locks the worktree that a session is in, so that nothing else deletes it',
  async run(payload) {
    const entered = payload.tool_name === 'EnterWorktree' && textOf(fieldOf(payload.tool_response, 'worktreePath'));
    const cwd = entered || requiredPath(payload, 'cwd');
    const kind = kindOf(payload);
    if (!kind) return;
    const agent = agentOf(payload);
    const here = workspaceAt(cwd);
    if (!here && kind !== 'end' && !exists(cwd)) throw new Refusal(`the session's folder ${cwd} no longer exists`);
    const project = projectAt(cwd, here);
    if (project.repository || here) noteProject(project);
    const lines: string[] = [];
    const ownsLock = (pid: number) => pid === agent.pid || (declaredPid() === undefined && isSelfOrAncestor(pid));
    const say = (line: string) => lines.push(line);
    const hasMoved = await track({ kind, agent, here, ownsLock }, say);
    if (kind === 'end') forgetVariables(agent.session);
    else if (agent.kind === 'claude' && kind !== 'stop' && (kind !== 'prompt' || hasMoved))
      shareVariables(agent.session, here, say);
    const { CLAUDE_CODE_SESSION_ATTENDED: attended, CLAUDE_PROJECT_DIR: launch } = process.env;
    // Nobody would see a notice in a headless run, or at the end.
    if (attended !== '0' && kind !== 'end' && kind !== 'stop') lines.push(...takeNotices(project.store));
    const launched = kind === 'prompt' && attended === '1' && agent.kind === 'claude' && launch && discover(launch);
    if (launched) markPrompted(launched.repository.commonDir);
    reply(lines, titleFor(payload, here));
  },
  onError(line, payload, error) {
    // Git tells the user so at every turn, and once a session is enough from us.
    if (error instanceof RefusedByGit && payload?.hook_event_name !== 'SessionStart') return 0;
    reply([`Could not pin: ${line}`]);
    return 0;
  },
};
