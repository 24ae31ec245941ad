/** How deep groups, substitutions, functions and `sh -c` are followed. */
export const MAX_NESTING = 64;

export type WordPart =
  | { kind: 'text'; text: string; quoted: boolean }
  /** `operator` is what follows the name in braces, such as `:-` or `%`. */
  | { kind: 'variable'; name: string; quoted: boolean; operator?: string; operand?: Word }
  | { kind: 'output'; script: Script; quoted: boolean }
  /** `<(...)` and `>(...)`. */
  | { kind: 'pipe'; script: Script }
  | { kind: 'array'; items: Word[] };

export type Word = WordPart[];

export interface Redirect {
  operator: string;
  /** For a here-document, its body. */
  target: Word;
}

export type Command = { redirects: Redirect[] } & Form;

export type Form =
  | { kind: 'simple'; words: Word[] }
  | { kind: 'group'; body: Script; subshell: boolean }
  /** `if`, `case`, `while` and `until`: any of the bodies may run. */
  | { kind: 'choice'; arms: { test: Script; body: Script }[] }
  | { kind: 'for'; name: string; items: Word[]; body: Script }
  | { kind: 'function'; name: string; body: Command };

export interface Pipeline {
  commands: Command[];
  /** The operator that follows, such as `&&` or `&`. */
  end: string;
}

export type Script = Pipeline[];

export interface Source {
  text: string;
  at: number;
  depth: number;
  /** Here-documents whose bodies start on the next line. */
  pending: { redirect: Redirect; delimiter: string; quoted: boolean }[];
  /** The first thing that could not be read. */
  problem?: string;
}

export const sourceOf = (text: string, depth: number): Source => ({ text, at: 0, depth, pending: [] });

/** Consumes what the sticky `pattern` matches here. */
export function take(source: Source, pattern: RegExp): string | undefined {
  pattern.lastIndex = source.at;
  const token = pattern.exec(source.text)?.[0];
  source.at += token?.length ?? 0;
  return token;
}

export function sees(source: Source, pattern: RegExp): boolean {
  pattern.lastIndex = source.at;
  return pattern.test(source.text);
}

export function close(source: Source, closer: string): void {
  if (source.text.startsWith(closer, source.at)) source.at += closer.length;
  else source.problem ??= `a closing ${closer} is missing`;
}

/** Reads one level deeper. At the limit the rest of the text is given up. */
export function nested<T>(source: Source, read: () => T): T {
  if (++source.depth > MAX_NESTING) {
    source.problem ??= `it is nested more than ${MAX_NESTING} levels deep`;
    source.at = source.text.length;
  }
  const result = read();
  source.depth--;
  return result;
}

/** Reads `text`, which was cut out of `source`, on its own. */
export function apart<T>(source: Source, text: string, read: (inner: Source) => T): T {
  const inner = sourceOf(text, source.depth);
  const result = nested(inner, () => read(inner));
  source.problem ??= inner.problem;
  return result;
}
