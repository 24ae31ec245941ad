import { RefusedByGit } from '../git/provenance';
import { takeNotices } from '../state/notices';
import { Refusal } from '../system/errors';
import { exists } from '../system/files';
import { isSelfOrAncestor } from '../system/process';
import { printable } from '../system/text';
import { workspaceAt } from '../workspace/core/locate';
import { noteProject, projectAt } from '../workspace/core/project';
import { track } from '../workspace/hold/session';
import type { Hook } from './hook';
import { ADAPTERS } from './registry';

const messageOf = (lines: string[]) => lines.map((line) => `treekeep: ${printable(line)}`).join('\n') || undefined;

export const pinHook: Hook = {
  name: 'pin-worktree',
  summary: 'locks the worktree that a session is in, so that nothing else deletes it',
  async run(payload, caller) {
    const { protocol, problem } = caller;
    const { kind, cwd } = protocol.readEvent(payload);
    if (!kind) return;
    const agent = caller.agent();
    const here = workspaceAt(cwd);
    if (!here && kind !== 'end' && !exists(cwd)) throw new Refusal(`the session's folder ${cwd} no longer exists`);
    const project = projectAt(cwd, here);
    if (project.repository || here) noteProject(project);
    const lines = problem ? [problem] : [];
    const say = (line: string) => lines.push(line);
    const ownsLock = (pid: number) => pid === agent.pid || (!protocol.declaredPid?.() && isSelfOrAncestor(pid));
    const event = { kind, agent, here, ownsLock };
    const hasMoved = await track(event, say);
    const more = protocol.afterEvent?.(payload, { ...event, hasMoved }, say);
    // Nobody would see a notice at the end, or in a headless run, even if that is another agent's above this one.
    const isSeen = kind !== 'end' && kind !== 'stop' && !ADAPTERS.some(({ hooks }) => hooks?.isUnattended?.());
    if (isSeen) lines.push(...takeNotices(project.store));
    protocol.answer(messageOf(lines), more);
  },
  onError(line, { protocol, payload, error }) {
    // Git tells the user so at every turn, and once a session is enough from us.
    if (error instanceof RefusedByGit && payload?.hook_event_name !== 'SessionStart') return 0;
    protocol.answer(messageOf([`Could not pin: ${line}`]));
    return 0;
  },
};
