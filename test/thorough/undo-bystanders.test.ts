// Undo while a person, a server or another session writes in the same checkout.
import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { treeOf } from '../support/blunders';
import { needs } from '../support/capabilities';
import { exists, read, succeeded, write } from '../support/sandbox';
import { until } from '../support/strike';
import { inMain, LINES } from '../support/turns';

test('a turn is undone around the files that a server has open for writing', async () => {
  needs('proc');
  const w = inMain();
  write(w.repo, { 'dev.db': 'SQLite format 3\0', 'dev.log': 'start\n' });
  w.prompt();
  const script = 'exec 3>> dev.db 4>> dev.log 5< a; echo row >&3; echo GET >&4; exec sleep 600';
  const server = spawn('sh', ['-c', script], { cwd: w.repo, env: w.box.env, stdio: 'ignore' });
  onTestFinished(() => void server.kill('SIGKILL'));
  await until(() => read(w.repo, 'dev.log').includes('GET'));
  w.bash('echo edit >> a; echo more >> dev.db');
  expect(w.run('undo', '--turn', '--json').json()).toMatchObject({ restored: ['a'], left: [{ path: 'dev.db' }] });
  expect([read(w.repo, 'dev.db'), read(w.repo, 'dev.log')]).toEqual(['SQLite format 3\0row\nmore\n', 'start\nGET\n']);
});

test.each([
  ['true', 'by hand'],
  ['rm old', 'rm -rf out'],
])('what a person writes after refusing a command is not undone with it: %s', (more, cause) => {
  const w = inMain();
  write(w.repo, { old: 'old\n' });
  w.prompt();
  w.write('new', 'new\n');
  w.fire('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'rm -rf out' } });
  w.sh(`echo mine >> a; echo mine > notes; ${more}`);
  w.prompt();
  expect(w.tk('history').checkpoints[0].cause).toBe(cause);
  if (cause !== 'by hand') {
    expect(w.run('undo', '--turn', '--dry-run').stdout).toContain('Left a, notes, which you may have changed by hand');
    expect(w.tk('undo', '--turn')).toMatchObject({ restored: ['old'], deleted: ['new'] });
  }
  expect([read(w.repo, 'a'), exists(w.repo, 'notes')]).toEqual([`${LINES}mine\n`, true]);
});

test("--turn refuses if one of its steps may hold the work of another session's command", () => {
  const w = inMain();
  const two = w.sessionAs('two');
  w.prompt();
  two.prompt();
  two.call('Bash', { command: 'make generated' }, () => [w.sh('echo x > generated'), w.bash('ls')]);
  const { code, stderr } = w.run('undo', '--turn');
  expect([code, stderr, exists(w.repo, 'generated')]).toEqual([1, expect.stringContaining('another session'), true]);
});

test("a turn of edits alone is undone whatever another session's command has done after it", () => {
  const w = inMain();
  const two = w.sessionAs('two');
  two.prompt();
  w.prompt();
  two.call('Bash', { command: 'make test' }, () => w.write('new', 'new\n'));
  expect(w.tk('undo', '--turn').deleted).toEqual(['new']);
});

test('the commands that are given for a loss leave what a person wrote in the same step', () => {
  const w = inMain();
  write(w.repo, { '.env': 'TOKEN=1\n', old: 'old\n' });
  w.sh('git update-index --refresh');
  w.prompt();
  w.sh('echo mine >> a; echo mine > notes');
  succeeded(w.obey(w.bash('unlink .env')));
  w.sh('echo mine >> b; rm old');
  w.prompt();
  succeeded(w.obey(w.run('undo').stdout));
  expect(w.sh('git status --short --ignored').split(/\n */)).toEqual(['M a', 'M b', '?? notes', '?? old', '!! .env']);
  expect(w.run('undo', '--lost').code).toBe(2);
});

test("a watcher's bundles and a server's log are not told of, and do not hide a real loss", () => {
  const w = inMain();
  write(w.repo, { a: 'mine\n', 'out/app-1.js': '1\n', 'dev.log': 'start\n' });
  const rebuild = (n) => w.sh(`rm out/app-*.js; echo ${n} > out/app-${n}.js`);
  w.prompt();
  expect(w.write('b', 'one\n', () => rebuild(2))).toBe('');
  expect(w.write('b', 'two\n', () => w.sh(': > dev.log'))).toBe('');
  expect(w.bash('git checkout -q a')).toContain('(a)');
  rebuild(3);
  expect(w.tk('undo').restored).toEqual(['a']);
  expect(w.call('Bash', { command: 'ls' }, () => rebuild(4))).toBe('');
});

test("a command's data is no build output just because a server writes its log again", () => {
  const w = inMain();
  write(w.repo, { 'dev.log': 'start\n' });
  w.prompt();
  w.bash('mkdir out; seq 100 > out/results.csv');
  w.prompt();
  const told = w.call('Bash', { command: 'git clean -fdx' }, () => w.sh('git clean -qfdx; echo GET > dev.log'));
  expect([told, w.tk('undo').restored]).toEqual([expect.stringContaining('results.csv'), ['out/results.csv']]);
});

test('the reverse of an undo gives a folder its mode again', () => {
  const w = inMain();
  w.prompt();
  w.bash('mkdir -m 700 keys; echo key > keys/id; git add keys; git commit -qm key');
  const before = treeOf(w.repo);
  succeeded(w.obey(w.run('undo', '--turn').stdout));
  expect(treeOf(w.repo)).toEqual(before);
});

test('a step that changed a large file names the command that takes that back', () => {
  const w = inMain();
  write(w.repo, { 'big.csv': '1'.repeat(2e6) });
  w.prompt();
  w.bash('echo 2 >> big.csv');
  const { code, stdout } = w.run('undo', '--step', '2');
  succeeded(w.obey(stdout));
  expect([code, read(w.repo, 'big.csv').length]).toEqual([1, 2e6]);
});

test.each([
  ['rm -r notes; mkdir notes; echo template > notes/one', 'notes/one'],
  ['rm -r notes; ln -s src notes', 'notes/two'],
])('the command for a loss names the one that brings back the rest: %s', (command, path) => {
  const w = inMain();
  write(w.repo, { 'notes/one': 'mine\n', 'notes/two': 'mine\n'.repeat(2) });
  w.prompt();
  succeeded(w.obey(w.obey(w.bash(command)).stdout.replace(/To reverse.*\n/, '')));
  expect(read(w.repo, path)).toContain('mine');
});

test('a file that was emptied comes back, although a process has it open', async () => {
  needs('proc');
  const w = inMain();
  const script = 'exec 3>> results.jsonl; echo row >&3; exec sleep 600';
  const writer = spawn('sh', ['-c', script], { cwd: w.repo, env: w.box.env, stdio: 'ignore' });
  onTestFinished(() => void writer.kill('SIGKILL'));
  await until(() => exists(w.repo, 'results.jsonl') && read(w.repo, 'results.jsonl'));
  w.prompt();
  succeeded(w.obey(w.bash(': > results.jsonl')));
  expect(read(w.repo, 'results.jsonl')).toBe('row\n');
});
