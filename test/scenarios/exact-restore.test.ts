// One state of each family. test/system/every-state.test.ts has them all.
import { test } from 'vitest';
import { project } from '../support/project';
import { checkState, STATES } from '../support/states';

test.for([
  'staged, modified, deleted and untracked files, links and modes',
  'ignored files, by each kind of rule',
  'edits under assume-unchanged and skip-worktree',
  'a commit that only the reflog has',
  'a rebase with an autostash',
  'a commit in a submodule, with the pointer committed and merged',
  'content that a clean filter strips',
])('kept, and restored exactly: %s', (name) => checkState(project(), STATES[name]));
