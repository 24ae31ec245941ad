// What the steps that make a new member ready to work in are given.
import type { GitLocation } from '../../git/run';
import type { Settings } from '../../state/settings-table';
import type { Member, Say, Workspace } from '../core/model';

/** What agents read at the top of their folder, as paths from there. */
export interface AgentFiles {
  /** Copied into a new member, where git ignores them. */
  copied: string[];
  /** Linked into the top of a folder of repositories. */
  linked: string[];
  /** Read in the main checkout, so they are not carried away from it. */
  local: string[];
}

export interface PrepareOptions {
  settings: Settings;
  say: Say;
  agentFiles: AgentFiles;
  /** The workspace that the caller is in, whose HEAD is meant by the base `head`. */
  from?: Workspace;
  /** Moves the caller's uncommitted work into the new workspace. */
  carry?: boolean;
  /** The user asks for set-up: in a pull request too, and again in a workspace that exists. */
  setup?: boolean;
  /** The workspace comes back from the trash for a creation, which sets it up again. False if that has failed. */
  isBack?: boolean;
  /** Runs neither `prepare` nor `setup`. */
  skipSetup?: boolean;
  /** Puts files into a new member before anything is copied or linked there, and returns its `wholeUnits`. */
  fill?(member: Member): string[] | undefined;
}

/** For one member. `settings` are those of its own repository. */
export interface PrepareJob extends PrepareOptions {
  member: Member;
  /** The checkout that ignored files come from. A bare repository may have none. */
  source?: GitLocation;
  /** Git's, of the repository. */
  config: Map<string, string>;
  /** It holds a pull request that the user has not vouched for. */
  isUntrusted: boolean;
  /** The folders and databases that `fill` has put there whole. No included file is added to them. */
  wholeUnits?: string[];
  /** The source's included files, once they have been listed. */
  included?: string[];
  /** Its files were the spare's, so `prepare` has run already. */
  isFromSpare?: boolean;
}
