// On Windows one file has many names. These functions bring a path to the one that Node gives.
import { tmpdir } from 'node:os';
import { realPath, samePath } from './paths';

/** A drive as Git Bash, Cygwin and WSL spell it, and as Windows does with or without the prefix of a long path. */
const DRIVE = /^(?:\/(?:mnt\/|(?:proc\/)?cygdrive\/)?([a-z])|(?:[/\\]{2}[?.][/\\])?([a-z]):)(?:[/\\]|$)/i;
const SHARE = /^[/\\]{2}(?:[?.][/\\]UNC[/\\])?(?=[^/\\])/i;

/** Respells a path that starts at a drive or a share. Dots stay, and so does any other path. */
export function nativePath(path: string, platform = process.platform): string {
  if (platform !== 'win32') return path;
  const [root, shells, own] = DRIVE.exec(path) ?? SHARE.exec(path) ?? [];
  if (!root) return path;
  const drive = shells ?? own;
  return (drive ? `${drive.toUpperCase()}:\\` : '\\\\') + path.slice(root.length).replaceAll('/', '\\');
}

/** As `nativePath`, for a path in a shell command: Git Bash mounts the user's temp folder at /tmp. */
export function shellPath(path: string, platform = process.platform, temp = tmpdir): string {
  const isTemp = platform === 'win32' && /^\/tmp([/\\]|$)/.test(path);
  return nativePath(isTemp ? temp() + path.slice('/tmp'.length) : path, platform);
}

/** What a short name such as `RUNNER~1` stands for, or the root of a drive that `subst` or `net use` has made. */
export function aliasTarget(path: string): string | undefined {
  if (process.platform !== 'win32' || !/^.:\\$|~\d[^\\]*$/.test(path)) return undefined;
  const real = realPath(path);
  return samePath(real, path) ? undefined : real;
}
