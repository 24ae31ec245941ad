// What every hook shares: its input, who is calling, and an end without a stack trace.
import { version } from '../../package.json';
import { log } from '../state/log';
import { describe, Refusal } from '../system/errors';
import { isObject } from '../system/json';
import { SYSTEM } from '../system/platform';
import { callerPid } from '../system/process';
import { print, printError, readJsonInput } from '../system/stdio';
import { printable } from '../system/text';
import type { SessionEvent } from '../workspace/hold/session';
import type { HookProtocol, Payload } from './adapter';
import { COMMON_PROTOCOL, textOf } from './protocol';
import { ADAPTERS, adapterNamed, DEFAULT_AGENT } from './registry';

export interface Hook {
  name: string;
  /** One line for `--help`. */
  summary: string;
  /** Resolves to the exit code, or nothing for 0. */
  run(payload: Payload, caller: Caller): Promise<number | undefined>;
  /** The hook's failure policy: says `line` where it should be said, and gives the exit code. */
  onError(line: string, context: { protocol: HookProtocol; payload?: Payload; error: unknown }): number;
}

export type AgentSession = SessionEvent['agent'];

/** The agent that has started the hook. */
export interface Caller {
  protocol: HookProtocol;
  launchFolder?: string;
  /** Set if `--agent` names none that we know. */
  problem?: string;
  /** It is asked only when needed, since it may cost a process. */
  agent(): AgentSession;
}

function agentName(): string {
  const at = process.argv.findIndex((word) => /^--agent(=|$)/.test(word));
  if (at < 0) return DEFAULT_AGENT.name;
  return process.argv[at]?.split('=')[1] ?? process.argv[at + 1] ?? '';
}

function unknownAgent(name: string): string {
  const known = ADAPTERS.flatMap((adapter) => (adapter.hooks ? adapter.name : []));
  return printable(`--agent "${name}" is unknown, so its tool calls are not guarded. Name ${known.join(' or ')}.`);
}

export async function runHook(hook: Hook): Promise<void> {
  const kind = agentName();
  const known = adapterNamed(kind)?.hooks;
  const protocol: HookProtocol = known ?? COMMON_PROTOCOL;
  let payload: Payload | undefined;
  const fail = (error: unknown) => {
    log('error', textOf(payload?.cwd), `${hook.name}: ${describe(error)}`);
    process.exit(hook.onError(describe(error), { protocol, payload, error }));
  };
  process.on('uncaughtException', fail);
  try {
    if (process.argv[2] === '--help')
      return print(`${hook.name}: ${hook.summary}\nIt reads an agent's JSON payload on standard input.`);
    if (process.argv[2] === '--version') return print(`treekeep ${version}`);
    const launchFolder = protocol.launchFolder?.();
    // The current folder may be gone, or about to be moved, which Windows refuses while a process is in it.
    process.chdir(SYSTEM.rootFolder);
    const input = readJsonInput();
    if (!isObject(input)) throw new Refusal("the hook's input is not a JSON object");
    payload = input;
    const problem = known ? undefined : unknownAgent(kind);
    if (problem) {
      log('error', textOf(input.cwd), `${hook.name}: ${problem}`);
      printError(`treekeep: ${problem}`);
    }
    const agent = () => {
      const pid = protocol.declaredPid?.() ?? callerPid();
      return { pid, kind, session: textOf(input.session_id) ?? `process-${pid}` };
    };
    // All output is written by now, and Node's orderly shutdown would cost as much as most hooks' own work.
    process.exit((await hook.run(payload, { protocol, launchFolder, problem, agent })) ?? 0);
  } catch (error) {
    fail(error);
  }
}
