// Write, destroy at once, collect, undo. A script hides the blunder from the hooks, so only the barrier can save the work.
import { describe, expect, test } from 'vitest';
import { PROJECT, treeOf, WORK } from '../support/blunders';
import { inBackground } from '../support/registered';
import { exists, read, sandbox, write } from '../support/sandbox';
import { until } from '../support/strike';
import { bash, claudeCode, isolatedAgent } from './drivers/claude';
import { codex, patch, shell } from './drivers/codex';
import { pi } from './drivers/pi';
import { installTreekeep } from './drivers/treekeep';

function project(...flags) {
  const box = sandbox();
  const repo = box.repo('repo', { files: PROJECT });
  const treekeep = installTreekeep(box, ...flags);
  const [work, wipe, copy] = ['work.sh', 'wipe.sh', 'copy'].map((name) => `${box.root}/${name}`);
  write(box.root, { 'work.sh': WORK, 'wipe.sh': `cp -a . ${copy}; git reset -q --hard; git clean -qfdx` });
  return {
    box,
    repo,
    treekeep,
    work: `sh ${work}`,
    wipe: `sh ${wipe}`,
    top: `${repo}/.claude/worktrees/task`,
    async expectUndone(top) {
      await until(() => inBackground(box).length === 0);
      expect([exists(copy, '.env'), exists(top, '.env')]).toEqual([true, false]);
      box.git(repo, 'gc', '-q', '--prune=now');
      treekeep(repo, 'undo', top);
      expect(treeOf(top)).toEqual(treeOf(copy));
    },
  };
}

const heard = (client) => JSON.stringify(client.requests.at(-1));
const TOLD = /treekeep: task has lost \d+ uncommitted files? [^"]* undo task/;

describe('Claude Code', () => {
  test('with -p, when the write and the blunder are in one message', async () => {
    const { box, repo, top, work, wipe, expectUndone } = project();
    const claude = await claudeCode(box);
    const along = [{ tool: 'Write', input: { file_path: `${top}/last.txt`, content: 'last\n' } }, bash(wipe)];
    await claude.headless(repo, [{ ...bash(work), along }, bash('true')], { args: ['--worktree', 'task'] });
    expect(heard(claude)).toMatch(TOLD);
    await expectUndone(top);
    expect(read(top, 'last.txt')).toBe('last\n');
  });

  test('in a terminal, where the model runs the command that it is told, even after a failure', async () => {
    const { box, repo, top, work } = project();
    const claude = await claudeCode(box);
    const session = await claude.open(repo, { args: ['--worktree', 'task'] });
    await session.play([bash(work)]);
    write(top, { 'src/a.ts': 'by hand\n' });
    const before = treeOf(top);
    const undo = () => bash(/brings it back: ([^"\\]*)/.exec(heard(claude))[1]);
    const results = await session.play([bash('git reset --hard && git clean -fdx && false'), undo]);
    expect(results[1].text).toContain('Brought back');
    expect(treeOf(top)).toEqual(before);
  });

  test('in a subagent, whose worktree is removed when it stops', async () => {
    const { box, repo, work, wipe, treekeep } = project();
    const claude = await claudeCode(box);
    const agent = claude.script([bash(work), bash(wipe)]);
    await claude.headless(repo, [isolatedAgent(agent)]);
    await until(() => inBackground(box).length === 0);
    box.git(repo, 'gc', '-q', '--prune=now');
    const [{ name, path }] = treekeep(repo, 'trash', '--json').json().entries;
    treekeep(repo, 'undo', name);
    expect(treeOf(path)).toEqual(treeOf(`${box.root}/copy`));
  });

  test.each(['rm -rf .claude/worktrees/task', 'git worktree remove -f -f task'])(
    'from the main checkout: %s',
    async (blunder) => {
      const { box, repo, top, treekeep } = project();
      treekeep(repo, 'create', 'task');
      box.sh(top, WORK);
      const before = treeOf(top);
      const claude = await claudeCode(box);
      await claude.headless(repo, [bash(blunder)]);
      expect([exists(top), heard(claude)]).toEqual([false, expect.stringContaining('the folder of task has gone')]);
      box.git(repo, 'gc', '-q', '--prune=now');
      treekeep(repo, 'undo', 'task');
      expect(treeOf(top)).toEqual(before);
    },
  );
});

test('Codex', async () => {
  const { box, repo, top, work, wipe, treekeep, expectUndone } = project('--codex');
  treekeep(repo, 'create', 'task');
  const client = await codex(box);
  const steps = [shell(work), patch('*** Add File: last.txt\n+last'), shell(wipe), shell('true')];
  await client.headless(top, steps, { args: ['-s', 'danger-full-access', '--dangerously-bypass-hook-trust'] });
  expect(heard(client)).toMatch(TOLD);
  await expectUndone(top);
  expect(read(top, 'last.txt')).toBe('last\n');
});

test('Pi', async () => {
  const { box, repo, work, wipe, expectUndone } = project('--pi');
  const client = await pi(box);
  const run = (command) => ({ tool: 'bash', input: { command } });
  const steps = [run(work), { tool: 'write', input: { path: 'last.txt', content: 'last\n' } }, run(wipe), run('true')];
  const { results } = await client.headless(repo, steps, { args: ['--worktree', 'task'] });
  expect(results[3].text).toMatch(TOLD);
  await expectUndone(`${repo}/.pi/worktrees/task`);
  expect(read(repo, '.pi/worktrees/task/last.txt')).toBe('last\n');
});

describe('a blunder in a main checkout is told of, has its prompt and cause, and is undone', () => {
  async function blunder(flags, play) {
    const { box, repo, work, wipe, treekeep, expectUndone } = project(...flags);
    box.sh(repo, work);
    expect(heard(await play(box, repo, wipe))).toMatch(/treekeep: repo has lost \d+ uncommitted files/);
    const { checkpoints } = treekeep(repo, 'history', '--json').json();
    expect(checkpoints.find(({ lost }) => lost.length > 0)).toMatchObject({ cause: wipe, prompt: expect.any(String) });
    await expectUndone(repo);
  }

  test('Claude Code', () =>
    blunder([], async (box, repo, wipe) => {
      const client = await claudeCode(box);
      await client.headless(repo, [bash(wipe), bash('true')]);
      return client;
    }));

  test('Codex', () =>
    blunder(['--codex'], async (box, repo, wipe) => {
      const client = await codex(box);
      await client.headless(repo, [shell(wipe), shell('true')], {
        args: ['-s', 'danger-full-access', '--dangerously-bypass-hook-trust'],
      });
      return client;
    }));

  test('Pi', () =>
    blunder(['--pi'], async (box, repo, wipe) => {
      const client = await pi(box);
      await client.headless(
        repo,
        [wipe, 'true'].map((command) => ({ tool: 'bash', input: { command } })),
      );
      return client;
    }));
});

test("in Codex's sandbox, the model's own undo brings the files back, and the hook records it", async () => {
  const { box, repo, treekeep } = project('--codex');
  write(repo, { '.env': 'TOKEN=1\n' });
  const client = await codex(box);
  const undo = () => shell(/brings it back: ([^"\\]*)/.exec(heard(client))[1]);
  await client.headless(repo, [shell('git clean -qfdx'), undo], {
    args: ['-s', 'workspace-write', '--dangerously-bypass-hook-trust'],
  });
  await until(() => inBackground(box).length === 0);
  expect([read(repo, '.env'), treekeep(repo, 'history', '--json').json().checkpoints[0].turn]).toEqual([
    'TOKEN=1\n',
    null,
  ]);
});
