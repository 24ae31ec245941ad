// The bytecode that the executable carries for each entry. Loading it takes about a millisecond for each 150 KB.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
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

/** These run with every tool call, and use less than half of their code for a usual one. */
const REHEARSED = ['guard', 'checkpoint'];

/** Runs the entry in the file `argv[1]`, and adds the bytecode of what it used to the file beside that. */
const RECORDER = `const fs = require('node:fs');
const cache = process.argv[1] + '.cache';
const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
const script = new (require('node:vm').Script)(fs.readFileSync(process.argv[1], 'utf8'), { cachedData });
process.on('exit', () => fs.writeFileSync(cache, script.createCachedData()));
script.runInThisContext()(require, { exports: {} }, process.argv[1]);`;

/** Plays a few usual tool calls in a scratch home and worktree. What they do not reach is compiled when it is needed. */
function rehearsedBytecode(source: string): Buffer {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'treekeep-')));
  const [file, cwd] = [join(home, 'entry.js'), join(home, 'task')];
  const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: home, USERPROFILE: home };
  const git = (line: string) =>
    execFileSync('git', ['-c', 'user.name=treekeep', '-c', 'user.email=treekeep@invalid', ...line.split(' ')], {
      cwd: home,
      env: { ...env, GIT_CONFIG_NOSYSTEM: '1' },
      stdio: 'pipe',
    });
  const play = (tool_name: string, tool_input: object) => {
    const input = JSON.stringify({ session_id: 'one', cwd, hook_event_name: 'PostToolUse', tool_name, tool_input });
    execFileSync(process.execPath, ['-e', RECORDER, file], {
      cwd,
      env: { ...env, CLAUDE_PID: `${process.pid}` },
      input,
    });
  };
  try {
    writeFileSync(file, source);
    for (const line of ['init -q app', '-C app commit -q --allow-empty -m first', '-C app worktree add -q ../task'])
      git(line);
    mkdirSync(join(cwd, 'node_modules', 'a'), { recursive: true });
    for (const name of ['.gitignore', '.env', 'node_modules/a/a.js'])
      writeFileSync(join(cwd, name), '.env\nnode_modules/\n');
    play('Write', { file_path: join(cwd, '.env') });
    writeFileSync(join(cwd, 'new.txt'), 'new');
    play('Bash', { command: 'npm test 2>&1 | tee "$PWD/log" && git add -A && cp log ../app/log' });
    return readFileSync(`${file}.cache`);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

export const bytecodeOf = (entry: string, source: string): Buffer =>
  REHEARSED.includes(entry) ? rehearsedBytecode(source) : wholeBytecode(source);
