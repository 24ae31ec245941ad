import { spawn } from 'node:child_process';
import { onTestFinished, vi } from 'vitest';

/** Runs a shell line on a real terminal, through util-linux's `script`. */
export function onTerminal(box, line, { cwd = box.root, env = {} } = {}) {
  const child = spawn('script', ['-qec', line, '/dev/null'], { cwd, env: { ...box.env, TERM: 'xterm', ...env } });
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text;
  });
  onTestFinished(() => child.kill('SIGKILL'));
  return {
    type: (keys) => child.stdin.write(keys),
    shows: (text) =>
      vi.waitFor(() => {
        if (!screen.includes(text)) throw new Error(`no ${JSON.stringify(text)} in ${JSON.stringify(screen)}`);
      }, 30_000),
    ended: new Promise((resolve) => child.on('close', (code) => resolve({ code, screen }))),
  };
}
