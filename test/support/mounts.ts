import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { sandbox } from './sandbox';

/** Linux only. A sandbox whose commands all run in a mount namespace of its own, which ends with the test. */
export async function mountingSandbox() {
  const box = sandbox();
  const asUser = process.getuid() !== 0;
  const keeper = spawn('unshare', [asUser ? '-rm' : '-m', 'sh', '-c', 'echo; exec cat'], { env: box.env });
  onTestFinished(() => keeper.kill('SIGKILL') && once(keeper, 'exit'));
  await once(keeper.stdout, 'data');
  const enter = ['-t', String(keeper.pid), ...(asUser ? ['-U', '--preserve-credentials'] : []), '-m'];
  const { exec } = box;
  box.exec = (command, args, { cwd = box.root, ...options } = {}) =>
    exec('nsenter', [...enter, 'env', '-C', cwd, command, ...args], options);
  return Object.assign(box, {
    /** Puts a folder, with what is in it, on a disk of its own. */
    ownDisk(name, size) {
      const dir = path.join(box.root, name);
      fs.mkdirSync(dir, { recursive: true });
      box.sh(dir, `mount -t tmpfs -o size=${size} tmpfs "$PWD"; cp -a . ${dir}`);
      return dir;
    },
  });
}
