import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { exists, read, sandbox, write } from '../support/sandbox';
import { bash, claudeCode, isolatedAgent, isolatedWorkflow, sendMessage } from './drivers/claude';
import { installTreekeep } from './drivers/treekeep';

const PATIENCE = { timeout: 60_000, interval: 200 };
const look = bash('cat README.md && pwd');

async function setUp(hooks = {}) {
  const box = sandbox();
  const repo = box.repo();
  write(box.home, { '.claude/settings.json': { hooks } });
  const treekeep = installTreekeep(box);
  const branches = () => box.git(repo, 'branch', '--format=%(refname:short)').split('\n');
  return {
    box,
    repo,
    branches,
    treekeep,
    claude: await claudeCode(box),
    /** The agent's own folder, which `look` found whole. */
    folderIn(result) {
      expect(result.text).toMatch(/^hello\n.*\/worktrees\/agent-\w+$/);
      return result.text.split('\n')[1];
    },
    expectNothingLeft() {
      expect(fs.readdirSync(`${repo}/.claude/worktrees`)).toEqual([]);
      expect(branches()).toEqual(['main']);
      expect(treekeep(repo, 'trash', '--json').json().entries).toHaveLength(1);
    },
  };
}

test('a subagent that changed nothing leaves no worktree or branch', async () => {
  const t = await setUp();
  const agent = t.claude.script([look]);
  await t.claude.headless(t.repo, [isolatedAgent(agent)]);
  t.folderIn(agent.results[0]);
  t.expectNothingLeft();
});

test('one that changed something keeps both, and is listed with its task', async () => {
  const t = await setUp();
  const agents = ['echo new > new.txt', 'git commit -q --allow-empty -m work'].map((change) =>
    t.claude.script([bash(change), look]),
  );
  await t.claude.headless(
    t.repo,
    agents.map((agent) => isolatedAgent(agent)),
  );
  const [edited, committed] = agents.map(({ results }) => t.folderIn(results[1]));
  expect(read(edited, 'new.txt')).toBe('new\n');
  expect(t.box.git(committed, 'log', '-1', '--format=%s')).toBe('work');
  expect(t.branches()).toHaveLength(3);
  expect(t.treekeep(t.repo, 'list', '--json').json().workspaces).toMatchObject(Array(2).fill({ task: 'scripted' }));
});

test('one whose stop another hook blocks goes on in its folder', async () => {
  const command = `grep -q '"stop_hook_active":true' || { echo 'Look again.' >&2; exit 2; }`;
  const t = await setUp({ SubagentStop: [{ hooks: [{ type: 'command', command }] }] });
  const agent = t.claude.script([{ say: 'finished' }, look]);
  await t.claude.headless(t.repo, [isolatedAgent(agent)]);
  t.folderIn(agent.results[0]);
  t.expectNothingLeft();
});

test('one with a background task keeps its folder until that is over', async () => {
  const t = await setUp();
  const task = 'until [ -e "$HOME/go" ]; do sleep 0.1; done; cat README.md > "$HOME/seen"';
  const agent = t.claude.script([look, bash(task, { run_in_background: true }), { say: 'waiting' }, look]);
  const session = await t.claude.open(t.repo);
  await session.play([isolatedAgent(agent)]);
  await vi.waitFor(() => expect(JSON.stringify(t.claude.requests)).toContain('task-notification'), PATIENCE);
  await session.play([]);
  const folder = t.folderIn(agent.results[0]);
  expect(exists(folder, 'README.md')).toBe(true);
  write(t.box.home, { go: '' });
  await vi.waitFor(t.expectNothingLeft, PATIENCE);
  expect(read(t.box.home, 'seen')).toBe('hello\n');
  expect(t.folderIn(agent.results[2])).toBe(folder);
});

test('one that is resumed gets its folder back', async () => {
  const t = await setUp();
  const [first, second] = [t.claude.script([look]), t.claude.script([look, bash('echo new > new.txt')])];
  const session = await t.claude.open(t.repo);
  await session.play([isolatedAgent(first)]);
  await vi.waitFor(t.expectNothingLeft, PATIENCE);
  const folder = t.folderIn(first.results[0]);
  await session.play([sendMessage(folder.split('agent-').at(-1), second)]);
  await vi.waitFor(() => expect(second.results).toHaveLength(2), PATIENCE);
  expect(t.folderIn(second.results[0])).toBe(folder);
  expect(read(folder, 'new.txt')).toBe('new\n');
});

test("a workflow's agents are cleaned up after, guarded and told of a loss as any subagent", async () => {
  const box = sandbox();
  const repo = box.repo();
  const treekeep = installTreekeep(box, '--guard');
  const claude = await claudeCode(box, { allow: ['Bash', 'Workflow'] });
  const idle = claude.script([look]);
  const commands = ['pwd', `touch ${repo}/escaped`, 'echo edit > README.md', 'git reset --hard', 'echo new > new.txt'];
  const busy = claude.script(commands.map((command) => bash(command)));
  await claude.headless(repo, [isolatedWorkflow(idle, busy)]);
  const folder = busy.results[0].text;
  expect(idle.results[0].text).toMatch(/^hello\n.*\/worktrees\/wf_/);
  expect(busy.results[1].text).toContain(`Use ${folder}/escaped instead`);
  expect([exists(repo, 'escaped'), read(folder, 'new.txt')]).toEqual([false, 'new\n']);
  expect(treekeep(repo, 'list', '--json').json().workspaces).toMatchObject([{ path: folder, holders: [] }]);
  expect(box.git(repo, 'branch', '--list', 'worktree-*').split('\n')).toHaveLength(1);
  expect(JSON.stringify(claude.requests.map(({ messages }) => messages))).toContain('treekeep undo');
  treekeep(folder, 'undo');
  expect(read(folder, 'README.md')).toBe('edit\n');
});
