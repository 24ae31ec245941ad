import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { slashed } from '../../lib/system/paths';
import { has } from './capabilities';
import { commandsFor } from './registered';
import { exists, payload, succeeded } from './sandbox';

/** A repository with a pinned worktree inside it, a sibling of that, and a third worktree beside the repository. */
export function guardedRepository(box, name = 'repo') {
  const files = { 'src/a.txt': 'a\n', 'src/b.txt': 'b\n', 'docs/guide.md': 'hello\n', '.gitignore': '.claude/\n' };
  const MAIN = box.repo(name, { files });
  const [OWN, OTHER] = ['demo', 'other'].map((task) => path.join(MAIN, '.claude/worktrees', task));
  const AWAY = `${MAIN}.away`;
  box.git(MAIN, 'worktree', 'add', '-q', '--lock', '--reason', 'treekeep manual pin', '-b', 'worktree-demo', OWN);
  box.git(MAIN, 'worktree', 'add', '-q', '-b', 'worktree-other', OTHER);
  box.git(MAIN, 'worktree', 'add', '-q', '-b', 'away', AWAY);
  return { ROOT: path.dirname(MAIN), MAIN, OWN, OTHER, AWAY };
}

/** Gives the test's own process the sandbox's environment, for library code that is called directly. */
export function inSandbox(box) {
  // On Windows, `Path` is the sandbox's `PATH`.
  const isSet = (name) => Object.keys(box.env).some((own) => own.toUpperCase() === name.toUpperCase());
  for (const name of Object.keys(process.env)) if (!isSet(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Calls the guard for a tool through the launcher, where `install` registers one, and gives the reason of its denial. */
export function callerIn(box, home) {
  if (!exists(box.home, '.codex/hooks.json')) succeeded(box.treekeep(box.root, 'install', '--only', 'guard,codex'));
  const call = (tool_name, tool_input, { cwd = home, env, args, ...fields } = {}) => {
    const input = payload('pre-tool-use.bash', { session_id: 'one', cwd, tool_name, tool_input, ...fields });
    const options = { input, cwd: args ? home : cwd, env: { CLAUDE_PID: String(process.pid), ...env } };
    const command = has('sh') && commandsFor(box, input, args?.[1]).find((line) => line.includes(' guard '));
    if (command === undefined) return undefined;
    const out = command ? box.exec('sh', ['-c', command], options) : box.run('guard', args, options);
    expect([out.code, out.stderr]).toEqual([0, '']);
    if (!out.stdout) return undefined;
    const { permissionDecisionReason, ...rest } = out.json().hookSpecificOutput;
    expect(rest).toEqual({ hookEventName: 'PreToolUse', permissionDecision: 'deny' });
    return permissionDecisionReason;
  };
  return { call, bash: (command, more) => call('Bash', { command }, more) };
}

/** Makes a managed workspace, and gives its path. */
export const created = (box, cwd, name) => succeeded(box.treekeep(cwd, 'create', name, '--json')).json().path;

/** Reads a table of command lines, each after `-` (denied) or `+`. A word in capitals stands for that one of `places`. */
export function rowsOf(table, places) {
  return [...table.matchAll(/^ *([+-]) (.*)/gm)].map(([, sign, row]) => ({
    denied: sign === '-',
    command: row.replace(/\b[A-Z]{3,}\b/g, (name) => slashed(places[name] ?? name)),
  }));
}
