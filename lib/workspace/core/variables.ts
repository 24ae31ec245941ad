import { slots, slugOf, slugsIn } from '../../state/reservations';
import { orElse } from '../../system/errors';
import { listeningPorts } from '../../system/ports';
import { makeOneDir } from '../../system/write';
import type { Workspace } from './model';

/** Above the ports that servers take by default, and below those that systems hand out by themselves. */
const PORT_BASE = 20_000;
const PORTS_EACH = 10;

const firstPort = (slot: number) => PORT_BASE + slot * PORTS_EACH;
const slotsListenedOn = () => [...listeningPorts()].map((port) => Math.floor((port - PORT_BASE) / PORTS_EACH));

/** The first of its ports, if it has any. This reserves none. */
export function portOf({ stateDir }: Workspace): number | undefined {
  const slot = orElse(() => slots().current(stateDir));
  return slot ? firstPort(slot) : undefined;
}

/** The variables for whatever runs in a workspace. The first call reserves its slug, its slot and so its ports. */
export function workspaceVariables({ name, path, project, stateDir }: Workspace): Record<string, string> {
  makeOneDir(stateDir);
  const inUse = (taken: string[]) => [...taken.map(Number), ...slotsListenedOn()];
  const slot = slots().reserve(stateDir, (number) => number, inUse);
  return {
    TREEKEEP_NAME: name,
    TREEKEEP_SLUG: slugsIn(project.store).reserve(stateDir, (choice) => slugOf(name, choice)),
    TREEKEEP_PATH: path,
    TREEKEEP_SOURCE: project.root,
    TREEKEEP_SLOT: String(slot),
    TREEKEEP_PORT: String(firstPort(slot)),
  };
}
