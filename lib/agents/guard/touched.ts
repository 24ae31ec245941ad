// Which workspaces a tool call reaches. It judges nothing, and starts no git.

import { basename, dirname } from 'node:path';
import { linkedWorktrees } from '../../git/admin';
import { checkoutAround, repositoryOf } from '../../git/discover';
import { type Action, type Effect, type MachineFacts, SOME_FILE, UNKNOWN } from '../../guard/model';
import { resolvePath } from '../../guard/paths';
import { visitAction } from '../../guard/shell/walk';
import { allKnown } from '../../state/known';
import { orElse } from '../../system/errors';
import { statOf } from '../../system/files';
import { uniqueBy } from '../../system/lists';
import { isWithin, samePath } from '../../system/paths';
import { checkoutAsWorkspace } from '../../workspace/checkpoint/scope';
import { workspaceAt, workspaceOf } from '../../workspace/core/locate';
import type { Workspace } from '../../workspace/core/model';
import { folderTops, machineFacts } from './facts';

/** Those that have their top or a member in `folder`, at a path that `counts`. */
function workspacesIn(folder: string, cwd: string, counts = (_path: string) => true): Workspace[] {
  if (folder.includes(UNKNOWN) || !statOf(folder)?.isDirectory()) return [];
  const isHit = (path: string) => isWithin(path, folder) && !!statOf(path) && counts(path);
  // A worktree may lie far from its repository, so every repository that treekeep has seen is asked.
  const repositories = [...[folder, cwd].map((path) => checkoutAround(path)?.repository), ...orElse(allKnown, [])];
  const worktrees = [...new Set(repositories.flatMap((one) => one?.commonDir ?? []))].flatMap((commonDir) =>
    orElse(() => linkedWorktrees(repositoryOf(commonDir)).filter(({ path }) => isHit(path)), []),
  );
  const tops = folderTops().filter(isHit);
  return [...worktrees.map(workspaceOf), ...tops.flatMap((top) => orElse(() => workspaceAt(top)) ?? [])];
}

function removedByEffect(effect: Effect, facts: MachineFacts, cwd: string): Workspace[] {
  // Git refuses to remove a main checkout.
  if (effect.kind === 'worktree' && effect.verb === 'remove' && effect.checkout.gitDir !== effect.checkout.commonDir)
    return workspacesIn(effect.checkout.path, cwd);
  if (effect.kind !== 'clean' && !(effect.kind === 'write' && effect.tree && effect.leaves === 'nothing')) return [];
  const { real } = resolvePath(facts, effect.path, true);
  if (effect.kind === 'clean') return workspacesIn(real, cwd, (path) => !samePath(path, effect.checkout.path));
  if (basename(real) !== UNKNOWN || effect.path.endsWith(SOME_FILE)) return workspacesIn(real, cwd);
  // An unknown name in a folder of worktrees may be any of them.
  return workspacesIn(dirname(real), cwd, (path) => samePath(dirname(path), dirname(real)));
}

/** The workspaces that may lose their whole folder, or that of a member. */
export function workspacesRemovedBy(action: Action, machine: MachineFacts): Workspace[] {
  if (action.kind !== 'shell') return [];
  const removed: Workspace[] = [];
  visitAction(action, machine, (effect, now) =>
    removed.push(...orElse(() => removedByEffect(effect, now, action.cwd), [])),
  );
  return uniqueBy(removed, 'path');
}

/** The innermost known folder that an effect changes or enters. */
function folderOf(effect: Effect, facts: MachineFacts): string | undefined {
  if (effect.kind === 'worktree' && effect.verb === 'move') return effect.checkout.path;
  if (effect.kind !== 'write' && effect.kind !== 'git' && effect.kind !== 'cd') return undefined;
  const { real } = resolvePath(facts, effect.path, effect.kind === 'write' && effect.entry);
  const [known = ''] = real.split(UNKNOWN);
  if (known !== real) return known && dirname(`${known}-`);
  return facts.entry(real) === 'folder' ? real : dirname(real);
}

/** The checkouts that these actions would write in, change by git or remove, and the workspaces that they `cd` into. Never throws. */
export function workspacesTouchedBy(actions: Action[]): Workspace[] {
  const machine = machineFacts();
  const folders = new Map<string | undefined, boolean>();
  const note = (folder: string | undefined, changes: boolean) => folders.set(folder, changes || !!folders.get(folder));
  for (const action of actions)
    orElse(() => visitAction(action, machine, (effect, now) => note(folderOf(effect, now), effect.kind !== 'cd')));
  const reached = [...folders].flatMap(
    ([folder, changes]) => (folder && orElse(() => (changes ? checkoutAsWorkspace : workspaceAt)(folder))) || [],
  );
  const removed = actions.flatMap((action) => orElse(() => workspacesRemovedBy(action, machine), []));
  return uniqueBy([...reached, ...removed], 'path');
}
