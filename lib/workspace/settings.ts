import { leaveNotice } from '../state/notices';
import { loadSettings, type Settings, untrustedNotice } from '../state/settings';
import type { Project, Say } from './core/model';

/** The project's settings, with what was skipped or not understood said out loud. */
export function settingsOf({ root }: Project, say: Say): Settings {
  const { settings, warnings, skipped } = loadSettings(root);
  for (const warning of warnings) say(warning);
  if (skipped.length > 0) say(untrustedNotice(root, skipped));
  return settings;
}

/** For a hook whose output nobody sees. */
export const asNotice =
  ({ store }: Project): Say =>
  (line) =>
    leaveNotice(store, line);
