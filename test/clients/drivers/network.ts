import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { endProcesses } from '../../support/processes';

// Keeps the namespace alive, and hands out a socket that listens inside it.
const KEEPER = `
if (Object.keys(require('os').networkInterfaces()).length > 0) throw new Error('the namespace is not empty');
require('child_process').execFileSync('ip', ['link', 'set', 'lo', 'up']);
const server = require('net').createServer().listen(0, '127.0.0.1', () => {
  process.send(server.address().port, server, () => server.close());
});
process.on('disconnect', process.exit);
`;

/**
 * A network namespace that has only loopback, where `handler` answers HTTP from the test's own process.
 * `enter` is the command prefix that runs a program in it. There is no fallback to the host's network.
 */
export async function isolatedNetwork(handler) {
  const isRoot = process.getuid() === 0;
  const keeper = spawn('unshare', ['--net', ...(isRoot ? [] : ['--map-root-user']), process.execPath, '-e', KEEPER], {
    env: { PATH: '/usr/bin:/bin:/usr/sbin:/sbin' },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const failed = text(keeper.stderr).then((cause) => {
    throw new Error(`Client tests need Linux, unshare and ip to make a network namespace: ${cause}`);
  });
  const [port, socket] = await Promise.race([once(keeper, 'message'), failed]);
  // The keeper answers only from a namespace that was empty, so whatever runs in it was started by this test.
  const namespace = fs.readlinkSync(`/proc/${keeper.pid}/ns/net`);
  const server = http.createServer(handler);
  onTestFinished(() => {
    server.close().closeAllConnections();
    endProcesses((proc) => fs.readlinkSync(`${proc}/ns/net`) === namespace);
  });
  await once(server.listen(socket), 'listening');
  return {
    url: `http://127.0.0.1:${port}`,
    enter: ['nsenter', `--target=${keeper.pid}`, '--net', ...(isRoot ? [] : ['--user', '--preserve-credentials'])],
  };
}
