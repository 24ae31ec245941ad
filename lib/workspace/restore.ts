// Brings a trash entry back.
import { requireOwnRefStore } from '../git/head';
import { requireGit } from '../git/run';
import { Refusal } from '../system/errors';
import { workspaceAt, workspacesOf } from './core/locate';
import { isNamed, type Project, type Say } from './core/model';
import { remindOfSetup } from './prepare/setup';
import { lockAndRecover } from './recover/recover';
import { withEntry } from './trash/empty';
import { storedParts } from './trash/entry';
import { fitsAt, isLost, type Restored, restoreAt, returnedParts } from './trash/restore';
import { suffixOf } from './trash/restore-branches';

/** Brings an entry back: at its old path if that and its branches are free, else beside it as `NAME-restored`. */
export async function restoreEntry(project: Project, id: string, say: Say): Promise<Restored> {
  await requireGit();
  if (project.repository) requireOwnRefStore(project.repository);
  return withEntry(project, id, async (entry) => {
    if (!entry) throw new Refusal(`${id} is no longer in the trash`, 'See `treekeep trash`.');
    const lost = storedParts(project, entry).filter(isLost);
    for (let attempt = 0; ; attempt++) {
      const [name, path] = [entry.name + suffixOf(attempt), entry.path + suffixOf(attempt)];
      const restored = await lockAndRecover(project, name, say, async () => {
        const isTaken = workspacesOf(project).some((other) => other.record && isNamed(other, name));
        // A folder that has come back is reconnected whatever became of its name: it must not share another's admin dir.
        const fits = returnedParts(project, entry).length > 0 || (!isTaken && (await fitsAt(project, entry, path)));
        return fits ? restoreAt(project, entry, name, path) : undefined;
      });
      if (!restored) continue;
      for (const { part, tree } of lost)
        say(`${part.place} was not restored: its repository was deleted or moved, and with it ${tree}.`);
      const workspace = workspaceAt(restored.path);
      if (workspace) remindOfSetup(workspace, say);
      return restored;
    }
  });
}
