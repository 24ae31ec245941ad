// For `node --require`. It writes a line to SYNC_LOG for each sync, rename, deletion and git call, in their order.
const childProcess = require('node:child_process');
const fs = require('node:fs');
const { basename } = require('node:path');

const { openSync, writeSync } = fs;
const log = openSync(process.env.SYNC_LOG, 'a');
const paths = new Map();

function spy(host, name, lineOf) {
  const original = host[name];
  host[name] = (...args) => {
    const result = original(...args);
    const line = lineOf(result, ...args);
    if (line) writeSync(log, `${line}\n`);
    return result;
  };
}

spy(fs, 'openSync', (fd, path) => void paths.set(fd, path));
spy(fs, 'fsyncSync', (_, fd) => `sync ${paths.get(fd)}`);
spy(fs, 'renameSync', (_, from, to) => `rename ${from} ${to}`);
spy(fs, 'unlinkSync', (_, path) => `delete ${path}`);
spy(childProcess, 'spawn', (_, command, args) => `${basename(command, '.exe')} ${args.join(' ')}`);
