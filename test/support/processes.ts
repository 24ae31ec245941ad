import fs from 'node:fs';

/**
 * Kills each process whose folder in /proc passes `isOurs`, and counts them. Clients and the daily prune detach what
 * they start, so a process group would miss some. Without /proc it finds none.
 */
export function endProcesses(isOurs) {
  const pids = fs.existsSync('/proc') ? fs.readdirSync('/proc').filter(Number) : [];
  return pids.filter((pid) => {
    try {
      return isOurs(`/proc/${pid}`) && process.kill(Number(pid), 'SIGKILL');
    } catch {
      // Gone already, or another user's.
      return false;
    }
  }).length;
}
