// All that treekeep knows of one agent. Each agent has a folder with its adapter, and `registry.ts` lists them.
import type { Action } from '../guard/model';
import type { Say, Workspace } from '../workspace/core/model';
import type { SessionEvent } from '../workspace/hold/session';
import type { AgentFiles } from '../workspace/prepare/job';

export const HOOKS = ['pin-worktree', 'approve-enter', 'create', 'remove', 'prune', 'checkpoint', 'guard'] as const;
export type HookName = (typeof HOOKS)[number];

export const DEFAULT_HOOKS = /* @__PURE__ */ HOOKS.filter((hook) => hook !== 'guard');

export type Payload = Record<string, unknown>;

export interface Adapter {
  /** The name in `--agent`, in the flags of `install`, and in stored records. */
  name: string;
  title: string;
  /** The folder of its user's settings, by which it is found if its program is not on PATH. */
  home(): string;
  /**
   * The files that it reads at the top of a project. Never list a whole folder such as `.claude`, since workspaces or the
   * agent's own state may lie in it.
   */
  files: Partial<AgentFiles>;
  /** Where its workspaces go unless `dir` is set, if that is not the usual place. */
  defaultDir?: string;
  /** For an agent that runs our hook programs. Its folder exports the protocol as `protocol` from `protocol.ts`. */
  hooks?: HookProtocol & HookSettings;
  /**
   * Runs after `pin-worktree` has handled an event, and may add fields to the answer. The agent's folder exports it from
   * `after-event.ts`.
   */
  afterEvent?(payload: Payload, event: SessionEvent & { hasMoved: boolean }, say: Say): Promise<object | undefined>;
  /** For an agent that loads treekeep into its own process. `isPackage`: it has it from its own package manager. */
  extension?: AddOn & { isPackage?(): boolean };
  skill?: AddOn;
  /** For `doctor`: what the agent's own settings and state put in our way in this project, each with its remedy. */
  troubles?(projectRoot: string): string[];
  /** For `treekeep run`: the names of its program, and the arguments that it needs in a workspace. */
  launch?: {
    program: RegExp;
    prepare(workspace: Workspace, commandLine: string[]): Promise<{ args: string[]; notes: string[] }>;
  };
}

/** A file that is wholly ours, in an agent's folder. */
export interface AddOn {
  title: string;
  file(): string;
  /** `treekeep` is the shell words that start the installed program. */
  text(treekeep: string): string;
  /** With `--guard` the text ends in this line, which switches the guard on. */
  guardLine?: string;
  /** It starts the installed programs, so they stay for as long as it does. An extension does so for the daily prune. */
  needsPrograms?: true;
  /** How many of the folders around it go with it, if that leaves them empty. */
  ownFolders: number;
}

/** How an agent's hook payloads read, and how it is answered. */
export interface HookProtocol extends Pick<HookSettings, 'table'> {
  /** Gives a payload Claude Code's names for its event and fields. All else here reads the result. */
  translate(payload: Payload): Payload;
  /** The event's kind is undefined if there is nothing to do. */
  readEvent(payload: Payload): { kind?: SessionEvent['kind']; cwd: string };
  /** What a tool call does, as far as the guard cares. */
  readToolCall(tool: string, input: Payload, cwd: string): Action[];
  /** The worktree that a tool call would take the session into. */
  readEntering?(tool: string, input: Payload): { path?: string; name?: string } | undefined;
  /** The variable with the agent's pid, where it gives one. */
  pidVariable?: string;
  /** One process may run several sessions at a time. */
  sharesProcess?: true;
  /**
   * For a guest, which also runs the hooks in Claude Code's settings: a variable that it sets for them, and a field of its
   * payloads, which is the surer sign if it has one.
   */
  guestSign?: { variable: string; field?: string };
  /** Whether a guest's own settings start this hook too. */
  isRegistered?(hook: HookName): boolean;
  /** The events on which it takes an `answer`, if not on all. */
  heardOn?: string[];
  /** Where the session was started. `startFolder` is where the hook was. */
  launchFolder?(startFolder?: string): string | undefined;
  /** Whether this process runs under a session of the agent that nobody watches. */
  isUnattended?(): boolean;
  /** Shows `message` to the user, and stops nothing. */
  answer(message: string | undefined, more?: object): void;
  deny(reason: string): void;
  /** For `doctor`: payloads as the agent would send them, and a test for the answer of `deny`. */
  samples: { start: Payload; shellCall(command: string): Payload; isDenial(output: string): boolean };
}

export interface Plugin {
  id: string;
  root?: string;
}

export interface Trigger {
  event: string;
  matcher?: string;
  /** Seconds. */
  timeout?: number;
  /** The launcher looks for the marker `HOOK.SLOT` on this event. Without a slot it always starts the hook. */
  slot?: string;
  /** The `HOOK.SLOT` of a second hook that the same command starts. */
  also?: string;
}

/** How a file of hooks differs from Claude Code's. */
export interface HooksLayout {
  /** An event lists its handlers with no groups around them, and the file has `"version": 1`. */
  isFlat?: true;
  hasComments?: true;
}

/** Where and on which events an agent's hooks are registered. Install, doctor and the plugin all follow this. */
export interface HookSettings {
  /** The user's own file. */
  file(): string;
  table: Partial<Record<HookName, { on: Trigger[]; args?: string }>>;
  layout?: HooksLayout;
  /** It takes a hook that fails for a denial. */
  deniesOnFailure?: true;
  /** The event on which two hooks share a command, to spare a shell. Only with `deniesOnFailure`. */
  joinsOn?: string;
  /** Guests run these hooks too, and may take a missing program for a denial. */
  hasGuests?: true;
  /** It runs every command in a shell, and has no `args` by which to start a program directly. */
  alwaysUsesShell?: boolean;
  /** What the user must do after a change to that file. */
  afterChange?: string;
}

/** Turns `{ 'dir/': 'a b' }` into `['dir/a', 'dir/b']`. */
export const pathsFromTable = (folders: Record<string, string>): string[] =>
  Object.entries(folders).flatMap(([folder, names]) => names.split(' ').map((name) => folder + name));
