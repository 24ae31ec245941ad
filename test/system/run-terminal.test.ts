import { expect, test } from 'vitest';
import { folder } from '../support/folders';
import { exists, write } from '../support/sandbox';
import { onTerminal } from '../support/terminal';

function onRun(script) {
  const made = folder({ parent: true, names: [] });
  const { box, top } = made;
  write(box.home, { 'agent.cjs': script });
  const line = `exec node ${box.program('treekeep')} run task -- node ${box.home}/agent.cjs`;
  return { ...made, terminal: onTerminal(box, line, { cwd: top }) };
}

test.each([
  ['y', false],
  ['', true],
])('the command has the terminal; work is asked about, and after %j it stays: %s', async (answer, stays) => {
  const { space, terminal } = onRun(`
    require('fs').writeFileSync('.env', 'secret');
    console.log('terminal:', process.stdin.isTTY, process.stdout.isTTY ? 'yes' : 'no');
    process.stdin.once('data', (line) => process.exit(Number(line)));`);
  await terminal.shows('yes');
  terminal.type('5\n');
  await terminal.shows('[y/N]');
  terminal.type(`${answer}\n`);
  const { code, screen } = await terminal.ended;
  expect([code, exists(space)]).toEqual([5, stays]);
  expect(screen).toContain('(.env)');
});

test('Ctrl-C reaches the command once, and does not end the run', async () => {
  const { terminal } = onRun(`
    let count = 0;
    process.on('SIGINT', () => console.log('interrupt ' + ++count));
    process.stdin.once('data', () => process.kill(process.ppid, 'SIGUSR2'));
    // Passed on after any second interrupt would have been.
    process.on('SIGUSR2', () => process.exit(count));
    console.log('ready');`);
  await terminal.shows('ready');
  terminal.type('\x03');
  await terminal.shows('interrupt 1');
  terminal.type('\n');
  expect(await terminal.ended).toMatchObject({ code: 1, screen: expect.stringContaining('to the trash') });
});
