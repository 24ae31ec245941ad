import { ADAPTERS } from '../agents/registry';
import { orElse, Refusal } from '../system/errors';
import { isWithin, realPath } from '../system/paths';
import { isSelfOrAncestor } from '../system/process';
import { wasInterrupted } from '../system/spawn';
import { shellQuote } from '../system/text';
import type { Workspace } from '../workspace/core/model';
import { settingsOf } from '../workspace/core/project';
import { describeProcesses, type ProcessFinder, type ProcessInside, processFinder } from '../workspace/hold/idle';
import { stopProcesses } from '../workspace/hold/stop';
import { type RemoveOptions, removeWorkspace } from '../workspace/remove';
import { type Trashed, trashedLines } from '../workspace/trash/messages';
import type { Command, Invocation } from './command';
import { leaveFolder, namedWorkspace, namedWorkspaces } from './context';
import { progress } from './progress';

type Removed = Trashed & { stopped?: ProcessInside[]; spared?: ProcessInside[] };

export function trashedJson({ entry: { id, name, path, verdict }, branches, stopped, spared }: Removed) {
  return { name, path, id, ...verdict, branches, stopped, spared };
}

/** Warnings about the processes in the folder. They move into the trash with it, and would go on writing there. */
function warningsAbout({ path, project }: Workspace, inside: ProcessInside[], wasSpared: boolean): string[] {
  const hasShell = isWithin(realPath(process.env.PWD ?? '/'), path);
  const others = describeProcesses(inside.filter(({ pid }) => !(hasShell && isSelfOrAncestor(pid))));
  const left = wasSpared
    ? `Left running in ${path}: ${others}.`
    : `${path} was in use by ${others}. End what still runs there.`;
  return [
    ...(others ? [left] : []),
    ...(hasShell ? [`Your shell was in it. To leave: cd ${shellQuote(project.root)}`] : []),
  ];
}

type RemoveOneOptions = Pick<RemoveOptions, 'keepIf'> & { find?: ProcessFinder };

export async function removeOne(
  call: Invocation,
  workspace: Workspace,
  { keepIf, find = processFinder() }: RemoveOneOptions = {},
): Promise<Removed> {
  const settings = settingsOf(workspace.project, call.status);
  let inside = orElse(() => find(workspace), []);
  let notes = warningsAbout(workspace, inside, false);
  let stopped: ProcessInside[] | undefined;
  const stop = async () => {
    stopped = await stopProcesses(
      workspace,
      ADAPTERS.map(({ name }) => name),
    );
    for (const one of stopped) call.status(`Ended ${describeProcesses([one])}.`);
    inside = processFinder()(workspace);
    notes = warningsAbout(workspace, inside, true);
    return stopped.length > 0;
  };
  leaveFolder();
  const shown = progress(`Removing ${workspace.name}`);
  const asked = {
    skipTeardown: call.has('no-teardown'),
    deleteUnmerged: call.has('delete-branch'),
    stop: call.has('stop') ? stop : undefined,
  };
  const options = { settings, say: call.status, asker: undefined, keepIf, ...asked };
  const removal = await removeWorkspace(workspace, options).finally(shown.done);
  if (removal.outcome === 'kept') throw new Refusal(`kept ${workspace.path}: ${removal.why.message}`, removal.why.hint);
  if (removal.outcome === 'gone')
    throw new Refusal(`another process has just removed ${workspace.path}`, 'See `treekeep trash`.');
  for (const note of notes) call.status(note);
  for (const branch of removal.branches)
    if (asked.deleteUnmerged && !branch.deleted) branch.cause ??= 'treekeep did not make it';
  return { ...removal, stopped, spared: stopped && inside };
}

async function removeSeveral(call: Invocation): Promise<undefined> {
  const named = await namedWorkspaces(call);
  // One that lies inside another would go along with that, so it comes first.
  const inner = named.filter((one) => named.some((other) => other !== one && isWithin(one.path, other.path)));
  const ordered = new Set([...inner.sort((a, b) => b.path.length - a.path.length), ...named]);
  const removed: Removed[] = [];
  const find = processFinder();
  for (const workspace of ordered) {
    try {
      removed.push(await removeOne(call, workspace, { find }));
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
 * Once nothing else refuses, `--stop` sends TERM to your processes whose current folder is in the workspace, and KILL after
 * three seconds. It spares this command's ancestors and pipeline, agents, editors, interactive shells, and the ancestors
 * of those, such as tmux. On Windows it finds no process.
 *
 * `--delete-branch` deletes only a branch that was made for the workspace. `restore` brings it back for `trashDays`, and
 * `create` does not.
 *
 * JSON: `name`, `path`, the entry's `id`, `state`, `reasons`, and `branches`, each with `place`, `name`, `state`,
 * `deleted`, and a `cause` if it could not be deleted. With `--stop`, also `stopped` and `spared` (`pid`, `command`).
 *
 * With several names, a failure stops no other, and the command exits 1 at the end. The JSON then has `removed`, a list
 * of the values above, and `errors` (`name`, `message`).
 */
export const removeCommand: Command = {
  name: 'remove',
  summary: 'Move workspaces to the trash, whatever is in them',
  operands: 'NAME...',
  flags: {
    stop: { summary: 'End the servers and other processes in it' },
    'delete-branch': { summary: 'Delete its branch even if that is not merged' },
    'no-teardown': { summary: 'Do not run the teardown commands' },
  },
  reports: true,
  async run(call) {
    if (call.operands.length > 1) return removeSeveral(call);
    const removal = await removeOne(call, await namedWorkspace(call));
    call.report(trashedJson(removal), () => trashedLines(removal));
    return 0;
  },
};
