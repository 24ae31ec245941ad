// The line that tells an agent of a loss, and its wait for the agent's next event.

import { basename, join } from 'node:path';
import type { Launch } from '../../state/launches';
import { readIfWhole, writeRecord } from '../../state/records';
import { dataHome } from '../../system/environment';
import { ownFilesIn, removeFile } from '../../system/erase';
import { orElse } from '../../system/errors';
import { exists } from '../../system/files';
import { onPath, slashed } from '../../system/paths';
import { besideSelf, RESOURCES } from '../../system/self';
import { type Checked, is, optional, shaped } from '../../system/shape';
import { plural, printable, shellQuote, someOf } from '../../system/text';
import { historyNamed } from '../../workspace/checkpoint/history';
import { flagsForLoss, lossesIn } from '../../workspace/checkpoint/loss';
import { wordFor } from '../../workspace/checkpoint/scope';
import { presentOf } from '../../workspace/checkpoint/store';
import type { Taken } from '../../workspace/checkpoint/take';
import type { Workspace } from '../../workspace/core/model';
import { projectAt } from '../../workspace/core/project';
import type { Moment } from './moment';

const isNews = shaped({
  line: is.text,
  /** The project, the history, and the step that records the loss. */
  root: is.fullPath,
  history: is.text,
  checkpoint: is.text,
  /** The session and subagent whose command it was. */
  session: optional(is.text),
  to: optional(is.text),
});
export type LossNews = Checked<typeof isNews>;

/** The shell words that start treekeep in the agent's shell. */
function treekeepCommand(): string {
  if (onPath('treekeep')) return 'treekeep';
  const [installed, launcher] = [join(dataHome(), 'bin', 'treekeep'), besideSelf(RESOURCES.launcher)];
  if (exists(installed)) return shellQuote(slashed(installed));
  return exists(launcher) ? `${shellQuote(slashed(launcher))} treekeep` : 'treekeep';
}

export function newsOf(
  { history, step, fresh }: Taken,
  { session, subagent }: Moment,
  workspace?: Workspace,
): LossNews[] {
  const untold = new Set(fresh?.untold);
  const lost = fresh ? step.lost.filter((path) => !untold.has(path)) : [];
  if (lost.length === 0) return [];
  const { name, gone } = step.now;
  const what = `${plural(lost.length, 'uncommitted file')} (${someOf(lost)})`;
  const cause = gone ? `the folder of ${name} has gone, with ${what}` : `${name} has lost ${what}`;
  const command = `${treekeepCommand()} undo ${wordFor(workspace, history)} ${flagsForLoss(step)}`;
  const line = printable(`treekeep: ${cause}. If that was not meant, this brings it back: ${command}`);
  return [{ line, root: history.project.root, history: history.id, checkpoint: step.id, session, to: subagent }];
}

/** By now it may have been undone. */
function isCurrent(news: LossNews): boolean {
  const present = presentOf(historyNamed(projectAt(news.root), news.history));
  for (const { step, files } of present ? lossesIn(present) : [])
    if (step.id === news.checkpoint) return files.length > 0;
  return false;
}

export const currentLines = (all: LossNews[]): string[] =>
  all.flatMap((news) => (orElse(() => isCurrent(news), true) ? news.line : []));

export const newsDir = ({ dir }: Launch): string => join(dir, 'checkpoint.news');

export function keepNews(launch: Launch, news: LossNews): void {
  orElse(() => writeRecord(join(newsDir(launch), `${basename(news.history)}-${news.checkpoint}.json`), news));
}

export function takeNews(launch: Launch, isFor: (news: LossNews) => boolean): LossNews[] {
  return ownFilesIn(launch.dir, newsDir(launch), /./).flatMap((file) => {
    const news = readIfWhole(file, isNews);
    return (!news || isFor(news)) && removeFile(launch.dir, file) ? (news ?? []) : [];
  });
}
