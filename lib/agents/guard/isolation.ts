// Which workspace the caller of a hook is isolated in.
import { basename, join } from 'node:path';
import { adminRoot, linkedWorktrees } from '../../git/admin';
import { checkoutAround } from '../../git/discover';
import { readSession } from '../../state/sessions';
import { orElse } from '../../system/errors';
import { exists, namesIn, readText } from '../../system/files';
import { workspaceAt } from '../../workspace/core/locate';
import type { Workspace } from '../../workspace/core/model';
import type { Payload } from '../adapter';
import { textOf } from '../protocol';
import { folderTops } from './facts';

/** Where a workspace of this name may lie. Most subagents have none, so names in folders are looked at first. */
function placesFor(name: string, from: string): string[] {
  const repository = checkoutAround(from)?.repository;
  // An admin dir or a state dir is named after the last part of the path, which may be the project's name.
  const fits = (id: string) => id.includes(name) || id.startsWith(basename(repository?.path ?? from));
  const isNamed = (id: string) => repository && readText(join(adminRoot(repository), id, 'gitdir'))?.includes(name);
  const isThere = repository && namesIn(adminRoot(repository)).filter(fits).some(isNamed);
  const worktrees = isThere ? linkedWorktrees(repository).map(({ path }) => path) : [];
  return [...worktrees, ...folderTops(fits)].filter((path) => path.includes(name) && exists(path));
}

/** A subagent's call usually starts in its own worktree, but the client sometimes starts it in the parent's folder. */
function subagentWorkspace(name: string, cwd: string, launch = cwd): Workspace | undefined {
  const here = workspaceAt(cwd);
  if (here?.name === name) return here;
  const places = [...new Set([cwd, launch])].flatMap((from) => orElse(() => placesFor(name, from), []));
  return places.map((path) => workspaceAt(path)).find((workspace) => workspace?.name === name);
}

export function isolation(payload: Payload, cwd: string, launch?: string): Workspace | undefined {
  const agent = textOf(payload.agent_id);
  const own = agent && subagentWorkspace(`agent-${agent}`, cwd, launch);
  if (own) return own;
  const session = textOf(payload.session_id);
  // A damaged record counts as none, which leaves the guard on.
  const record = session && orElse(() => readSession(session));
  if (!record) return (launch ? workspaceAt(launch) : undefined) ?? workspaceAt(cwd);
  return record.workspace ? workspaceAt(record.workspace) : undefined;
}
