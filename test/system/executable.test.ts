import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ENTRIES } from '../../lib/install/programs';
import { lockOn } from '../support/hooks';
import { exists, gitBin, payload, read, sandbox, succeeded } from '../support/sandbox';

let bin = '';

beforeAll(() => {
  const dist = fs.mkdtempSync(path.join(tmpdir(), 'treekeep-compiled-'));
  execFileSync(process.execPath, ['build/run.mjs', 'compile', dist]);
  bin = path.join(dist, 'bin');
  return () => fs.rmSync(dist, { recursive: true });
});

/** A sandbox without Node on PATH, and a copy of the executable under `name`. */
function alone(name) {
  const box = sandbox();
  const program = path.join(box.root, name);
  fs.copyFileSync(path.join(bin, 'treekeep'), program);
  fs.symlinkSync(path.join(gitBin, 'git'), path.join(box.bin, 'git'));
  return { box, program, env: { PATH: box.bin } };
}

test('every name is the same file', () => {
  expect(fs.readdirSync(bin).sort()).toEqual(ENTRIES.toSorted());
  expect(new Set(ENTRIES.map((name) => fs.statSync(path.join(bin, name)).ino)).size).toBe(1);
});

test('each works alone, with only git on PATH', () => {
  const { box, program, env } = alone('treekeep');
  const repo = box.repo();
  const worktree = `${repo}/.claude/worktrees/one`;
  let current = program;
  /** The one copy takes each name in turn, so no other is ever there. */
  const as = (name, input, ...args) => {
    fs.renameSync(current, path.join(box.root, name));
    current = path.join(box.root, name);
    return succeeded(box.exec(current, args, { cwd: repo, env, input })).stdout;
  };
  const call = (cwd, tool_name, tool_input) => ({ cwd, tool_name, tool_input });
  expect(as('create', { cwd: repo, name: 'one' })).toBe(`${worktree}\n`);
  box.git(repo, 'worktree', 'unlock', worktree);
  as('pin-worktree', payload('session-start.startup', { cwd: worktree }));
  expect(lockOn(box, worktree)).toMatch(/^treekeep/);
  expect(as('approve-enter', call(repo, 'EnterWorktree', { path: worktree }))).toContain('"allow"');
  expect(as('guard', call(worktree, 'Bash', { command: `rm ${repo}/README.md` }))).toContain('"deny"');
  as('remove', { cwd: repo, worktree_path: worktree });
  expect(exists(worktree)).toBe(false);
  as('treekeep', '', 'restore', 'one');
  expect(read(worktree, 'README.md')).toBe('hello\n');
  as('treekeep', '', 'unpin', 'one', '--force');
  as('prune', '', '--older-than', '0');
  expect(exists(worktree)).toBe(false);
});

test("a renamed copy takes the entry's name first", () => {
  const { box, program, env } = alone('renamed');
  expect(box.exec(program, ['treekeep', '--version'], { env }).stdout).toMatch(/^treekeep \d/);
  expect(box.exec(program, ['list'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('pin-worktree'),
  });
});

test('installed executables pass doctor once the original is gone, under a broken NODE_OPTIONS', () => {
  const { box, program, env } = alone('treekeep');
  expect(box.exec(program, ['install', '--guard', '--codex', '--pi'], { env }).code).toBe(0);
  fs.rmSync(program);
  expect(read(box.home, '.claude/settings.json')).toContain('/libexec/launch create"');
  expect(read(box.home, '.pi/agent/extensions/treekeep.js')).toBe(read(bin, '../pi.js'));
  const launcher = path.join(box.home, '.local/share/treekeep/bin/treekeep');
  const out = box.exec(launcher, ['doctor'], { env: { NODE_OPTIONS: '--require missing' } });
  expect(out.stdout).toMatch(/restore .*brought[\s\S]*All is well/);
});

test('an upgrade leaves a running hook alone', async () => {
  const box = sandbox();
  const cwd = box.repo();
  const install = () => box.exec(path.join(bin, 'treekeep'), ['install']).code;
  const installed = path.join(box.home, '.local/share/treekeep/libexec/create');
  install();
  const before = fs.statSync(installed).ino;
  const hook = spawn(installed, [], { cwd, env: box.env });
  hook.kill('SIGSTOP');
  const code = install();
  hook.stdin.end(JSON.stringify(payload('worktree-create.flag-name', { cwd, name: 'during' })));
  hook.kill('SIGCONT');
  expect([code, ...(await once(hook, 'exit'))]).toEqual([0, 0, null]);
  expect(fs.statSync(installed).ino).not.toBe(before);
  expect(exists(cwd, '.claude/worktrees/during/README.md')).toBe(true);
});

test('the daily prune starts itself again from a renamed copy', async () => {
  const { box, program, env } = alone('renamed');
  const cwd = box.repo();
  box.configure({ pruneAfterDays: 0 });
  const made = box.treekeep(cwd, 'create', 'idle', '--json').json();
  expect(box.exec(program, ['prune', '--daily'], { cwd, env })).toMatchObject({ code: 0, stdout: '' });
  await expect.poll(() => exists(made.path), { timeout: 30_000 }).toBe(false);
});
