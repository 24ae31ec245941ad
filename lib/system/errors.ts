import { printable } from './text';

/** An expected failure: its cause, and apart from that, what resolves it. */
export class Refusal extends Error {
  constructor(
    cause: string,
    readonly hint?: string,
  ) {
    super(cause);
  }
}

/** A wrong command line: exit 2 from `treekeep`, never from a hook. */
export class UsageError extends Refusal {}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Any error as one line that is safe on a terminal. */
export function describe(error: unknown): string {
  const cause = causeOf(error).replace(/\s*\n\s*/g, ' ');
  return printable(error instanceof Refusal && error.hint ? `${cause.replace(/\.$/, '')}. ${error.hint}` : cause);
}
