// Claude Code runs every WorktreeCreate hook, takes the path of one, and says nothing of the others.
import { readUsersFile } from '../../state/settings-file';
import { orElse } from '../../system/errors';
import { isObject } from '../../system/json';
import { PLUGIN } from './plugin';

/** Our hook as `install` registers it, or as a user would by hand. */
const OURS = /([/\\]create|\b(treekeep|launch)(\.cjs|\.exe)?['"]? create)(\.cjs|\.exe)?['"]?( |$)/;

const member = (value: unknown, key: string): unknown => (isObject(value) ? value[key] : undefined);
const listIn = (value: unknown, key: string): unknown[] => [member(value, key) ?? []].flat();

function createCommandsIn(file: string, root: string): string[] {
  const settings: unknown = orElse(() => JSON.parse(readUsersFile(file, root) ?? ''));
  const handlers = listIn(member(settings, 'hooks'), 'WorktreeCreate').flatMap((group) => listIn(group, 'hooks'));
  return handlers.map((one) => [member(one, 'command') ?? member(one, 'type'), ...listIn(one, 'args')].join(' '));
}

export function rivalWarnings(root: string): string[] {
  const effect = "Claude Code runs both that and treekeep's, and uses the worktree of only one.";
  const advice = 'Move its steps to the setup setting and remove it.';
  return PLUGIN.settingsFilesOf(root).flatMap((file) =>
    createCommandsIn(file, root)
      .filter((command) => !OURS.test(command))
      .map((command) => `${file} has a WorktreeCreate hook of its own (${command}). ${effect} ${advice}`),
  );
}
