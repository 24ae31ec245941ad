import fs from 'node:fs';
import path from 'node:path';
import { read, sandbox, succeeded, write } from './sandbox';

export const OTHER_HOOKS = {
  model: 'café',
  hooks: {
    PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'lint' }] }],
    Stop: [{ hooks: [{ type: 'command', command: 'notify' }] }],
  },
};

/** A sandbox whose Claude Code settings hold `content`, and `ok` for a treekeep command that must succeed. */
export function installer(content, options) {
  const box = sandbox(options);
  if (content !== undefined) write(box.home, { '.claude/settings.json': content });
  const ok = (...args) => succeeded(box.treekeep(box.root, ...args));
  return { box, ok, settings: path.join(box.home, '.claude/settings.json') };
}

/** The commands of each event, with ours cut down to name and arguments. */
export function commandsIn(file, text = read(file)) {
  const short = ({ command }) => command.replace(/.*\/libexec\/launch'? | --slot=\w+/g, '');
  const events = Object.entries(JSON.parse(text).hooks);
  return Object.fromEntries(events.map(([event, groups]) => [event, groups.flatMap(({ hooks }) => hooks.map(short))]));
}

export const filesUnder = (dir) =>
  fs
    .readdirSync(dir, { recursive: true })
    .filter((name) => !fs.lstatSync(path.join(dir, name)).isDirectory())
    .sort();
