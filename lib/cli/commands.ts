import type { Command } from './command';
import { logCommand } from './log';

/** In the order that help shows them. */
export const COMMANDS: Command[] = [
  // One command to a line.
  logCommand,
];
