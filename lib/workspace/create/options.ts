// What the steps of a creation hand to each other.
import type { Branches } from '../core/branches';
import { DEFAULT_DIR } from '../core/layout';
import type { Workspace } from '../core/model';
import type { Origin } from '../core/origin';
import type { AgentProcess } from '../hold/holders';
import type { PrepareOptions } from '../prepare/job';
import type { SourceRepository } from './repositories';

export interface CreateOptions extends PrepareOptions {
  name: string;
  /** Overrides the `baseRef` setting. */
  base?: string;
  /** The `#N` or URL that the name was given as. Then the pull request must exist. */
  typedPullRequest?: string;
  /** Becomes a holder. An agent is not sent into a hand-made worktree at an unexpected path. */
  agent?: AgentProcess;
  /** Fails if the name has a workspace, a branch or a saved tip. */
  onlyNew?: boolean;
  /** Where workspaces go if the `dir` setting is silent. */
  defaultDir?: string;
}

export const templateOf = ({ settings, defaultDir }: CreateOptions): string =>
  settings.dir ?? defaultDir ?? DEFAULT_DIR;

export interface KnownSource extends SourceRepository {
  branches: Branches;
  /** Git's. */
  config: Map<string, string>;
}

export interface MemberPlan extends Omit<KnownSource, 'branches'> {
  origin: Origin;
  /** The commit to create the branch at; none if the branch exists. */
  from?: string;
  kind: 'branch' | 'tip' | 'pull-request' | 'base';
  /** For people: where its commits come from. */
  label: string;
}

export interface Created {
  workspace: Workspace;
  action: 'created' | 'existing' | 'restored';
  /** The members that were made now. */
  plans: MemberPlan[];
}

/** The commit that a new branch starts from. */
export interface Base extends Pick<Origin, 'target' | 'request'> {
  oid: string;
  /** For people. */
  label: string;
}
