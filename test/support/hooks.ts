import path from 'node:path';
import { exists, payload, read, sandbox, write } from './sandbox';

/** The reason of a worktree's lock; undefined if it has none. */
export function lockOn(box, worktree) {
  const gitDir = box.git(worktree, 'rev-parse', '--absolute-git-dir');
  return exists(gitDir, 'locked') ? read(gitDir, 'locked').trim() : undefined;
}

export const leaveNotice = (repo, message) =>
  write(repo, { '.git/treekeep/notices/0.json': { version: 1, at: new Date().toISOString(), message } });

/** A repository, and the calls that Claude Code would make in it. Options are those of `box.hook`. */
export function hooked() {
  const box = sandbox();
  const repo = box.repo();
  const call = (hook, recorded, fields, options) =>
    box.hook(hook, payload(recorded, { session_id: `of-${options?.pid}`, ...fields }), options);
  const pin = (recorded, cwd, fields, options) => {
    const out = call('pin-worktree', recorded, { cwd, ...fields }, options);
    if (out.code !== 0 || out.stderr) throw new Error(`pin-worktree: exit ${out.code}: ${out.stderr}`);
    return out.stdout && out.json().systemMessage;
  };
  return {
    box,
    repo,
    call,
    /** Calls pin-worktree, which must never fail, and returns what it tells the user. */
    pin,
    start: (cwd, options) => pin('session-start.startup', cwd, {}, options),
    create: (name, options) => call('create', 'worktree-create.flag-name', { cwd: repo, name }, options).stdout.trim(),
    remove: (worktree, options) =>
      call('remove', 'worktree-remove.exit-dialog', { cwd: repo, worktree_path: worktree }, options),
    byHand(name, ...flags) {
      const worktree = path.resolve(box.root, name);
      box.git(repo, 'worktree', 'add', '-q', ...flags, worktree);
      return worktree;
    },
    row: (name) =>
      box
        .treekeep(repo, 'list', '--json')
        .json()
        .workspaces.find((row) => row.name === name),
  };
}
