// The running program has two forms: one executable that holds everything, or bundles side by side in a folder.
import { readFileSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { dirname, join } from 'node:path';
import { dataHome } from './environment';
import { orElse } from './errors';
import { exists } from './files';
import { SYSTEM } from './platform';
import { childProcess } from './spawn';

/** What `install` puts in place beside the programs. */
export const RESOURCES = {
  skill: 'switch-worktree.md',
  extension: 'pi.js',
  plugin: 'opencode.js',
  launcher: 'launch',
} as const;

export const isExecutable = (): boolean => __filename === process.execPath;

export const executableName = (entry: string): string => (process.platform === 'win32' ? `${entry}.exe` : entry);

/** A file in the folder of the running program. */
export const besideSelf = (name: string): string => join(dirname(__filename), name);

/** Where `install` puts the programs. It is not `bin`, since names like `create` do not belong on anyone's PATH. */
export const programsDir = (): string => join(dataHome(), 'libexec');

/** A file of `dist/`, as it was when this program was built. */
export function shippedFile(name: string): Buffer {
  if (!isExecutable()) return readFileSync(besideSelf(name));
  return Buffer.from((require('node:sea') as typeof import('node:sea')).getAsset(name));
}

/** How to start an entry. An agent's extension has no programs beside it, and under Bun `execPath` is not a Node. */
function startOf(entry: string): { file: string; words: string[]; argv0?: string } {
  if (isExecutable()) return { file: process.execPath, words: [], argv0: entry };
  const launcher = join(programsDir(), RESOURCES.launcher);
  if (process.versions.bun && exists(launcher)) return { file: launcher, words: [entry] };
  const script = [besideSelf(`${entry}.cjs`), join(programsDir(), `${entry}.cjs`)].find(exists);
  if (script) return { file: process.versions.bun ? 'node' : process.execPath, words: [script] };
  return { file: join(programsDir(), executableName(entry)), words: [] };
}

/** Starts another of our entries, silent and outliving this process. With `isIdle` it gives way to all other work. */
export function respawnDetached(entry: string, args: string[], { isIdle = false } = {}): void {
  const { file, words, argv0 } = startOf(entry);
  // It must not keep the session's folder in use.
  const options = { cwd: SYSTEM.rootFolder, detached: true, stdio: 'ignore', windowsHide: true, argv0 } as const;
  const child = childProcess().spawn(file, [...words, ...args], options);
  const { pid } = child;
  if (isIdle && pid) orElse(() => setPriority(pid, constants.priority.PRIORITY_LOW));
  child.on('error', () => {}).unref();
}
