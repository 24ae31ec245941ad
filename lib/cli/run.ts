import { basename } from 'node:path';
import { ADAPTERS } from '../agents/registry';
import { cleanEnvironment } from '../git/run';
import { describe } from '../system/errors';
import { runInForeground } from '../system/foreground';
import { isManaged } from '../workspace/core/model';
import { workspaceVariables } from '../workspace/core/variables';
import { wasFound } from '../workspace/create';
import { addHolder, dropHolder, isCaller } from '../workspace/hold/holders';
import { pinAutomatically } from '../workspace/hold/pins';
import type { Inspection } from '../workspace/inspect/inspect';
import { leaveWorkspace, leftLines } from '../workspace/leave';
import type { Command, Invocation } from './command';
import { leaveFolder } from './context';
import { CREATE_FLAGS, createFor } from './create';
import { confirm, isTerminal } from './terminal';

const askOnTerminal =
  (call: Invocation) =>
  ({ workspace, verdict }: Inspection) => {
    call.status(`${workspace.name} has ${verdict.reasons.join('; ')}.`);
    return confirm('Move it to the trash? Branches with commits stay.');
  };

/**
 * The command starts at the top of the workspace, and holds the workspace while it runs. No shell is used, except for a
 * `.cmd` file on Windows. It gets your environment and the `TREEKEEP_*` variables, without those that point git at a
 * repository, such as `GIT_DIR`. treekeep itself writes only to stderr.
 *
 * The signals TERM, HUP and USR2 are passed on. So are INT and QUIT, unless the terminal already sends them.
 *
 * The exit code is the command's, or 128 plus the signal that ended it, or 126 or 127 if it could not start.
 */
export const runAgentCommand: Command = {
  name: 'run',
  summary: 'Run an agent or any command in a workspace, creating it if needed',
  operands: 'NAME',
  trailing: 'COMMAND...',
  flags: CREATE_FLAGS,
  async run(call) {
    const [command = '', ...given] = call.trailing;
    const adapter = ADAPTERS.find(({ launch }) => launch?.program.test(basename(command)));
    const kind = adapter?.name ?? basename(command);
    const created = await createFor(call, { pid: process.pid, kind });
    const { workspace, settings } = created;
    const warn = (error: unknown) => call.status(describe(error));
    if (!isManaged(workspace) && settings.pin === 'all') await pinAutomatically(workspace, isCaller).catch(warn);
    const { args, notes } = (await adapter?.launch?.prepare(workspace, call.trailing)) ?? { args: given, notes: [] };
    for (const note of notes) call.status(note);
    leaveFolder();
    let pid = process.pid;
    const { code, wasStopped, failure } = await runInForeground([command, ...args], {
      cwd: workspace.path,
      env: { ...cleanEnvironment(), ...workspaceVariables(workspace) },
      // The command becomes the holder, so that it stays one even if we are killed.
      onStart(child) {
        try {
          addHolder(workspace, { pid: child, kind }, 'working');
          pid = child;
          dropHolder(workspace, { pid: process.pid });
        } catch (error) {
          warn(error);
        }
      },
    });
    if (failure) warn(failure);
    const ask = !wasStopped && isTerminal(0) && isTerminal(2) ? askOnTerminal(call) : undefined;
    // Whatever goes wrong now, the exit code is the command's.
    const left = leaveWorkspace(workspace, { pid, settings, say: call.status, ask, wasFound: wasFound(created) });
    await left.then((result) => leftLines(result).forEach(call.status), warn);
    return code;
  },
};
