import type { ChildProcess } from 'node:child_process';
import { userEnvironment } from './environment';
import { errorCode, orElse, Refusal } from './errors';
import { exists } from './files';
import { LIMITS } from './limits';
import { shareMutexes } from './mutex';
import { onPath } from './paths';
import { type Start, shellStart, startOf, systemProgram } from './programs';

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  timeoutMs: number;
  /** `command` is the user's own shell line. */
  shell?: boolean;
  /** On Windows a `.cmd` file of that name will not do, since cmd cannot hand on every argument. */
  exeOnly?: boolean;
  /** Gets stdout and stderr as they come; they are then not collected. */
  onOutput?: (chunk: Buffer) => void;
}

export interface RunResult {
  code: number;
  stdout: Buffer;
  stderr: string;
}

export class NotInstalled extends Refusal {}
export class Overdue extends Refusal {}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** A background grandchild may keep the pipes open for ever. */
const DRAIN_MS = 250;
const running = new Set<ChildProcess>();
let interruption: string | undefined;
let interruptions = 0;

/** Whether a signal has ever ended an `interruptible` action. */
export const wasInterrupted = (): boolean => interruptions > 0;

// Loaded on first use: most hook calls start no process.
export const childProcess = () => require('node:child_process') as typeof import('node:child_process');

export const isOwnChild = (pid: number): boolean => [...running].some((child) => child.pid === pid);

function stop(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  const taskkill = () =>
    childProcess().spawnSync(systemProgram('taskkill'), ['/pid', `${pid}`, '/t', '/f'], { windowsHide: true });
  // It may have ended by itself.
  const signal = (name: NodeJS.Signals) =>
    orElse(() => (process.platform === 'win32' ? taskkill() : process.kill(-pid, name)));
  // TERM first, so that git can take its lock files away.
  signal('SIGTERM');
  const force = setTimeout(signal, 1000, 'SIGKILL');
  child.once('close', () => {
    clearTimeout(force);
    // The commands that a shell has started may ignore TERM and outlive it.
    signal('SIGKILL');
  });
}

function notFound(command: string, cwd?: string): Error {
  if (cwd && !exists(cwd)) return new Refusal(`the folder ${cwd} does not exist`);
  return new NotInstalled(`${command} was not found on PATH`, `Install ${command}.`);
}

const startFailure = (error: Error, command: string, cwd?: string): Error =>
  errorCode(error) === 'ENOENT' ? notFound(command, cwd) : error;

function locate(command: string, args: string[], env: NodeJS.ProcessEnv, { shell, exeOnly, cwd }: RunOptions): Start {
  if (shell) return shellStart([command, ...args].join(' '));
  const file = onPath(exeOnly && process.platform === 'win32' ? `${command}.exe` : command, env);
  if (!file) throw notFound(command, cwd);
  return startOf(file, args);
}

/** Runs `action` so that a signal stops its children and fails it, which lets it undo its steps before we end. */
export async function interruptible<T>(action: () => Promise<T>): Promise<T> {
  const onSignal = (signal: string) => {
    interruption = signal;
    interruptions++;
    running.forEach(stop);
  };
  for (const signal of SIGNALS) process.once(signal, onSignal);
  try {
    return await action();
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    interruption = undefined;
  }
}

/** For a caller that cannot wait for a promise. It gives the child no input, and stops all else meanwhile. */
export function runNow(command: string, args: string[], options: RunOptions): RunResult {
  const { cwd, env = process.env, input, timeoutMs: timeout } = options;
  const { file, args: argv, ...start } = locate(command, args, env, options);
  const how = { ...start, cwd, env, input, timeout, maxBuffer: LIMITS.fileBytes, windowsHide: true };
  const { error, status, stdout, stderr } = childProcess().spawnSync(file, argv, how);
  if (errorCode(error) === 'ETIMEDOUT') throw new Overdue(`${command} did not end within ${timeout / 1000} s`);
  if (error) throw startFailure(error, command, cwd);
  return { code: status ?? 1, stdout, stderr: stderr.toString() };
}

/** Runs a child to its end, in a session of its own: it has no terminal to prompt on, and a deadline ends it whole. */
export function run(command: string, args: string[], options: RunOptions): Promise<RunResult> {
  const { cwd, env = userEnvironment(), input, timeoutMs, onOutput } = options;
  return new Promise((resolve, reject) => {
    if (interruption) return reject(new Refusal(`interrupted by ${interruption}`));
    const { file, args: argv, ...start } = locate(command, args, env, options);
    const child = childProcess().spawn(file, argv, {
      ...start,
      cwd,
      env,
      detached: process.platform !== 'win32',
      windowsHide: true,
      stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    });
    child.on('error', (error) => reject(startFailure(error, command, cwd)));
    if (child.pid === undefined) return;
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    let late = false;
    let unshare = () => {};
    let timer = setTimeout(() => {
      late = true;
      stop(child);
    }, timeoutMs);
    running.add(child);
    child.stdout?.on('data', onOutput ?? ((chunk) => stdout.push(chunk)));
    child.stderr?.on('data', onOutput ?? ((chunk) => stderr.push(chunk)));
    child.stdin?.on('error', () => {}).end(input);
    child.on('exit', () => {
      clearTimeout(timer);
      // setImmediate lets pending output be read first, even if the event loop was held up past the timer.
      timer = setTimeout(setImmediate, DRAIN_MS, () => [child.stdout?.destroy(), child.stderr?.destroy()]);
    });
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      running.delete(child);
      unshare();
      if (late) reject(new Overdue(`${command} did not end within ${timeoutMs / 1000} s`));
      else if (interruption) reject(new Refusal(`interrupted by ${interruption}`));
      else if (code === null) reject(new Refusal(`${command} was ended by ${signal}`));
      else resolve({ code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() });
    });
    // If this fails, the child runs without a share in our mutexes. That matters only if we are killed meanwhile.
    const { pid } = child;
    unshare = orElse(() => shareMutexes(pid), unshare);
  });
}
