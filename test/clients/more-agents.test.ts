// Copilot CLI, Gemini CLI and OpenCode.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { leaveNotice, lockOn } from '../support/hooks';
import { LIBEXEC } from '../support/installed';
import { inBackground } from '../support/registered';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';
import { until } from '../support/strike';
import { copilot } from './drivers/copilot';
import { gemini } from './drivers/gemini';
import { opencode } from './drivers/opencode';
import { installTreekeep } from './drivers/treekeep';

function project(...flags) {
  const box = sandbox();
  const repo = box.repo();
  const treekeep = installTreekeep(box, ...flags);
  const worktree = `${box.root}/task`;
  box.git(repo, 'worktree', 'add', '-q', worktree);
  const rows = () => treekeep(repo, 'list', '--json').json().workspaces;
  const holders = (name = 'task') => rows().find((row) => row.name === name).holders;
  return { box, repo, treekeep, worktree, rows, holders };
}

const DENIED = /treekeep: \S+ is in another checkout/;
const heard = (client) => JSON.stringify(client.requests.at(-1));

describe.each([
  ['copilot', copilot],
  ['gemini', gemini],
  ['opencode', opencode],
])('%s', (name, start) => {
  test('holds and pins its worktree, is kept inside it, and starts the daily prune', async () => {
    const { box, repo, worktree, holders } = project('--only', name, '--guard');
    const client = await start(box);
    const look = () => {
      expect(lockOn(box, worktree)).toMatch(/^treekeep session pin/);
      expect(holders()).toMatchObject([{ kind: name, activity: 'working' }]);
    };
    const steps = [client.shell(`touch ${repo}/a`), client.write(`${repo}/b`), client.write(`${worktree}/c`), look];
    const { results, code } = await client.headless(worktree, steps);
    expect([code, results.length]).toEqual([0, 3]);
    expect(results[0].text).toMatch(DENIED);
    // Gemini CLI itself refuses a write outside its folder.
    if (name !== 'gemini') expect(results[1].text).toMatch(DENIED);
    expect([exists(repo, 'a'), exists(repo, 'b'), exists(worktree, 'c')]).toEqual([false, false, true]);
    await until(() => lockOn(box, worktree) === undefined);
    expect(exists(box.home, '.local/state/treekeep/daily')).toBe(true);
  });

  test('is told of its blunder in a main checkout, which undo takes back', async () => {
    const { box, repo, treekeep } = project('--only', name);
    const client = await start(box);
    write(repo, { 'README.md': 'by hand\n' });
    const steps = [client.write(`${repo}/new.txt`), client.shell('git reset -q --hard && git clean -qfd && false')];
    await client.headless(repo, steps);
    expect(heard(client)).toMatch(/treekeep: \S+ has lost \d uncommitted files? [^"]* undo \S+ --step/);
    await until(() => inBackground(box).length === 0);
    const { checkpoints } = treekeep(repo, 'history', '--json').json();
    const prompt = expect.stringMatching(/^"?play-\w+"?$/);
    expect(checkpoints.slice(0, 2)).toMatchObject([
      { cause: steps[1].input.command, prompt },
      { cause: expect.stringMatching(/^write\w* new.txt$/i), prompt },
    ]);
    treekeep(repo, 'undo');
    expect([read(repo, 'README.md'), read(repo, 'new.txt')]).toEqual(['by hand\n', 'new\n']);
  });

  test('in a terminal, shows a notice, and is waiting after its turn', async () => {
    const { box, repo, worktree, holders } = project('--only', name);
    leaveNotice(repo, 'Something happened meanwhile.');
    const client = await start(box);
    const session = await client.open(worktree);
    await session.play([client.shell('true')]);
    await session.waitFor('treekeep: Something happened meanwhile.');
    await until(() => holders()[0].activity === 'waiting');
    await session.play([() => until(() => holders()[0].activity === 'working').then(() => {})]);
  });

  test('goes on when the programs have gone', async () => {
    const { box, worktree } = project('--only', name, '--guard');
    fs.rmSync(`${box.home}/${LIBEXEC}`, { recursive: true });
    const client = await start(box);
    const { code } = await client.headless(worktree, [client.shell('touch made')]);
    expect([code, exists(worktree, 'made')]).toEqual([0, true]);
  });
});

test("Copilot CLI is served through a project's Claude Code settings, and is not blocked when the programs have gone", async () => {
  const { box, repo, worktree, treekeep, holders } = project('--only', 'skill');
  treekeep(repo, 'install', '--guard', '--settings', `${worktree}/.claude/settings.json`);
  const client = await copilot(box);
  const look = () => void expect(holders()).toMatchObject([{ kind: 'copilot', activity: 'working' }]);
  const { results } = await client.headless(worktree, [
    client.write(`${repo}/a`),
    client.shell(`touch ${repo}/b`),
    look,
  ]);
  expect(results.map(({ text }) => DENIED.test(text))).toEqual([true, true]);
  fs.rmSync(`${box.home}/${LIBEXEC}`, { recursive: true });
  await client.headless(worktree, [client.shell('touch made')]);
  expect(exists(worktree, 'made')).toBe(true);
});

test.each([
  ['copilot', copilot],
  ['gemini', (box) => gemini(box, { experimental: { worktrees: true } })],
])('the worktree that %s makes itself is held, and can be adopted', async (name, start) => {
  const { box, repo, treekeep, rows, holders } = project('--only', name);
  const client = await start(box);
  const look = () => void expect(holders('own')).toMatchObject([{ kind: name }]);
  const { results } = succeeded(
    await client.headless(repo, [client.shell('touch x'), look], { args: ['--worktree', 'own'] }),
  );
  const { adopted } = treekeep(repo, 'adopt', 'own', '--json').json();
  expect([results.length, exists(adopted[0].path, 'x')]).toEqual([1, true]);
  expect(rows().find((row) => row.name === 'own').managed).toBe(true);
});

test("OpenCode's patches are guarded", async () => {
  const { box, repo, worktree } = project('--only', 'opencode', '--guard');
  const client = await opencode(box, 'gpt-5');
  const patchText = `*** Begin Patch\n*** Add File: ${repo}/a\n+new\n*** End Patch`;
  const { results } = await client.headless(worktree, [{ tool: 'apply_patch', input: { patchText } }]);
  expect([results[0].text, exists(repo, 'a')]).toEqual([expect.stringMatching(DENIED), false]);
});

test("a subagent of OpenCode works in the user's turn", async () => {
  const { box, repo, treekeep } = project('--only', 'opencode');
  const client = await opencode(box);
  const { prompt } = client.script([client.shell('touch made')]);
  await client.headless(repo, [{ tool: 'task', input: { description: 'd', prompt, subagent_type: 'general' } }]);
  const [step] = treekeep(repo, 'history', '--json').json().checkpoints;
  expect(step).toMatchObject({ cause: 'touch made', prompt: expect.stringContaining('play-') });
  expect(step.prompt).not.toContain(prompt);
});
