import type { Settings } from '../../state/settings';
import { orElse } from '../../system/errors';
import { foldersAbove } from '../../system/inside';
import { mapParallel } from '../../system/parallel';
import { isWithin } from '../../system/paths';
import { shellQuote } from '../../system/text';
import type { Say, Workspace } from '../core/model';
import { everSeeded, recordSeeded } from '../core/seeded';
import { type FileFacts, inspectFiles } from '../inspect/files';
import { fileScope } from '../inspect/inspect';
import { findNested } from '../inspect/nested';
import { commandsAt, memberSettings, type Root, readSetup, rootsOf, writeSetup } from '../setup/stations';
import { type Batch, runCommands } from './commands';

export interface SetupOptions {
  settings: Settings;
  say: Say;
  /** The user asks for set-up: in a pull request too, and again in a workspace that exists. */
  setup?: boolean;
  /** The workspace has been handed out before, so somebody may be editing in it. */
  inUse?: boolean;
}

const setupCommand = ({ name }: Workspace) => `treekeep create --setup ${shellQuote(name)}`;

/** Nothing tells who wrote a file. So where somebody may be at work, a new change to the sources is taken for theirs. */
function likelyOurs({ dir }: Root, { files, findings }: FileFacts): string[] {
  const known = everSeeded(dir);
  const ignored = new Set(
    findings.flatMap(({ kind, detail }) => (kind === 'ignored' ? detail.replace(/\/$/, '') : [])),
  );
  return files.filter((path) => known.has(path) || [path, ...foldersAbove(path)].some((part) => ignored.has(part)));
}

/** What the commands write is not work while it stays as it is. What was work before them remains so. */
async function runAndRecord(batch: Batch, root: Root, commands: string[], options: SetupOptions): Promise<void> {
  const { workspace } = batch;
  const workAt = ({ member }: Root) =>
    inspectFiles(member, fileScope(workspace, member, options.settings, findNested(workspace.path)));
  // An outer root's commands may well write into the members inside it.
  const reached = rootsOf(workspace).filter(({ path }) => isWithin(path, root.path));
  const before = await mapParallel(reached, async (place) => ({ place, work: new Set((await workAt(place)).files) }));
  await runCommands(batch, root, commands);
  await mapParallel(before, async ({ place, work }) => {
    const after = await workAt(place);
    const written = (options.inUse ? likelyOurs(place, after) : after.files).filter((path) => !work.has(path));
    recordSeeded(place.dir, place.path, written);
  });
}

export async function setUp(workspace: Workspace, roots: Root[], options: SetupOptions): Promise<void> {
  const { settings, say, setup } = options;
  // In a creation, what there is to say of a member's settings has been said.
  const planned = roots.map((root) => {
    const own = root.member
      ? memberSettings(root.member.repository, workspace.project, settings, setup ? say : () => {})
      : settings;
    return { root, commands: commandsAt(root, 'setup', own), teardown: commandsAt(root, 'teardown', own) };
  });
  if (!setup && workspace.members.some(({ record }) => record?.request)) {
    if (planned.some(({ commands, teardown }) => commands.length + teardown.length > 0))
      say(`A pull request gets no set-up or teardown. If you trust its code: ${setupCommand(workspace)}`);
    return;
  }
  const batch: Batch = { kind: 'setup', workspace, startedAt: Date.now(), timeoutMs: settings.setupTimeoutMs };
  for (const { root, commands } of planned) {
    writeSetup(root, { ...readSetup(root), searchPath: process.env.PATH });
    if (commands.length > 0) await runAndRecord(batch, root, commands, options);
  }
}

export const hasRunCommands = (workspace: Workspace): boolean =>
  rootsOf(workspace).some((root) => readSetup(root)?.ran);

/** For a workspace that is back from the trash. */
export function remindOfSetup(workspace: Workspace, say: Say): void {
  if (orElse(() => hasRunCommands(workspace), true))
    say(`What set-up made outside the folder is not restored. To make it again: ${setupCommand(workspace)}`);
}
