import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { inject } from 'vitest';
import { exists } from './sandbox';

/** This project as a new user clones it: the files as they are now, fresh bundles, and nothing installed. */
export function freshClone(box) {
  const dir = path.join(box.root, 'a clone');
  const names = execFileSync('git', ['ls-files', '-coz', '--exclude-standard'], { encoding: 'utf8' }).split('\0');
  for (const name of names) if (name && exists(name)) fs.cpSync(name, path.join(dir, name));
  fs.cpSync(inject('bundles'), path.join(dir, 'dist'), { recursive: true });
  box.sh(dir, 'git init -q && git add -A && git commit -qm all');
  return dir;
}
