// Each client's way into a new worktree claims the spare, and leaves the next one behind.
import { expect, test } from 'vitest';
import { bash as piBash, piWithExtension, worktree } from '../support/pi';
import { sandbox } from '../support/sandbox';
import { fillsEnded, INSTALL, spareLog } from '../support/spares';
import { bash, claudeCode, isolatedAgent } from './drivers/claude';
import { pathForPi } from './drivers/pi';
import { installTreekeep } from './drivers/treekeep';

const WHERE = 'cat node_modules/dep/path';

/** The workspace whose code the output of WHERE names. It must have been the spare. */
function claimedBy(box, output) {
  const place = output.trim().replace(/\/lib$/, '');
  expect(spareLog(box, place)).toBe('claimed');
  return place;
}

test('--worktree, a subagent, EnterWorktree and the skill', async () => {
  const box = sandbox();
  const repo = box.repo();
  installTreekeep(box);
  box.configure({ prepare: [INSTALL] });
  const at = (name) => `${repo}/.claude/worktrees/${name}`;
  const claude = await claudeCode(box);
  const play = async (steps, ...args) => {
    await fillsEnded(box);
    return (await claude.headless(repo, steps, { args })).results.at(-1).text;
  };
  // A spare that was filled from a terminal serves the client too.
  box.treekeep(repo, 'create', 'first');
  expect(claimedBy(box, await play([bash(WHERE)], '--worktree', 'a'))).toBe(at('a'));
  const agent = claude.script([bash(WHERE)]);
  await play([isolatedAgent(agent)]);
  expect(claimedBy(box, agent.results[0].text)).toContain(at('agent-'));
  expect(claimedBy(box, await play([{ tool: 'EnterWorktree', input: { name: 'b' } }, bash(WHERE)]))).toBe(at('b'));
  // As the skill does for a branch or for carried work.
  const command = `cd "$(~/.local/share/treekeep/bin/treekeep create c 2>/dev/null)" && ${WHERE}`;
  expect(claimedBy(box, await play([bash(command)]))).toBe(at('c'));
});

test('Pi, whose worktrees lie in another folder than the first spare', async () => {
  const { box, repo, at, play } = await piWithExtension();
  box.configure({ prepare: [INSTALL] });
  box.run('treekeep', ['create', 'first'], { cwd: repo, env: { PATH: pathForPi(box) } });
  for (const name of ['a', 'b']) {
    await fillsEnded(box);
    expect(claimedBy(box, (await play([worktree('enter', name), piBash(WHERE)]))[1])).toBe(at(name));
  }
});
