import type { Command } from './command';
import { completionsCommand } from './completions';
import { installCommand, uninstallCommand } from './install';
import { logCommand } from './log';

/** In the order that help shows them. */
export const COMMANDS: Command[] = [
  // One command to a line.
  logCommand,
  completionsCommand(() => COMMANDS),
  installCommand,
  uninstallCommand,
];
