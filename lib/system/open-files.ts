// The files that processes are writing. Another user's processes are hidden from all but root.

import { lstatSync, readlinkSync } from 'node:fs';
import { orElse } from './errors';
import { namesIn } from './files';
import { runNow } from './spawn';

function readProc(): string[] {
  const pids = namesIn('/proc').filter((pid) => Number(pid) > 0);
  const links = pids.flatMap((pid) =>
    orElse(() => namesIn(`/proc/${pid}/fd`), []).map((fd) => `/proc/${pid}/fd/${fd}`),
  );
  // A descriptor's link has the mode in which its file was opened.
  return links.flatMap((link) => orElse(() => (lstatSync(link).mode & 0o200 ? readlinkSync(link) : []), []));
}

/** Parses `lsof -F an`, which gives each file's access and then its name. */
export const writtenInLsof = (output: string): string[] =>
  [...output.matchAll(/^a[wu]\nn(.*)/gm)].map(([, file = '']) => file);

/** Empty on Windows, which does not tell, but refuses to replace such a file. */
export function filesOpenForWriting(): string[] {
  if (process.platform !== 'darwin') return process.platform === 'linux' ? readProc() : [];
  const { stdout } = runNow('/usr/sbin/lsof', ['-w', '-n', '-P', '-F', 'an'], { cwd: '/', timeoutMs: 30_000 });
  return writtenInLsof(stdout.toString());
}
