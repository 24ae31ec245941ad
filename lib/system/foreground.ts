// A child that takes our place: our terminal, our input and output, and the signals that are sent to us.
import { constants } from 'node:os';
import { errorCode, Refusal } from './errors';
import { readText } from './files';
import { childProcess } from './spawn';

const PASSED_ON = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGUSR2'] as const;

export interface Ending {
  /** As a shell gives it: 128 and up for a signal, 127 if the command was not found, 126 if it could not be run. */
  code: number;
  /** We were told to end, so nobody is waiting to answer a question. */
  wasStopped: boolean;
  failure?: Refusal;
}

/** A terminal sends the signals of its keys to the child itself, and many agents take a second one for "quit". */
function getsKeys(): boolean {
  const stat = readText('/proc/self/stat');
  if (!stat) return (require('node:tty') as typeof import('node:tty')).isatty(0);
  const [, , group, , , foreground] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return group === foreground;
}

export function runInForeground(
  [command = '', ...args]: string[],
  { cwd, env, onStart }: { cwd: string; env: NodeJS.ProcessEnv; onStart(pid: number): void },
): Promise<Ending> {
  return new Promise((resolve) => {
    let wasStopped = false;
    const pass = (signal: NodeJS.Signals) => {
      if ((signal === 'SIGINT' || signal === 'SIGQUIT') && getsKeys()) return;
      wasStopped ||= signal !== 'SIGUSR2';
      child.kill(signal);
    };
    const end = (code: number, failure?: Refusal) => {
      for (const signal of PASSED_ON) process.off(signal, pass);
      resolve({ code, wasStopped, failure });
    };
    for (const signal of PASSED_ON) process.on(signal, pass);
    const child = childProcess().spawn(command, args, { cwd, env: { ...env, PWD: cwd }, stdio: 'inherit' });
    child.on('error', (error) => {
      if (child.pid !== undefined) return;
      if (errorCode(error) === 'ENOENT') end(127, new Refusal(`${command} was not found`, 'Check its name, and PATH.'));
      else end(126, new Refusal(`${command} could not be run: ${errorCode(error)}`));
    });
    child.on('exit', (code, signal) => end(code ?? 128 + (signal ? constants.signals[signal] : 0)));
    if (child.pid !== undefined) onStart(child.pid);
  });
}
