import type { Settings } from '../../state/settings';
import { mapParallel } from '../../system/parallel';
import { isWithin } from '../../system/paths';
import { shellQuote } from '../../system/text';
import { inspectFiles } from '../inspect/files';
import { fileScope } from '../inspect/inspect';
import { recordSeeded } from '../inspect/seeded';
import { survey } from '../inspect/survey';
import type { Say, Workspace } from '../model';
import { type Batch, runCommands } from './commands';
import { commandsAt, memberSettings, readSetup, type Station, stationsOf, writeSetup } from './stations';

export interface SetupOptions {
  settings: Settings;
  say: Say;
  /** The user asks for set-up: in a pull request too, and again in a workspace that exists. */
  setup?: boolean;
}

const setupCommand = ({ name }: Workspace) => `treekeep create --setup ${shellQuote(name)}`;

/** What the commands write is not work while it stays as it is. What was work before them remains so. */
async function runAndRecord(batch: Batch, station: Station, commands: string[], settings: Settings): Promise<void> {
  const { workspace } = batch;
  const workAt = async ({ member }: Station) =>
    (await inspectFiles(member, fileScope(workspace, member, settings, survey(workspace.path)))).files;
  // An outer station's commands may well write into the members inside it.
  const reached = stationsOf(workspace).filter(({ path }) => isWithin(path, station.path));
  const before = await mapParallel(reached, async (place) => ({ place, work: new Set(await workAt(place)) }));
  await runCommands(batch, station, commands);
  await mapParallel(before, async ({ place, work }) => {
    const written = (await workAt(place)).filter((path) => !work.has(path));
    recordSeeded(place.dir, place.path, written);
  });
}

export async function setUp(workspace: Workspace, stations: Station[], options: SetupOptions): Promise<void> {
  const { settings, say, setup } = options;
  // In a creation, what there is to say of a member's settings has been said.
  const planned = stations.map((station) => {
    const own = station.member
      ? memberSettings(station.member.repository, workspace.project, settings, setup ? say : () => {})
      : settings;
    return { station, commands: commandsAt(station, 'setup', own), teardown: commandsAt(station, 'teardown', own) };
  });
  if (!setup && workspace.members.some(({ record }) => record?.request)) {
    if (planned.some(({ commands, teardown }) => commands.length + teardown.length > 0))
      say(`A pull request gets no set-up or teardown. If you trust its code: ${setupCommand(workspace)}`);
    return;
  }
  const batch: Batch = { kind: 'setup', workspace, startedAt: Date.now(), timeoutMs: settings.setupTimeoutMs };
  for (const { station, commands } of planned) {
    writeSetup(station, { ...readSetup(station), searchPath: process.env.PATH });
    if (commands.length > 0) await runAndRecord(batch, station, commands, settings);
  }
}

export const hasRunCommands = (workspace: Workspace): boolean =>
  stationsOf(workspace).some((station) => readSetup(station)?.ran);

/** For a workspace that is back from the trash. */
export function remindOfSetup(workspace: Workspace, say: Say): void {
  if (hasRunCommands(workspace))
    say(`What set-up made outside the folder is not restored. To make it again: ${setupCommand(workspace)}`);
}
