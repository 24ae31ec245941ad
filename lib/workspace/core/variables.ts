import { reserveSlot } from '../../state/slots';
import { makeOneDir } from '../../system/write';
import type { Workspace } from './model';

/** Above the ports that servers take by default, and below those that systems hand out by themselves. */
const PORT_BASE = 20_000;
const PORTS_EACH = 10;

/** The variables for whatever runs in a workspace. The first call reserves its slot, and with that its ports. */
export function workspaceVariables({ name, path, project, stateDir }: Workspace): Record<string, string> {
  makeOneDir(stateDir);
  const slot = reserveSlot(stateDir);
  return {
    TREEKEEP_NAME: name,
    TREEKEEP_PATH: path,
    TREEKEEP_SOURCE: project.root,
    TREEKEEP_SLOT: String(slot),
    TREEKEEP_PORT: String(PORT_BASE + slot * PORTS_EACH),
  };
}
