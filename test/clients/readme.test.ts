// The README's examples, as they stand there. Its two npm commands are run by test/system/.
import fs from 'node:fs';
import path from 'node:path';
import { expect, inject, test } from 'vitest';
import { exists, read, sandbox, write } from '../support/sandbox';
import { fillsEnded } from '../support/spares';
import { toolEnvironment } from '../support/toolchains';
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

/** What has happened in `~/app` before each example. */
const BEFORE = [
  `cd "$(treekeep create login)"; echo x > dev.db; git commit -qm login --allow-empty; cd ~/app; git merge -q worktree-login
  cd "$(treekeep create search)"; echo more >> README.md; echo ideas > notes.md`,
  'treekeep checkpoint search',
  `echo '{ "name": "app", "version": "1.0.0" }' > package.json; npm install semver@7.8.6; git add -A; git commit -qm semver
  treekeep init --yes; treekeep create first`,
];

test('the examples show what really happens', async () => {
  const { box } = homeWith('treekeep');
  Object.assign(box.env, toolEnvironment(box), { npm_config_unicode: 'false', npm_config_store_dir: undefined });
  const run = (folder, command) => box.sh(box.home, `cd ${folder}; PATH=~/bin:$PATH; exec 2>&1; ${command}`);
  expect(blocks('console')).toHaveLength(BEFORE.length);
  for (const [index, shown] of blocks('console').entries()) {
    run('~/app', BEFORE[index]);
    await fillsEnded(box);
    const played = [...shown.matchAll(/^(~\S*)\$ (.*)/gm)].map(([line, folder, command]) => {
      const output = run(folder, command).replaceAll(box.home, '~');
      return `${line}\n${output && `${output}\n`}`;
    });
    expect(played.join('')).toBe(shown);
  }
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
