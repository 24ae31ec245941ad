// The running program has two forms: one executable that holds everything, or bundles side by side in a folder.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SYSTEM } from './platform';
import { childProcess } from './spawn';

/** Every program: `hooks/NAME.ts` becomes `dist/NAME.cjs` and `dist/bin/NAME`. */
export const ENTRIES = [
  'pin-worktree',
  'approve-enter',
  'create',
  'remove',
  'prune',
  'checkpoint',
  'guard',
  'treekeep',
] as const;

/** What `install` puts in place beside the programs. */
export const RESOURCES = { skill: 'switch-worktree.md', extension: 'pi.js', launcher: 'launch' } as const;

export const isExecutable = (): boolean => __filename === process.execPath;

export const executableName = (entry: string): string => (process.platform === 'win32' ? `${entry}.exe` : entry);

/** A file in the folder of the running program. Pi's extension is a module, and does not know where it is. */
export const besideSelf = (name: string): string | undefined =>
  typeof __filename === 'string' ? join(dirname(__filename), name) : undefined;

/** A file of `dist/`, as it was when this program was built. */
export function shippedFile(name: string): Buffer {
  if (!isExecutable()) return readFileSync(join(dirname(__filename), name));
  return Buffer.from((require('node:sea') as typeof import('node:sea')).getAsset(name));
}

/** Starts another of our entries, silent and outliving this process. */
export function respawnDetached(entry: string, args: string[]): void {
  // It must not keep the session's folder in use.
  const options = { cwd: SYSTEM.rootFolder, detached: true, stdio: 'ignore', windowsHide: true } as const;
  const child = isExecutable()
    ? childProcess().spawn(process.execPath, args, { ...options, argv0: entry })
    : childProcess().spawn(process.execPath, [join(dirname(__filename), `${entry}.cjs`), ...args], options);
  child.on('error', () => {}).unref();
}
