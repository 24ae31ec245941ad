// Seeing, reviewing, dropping and resuming a task, and what a session is told of a prune.
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { needs } from '../support/capabilities';
import { folder, LAYOUTS } from '../support/folders';
import { project } from '../support/project';
import { exists, payload, read, succeeded, write } from '../support/sandbox';
import { processIn } from '../support/servers';

describe('list', () => {
  test('has the task and the conflicts, in rows of 80 columns', () => {
    const { box, repo, sh, create, rows } = project();
    const prompt = `Make the 日本語 search ${'much '.repeat(20)}faster`;
    const cwd = create('agent-a0da83a66c9daaa11', 'change 3 mine');
    box.hook('checkpoint', payload('user-prompt-submit.after-resume', { cwd, prompt: `${prompt}\nDetails.` }));
    create('clean', 'save a; change 30 other');
    create('new');
    sh(repo, 'change 3 theirs');
    const objects = sh(repo, 'git count-objects');
    expect(Object.values(rows()).map(({ task, members }) => [task, members[0].conflicts])).toEqual([
      [prompt, ['long.txt']],
      ['change 30 other', []],
      [null, []],
    ]);
    expect(sh(repo, 'git count-objects')).toBe(objects);
    expect(box.treekeep(repo, 'list').stdout.split('\n').slice(0, 4)).toEqual([
      'NAME                     TASK                       STATE     COMMITS  NOTES',
      'agent-a0da83a66c9daaa11  Make the 日本語 search m…  unlanded  +1 -1    conflicts',
      'clean                    change 30 other            unlanded  +2 -1',
      'new                                                 finished  +0 -1',
    ]);
    expect(box.treekeep(repo, 'show', cwd).stdout).toContain('A merge would conflict in long.txt.');
  });

  test('foresees a conflict with the upstream that the merge would bring, and runs no merge driver', () => {
    const { box, repo, sh, create, rows } = project();
    box.origin(repo);
    sh(repo, 'echo "* merge=own" > .git/info/attributes; git config merge.own.driver "touch $HOME/ran"');
    create('task', 'change 3 mine');
    sh(repo, 'change 3 theirs; git push -q origin main; git reset -q --hard @~');
    expect([rows().task.members[0].conflicts, exists(box.home, 'ran')]).toEqual([['long.txt'], false]);
  });

  test('--size counts a file with several links once', () => {
    const { create, tk } = project();
    const dir = create();
    write(dir, { 'big.db': Buffer.alloc(2 ** 20, 'x') });
    const before = tk('list', '--size').workspaces[0].sizeBytes;
    fs.linkSync(`${dir}/big.db`, `${dir}/same.db`);
    expect(tk('list', '--size').workspaces[0].sizeBytes - before).toBeLessThan(2 ** 16);
  });
});

describe('diff', () => {
  const filesIn = ({ diff }) => [...diff.matchAll(/^diff --git a\/(\S+)/gm)].map(([, path]) => path);

  test('leaves out what either form of the target has, and what was squashed', () => {
    const { box, repo, sh, create, tk } = project();
    box.origin(repo);
    const dir = create('task', 'save mine');
    sh(repo, 'save remote; git push -q origin main; git reset -q --hard @~; save local');
    for (const form of ['origin/main', 'main']) {
      sh(dir, `git merge -q --no-edit ${form}`);
      expect(filesIn(tk('diff', 'task'))).toEqual(['mine']);
    }
    sh(dir, 'squash; echo > draft');
    expect(filesIn(tk('diff', 'task'))).toEqual(['draft']);
  });

  test('takes paths from the current folder, and passes over a file that was only touched', () => {
    const { box, create } = project();
    const dir = create('task', 'save src/a.txt; save top; touch -t 202001010000 long.txt');
    const stat = (cwd, ...paths) =>
      succeeded(box.treekeep(cwd, 'diff', '--stat', '--', ...paths)).stdout.match(/\S+(?= +\|)/g);
    expect(stat(dir)).toEqual(['src/a.txt', 'top']);
    expect(stat(dir, '.')).toEqual(['src/a.txt', 'top']);
    expect(stat(`${dir}/src`, '.')).toEqual(['src/a.txt']);
    expect(stat(`${dir}/src`, '../top')).toEqual(['top']);
  });

  test.each(LAYOUTS)('is one patch for %s', (_, layout) => {
    const { ok, work, places, commitInEach } = folder(layout);
    ok('create', 'task');
    commitInEach();
    write(work('web'), { 'draft.md': 'x\n' });
    const files = (...paths) => filesIn(ok('diff', 'task', '--json', '--', ...paths).json()).sort();
    expect(files()).toEqual([...places.map((place) => `${place && `${place}/`}new.txt`), 'web/draft.md'].sort());
    expect(files('api', 'web/draft.md')).toEqual(['api/new.txt', 'web/draft.md']);
    expect(ok('diff', 'task', '--stat', '--', '*.md').stdout).toMatch(/^web:\n draft.md \| 1 \+\n/);
  });
});

describe('remove', () => {
  test('--stop ends servers, even one that ignores TERM, and spares shells, editors, agents and its pipeline', async () => {
    needs('proc');
    const { box, create } = project();
    const dir = create();
    const named = (name) => processIn(box, dir, ['bash', '-c', `exec -a '${name}' sleep 600`]);
    const script = "trap 'echo bye > last.log; exit' TERM; touch $HOME/ready; while :; do sleep 0.1; done";
    const ending = [
      await processIn(box, dir, ['sh', '-c', script]),
      await processIn(box, dir, ['sh', '-c', "trap '' TERM; exec sleep 600"]),
      await named('node view.js --dir src/code --title claude-demo'),
    ];
    const spared = await Promise.all(
      [
        'nvim',
        'claude',
        'node /x/node_modules/@openai/codex/bin/x.js',
        'node --no-warnings --max-old-space-size=8192 /usr/bin/gemini',
        'node -r ./x.js /x/node_modules/@github/copilot/index.js',
        'node /usr/bin/claude-code-acp',
        'node /usr/lib/node_modules/code-server/out/node/entry.js',
        'sh /opt/my-editor',
        '-bash -l',
      ].map(named),
    );
    const commandOf = ({ pid }) => read(`/proc/${pid}/cmdline`);
    await vi.waitUntil(
      () =>
        exists(box.home, 'ready') && ![...spared, ...ending.slice(1)].some((one) => commandOf(one).includes('exec')),
      30_000,
    );
    const out = JSON.parse(
      box.sh(dir, `EDITOR=my-editor node ${box.program('treekeep')} remove task --stop --json | cat`),
    );
    const pids = (all) => all.map(({ pid }) => pid);
    expect(pids(out.stopped)).toEqual(expect.arrayContaining(pids(ending)));
    expect(pids(out.spared)).toEqual(expect.arrayContaining(pids(spared)));
    expect(spared.map(commandOf)).not.toContain('');
    expect(out.reasons.join()).toContain('last.log');
  });

  test('--stop ends nothing if the removal is refused', async () => {
    needs('proc');
    const { box, repo, create, tk } = project({ settings: { teardown: ['false'] } });
    const { pid } = await processIn(box, create());
    expect(box.treekeep(repo, 'remove', 'task', '--stop').code).toBe(1);
    expect(tk('list').workspaces[0].processes).toMatchObject([{ pid }]);
  });

  test('--delete-branch gives a task up: restore brings it back until it expires, and create does not', () => {
    const { repo, sh, create, tk, refs, collect, prune } = project();
    const tip = sh(create('task', 'save a'), 'git rev-parse @');
    const { id, branches } = tk('remove', 'task', '--delete-branch');
    expect([branches, refs('refs/heads')]).toMatchObject([[{ state: 'unlanded', deleted: true }], ['refs/heads/main']]);
    collect();
    expect(sh(tk('restore', id).path, 'git rev-parse worktree-task')).toBe(tip);
    tk('remove', 'task', '--delete-branch');
    expect(exists(create(), 'a')).toBe(false);
    expect(prune().expired.map(({ action }) => action)).toEqual(['emptied', 'emptied']);
    collect();
    expect(sh(repo, `git cat-file -e ${tip} || echo gone`)).toBe('gone');
  });

  test("--delete-branch leaves the user's own branch, and does not let a task on top land it unawares", () => {
    const { box, repo, sh, create, tk } = project();
    sh(repo, 'git branch mine');
    create('mine', 'save a');
    expect(tk('remove', 'mine', '--delete-branch').branches).toMatchObject([
      { deleted: false, cause: 'treekeep did not make it' },
    ]);
    create('one', 'save b');
    sh(tk('create', 'two', '--base', 'worktree-one').path, 'save c');
    tk('remove', 'one', '--delete-branch');
    expect(box.treekeep(repo, 'merge', 'two').stderr).toContain('its commits are not in main');
  });
});

describe('create', () => {
  const SETUP = { setup: ['echo ran >> "$HOME/set-up"'] };

  test.for(['entry', 'remnant'])('brings an unmerged task back from its %s, and sets it up', (kind) => {
    const { box, repo, create, tk, prune } = project({ settings: SETUP });
    const dir = create('task', 'save a; echo rows > dev.db');
    tk('remove', 'task');
    if (kind === 'remnant') prune();
    const out = succeeded(box.treekeep(repo, 'create', 'task', '--json'));
    expect(out.json()).toMatchObject({ path: dir, branch: 'worktree-task', action: 'restored' });
    expect(out.stderr).toContain('Brought task back from the trash');
    expect(out.stderr).not.toContain('--setup');
    expect([read(dir, 'dev.db'), read(box.home, 'set-up'), tk('trash').entries]).toEqual(['rows\n', 'ran\nran\n', []]);
  });

  test('brings back a folder of repositories in which only one has commits', () => {
    const { box, ok, work } = folder();
    ok('create', 'task');
    box.commit(work('web'), { 'new.txt': 'new' });
    write(work('api'), { 'draft.txt': 'draft' });
    ok('remove', 'task');
    expect([ok('create', 'task', '--json').json().action, read(work('api'), 'draft.txt')]).toEqual([
      'restored',
      'draft',
    ]);
  });

  test.for([
    ['it was merged since', 'git merge -q worktree-task', []],
    ['its branch has moved', 'git switch -q worktree-task; save b; git switch -q main', []],
    ['a base is given', 'true', ['--base', 'main']],
  ])('leaves the entry in the trash if %s', ([, script, flags]) => {
    const { repo, sh, create, tk } = project();
    create('task', 'save a; echo rows > dev.db');
    const { id } = tk('remove', 'task');
    sh(repo, script);
    expect([exists(tk('create', 'task', ...flags).path, 'dev.db'), tk('trash').entries[0].id]).toEqual([false, id]);
  });
});

test('a session hears once what unattended prunes took, and what only a stray file or a process keeps', async () => {
  needs('proc');
  const { box, repo, create, tk, prune } = project({ settings: { trashDays: 7 } });
  const merged = (name, script = '') => create(name, `save ${name}; squash; ${script}`);
  const env = { CLAUDE_CODE_SESSION_ATTENDED: '1' };
  const heard = () => box.hook('pin-worktree', payload('session-start.startup', { cwd: repo }), { env }).stdout;
  merged('seen');
  prune();
  merged('first');
  merged('stray', 'echo > notes.md');
  merged('edited', 'echo >> README.md');
  create('open', 'save open; echo > notes.md');
  await processIn(box, merged('served'));
  prune('--quiet');
  merged('second');
  prune('--quiet');
  const lines = JSON.parse(heard()).systemMessage.split('\n');
  expect(lines).toEqual([
    expect.stringContaining('Prune moved second, first to the trash'),
    expect.stringContaining('stray (notes.md), served (a process)'),
  ]);
  prune('--quiet');
  expect(heard()).toBe('');
  tk(...lines[1].split('treekeep ').at(-1).split(' '));
  expect(tk('list', '--names').names).toEqual(['edited', 'open']);
});

test('a workspace that its teardown keeps is not said to be kept by a process', () => {
  const { box, repo, create } = project({ settings: { teardown: ['false'] } });
  create('task', 'save a; squash');
  box.treekeep(repo, 'prune', '--quiet', '--older-than', '0');
  const env = { CLAUDE_CODE_SESSION_ATTENDED: '1' };
  const { stdout } = box.hook('pin-worktree', payload('session-start.startup', { cwd: repo }), { env });
  expect(stdout).toContain('--no-teardown');
  expect(stdout).not.toContain('a process');
});
