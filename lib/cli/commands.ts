import { adoptCommand } from './adopt';
import { cacheCommand } from './cache';
import { checkpointCommand } from './checkpoint';
import type { Command } from './command';
import { completionsCommand } from './completions';
import { createCommand } from './create';
import { diffCommand } from './diff';
import { doctorCommand } from './doctor';
import { historyCommand } from './history';
import { initCommand } from './init';
import { installCommand, uninstallCommand } from './install';
import { listCommand } from './list';
import { logCommand } from './log';
import { mergeCommand } from './merge';
import { pathCommand } from './path';
import { pinCommand, unpinCommand } from './pin';
import { pruneCommand } from './prune';
import { removeCommand } from './remove';
import { resolveCommand } from './resolve';
import { restoreCommand } from './restore';
import { runAgentCommand } from './run';
import { showCommand } from './show';
import { trashCommand } from './trash';
import { trustCommand } from './trust';
import { undoCommand } from './undo';

/** In the order that help shows them. */
export const COMMANDS: Command[] = [
  // One command to a line.
  createCommand,
  runAgentCommand,
  listCommand,
  pathCommand,
  diffCommand,
  mergeCommand,
  adoptCommand,
  showCommand,
  pinCommand,
  unpinCommand,
  removeCommand,
  restoreCommand,
  undoCommand,
  historyCommand,
  checkpointCommand,
  trashCommand,
  pruneCommand,
  cacheCommand,
  resolveCommand,
  initCommand,
  trustCommand,
  logCommand,
  completionsCommand(() => COMMANDS),
  installCommand,
  uninstallCommand,
  doctorCommand,
];
