import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { bash, call, piWithExtension, worktree, writeFile } from '../support/pi';
import { exists, read, sandbox, write } from '../support/sandbox';
import { pi } from './drivers/pi';
import { installed } from './drivers/setup';

const PLAN_MODE = installed('pi', '@earendil-works/pi-coding-agent/examples/extensions/plan-mode/index.ts');
const offered = ({ tools }) => tools.find((tool) => tool.function.name === 'worktree').function.parameters;

test('a name that two worktrees have is refused with both, and no third is made', async () => {
  const { box, repo, play, listed } = await piWithExtension();
  for (const side of ['left', 'right']) box.git(repo, 'worktree', 'add', '-q', '-b', side, `../${side}/task`);
  const [refusal] = await play([worktree('enter', 'task')]);
  for (const side of ['left', 'right']) expect(refusal).toContain(`${box.root}/${side}/task`);
  expect(listed()).toHaveLength(2);
});

describe('the cycle', () => {
  test('enter, work with every tool, and exit with the next steps', async () => {
    const { box, repo, at, play, listed } = await piWithExtension();
    box.origin(repo);
    const during = [];
    const [entered, pwd, , , text, grep, find, ls, , left, after] = await play(
      [
        worktree('enter', 'task'),
        bash('echo $PWD $TREEKEEP_NAME $TREEKEEP_PORT'),
        writeFile('src/new.txt'),
        call('edit', { path: 'README.md', edits: [{ oldText: 'hello', newText: 'changed' }] }),
        call('read', { path: '@README.md' }),
        call('grep', { pattern: 'changed' }),
        call('find', { pattern: '*.txt' }),
        call('ls'),
        bash('git add -A && git commit -qm work'),
        () => void during.push(...listed()),
        worktree('exit'),
        bash('echo $PWD $TREEKEEP_NAME'),
      ],
      ['--tools', '+grep,+find,+ls'],
    );
    expect(entered).toContain(`Now in ${at('task')}`);
    expect(pwd).toMatch(new RegExp(`^${at('task')} task 2\\d{4}$`));
    expect([text, grep, find]).toEqual(['changed', 'README.md:1: changed', 'src/new.txt']);
    expect(ls).toContain('src/');
    expect(during).toMatchObject([
      { holders: [{ kind: 'pi', activity: 'working' }], members: [{ lock: { kind: 'automatic' } }] },
    ]);
    expect(left).toContain('worktree-task is 1 commit ahead of main');
    expect(left).toContain('git merge --no-ff worktree-task');
    expect(left).toContain('gh pr create --head worktree-task --base main');
    expect(after).toBe(repo);
    expect([box.git(repo, 'status', '--short'), read(repo, 'README.md')]).toEqual(['', 'hello\n']);
    expect(listed()).toMatchObject([{ state: 'unlanded', holders: [] }]);

    box.git(repo, 'merge', '--no-ff', 'worktree-task');
    const [list, , gone] = await play([worktree('list'), worktree('enter', 'task'), worktree('exit')]);
    expect(list).toContain('task (merged)');
    expect(gone).toContain('to the trash');
    expect(listed()).toEqual([]);
  });

  test('installed by pi install, in a folder of repositories', async () => {
    const box = sandbox();
    const [api] = [box.repo('all/api'), box.repo('all/web')];
    const [folder, pack] = [path.dirname(api), path.join(box.root, 'treekeep')];
    write(pack, { 'package.json': read('package.json'), 'dist/pi.js': read(inject('bundles'), 'pi.js') });
    const client = await pi(box);
    expect(await client.run(box.root, ['install', pack])).toMatchObject({ code: 0 });
    const own = `${folder}/.pi/worktrees/task`;
    const commit = bash('cd api && git add . && git commit -qm work');
    const steps = [writeFile('api/a'), writeFile(`${api}/b`), commit, worktree('list'), worktree('exit')];
    const { results } = await client.headless(folder, steps, { args: ['--worktree', 'task'] });
    expect(results[1].text).toContain(`Use ${own}/api/b instead`);
    expect(results[3].text).toContain('web: worktree-task, 0 ahead');
    expect(results[4].text).toContain('api: worktree-task is 1 commit ahead');
    expect([exists(own, 'api/a'), box.git(api, 'status', '--short')]).toEqual([true, '']);
  });

  test.each([
    ['ask', true],
    ['keep', true],
    ['remove', false],
  ])('under onExit %s, with nobody to ask, whether work stays in place: %s', async (onExit, stays) => {
    const { box, repo, at, play } = await piWithExtension();
    box.configure({ onExit });
    await play([worktree('enter', 'a'), writeFile('x'), worktree('exit'), worktree('enter', 'b'), worktree('exit')]);
    expect([exists(at('a')), exists(at('b'))]).toEqual([stays, onExit === 'keep']);
    if (!stays) box.treekeep(repo, 'restore', 'a');
    expect(read(at('a'), 'x')).toBe('x\n');
  });

  test('set-up and teardown run without a word on the terminal, and a failing set-up blocks', async () => {
    const { box, repo, client, at, play } = await piWithExtension();
    box.configure({ setup: ['echo noise; echo $TREEKEEP_PORT > port.db'], teardown: ['echo noise; touch ~/down'] });
    const steps = [
      worktree('enter', 'task'),
      bash('test $(cat port.db) = $TREEKEEP_PORT && echo same'),
      worktree('exit'),
    ];
    const { stdout, stderr, results } = await client.headless(repo, steps);
    expect(stdout + stderr).not.toContain('noise');
    expect([results[1].text, exists(at('task')), exists(box.home, 'down')]).toEqual(['same\n', false, true]);
    box.configure({ setup: ['echo no compiler; exit 3'] });
    expect(await play([bash('pwd')], ['--worktree', 'other'])).toEqual([expect.stringMatching(/blocked.*no compiler/)]);
  });

  test('the commands do as the tool does', async () => {
    const { box, repo, client, at } = await piWithExtension();
    box.treekeep(repo, 'create', 'old');
    const { prompt, results } = client.script([writeFile('x')]);
    const lines = ['/worktree enter task', prompt, '/worktree', '/worktree prune 0', '/worktree exit', '/worktree no'];
    const { stdout, stderr } = await client.run(repo, ['-p', ...lines]);
    expect(results).toHaveLength(1);
    expect(JSON.stringify(client.requests[0].messages[0])).toContain(`You work in the git worktree ${at('task')}`);
    expect(stdout).not.toContain('worktree');
    expect(stderr).toContain('task (current, dirty)');
    expect(stderr).toContain('1 worktree to the trash, 1 kept');
    expect(stderr).toContain(`Kept ${at('task')}: holds-work`);
    expect(stderr).toContain('there is no action no');
  });

  test('enters a pull request, a worktree made by hand, and one without a name', async () => {
    const { box, repo, play, listed } = await piWithExtension();
    const origin = box.origin(repo);
    const hand = path.join(box.root, 'by hand');
    box.git(repo, 'worktree', 'add', '-q', '-b', 'topic', hand);
    box.commit(hand, { theirs: 'request\n' });
    box.git(hand, 'push', '-q', origin, 'HEAD:refs/pull/7/head');
    const steps = [worktree('enter', 'pr-7'), bash('cat theirs'), worktree('enter', hand), bash('pwd')];
    const [, request, , pwd, left] = await play([...steps, worktree('exit'), worktree('enter')]);
    expect([request, pwd]).toEqual(['request', hand]);
    expect(left).toContain('treekeep did not make it');
    expect(listed().map(({ holders }) => holders)).toEqual([[], [], []]);
    expect(exists(repo, '.git/worktrees/by-hand/locked')).toBe(false);
  });
});

describe('staying inside', () => {
  test('every spelling of a path outside is refused, and reads and temp files pass', async () => {
    const { box, repo, at, play } = await piWithExtension();
    const spellings = [`${repo}/x`, `@${repo}/x`, `file://${repo}/x`, '~/../repo/x', '../../../x'];
    const denied = [...spellings.map(writeFile), bash(`touch ${repo}/x`), bash('cp README.md ../../../x')];
    const rest = [bash('cd /usr'), bash('pwsh -c dir'), call('read', { path: `${repo}/README.md` })];
    const results = await play([...denied, ...rest, writeFile(`${box.env.TMPDIR}/x`)], ['--worktree', 'task']);
    for (const text of results.slice(0, denied.length)) expect(text).toContain(`Use ${at('task')}/x instead`);
    expect(results.slice(denied.length, -1)).toEqual([
      expect.stringContaining('outside'),
      expect.stringContaining('PowerShell'),
      'hello',
    ]);
    expect([exists(repo, 'x'), exists(box.env.TMPDIR, 'x')]).toEqual([false, true]);
  });

  test('a call sent along with enter, and the calls of a script, act inside', async () => {
    const { repo, at, play } = await piWithExtension();
    const code = `await tools.bash({ command: 'touch c' }); await tools.write({ path: '${repo}/d', content: '' });`;
    const together = { ...worktree('enter', 'task'), along: [bash('touch a'), writeFile('b')] };
    const [, script] = await play([together, call('codemode', { code })], ['--tools', '+codemode']);
    expect(['a', 'b', 'c'].filter((name) => !exists(at('task'), name))).toEqual([]);
    expect(script).toContain(`Use ${at('task')}/d instead`);
  });

  test('skipOverrides and guard.confine loosen it', async () => {
    const { box, repo, play } = await piWithExtension();
    box.configure({ skipOverrides: ['write'], guard: { confine: false } });
    const [, usr] = await play([writeFile('x'), bash('cd /usr && pwd')], ['--worktree', 'task']);
    expect([exists(repo, 'x'), usr]).toEqual([true, '/usr']);
    box.configure({ skipOverrides: ['bash'] });
    expect(await play([bash('pwd')], ['--worktree', 'task'])).toEqual([repo]);
  });

  test("another extension's bash is moved too", async () => {
    const { box, at, play } = await piWithExtension();
    write(box.home, {
      '.pi/agent/extensions/z.js': `import { createBashToolDefinition } from '@earendil-works/pi-coding-agent';
        export default (pi) => pi.registerTool(createBashToolDefinition('.', { commandPrefix: 'echo theirs' }));`,
    });
    expect(await play([bash('pwd')], ['--worktree', 'task'])).toEqual([`theirs\n${at('task')}`]);
  });

  test('a plain launch in a worktree is guarded, and keeps its folder', async () => {
    const { box, repo, play } = await piWithExtension();
    const { path: own } = box.treekeep(repo, 'create', 'task', '--json').json();
    write(own, { 'sub/a': '' });
    const steps = [bash('pwd'), writeFile(`${repo}/x`), worktree('exit'), worktree('enter', 'b'), worktree('exit')];
    const [pwd, denied, refused, , back] = await play(steps, [], `${own}/sub`);
    expect(pwd).toBe(`${own}/sub`);
    expect(denied).toContain(`Use ${own}/x instead`);
    expect(refused).toContain('Pi was started in');
    expect(back).toContain(`Now in ${own}/sub.`);
  });

  test('when --worktree fails, tools are blocked, and the model cannot lift that', async () => {
    const { repo, play } = await piWithExtension();
    const results = await play([writeFile('x'), worktree('exit'), bash('touch x')], ['--worktree', 'no..name']);
    expect(results[0]).toMatch(/Tools are blocked .* not a valid branch name/);
    expect(results[2]).toBe(results[0]);
    expect(exists(repo, 'x')).toBe(false);
  });

  test('when the tool fails to enter, or the folder goes, tools are blocked until exit', async () => {
    const { repo, at, play } = await piWithExtension();
    const failing = [worktree('enter', '/usr'), bash('pwd'), worktree('exit'), bash('pwd')];
    const vanish = () => fs.rmSync(at('task'), { recursive: true });
    const losing = [worktree('enter', 'task'), vanish, writeFile('x'), worktree('exit'), bash('pwd')];
    const [, blocked, , free, , lost, , freeAgain] = await play([...failing, ...losing]);
    expect(blocked).toContain('no linked worktree or workspace at /usr');
    expect(lost).toContain('is gone');
    expect([free, freeAgain, exists(at('task'))]).toEqual([repo, repo, false]);
  });

  test('in plan mode only listing is offered, and its own rules still see the plain command', async () => {
    const { client, at, play } = await piWithExtension();
    const args = ['-e', PLAN_MODE, '--plan', '--worktree', 'task'];
    const [pwd, list] = await play([bash('pwd'), worktree('list'), worktree('exit')], args);
    expect([pwd, exists(at('task'))]).toEqual([at('task'), true]);
    expect(list).toContain('task (current)');
    expect(offered(client.requests[0]).properties).toEqual({ action: { type: 'string', enum: ['list'] } });
    const { stderr } = await client.run(at('task'), ['--tools', 'read,worktree', '-p', '/worktree prune 0']);
    expect(stderr).toContain('read-only mode');
  });
});

describe('holders', () => {
  test('--continue returns to the worktree, makes it again if it is gone, and stays out after an exit', async () => {
    const { box, repo, at, play } = await piWithExtension();
    await play([worktree('enter', 'task'), bash('git commit -qm work --allow-empty')]);
    expect(await play([bash('pwd')], ['--continue'])).toEqual([at('task')]);
    expect(box.treekeep(repo, 'remove', 'task').code).toBe(0);
    const [again] = await play([bash('pwd'), worktree('exit')], ['--continue']);
    expect(again).toBe(at('task'));
    expect(await play([bash('pwd')], ['--continue'])).toEqual([repo]);
  });

  test("a live holder's worktree is refused by name and by path, and a dead one's is taken over", async () => {
    const { play, held } = await piWithExtension();
    const other = held('task');
    for (const text of await play([worktree('enter', 'task'), worktree('enter', other.path), bash('pwd')]))
      expect(text).toContain(`pid ${other.pid}`);
    await other.end();
    expect(await play([bash('pwd')], ['--worktree', other.path])).toEqual([other.path]);
  });

  test('a Pi started from inside shares the worktree, and can neither leave nor prune it', async () => {
    const { box, repo, client, at, play } = await piWithExtension();
    box.configure({ pruneAfterDays: 0, guard: { confine: false } });
    const steps = [bash('pwd'), worktree('exit'), worktree('enter', 'other'), worktree('prune')];
    const [inside, outside] = [client.script(steps), client.script(steps)];
    const nested = [
      bash(
        `pi() { ${installed('pi', '.bin/pi')} "$@"; }; pi -p ${inside.prompt} </dev/null; cd ${repo}; pi -p ${outside.prompt} </dev/null`,
      ),
    ];
    const [, pwd] = await play([...nested, bash('pwd')], ['--worktree', 'task']);
    for (const { results } of [inside, outside]) {
      expect(results.map(({ text }) => text.trim())).toEqual([
        at('task'),
        expect.stringContaining('belongs to the agent that started this Pi'),
        expect.stringContaining('belongs to the agent that started this Pi'),
        expect.stringContaining(`Kept ${at('task')}: in use by pi`),
      ]);
    }
    expect(pwd).toBe(at('task'));
  });
});
