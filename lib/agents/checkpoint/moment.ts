// The moments of a session at which checkpoints are taken, as every agent gives them, and what each is the cause of.

import { relative } from 'node:path';
import type { Action } from '../../guard/model';
import { readIfWhole, writeRecord } from '../../state/records';
import { sessionFile } from '../../state/sessions';
import { orElse } from '../../system/errors';
import { isWithin, realPath, slashed } from '../../system/paths';
import { is, optional, shaped } from '../../system/shape';
import { printable, someOf } from '../../system/text';
import { now } from '../../system/time';
import type { Deeds } from '../../workspace/checkpoint/routine';
import type { Cause } from '../../workspace/checkpoint/store';
import type { Visit } from '../../workspace/checkpoint/visits';

export interface Moment {
  /** `before` and `after` stand on either side of a tool call. */
  kind: 'start' | 'prompt' | 'before' | 'after' | 'stop';
  session: string;
  subagent?: string;
  /** Where the session is, and is isolated. */
  folders: string[];
  prompt?: string;
  /** What a subagent was sent to do. */
  errand?: string;
  tool?: string;
  actions: Action[];
}

/**
 * A command with one of these may destroy what a person has written since the last event, so it waits for a checkpoint
 * of its own. They are spelled as in the JSON of a tool call, which is all that the launcher looks at.
 */
export const RISKY_WORDS = [
  ...['"', ' ', '/', ';', '&', '|', '(', '\\n', '\\t'].map((before) => `${before}rm `),
  ...[' -', '\\t'].map((after) => `rm${after}`),
  ...['"', '\\n', ';', ')'].map((after) => ` rm${after}`),
  ...[' -delete', 'worktree remove', '--hard', ' clean -', ' checkout ', ' restore ', ' stash', ' switch '],
];

export const isRisky = (actions: Action[]): boolean =>
  actions.some((one) => one.kind === 'shell' && RISKY_WORDS.some((word) => JSON.stringify(one.command).includes(word)));

/** No tool call waits longer than this for an earlier checkpoint, unless it is risky. */
export const PATIENCE_MS = 2000;

const LONGEST_LINE = 200;

/** A prompt or a command is the user's text, of any length and with anything in it. */
function firstLineOf(text: string): string {
  const line = /\S.*/.exec(text.slice(0, 10_000))?.[0].trim() ?? '';
  return printable(line.length > LONGEST_LINE ? `${[...line].slice(0, LONGEST_LINE - 3).join('')}...` : line);
}

const isTurn = shaped({ turn: is.time, prompt: optional(is.text) });

/** The turn that a moment belongs to. A prompt begins one, and so does the first call of a session that had none. */
export function turnOf({ kind, session, prompt = '' }: Moment): Pick<Cause, 'turn' | 'prompt'> {
  const file = sessionFile(session, 'turn');
  const current = kind === 'prompt' ? undefined : readIfWhole(file, isTurn);
  if (current || kind === 'start') return { turn: current?.turn, prompt: current?.prompt };
  const begun = { turn: now(), prompt: firstLineOf(prompt) || undefined };
  orElse(() => writeRecord(file, begun, { mode: 0o600, overDamaged: true }));
  return begun;
}

export type Timed = (Moment & ReturnType<typeof turnOf>)[];

/** Where a sandbox keeps an undo from recording itself, the hook after it does. */
const ONLY_UNDOES = /^(\S*launch |'[^']*(' )?)?\S*treekeep'? undo\b([^;&|\n]|>&)*$/;

/** What the moments since the last checkpoint have done in the checkout at `top`. */
export function deedsOf(moments: Timed, top: string): Deeds {
  const results = moments.filter(({ kind }) => kind === 'after');
  const actions = results.flatMap((one) => one.actions);
  const commands = actions.flatMap((one) => (one.kind === 'shell' ? one.command : []));
  const written = actions.flatMap((one) => (one.kind === 'write' ? realPath(one.path) : []));
  const edited = written.filter((path) => isWithin(path, top)).map((path) => slashed(relative(top, path)));
  const isCommand = (moment: Moment) => !moment.actions.some(({ kind }) => kind === 'write');
  const call = results.findLast(isCommand) ?? results.at(-1);
  const { session, turn, prompt } = call ?? moments.at(-1) ?? {};
  if (!call) {
    const isBetween = moments.some(({ kind }) => kind === 'start' || kind === 'prompt');
    const cause: Cause = isBetween
      ? { by: 'hand', cause: 'by hand' }
      : { by: 'session', cause: 'during the turn', session, turn, prompt };
    return { cause, commands, edited };
  }
  const command = call.actions.find((one) => one.kind === 'shell')?.command;
  const text = firstLineOf(command ?? `${call.tool} ${isCommand(call) ? '' : someOf(edited)}`);
  if (results.length === 1 && ONLY_UNDOES.test(command ?? ''))
    return { cause: { by: 'undo', cause: text, session }, commands, edited };
  return { cause: { by: isCommand(call) ? 'command' : 'edit', cause: text, session, turn, prompt }, commands, edited };
}

export function visitOf(moments: Timed, top: string): Visit {
  const last = moments.at(-1);
  const isOpening = last?.kind === 'before' && isRisky(last.actions);
  const { cause, commands } = deedsOf(isOpening ? [{ ...last, kind: 'after' }] : [], top);
  const first = moments.find(({ kind }) => kind !== 'start');
  const task = first?.errand ? firstLineOf(first.errand) : first?.prompt;
  // A whole command may be a script of any length.
  const opens = isOpening ? { cause, commands: commands.map((command) => command.slice(0, 4096)) } : undefined;
  return { session: last?.session ?? '', task, opens };
}
