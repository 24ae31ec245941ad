// What every hook shares: reading the input, telling which agent calls, and failing without a stack trace.
import { version } from '../../package.json';
import { adminRoot } from '../git/admin';
import { checkoutAt } from '../git/discover';
import { type Launch, launchOf, optionValue, withQueue } from '../state/launches';
import { log } from '../state/log';
import { describe, orElse, Refusal } from '../system/errors';
import { isObject } from '../system/json';
import { realPath, upward } from '../system/paths';
import { SYSTEM } from '../system/platform';
import { callerPid, isRunning } from '../system/process';
import { print, printError, readJsonInput } from '../system/stdio';
import { printable } from '../system/text';

import type { SessionEvent } from '../workspace/hold/session';
import type { HookName, HookProtocol, Payload } from './adapter';
import { DEFAULT_NAME, PROTOCOLS } from './hook-parts';
import { COMMON_PROTOCOL, textOf } from './protocol';

export interface Hook {
  name: HookName;
  /** One line for `--help`. */
  summary: string;
  /** The launcher may leave its events to the background. One run then gets all that are waiting. */
  isQueued?: boolean;
  /** Runs first, before any wait for the queue. */
  begin?(payload: Payload, caller: Pick<Caller, 'protocol' | 'agent'>): void;
  /** Resolves to the exit code, or nothing for 0. */
  run(payload: Payload, caller: Caller): Promise<number | undefined>;
  /** Reports a failure in the way that suits this hook, and gives the exit code. */
  onError(line: string, context: { protocol: HookProtocol; payload?: Payload; error: unknown }): number;
}

export type AgentSession = SessionEvent['agent'];

/** The agent that has started the hook. */
export interface Caller {
  protocol: HookProtocol;
  launchFolder?: string;
  /** Set if `--agent` names none that we know. */
  problem?: string;
  /** None for a hook that is registered directly. */
  launch?: Launch;
  /** False if nobody reads the answer to this event. */
  isHeard: boolean;
  /** The events that were waiting before this one, oldest first. */
  earlier: Payload[];
  /** Its pid, if it has given that. */
  declaredPid?: number;
  /** The calling session. Finding its pid may start a process, so call this only when needed. */
  agent(of?: Payload): AgentSession;
}

/** The `.git/worktrees` folders of the repositories around `cwd`. A marker watches them for a first worktree. */
export function worktreeListsAround(cwd: string): string[] {
  return [...upward(realPath(cwd))].flatMap((dir) => orElse(() => checkoutAt(dir))?.repository ?? []).map(adminRoot);
}

/** Other programs read Claude Code's settings too, and send events of their own. A payload may also name no event. */
function knowsEvent({ name }: Hook, { hook_event_name: named }: Payload): boolean {
  return !named || !!PROTOCOLS.get(DEFAULT_NAME)?.table[name]?.on.some(({ event }) => event === named);
}

/** The name of the guest that is calling through Claude Code's settings, if it is one. */
function guestOf(input: Payload = {}): string | undefined {
  return [...PROTOCOLS].find(([, { guestSign: sign }]) =>
    sign?.field ? input[sign.field] : sign && process.env[sign.variable],
  )?.[0];
}

function reportUnknownAgent(hook: Hook, kind: string, cwd?: string): string {
  const known = [...PROTOCOLS.keys()].join(', ');
  const problem = printable(`--agent "${kind}" is unknown, so its tool calls are not guarded. Name one of ${known}.`);
  log('error', cwd, `${hook.name}: ${problem}`);
  printError(`treekeep: ${problem}`);
  return problem;
}

export async function runHook(hook: Hook): Promise<void> {
  const named = optionValue('agent');
  let protocol: HookProtocol = PROTOCOLS.get(named ?? DEFAULT_NAME) ?? COMMON_PROTOCOL;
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
    const startFolder = orElse(() => process.cwd());
    // The current folder may be gone, or about to be moved, which Windows refuses while a process is in it.
    process.chdir(SYSTEM.rootFolder);
    const launch = launchOf();
    // A hook that ran out of time passes its event and the agent's pid to a detached copy of itself.
    const late: { pid: number; kind: string; payload: Payload } | null = JSON.parse(optionValue('late') ?? 'null');
    // Only an agent starts the launcher, and it has a timeout of its own for an input that never comes.
    const input = late?.payload ?? (launch?.isBackground ? undefined : readJsonInput({ hasDeadline: !launch }));
    if (input !== undefined && !isObject(input)) throw new Refusal("the hook's input is not a JSON object");
    const guest = named === undefined ? guestOf(input) : undefined;
    const kind = late?.kind ?? named ?? guest ?? DEFAULT_NAME;
    protocol = PROTOCOLS.get(kind) ?? COMMON_PROTOCOL;
    // An event that comes by both routes counts once.
    if (guest && (!protocol.table[hook.name] || protocol.isRegistered?.(hook.name))) process.exit(0);
    payload = input && protocol.translate(input);
    if (payload && !knowsEvent(hook, payload)) process.exit(0);
    const launchFolder = protocol.launchFolder?.(startFolder);
    const isHeard = !launch?.isBackground && (protocol.heardOn?.includes(String(payload?.hook_event_name)) ?? true);
    const problem = PROTOCOLS.has(kind) ? undefined : reportUnknownAgent(hook, kind, textOf(input?.cwd));
    const given = Number(process.env[protocol.pidVariable ?? '']);
    const declaredPid = isRunning({ pid: given }) ? given : undefined;
    const agent = (of = payload) => {
      const pid = late?.pid ?? declaredPid ?? launch?.pid ?? callerPid();
      return { pid, kind, session: textOf(of?.session_id) ?? `process-${pid}`, shared: protocol.sharesProcess };
    };
    if (payload && !late) hook.begin?.(payload, { protocol, agent });
    const code = await withQueue(hook.isQueued ? launch : undefined, hook.name, (queued) => {
      const earlier = queued.map(protocol.translate).filter((one) => knowsEvent(hook, one));
      payload ??= earlier.pop();
      const caller = { protocol, launchFolder, problem, launch, isHeard, earlier, declaredPid, agent };
      return payload && hook.run(payload, caller);
    });
    // All output is written by now, and Node's orderly shutdown would cost as much as most hooks' own work.
    process.exit(code ?? 0);
  } catch (error) {
    fail(error);
  }
}
