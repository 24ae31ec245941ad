import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { errorCode, orElse } from './errors';

/** A process, told by its start time from a later one with the same pid. */
export interface ProcessId {
  host: string;
  pid: number;
  start?: string;
}

export interface ProcessInfo {
  name: string;
  parent: number;
  start: string;
  zombie: boolean;
}

export function parseProcStat(stat: string): ProcessInfo {
  const close = stat.lastIndexOf(')');
  const rest = stat.slice(close + 2).split(' ');
  const name = stat.slice(stat.indexOf('(') + 1, close);
  return { name, parent: Number(rest[1]), start: rest[19] ?? '', zombie: rest[0] === 'Z' };
}

/** Parses `PARENT STATE START NAME`, where START is one word (Windows) or the five of `ps -o lstart`. */
export function parseProcessRow(row: string): ProcessInfo | undefined {
  const [, parent, state, start, name] = /^(\d+) +(\S+) +(\d+|(?:\S+ +){4}\d{4}) +(.*)$/.exec(row.trim()) ?? [];
  if (!start || !name) return undefined;
  const zombie = state?.[0] === 'Z';
  return { name: name.replace(/^.*\/|\.exe$/gi, ''), parent: Number(parent), start: start.replace(/ +/g, ' '), zombie };
}

function askSystem(pid: number): string {
  const script = `$p = Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}'
    "$($p.ParentProcessId) R $($p.CreationDate.ToFileTimeUtc()) $($p.Name)"`;
  const [command, ...args]: [string, ...string[]] =
    process.platform === 'win32'
      ? ['powershell.exe', '-NoProfile', '-NonInteractive', '-Command', script]
      : ['/bin/ps', '-o', 'ppid=', '-o', 'state=', '-o', 'lstart=', '-o', 'comm=', '-p', String(pid)];
  const { execFileSync } = require('node:child_process') as typeof import('node:child_process');
  const env = { ...process.env, LC_ALL: 'C', TZ: 'UTC' };
  return execFileSync(command, args, { env, encoding: 'utf8', stdio: 'pipe', timeout: 5000, windowsHide: true });
}

/** Outside Linux an answer costs a process, so it is kept for a moment. */
const ANSWER_MS = 2000;
const answers = new Map<number, { at: number; info?: ProcessInfo }>();

function inspect(pid: number): ProcessInfo | undefined {
  try {
    if (process.platform === 'linux') return parseProcStat(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    if (Date.now() - (answers.get(pid)?.at ?? 0) > ANSWER_MS)
      answers.set(pid, { info: parseProcessRow(askSystem(pid)), at: Date.now() });
    return answers.get(pid)?.info;
  } catch {
    return undefined;
  }
}

const FIRST_PID_NAMESPACE = '4026531836';
let host: string | undefined;

/** A container or sandbox has pids of its own, so it counts as another host even under the same name. */
export function thisHost(): string {
  if (host) return host;
  // Only Linux has pid namespaces.
  const namespace = orElse(() => readlinkSync('/proc/self/ns/pid').replace(/\D/g, ''), FIRST_PID_NAMESPACE);
  host = hostname() + (namespace === FIRST_PID_NAMESPACE ? '' : `+${namespace}`);
  return host;
}

export const identify = (pid: number): ProcessId => ({ host: thisHost(), pid, start: inspect(pid)?.start });

let own: ProcessId | undefined;

export function ownId(): ProcessId {
  own ??= identify(process.pid);
  return own;
}

/** Whether a process of this host runs. When in doubt, it does. */
export function isRunning({ pid, start }: { pid: number; start?: string }): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return false;
  }
  const info = inspect(pid);
  return !info || (!info.zombie && (!start || start === info.start));
}

/** Windows goes on naming a parent that has ended, and its pid may by now be a younger process's. */
export const isYounger = (parent?: ProcessInfo, child?: ProcessInfo): boolean =>
  Number(parent?.start) > Number(child?.start);

/** The processes above this one, nearest first. */
function* ancestors(): Generator<{ pid: number; name?: string }> {
  const seen = new Set<number>();
  let child: ProcessInfo | undefined;
  for (let pid = process.ppid; pid > 0 && !seen.has(pid); pid = child?.parent ?? 0) {
    seen.add(pid);
    const info = inspect(pid);
    if (isYounger(info, child)) return;
    yield { pid, name: info?.name };
    child = info;
  }
}

export function isSelfOrAncestor(pid: number): boolean {
  if (pid === process.pid) return true;
  for (const ancestor of ancestors()) if (ancestor.pid === pid) return true;
  return false;
}

/** The program that started this one, past any shell in between. */
export function callerPid(): number {
  for (const { pid, name = '' } of ancestors()) {
    if (!/^-?(sh|bash|dash|ash|zsh|ksh|fish|env|timeout|launch|cmd|powershell|pwsh)$/i.test(name)) return pid;
  }
  return process.ppid;
}
