// Copilot CLI, Gemini CLI, OpenCode and Cursor, without the clients. Cursor's payloads are those of its documentation.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { needs } from '../support/capabilities';
import { hooked, leaveNotice, lockOn } from '../support/hooks';
import { installer, LIBEXEC, writeScripts } from '../support/installed';
import { commandsFor, sessionIn } from '../support/registered';
import { exists, read, succeeded, write } from '../support/sandbox';

const GEMINI = '.gemini/settings.json';
const CURSOR = '.cursor/hooks.json';
const PLUGIN = '.config/opencode/plugins/treekeep.js';

function project(...flags) {
  const t = hooked();
  succeeded(t.box.treekeep(t.repo, 'install', ...flags));
  return { ...t, worktree: t.byHand('task') };
}

describe('install', () => {
  const COMMENTED = '// mine\r\n{\r\n\t"ui": { "theme": "x" } // dark\r\n}\r\n';

  test.each([
    ['gemini', GEMINI, `\ufeff${COMMENTED}`],
    ['gemini', GEMINI, '// nothing yet'],
    ['cursor', CURSOR, '{"version":1,"hooks":{"stop":[{"command":"./mine.sh"}]}}'],
    ['cursor', CURSOR, '{ }'],
    ['copilot', '.copilot/hooks/treekeep.json', undefined],
    ['opencode', PLUGIN, undefined],
  ])('--%s passes doctor, and uninstall gives %s back: %j', (name, file, content) => {
    const { box, ok, troubles } = installer();
    if (content) write(box.home, { [file]: content });
    ok('install', '--only', name, '--guard');
    expect(read(box.home, file)).toContain('treekeep');
    expect(troubles()).toEqual([]);
    expect(ok('install', '--only', name, '--json').json().steps).toHaveLength(1);
    ok('uninstall', `--${name}`);
    expect(exists(box.home, file) ? read(box.home, file) : undefined).toBe(content);
    expect(exists(box.home, LIBEXEC)).toBe(false);
  });

  test("uninstall keeps the comments of Gemini CLI's settings that were edited since", () => {
    const { box, ok } = installer();
    write(box.home, { [GEMINI]: COMMENTED });
    ok('install', '--only', 'gemini');
    write(box.home, { [GEMINI]: read(box.home, GEMINI).replace('"x"', '"y"') });
    ok('uninstall');
    expect(read(box.home, GEMINI)).toBe(COMMENTED.replace('"x"', '"y"'));
  });

  test('names the agents that it finds, as doctor does, and --all takes them on', () => {
    const { box, ok } = installer();
    write(box.home, { [GEMINI]: '{}' });
    writeScripts(box.bin, { opencode: '#!/bin/sh\n' });
    const named = () => [ok('install').stdout, ok('doctor').stdout].map((text) => text.match(/--(gemini|opencode)/g));
    expect(named()).toEqual(Array(2).fill(['--gemini', '--opencode']));
    ok('install', '--all');
    expect(named()).toEqual([null, null]);
    expect([read(box.home, GEMINI).includes('treekeep'), exists(box.home, PLUGIN)]).toEqual([true, true]);
  });

  test("OpenCode's guard is added on request, outlasts an upgrade, and is taken out alone", () => {
    const { box, ok } = installer();
    const guardsAfter = (...args) => ok(...args) && read(box.home, PLUGIN).endsWith('treekeepGuards = true;\n');
    expect(guardsAfter('install', '--only', 'opencode')).toBe(false);
    expect(guardsAfter('install', '--only', 'opencode', '--guard')).toBe(true);
    expect(guardsAfter('install', '--only', 'opencode')).toBe(true);
    expect(guardsAfter('uninstall', '--guard')).toBe(false);
    expect(exists(box.home, LIBEXEC)).toBe(true);
  });

  test('writes commands that pass doctor on Windows too', () => {
    const { ok, troubles } = installer(undefined, { system: 'win32' });
    ok('install', '--only', 'copilot,gemini,cursor', '--guard');
    expect(troubles()).toEqual([]);
  });

  test('doctor tells of hooks that are switched off, and of a damaged plugin', () => {
    const { box, ok, troubles } = installer();
    write(box.home, { [GEMINI]: { hooksConfig: { enabled: false } } });
    ok('install', '--only', 'gemini,opencode');
    write(box.home, { [PLUGIN]: '// treekeep' });
    expect(troubles()).toEqual([expect.stringContaining('damaged'), expect.stringContaining('hooksConfig.enabled')]);
  });
});

test("a new worktree gets each agent's ignored instructions and settings", () => {
  const { box, repo, create } = hooked();
  const files = ['.github/copilot-instructions.md', 'GEMINI.md', GEMINI, 'opencode.json', '.cursor/rules/a.mdc'];
  box.commit(repo, { '.gitignore': files.join('\n') });
  write(repo, Object.fromEntries(files.map((name) => [name, '{}'])));
  const worktree = create('task');
  expect(files.filter((name) => !exists(worktree, name))).toEqual([]);
});

test.each([
  [
    'no Node',
    (programs) => write(programs, { launch: read(programs, 'launch').replace('has_node "$0" ||', 'exit 1;') }),
  ],
  ['a crash', (programs) => write(programs, { 'guard.cjs': 'process.abort()', 'checkpoint.cjs': 'syntax error' })],
  ['no programs', (programs) => fs.rmSync(programs, { recursive: true })],
])('with %s, the hooks before a call exit 0 and deny nothing', (_, damage) => {
  const { box, repo } = project('--copilot', '--gemini', '--guard');
  damage(`${box.home}/${LIBEXEC}`);
  const call = { hook_event_name: 'PreToolUse', tool_name: 'Bash' };
  const lines = [
    ...['copilot', 'claude'].flatMap((agent) => commandsFor(box, call, agent)),
    ...commandsFor(box, { hook_event_name: 'BeforeTool', tool_name: 'run_shell_command' }, 'gemini'),
  ];
  const options = { input: { ...call, cwd: repo }, env: { COPILOT_PROJECT_DIR: repo } };
  const outs = lines.map((line) => box.exec('sh', ['-c', `ulimit -c 0; ${line}`], options));
  expect(outs).toMatchObject(Array(6).fill({ code: 0, stdout: '' }));
});

describe('Copilot CLI', () => {
  test('is followed into another worktree, where its patches are guarded, and a subagent ends no turn', async () => {
    const { box, repo, worktree, row } = project('--only', 'copilot', '--guard');
    const [before, after] = [repo, worktree].map((folder) => sessionIn(box, folder, { agent: 'copilot' }));
    before.start();
    before.prompt();
    after.prompt();
    const subagent = { session_id: 'sub', agent_id: 'sub', parent_agent_id: 'one' };
    after.fire('Stop', subagent);
    await after.settled();
    expect(row('task').holders).toMatchObject([{ kind: 'copilot', pid: process.pid, activity: 'working' }]);
    const tool_input = `*** Begin Patch\n*** Delete File: ${repo}/README.md\n*** End Patch`;
    const [answer] = after.fire('PreToolUse', { ...subagent, tool_name: 'Edit', tool_input });
    expect(answer.hookSpecificOutput.permissionDecision).toBe('deny');
  });

  test("does not act twice on an event that also comes through Claude Code's settings", () => {
    const { box, worktree } = project('--copilot');
    sessionIn(box, worktree, { env: { COPILOT_PROJECT_DIR: worktree } }).start();
    expect(lockOn(box, worktree)).toBeUndefined();
  });
});

describe.each([
  ['copilot', 'UserPromptSubmit'],
  ['gemini', 'BeforeAgent'],
])('the one command at a prompt in %s', (agent, event) => {
  test('holds, tells and begins a turn', async () => {
    const { box, repo, worktree, row } = project('--only', agent);
    const session = sessionIn(box, worktree, { agent });
    session.start();
    leaveNotice(repo, 'News.');
    for (const [prompt, answers] of [
      ['first', 1],
      ['second', 0],
    ]) {
      expect(session.fire(event, { prompt })).toHaveLength(answers);
      await session.settled();
      expect(row('task').holders).toMatchObject([{ kind: agent, pid: process.pid, activity: 'working' }]);
      write(worktree, { 'README.md': prompt });
      session.fire(agent === 'gemini' ? 'AfterAgent' : 'Stop');
      await session.settled();
      expect(box.treekeep(worktree, 'history', '--json').json().checkpoints[0]).toMatchObject({ prompt });
    }
  });

  test.each([
    ['checkpoint', 'pin-worktree'],
    ['pin-worktree', 'checkpoint'],
  ])('loses %s and keeps %s', (going, staying) => {
    const { box, ok } = installer();
    const hooksAfter = (...args) =>
      ok(...args) &&
      commandsFor(box, { hook_event_name: event }, agent).map((line) => line.match(/checkpoint|pin-worktree/g));
    expect(hooksAfter('install', '--only', agent)).toEqual([['checkpoint', 'pin-worktree']]);
    expect(hooksAfter('uninstall', '--only', going)).toEqual([[staying]]);
  });
});

test('Cursor is followed out of a worktree, and a window without a folder is no error', () => {
  const { box, repo, worktree } = project('--only', 'cursor', '--guard');
  const session = sessionIn(box, box.home, { agent: 'cursor' });
  const fire = (event, roots, fields) => session.fire(event, { cwd: '', workspace_roots: roots, ...fields });
  fire('sessionStart', [worktree]);
  fire('beforeSubmitPrompt', [repo]);
  expect(fire('preToolUse', [repo], { tool_name: 'Delete', tool_input: { file_path: 'README.md' } })).toEqual([]);
  expect(lockOn(box, worktree)).toBeUndefined();
  expect(fire('sessionStart', [])).toEqual([]);
});

test('a loss that Cursor cannot be told of becomes a notice', () => {
  const { box, worktree } = project('--only', 'cursor');
  const session = sessionIn(box, worktree, { agent: 'cursor' });
  const call = { tool_name: 'Shell', tool_input: { command: 'git reset --hard; sleep 999' } };
  write(worktree, { 'README.md': 'work\n' });
  session.fire('preToolUse', call);
  box.git(worktree, 'reset', '--hard');
  expect(session.fire('postToolUseFailure', call)).toEqual([]);
  expect(session.fire('sessionStart')).toMatchObject([{ additional_context: expect.stringContaining('has lost 1') }]);
});

test("Gemini CLI's command is judged in the folder that it names", () => {
  const { box, repo, worktree } = project('--only', 'gemini', '--guard');
  const call = (dir_path) => ({ tool_name: 'run_shell_command', tool_input: { command: 'touch a', dir_path } });
  const session = sessionIn(box, worktree, { agent: 'gemini' });
  expect(session.fire('BeforeTool', call('.'))).toEqual([]);
  expect(session.fire('BeforeTool', call(repo))).toMatchObject([{ decision: 'deny' }]);
});

describe.each([
  ['its own hooks', ['--only', 'cursor']],
  ["Claude Code's hooks", []],
  ['both', ['--cursor']],
])('Cursor with %s', (_, flags) => {
  const AS_CLAUDE = { beforeSubmitPrompt: 'UserPromptSubmit', Shell: 'Bash' };

  test('pins, tells, guards and undoes, each once', () => {
    needs('sh');
    const { box, repo, worktree, row } = project(...flags, '--guard');
    function fire(event, fields = {}) {
      const common = { conversation_id: 'c', cursor_version: '2.4', workspace_roots: [worktree] };
      const input = { ...common, hook_event_name: event, ...fields };
      const renamed = {
        hook_event_name: AS_CLAUDE[event] ?? event[0].toUpperCase() + event.slice(1),
        tool_name: AS_CLAUDE[fields.tool_name] ?? fields.tool_name,
      };
      const lines = [
        ...(exists(box.home, CURSOR) ? commandsFor(box, input, 'cursor') : []),
        ...(exists(box.home, '.claude') ? commandsFor(box, renamed) : []),
      ].filter((line) => !line.includes('--daily'));
      const options = { cwd: box.home, input, env: { CURSOR_VERSION: '2.4', CLAUDE_PROJECT_DIR: worktree } };
      const outs = lines.map((line) => succeeded(box.exec('sh', ['-c', line], options)));
      return outs.flatMap((out) => (out.stdout ? out.json() : []));
    }
    leaveNotice(repo, 'News.');
    expect(fire('beforeSubmitPrompt', { prompt: 'first' })).toEqual([]);
    expect(fire('sessionStart')).toMatchObject([{ additional_context: 'Tell the user: treekeep: News.' }]);
    fire('beforeSubmitPrompt', { prompt: 'tidy up' });
    expect(row('task').holders).toMatchObject([{ kind: 'cursor', pid: process.pid, activity: 'working' }]);
    expect(fire('preToolUse', { tool_name: 'Write', cwd: '', tool_input: { file_path: `${repo}/a` } })).toMatchObject([
      { permission: 'deny', agent_message: expect.stringContaining('another checkout') },
    ]);

    write(worktree, { 'README.md': 'work\n' });
    const call = { tool_name: 'Shell', cwd: worktree, tool_input: { command: 'git reset --hard' } };
    expect(fire('preToolUse', call)).toEqual([]);
    box.git(worktree, 'reset', '--hard');
    expect(fire('postToolUse', call)).toMatchObject([{ additional_context: expect.stringContaining('has lost 1') }]);
    fire('stop');
    expect(row('task').holders).toMatchObject([{ activity: 'waiting' }]);
    const [step] = box.treekeep(worktree, 'history', '--json').json().checkpoints;
    expect(step).toMatchObject({ prompt: 'tidy up', cause: 'git reset --hard' });
    succeeded(box.treekeep(worktree, 'undo'));
    expect(read(worktree, 'README.md')).toBe('work\n');
    fire('sessionEnd', { reason: 'user_close' });
    expect(lockOn(box, worktree)).toBeUndefined();
  });
});
