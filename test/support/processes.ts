import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

const pidsInProc = () => (process.platform === 'linux' ? fs.readdirSync('/proc').filter(Number) : []);

function passes(test) {
  try {
    return test();
  } catch {
    // Gone already, or another user's.
    return false;
  }
}

const end = (pids) => pids.filter((pid) => passes(() => process.kill(Number(pid), 'SIGKILL'))).length;

/**
 * Kills each process whose folder in /proc passes `isOurs`, and counts them. Clients and the daily prune detach what
 * they start, so a process group would miss some. Without /proc it finds none.
 */
export const endProcesses = (isOurs) => end(pidsInProc().filter((pid) => passes(() => isOurs(`/proc/${pid}`))));

/** Linux shows no command line during an `exec`, so this waits for one. It throws if the process runs no program. */
function wordsOf(pid, part) {
  const deadline = Date.now() + 1000;
  for (;;) {
    const words = fs.readFileSync(`/proc/${pid}/${part}`, 'utf8');
    const isChanging = !words && part === 'cmdline' && fs.readlinkSync(`/proc/${pid}/exe`);
    if (!isChanging || Date.now() > deadline) return `\0${words}`.replaceAll('\0', ' ');
  }
}

/** The processes whose `cmdline` or `environ` passes `test`, with a space before each word. Windows does not tell. */
export function processesWith(part, test) {
  if (process.platform === 'darwin') {
    const flags = part === 'environ' ? '-xwwE' : '-xww';
    const table = execFileSync('/bin/ps', [flags, '-o', 'pid=,command='], { encoding: 'utf8', maxBuffer: 2 ** 28 });
    return table.split('\n').flatMap((row) => (test(row) ? row.trim().split(' ')[0] : []));
  }
  return pidsInProc().filter((pid) => passes(() => test(wordsOf(pid, part))));
}

/** Kills and counts the processes that have their HOME below `root`. */
export const endProcessesIn = (root) => end(processesWith('environ', (words) => words.includes(` HOME=${root}/`)));
