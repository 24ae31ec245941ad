import { sandboxRemedy } from './sandbox';
import { oneLine, printable } from './text';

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

/** Is told of a failure at `path` that stops nothing else. */
export type OnFailure = (path: string, error: unknown) => void;

/** For a step whose failure has a safe answer, or does no harm. */
export function orElse<T, U = undefined>(ask: () => T, otherwise?: U): T | NoInfer<U> {
  try {
    return ask();
  } catch {
    return otherwise as U;
  }
}

/** What resolves an error, if that is known. */
export function hintOf(error: unknown): string | undefined {
  const sandboxed = sandboxRemedy(causeOf(error));
  if (sandboxed) return sandboxed;
  if (error instanceof Refusal) return error.hint;
  return errorCode(error) === 'EACCES' ? 'Check who owns that path and its folder, and their permissions.' : undefined;
}

/** Any error as one line that is safe on a terminal. */
export function describe(error: unknown): string {
  const [cause, hint] = [oneLine(causeOf(error)), hintOf(error)];
  return printable(hint ? `${cause.replace(/\.$/, '')}. ${hint}` : cause);
}
