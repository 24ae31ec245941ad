// Pi's checkpoints. They run in Pi's own process while the model thinks, and the next tool call waits for them.
import type { Action } from '../../guard/model';
import { from } from '../../guard/paths';
import { currentLines, type LossNews } from '../checkpoint/news';
import { isRisky, type Occasion, saveOn } from '../checkpoint/save';
import type { ToolCall, ToolResult } from './api';
import { currentOf, folderOf, type PiSession } from './session';

const READERS = ['read', 'grep', 'find', 'ls'];

export function checkpointsOf(session: PiSession) {
  let outstanding: Promise<unknown> = Promise.resolve();
  const untold: LossNews[] = [];

  function save(occasion: Partial<Occasion>, tells = false): Promise<unknown> {
    const run = async () => {
      const folders = [folderOf(session), currentOf(session)?.path ?? []].flat();
      const { news } = await saveOn({ folders, actions: [], isMidTurn: false, isAfterRisk: false, ...occasion });
      if (tells) untold.push(...news);
    };
    outstanding = outstanding.then(run).catch(() => {});
    return outstanding;
  }

  function actionsOf({ toolName, input }: ToolCall): Action[] {
    if (toolName === 'bash') return [{ kind: 'shell', command: String(input.command), cwd: folderOf(session) }];
    return typeof input.path === 'string' ? [{ kind: 'write', path: from(folderOf(session), input.path) }] : [];
  }

  return {
    /** At the start and the end of a turn. */
    mark: () => void save({}),
    settled: () => outstanding,
    /** The losses that nobody has been told of. */
    takeNews: () => currentLines(untold.splice(0)),
    async before(call: ToolCall): Promise<void> {
      const actions = actionsOf(call);
      if (isRisky(actions)) await save({ actions });
      else if (!READERS.includes(call.toolName)) await outstanding;
    },
    async after(result: ToolResult) {
      const actions = actionsOf(result);
      const isAfterRisk = isRisky(actions);
      const saving =
        !READERS.includes(result.toolName) &&
        save({ actions, isMidTurn: true, isAfterRisk }, result.toolName === 'bash');
      if (isAfterRisk) await saving;
      const text = (await currentLines(untold.splice(0))).join('\n');
      return text ? { content: [...result.content, { type: 'text', text }] } : undefined;
    },
  };
}
