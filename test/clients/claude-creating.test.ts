import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, inject, test, vi } from 'vitest';
import { exists, read, sandbox, write } from '../support/sandbox';
import { bash, claudeCode, isolatedAgent } from './drivers/claude';
import { installTreekeep } from './drivers/treekeep';

const DESCRIBE = `pwd; git branch --show-current; git log --format=%s; git config "branch.$(git branch --show-current).merge"
git sparse-checkout list 2>/dev/null; git diff HEAD --stat
find . -name .git -prune -o -type l -printf '%p -> %l\\n' -o -type f -printf '%p %m %s\\n' | sort`;

/** Launches `claude --worktree NAME` in a project that uses every feature, and describes what it gets. */
async function launch(withTreekeep, name, worktree, arrange = (_repo) => {}) {
  const box = sandbox();
  const files = { 'app/main.js': 'm', 'docs/page.md': 'p', '.worktreeinclude': '.env\ncerts/\nREADME.md\nloose\n' };
  const repo = box.repo('repo', { files: { ...files, '.gitignore': '.env\nnode_modules/\ncerts/\n*.db\n' } });
  const origin = box.origin(repo);
  box.sh(repo, 'git switch -qc theirs; git commit -qm request --allow-empty; git push -q origin HEAD:refs/pull/7/head');
  box.sh(repo, 'git switch -q main; git commit -qm local --allow-empty');
  write(repo, { '.env': 'a', 'app/.env': 'bb', 'certs/deep/key': 'k', 'node_modules/x': '', 'app.db': '', loose: '' });
  fs.chmodSync(path.join(repo, 'certs/deep/key'), 0o600);
  write(box.home, { '.claude/settings.json': { worktree } });
  arrange({ box, repo, origin });
  if (withTreekeep) installTreekeep(box);
  const claude = await claudeCode(box);
  const { results, stderr } = await claude.headless(repo, [bash('pwd')], { args: ['--worktree', name] });
  expect(results, stderr).toHaveLength(1);
  expect(exists(repo, '.git/treekeep')).toBe(withTreekeep);
  return { box, repo, got: box.exec('sh', ['-c', DESCRIBE], { cwd: results[0].text }).stdout.replaceAll(box.root, '') };
}

describe('a worktree is the same with and without treekeep', () => {
  test.each([
    ['by default', 'feat/x', {}, /^\/repo\/.claude\/worktrees\/feat\+x\nworktree-feat\+x\nfirst\n.*app\/.env 644 2/s],
    [
      "under Claude Code's settings",
      'demo',
      { baseRef: 'head', sparsePaths: ['app'], symlinkDirectories: ['node_modules'] },
      /\nlocal\nfirst\napp\n.*node_modules -> \/repo\/node_modules/s,
    ],
    ['for a pull request', '#7', {}, /worktree-pr-7\nrequest\n/],
  ])('%s', async (_, name, settings, telling) => {
    const native = await launch(false, name, settings);
    expect(native.got).toMatch(telling);
    expect((await launch(true, name, settings)).got).toBe(native.got);
  });

  test('but for links, ignored agent files and the shared config', async () => {
    const arrange = ({ box, repo }) => {
      write(repo, {
        '.git/info/exclude': '.claude/\n.hooks/\n',
        '.claude/skills/a/SKILL.md': '',
        '.hooks/pre-push': '',
      });
      box.sh(repo, 'ln -s deep/key certs/link; git config core.hooksPath .hooks');
    };
    const [native, ours] = [await launch(false, 'demo', {}, arrange), await launch(true, 'demo', {}, arrange)];
    const only = (a, b) => a.got.split('\n').filter((line) => !b.got.split('\n').includes(line));
    expect(only(native, ours)).toEqual([]);
    expect(only(ours, native)).toEqual([
      './.claude/skills/a/SKILL.md 644 0',
      './.hooks/pre-push 644 0',
      './certs/link -> deep/key',
    ]);
    const hooksPath = ({ box, repo }) => box.git(repo, 'config', 'core.hooksPath');
    expect([hooksPath(native), hooksPath(ours)]).toEqual([path.join(native.repo, '.hooks'), '.hooks']);
  });
});

describe("the agent's shell has its workspace's variables", () => {
  const show = bash('echo "[$TREEKEEP_NAME $TREEKEEP_PORT]"');
  async function project() {
    const box = sandbox({ homeName: "it's home" });
    installTreekeep(box);
    box.configure({ setup: ['echo "$TREEKEEP_PORT" > port'] });
    return { repo: box.repo('my repo'), claude: await claudeCode(box) };
  }

  test('after --worktree, and a subagent has its own', async () => {
    const { repo, claude } = await project();
    const agent = claude.script([show]);
    const { results } = await claude.headless(repo, [show, isolatedAgent(agent), show], { args: ['--worktree', 'a'] });
    expect([results[0].text, results[2].text]).toEqual(['[a 20010]', '[a 20010]']);
    expect(agent.results[0].text).toMatch(/^\[agent-\w+ 20020\]$/);
    expect(read(repo, '.claude/worktrees/a/port')).toBe('20010\n');
  });

  test('from EnterWorktree to ExitWorktree', async () => {
    const { repo, claude } = await project();
    const [enter, exit] = [
      { tool: 'EnterWorktree', input: { name: 'b' } },
      { tool: 'ExitWorktree', input: { action: 'keep' } },
    ];
    const { results } = await claude.headless(repo, [show, enter, show, exit, show]);
    expect([0, 2, 4].map((index) => results[index].text)).toEqual(['[ ]', '[b 20010]', '[ ]']);
  });

  test('after /clear', async () => {
    const { repo, claude } = await project();
    const session = await claude.open(repo, { args: ['--worktree', 'c'] });
    await session.play([show]);
    await session.type('/clear');
    expect((await session.play([show]))[0].text).toBe('[c 20010]');
  });
});

test('a session hears what prune took, and --worktree brings a pruned task back with its files', async () => {
  const box = sandbox();
  const repo = box.repo();
  box.origin(repo);
  const treekeep = installTreekeep(box);
  const claude = await claudeCode(box);
  const work = bash('echo a > a; git add a; git commit -qm a; git push -q origin HEAD; echo rows > dev.db');
  await claude.headless(repo, [work], { args: ['--worktree', 'task'] });
  await vi.waitUntil(
    () => treekeep(repo, 'prune', '--quiet', '--older-than=0') && !exists(repo, '.claude/worktrees/task'),
    30_000,
  );
  const session = await claude.open(repo, { args: ['--worktree', 'task'] });
  expect(await session.waitFor('Brought task back from the trash')).toContain('Prune moved task to the trash');
  expect((await session.play([bash('cat a dev.db')]))[0].text).toBe('a\nrows');
});

test("run with --continue goes back to a task's conversation", async () => {
  const box = sandbox();
  const repo = box.repo();
  installTreekeep(box);
  const claude = await claudeCode(box);
  await claude.headless(repo, [bash('echo the-first-visit | tee a')], { args: ['--worktree', 'task'] });
  await claude.headless(repo, []);
  const wrapper = [path.join(inject('executables'), 'treekeep'), 'run', 'task', '--'];
  await claude.headless(repo, [], { wrapper, args: ['--continue'] });
  expect(JSON.stringify(claude.requests.at(-1))).toContain('the-first-visit');
});
