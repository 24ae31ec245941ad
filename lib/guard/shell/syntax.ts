// What a command line is read into.
export type WordPart =
  | { kind: 'text'; text: string; quoted: boolean }
  /** `modifier` is what follows the name in braces, such as `:-default` or `%.txt`. */
  | { kind: 'variable'; name: string; quoted: boolean; modifier?: Word }
  /** `$(...)` is an `output`. `<(...)` and `>(...)` are a `pipe`. */
  | { kind: 'output' | 'pipe'; script: Script; quoted: boolean }
  | { kind: 'array'; items: Word[]; quoted: true };

export type Word = WordPart[];

/** The `target` of a here-document is its body. */
export type Redirect = { operator: string; target: Word };

export type Form =
  | { kind: 'simple'; words: Word[] }
  /** `body` runs in the current shell. The `asides` leave it unchanged: a subshell, or the other arms of an `if` or `case`. */
  | { kind: 'group'; body: Script; asides: Script[] }
  | { kind: 'while'; body: Script }
  | { kind: 'for'; name: string; items: Word[]; body: Script }
  | { kind: 'function'; name: string; body: Command };

export type Command = Form & { redirects: Redirect[] };

/** `end` is the operator that follows the pipeline, such as `&&` or `&`. */
export type Pipeline = { commands: Command[]; end: string };

export type Script = Pipeline[];

export const literal = (text: string, quoted = true): WordPart => ({ kind: 'text', text, quoted });

/** A word without its variables and substitutions. */
export const textOf = (word: Word = []) => word.map((part) => (part.kind === 'text' ? part.text : '')).join('');
