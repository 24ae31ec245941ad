// What becomes of the workspace when a session of Pi's starts and ends.
import { takeNotices } from '../../state/notices';
import { noteProject } from '../../workspace/core/project';
import { leftLines } from '../../workspace/leave';
import { bookmarkIn, type Call, moveInto, saveBookmark } from './actions';
import { isReadOnly } from './api';
import { open, openAgain } from './open';
import { exit, exportVariables, homeOf, isInherited, projectOfSession, releaseAll, report } from './session';

/** `isNew`: Pi has started, or changed to a saved session. After `/new`, `/fork` and `/reload` it is where it was. */
export async function begin(call: Call, isNew: boolean, flag?: string): Promise<void> {
  const { ctx, session, say } = call;
  Object.assign(session, { cwd: ctx.cwd, session: ctx.sessionManager.getSessionId() });
  if (!isNew) return session.failure ? undefined : saveBookmark(call, session.entered);
  const bookmark = bookmarkIn(ctx);
  // Until it is known to have worked, whatever goes wrong on the way.
  if (flag || bookmark) session.failure = { reason: 'Pi could not look for it.', byUser: true };
  session.home = homeOf(ctx.cwd);
  if (flag) await moveInto(call, (opener) => open(flag, opener));
  else if (bookmark && !(session.home && isInherited(session.home)))
    await moveInto(call, (opener) => openAgain(bookmark, opener));
  else {
    session.failure = undefined;
    await report(session, 'waiting', say);
    exportVariables(session);
  }
  const project = projectOfSession(session);
  if (project.repository) noteProject(project);
  if (ctx.hasUI) takeNotices(project.store).forEach(say);
}

/** Pi's screen is gone by now, so nobody can be asked. A run without a terminal leaves its worktree for the next. */
export async function quit(call: Call): Promise<void> {
  const { pi, ctx, session, say } = call;
  const { entered } = session;
  try {
    if (!entered || ctx.mode !== 'tui' || isReadOnly(pi) || isInherited(entered)) return;
    const left = await exit(session, say);
    if (left.outcome === 'trashed') saveBookmark(call, entered, left.entry.id);
    leftLines(left).forEach(say);
  } finally {
    await releaseAll(session);
  }
}
