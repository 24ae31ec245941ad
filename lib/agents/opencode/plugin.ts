// What the plugin does on each of OpenCode's events. An error would fail the prompt or the call, so only a denial is thrown.
import { log } from '../../state/log';
import { takeNotices } from '../../state/notices';
import { describe, orElse } from '../../system/errors';
import { remembering } from '../../system/lists';
import { isSelfOrAncestor } from '../../system/process';
import { workspaceAt } from '../../workspace/core/locate';
import { asNotice, noteProject, projectAt } from '../../workspace/core/project';
import { occupy, release, type SessionEvent } from '../../workspace/hold/session';
import { startDailyPrune } from '../../workspace/prune';
import { checkpointsInProcess } from '../checkpoint/in-process';
import { guard, guardRemovals } from '../guard/check';
import { messageOf } from '../protocol';
import { toolReader } from '../tools';
import { opencode } from './adapter';
import type { Handlers, Host } from './api';

const READERS = ['read', 'grep', 'glob', 'list', 'webfetch', 'websearch', 'todowrite', 'question', 'skill', 'task'];
const TOAST_MS = 15_000;

const readToolCall = toolReader({
  shell: 'bash',
  edits: ['write', 'edit', 'apply_patch'],
  inputs: { path: 'filePath', patch: 'patchText', folder: 'workdir' },
});

/** `install --guard` adds the adapter's `guardLine` to the plugin's file. */
const isGuarding = () => 'treekeepGuards' in globalThis;

export async function plugin({ directory, client }: Host): Promise<Handlers> {
  // The sessions of a folder are one holder, which is working while any of them is.
  const agent = { pid: process.pid, kind: opencode.name, session: directory, shared: true };
  const working = new Set<string>();
  /** For a subagent's session, the user's. Its calls belong to the user's turn. */
  const parents = new Map<string, string>();
  const seen = new Set<ReturnType<typeof checkpointsInProcess>>();
  const checkpointsOf = remembering((session: string) => {
    const checkpoints = checkpointsInProcess(() => ({ session, folders: [directory] }));
    seen.add(checkpoints);
    return checkpoints;
  });
  const ownerOf = (session: string) => parents.get(session) ?? session;
  const logError = (error: unknown) => log('error', directory, `${opencode.title}: ${describe(error)}`);

  let queue: Promise<unknown> = Promise.resolve();
  /** Events that OpenCode does not wait for must still take effect in their order. */
  function inOrder(step: () => unknown): Promise<unknown> {
    queue = queue.then(step).catch(logError);
    return queue;
  }

  async function follow(kind: SessionEvent['kind']): Promise<void> {
    const here = workspaceAt(directory);
    const project = projectAt(directory, here);
    if (project.repository || here) noteProject(project);
    if (here) await occupy(here, { kind, agent, ownsLock: isSelfOrAncestor }, asNotice(project));
  }

  /**
   * Call it when a turn ends: a toast at the first prompt may be lost as the screen changes. `opencode run` shows none,
   * so there the notices stay for a later session.
   */
  function tellUser(losses: string[]): void {
    if (process.argv.includes('run')) return;
    const notices = takeNotices(projectAt(directory).store, workspaceAt(directory)?.stateDir);
    const message = [...losses, messageOf(notices) ?? []].flat().join('\n');
    if (message) client.tui.showToast({ body: { message, variant: 'info', duration: TOAST_MS } }).catch(logError);
  }

  await inOrder(() => follow('start'));
  inOrder(() => startDailyPrune(['--all']));
  return {
    async event({ event: { type, properties } }) {
      const parent = type === 'session.created' && properties.info?.parentID;
      if (parent) parents.set(properties.sessionID, ownerOf(parent));
      if (type !== 'session.idle' || !working.delete(properties.sessionID)) return;
      const checkpoints = checkpointsOf(properties.sessionID);
      checkpoints.mark('stop');
      inOrder(() => working.size === 0 && follow('stop'));
      await checkpoints.settled();
      await inOrder(() => tellUser(checkpoints.takeLines()));
    },
    async 'chat.message'({ sessionID }, { parts }) {
      if (parents.has(sessionID)) return;
      working.add(sessionID);
      checkpointsOf(sessionID).mark('prompt', parts.find(({ text, synthetic }) => text && !synthetic)?.text);
      await inOrder(() => follow('prompt'));
    },
    async 'tool.execute.before'({ tool, sessionID }, { args }) {
      if (READERS.includes(tool)) return;
      const actions = orElse(() => readToolCall(tool, args, directory), []);
      const check = (here = workspaceAt(directory)) => (here ? guard(here, actions) : guardRemovals(actions));
      const reason = isGuarding() && orElse(() => check());
      if (reason) throw new Error(reason);
      await checkpointsOf(ownerOf(sessionID)).before(tool, actions);
    },
    async 'tool.execute.after'({ tool, sessionID, args }, result) {
      if (READERS.includes(tool)) return;
      const actions = orElse(() => readToolCall(tool, args, directory), []);
      const text = await checkpointsOf(ownerOf(sessionID)).after(tool, actions);
      if (text && result.content) result.content.push({ type: 'text', text });
      else if (text) result.output = `${result.output}\n\n${text}`;
    },
    async dispose() {
      await Promise.all([...seen].map((checkpoints) => checkpoints.settled()));
      await inOrder(() => {
        const here = workspaceAt(directory);
        return here && release(here, agent);
      });
    },
  };
}
