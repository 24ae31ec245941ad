// A child that takes our place: our terminal, our input and output, and the signals that are sent to us.
import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import { errorCode, Refusal } from './errors';
import { onPath } from './paths';
import { procStatOf } from './process';
import { startOf } from './programs';
import { childProcess } from './spawn';

const PASSED_ON = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGUSR2'] as const;

/** Whether the terminal sends Ctrl-C to the child itself. We must not repeat it then: many agents quit on a second one. */
function childGetsKeys(): boolean {
  if (process.platform === 'win32') return true;
  const own = procStatOf('self');
  return own ? own.group === own.foreground : (require('node:tty') as typeof import('node:tty')).isatty(0);
}

/** Windows would look for the program in the current folder first, and would not find a `.cmd` file. */
function spawnInherited([command = '', ...given]: string[], cwd: string, env: NodeJS.ProcessEnv): ChildProcess {
  const path = /[/\\]/.test(command) ? resolve(cwd, command) : command;
  const program = process.platform === 'win32' ? onPath(path, env) : command;
  if (program === undefined) throw Object.assign(new Error(), { code: 'ENOENT' });
  const { file, args, ...how } = startOf(program, given);
  return childProcess().spawn(file, args, { ...how, cwd, env: { ...env, PWD: cwd }, stdio: 'inherit' });
}

/**
 * `code` is as a shell gives it: 128 and up for a signal, 127 if the command was not found, 126 if it could not be run.
 * `wasStopped` means that we were told to end, so nobody is waiting to answer a question.
 */
export async function runInForeground(
  line: string[],
  { cwd, env, onStart }: { cwd: string; env: NodeJS.ProcessEnv; onStart(pid: number): void },
): Promise<{ code: number; wasStopped?: boolean; failure?: Refusal }> {
  let child: ChildProcess | undefined;
  let wasStopped = false;
  const pass = (signal: NodeJS.Signals) => {
    if ((signal === 'SIGINT' || signal === 'SIGQUIT') && childGetsKeys()) return;
    wasStopped ||= signal !== 'SIGUSR2';
    // Windows tells each process itself when its console closes, and a kill there leaves no time to tidy up.
    if (process.platform !== 'win32') child?.kill(signal);
  };
  for (const signal of PASSED_ON) process.on(signal, pass);
  try {
    const code = await new Promise<number>((end, fail) => {
      child = spawnInherited(line, cwd, env);
      // A child that runs reports an error if a signal cannot be sent to it, and goes on.
      child.on('error', (error) => child?.pid === undefined && fail(error));
      child.on('exit', (exit, signal) => end(exit ?? 128 + (signal ? constants.signals[signal] : 0)));
      if (child.pid !== undefined) onStart(child.pid);
    });
    return { code, wasStopped };
  } catch (error) {
    if (errorCode(error) === 'ENOENT')
      return { code: 127, failure: new Refusal(`${line[0]} was not found`, 'Check its name, and PATH.') };
    const failure = error instanceof Refusal ? error : new Refusal(`${line[0]} could not be run: ${errorCode(error)}`);
    return { code: 126, failure };
  } finally {
    for (const signal of PASSED_ON) process.off(signal, pass);
  }
}
