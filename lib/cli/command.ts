export interface Flag {
  summary: string;
  /** The placeholder of its value, such as `DIR`. Without one the flag is a switch. */
  value?: string;
}

export interface Invocation {
  /** The folder of `-C`, else the current one. Throws if that is gone, so read it only when needed. */
  readonly cwd: string;
  operands: string[];
  /** What follows `--`, for a command that takes a `trailing` command line. */
  trailing: string[];
  has(flag: string): boolean;
  value(flag: string): string | undefined;
  /** The result: `data` as one JSON value under `--json`, else the lines of `text` on stdout. */
  report(data: object, text: () => string[]): void;
  /** Progress and warnings, on stderr. */
  status(line: string): void;
  /** Tells of a failure that stops nothing else. The command then exits with 1. */
  fail(name: string, error: unknown): void;
  /** What `fail` has been told so far, for the JSON. */
  errors: { name: string; message: string }[];
}

/**
 * One subcommand. Parsing, help and completions all come from this description. The doc comment above each `Command` is
 * Markdown for docs/reference/commands.md: it gives the JSON fields, the exit codes, and what the summaries omit.
 */
export interface Command {
  name: string;
  summary: string;
  /** As help shows them, such as `NAME|ID` or `[DIR...]`; the allowed count is read from this. */
  operands?: string;
  trailing?: string;
  /** Keyed by name without dashes. `-C` and `--help` come with every command. */
  flags?: Record<string, Flag>;
  /** Whether it takes `--json`. */
  reports?: boolean;
  /** Resolves to the exit code, or nothing for 0. */
  run(call: Invocation): Promise<number | undefined>;
}
