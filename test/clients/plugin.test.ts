import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { freshClone } from '../support/checkout';
import { lockOn } from '../support/hooks';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';
import { bash, claudeCode, isolatedAgent, sendMessage } from './drivers/claude';
import { enter, skillCommand } from './drivers/skill';
import { installTreekeep } from './drivers/treekeep';

async function withPlugin(options) {
  const box = sandbox();
  const repo = box.repo();
  const claude = await claudeCode(box, options);
  for (const args of [
    ['marketplace', 'add', freshClone(box)],
    ['install', 'treekeep@treekeep'],
  ]) {
    // The client runs `npm ci` in a plugin. Ours must work without, and there is no network to wait for.
    succeeded(await claude.run(box.root, ['plugin', ...args], { env: { npm_config_offline: 'true' } }));
  }
  const logged = (event) =>
    read(box.home, '.local/state/treekeep/log.jsonl')
      .split('\n')
      .filter((line) => line.includes(`"event":"${event}"`));
  return { box, repo, claude, logged, worktree: path.join(repo, '.claude/worktrees/demo') };
}

test.each(['.', '.claude-plugin/plugin.json'])('%s passes strict validation', async (target) => {
  const box = sandbox();
  const claude = await claudeCode(box);
  succeeded(await claude.run(freshClone(box), ['plugin', 'validate', '--strict', target]));
});

test('installed from a local marketplace, its skill and hooks run, and doctor tries them', async () => {
  const { box, repo, claude, worktree } = await withPlugin({ allow: [] });
  const resolve = () => bash(`${skillCommand(claude)} resolve --json -- 'demo'`);
  const { prompt, results } = claude.script([resolve, enter({ name: 'demo' }), bash('pwd')]);
  await claude.run(repo, ['-p', `/treekeep:switch-worktree demo -- ${prompt}`]);
  expect(results.map(({ text }) => text)).toEqual([
    expect.stringContaining('"enterBy":"name"'),
    expect.anything(),
    worktree,
  ]);
  expect(lockOn(box, worktree)).toMatch(/^treekeep /);
  expect(box.treekeep(repo, 'doctor').stdout).toMatch(/hooks of the plugin[\s\S]*brought both[\s\S]*All is well/);
});

test('with the plugin and the settings, a worktree is made, set up, removed and reported once', async () => {
  const { box, repo, claude, logged, worktree } = await withPlugin();
  const treekeep = installTreekeep(box);
  box.configure({ setup: ['echo once >> .env'] });
  expect(treekeep(repo, 'doctor').stdout).toMatch(/both register[\s\S]*0 failures, 1 warning/);

  const session = await claude.open(repo, { args: ['--worktree', 'demo'] });
  await session.play([bash('echo secret >> .env')]);
  expect(
    logged('create')
      .map((line) => /created|existing/.exec(line)[0])
      .sort(),
  ).toEqual(['created', 'existing']);
  await session.type('/exit');
  await session.waitFor('Remove worktree');
  await session.press('Down', 'Enter');
  expect([await session.exited(), exists(worktree)]).toEqual([0, false]);
  expect(treekeep(repo, 'trash', '--json').json().entries).toHaveLength(1);

  const next = await claude.open(repo);
  await next.play([]);
  expect(next.screen().match(/treekeep: /g), next.screen()).toHaveLength(1);
  treekeep(repo, 'restore', 'demo');
  expect([read(worktree, '.env'), logged('error')]).toEqual(['once\nsecret\n', []]);
});

test('with the plugin and the settings, an idle subagent leaves nothing, and can be resumed', async () => {
  const { box, repo, claude } = await withPlugin();
  const treekeep = installTreekeep(box);
  const counts = () =>
    [treekeep(repo, 'list', '--json').json().workspaces, treekeep(repo, 'trash', '--json').json().entries].map(
      ({ length }) => length,
    );
  const [first, second] = [claude.script([bash('pwd')]), claude.script([bash('touch new.txt && pwd')])];
  const session = await claude.open(repo);
  await session.play([isolatedAgent(first)]);
  await expect.poll(counts, { timeout: 60_000, interval: 200 }).toEqual([0, 1]);
  const folder = first.results[0].text;
  await session.play([sendMessage(folder.split('agent-').at(-1), second)]);
  await expect.poll(() => second.results[0]?.text, { timeout: 60_000 }).toBe(folder);
  expect([counts(), exists(folder, 'README.md')]).toEqual([[1, 0], true]);
});

test("the end of a session fits a plugin's time, even when git is slow", async () => {
  const { box, repo, claude } = await withPlugin();
  const worktree = path.join(box.root, 'by-hand');
  box.git(repo, 'worktree', 'add', '-q', worktree);
  const git = box.sh(repo, 'command -v git');
  write(box.bin, { git: `#!/bin/sh\ncase "$*" in *update-ref*) sleep 3 ;; esac\nexec '${git}' "$@"\n` });
  fs.chmodSync(path.join(box.bin, 'git'), 0o755);
  const { stderr } = succeeded(await claude.headless(worktree, [bash('git commit -q --allow-empty -m last')]));
  expect(stderr).not.toMatch(/SessionEnd/);
  const state = () => [
    lockOn(box, worktree),
    box.git(repo, 'for-each-ref', '--format=%(subject)', 'refs/treekeep/tips'),
  ];
  await expect.poll(state, { timeout: 60_000 }).toEqual([undefined, 'last']);
});
