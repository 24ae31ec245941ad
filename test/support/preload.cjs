// For `node --require`. It counts the steps by which a program changes something, and strikes before step STRIKE_AT:
// with SIGKILL, or as STRIKE says, by stopping the program, or by failing that step with an error code.
// STRIKE_ONLY counts only the steps that match it. SIGUSR2 kills the program and its children, as a container's end does.
const childProcess = require('node:child_process');
const fs = require('node:fs');
const { basename, sep } = require('node:path');

const { STRIKE = 'SIGKILL', STRIKE_AT, STRIKE_ONLY = '', STRIKE_REPORT, TMPDIR } = process.env;
const { writeFileSync, lstatSync } = fs;
/** Killing there leaves what killing at the next step leaves. */
const SILENT = /\/(mutexes|ref-updates)(\/|$)|log\.jsonl$/;
const CHANGING_GIT =
  / (update-ref|worktree|reset|read-tree|checkout|checkout-index|sparse-checkout|submodule|commit-tree|symbolic-ref HEAD|config --file \S+ core) /;
const children = new Set();
const steps = [];
let depth = 0;

function report() {
  if (STRIKE_REPORT) writeFileSync(STRIKE_REPORT, JSON.stringify({ steps, children: [...children] }));
}

function step(name, beforeStrike) {
  if (!new RegExp(STRIKE_ONLY).test(name) || steps.push(name) !== Number(STRIKE_AT)) return;
  beforeStrike?.();
  report();
  if (!STRIKE.startsWith('SIG')) throw Object.assign(new Error(`${STRIKE}: ${name}`), { code: STRIKE });
  process.kill(process.pid, STRIKE);
}

const exists = (path) => !!lstatSync(path, { throwIfNoEntry: false });
const slashed = (path) => String(path).replaceAll(sep, '/');
const always = () => true;
const CHANGES = {
  mkdirSync: (path) => !exists(path),
  rmdirSync: (path) => exists(path) && lstatSync(path).isDirectory() && fs.readdirSync(path).length === 0,
  unlinkSync: exists,
  writeFileSync: (path) => !String(path).endsWith('.tmp'),
  appendFileSync: always,
  truncateSync: always,
  renameSync: always,
  linkSync: always,
  symlinkSync: always,
  copyFileSync: always,
};

for (const [name, changes] of Object.entries(CHANGES)) {
  const original = fs[name];
  fs[name] = (path, ...rest) => {
    try {
      if (depth++ === 0 && !SILENT.test(slashed(path)) && !String(path).startsWith(TMPDIR) && changes(path)) {
        step(`${name} ${slashed(path)}`);
        if (name === 'writeFileSync') step(`opened ${slashed(path)}`, () => writeFileSync(path, '', rest[1]));
      }
      return original(path, ...rest);
    } finally {
      depth--;
    }
  };
}

const { spawn } = childProcess;
childProcess.spawn = (file, args, options) => {
  const command = basename(file, '.exe');
  const line = `${command} ${args.join(' ').replace(/-c \S+ /g, '')} `;
  if (command !== 'git' || CHANGING_GIT.test(line)) step(line);
  // The filling of a spare is a program by itself, which is not struck along with this one.
  if (line.includes(' --fill-spare='))
    return spawn(file, args, { ...options, env: { ...process.env, NODE_OPTIONS: '' } });
  const child = spawn(file, args, options);
  children.add(child.pid);
  return child.on('exit', () => children.delete(child.pid));
};

process.on('exit', report).on('SIGUSR2', () => {
  report();
  for (const pid of children) process.kill(-pid, 'SIGKILL');
  process.kill(process.pid, 'SIGKILL');
});
