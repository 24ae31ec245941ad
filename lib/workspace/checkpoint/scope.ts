// Which checkouts get checkpoints, and how messages name them.

import { homedir } from 'node:os';
import { discover, isLinked } from '../../git/discover';
import type { Settings } from '../../state/settings';
import { realPath, samePath } from '../../system/paths';
import { shellQuote, someOf } from '../../system/text';
import { standalone, workspaceAt } from '../core/locate';
import { isManaged, type Workspace } from '../core/model';
import type { History } from './history';
import type { Skip } from './state';

export const isMainCheckout = ({ members: [top], path }: Workspace): boolean => top?.path === path && !isLinked(top);

/** The workspace around `path`, or else the main checkout in the shape of one. */
export function checkoutAsWorkspace(path: string): Workspace | undefined {
  const workspace = workspaceAt(path);
  const checkout = workspace ? undefined : discover(path)?.checkout;
  return checkout && !isLinked(checkout) ? standalone(checkout) : workspace;
}

/** A repository of dot-files may have the home folder as its top, and so would have all that is in there saved. */
export const isHome = ({ path }: Workspace): boolean => samePath(path, realPath(homedir()));

export const wantsCheckpoints = (workspace: Workspace, { checkpoints }: Settings): boolean =>
  (checkpoints === 'all' || (checkpoints === 'worktrees' && !isMainCheckout(workspace))) && !isHome(workspace);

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
