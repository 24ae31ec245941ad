import { join } from 'node:path';
import type { GitLocation } from '../../git/run';
import type { Settings } from '../../state/settings';
import { exists } from '../../system/files';
import type { Member, Say, Workspace } from '../core/model';

/** What it takes to make one new member ready to work in. */
export interface PrepareJob {
  member: Member;
  /** The checkout that ignored files come from. A bare repository may have none. */
  source?: GitLocation;
  /** Those of the member's own repository. */
  settings: Settings;
  /** Git's, of the repository. */
  config: Map<string, string>;
  /** It holds a pull request that the user has not vouched for. */
  isUntrusted: boolean;
  say: Say;
}

/** The main checkout; in a bare repository, the worktree that the caller is in. */
export function sourceCheckout({ repository }: Pick<Member, 'repository'>, from?: Workspace): GitLocation | undefined {
  if (!repository.flags && exists(join(repository.commonDir, 'index'))) return repository;
  return from?.members.find((member) => member.repository.commonDir === repository.commonDir);
}
