import { leaveNotice } from '../../state/notices';
import { loadSettings, untrustedNotice } from '../../state/settings';
import { causeOf } from '../../system/errors';
import { withScratch } from '../../system/scratch';
import { interruptible } from '../../system/spawn';
import { identityOf, identityOfTop, isThere } from '../core/identity';
import type { Workspace } from '../core/model';
import { type Batch, runCommands } from '../prepare/commands';
import { commandsAt, readSetup, type Station, stationsOf } from './stations';

/** Nobody may be watching. */
const notify = ({ project }: Workspace, line: string) => leaveNotice(project.store, line);

async function runAt(batch: Batch, station: Station, commands: string[]): Promise<void> {
  const identity = station.member ? identityOf(station.member) : identityOfTop(batch.workspace);
  if (isThere(identity)) return runCommands(batch, station, commands);
  // A database or container is still there. But a script went with the folder, and must not block the name for ever.
  return withScratch((empty) => runCommands(batch, station, commands, empty)).catch((error) =>
    notify(batch.workspace, `${station.path} was missing, and ${causeOf(error)}`),
  );
}

/** Undoes set-up in the reverse order, and says whether any command ran. A failure throws. */
export async function tearDown(workspace: Workspace, stations = stationsOf(workspace)) {
  const planned = stations.filter(readSetup).flatMap((station) => {
    const { settings, skipped } = loadSettings(station.root);
    if (skipped.includes('teardown')) notify(workspace, untrustedNotice(station.root, skipped));
    const commands = commandsAt(station, 'teardown', settings);
    return commands.length > 0 ? { station, commands } : [];
  });
  if (planned.length === 0) return false;
  const timeoutMs = loadSettings(workspace.project.root).settings.setupTimeoutMs;
  const batch: Batch = { kind: 'teardown', workspace, startedAt: Date.now(), timeoutMs };
  for (const { station, commands } of planned.reverse()) await interruptible(() => runAt(batch, station, commands));
  return true;
}

/** For a creation that is taken back: what set-up got done outside the folder would stay. A failure stops nothing. */
export async function tearDownBegun(workspace: Workspace): Promise<void> {
  try {
    await tearDown(
      workspace,
      stationsOf(workspace).filter((station) => readSetup(station)?.ran),
    );
  } catch (error) {
    notify(workspace, `The set-up of ${workspace.path} did not finish, and ${causeOf(error)}`);
  }
}
