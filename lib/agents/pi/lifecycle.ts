// What becomes of the workspace when a session of Pi's starts and ends.
import { takeNotices } from '../../state/notices';
import { noteProject } from '../../workspace/core/project';
import { leftLines } from '../../workspace/leave';
import { bookmarkIn, type Call, moveInto, remember } from './actions';
import { isReadOnly } from './api';
import { open, reopen } from './open';
import { exit, exportVariables, homeOf, isInherited, projectOfStay, releaseAll, report } from './session';

/** `isNew`: Pi has started, or changed to a saved session. After `/new`, `/fork` and `/reload` it is where it was. */
export async function begin(call: Call, isNew: boolean, flag?: string): Promise<void> {
  const { ctx, stay, say } = call;
  Object.assign(stay, { cwd: ctx.cwd, session: ctx.sessionManager.getSessionId() });
  if (!isNew) return stay.failure ? undefined : remember(call, stay.entered);
  const bookmark = bookmarkIn(ctx);
  // Until it is known to have worked, whatever goes wrong on the way.
  if (flag || bookmark) stay.failure = { reason: 'Pi could not look for it.', byUser: true };
  stay.home = homeOf(ctx.cwd);
  if (flag) await moveInto(call, (opener) => open(flag, opener));
  else if (bookmark && !(stay.home && isInherited(stay.home)))
    await moveInto(call, (opener) => reopen(bookmark, opener));
  else {
    stay.failure = undefined;
    await report(stay, 'waiting', say);
    exportVariables(stay);
  }
  const project = projectOfStay(stay);
  if (project.repository) noteProject(project);
  if (ctx.hasUI) takeNotices(project.store).forEach(say);
}

/** Pi's screen is gone by now, so nobody can be asked. A run without a terminal leaves its worktree for the next. */
export async function quit(call: Call): Promise<void> {
  const { pi, ctx, stay, say } = call;
  const { entered } = stay;
  try {
    if (!entered || ctx.mode !== 'tui' || isReadOnly(pi) || isInherited(entered)) return;
    const left = await exit(stay, say);
    if (left.outcome === 'trashed') remember(call, entered, left.entry.id);
    leftLines(left).forEach(say);
  } finally {
    await releaseAll(stay);
  }
}
