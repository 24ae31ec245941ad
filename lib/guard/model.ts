import type { Settings } from '../state/settings';

/** What an agent is about to do. Paths are absolute, with links unresolved. */
export type Action =
  /** `entry` removes or replaces the name itself, so a final link is not followed. */
  | { kind: 'write'; path: string; entry?: boolean }
  | { kind: 'read'; path: string }
  | { kind: 'shell'; command: string; cwd: string }
  | { kind: 'powershell' };

export type Switches = Settings['guard'];

export interface Denial {
  /** The switch that turns this refusal off; `enabled` for those without one of their own. */
  rule: Exclude<keyof Switches, 'allow'>;
  cause: string;
  hint: string;
}

export interface CheckoutPaths {
  path: string;
  gitDir: string;
  commonDir: string;
}

/** The workspace that an agent is isolated in. All paths are real. */
export interface Scope {
  path: string;
  /** The main checkout, or the folder of repositories. */
  project: string;
  members: CheckoutPaths[];
}

export type PathKind = 'file' | 'folder' | { link: string } | undefined;

/** All that the policy asks of the machine. Each answer is fetched only when a decision needs it. */
export interface MachineFacts {
  /** Never follows a final link. */
  entry(path: string): PathKind;
  names(folder: string): string[];
  /** Empty for a file that cannot be read. */
  text(file: string): string;
  variable(name: string): string | undefined;
  tempFolders(): string[];
  checkoutAt(path: string): CheckoutPaths | undefined;
  /** The checkouts that hold `path`, of any repository. A copy of a worktree is none. */
  checkoutsAround(path: string): CheckoutPaths[];
  /** Every checkout of the member's repository, the member included. */
  checkoutsOf(member: Pick<CheckoutPaths, 'commonDir'>): CheckoutPaths[];
  /** Whether treekeep put this link into the workspace, to be written through. */
  isSharedLink(path: string): boolean;
  isPinned(checkout: CheckoutPaths): boolean;
  /** Undefined on a detached HEAD. */
  branchOf(checkout: CheckoutPaths): string | undefined;
  /** The branches that the checkout has switched away from. */
  formerBranches(checkout: CheckoutPaths): string[];
  /** The messages of the stash's entries, newest first. */
  stashes(checkout: CheckoutPaths): string[];
}

/** Stands for text that only running the command would tell. No real argument can hold this character. */
export const UNKNOWN = '\0';

/** Some file below a folder, as a search prints it. In contrast, `FOLDER/UNKNOWN` names one of the folder's own entries. */
export const SOME_FILE = `./${UNKNOWN}`;

/** What a command does. Paths are as it was given them: relative ones start from its working folder. */
export type Effect =
  | Write
  | { kind: 'read' | 'cd'; path: string }
  /** Git changes the checkout around `path`, or its git directory. */
  | { kind: 'git'; path: string }
  | { kind: 'stash'; path: string; verb: string; index: number }
  | { kind: 'branch'; path: string; branch: string }
  /** Git makes a worktree at `path`. */
  | { kind: 'add'; path: string }
  | { kind: 'worktree'; checkout: CheckoutPaths; verb: string; unlocks: boolean }
  /** A `git clean` in `checkout` that is forced to take the worktrees under `path` too. */
  | { kind: 'clean'; path: string; checkout: CheckoutPaths }
  /** A command that only the user should run. */
  | { kind: 'reserved'; cause: string; rule?: Denial['rule'] }
  | { kind: 'powershell' }
  | { kind: 'unreadable'; because: string };

export interface Write {
  kind: 'write';
  path: string;
  /** Acts on the name itself, not on what a final link points to. */
  entry?: boolean;
  /** Reaches everything below the path too. */
  tree?: boolean;
  /** Only a tool's verb suggests it, so it counts only in another checkout. */
  guessed?: boolean;
  /** A package manager fills or empties this folder, which it may not do even through a link that treekeep made. */
  installs?: boolean;
  /** What is there afterwards, where later commands depend on it. */
  leaves?: PathKind | 'nothing';
}
