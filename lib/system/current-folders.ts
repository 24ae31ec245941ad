// The folder that each process is in. Another user's processes are hidden from all but root.

import { readFileSync, readlinkSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { orElse, Refusal } from './errors';
import { namesIn } from './files';
import { procStatOf } from './process';
import { isOwnChild, runNow } from './spawn';

export interface Sighted {
  pid: number;
  folder: string;
  /** This costs more, so ask only for the processes that matter. Undefined if the process has ended meanwhile. */
  details(): { group: number; command: string } | undefined;
}

function readDetails(pid: string) {
  const stat = procStatOf(pid);
  const line = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').trim();
  return stat && { group: Number(stat.group), command: line.replace(/^\/\S*\//, '') || stat.name };
}

function readProc(): Sighted[] {
  return namesIn('/proc').flatMap((pid) => {
    const folder = Number(pid) > 0 && orElse(() => readlinkSync(`/proc/${pid}/cwd`));
    return folder ? { pid: Number(pid), folder, details: () => orElse(() => readDetails(pid)) } : [];
  });
}

/** Parses `lsof -F pgcn`, which spells the bytes that its locale cannot print as `\xNN`. */
export function parseLsof(output: string): Sighted[] {
  const unescaped = (text: string) =>
    text.replace(/(\\x[0-9a-f]{2})+/g, (run) => Buffer.from(run.replaceAll('\\x', ''), 'hex').toString());
  return output.split(/^(?=p)/m).flatMap((block) => {
    const field = (letter: string) => unescaped(new RegExp(`^${letter}(.*)`, 'm').exec(block)?.[1] ?? '');
    const details = () => ({ group: Number(field('g')), command: field('c') });
    return field('n') ? { pid: Number(field('p')), folder: field('n'), details } : [];
  });
}

function askLsof(): Sighted[] {
  // Cron has no /usr/sbin on its PATH.
  const args = ['-w', '-n', '-P', '-d', 'cwd', '-F', 'pgcn'];
  const { stdout, stderr } = runNow('/usr/sbin/lsof', args, { cwd: '/', timeoutMs: 30_000 });
  // It exits 1 for any process that it may not read, but always sees this one.
  if (stdout.length === 0) throw new Refusal(`lsof did not list the processes: ${stderr.trim()}`);
  return parseLsof(stdout.toString());
}

/** Empty on Windows, which does not tell. It refuses to rename a folder that a process is in, and that protects it. */
export function currentFolders(): Sighted[] {
  if (process.platform === 'linux') return readProc();
  return process.platform === 'darwin' ? askLsof() : [];
}

/** By pid, where `details` gives only a program's name, which for many is `node`. */
export function commandLines(): Map<number, string | undefined> {
  if (process.platform !== 'darwin') return new Map();
  const { stdout } = runNow('/bin/ps', ['-Aww', '-o', 'pid=', '-o', 'args='], { cwd: '/', timeoutMs: 30_000 });
  return new Map([...stdout.toString().matchAll(/^ *(\d+) (.*)/gm)].map(([, pid, line]) => [Number(pid), line]));
}

/** Undefined for this process, for what it is running, and for one that has ended. */
export function commandOfOther({ pid, details }: Sighted): string | undefined {
  // In a sandbox, /proc may give this process another number than it has for itself.
  const own = orElse(() => Number(readlinkSync('/proc/self')), process.pid);
  const found = pid === own ? undefined : details();
  // Each of our children leads a process group.
  return found && !isOwnChild(found.group) ? found.command : undefined;
}

/** Where this process's own folder was before it was deleted. An `sh` on the way here may have emptied `PWD`. */
export function deletedFolder(): string | undefined {
  const path = orElse(() => readlinkSync('/proc/self/cwd').replace(/ \(deleted\)$/, ''), process.env.PWD);
  return path && isAbsolute(path) ? path : undefined;
}
