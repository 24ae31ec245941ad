// What cron, launchd and the Task Scheduler have in common. Each holds at most one job of ours: the daily prune.
import { Refusal } from '../errors';
import { onPath } from '../paths';
import { NotInstalled, type RunResult, run } from '../spawn';

export interface Time {
  hour: number;
  minute: number;
}

export interface Job {
  words: string[];
  /** For a scheduler that gives a bare environment. */
  env: Record<string, string>;
  time: Time;
}

/** Our job, as a scheduler has it now. */
export interface Scheduled {
  /** In the scheduler's own format. */
  text: string;
  words: string[];
  /** Set if it runs once a day. */
  time?: Time;
  /** Why it will not run. */
  trouble?: string;
}

export interface Scheduler {
  title: string;
  /** Unless it is there, it always can take a job. */
  canTakeJob?(): Promise<boolean>;
  /** It throws if it cannot tell. */
  find(): Promise<Scheduled | undefined>;
  /** The step that makes it run `job`, unless it does so. Times that the user has changed in `found` are kept. */
  add(job: Job, found?: Scheduled): { summary: string; apply(): Promise<void> } | undefined;
  remove(): Promise<void>;
}

export const clock = ({ hour, minute }: Time): string => [hour, minute].map((n) => `${n}`.padStart(2, '0')).join(':');

export const timeOf = (hour?: string, minute?: string): Time | undefined =>
  hour && minute ? { hour: Number(hour), minute: Number(minute) } : undefined;

/** Runs a scheduler's program from PATH, and never from the current folder. */
export async function ask(name: string, args: string[], input?: Buffer): Promise<RunResult> {
  const program = onPath(name);
  if (!program) throw new NotInstalled(`${name} was not found on PATH`);
  return run(program, args, { input, timeoutMs: 30_000 });
}

export const cannotRun = (title: string, what: string): Refusal =>
  new Refusal(`${title} cannot run a path with ${what} in it`, 'Install without --schedule.');
