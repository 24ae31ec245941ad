// The programs and the environment of a sandbox, on each system.
import fs from 'node:fs';
import path from 'node:path';
import { onPath } from '../../lib/system/paths';

const isWindows = process.platform === 'win32';
const folderOf = (name) => [onPath(name) ?? []].flat().map((file) => path.dirname(file));

/** The git under test: the first on PATH, or the one in `TREEKEEP_TEST_GIT_BIN`. */
export const gitBin = process.env.TREEKEEP_TEST_GIT_BIN ?? folderOf('git')[0];

/** Where `sh` and the usual tools are. Git for Windows brings them, but leaves them off PATH. */
const TOOLS = isWindows
  ? ['../usr/bin', '../../usr/bin'].map((up) => path.join(gitBin, up)).filter(fs.existsSync)
  : ['env', 'sh', 'sed'].flatMap(folderOf);

const CRONTAB = `#!/bin/sh
if [ "$1" = -l ]; then cat "$HOME/crontab" 2>/dev/null || { echo "no crontab for user" >&2; exit 1; }
elif [ "$1" = -r ]; then rm "$HOME/crontab"
else cat "\${1:--}" > "$HOME/crontab"; fi
`;

/** Writes the program `name`, which runs JavaScript, in the form that this system starts. */
export function nodeProgram(dir, name, source) {
  const script = path.join(dir, `${name}-script.cjs`);
  fs.mkdirSync(dir, { recursive: true });
  fs.writeFileSync(script, source);
  const line = `"${process.execPath}" "${script}"`;
  const file = path.join(dir, isWindows ? `${name}.cmd` : name);
  fs.writeFileSync(file, isWindows ? `@${line} %*\r\n` : `#!/bin/sh\nexec ${line} "$@"\n`, { mode: 0o755 });
  return file;
}

/** `launchctl` and `schtasks` succeed, and add each call's arguments to ~/NAME.calls as a line of JSON. */
export function writeSchedulers(bin) {
  for (const name of ['launchctl', 'schtasks']) {
    const call = "JSON.stringify(process.argv.slice(2)) + '\\n'";
    nodeProgram(bin, name, `require('fs').appendFileSync(process.env.HOME + '/${name}.calls', ${call});`);
  }
  fs.writeFileSync(path.join(bin, 'crontab'), CRONTAB, { mode: 0o755 });
}

/** Git for Windows sets these otherwise for the whole machine. */
export const GIT_DEFAULTS = isWindows ? '[core]\nautocrlf = false\nsymlinks = true\n' : '';

export function environmentOf({ home, bin, temp }) {
  const folders = [bin, gitBin, path.dirname(process.execPath), ...TOOLS];
  const env = { HOME: home, TMPDIR: temp, LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };
  if (!isWindows) return { ...env, PATH: folders.join(':') };
  const { SystemRoot, ComSpec, PATHEXT } = process.env;
  const drive = path.parse(home).root.slice(0, -1);
  // Node gives a child the real profile and temp folder unless they are set.
  const profile = { USERPROFILE: home, HOMEDRIVE: drive, HOMEPATH: home.slice(drive.length), TEMP: temp, TMP: temp };
  const data = { APPDATA: path.join(home, 'AppData/Roaming'), LOCALAPPDATA: path.join(home, 'AppData/Local') };
  // System32 itself stays off PATH, as the real schtasks is there.
  const PATH = [...folders, path.join(SystemRoot, 'System32/WindowsPowerShell/v1.0')].join(';');
  return { ...env, ...profile, ...data, PATH, SystemRoot, ComSpec, PATHEXT, MSYS: 'winsymlinks:nativestrict' };
}

/** `text` with forward slashes in each path below `root`. A shell would take a backslash for an escape. */
export function forShell(text, root) {
  if (!isWindows) return text;
  const [first, ...rest] = text.split(root);
  return (
    first + rest.map((after) => root.concat(after).replace(/^[^\s'"]*/, (one) => one.replaceAll('\\', '/'))).join('')
  );
}
