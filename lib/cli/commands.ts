import type { Command } from './command';
import { completionsCommand } from './completions';
import { installCommand, uninstallCommand } from './install';
import { logCommand } from './log';
import { trustCommand } from './trust';

/** In the order that help shows them. */
export const COMMANDS: Command[] = [
  // One command to a line.
  trustCommand,
  logCommand,
  completionsCommand(() => COMMANDS),
  installCommand,
  uninstallCommand,
];
