// Checkpoints for an agent that runs treekeep in its own process. They are taken while the model thinks, and the next
// tool call waits for them.

import type { Action } from '../../guard/model';
import { asNotice } from '../../workspace/core/project';
import { isRisky, type Moment, PATIENCE_MS } from './moment';
import { currentLines, type LossNews } from './news';
import { saveOn } from './save';

/** `where` gives the session's id and folders as they are now. */
export function checkpointsInProcess(where: () => Pick<Moment, 'session' | 'folders'>) {
  let outstanding: Promise<unknown> = Promise.resolve();
  const untold: LossNews[] = [];

  function save(moment: Omit<Moment, 'session' | 'folders'>): Promise<unknown> {
    const moments = [{ ...where(), ...moment }];
    const run = async () => untold.push(...(await saveOn(moments, (line, project) => asNotice(project)(line))));
    outstanding = outstanding.then(run).catch(() => {});
    return outstanding;
  }

  /** The losses that nobody has been told of. */
  const takeLines = () => currentLines(untold.splice(0));

  return {
    mark: (kind: 'start' | 'prompt' | 'stop', prompt?: string) => void save({ kind, prompt, actions: [] }),
    settled: () => outstanding,
    takeLines,
    /** For a tool that may write. */
    async before(tool: string, actions: Action[]): Promise<void> {
      if (isRisky(actions)) await save({ kind: 'before', tool, actions });
      else await Promise.race([outstanding, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS).unref())]);
    },
    /** Gives what the model is to be told with the tool's result. */
    async after(tool: string, actions: Action[]): Promise<string> {
      const saving = save({ kind: 'after', tool, actions });
      if (isRisky(actions)) await saving;
      return takeLines().join('\n');
    },
  };
}
