import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { slashed } from '../../lib/system/paths';
import { gitBin, read, sandbox, succeeded, write } from './sandbox';

export const onWindows = process.platform === 'win32';
export const LIBEXEC = '.local/share/treekeep/libexec';

/** It has loaded a job while ~/loaded exists. ~/refuse makes it fail, in launchd's own words. */
const LAUNCHCTL = `#!/bin/sh
echo "$*" >> "$HOME/../launchctl.log"
case $1:$2 in
  bootout:*) [ -e "$HOME/loaded" ] || { echo 'Could not find service "treekeep.prune" in domain for user gui: 501' >&2; exit 113; } ;;
  bootstrap:*) [ ! -e "$HOME/loaded" ] && [ ! -e "$HOME/refuse" ] || { echo 'Bootstrap failed: 5: Input/output error' >&2; exit 5; } ;;
esac
case $1 in bootout) rm "$HOME/loaded" ;; bootstrap) cp "$3" "$HOME/loaded" ;; esac
`;

const SCHTASKS = `#!/bin/sh
case $1 in /create) cp "$5" "$HOME/task" ;; /query) cat "$HOME/task" ;; /delete) rm "$HOME/task" ;; esac
`;

/** Our lines read the same in sh. For the batch file it takes the script beside that. */
const POWERSHELL = `#!/bin/sh
exec /bin/sh -c "$(printf %s "$3" | sed 's/treekeep\\.cmd/treekeep/')"
`;

/** The files are still this machine's, so their paths must be joined as they are here. */
const disguise = (system) => `Object.defineProperty(process, 'platform', { value: '${system}' });
const path = require('node:path');
path.win32.join = path.resolve;`;

export function writeScripts(dir, scripts) {
  write(dir, scripts);
  for (const name of Object.keys(scripts)) fs.chmodSync(path.join(dir, name), 0o755);
}

export const OTHER_HOOKS = {
  model: 'café',
  hooks: {
    PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'lint' }] }],
    Stop: [{ hooks: [{ type: 'command', command: 'notify' }] }],
  },
};

/**
 * A sandbox whose Claude Code settings hold `content`, and `ok` for a treekeep command that must succeed. With `system`,
 * that command takes this machine for another.
 */
export function installer(content, { system, ...options } = {}) {
  const box = sandbox(options);
  if (content !== undefined) write(box.home, { '.claude/settings.json': content });
  writeScripts(box.bin, { launchctl: LAUNCHCTL });
  if (system === 'win32' && !onWindows) {
    writeScripts(box.bin, { 'schtasks.exe': SCHTASKS, 'pwsh.exe': POWERSHELL });
    fs.symlinkSync(path.join(gitBin, 'git'), path.join(box.bin, 'git.exe'));
    // One PATH for both ways of reading it: Windows takes `//...` for a full path, and ends it at the semicolon.
    Object.assign(box.env, { TEMP: box.env.TMPDIR, PATH: `/${box.bin};:${box.env.PATH}` });
  }
  const preload = path.join(box.root, 'system.cjs');
  if (system) fs.writeFileSync(preload, system === process.platform ? '' : disguise(system));
  const treekeep = (args, more) =>
    system
      ? box.exec(process.execPath, ['--require', preload, box.program('treekeep'), ...args], more)
      : box.run('treekeep', args, more);
  /** Every finding of `doctor` that is not ok, as one line each. */
  const troubles = (more) => {
    const out = treekeep(['doctor', '--json'], more);
    const { ok, findings } = out.json();
    expect(out.code).toBe(ok ? 0 : 1);
    // The agents that are installed beside this machine's Node are on the sandbox's PATH too.
    const own = findings.filter(({ check }) => check !== 'agents');
    return own.filter(({ status }) => status !== 'ok').map((one) => `${one.status} ${one.check}: ${one.message}`);
  };
  const ok = (...args) => succeeded(treekeep(args));
  return { box, ok, treekeep, troubles, settings: path.join(box.home, '.claude/settings.json') };
}

/** The commands of each event, with ours cut down to name and arguments. */
export function commandsIn(file, text = read(file)) {
  const short = ({ command, args = [] }) =>
    [command, ...args].join(' ').replace(/.*\/libexec\/(launch'? )?|\.cjs| --slot=\w+/g, '');
  const events = Object.entries(JSON.parse(text).hooks);
  return Object.fromEntries(events.map(([event, groups]) => [event, groups.flatMap(({ hooks }) => hooks.map(short))]));
}

export const filesUnder = (dir) =>
  fs
    .readdirSync(dir, { recursive: true })
    .filter((name) => !fs.lstatSync(path.join(dir, name)).isDirectory())
    .map(slashed)
    .sort();
