import path from 'node:path';
import { expect, inject } from 'vitest';

/** Runs the compiled `treekeep install` in the sandbox, and returns a function for its commands, which must succeed. */
export function installTreekeep(box, ...flags) {
  const treekeep = (cwd, ...args) => {
    const out = box.exec(path.join(inject('executables'), 'treekeep'), args, { cwd });
    expect(out.code, out.stdout + out.stderr).toBe(0);
    return out;
  };
  treekeep(box.root, 'install', ...flags);
  return treekeep;
}
