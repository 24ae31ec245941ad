// Prepare and set-up: when the commands run, and what becomes of the files that they write.

import { readlinkSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { loadSettings } from '../../state/settings';
import { removeFile } from '../../system/erase';
import { orElse } from '../../system/errors';
import { exists, statOf } from '../../system/files';
import { mapParallel } from '../../system/lists';
import { isWithin, realPath } from '../../system/paths';
import { shellQuote, someOf } from '../../system/text';
import type { Say, Workspace } from '../core/model';
import { recordSeeded } from '../core/seeded';
import { filesOf } from '../inspect/inspect';
import {
  type Batch,
  commandsAt,
  memberSettings,
  notePrepared,
  type Root,
  readSetup,
  rootsOf,
  runCommands,
  writeSetup,
} from './commands';
import { variablesLeadingOut } from './environment';
import type { PrepareOptions } from './job';

interface SetupOptions extends PrepareOptions {
  /** The workspace has been handed out before, so somebody may be editing in it. */
  inUse?: boolean;
}

export const setupCommand = ({ name }: Pick<Workspace, 'name'>) => `treekeep create --setup ${shellQuote(name)}`;

/** What the first set-up writes is not work while it stays as it is. What was work before it remains so. */
async function runAndRecord(batch: Batch, root: Root, commands: string[], options: SetupOptions): Promise<void> {
  const { workspace } = batch;
  const workAt = ({ member }: Root) => filesOf(workspace, member, options.settings, { opensShared: true });
  // An outer root's commands may well write into the members inside it.
  const reached = rootsOf(workspace).filter(({ path }) => isWithin(path, root.path));
  // A new checkout has no work but what was carried there.
  const withWork = options.carry ? reached : [];
  const before = new Map(await mapParallel(withWork, async (one) => [one, (await workAt(one)).files] as const));
  await runCommands(batch, root, commands);
  await mapParallel(reached, async (one) => {
    const [work, after] = [new Set(before.get(one)), await workAt(one)];
    const written = after.files.filter((path) => !work.has(path));
    recordSeeded(one.dir, one.path, written, 'set-up');
    if (batch.kind === 'prepare' && one.path === root.path) notePrepared(root, after.caches);
  });
}

const KINDS = ['prepare', 'setup', 'teardown'] as const;

/** The two steps that run commands in `roots`. They share one deadline. */
export function planCommands(workspace: Workspace, roots: Root[], options: SetupOptions) {
  const { settings, say, setup, inUse } = options;
  // A creation has already warned of each member's settings.
  const all = roots.map((root) => {
    const own = root.member
      ? memberSettings(root.member.repository, workspace.project, settings, setup ? say : () => {})
      : settings;
    return { root, own };
  });
  const isWithheld = !setup && workspace.members.some(({ record }) => record?.request);
  if (isWithheld && all.some(({ root, own }) => KINDS.some((kind) => commandsAt(root, kind, own).length > 0)))
    say(`A pull request gets no set-up or teardown. If you trust its code: ${setupCommand(workspace)}`);
  const preparing = isWithheld ? [] : all.filter(({ root, own }) => commandsAt(root, 'prepare', own).length > 0);
  for (const name of new Set(preparing.flatMap(({ root }) => variablesLeadingOut(root.path))))
    say(`prepare runs without ${name}, which would send an install out of the worktree. Your own shell still has it.`);
  const timing = { workspace, startedAt: Date.now(), timeoutMs: settings.setupTimeoutMs };
  const step = (kind: 'prepare' | 'setup') => async () => {
    const batch: Batch = { ...timing, kind };
    for (const { root, own } of isWithheld ? [] : all) {
      if (kind === 'setup') writeSetup(root, { ...readSetup(root), searchPath: process.env.PATH });
      const commands = commandsAt(root, kind, own);
      if (commands.length === 0) continue;
      // In a workspace that is in use, nothing tells set-up's files from the user's, so none is recorded as output.
      if (!inUse) await runAndRecord(batch, root, commands, options);
      else if (kind === 'setup') await runCommands(batch, root, commands);
      else await withoutLinks(root.path, own.symlinkDirectories, () => runCommands(batch, root, commands));
    }
  };
  return { prepare: step('prepare'), setUp: step('setup') };
}

/**
 * As in a creation, `prepare` comes before the links: an install through one would empty the main checkout's folder.
 */
async function withoutLinks(top: string, folders: string[], action: () => Promise<void>): Promise<void> {
  const links = folders
    .map((folder) => resolve(top, folder))
    .filter((path) => isWithin(realPath(dirname(path)), top) && statOf(path)?.isSymbolicLink())
    .map((path) => ({ path, target: readlinkSync(path) }));
  try {
    for (const { path } of links) removeFile(top, path);
    await action();
  } finally {
    for (const { path, target } of links) if (!exists(path)) symlinkSync(target, path, 'junction');
  }
}

/** For a workspace that has been handed out before. */
export async function setUpAgain(workspace: Workspace, options: PrepareOptions): Promise<void> {
  const commands = planCommands(workspace, rootsOf(workspace), { ...options, inUse: true });
  await commands.prepare();
  // Forget the caches that `prepare` no longer makes, unless it was skipped because it is not trusted.
  for (const root of rootsOf(workspace)) {
    const record = readSetup(root);
    if (record?.caches && !loadSettings(root.source).skipped.includes('prepare'))
      writeSetup(root, { ...record, caches: record.caches.filter((path) => exists(join(root.path, path))) });
  }
  await commands.setUp();
}

const hasRunCommands = (workspace: Workspace): boolean => rootsOf(workspace).some((root) => readSetup(root)?.ran);

const goneCaches = (workspace: Workspace): string[] =>
  rootsOf(workspace).flatMap((root) => readSetup(root)?.caches?.filter((path) => !exists(join(root.path, path))) ?? []);

/** For a workspace that is back from the trash. */
export const needsSetup = (workspace: Workspace): boolean =>
  hasRunCommands(workspace) || goneCaches(workspace).length > 0;

/** Without its own packages, a worktree inside the main checkout would silently run the main checkout's. */
export function remindOfPrepare(workspace: Workspace, say: Say): void {
  const gone = orElse(() => goneCaches(workspace), []);
  if (gone.length > 0) say(`What prepare made is gone (${someOf(gone)}). To make it again: ${setupCommand(workspace)}`);
}

/** For a workspace that is back from the trash. */
export function remindOfSetup(workspace: Workspace, say: Say): void {
  if (orElse(() => hasRunCommands(workspace), true))
    say(`What set-up made outside the folder is not restored. To make it again: ${setupCommand(workspace)}`);
  remindOfPrepare(workspace, say);
}
