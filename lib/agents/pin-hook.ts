// The pin-worktree hook. It follows a session, so that the workspace which the session is in stays pinned and held.
import { RefusedByGit } from '../git/provenance';
import { dropMarkers, hasMarker, isLaunchedIn, type Launch, setMarker } from '../state/launches';
import { noticesDir, takeNotices } from '../state/notices';
import { readSession } from '../state/sessions';
import { orElse, Refusal } from '../system/errors';
import { exists } from '../system/files';
import { uniqueBy } from '../system/lists';
import { keyOf } from '../system/paths';
import { isRunning, isSelfOrAncestor } from '../system/process';
import { respawnDetached } from '../system/self';
import { workspaceAt } from '../workspace/core/locate';
import { isManaged } from '../workspace/core/model';
import { asNotice, noteProject, projectAt } from '../workspace/core/project';
import { type SessionEvent, track } from '../workspace/hold/session';
import { hideAgain } from '../workspace/prepare/hide';
import type { Payload } from './adapter';
import type { Caller, Hook } from './hook';
import { AFTER_EVENT, PROTOCOLS } from './hook-parts';
import { eventKindOf, messageOf } from './protocol';

const isRoutine = (kind: SessionEvent['kind']) => kind === 'prompt' || kind === 'stop';
const endedMarker = (session: string) => `pin-worktree.ended-${keyOf(session)}`;

/** Lets the launcher skip later prompts and stops, or run them in the background if the session is in a workspace. */
function setMarkers(launch: Launch, { kind, agent, here }: SessionEvent, cwd: string, notices: string[]): void {
  // The session may have moved, so all markers are out of date. Two kinds stay: the checkpoint hook's, which it is
  // setting at this moment, and those which say that another session of this process has ended.
  if (!isRoutine(kind))
    dropMarkers(launch, new RegExp(`^${endedMarker(agent.session)}$|^(?!checkpoint\\.|.*\\.ended-)`));
  if (kind === 'end') setMarker(launch, endedMarker(agent.session), { does: 'nothing' });
  if (kind === 'end' || !isLaunchedIn(launch, cwd)) return;
  const does = here || orElse(() => readSession(agent.session)?.workspace, true) ? 'later' : 'nothing';
  setMarker(launch, 'pin-worktree.stop', { does, onlyHere: true });
  // The first prompt is waited for: it may find a resumed session in its worktree.
  if (kind === 'prompt') setMarker(launch, 'pin-worktree.prompt', { does, onlyHere: true, unless: notices });
}

/** `isHeard` is false when nobody reads the answer. What there is to say then becomes a notice. */
async function follow(payload: Payload, caller: Caller, isHeard: boolean): Promise<void> {
  const { protocol, problem, launch } = caller;
  const { kind, cwd } = protocol.readEvent(payload);
  if (!kind) return;
  const agent = caller.agent(payload);
  // An event from the background may arrive after the session has ended, and must not pin again.
  if (launch && isRoutine(kind) && (hasMarker(launch, endedMarker(agent.session)) || !isRunning(agent))) return;
  const here = workspaceAt(cwd);
  if (!here && kind !== 'end' && !exists(cwd)) throw new Refusal(`the session's folder ${cwd} no longer exists`);
  const project = projectAt(cwd, here);
  if (project.repository || here) noteProject(project);
  const lines = problem ? [problem] : [];
  const say = (line: string) => lines.push(line);
  const ownsLock = (pid: number) => pid === agent.pid || (!caller.declaredPid && isSelfOrAncestor(pid));
  const event = { kind, agent, here, ownsLock };
  const hasMoved = await track(event, say);
  if (here && isManaged(here) && !isRoutine(kind) && kind !== 'end') await hideAgain(here.path);
  const more = await AFTER_EVENT.get(agent.kind)?.(payload, { ...event, hasMoved }, say);
  if (!isHeard) return lines.forEach(asNotice(project));
  // Nobody would see a notice at the end, or in a headless run, even if that is another agent's above this one.
  const isAttended = ![...PROTOCOLS.values()].some((one) => one.isUnattended?.());
  if (isAttended && kind !== 'end' && kind !== 'stop') lines.push(...takeNotices(project.store, here?.stateDir));
  if (launch) setMarkers(launch, event, cwd, isAttended ? [noticesDir(project.store)] : []);
  protocol.answer(messageOf(lines), more);
}

export const pinHook: Hook = {
  name: 'pin-worktree',
  summary: 'locks the worktree that a session is in, so that nothing else deletes it',
  isQueued: true,
  // Clients kill the hooks of a session's end early, Claude Code those of a plugin after 1.5 s. So a hook that is still
  // at work after one second leaves the event to a detached copy of itself.
  begin(payload, { agent }) {
    // After a resume the process goes on, and a late copy could release what the next session holds.
    if (eventKindOf(payload) !== 'end' || payload.reason === 'resume') return;
    const { hook_event_name, session_id, cwd } = payload;
    const late = JSON.stringify({ ...agent(), payload: { hook_event_name, session_id, cwd } });
    const handOver = () => {
      respawnDetached('pin-worktree', [...process.argv.slice(2), `--late=${late}`]);
      process.exit(0);
    };
    setTimeout(handOver, Math.max(1000 - process.uptime() * 1000, 0));
  },
  async run(payload, caller) {
    // A session's newest event takes the place of its earlier ones. One process may have several sessions.
    const others = uniqueBy(caller.earlier, 'session_id').filter((one) => one.session_id !== payload.session_id);
    for (const other of others) await follow(other, caller, false).catch(() => {});
    await follow(payload, caller, caller.isHeard);
    return 0;
  },
  onError(line, { protocol, payload, error }) {
    // Git itself complains of such a repository at every turn, so we do only at the start.
    if (error instanceof RefusedByGit && payload?.hook_event_name !== 'SessionStart') return 0;
    protocol.answer(messageOf([`Could not pin: ${line}`]));
    return 0;
  },
};
