// What every hook shares: its input, who is calling, and an end without a stack trace.
import { isAbsolute, parse } from 'node:path';
import { version } from '../../package.json';
import { log } from '../state/log';
import { describe, Refusal } from '../system/errors';
import { isObject } from '../system/json';
import { callerPid, isRunning } from '../system/process';
import { print, readJsonInput } from '../system/stdio';
import type { Agent } from '../workspace/hold/holders';

export type Payload = Record<string, unknown>;

export interface Hook {
  name: string;
  /** One line for `--help`. */
  summary: string;
  /** Resolves to the exit code, or nothing for 0. */
  run(payload: Payload): Promise<number | undefined>;
  /** The hook's failure policy: says `line` where it should be said, and gives the exit code. */
  onError(line: string, payload?: Payload, error?: unknown): number;
}

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

export const fieldOf = (value: unknown, key: string): unknown => (isObject(value) ? value[key] : undefined);

export function required(payload: Payload, key: string): string {
  const value = textOf(payload[key]);
  if (!value || value.includes('\0')) throw new Refusal(`the hook's input has no usable "${key}"`);
  return value;
}

export function requiredPath(payload: Payload, key: string): string {
  const path = required(payload, key);
  if (!isAbsolute(path)) throw new Refusal(`"${key}" in the hook's input is no absolute path`);
  return path;
}

/** `claude`, or what `--agent` says. */
export function agentKind(): string {
  const at = process.argv.indexOf('--agent');
  return (at > 0 && process.argv[at + 1]) || 'claude';
}

/** Claude Code's own pid, where it gives one. Another agent may have inherited that from a Claude Code above it. */
export function declaredPid(): number | undefined {
  const pid = Number(process.env.CLAUDE_PID);
  return agentKind() === 'claude' && isRunning({ pid }) ? pid : undefined;
}

export function agentOf(payload: Payload): Agent & { session: string } {
  const pid = declaredPid() ?? callerPid();
  return { pid, kind: agentKind(), session: textOf(payload.session_id) ?? `process-${pid}` };
}

export async function runHook(hook: Hook): Promise<void> {
  let payload: Payload | undefined;
  const fail = (error: unknown) => {
    log('error', textOf(payload?.cwd), `${hook.name}: ${describe(error)}`);
    process.exit(hook.onError(describe(error), payload, error));
  };
  process.on('uncaughtException', fail);
  try {
    if (process.argv[2] === '--help')
      return print(`${hook.name}: ${hook.summary}\nIt reads an agent's JSON payload on standard input.`);
    if (process.argv[2] === '--version') return print(`treekeep ${version}`);
    // The current folder may be gone, or about to be moved, which Windows refuses while a process is in it.
    process.chdir(parse(process.execPath).root);
    const input = readJsonInput();
    if (!isObject(input)) throw new Refusal("the hook's input is no JSON object");
    payload = input;
    // All output is written by now, and Node's orderly shutdown would cost as much as most hooks' own work.
    process.exit((await hook.run(payload)) ?? 0);
  } catch (error) {
    fail(error);
  }
}
