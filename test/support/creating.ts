import path from 'node:path';
import { expect } from 'vitest';
import { exists, payload, sandbox, succeeded } from './sandbox';

/** A repository with `files`, and the means to create workspaces in it. */
export function creator(files = {}, name = 'repo') {
  const box = sandbox();
  const repo = box.repo(name, { files });
  const placeOf = (name) => path.join(repo, '.claude/worktrees', name);
  const traces = () => box.sh(repo, 'git worktree list --porcelain; git for-each-ref refs/heads refs/treekeep');
  return {
    box,
    repo,
    placeOf,
    /** `treekeep create`, which must succeed. Returns its JSON, and what it `said`. */
    create(...args) {
      const out = succeeded(box.treekeep(repo, 'create', '--json', ...args));
      return { ...out.json(), said: out.stderr };
    },
    hook: (name, options) => box.hook('create', payload('worktree-create.flag-name', { cwd: repo, name }), options),
    /** The creation must fail and leave no folder, worktree, branch or trash. Returns its stderr. */
    refused(...args) {
      const before = traces();
      const out = box.treekeep(repo, 'create', ...args);
      expect([out.code, out.stdout, traces(), exists(placeOf(args[0]))]).toEqual([1, '', before, false]);
      return out.stderr;
    },
    /** The state of a workspace, followed by the reasons. */
    verdict(name, cwd = repo) {
      const { workspaces } = box.treekeep(cwd, 'list', '--json').json();
      const { state, reasons } = workspaces.find((row) => row.name === name);
      return [state, ...reasons].join(': ');
    },
    /** What the next session is told. */
    notices: () => box.hook('pin-worktree', payload('session-start.startup', { cwd: repo })).stdout,
  };
}
