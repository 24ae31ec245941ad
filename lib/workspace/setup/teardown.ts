import { leaveNotice } from '../../state/notices';
import { loadSettings, untrustedNotice } from '../../state/settings';
import { causeOf } from '../../system/errors';
import { withScratch } from '../../system/scratch';
import { interruptible } from '../../system/spawn';
import { identityOf, identityOfTop, isThere } from '../core/identity';
import type { Workspace } from '../core/model';
import { type Batch, runCommands } from '../prepare/commands';
import { commandsAt, type Root, readSetup, rootsOf } from './stations';

/** Nobody may be watching. */
const notify = ({ project }: Workspace, line: string) => leaveNotice(project.store, line);

async function runAt(batch: Batch, root: Root, commands: string[]): Promise<void> {
  const identity = root.member ? identityOf(root.member) : identityOfTop(batch.workspace);
  if (isThere(identity)) return runCommands(batch, root, commands);
  // A database or container is still there. But a script went with the folder, and must not block the name for ever.
  return withScratch((empty) => runCommands(batch, root, commands, empty)).catch((error) =>
    notify(batch.workspace, `${root.path} was missing, and ${causeOf(error)}`),
  );
}

/** Undoes set-up in the reverse order, and says whether any command ran. A failure throws. */
export async function tearDown(workspace: Workspace, roots = rootsOf(workspace)) {
  const planned = roots.filter(readSetup).flatMap((root) => {
    const { settings, skipped } = loadSettings(root.source);
    if (skipped.includes('teardown')) notify(workspace, untrustedNotice(root.source, skipped));
    const commands = commandsAt(root, 'teardown', settings);
    return commands.length > 0 ? { root, commands } : [];
  });
  if (planned.length === 0) return false;
  const timeoutMs = loadSettings(workspace.project.root).settings.setupTimeoutMs;
  const batch: Batch = { kind: 'teardown', workspace, startedAt: Date.now(), timeoutMs };
  for (const { root, commands } of planned.reverse()) await interruptible(() => runAt(batch, root, commands));
  return true;
}

/** For a creation that is taken back: what set-up got done outside the folder would stay. A failure stops nothing. */
export async function tearDownBegun(workspace: Workspace): Promise<void> {
  try {
    await tearDown(
      workspace,
      rootsOf(workspace).filter((root) => readSetup(root)?.ran),
    );
  } catch (error) {
    notify(workspace, `The set-up of ${workspace.path} did not finish, and ${causeOf(error)}`);
  }
}
