// Finds or makes the workspace that Pi was asked to enter, and holds it.

import { Refusal } from '../../system/errors';
import { samePath } from '../../system/paths';
import { isMissing, repaired, workspaceAt } from '../../workspace/core/locate';
import { isManaged, memberIn, type Say, type Workspace } from '../../workspace/core/model';
import { settingsOf } from '../../workspace/core/project';
import { createdLines, createWorkspace, wasFound } from '../../workspace/create';
import { nameAsTyped } from '../../workspace/create/validate';
import { addHolder, occupant } from '../../workspace/hold/holders';
import { findWorkspace, looksLikePath, NoSuchWorkspace } from '../../workspace/lookup';
import { lockAndRecover } from '../../workspace/recover/recover';
import { restoreEntry } from '../../workspace/restore';
import { readEntry } from '../../workspace/trash/entry';
import { agentFiles } from '../registry';
import { pi } from './adapter';
import { agentOf, currentOf, type PiSession, projectOfSession } from './session';

/** What a session's file keeps of its worktree. */
export interface Bookmark {
  name: string;
  path: string;
  managed: boolean;
  /** The session made it, and did not find it there. */
  isOwn?: boolean;
  /** The trash entry that it became when Pi quit. */
  trashed?: string;
}

async function create(text: string | undefined, session: PiSession, say: Say): Promise<Workspace> {
  const [project, from, agent] = [projectOfSession(session), currentOf(session), agentOf(session)];
  const options = { from, agent, say, agentFiles: agentFiles(), defaultDir: pi.defaultDir };
  const settings = settingsOf(project, say);
  const created = await createWorkspace(project, { ...options, settings, ...nameAsTyped(text || undefined) });
  if (created.plans.length > 0) createdLines(created).forEach(say);
  if (!wasFound(created)) session.made.add(created.workspace.path);
  return created.workspace;
}

/** Holds a workspace that exists, unless another process does. */
function take(found: Workspace, session: PiSession, say: Say): Promise<Workspace> {
  return lockAndRecover(found.project, found.name, say, async () => {
    const workspace = await repaired(found);
    if (workspace.problem) throw new Refusal(workspace.problem);
    if (isMissing(workspace)) throw new Refusal(`the folder ${workspace.path} is missing`, 'See `treekeep list`.');
    const held = occupant(workspace, process.pid);
    if (held) throw new Refusal(`${workspace.path} is ${held.message}`, held.hint);
    addHolder(workspace, agentOf(session), 'working');
    return workspace;
  });
}

/** By name, path, branch or pull request. With no text, under an invented name. */
export async function open(text: string | undefined, session: PiSession, say: Say): Promise<Workspace> {
  if (!text) return create(text, session, say);
  const project = projectOfSession(session);
  const found = await findWorkspace(session.cwd, text).catch((error) => {
    if (looksLikePath(text) || !(error instanceof NoSuchWorkspace)) throw error;
  });
  if (!found) return create(text, session, say);
  const isOurs = found.project.store === project.store;
  // Reopening also replaces a deleted folder, and adds the repositories that are new.
  if (isOurs && isManaged(found) && text === found.name) return create(text, session, say);
  if (isOurs || (project.repository && memberIn(found, project.repository))) return take(found, session, say);
  throw new Refusal(`${found.path} belongs to ${found.project.root}, not to ${project.root}`, 'Start Pi there.');
}

/** Returns to a session's worktree, which may have gone to the trash since. */
export async function openAgain({ name, path, managed, trashed, isOwn }: Bookmark, session: PiSession, say: Say) {
  const project = projectOfSession(session);
  if (isOwn) session.made.add(path);
  const found = workspaceAt(path);
  if (found && samePath(found.path, path) && !isMissing(found)) return take(found, session, say);
  if (!managed) throw new Refusal(`this session's worktree ${path} is gone`);
  if (trashed && readEntry(project, trashed)) {
    const restored = await restoreEntry(project, trashed, say);
    say(`Brought ${name} back from the trash.`);
    return open(restored.path, session, say);
  }
  say(`This session's worktree ${path} is gone, so it is made again.`);
  return create(name, session, say);
}
