import { checkpointHook } from '../lib/agents/checkpoint/hook';
import { runHook } from '../lib/agents/hook';
import { SWEEP_FLAG, sweepCheckpoints } from '../lib/workspace/checkpoint/expire';

/**
 * Saves the checkout's uncommitted files for `treekeep undo`, and tells the model when its command has lost some. If
 * it fails, it logs the cause, tells you once in the session, and exits 0.
 *
 * A checkpoint follows the start of a session, each prompt, each edit, command or call of an MCP tool, and the end of each turn. All but the
 * first run in the background, and the next edit or command waits only if one is still outstanding, for two seconds at most.
 *
 * A command is *risky* if its text has `rm`, `find -delete`, `git reset --hard`, `git clean`, `git checkout`, `git
 * restore`, `git stash`, `git switch` or `git worktree remove`. It waits for a checkpoint before and after it, of its
 * own workspace and of any that it names. Its loss is told with its own result; any other loss is told with the next
 * result, or to you when the turn ends.
 */
if (process.argv[2] === SWEEP_FLAG) sweepCheckpoints();
else runHook(checkpointHook);
