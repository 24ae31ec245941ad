import { expect, test } from 'vitest';
import { bash, piWithExtension, worktree, writeFile } from '../support/pi';
import { exists, read, write } from '../support/sandbox';

test('the screen shows every state, and enters, exits and prunes', async () => {
  const { box, repo, client, held } = await piWithExtension();
  box.configure({ pruneAfterDays: 0 });
  const create = (name) => box.treekeep(repo, 'create', name, '--json').json().path;
  const [ahead, dirty, merged, stale] = ['a-ahead', 'b-dirty', 'c-merged', 'd-stale'].map(create);
  box.commit(ahead, { a: '' });
  write(dirty, { draft: 'text' });
  box.commit(merged, { c: '' });
  box.git(repo, 'merge', 'worktree-c-merged');
  const dead = box.agent();
  await dead.end();
  write(repo, { '.git/worktrees/d-stale/locked': `claude session d-stale (pid ${dead.pid})` });
  const other = held('e-held');

  const session = await client.open(repo);
  await session.type('/worktree');
  const first = await session.waitFor('q close');
  expect(first).toContain('5 worktrees: 1 dirty, 1 ahead, 1 merged, 1 in use');
  expect(first).toMatch(/> a-ahead +1 ahead\n +b-dirty +dirty\n +c-merged +merged\n +d-stale +stale lock\n/);
  expect(first).toContain(`held by claude (pid ${other.pid}, waiting)\npath: ${ahead}\nbase: main`);
  expect(first).toContain('Not guarded: Pi is in no worktree');
  for (const [key, path] of Object.entries({ G: other.path, k: stale, Up: merged, g: ahead, Down: dirty })) {
    await session.press(key);
    await session.waitFor(`path: ${path}`);
  }
  await session.press('Enter');
  await session.waitFor(/state: holds-work[\s\S]*draft/);
  await session.press('Escape', 'e');
  await session.waitFor('worktree: b-dirty');
  await session.type('!echo "at $PWD"');
  await session.waitFor(`at ${dirty}`);

  await session.type('/worktree');
  expect(await session.waitFor(/> b-dirty +current +dirty/)).toContain('Not guarded: what programs write');
  await session.press('x');
  await session.waitFor('Move b-dirty to the trash?');
  await session.press('Enter');
  await session.waitFor('treekeep restore b-dirty');

  await session.type('/worktree');
  await session.waitFor('4 worktrees');
  await session.press('p');
  await session.waitFor('2 worktrees to the trash, 2 kept');
  expect([ahead, dirty, merged, stale, other.path].map((path) => exists(path))).toEqual([
    true,
    false,
    false,
    false,
    true,
  ]);

  for (const key of ['q', 'Escape']) {
    await session.type('/worktree');
    await session.waitFor('q close');
    await session.press(key);
    await expect.poll(session.screen, { timeout: 30_000 }).not.toContain('q close');
  }
});

test('the worktree follows /new, /reload and /resume, and a no keeps its work', async () => {
  const { repo, client, at, play, listed } = await piWithExtension();
  await play([worktree('enter', 'earlier'), writeFile('x')], ['--name', 'zebra']);
  const session = await client.open(repo, { args: ['--worktree', 'task'] });
  const folder = async () => (await session.play([bash('pwd')]))[0].text.trim();
  await session.type('/new');
  await session.waitFor('New session');
  expect(await folder()).toBe(at('task'));
  await session.type('/reload');
  await session.waitFor('Reloaded');
  expect(await folder()).toBe(at('task'));
  await session.type('/resume');
  await session.waitFor('zebra');
  await session.type('zebra');
  await session.waitFor('worktree: earlier');
  expect(await folder()).toBe(at('earlier'));
  expect(listed().map(({ holders }) => holders.length)).toEqual([1, 0]);
  await session.play([worktree('exit')], { until: 'Move earlier to the trash?' });
  await session.press('Escape');
  await session.waitFor(`Kept ${at('earlier')}`);
  expect(read(at('earlier'), 'x')).toBe('x\n');
});

test('quitting takes a clear worktree, --continue brings it back, and work stays', async () => {
  const { repo, client, at, listed } = await piWithExtension();
  const quit = async (session) => {
    await session.type('/quit');
    expect(await session.exited()).toBe(0);
    return session.screen();
  };
  const first = await client.open(repo, { args: ['--worktree', 'task'] });
  await first.play([bash('mkdir node_modules; echo x > node_modules/cache')]);
  expect(await quit(first)).toContain(`Moved ${at('task')} to the trash`);
  expect(listed()).toEqual([]);

  expect(await quit(await client.open(repo, { args: ['--continue'] }))).toContain(`Moved ${at('task')} to the trash`);

  const second = await client.open(repo, { args: ['--continue'] });
  await second.play([bash('cp node_modules/cache work')]);
  expect(await quit(second)).toContain(`Kept ${at('task')}`);
  expect(read(at('task'), 'work')).toBe('x\n');
  expect(listed()).toMatchObject([{ holders: [] }]);
});

test('quitting leaves a clear worktree that was there before', async () => {
  const { box, repo, client } = await piWithExtension();
  box.treekeep(repo, 'create', 'task');
  const session = await client.open(repo, { args: ['--worktree', 'task'] });
  await session.type('/quit');
  expect(await session.exited()).toBe(0);
  expect(await session.screen()).toContain('it was there before');
  expect(exists(repo, '.claude/worktrees/task')).toBe(true);
});

test('an open question does not keep Pi from ending, and counts as a no', async () => {
  const { repo, client, at } = await piWithExtension();
  const session = await client.open(repo, { args: ['--worktree', 'task'] });
  await session.play([bash('echo $PPID > pid')]);
  await session.type('/worktree exit');
  await session.waitFor('Move task to the trash?');
  process.kill(Number(read(at('task'), 'pid')), 'SIGTERM');
  await session.exited();
  expect(exists(at('task'), 'pid')).toBe(true);
});
