// The README's examples, as they stand there. Its two npm commands are run by test/system/.
import fs from 'node:fs';
import path from 'node:path';
import { expect, inject, test } from 'vitest';
import { exists, read, sandbox, write } from '../support/sandbox';
import { bash, claudeCode } from './drivers/claude';

const blocks = (language) =>
  read('README.md')
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split('```')[0]);
const block = (language) => blocks(language)[0];

/** A home with a repository, and one executable copied to `~/bin`. */
function homeWith(name) {
  const box = sandbox();
  fs.mkdirSync(path.join(box.home, 'bin'));
  fs.copyFileSync(path.join(inject('executables'), name), path.join(box.home, 'bin', name));
  return { box, app: box.repo('home/app') };
}

test('the examples show what really happens', () => {
  const { box } = homeWith('treekeep');
  const shown = blocks('console').join('');
  const played = [...shown.matchAll(/^(~\S*)\$ (.*)/gm)].map(([line, folder, command]) => {
    const output = box.sh(box.home, `cd ${folder}; PATH=~/bin:$PATH; exec 2>&1; ${command}`).replaceAll(box.home, '~');
    return `${line}\n${output && `${output}\n`}`;
  });
  expect(played.join('')).toBe(shown);
});

test('the snippet for one hook alone saves a worktree from the client', async () => {
  const { box, app } = homeWith('pin-worktree');
  write(box.home, { '.claude/settings.json': block('json') });
  const session = await (await claudeCode(box)).open(app, { args: ['--worktree', 'demo'] });
  await session.play([bash('echo secret > .env')]);
  await session.type('/exit');
  await session.exited();
  expect(read(app, '.claude/worktrees/demo/.env')).toBe('secret\n');
});

test('the cron line prunes', () => {
  const { box, app } = homeWith('prune');
  const worktree = box.treekeep(app, 'create', 'idle').stdout.trim();
  box.configure({ pruneAfterDays: 0 });
  expect(exists(worktree)).toBe(true);
  expect(box.sh(box.home, block('cron').split(' ').slice(5).join(' '))).toBe('');
  expect(exists(worktree)).toBe(false);
});
