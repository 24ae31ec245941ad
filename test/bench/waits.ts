// What a session waits for, through the commands that `install` registers.
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { sleepNow } from '../../lib/system/time';
import { commandsFor, inBackground, sessionIn } from '../support/registered';
import { payload, sandbox, succeeded, write } from '../support/sandbox';
import { largeRepo } from './fixtures';
import { compare } from './measure';
import { program, report } from './report';

const CALL = { tool_name: 'Bash', tool_input: { command: 'npm test 2>&1 | tee out.log && git add -A' } };
const EVENTS = {
  'a prompt': ['user-prompt-submit.after-resume'],
  'before a command': ['pre-tool-use.bash', CALL],
  'after a command': ['pre-tool-use.bash', { ...CALL, hook_event_name: 'PostToolUse' }],
  'a stop': ['stop'],
};

/** As the client does, it starts an event's commands together, and waits for them all. */
const TOGETHER = 'for line; do sh -c "$line" < "$0" & done; wait';

function waitOf(box, side, rounds) {
  // The model would be thinking meanwhile.
  const settled = (round) => {
    while (inBackground(box).length > 0) sleepNow(5);
    return round;
  };
  const ours = { ...side, check: ({ stdout, stderr }) => expect(stdout + stderr).toBe('') };
  const baseline = { command: [process.execPath, '-e', '0'] };
  return settled(compare(box, { ours: () => settled(ours), baseline: () => settled(baseline), rounds }));
}

function waitFor(flags, inWorkspace, [recorded, fields], pick = (commands) => commands, files = 0) {
  const box = sandbox();
  const repo = files > 0 ? largeRepo(box, { files }) : box.repo();
  const treekeep = (...args) => succeeded(box.exec(program('treekeep'), args, { cwd: repo })).stdout.trim();
  treekeep('install', ...flags);
  const cwd = inWorkspace ? treekeep('create', 'demo') : repo;
  sessionIn(box, cwd).start();
  const input = payload(recorded, { cwd, session_id: 'one', ...fields });
  write(box.root, { 'input.json': input });
  const commands = pick(commandsFor(box, input));
  expect(commands.length).toBeGreaterThan(0);
  const [only] = commands;
  const ours = {
    command: [
      'sh',
      '-c',
      ...(commands.length > 1 ? [TOGETHER, path.join(box.root, 'input.json'), ...commands] : [only]),
    ],
    cwd,
    input,
    env: { CLAUDE_PID: String(process.pid), CLAUDE_CODE_SESSION_ATTENDED: '1', CLAUDE_PROJECT_DIR: cwd },
  };
  return waitOf(box, ours, files > 0 ? 21 : 61);
}

const GEMINI_CALL = { ...CALL, tool_name: 'run_shell_command' };
const OTHER_EVENTS = [
  ['copilot', 'a prompt', 'UserPromptSubmit', { prompt: 'go on' }],
  ['copilot', 'before a command', 'PreToolUse', CALL],
  ['copilot', 'after a command', 'PostToolUse', CALL],
  ['gemini', 'a prompt', 'BeforeAgent', { prompt: 'go on' }],
  ['gemini', 'before a command', 'BeforeTool', GEMINI_CALL],
  ['gemini', 'after a command', 'AfterTool', GEMINI_CALL],
];

/** Both run each command in bash. Copilot CLI runs those of an event one after the other. */
function waitInOther(agent, inWorkspace, event, fields) {
  const box = sandbox();
  const repo = box.repo();
  const treekeep = (...args) => succeeded(box.exec(program('treekeep'), args, { cwd: repo })).stdout.trim();
  treekeep('install', '--only', agent);
  const cwd = inWorkspace ? treekeep('create', 'demo') : repo;
  const session = sessionIn(box, cwd, { agent });
  session.start();
  session.fire(event, fields);
  const input = { session_id: 'one', cwd, hook_event_name: event, ...fields };
  write(box.root, { 'input.json': input });
  // The timer stands between this process, which plays the agent, and the commands.
  const lines = commandsFor(box, input, agent).map((line) => line.replace('$PPID', process.pid));
  const each = `for line; do bash -c "$line" < "$0" ${agent === 'gemini' ? '&' : ';'} done; wait`;
  const words = lines.length > 1 ? ['sh', '-c', each, path.join(box.root, 'input.json')] : ['bash', '--norc', '-c'];
  return waitOf(box, { command: [...words, ...lines], cwd, input }, 61);
}

describe('waits', () => {
  test.each(OTHER_EVENTS)('in %s, %s', (agent, name, event, fields) => {
    for (const inWorkspace of [false, true]) {
      const where = inWorkspace ? 'a workspace' : 'a main checkout';
      report(`${agent}: ${name}, in ${where}`, '`node -e 0`', 0.3, waitInOther(agent, inWorkspace, event, fields));
    }
  });

  test.each(Object.entries(EVENTS))('in a main checkout, %s', (name, event) => {
    report(`${name}, in a main checkout, guard installed`, '`node -e 0`', 0.3, waitFor(['--guard'], false, event));
  });

  test.each(Object.entries(EVENTS))('with 100,000 files, %s', (name, event) => {
    report(
      `${name}, in a main checkout of 100,000 files`,
      '`node -e 0`',
      0.3,
      waitFor([], false, event, undefined, 100_000),
    );
  });

  test.each(Object.entries(EVENTS))('in a workspace, %s', (name, event) => {
    report(`${name}, in a workspace, checkpoints on`, '`node -e 0`', 0.4, waitFor([], true, event));
  });

  test('the guard where it has work', () => {
    const guardOnly = (commands) => commands.filter((command) => command.includes(' guard '));
    const measured = waitFor(['--guard'], true, EVENTS['before a command'], guardOnly);
    report('the guard in a workspace, through the launcher', '`node -e 0`', 1.25, measured);
  });

  test('a risky command', () => {
    const event = ['pre-tool-use.bash', { tool_input: { command: 'git reset --hard' } }];
    report('before `git reset --hard`, in a workspace', '`node -e 0`', undefined, waitFor([], true, event));
  });
});
