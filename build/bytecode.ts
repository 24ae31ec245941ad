// The bytecode that the executable carries for each entry. Loading it takes about a millisecond for each 150 KB.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** For every function: V8's own cache would hold only the top level, and leave the rest to each start. */
function wholeBytecode(source: string): Buffer {
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  // A cache is accepted only under the flags that it was saved with.
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

/** These run with every tool call, and use less than half of their code for a usual one. Each has its event. */
const REHEARSED: Record<string, string> = { guard: 'PreToolUse', checkpoint: 'PostToolUse' };

/** These commands are so quick that loading the bytecode of all the others would show. Each has its operands. */
export const QUICK_COMMANDS: Record<string, string[]> = { path: ['task'], diff: ['task'], list: [] };

/** Runs the entry in the file `argv[1]`, and adds the bytecode of what it used to the file beside that. */
const RECORDER = `const fs = require('node:fs');
const cache = process.argv[1] + '.cache';
const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
const script = new (require('node:vm').Script)(fs.readFileSync(process.argv[1], 'utf8'), { cachedData });
process.on('exit', () => fs.writeFileSync(cache, script.createCachedData()));
script.runInThisContext()(require, { exports: {} }, process.argv[1]);`;

/** Plays a command, or a few usual tool calls, in a scratch home. What they do not reach is compiled when it is needed. */
function rehearsedBytecode(source: string, dist: string, hook_event_name?: string, args: string[] = []): Buffer {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'treekeep-')));
  const [file, app] = [join(home, 'entry.js'), join(home, 'app')];
  const top = join(app, '.claude', 'worktrees', 'task');
  const { PATH, SystemRoot } = process.env;
  const env = {
    PATH,
    SystemRoot,
    HOME: home,
    USERPROFILE: home,
    GIT_CONFIG_NOSYSTEM: '1',
    CLAUDE_PID: `${process.pid}`,
  };
  const run = (cwd: string, [command = '', ...args]: string[], payload?: object) => {
    const input = payload && JSON.stringify({ session_id: 'one', cwd, ...payload });
    execFileSync(command, args, { cwd, env, input, stdio: 'pipe' });
  };
  const put = (dir: string, text: string, ...names: string[]) => {
    for (const name of names) {
      mkdirSync(dirname(join(dir, name)), { recursive: true });
      writeFileSync(join(dir, name), text);
    }
  };
  const play = (tool_name: string, tool_input: object) =>
    run(top, [process.execPath, '-e', RECORDER, file, ...args], { hook_event_name, tool_name, tool_input });
  try {
    put(home, source, 'entry.js');
    put(home, '{}', '.claude/settings.json');
    put(app, '.env\nnode_modules/\n', '.gitignore', 'src/a.js');
    for (const line of ['init -q', 'add .', 'commit -qm first'])
      run(app, ['git', '-c', 'user.name=treekeep', '-c', 'user.email=treekeep@invalid', ...line.split(' ')]);
    run(app, [process.execPath, resolve(dist, 'create.cjs')], { name: 'task' });
    run(top, [process.execPath, resolve(dist, 'pin-worktree.cjs')], {});
    put(top, 'new', '.env', 'src/a.js', 'node_modules/a/a.js');
    play('Write', { file_path: join(top, '.env') });
    put(top, 'newer', 'src/a.js', 'docs/new.md');
    for (const target of ['.', '../../..'])
      play('Bash', { command: `npm test 2>&1 | tee "$PWD/log" && git add -A && cp log ${target}/a` });
    return readFileSync(`${file}.cache`);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

export const bytecodeOf = (entry: string, source: string, dist: string): Buffer =>
  REHEARSED[entry] ? rehearsedBytecode(source, dist, REHEARSED[entry]) : wholeBytecode(source);

export const bytecodeOfCommand = (command: string, source: string, dist: string): Buffer =>
  rehearsedBytecode(source, dist, undefined, [command, ...(QUICK_COMMANDS[command] ?? [])]);
