// Undo in a main checkout, with the steps and turns of a session.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { historiesIn, storeOf, treeOf } from '../support/blunders';
import { calendar } from '../support/days';
import { filesUnder } from '../support/installed';
import { exists, read, succeeded, write } from '../support/sandbox';
import { until } from '../support/strike';
import { inMain, LINES } from '../support/turns';

const edited = (line, text = 'edited') => LINES.replace(`line ${line}\n`, `${text}\n`);

test('a script that resets and cleans is undone, and nothing was written into the repository', () => {
  const w = inMain();
  write(w.box.root, { 'wipe.sh': 'git reset -q --hard; git clean -qfdx' });
  write(w.repo, { a: edited(2), '.env': 'TOKEN=1\n' });
  const [before, inGit] = [treeOf(w.repo), filesUnder(`${w.repo}/.git`)];
  w.prompt('Tidy up\nplease');
  expect(filesUnder(`${w.repo}/.git`)).toEqual(inGit);
  expect(w.bash('sh ../wipe.sh')).toMatch(/has lost 2 uncommitted files \(\.env, a\)/);
  expect(w.run('undo').stdout).toContain('Undid step 2 (sh ../wipe.sh, just now)');
  expect(treeOf(w.repo)).toEqual(before);
  expect(w.tk('history').checkpoints).toMatchObject([
    { cause: 'treekeep undo', turn: null, changed: ['.env', 'a'], lost: [] },
    { cause: 'sh ../wipe.sh', prompt: 'Tidy up', session: 'one', lost: ['.env', 'a'] },
    { cause: 'by hand', changed: [] },
  ]);
});

test('two losses come back a turn later, and a scratch file is neither told of nor brought back', () => {
  const w = inMain();
  write(w.repo, { a: edited(2), 'notes/idea': 'idea\n' });
  const before = treeOf(w.repo);
  w.prompt();
  expect([w.bash('git checkout -- a'), w.bash('git clean -qfd')]).not.toContain('');
  w.prompt();
  expect([w.write('probe.py', 'probe\n'), w.bash('rm probe.py')]).toEqual(['', '']);
  expect(succeeded(w.run('undo')).stdout).not.toContain('probe');
  expect(treeOf(w.repo)).toEqual(before);
});

test('a loss three turns ago is named with its command, and so is the last step', () => {
  const w = inMain();
  write(w.repo, { '.env': 'TOKEN=1\n' });
  for (const command of ['git clean -qfdx', 'echo 1 > one', 'echo 2 > two']) {
    w.prompt();
    w.bash(command);
  }
  const { stdout } = succeeded(w.run('undo'));
  expect([stdout, exists(w.repo, '.env')]).toEqual([expect.stringMatching(/echo 2 > two.*--step 4\n/), false]);
  succeeded(w.obey(stdout));
  expect(read(w.repo, '.env')).toBe('TOKEN=1\n');
});

test.each(['git checkout -q HEAD~ -- b', 'git show HEAD~:b > b'])(
  'an edit that `%s` replaces comes back',
  (command) => {
    const w = inMain();
    w.box.commit(w.repo, { b: edited(1, 'second') });
    write(w.repo, { b: edited(9) });
    w.prompt();
    expect(w.bash(command)).toContain('(b)');
    w.tk('undo');
    expect(read(w.repo, 'b')).toBe(edited(9));
  },
);

test.each([
  ['a formatter, and then staging', 'echo more >> a; git add a'],
  ['a formatter, and then a stash', 'echo more >> a; git stash -q'],
  ['a stash that is applied and dropped', 'git stash -q; git stash pop -q'],
  ['a build that replaces its output', 'rm -r out; mkdir out; echo 2 > out/two'],
])('nothing is lost by %s', (_, command) => {
  const w = inMain();
  write(w.repo, { a: edited(2) });
  w.prompt();
  w.bash('mkdir out; echo 1 > out/one');
  w.prompt();
  expect([w.bash(command), w.tk('undo').restored]).toEqual(['', []]);
});

test.each([
  ['git mv a c && echo more >> c', false, ['a']],
  ['mv -f a src/ && echo more >> src/a', false, ['a']],
  ['cd src; mv "my notes" ../kept; echo more >> ../kept/idea', false, ['src/my notes/idea']],
  ['git reset -q --hard && git mv a c', false, ['a']],
  ['mv a c; rm c', true, ['a']],
  ['mv a ..', true, ['a']],
  ['mv a c; : > c', true, ['a']],
  ['mv a "src/my notes" out/; rm out/a', true, ['a']],
])(
  'a file that is moved and changed at once comes back, and is told of if it ends up nowhere: %s',
  (command, ...then) => {
    const w = inMain();
    write(w.repo, { a: edited(2), 'src/my notes/idea': 'idea\n', 'out/keep': 'keep\n' });
    w.prompt();
    expect([w.bash(command) !== '', w.tk('undo').restored]).toEqual(then);
  },
);

test.each([
  ['rm train.log', ['train.log']],
  ['rm *.log', ['train.log']],
  ['rm train*', ['train.log']],
  ['sh rotate; rm -f other.log', []],
])('an ignored log is lost only if a command names it: %s', (command, lost) => {
  const w = inMain();
  write(w.repo, { 'train.log': 'epoch 1\n', rotate: 'rm train.log\n' });
  w.prompt();
  expect([w.bash(command).includes('train.log'), w.tk('undo').restored]).toEqual([lost.length > 0, lost]);
});

const DIVERGE = `git switch -qc f; echo f > a; echo f >> b; git commit -qam f; git switch -q main
  echo m > a; { echo m; cat b; } > x; mv x b; git commit -qam m`;

test.each([
  ['git merge f || true', 'git merge --abort'],
  ['git rebase f || true', 'git rebase --abort'],
  ['git cherry-pick f || true', 'git reset -q --hard'],
])('nothing is lost when `%s` is given up, but for what an edit tool has resolved', (begin, end) => {
  const w = inMain();
  w.sh(DIVERGE);
  w.prompt();
  expect([w.bash(begin), w.bash(end), w.tk('undo').restored]).toEqual(['', '', []]);
  w.bash(begin);
  w.write('a', 'resolved\n');
  expect(w.bash(end)).toContain('(a)');
});

test('what a command has resolved is lost when the merge is given up', () => {
  const w = inMain();
  w.sh(DIVERGE);
  w.prompt();
  for (const command of ['git merge f || true', 'echo resolved > a', 'git merge --abort']) w.bash(command);
  expect([w.tk('undo').restored, read(w.repo, 'a')]).toEqual([['a'], 'resolved\n']);
});

test.each([
  ['is still in the stash', 'echo mine >> a; git stash -q; git stash apply -q', 'git reset -q --hard'],
  ['is in a commit', 'echo 2 >> a; git commit -qam two; git checkout -q HEAD~ -- a', 'git reset -q --hard'],
  ['another file has too', 'echo 1 > one; cp one two', 'git clean -qf -e one'],
  ['a command of this turn wrote, and another takes back', 'cp a ../a; echo new >> a', 'cp ../? .'],
])('the model is not told of content that %s', (_, work, command) => {
  const w = inMain();
  w.prompt();
  w.bash(work);
  expect([w.bash(command), w.tk('undo').restored.length]).toEqual(['', 1]);
});

test.each(['git checkout -q old', 'git merge -q old'])('a secret that `%s` overwrites is lost', (command) => {
  const w = inMain();
  w.sh(
    'git switch -qc old; echo team > .env; git add -f .env; git commit -qm env; git switch -q main; echo mine > .env',
  );
  w.prompt();
  succeeded(w.obey(w.bash(command)));
  expect(read(w.repo, '.env')).toBe('mine\n');
});

test('a file is not taken for the scratch file of the same name', () => {
  const w = inMain();
  w.prompt();
  w.write('feature/index.ts', 'real\n');
  w.write('index.ts', 'probe\n');
  w.bash('rm index.ts; git clean -qfd');
  expect(w.tk('undo').restored).toEqual(['feature/index.ts']);
});

test('where the git dir was deleted, undo says how to go on', () => {
  const w = inMain();
  write(w.repo, { '.env': 'TOKEN=1\n' });
  w.prompt();
  w.bash('rm -rf .git .env');
  w.sh(/`(git init)`/.exec(w.run('undo').stderr)[1]);
  expect(w.tk('undo').restored).toEqual(['.env']);
});

test("a stash that is dropped after a conflict comes back, but is no matter of another worktree's", () => {
  const w = inMain();
  const other = w.tk('create', 'other').path;
  write(w.repo, { a: edited(2, 'stashed') });
  w.prompt();
  w.bash('git stash -q');
  w.tk('checkpoint', 'other');
  w.write('a', edited(2, 'committed'));
  for (const command of ['git commit -qam a', 'git stash pop || true', 'git reset -q --hard'])
    expect(w.bash(command)).toBe('');
  expect(w.bash('git stash drop -q')).toContain('(a)');
  w.sh('git reflog expire --expire=now --all; git gc -q --prune=now');
  expect([w.tk('undo').restored, w.tk('undo', 'other').restored]).toEqual([['a'], []]);
  expect([read(w.repo, 'a'), read(other, 'a')]).toEqual([edited(2, 'stashed'), LINES]);
});

test('a later edit of the same file stays, and a file that was written anew is left and named', () => {
  const w = inMain();
  write(w.repo, { a: edited(2), notes: 'old\n' });
  w.prompt();
  w.bash('git reset -q --hard; git clean -qfd');
  w.write('a', edited(30));
  w.write('notes', 'new\n');
  const { code, stdout } = w.run('undo');
  expect([code, read(w.repo, 'a'), read(w.repo, 'notes')]).toEqual([
    1,
    edited(2).replace('line 30', 'edited'),
    'new\n',
  ]);
  succeeded(w.obey(/Left notes .*/.exec(stdout)[0]));
  expect(read(w.repo, 'notes')).toBe('old\n');
});

test('an overwrite is no loss, but comes back by its path, and stays when that is asked twice', () => {
  const w = inMain();
  write(w.repo, { '.env': 'KEY=real\n' });
  w.prompt();
  expect(w.bash('echo KEY=test > .env')).toBe('');
  expect(w.tk('undo', '--', '.env').restored).toEqual(['.env']);
  w.run('undo', '--', '.env');
  expect(read(w.repo, '.env')).toBe('KEY=real\n');
});

test('the command that the model is told undoes its own loss, whatever has followed', () => {
  const w = inMain();
  write(w.repo, { a: edited(2), notes: 'notes\n' });
  w.prompt();
  const told = w.bash('git checkout -q .');
  w.bash('git clean -qfd');
  succeeded(w.obey(told));
  expect([read(w.repo, 'a'), exists(w.repo, 'notes')]).toEqual([edited(2), false]);
});

test('the model is not told of its own edit that it discards by name, but undo brings it back', () => {
  const w = inMain();
  w.prompt();
  w.write('src/a.ts', 'tried\n');
  expect([w.bash('git restore src/*.ts'), w.tk('undo').restored]).toEqual(['', ['src/a.ts']]);
});

test('what an edit tool writes in a cache is saved, and in a worktree it is a leftover from then on', () => {
  const w = inMain();
  w.sh('mkdir -p node_modules/p; echo x > node_modules/p/index.js');
  w.prompt();
  w.write('node_modules/p/fix.js', 'fix\n');
  w.prompt();
  w.bash('rm -rf node_modules');
  expect([w.tk('undo').restored, read(w.repo, 'node_modules/p/fix.js')]).toEqual([['node_modules/p/fix.js'], 'fix\n']);

  w.tk('create', 'task');
  w.write('.claude/worktrees/task/node_modules/p/fix.js', 'fix\n');
  expect(w.tk('show', 'task').leftovers).toEqual([expect.stringMatching(/^node_modules\//)]);
});

test('a turn that patched a package leaves that file, which was never saved as it was', () => {
  const w = inMain();
  w.sh('mkdir -p node_modules/p; echo x > node_modules/p/index.js');
  w.prompt();
  w.write('node_modules/p/index.js', 'patched\n');
  w.write('new', 'new\n');
  expect(w.run('undo', '--turn', '--json').json()).toMatchObject({
    deleted: ['new'],
    left: [{ path: 'node_modules/p/index.js' }],
  });
  expect(read(w.repo, 'node_modules/p/index.js')).toBe('patched\n');
});

describe('--turn', () => {
  test('takes back edits, new files and folders, and is reversed exactly', () => {
    const w = inMain();
    write(w.repo, { b: edited(5) });
    fs.mkdirSync(`${w.repo}/empty`);
    const before = treeOf(w.repo);
    w.prompt('Rework \x1b[2Jeverything');
    w.write('a', edited(2));
    w.bash('mkdir -m 700 new; echo x > new/file; chmod +x tool.sh; rm src/b.ts; git checkout -q b');
    w.prompt('What did you do?');
    const after = treeOf(w.repo);
    const { stdout } = succeeded(w.run('undo', '--turn'));
    expect([stdout, treeOf(w.repo)]).toEqual([expect.stringContaining('"Rework \\x1b[2Jeverything"'), before]);
    succeeded(w.obey(stdout));
    expect(treeOf(w.repo)).toEqual(after);
  });

  test("leaves a build's output a build's, however often it is reversed", () => {
    const w = inMain();
    w.prompt();
    w.bash('mkdir out; echo 1 > out/one');
    w.prompt();
    w.bash('rm -r out; mkdir out; echo 2 > out/two');
    let { stdout } = succeeded(w.run('undo', '--turn'));
    for (let times = 0; times < 2; times++) ({ stdout } = succeeded(w.obey(stdout)));
    w.prompt();
    expect([exists(w.repo, 'out/one'), w.bash('git clean -qfdX; mkdir out; echo 3 > out/three')]).toEqual([true, '']);
    expect(w.tk('history').checkpoints[0].lost).toEqual([]);
  });

  test.each(['git commit -qam a', 'git switch -qc other; git commit -qam a'])(
    'names the way back after: %s',
    (command) => {
      const w = inMain();
      const where = 'git status --short --branch; git rev-parse HEAD';
      const before = w.sh(where);
      w.prompt();
      w.write('a', edited(2));
      w.bash(command);
      const [, back] = /moved HEAD.*To move it back: (.*)/.exec(succeeded(w.run('undo', '--turn')).stdout);
      expect([read(w.repo, 'a'), w.sh(`${back}; ${where}`)]).toEqual([LINES, before]);
    },
  );

  test("leaves another session's edits, and refuses after its command", () => {
    const w = inMain();
    const two = w.sessionAs('two');
    two.prompt();
    w.prompt();
    w.write('a', edited(2));
    two.write('a', edited(2).replace('line 30', 'theirs'));
    two.write('theirs', 'x\n');
    w.write('b', edited(2));
    w.tk('undo', '--turn');
    expect([read(w.repo, 'a'), read(w.repo, 'b'), exists(w.repo, 'theirs')]).toEqual([
      edited(30, 'theirs'),
      LINES,
      true,
    ]);

    w.prompt();
    w.write('one', '1\n');
    two.bash('echo 2 > two');
    w.write('three', '3\n');
    expect(w.run('undo', '--turn')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/command .* in step 8\b/),
    });
  });

  test.each([
    ['an undo has brought back', (w) => w.tk('undo')],
    [
      "a person wrote, and another session's prompt found",
      (w) => [write(w.repo, { other: 'x' }), w.sessionAs('two').prompt()],
    ],
    [
      "another session wrote, and this one's checkpoint saw first",
      (w) => w.sessionAs('two').write('other', 'x', () => w.bash('true')),
    ],
    ['a new ignore rule has revealed', (w) => w.write('.gitignore', '')],
  ])('does not delete what %s', (_, meanwhile) => {
    const w = inMain();
    write(w.repo, { '.env': 'TOKEN=1\n', 'node_modules/p/index.js': 'x' });
    w.prompt();
    w.bash('rm .env');
    w.prompt();
    w.write('first', 'x');
    meanwhile(w);
    w.write('last', 'x');
    expect(w.run('undo', '--turn', '--json').json().deleted).toEqual(['first', 'last']);
  });

  test('takes a large file along that had to wait, but not a database that a server has open', () => {
    const w = inMain();
    write(w.repo, { 'big.csv': '1'.repeat(2e6), 'dev.db': 'SQLite format 3\0one', 'dev.db-shm': 'x' });
    w.prompt();
    w.bash('tr 1 2 < big.csv > x; mv x big.csv; echo two >> dev.db');
    expect(w.run('undo', '--turn', '--json').json()).toMatchObject({
      restored: ['big.csv'],
      left: [{ path: 'dev.db' }],
    });
  });

  test('is not misled by a log that grows, and nor is a plain undo', () => {
    const w = inMain();
    const grow = () => fs.appendFileSync(`${w.repo}/server.log`, 'GET /\n');
    write(w.repo, { a: edited(2), 'server.log': 'started\n' });
    w.prompt();
    w.bash('git reset -q --hard');
    for (const step of [w.prompt, () => w.write('b', edited(2)), w.prompt, () => w.bash('true'), w.prompt]) {
      grow();
      step();
    }
    expect([w.tk('undo').restored, w.tk('undo', '--turn').restored]).toEqual([['a'], ['b']]);
  });
});

test.each(['one', 'two'])(
  'the loss of a command whose end is never heard of is undone after a prompt of session %s',
  (id) => {
    const w = inMain();
    write(w.repo, { '.env': 'TOKEN=1\n' });
    w.prompt();
    w.fire('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'git clean -fdx && npm ci' } });
    w.sh('git clean -qfdx');
    expect(w.sessionAs(id).prompt('undo that').includes('has lost')).toBe(id === 'one');
    expect(w.run('undo').stdout).toMatch(/git clean -fdx && npm ci.*\n.*\n {2}\.env/);
  },
);

test.each([
  ['what was only staged', 'echo s > s; git add s; rm s', 'git reset -q --hard'],
  ['a file that went with the git dir', 'echo s > s', 'rm -rf .git s; git init -q; git add .; git commit -qm new'],
  ['an untracked file of a stash', 'echo s > s; git stash -qu', 'git stash clear'],
  ['a loss by a command that only mentions undo', 'echo s > s', 'git clean -qf # treekeep undo has it'],
])('the command that the model is told brings back %s', (_, work, blunder) => {
  const w = inMain();
  w.sh(work);
  w.prompt();
  succeeded(w.obey(w.bash(blunder)));
  expect(read(w.repo, 's')).toBe('s\n');
});

test('nothing is lost by an autostash, or by the removal of a worktree that was edited from here', () => {
  const w = inMain();
  w.sh(
    'git switch -qc f; echo f > a; git commit -qam f; git switch -q main; echo m > a; git commit -qam m; echo edit >> b',
  );
  w.tk('create', 'task');
  w.prompt();
  w.write('.claude/worktrees/task/new.js', 'new\n');
  const removal = w.call('Bash', { command: 'treekeep remove task' }, () => w.tk('remove', 'task'));
  expect([removal, w.bash('git merge --autostash f || true'), w.bash('git merge --abort')]).toEqual(['', '', '']);
});

test('a look into another repository saves nothing of it, and a write there does', () => {
  const w = inMain();
  write(w.box.repo('other'), { '.env': 'TOKEN=1\n' });
  w.prompt();
  w.bash('cd ../other && git log -1');
  expect(historiesIn(w.box)).toHaveLength(1);
  w.bash('cd ../other && git clean -qfdx');
  expect(w.tk('undo', '../other').restored).toEqual(['.env']);
});

test('what a person deletes between turns is only named, unless undo itself finds it', () => {
  const w = inMain();
  write(w.repo, { one: '1\n', two: '2\n' });
  w.prompt();
  w.sh('rm one');
  expect(w.prompt()).toBe('');
  expect(w.run('undo').stdout).toMatch(/Nothing to undo.*Still lost .*: one\./s);
  w.sh('rm two');
  expect(w.tk('undo').restored).toEqual(['two']);
});

test('an edit beside 5,000 untracked files stores a few kilobytes', () => {
  const w = inMain();
  write(w.repo, Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`many${n % 5}/${n}`, 'x'])));
  w.prompt();
  const size = () => Number.parseInt(w.box.sh(storeOf(w.box), 'du -sk .'), 10);
  const before = size();
  w.write('a', edited(2));
  expect([w.tk('history').checkpoints[0].fileCount, size() - before < 20]).toEqual([5001, true]);
});

test('a database and its log are saved in one checkpoint or not at all, and never come back apart', () => {
  const w = inMain();
  const contents = () => ['dev.db', 'dev.db-wal'].map((name) => read(w.repo, name).slice(0, 3));
  const database = (text) => text.padEnd(3e6, '\0');
  write(w.repo, { 'dev.db': database('one'), 'dev.db-wal': 'one' });
  w.prompt();
  w.call('Bash', { command: 'serve' }, () => write(w.repo, { 'dev.db': database('two'), 'dev.db-wal': 'two' }));
  w.call('Bash', { command: 'serve' }, () => write(w.repo, { 'dev.db-wal': 'end' }));
  w.fire('Stop');
  for (const [id, expected] of Object.entries({ 1: ['one', 'one'], 2: ['one', 'one'], 3: ['two', 'end'] })) {
    w.tk('undo', '--at', id);
    expect(contents()).toEqual(expected);
  }
  w.bash('echo log > dev.db-journal');
  expect([w.run('undo', '--at', '1').code, contents()]).toEqual([1, ['two', 'end']]);
});

describe('a history', () => {
  function withSecret() {
    const w = inMain();
    write(w.repo, { '.env': 'TOKEN=1\n' });
    w.prompt();
    const undoIn = (dir) => [w.box.treekeep(`${w.box.root}/${dir}`, 'undo').code, exists(w.box.root, dir, '.env')];
    return { ...w, undoIn, outside: (script) => w.box.sh(w.box.root, script) };
  }

  test.each([
    ['is moved', 'mv repo moved; rm moved/.env', 'moved', true],
    ['is moved to another disk', 'cp -pR repo moved; rm -rf repo moved/.env', 'moved', true],
    ['is cloned again', 'git clone -q repo x; rm -rf repo; git clone -q x repo', 'repo', true],
    ['is copied', 'cp -pR repo copy; rm copy/.env', 'copy', false],
    ['is cloned elsewhere', 'git clone -q repo x; rm -rf repo', 'x', false],
    ['gives way to another', 'rm -rf repo; git init -q repo; git -C repo commit -q --allow-empty -m x', 'repo', false],
  ])('of a repository that %s', (_, script, dir, isFound) => {
    const w = withSecret();
    w.outside(script);
    expect(w.undoIn(dir)).toEqual([isFound ? 0 : 1, isFound]);
  });

  test('of a main checkout goes a week after its last session', () => {
    const w = withSecret();
    const days = calendar(w.box);
    days.pass(6);
    w.fire('SessionStart');
    days.pass(6);
    expect([w.tk('prune').checkpoints, historiesIn(w.box).length]).toEqual([[], 1]);
    days.pass(2);
    expect([w.tk('prune').checkpoints.length, historiesIn(w.box)]).toEqual([1, []]);
  });

  test("of a deleted project goes a week after it was missed, by another project's hook alone", async () => {
    const w = withSecret();
    const [days, cwd, [own]] = [calendar(w.box), w.box.repo('other'), historiesIn(w.box)];
    w.outside('rm -rf repo');
    days.pass(30);
    w.box.hook('checkpoint', { session_id: 'two', cwd, hook_event_name: 'SessionStart' });
    await until(() => read(own, '../project.json').includes('missingSince'));
    expect(exists(own)).toBe(true);
    days.pass(8);
    w.box.hook('checkpoint', { session_id: 'two', cwd, hook_event_name: 'SessionStart' });
    await until(() => !exists(own));
  });

  test('is not kept of a repository in the home folder', () => {
    const { box } = inMain();
    box.sh(box.home, 'git init -q; mkdir work');
    box.hook('checkpoint', { session_id: 'one', cwd: `${box.home}/work`, hook_event_name: 'SessionStart' });
    expect([historiesIn(box), box.treekeep(box.home, 'checkpoint').stderr]).toEqual([
      [],
      expect.stringContaining('home folder'),
    ]);
  });
});
