import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isRunning } from '../../lib/system/process';
import { needs } from '../support/capabilities';
import { exists, sandbox } from '../support/sandbox';

test('a sandbox ends what still runs in it, and nothing else', () => {
  needs('proc');
  // These run last to first, so the check sees the end of the sandbox.
  onTestFinished(() => void outsider.kill());
  onTestFinished(async () => {
    await vi.waitFor(() => expect(isRunning({ pid })).toBe(false), 30_000);
    expect([exists(box.root), isRunning({ pid: outsider.pid })]).toEqual([false, true]);
  });
  const box = sandbox();
  const env = { PATH: box.env.PATH, HOME: `${box.root}-other/home`, OTHER_HOME: box.home };
  const outsider = spawn('sleep', ['600'], { stdio: 'ignore', env });
  const writer = 'for n in $(seq 5000); do mkdir -p "$HOME/$n"; done; sleep 600';
  const pid = Number(box.sh(box.root, `(${writer}) </dev/null >/dev/null 2>&1 & echo $!`));
  expect(isRunning({ pid })).toBe(true);
});
