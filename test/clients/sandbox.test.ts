// Claude Code with `sandbox.enabled`, and no other setting. It needs bubblewrap and socat.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';
import { bash, claudeCode } from './drivers/claude';
import { enter, leave, skillCommand } from './drivers/skill';
import { installTreekeep } from './drivers/treekeep';

const json = ({ text }) => JSON.parse(/^\{.*/m.exec(text)[0]);
const REMEDY = 'sandbox.excludedCommands';

async function sandboxed(settings = {}, permissions = { allow: ['Bash'] }) {
  const box = sandbox();
  const repo = box.repo('repo', { files: { '.gitignore': '.env\n.vscode\n.claude/settings.local.json\n' } });
  write(box.home, { '.claude/settings.json': { sandbox: { enabled: true, ...settings }, permissions } });
  const treekeep = installTreekeep(box);
  const env = { PATH: `${box.home}/.local/share/treekeep/bin:${box.env.PATH}` };
  const claude = await claudeCode(box, { isBare: true });
  return {
    ...{ box, repo, claude, treekeep },
    at: (name, root = repo) => path.join(root, '.claude/worktrees', name),
    play: async (steps, ...args) => succeeded(await claude.headless(repo, steps, { args, env })).results,
    /** A step that runs treekeep in the words that the skill gave to the model. */
    bySkill: (line, more) => () => bash(`${skillCommand(claude)} ${line}`, more),
    async invoke(tokens, steps, ...args) {
      const { prompt, results } = claude.script(steps);
      succeeded(await claude.run(repo, ['-p', `/switch-worktree ${tokens} -- ${prompt}`, ...args]));
      return results;
    },
  };
}

test('its placeholder files are no work, from inside or outside, and no loss when they go', async () => {
  const { repo, treekeep, play, at } = await sandboxed();
  const outside = [];
  const lookFromOutside = async () => {
    await expect.poll(() => exists(at('a'), 'started'), { timeout: 30_000 }).toBe(true);
    outside.push(exists(at('a'), '.bashrc'), treekeep(repo, 'list', '--json').json().workspaces[0]);
    fs.mkdirSync(path.join(at('a'), 'looked'));
  };
  const [status, listed] = await play(
    [
      bash('git status --short'),
      bash('treekeep list --json'),
      bash('mkdir started; until [ -d looked ]; do sleep 0.1; done', { run_in_background: true }),
      lookFromOutside,
      bash('true'),
    ],
    ...['--worktree', 'a'],
  );
  expect(status.text).toContain('?? .bashrc');
  expect(json(listed).workspaces).toMatchObject([{ state: 'clear', leftovers: [] }]);
  expect(outside).toMatchObject([true, { state: 'clear', leftovers: [] }]);
  const { checkpoints } = treekeep(repo, 'show', 'a', '--json').json();
  expect(checkpoints.flatMap(({ lost, skipped }) => [...lost, ...skipped])).toEqual([]);
});

test('merge lands and succeeds, and what cannot be written is refused whole, with the setting', async () => {
  const { box, repo, treekeep, play, at } = await sandboxed();
  box.configure({ teardown: ['touch "$TREEKEEP_SOURCE/torn-down"'] });
  for (const name of ['done', 'gone']) treekeep(repo, 'create', name);
  treekeep(repo, 'remove', 'gone', '--no-teardown');
  box.commit(at('done'), { 'new.txt': 'new\n' });
  const refused = ['create x', 'remove done', 'restore gone', 'pin done', 'install --guard'];
  const [merged, pruned, ...rest] = await play(
    ['merge done', 'prune --older-than 0', ...refused].map((line) => bash(`treekeep ${line}`)),
  );
  expect([merged.isError, read(repo, 'new.txt')], merged.text).toEqual([false, 'new\n']);
  expect(pruned.text).toContain(REMEDY);
  expect(rest).toMatchObject(refused.map(() => ({ isError: true, text: expect.stringContaining(REMEDY) })));
  expect([exists(repo, 'torn-down'), exists(at('done'), 'new.txt'), exists(at('x'))]).toEqual([false, true, false]);
  expect(box.git(repo, 'branch', '--list', 'worktree-x')).toBe('');
  expect(treekeep(repo, 'doctor').stdout).toContain('none was left unfinished');
});

test('in a main checkout, ordinary commands are told nothing, and undo brings back an edit and a .env', async () => {
  const { box, repo, claude, play } = await sandboxed();
  write(repo, { '.env': 'secret\n', 'README.md': 'edited\n' });
  await play(['echo x > x', 'ls', 'git add x; git commit -qm x'].map((line) => bash(line)));
  expect(JSON.stringify(claude.requests)).not.toContain('treekeep: ');
  const results = await play(['rm .env; git checkout README.md', 'treekeep undo'].map((line) => bash(line)));
  expect([read(repo, '.env'), box.git(repo, 'status', '--short')], results[1].text).toEqual([
    'secret\n',
    'M README.md',
  ]);
});

test('in a worktree, undo works, and a merge into the main checkout is refused before it begins', async () => {
  const { box, repo, play, at } = await sandboxed();
  const lines = [
    'echo secret > .env',
    'git clean -qfX',
    'treekeep undo',
    'touch b; git add b; git commit -qm b',
    'treekeep merge a',
  ];
  const results = await play(
    lines.map((line) => bash(line)),
    '--worktree',
    'a',
  );
  expect(read(at('a'), '.env'), results[2].text).toBe('secret\n');
  expect(results.at(-1)).toMatchObject({ isError: true, text: expect.stringContaining(REMEDY) });
  expect([box.git(repo, 'status', '--porcelain'), box.git(repo, 'rev-list', '--count', 'main')]).toEqual(['', '1']);
});

test.each(['.vscode/settings.json', '.mcp.json'])('a merge that changes %s leaves nothing half done', async (name) => {
  const { box, repo, treekeep, play, at } = await sandboxed();
  box.commit(repo, { '.gitignore': '' });
  box.commit(repo, { '.vscode/settings.json': '{}' });
  treekeep(repo, 'create', 'a');
  box.commit(at('a'), { [name]: '{ }', 'new.txt': 'new\n' });
  const [refused] = await play([bash('treekeep merge a')]);
  expect([refused.text, exists(repo, 'new.txt')]).toEqual([expect.stringContaining(REMEDY), false]);
  treekeep(repo, 'merge', 'a');
});

test('a command that is killed in the sandbox leaves no mutex behind', async () => {
  const { box, repo, treekeep, play, at } = await sandboxed();
  treekeep(repo, 'create', 'a');
  box.commit(at('a'), { 'new.txt': 'new\n' });
  fs.writeFileSync(path.join(repo, '.git/hooks/pre-merge-commit'), '#!/bin/sh\ntouch began; sleep 60\n', {
    mode: 0o755,
  });
  await play([bash('treekeep merge a & until [ -e began ]; do sleep 0.1; done; kill -9 $!')]);
  expect(fs.readdirSync(path.join(repo, '.git/treekeep/mutexes'))).not.toEqual([]);
  treekeep(repo, 'remove', 'a');
  expect(exists(at('a'))).toBe(false);
});

test('the setting that the refusal names lets the command through', async () => {
  const { play, at } = await sandboxed({ excludedCommands: ['treekeep create *'] }, { allow: ['Bash(treekeep *)'] });
  const [created] = await play([bash('treekeep create x')]);
  expect(exists(at('x'), 'README.md'), created.text).toBe(true);
});

test('the skill goes from one worktree to the next, and on to another repository, through the create hook', async () => {
  const { box, repo, at, invoke, bySkill } = await sandboxed();
  const api = box.repo('api');
  box.configure({ approve: { roots: [api] } });
  write(box.home, {
    '.claude.json': { projects: { [api]: { hasTrustDialogAccepted: true } } },
  });
  const toSecond = [bySkill('resolve --json second'), leave, enter({ name: 'second' }), bash('pwd')];
  const toApi = [bySkill('resolve --json fix api'), leave, bash(`cd ${api}`), enter({ name: 'fix' }), bash('pwd')];
  const results = await invoke('second', [...toSecond, ...toApi], '--worktree', 'first', '--add-dir', api);
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  expect(json(results[0])).toMatchObject({ sandboxed: true, enterBy: 'name', leaves: at('first') });
  expect(json(results[4])).toMatchObject({ enterBy: 'name', otherRepository: true });
  expect([results[3].text, results[8].text, exists(at('first', repo))]).toEqual([at('second'), at('fix', api), true]);
});

test('the skill carries work with one command outside the sandbox, which the user allows', async () => {
  const { box, repo, claude, at, bySkill } = await sandboxed({}, {});
  write(repo, { 'new.txt': 'new\n' });
  const carry = bySkill('create --json fix --carry', { dangerouslyDisableSandbox: true });
  const { prompt, results, end } = claude.script([carry, leave, enter({ path: at('fix') }), bash('pwd')]);
  const session = await claude.open(repo, { args: ['--permission-mode', 'default'] });
  await session.type(`/switch-worktree fix -- ${prompt}`);
  await session.waitFor(/unsandboxed/i);
  await session.press('Enter');
  await session.waitFor(end);
  expect([results.at(-1).text, read(at('fix'), 'new.txt')]).toEqual([at('fix'), 'new\n']);
  expect(box.git(repo, 'status', '--porcelain')).toBe('');
});

test('a link that the sandbox renames in the trash is kept, and named by restore', async () => {
  const { repo, treekeep, play, at } = await sandboxed();
  treekeep(repo, 'create', 'a');
  fs.symlinkSync('README.md', path.join(at('a'), 'link'));
  await play([bash('echo one'), () => void treekeep(repo, 'remove', 'a'), bash('echo two'), bash('echo three')]);
  const [, name] = /renamed 1 link in the trash \((.*?)\)/.exec(treekeep(repo, 'restore', 'a').stderr);
  expect(fs.readlinkSync(path.join(at('a'), name))).toBe('README.md');
});
