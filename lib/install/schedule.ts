// The daily prune, in the best scheduler that this system has.
import { delimiter, dirname } from 'node:path';
import { causeOf } from '../system/errors';
import { onPath } from '../system/paths';
import { schedulersOf } from '../system/schedulers/choice';
import type { Job, Scheduled, Scheduler } from '../system/schedulers/scheduler';
import { shellLine } from '../system/shell-line';
import { NotInstalled } from '../system/spawn';
import { installedWords } from './programs';
import type { InstallPlan } from './steps';

/** By day, since laptops sleep at night and cron does not catch up. */
const DEFAULT_TIME = { hour: 12, minute: 17 };

export const RESCHEDULE = 'Run `treekeep install --schedule`.';

export interface Schedule {
  scheduler: Scheduler;
  found?: Scheduled;
  error?: unknown;
}

export function readSchedules(): Promise<Schedule[]> {
  const read = (scheduler: Scheduler) =>
    scheduler.find().then(
      (found) => ({ scheduler, found }),
      (error) => ({ scheduler, error }),
    );
  return Promise.all(schedulersOf().map(read));
}

/** Where the job belongs. */
export async function bestOf(schedules: Schedule[]): Promise<Schedule | undefined> {
  for (const one of schedules) if (one.found || ((await one.scheduler.canTakeJob?.()) ?? true)) return one;
  return undefined;
}

/** It carries what finds git, its filters, our settings and our state. */
function pruneJob(time = DEFAULT_TIME): Job {
  const tools = ['git', 'git-lfs', 'git-crypt'].flatMap((name) => onPath(name) ?? []);
  const env: Job['env'] = { PATH: [...new Set([...tools.map(dirname), '/usr/bin', '/bin'])].join(delimiter) };
  for (const name of ['XDG_STATE_HOME', 'XDG_CONFIG_HOME', 'CLAUDE_CONFIG_DIR']) {
    const value = process.env[name];
    if (value) env[name] = value;
  }
  return { words: [...installedWords('prune'), '--all', '--quiet'], env, time };
}

/** Unless `isAsked`, it only brings a job that is there up to date. */
export async function schedule(plan: InstallPlan, isAsked: boolean): Promise<void> {
  const schedules = await readSchedules();
  const present = schedules.filter(({ found }) => found);
  const best = (isAsked || present.length > 0) && (await bestOf(schedules));
  if (!best) return;
  const { scheduler, found, error } = best;
  const job = pruneJob(present[0]?.found?.time);
  if (error instanceof NotInstalled) {
    plan.warnings.push(`${causeOf(error)}. Have your scheduler run this once a day: ${shellLine(job.words)}`);
  } else if (error) {
    throw error;
  } else if (found?.trouble && !isAsked) {
    // The user may have switched it off.
    plan.warnings.push(`${found.trouble}, so it was left as it is. ${RESCHEDULE}`);
  } else {
    const step = scheduler.add(job, found);
    if (step) plan.steps.push(step);
    unschedule(
      plan,
      present.filter((one) => one !== best),
    );
  }
}

export function unschedule(plan: InstallPlan, schedules: Schedule[]): void {
  for (const { scheduler, found, error } of schedules) {
    const { title, remove } = scheduler;
    if (error && !(error instanceof NotInstalled)) plan.warnings.push(`Could not check ${title}: ${causeOf(error)}`);
    if (found) plan.steps.push({ summary: `Take the daily prune out of ${title}`, apply: remove });
  }
}
