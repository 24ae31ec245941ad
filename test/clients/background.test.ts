import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { freshClone } from '../support/checkout';
import { lockOn } from '../support/hooks';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';
import { bash, claudeCode } from './drivers/claude';
import { enter } from './drivers/skill';
import { installTreekeep } from './drivers/treekeep';

const SLOWLY = { timeout: 60_000, interval: 200 };
const WORK = bash('echo secret > .env && echo draft > notes.txt');

async function project(...flags) {
  const box = sandbox();
  const repo = box.repo();
  box.origin(repo);
  write(box.home, { '.claude/settings.json': { permissions: { allow: ['Bash'] } } });
  const treekeep = installTreekeep(box, ...flags);
  const claude = await claudeCode(box, { isBare: true });
  const worktree = path.join(repo, '.claude/worktrees/task');
  // The client also keeps a folder for a session that it has ready.
  const stateOf = (id) => path.join(box.home, '.claude/jobs', id, 'state.json');
  const isUsed = (id) => /^[0-9a-f]{8}$/.test(id) && exists(stateOf(id)) && read(stateOf(id)).includes('worktreePath');
  const jobs = () => fs.readdirSync(path.join(box.home, '.claude/jobs')).filter(isUsed);
  return {
    ...{ box, repo, treekeep, claude, worktree, jobs },
    /** Starts a session in the background that works in the worktree, and waits for the end of its turn. */
    async start(steps = [enter({ name: 'task' }), WORK], args = []) {
      const { prompt, end } = claude.script(steps);
      succeeded(await claude.run(repo, [...args, '--bg', prompt]));
      await expect.poll(() => read(stateOf(jobs()[0])), SLOWLY).toContain(end);
    },
    /** Stops the session and deletes it in the agent view, and waits for `outcome` there. */
    async deleteInView(outcome) {
      succeeded(await claude.run(repo, ['stop', jobs()[0]]));
      const view = await claude.open(repo, { args: ['agents'], ready: 'ctrl+x to remove' });
      await view.press('C-x', 'C-x');
      await view.waitFor(outcome);
      return view;
    },
    async expectRestorable() {
      await expect.poll(jobs, SLOWLY).toEqual([]);
      expect(exists(worktree)).toBe(false);
      treekeep(repo, 'restore', 'task');
      expect([read(worktree, '.env'), read(worktree, 'notes.txt')]).toEqual(['secret\n', 'draft\n']);
      expect(lockOn(box, worktree)).toMatch(/^treekeep automatic pin/);
    },
  };
}

test.each([
  ['entered', undefined, []],
  ['was started in', [WORK], ['--worktree', 'task']],
])('deleting a session in the agent view moves the worktree that it %s to the trash', async (_, steps, args) => {
  const { box, repo, worktree, start, deleteInView, expectRestorable } = await project();
  await start(steps, args);
  expect(box.exec('git', ['worktree', 'remove', '--force', worktree], { cwd: repo }).stderr).toContain('locked');
  await deleteInView('nothing running');
  await expectRestorable();
});

test('so it does for a session that was sent to the background from a terminal', async () => {
  const { repo, claude, box, worktree, deleteInView, expectRestorable } = await project();
  const session = await claude.open(repo, { args: ['--worktree', 'task'] });
  await session.play([WORK]);
  await session.type('/bg');
  await session.exited();
  await expect.poll(() => lockOn(box, worktree), SLOWLY).toMatch(/^claude session/);
  await deleteInView('nothing running');
  await expectRestorable();
});

test('`claude rm` moves it to the trash too, once it is told to discard the commits', async () => {
  const { box, repo, claude, worktree, jobs, start, expectRestorable } = await project();
  await start();
  box.sh(worktree, 'git add notes.txt; git commit -qm notes');
  const { stdout } = await claude.run(repo, ['rm', jobs()[0]]);
  expect(stdout).toContain('--discard-unpushed');
  succeeded(await claude.run(repo, /claude (rm \S+ --discard-unpushed \S+)/.exec(stdout)[1].split(' ')));
  await expectRestorable();
});

test("without commits `claude rm` leaves every hook's worktree to the user, and goes on after `treekeep remove`", async () => {
  const { repo, claude, treekeep, jobs, start } = await project();
  await start();
  expect((await claude.run(repo, ['rm', jobs()[0]])).stdout).not.toContain('locked');
  succeeded(await claude.run(repo, ['stop', jobs()[0]]));
  await expect.poll(() => treekeep(repo, 'list', '--json').json().workspaces[0].holders, SLOWLY).toEqual([]);
  treekeep(repo, 'remove', 'task');
  succeeded(await claude.run(repo, ['rm', jobs()[0]]));
  expect(jobs()).toEqual([]);
  expect(treekeep(repo, 'trash', '--json').json().entries).toHaveLength(1);
});

test('a manual pin holds', async () => {
  const { repo, treekeep, worktree, start, deleteInView } = await project();
  await start();
  treekeep(repo, 'pin', 'task');
  await deleteInView(/not removed.*lock/);
  expect(read(worktree, '.env')).toBe('secret\n');
});

test('the pin of pin-worktree alone holds', async () => {
  const { worktree, start, deleteInView } = await project('--only', 'pin-worktree');
  await start();
  await deleteInView(/not removed.*lock/);
  expect(read(worktree, '.env')).toBe('secret\n');
});

test('with the plugin alone the pin holds, and with `remove` in the settings too the worktree goes to the trash', async () => {
  const { box, repo, claude, treekeep, worktree, start, deleteInView, expectRestorable } = await project(
    '--only',
    'guard',
  );
  for (const args of [
    ['marketplace', 'add', freshClone(box)],
    ['install', 'treekeep@treekeep'],
  ])
    succeeded(await claude.run(box.root, ['plugin', ...args], { env: { npm_config_offline: 'true' } }));
  await start();
  expect(lockOn(box, worktree)).toMatch(/^treekeep automatic/);
  expect(treekeep(repo, 'doctor').stdout).toContain('treekeep install --only remove');
  expect(treekeep(repo, 'install', '--only', 'remove').stderr).toBe('');
  // The end of the session is an event, at which the pin gives way.
  await deleteInView('nothing running');
  await expectRestorable();
});

test("a worktree that the remove hook keeps also outlasts the client's offer to delete it anyway", async () => {
  const { box, worktree, start, deleteInView } = await project();
  box.configure({ teardown: ['false'] });
  await start();
  const view = await deleteInView('delete it anyway');
  await view.press('C-x', 'C-x');
  await view.waitFor(/not removed.*lock/);
  expect(read(worktree, '.env')).toBe('secret\n');
});
