// An agent's session, played through the very commands that `install` has registered.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { needs } from './capabilities';
import { processesWith } from './processes';
import { exists, read, succeeded } from './sandbox';
import { until } from './strike';

const FILES = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  copilot: '.copilot/hooks/treekeep.json',
  gemini: '.gemini/settings.json',
  cursor: '.cursor/hooks.json',
};

/** The commands for an event, as the client would pick them. */
export function commandsFor(box, { hook_event_name: event, tool_name: tool }, agent = 'claude') {
  needs('sh');
  const groups = JSON.parse(read(box.home, FILES[agent])).hooks[event] ?? [];
  const fitting = groups.filter(({ matcher }) => !matcher || new RegExp(`^(${matcher})$`).test(tool));
  return fitting.flatMap((group) => (group.hooks ?? [group]).map(({ command }) => command));
}

/** The processes that the launcher has left in the background. */
export function inBackground(box) {
  const programs = `${box.home}/.local/share/treekeep/libexec/`;
  return processesWith('cmdline', (line) => line.includes(programs) && line.includes('--slot='));
}

/** `treekeep install` must have run in the sandbox. The daily prune is left out. */
export function sessionIn(box, launch, { agent = 'claude', pid = process.pid, id = 'one', env } = {}) {
  const session = {
    cwd: launch,
    /** Runs an event's hooks, which must succeed in silence on stderr, and gives their answers. */
    fire(event, fields = {}) {
      const input = { session_id: id, cwd: session.cwd, hook_event_name: event, ...fields };
      const own = { CLAUDE_PID: String(pid), CLAUDE_PROJECT_DIR: launch, CLAUDE_CODE_SESSION_ATTENDED: '1' };
      const folder = agent === 'claude' ? input.cwd : launch;
      const options = {
        cwd: exists(folder) ? folder : box.home,
        input,
        env: { ...(agent === 'claude' && own), ...env },
      };
      return commandsFor(box, input, agent).flatMap((command) => {
        if (command.includes('--daily')) return [];
        const out = succeeded(box.exec('sh', ['-c', command], options));
        expect(out.stderr).toBe('');
        return out.stdout ? out.json() : [];
      });
    },
    start: () => session.fire('SessionStart', { source: 'startup' }),
    prompt: (prompt = 'go on') => session.fire('UserPromptSubmit', { prompt }),
    stop: () => session.fire('Stop'),
    end: () => session.fire('SessionEnd', { reason: 'other' }),
    /** Runs a command between its two events, and gives what the model is told. */
    bash(command) {
      const call = { tool_name: 'Bash', tool_input: { command } };
      const before = session.fire('PreToolUse', call);
      const denial = before.find((answer) => answer.hookSpecificOutput?.permissionDecision);
      if (denial) return denial.hookSpecificOutput.permissionDecisionReason;
      const { code } = box.exec('bash', ['-c', command], { cwd: session.cwd });
      const after = session.fire(code === 0 || agent === 'codex' ? 'PostToolUse' : 'PostToolUseFailure', call);
      return after.map((answer) => answer.hookSpecificOutput?.additionalContext ?? answer.systemMessage).join('\n');
    },
    write(name, content) {
      const call = { tool_name: 'Write', tool_input: { file_path: path.resolve(session.cwd, name), content } };
      session.fire('PreToolUse', call);
      fs.writeFileSync(call.tool_input.file_path, content);
      session.fire('PostToolUse', call);
    },
    /** Waits for the background. */
    settled: () => until(() => inBackground(box).length === 0),
  };
  return session;
}
