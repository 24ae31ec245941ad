import { presenceOf } from '../../git/admin';
import { leaveNotice } from '../../state/notices';
import { loadSettings, untrustedNotice } from '../../state/settings';
import { causeOf } from '../../system/errors';
import { exists } from '../../system/files';
import { withScratch } from '../../system/scratch';
import type { Workspace } from '../model';
import { type Batch, runCommands } from './commands';
import type { SetupOptions } from './setup';
import { commandsAt, readSetup, type Station, stationsOf } from './stations';

/** Undoes set-up in the reverse order, and says whether any command ran. A failure throws. */
export async function tearDown(workspace: Workspace, options: SetupOptions, stations = stationsOf(workspace)) {
  const { settings, output } = options;
  const timeoutMs = settings.setupTimeoutMs;
  const batch: Batch = { kind: 'teardown', workspace, startedAt: Date.now(), timeoutMs, output };
  // Often nobody is watching.
  const notify = (line: string) => leaveNotice(workspace.project.store, line);
  let ran = false;
  for (const station of stations.filter(readSetup).reverse()) {
    const own = loadSettings(station.root);
    if (own.skipped.includes('teardown')) notify(untrustedNotice(station.root, own.skipped));
    const commands = commandsAt(station, 'teardown', own.settings);
    if (commands.length === 0) continue;
    ran = true;
    if (!isGone(station)) await runCommands(batch, station, commands);
    // A database or container is still there. But a script went with the folder, and must not block the name for ever.
    else
      await withScratch((empty) => runCommands(batch, station, commands, empty)).catch((error) =>
        notify(`${station.path} was missing, and ${causeOf(error)}`),
      );
  }
  return ran;
}

const isGone = ({ member, path }: Station) => (member ? presenceOf(member) === 'missing' : !exists(path));
