// Claude Code runs every WorktreeCreate hook, takes the path of one, and says nothing of the others.
import { readUsersFile } from '../../state/settings-file';
import { orElse } from '../../system/errors';
import { isObject } from '../../system/json';
import { slashed } from '../../system/paths';
import { besideSelf } from '../../system/self';
import { PLUGIN } from './plugin';

/** A user may have copied our program anywhere, but `create` is a likely name for their own script too. */
function isOurs(command: string): boolean {
  const running = slashed(besideSelf('create')).split('/').slice(-2).join('/');
  return /treekeep.*\bcreate\b/.test(command) || slashed(command).includes(running);
}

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
      .filter((command) => !isOurs(command))
      .map((command) => `${file} has a WorktreeCreate hook of its own (${command}). ${effect} ${advice}`),
  );
}
