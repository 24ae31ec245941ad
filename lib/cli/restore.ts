import { agentFiles } from '../agents/registry';
import { DEFAULTS } from '../state/settings';
import { trashingOf } from '../workspace/checkpoint/history';
import { findHistory, undoableOf } from '../workspace/checkpoint/subject';
import { workspaceAt } from '../workspace/core/locate';
import { settingsOf } from '../workspace/core/project';
import { entryNamed, noEntry } from '../workspace/lookup';
import { restoreAny } from '../workspace/restore';
import type { Command } from './command';
import { projectOfEntry } from './context';
import { progress } from './progress';
import { undoFor } from './undo';
import { undoneLines } from './undo-lines';

/**
 * A workspace that vanished comes back from its last checkpoint, as with `undo`. The command then exits 1 if it had to
 * leave a file.
 *
 * JSON: `name`, `path`, `id`, and `branches`, each with `place`, `name` and `was` (its former name).
 */
export const restoreCommand: Command = {
  name: 'restore',
  summary: 'Bring a workspace back from the trash, as it was',
  operands: 'NAME|ID',
  reports: true,
  async run(call) {
    const [text = ''] = call.operands;
    const project = await projectOfEntry(call, text, { around: true });
    const entry = entryNamed(project, call.cwd, text);
    const vanished = entry ? undefined : findHistory(call.cwd, text);
    if (vanished?.history && (vanished.history.id === text || !trashingOf(vanished.history)?.whole)) {
      const undone = await undoFor(call, vanished);
      const { name, path, left } = undone;
      call.report({ name, path, id: vanished.history?.id, branches: [] }, () => undoneLines(undone, call));
      return left.length > 0 ? 1 : 0;
    }
    if (!entry) throw noEntry(project, call.cwd, text);
    const shown = progress(`Restoring ${entry.name}`);
    // A whole entry comes back even while a settings file is broken.
    const settings = entry.remnant ? settingsOf(project, call.status) : DEFAULTS;
    const restoring = restoreAny(project, entry, { settings, say: call.status, agentFiles: agentFiles() });
    const { name, path, branches, hasLoss } = await restoring.finally(shown.done);
    const workspace = hasLoss && workspaceAt(path);
    const undone = workspace ? await undoFor(call, undoableOf(workspace)) : undefined;
    const lines = [
      name === entry.name ? `Restored ${path}.` : `Restored as ${name} in ${path}: its old path or branch is taken.`,
    ];
    for (const { place, name, was } of branches)
      if (name !== was) lines.push(`${place || 'It'} is on ${name}, because ${was} has moved or is in use.`);
    call.report({ name, path, id: entry.id, branches }, () => [...lines, ...(undone ? undoneLines(undone, call) : [])]);
    return undone?.left.length ? 1 : 0;
  },
};
