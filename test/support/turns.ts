// A session in a main checkout, played through the hook as an agent calls it directly.
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT } from './blunders';
import { sandbox, succeeded } from './sandbox';

export const LINES = Array.from({ length: 40 }, (_, n) => `line ${n + 1}\n`).join('');

export function inMain({ files = {}, box = sandbox() } = {}) {
  const ignored = `${PROJECT['.gitignore']}*.log\nout/\n*.db-*\n`;
  const repo = box.repo('repo', { files: { ...PROJECT, '.gitignore': ignored, a: LINES, b: LINES, ...files } });
  const sessionAs = (session_id) => {
    const fire = (hook_event_name, fields) =>
      succeeded(box.hook('checkpoint', { session_id, cwd: repo, hook_event_name, ...fields })).stdout;
    const call = (tool_name, tool_input, act) => {
      fire('PreToolUse', { tool_name, tool_input });
      act();
      const answer = fire('PostToolUse', { tool_name, tool_input });
      return answer && JSON.parse(answer).hookSpecificOutput.additionalContext;
    };
    return {
      fire,
      call,
      prompt: (prompt = 'go on') => fire('UserPromptSubmit', { prompt }),
      /** Both give what the model is told. */
      bash: (command) => call('Bash', { command }, () => box.sh(repo, command)),
      write(name, content, meanwhile = () => {}) {
        const file_path = path.join(repo, name);
        fs.mkdirSync(path.dirname(file_path), { recursive: true });
        return call('Write', { file_path }, () => [fs.writeFileSync(file_path, content), meanwhile()]);
      },
    };
  };
  const run = (...args) => box.treekeep(repo, ...args);
  return {
    box,
    repo,
    ...sessionAs('one'),
    sessionAs,
    run,
    sh: (script) => box.sh(repo, script),
    tk: (command, ...args) => succeeded(run(command, '--json', ...args)).json(),
    /** Runs the treekeep command at the end of a line. */
    obey: (text) => run(.../treekeep ((?:undo|show) [^\n]*)\n?$/.exec(text)[1].split(' ')),
  };
}
