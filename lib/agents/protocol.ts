// The payloads and answers that agents have in common. Claude Code defined them, and Codex has taken them over.
import { isAbsolute } from 'node:path';
import { Refusal } from '../system/errors';
import { isObject } from '../system/json';
import { nativePath } from '../system/spellings';
import { print } from '../system/stdio';
import { printable } from '../system/text';
import type { SessionEvent } from '../workspace/hold/session';
import type { HookProtocol, Payload } from './adapter';

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

export const fieldOf = (value: unknown, key: string): unknown => (isObject(value) ? value[key] : undefined);

export function required(payload: Payload, key: string): string {
  const value = textOf(payload[key]);
  if (!value || value.includes('\0')) throw new Refusal(`the hook's input has no usable "${key}"`);
  return value;
}

export function requiredPath(payload: Payload, key: string): string {
  const path = nativePath(required(payload, key));
  if (!isAbsolute(path)) throw new Refusal(`"${key}" in the hook's input is not an absolute path`);
  return path;
}

/** Lines for the user, as one text. */
export const messageOf = (lines: string[]): string | undefined =>
  lines.map((line) => `treekeep: ${printable(line)}`).join('\n') || undefined;

export const PIN_EVENTS = [
  { event: 'SessionStart', slot: 'move' },
  { event: 'UserPromptSubmit', slot: 'prompt' },
  { event: 'Stop', slot: 'stop' },
];

export const CHECKPOINT_EVENTS = [
  { event: 'SessionStart', slot: 'start' },
  { event: 'UserPromptSubmit', slot: 'mark' },
  { event: 'Stop', slot: 'mark' },
];

export function eventKindOf({ hook_event_name: event, source, reason }: Payload): SessionEvent['kind'] | undefined {
  if (event === 'UserPromptSubmit') return 'prompt';
  if (event === 'SessionEnd') return reason === 'clear' ? undefined : 'end';
  if (event !== 'SessionStart' && event !== undefined) return 'stop';
  if (source === 'resume' || source === 'clear') return source;
  return source === 'compact' ? 'stop' : 'start';
}

/** An adapter adds to this. By itself it serves an agent that we do not know, whose tool calls we cannot read. */
export const COMMON_PROTOCOL: HookProtocol = {
  table: {},
  translate: (payload) => payload,
  readEvent: (payload) => ({ kind: eventKindOf(payload), cwd: requiredPath(payload, 'cwd') }),
  readToolCall: () => [],
  answer(systemMessage, hookSpecificOutput) {
    if (systemMessage || hookSpecificOutput) print(JSON.stringify({ systemMessage, hookSpecificOutput }));
  },
  deny(permissionDecisionReason) {
    const hookSpecificOutput = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason };
    print(JSON.stringify({ hookSpecificOutput }));
  },
  samples: {
    start: { hook_event_name: 'SessionStart', source: 'startup' },
    shellCall: (command) => ({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }),
    isDenial: (output) => output.includes('"deny"'),
  },
};
