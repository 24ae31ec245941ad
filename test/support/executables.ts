import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Provides `executables`: the folder of ours, compiled from the source as it is now. */
export default function setup(project) {
  const dist = mkdtempSync(join(tmpdir(), 'treekeep-compiled-'));
  const cwd = join(import.meta.dirname, '../..');
  execFileSync('npm', ['run', 'compile', '--', dist], { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
  project.provide('executables', join(dist, 'bin'));
  return () => rmSync(dist, { recursive: true, force: true });
}
