import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { vi } from 'vitest';
import { exists, read } from '../../support/sandbox';

// The shell outlives the program, so that its last screen can still be read.
const SHELL = '"$@"; echo $? > "$0.tmp"; mv "$0.tmp" "$0"; exec cat';
// Clients take keys that follow each other closely for a paste, and ignore them in a dialog that has just opened.
const KEY_GAP_MS = 400;

/** Runs `command` in a tmux server of its own, which is started through the prefix `enter`. */
export function openTerminal(box, enter, command, { cwd, env }) {
  const dir = fs.mkdtempSync(path.join(box.root, 'tmux-'));
  const status = path.join(dir, 'status');
  const base = ['tmux', '-u', '-S', path.join(dir, 'socket'), '-f', '/dev/null'];
  const run = ([program, ...args]) => {
    const out = box.exec(program, args, { cwd: box.root, env });
    if (out.code !== 0) throw new Error(`${program} failed: ${out.stderr}`);
    return out.stdout;
  };
  const tmux = (...args) => run([...base, ...args]);
  const screen = () => tmux('capture-pane', '-p', '-J', '-S', '-200').replace(/ +$/gm, '').replace(/\n+/g, '\n');
  const until = (what, test) =>
    vi.waitFor(
      () => {
        if (!test()) throw new Error(`Waited in vain for ${what}. The screen:\n${screen()}`);
      },
      { timeout: 60_000, interval: 200 },
    );

  const session = ['new-session', '-d', '-x', '200', '-y', '60', '-c', cwd];
  run([...enter, ...base, ...session, 'sh', '-c', SHELL, status, ...command]);

  const terminal = {
    screen,
    /** Waits for a text or a pattern, and returns the screen. */
    async waitFor(wanted) {
      await until(wanted, () => (typeof wanted === 'string' ? screen().includes(wanted) : wanted.test(screen())));
      return screen();
    },
    /** Presses keys by their tmux names: `Down`, `Enter`, `C-c`. */
    async press(...keys) {
      for (const key of keys) {
        await sleep(KEY_GAP_MS);
        tmux('send-keys', key);
      }
    },
    /** Types a line and submits it. */
    async type(line) {
      await sleep(KEY_GAP_MS);
      tmux('send-keys', '-l', '--', line);
      await terminal.waitFor(line);
      await terminal.press('Enter');
    },
    /** Waits for the program's end, and returns its exit code. */
    async exited() {
      await until('the end of the program', () => exists(status));
      return Number(read(status));
    },
  };
  return terminal;
}
