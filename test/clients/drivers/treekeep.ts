import path from 'node:path';
import { inject } from 'vitest';
import { succeeded } from '../../support/sandbox';

/** Runs the compiled `treekeep install` in the sandbox, and returns a function for its commands, which must succeed. */
export function installTreekeep(box, ...flags) {
  const treekeep = (cwd, ...args) => succeeded(box.exec(path.join(inject('executables'), 'treekeep'), args, { cwd }));
  treekeep(box.root, 'install', ...flags);
  return treekeep;
}
