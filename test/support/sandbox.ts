import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, inject, onTestFinished, vi } from 'vitest';
import { needs } from './capabilities';
import { environmentOf, forShell, GIT_DEFAULTS, writeSchedulers } from './machine';
import { endProcessesIn } from './processes';
import './separators';

export { gitBin } from './machine';

const PRECOMPILED = path.join(import.meta.dirname, 'precompiled.cjs');

export const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');
export const exists = (...parts) => fs.lstatSync(path.join(...parts), { throwIfNoEntry: false }) !== undefined;

/** Writes `{ 'relative/path': content }` under `dir`; content that is no text or buffer is written as JSON. */
export function write(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(dir, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
}

/** A payload recorded from Claude Code, with some fields replaced. */
export function payload(name, fields = {}) {
  return { ...JSON.parse(read(import.meta.dirname, 'payloads', `${name}.json`)), ...fields };
}

/** The result of a command, which must have exited 0. */
export function succeeded(out) {
  expect(out.code, out.stdout + out.stderr).toBe(0);
  return out;
}

/** Fails while anything still runs in the sandbox at `root`: only this test gives a process a HOME in there. */
function dispose(root) {
  const running = endProcessesIn(root);
  if (running > 0) throw new Error(`${running} processes still run in ${root}`);
  const remove = () => fs.rmSync(root, { recursive: true, force: true });
  try {
    remove();
  } catch {
    // A few tests leave folders that their owner cannot write to.
    spawnSync('chmod', ['-R', 'u+rwX', root]);
    remove();
  }
}

/** A scratch machine for one test: its own HOME, stand-in schedulers, and nothing of the caller's environment. */
export function sandbox({ homeName = 'home' } = {}) {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(tmpdir(), 'treekeep-')));
  const home = path.join(root, homeName);
  const bin = path.join(root, 'bin');
  const children = [];
  write(home, {
    '.gitconfig': `[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main
[protocol "file"]\nallow = always\n[maintenance]\nauto = false\n[gc]\nauto = 0\n${GIT_DEFAULTS}`,
  });
  writeSchedulers(bin);
  fs.mkdirSync(path.join(root, 'tmp'));
  const env = environmentOf({ home, bin, temp: path.join(root, 'tmp') });
  onTestFinished(() => {
    for (const child of children) child.kill('SIGKILL');
    return vi.waitFor(() => dispose(root), { timeout: 60e3, interval: 10 });
  });

  const optionsOf = ({ cwd = root, env: more, input = '', ...rest }) => ({
    ...rest,
    cwd,
    env: { ...env, ...more },
    input: typeof input === 'string' || Buffer.isBuffer(input) ? input : JSON.stringify(input),
  });
  const resultOf = (code, signal, stdout, stderr) => ({ code, signal, stdout, stderr, json: () => JSON.parse(stdout) });
  const program = (name) => path.join(inject('bundles'), `${name}.cjs`);

  const box = {
    root,
    home,
    bin,
    env,
    program,
    /** Runs any command to its end. Options: cwd, env, input. */
    exec(command, args, options = {}) {
      const words = ['sh', 'bash', 'git'].includes(command) ? args.map((arg) => forShell(String(arg), root)) : args;
      const out = spawnSync(command, words, {
        encoding: 'utf8',
        timeout: 100e3,
        maxBuffer: 2 ** 28,
        ...optionsOf(options),
      });
      if (out.error && out.error.code !== 'EPIPE') throw out.error;
      return resultOf(out.status, out.signal, out.stdout, out.stderr);
    },
    /** Runs one of our programs. */
    run: (name, args = [], options = {}) => box.exec(process.execPath, [PRECOMPILED, program(name), ...args], options),
    /** As `run`, without waiting. The promise also has the `child`. */
    start(name, args = [], options = {}) {
      const { input, ...rest } = optionsOf(options);
      const child = spawn(process.execPath, [PRECOMPILED, program(name), ...args], rest);
      children.push(child);
      child.stdin.on('error', () => {}).end(input);
      const closed = new Promise((resolve) => child.on('close', (...end) => resolve(end)));
      const all = Promise.all([closed, text(child.stdout), text(child.stderr)]);
      return Object.assign(
        all.then(([end, stdout, stderr]) => resultOf(...end, stdout, stderr)),
        { child },
      );
    },
    treekeep: (cwd, ...args) => box.run('treekeep', args, { cwd }),
    /** Calls a hook as Claude Code does, from the process `pid`. */
    hook: (name, input, { pid = process.pid, env: more, cwd = input.cwd, args = [] } = {}) =>
      box.run(name, args, { cwd, input, env: { CLAUDE_PID: String(pid), ...more } }),
    /** Runs git, which must succeed, and returns its trimmed output. */
    git(cwd, ...args) {
      const out = box.exec('git', args, { cwd });
      if (out.code !== 0) throw new Error(`git ${args.join(' ')}: ${out.stderr}${out.stdout}`);
      return out.stdout.trim();
    },
    /** Runs a shell script, which must succeed. */
    sh(cwd, script, args = []) {
      if (/mkfifo|ln -s \/dev\//.test(script)) needs('specialFiles');
      if (/(rm -rf?|worktree remove -f -f) "\$PWD"/.test(script)) needs('busyFolders');
      // Git Bash would read quotes and backslashes on its command line by rules of its own.
      const env = { GIT_EDITOR: 'true', TEST_SCRIPT: forShell(script, root) };
      const out = box.exec('sh', ['-ec', 'eval "$TEST_SCRIPT"', 'sh', ...args], { cwd, env });
      if (out.code !== 0) throw new Error(`${script}: ${out.stderr}${out.stdout}`);
      return out.stdout.trim();
    },
    commit(cwd, files, message = `change ${Object.keys(files).join(' ')}`) {
      write(cwd, files);
      box.git(cwd, 'add', '--', ...Object.keys(files));
      box.git(cwd, 'commit', '-qm', message);
      return box.git(cwd, 'rev-parse', 'HEAD');
    },
    /** A repository with one commit. `init` holds more flags for `git init`. */
    repo(name = 'repo', { files = {}, init = [] } = {}) {
      const dir = path.join(root, name);
      const all = { 'README.md': 'hello\n', '.gitignore': '.env\nnode_modules/\n*.db\n', ...files };
      write(dir, all);
      box.sh(dir, `git init -q ${init.join(' ')}; git add -- "$@"; git commit -qm first`, Object.keys(all));
      return dir;
    },
    /** Gives `repo` a bare remote called origin, and returns its path. */
    origin(repo) {
      const remote = `${repo}-origin.git`;
      box.git(root, 'clone', '-q', '--bare', repo, remote);
      box.git(repo, 'remote', 'add', 'origin', remote);
      box.git(repo, 'fetch', '-q');
      box.git(repo, 'remote', 'set-head', 'origin', '-a');
      return remote;
    },
    /** The user's own treekeep settings. */
    configure(settings) {
      // Git's tools serve in cmd too, but the syntax of sh does not.
      if (/[$;']/.test([settings.setup, settings.teardown].join())) needs('sh');
      write(home, { '.config/treekeep/config.json': settings });
    },
    /** A live process that is no ancestor of our programs: another agent. */
    agent() {
      const child = spawn('sleep', ['600'], { stdio: 'ignore', env });
      children.push(child);
      const ended = new Promise((resolve) => child.on('exit', resolve));
      return { pid: child.pid, end: () => child.kill('SIGKILL') && ended };
    },
  };
  return box;
}
