// Which checkouts get checkpoints, and how messages name them.
import { discover, isLinked } from '../../git/discover';
import type { Settings } from '../../state/settings';
import { shellQuote, someOf } from '../../system/text';
import { standalone, workspaceAt } from '../core/locate';
import { isManaged, type Workspace } from '../core/model';
import type { History, Skip } from './store';

export const isMainCheckout = ({ members: [top], path }: Workspace): boolean => top?.path === path && !isLinked(top);

/** The workspace around `path`, or else the main checkout in the shape of one. */
export function checkoutAsWorkspace(path: string): Workspace | undefined {
  const workspace = workspaceAt(path);
  const checkout = workspace ? undefined : discover(path)?.checkout;
  return checkout && !isLinked(checkout) ? standalone(checkout) : workspace;
}

export const wantsCheckpoints = (workspace: Workspace, { checkpoints }: Settings): boolean =>
  checkpoints === 'all' || (checkpoints === 'worktrees' && !isMainCheckout(workspace));

/** What a command calls it, quoted. Only a managed workspace's name is sure to be its alone. */
export function wordFor(workspace?: Workspace, history?: History): string {
  if (!workspace) return history?.id ?? '.';
  return shellQuote(isManaged(workspace) && !workspace.name.startsWith('-') ? workspace.name : workspace.path);
}

export const skipPhrase = (skipped: Skip[], most?: number): string =>
  someOf(
    skipped.map(({ path, why }) => `${path} (${why})`),
    most,
  );
