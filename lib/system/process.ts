import { readFileSync } from 'node:fs';
import { errorCode, orElse } from './errors';
import { thisHost } from './host';
import { once } from './lists';
import { SYSTEM } from './platform';
import { systemProgram } from './programs';

interface ProcessInfo {
  name: string;
  parent: number;
  start: string;
  zombie: boolean;
}

/** `foreground` is the process group that its terminal sends Ctrl-C to. */
export function parseProcStat(stat: string) {
  const close = stat.lastIndexOf(')');
  const [state, parent, group, , , foreground, ...rest] = stat.slice(close + 2).split(' ');
  const name = stat.slice(stat.indexOf('(') + 1, close);
  return { name, parent: Number(parent), group, foreground, start: rest[13] ?? '', zombie: state === 'Z' };
}

/** Undefined for a process that has ended, and on a system without /proc. */
export const procStatOf = (pid: number | string) =>
  orElse(() => parseProcStat(readFileSync(`/proc/${pid}/stat`, 'utf8')));

/** Parses `PARENT STATE START NAME`, where START is one word (Windows) or the five of `ps -o lstart`. */
export function parseProcessRow(row: string): ProcessInfo | undefined {
  const [, parent, state, start, name] = /^(\d+) +(\S+) +(\d+|(?:\S+ +){4}\d{4}) +(.*)$/.exec(row.trim()) ?? [];
  if (!start || !name) return undefined;
  const zombie = state?.[0] === 'Z';
  return { name: name.replace(/^.*\/|\.exe$/gi, ''), parent: Number(parent), start: start.replace(/ +/g, ' '), zombie };
}

const WINDOWS_ROWS = `Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object {
  $_.ProcessId, $_.ParentProcessId, 'R', $_.CreationDate.ToFileTimeUtc(), $_.Name -join ' ' }`;

/** Asks for every process at once, since a start of PowerShell can take a second. */
function askSystem(): Map<number, ProcessInfo | undefined> {
  const [command, ...args]: [string, ...string[]] =
    process.platform === 'win32'
      ? [systemProgram('WindowsPowerShell/v1.0/powershell'), '-NoProfile', '-NonInteractive', '-Command', WINDOWS_ROWS]
      : ['/bin/ps', '-A', ...['pid', 'ppid', 'state', 'lstart', 'comm'].flatMap((field) => ['-o', `${field}=`])];
  const { execFileSync } = require('node:child_process') as typeof import('node:child_process');
  // If PowerShell 7 started us, its module path would break Windows PowerShell.
  const inherited = Object.entries(process.env).filter(([name]) => !/^PSModulePath$/i.test(name));
  const env = { ...Object.fromEntries(inherited), LC_ALL: 'C', TZ: 'UTC' };
  const options = { cwd: SYSTEM.rootFolder, env, timeout: 10_000 };
  const rows = execFileSync(command, args, { ...options, encoding: 'utf8', stdio: 'pipe', windowsHide: true });
  return new Map([...rows.matchAll(/^ *(\d+) (.*)/gm)].map(([, pid, row = '']) => [Number(pid), parseProcessRow(row)]));
}

/** Outside Linux an answer costs a process, so it is kept for a moment. */
const ANSWER_MS = 2000;
let answer: { at: number; all?: ReturnType<typeof askSystem> } = { at: 0 };

function inspect(pid: number): ProcessInfo | undefined {
  if (SYSTEM.hasProc) return procStatOf(pid);
  if (Date.now() - answer.at > ANSWER_MS) answer = { all: orElse(askSystem), at: Date.now() };
  return answer.all?.get(pid);
}

/**
 * The start time tells a process from a later one that got the same pid. Only Linux gives it cheaply. Elsewhere
 * `isRunning` goes by the time at which the record was written.
 */
export function identify(pid: number): { host: string; pid: number; start?: string } {
  return { host: thisHost(), pid, start: SYSTEM.hasProc ? procStatOf(pid)?.start : undefined };
}

export const ownId = once(() => identify(process.pid));

/** A start time from `parseProcessRow`, in milliseconds since 1970. Windows counts tenths of microseconds since 1601. */
export const startInMs = (start: string): number =>
  /^\d+$/.test(start) ? Number(start) / 1e4 + Date.UTC(1601, 0) : Date.parse(`${start} UTC`);

/** The latest time at which a process that was alive at `time` can have started. The minute allows for a corrected clock. */
export const aliveAt = (time: number): number => time + 60_000;

/** The latest start that the system can have noted for this process. `ps` gives whole seconds. */
export const OWN_START = Math.ceil(Date.now() - process.uptime() * 1000) + 2000;

/**
 * Whether a process of this host runs. When in doubt, it does. Without a `start`, a process that started after `startedBy`
 * has only inherited the pid.
 */
export function isRunning({ pid, start }: { pid: number; start?: string }, startedBy = Infinity): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return false;
  }
  const latest = SYSTEM.hasProc ? Infinity : startedBy;
  if (!SYSTEM.hasProc && !start && latest > Date.now()) return true;
  const info = inspect(pid);
  if (!info || info.zombie) return !info;
  // A start that lies ahead shows that the clock has been set back.
  return start ? start === info.start : !(startInMs(info.start) > latest && startInMs(info.start) <= Date.now());
}

/** Windows goes on naming a parent that has ended, and its pid may by now be a younger process's. */
export const isYounger = (parent?: ProcessInfo, child?: ProcessInfo): boolean =>
  Number(parent?.start) > Number(child?.start);

/** The nearest process that `fits`, from `parent` upward. */
function findAncestor(fits: (pid: number, name: string) => boolean, parent = process.ppid): number | undefined {
  const seen = new Set<number>();
  let child: ProcessInfo | undefined;
  for (let pid = parent; pid > 0 && !seen.has(pid); pid = child?.parent ?? 0) {
    seen.add(pid);
    const info = inspect(pid);
    if (isYounger(info, child)) break;
    if (fits(pid, info?.name ?? '')) return pid;
    child = info;
  }
  return undefined;
}

export const isSelfOrAncestor = (pid: number): boolean => pid === process.pid || !!findAncestor((one) => one === pid);

/** Adds the process and all above it to `pids`. */
export const addWithAncestors = (pids: Set<number>, pid: number): void =>
  void findAncestor((one) => !pids.add(one), pid);

const GO_BETWEEN = /^-?(sh|bash|dash|ash|zsh|ksh|fish|env|timeout|launch|cmd|powershell|pwsh)$/i;

/** The program that started this one, past any shell in between. */
export const callerPid = (): number => findAncestor((_, name) => !GO_BETWEEN.test(name)) ?? process.ppid;
