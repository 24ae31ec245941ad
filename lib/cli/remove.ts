import { orElse, Refusal } from '../system/errors';
import { isWithin, realPath } from '../system/paths';
import { isSelfOrAncestor } from '../system/process';
import { wasInterrupted } from '../system/spawn';
import { shellQuote } from '../system/text';
import type { Workspace } from '../workspace/core/model';
import { settingsOf } from '../workspace/core/project';
import { describeProcesses, type ProcessFinder, processFinder } from '../workspace/hold/idle';
import { removeWorkspace } from '../workspace/remove';
import { type Trashed, trashedLines } from '../workspace/trash/messages';
import type { Command, Invocation } from './command';
import { leaveFolder, namedWorkspace, namedWorkspaces } from './context';
import { progress } from './progress';

export function trashedJson({ entry: { id, name, path, verdict }, branches }: Trashed) {
  return { name, path, id, ...verdict, branches };
}

/** Warnings about the processes in the folder. They move into the trash with it, and would go on writing there. */
function whoIsIn(workspace: Workspace, find: ProcessFinder): string[] {
  const { path, project } = workspace;
  const hasShell = isWithin(realPath(process.env.PWD ?? '/'), path);
  const others = orElse(() => find(workspace), []).filter(({ pid }) => !(hasShell && isSelfOrAncestor(pid)));
  return [
    ...(others.length > 0 ? [`${path} was in use by ${describeProcesses(others)}. End what still runs there.`] : []),
    ...(hasShell ? [`Your shell was in it. To leave: cd ${shellQuote(project.root)}`] : []),
  ];
}

async function removeOne(call: Invocation, workspace: Workspace, find: ProcessFinder) {
  const settings = settingsOf(workspace.project, call.status);
  const notes = whoIsIn(workspace, find);
  leaveFolder();
  const shown = progress(`Removing ${workspace.name}`);
  const options = { settings, say: call.status, asker: undefined, skipTeardown: call.has('no-teardown') };
  const removal = await removeWorkspace(workspace, options).finally(shown.done);
  if (removal.outcome === 'kept') throw new Refusal(`kept ${workspace.path}: ${removal.why.message}`, removal.why.hint);
  if (removal.outcome === 'gone')
    throw new Refusal(`another process has just removed ${workspace.path}`, 'See `treekeep trash`.');
  for (const note of notes) call.status(note);
  return removal;
}

async function removeSeveral(call: Invocation): Promise<undefined> {
  const named = await namedWorkspaces(call);
  // One that lies inside another would go along with that, so it comes first.
  const inner = named.filter((one) => named.some((other) => other !== one && isWithin(one.path, other.path)));
  const ordered = new Set([...inner.sort((a, b) => b.path.length - a.path.length), ...named]);
  const removed: Trashed[] = [];
  const find = processFinder();
  for (const workspace of ordered) {
    try {
      removed.push(await removeOne(call, workspace, find));
    } catch (error) {
      call.fail(workspace.name, error);
      // Ctrl+C during a teardown is meant for the whole command.
      if (wasInterrupted()) break;
    }
  }
  call.report({ removed: removed.map(trashedJson), errors: call.errors }, () => removed.flatMap(trashedLines));
}

/**
 * It refuses if the workspace has another session, a manual pin or another program's lock, or if teardown fails. A
 * shell or server in the folder is named on stderr, and left running.
 *
 * JSON: `name`, `path`, the entry's `id`, `state`, `reasons`, and `branches`, each with `place`, `name`, `state`,
 * `deleted`, and a `cause` if it could not be deleted.
 *
 * With several names, a failure stops no other, and the command exits 1 at the end. The JSON then has `removed`, a list
 * of the values above, and `errors` (`name`, `message`).
 */
export const removeCommand: Command = {
  name: 'remove',
  summary: 'Move workspaces to the trash, whatever is in them',
  operands: 'NAME...',
  flags: { 'no-teardown': { summary: 'Do not run the teardown commands' } },
  reports: true,
  async run(call) {
    if (call.operands.length > 1) return removeSeveral(call);
    const removal = await removeOne(call, await namedWorkspace(call), processFinder());
    call.report(trashedJson(removal), () => trashedLines(removal));
    return 0;
  },
};
