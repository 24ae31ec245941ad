// Which ignored files are deleted when a finished worktree has been pruned and has expired, and which stay.
import { expect, test } from 'vitest';
import { needs } from '../support/capabilities';
import { building } from '../support/leftovers';
import { exists, payload, read, write } from '../support/sandbox';

const CLONE = 'git clone -q "$MAIN"';

/** What is done in the worktree, what its remnant keeps, and the user's `caches`. */
const FATES = {
  'output that no tool is known to make': [
    'put lib/a.js temp/x a.so .coverage.host.1 server.log',
    '.coverage.host.1 a.so lib/a.js server.log temp/x',
  ],
  'misleading names': [
    'put out/ckpt.pt data/run1/out/results.csv src/cmd/build/index.ts src/dist/a',
    'data/run1/out/results.csv out/ckpt.pt src/cmd/build/index.ts src/dist/a',
  ],
  'caches alone': ['put node_modules/a/index.js node_modules/a/test.pem dist/a.js; compile target/debug/app', ''],
  'keys near the top of a cache': [
    'put target/deploy/app-keypair.json node_modules/.env node_modules/.cache/A.PEM node_modules/.cache/a/b.pem',
    'node_modules/.cache/A.PEM node_modules/.env target/deploy/app-keypair.json',
  ],
  'compiled files, by their first bytes or their ending, and only in a proven folder': [
    `compile out/app target/app; put target/a.dll target/a.js.map target/a.map target/a.pdb target/a.obj target/run
    printf 'MZ, a note' > target/mz; printf '!<arch>\\n' > target/lib.a; printf 'Microsoft C/C++ MSF' > target/b.pdb
    { printf 'MZ%58s' ''; printf '\\100\\0\\0\\0PE\\0\\0'; } > target/app.exe`,
    'out/app target/a.map target/a.obj target/a.pdb target/mz target/run',
  ],
  'a folder with the name of a built file': ['put dist/a.js dist/chart.js/notes.md', 'dist/chart.js/notes.md'],
  'the data of a server that runs in its build': [
    `echo .next >> "$MAIN/.git/info/exclude"; put .next/cache/a .next/standalone/server.js .next/standalone/uploads/a.png
    put .next/standalone/node_modules/a/index.js .next/standalone/.next/BUILD_ID`,
    '.next/standalone/uploads/a.png',
  ],
  'the data of a release, under any name of its environment': [
    `put mix.exs; git add mix.exs; git commit -qm mix; squash; echo _build >> "$MAIN/.git/info/exclude"
    put _build/prod/lib/a.beam _build/prod/rel/app/a.beam _build/prod/rel/app/db/a.DAT _build/staging/rel/app/db/a.DAT`,
    '_build/prod/rel/app/db/a.DAT _build/staging/rel/app/db/a.DAT',
  ],
  'a dated archive in a build': ['put dist/a.js dist/site-01.02.2026.tar.gz', 'dist/site-01.02.2026.tar.gz'],
  'links in a shared folder': [
    'compile target/a.so.1 "$ROOT/far"; put target/notes; cd target; ln -s a.so.1 a.so; ln -s notes near; ln -s "$ROOT/far" .',
    'target/far target/near target/notes',
  ],
  'tracked files that a build has copied, unless their folder holds a leftover': [
    'put dist/mine/deep/notes; mkdir dist/img; cp src/a.txt dist/img/logo; cp src/a.txt dist/mine/logo',
    'dist/mine/deep/notes dist/mine/logo',
  ],
  'an empty file in a shared folder, though the target has one too': [
    'main touch none; main git add none; main git commit -qm none; mkdir dist; touch dist/flag',
    'dist/flag',
  ],
  'a copy of the main checkout in a shared folder': ['main put dist/notes.md; put dist/notes.md dist/a.js', ''],
  'a shared folder that the user has declared': ['put dist/notes.md dist/id_rsa', 'dist/id_rsa', ['/dist/']],
  'a declared name in a shared folder': ['put dist/notes.md dist/a/b/c.log', 'dist/notes.md', ['*.log']],
  'a manifest that git does not track': ['put out/package.json out/dist/a', 'out/dist/a out/package.json'],
  'a cache inside a leftover': ['put lib/a.py lib/__pycache__/a.pyc', 'lib/a.py'],
  'a venv of any name': ['put env/pyvenv.cfg env/bin/python env/lib/site/a.py; ln -s lib env/lib64', ''],
  'a venv among scripts': [
    'put scripts/pyvenv.cfg scripts/CACHEDIR.TAG scripts/bin/python scripts/run.py',
    'scripts/run.py',
  ],
  'cmake among scripts': [
    'put scripts/CMakeCache.txt scripts/CMakeLists.txt scripts/CMakeFiles/a scripts/run.sh',
    'scripts/CMakeCache.txt scripts/CMakeLists.txt scripts/run.sh',
  ],
  'a cache that ignores itself': [
    'put own/CACHEDIR.TAG own/id_rsa; compile own/v/a; echo "*" > own/.gitignore',
    'own/.gitignore own/id_rsa',
  ],
  'an ignored file in a tagged folder of sources': [
    'put src/CACHEDIR.TAG src/a.db; git add src/CACHEDIR.TAG; git commit -qm tag; squash',
    'src/a.db',
  ],
  'clean clones in a cache': [
    `put build/CMakeCache.txt; ${CLONE} build/_deps/a-src; ${CLONE} --bare node_modules/b; git clone -qs node_modules/b node_modules/c`,
    '',
  ],
  'copies, and a link to the main checkout': [
    'main put .env notes.md node_modules/a; put .env notes.md; chmod 600 .env; ln -s ../../../node_modules .',
    '',
  ],
  'the same bytes at another path': ['main put a.log; cp "$MAIN/a.log" b.log', 'b.log'],
  'a copy whose original is a link to it': ['put .env; ln -s "$PWD/.env" "$MAIN/.env"', '.env'],
  'an empty folder and a pipe': ['mkdir -p out/empty; mkfifo out/pipe', ''],
  'patterns as .gitignore spells them': [
    'put lib/a src/lib/b out/a src/out/b a.so temp/x/y.bin temp/z',
    'src/out/b temp/z',
    ['lib/', '/out', '*.so ', 'temp/**/*.bin'],
  ],
  'patterns that name the end of a path': ['put out/a/gen/x "out/[id]/x" out/b/x', 'out/b/x', ['a/gen', '[id]']],
  'a key in a declared cache, unless it is named': ['put out/a out/a.pem out/b.key', 'out/a.pem', ['out/*', '*.key']],
  'a declared name where git tracks sources': [
    'put lib/a src/lib/a.ts src/lib/a.log src/lib/b/c/.env; git add -f src/lib/a.ts; git commit -qm lib; squash',
    'src/lib/a.log src/lib/b/c/.env',
    ['lib'],
  ],
  'all that is ignored in a folder of sources, but for keys': ['put src/a.log src/.env', 'src/.env', ['src/*']],
  'a protection of all that is inside': ['put dist/a dist/b/c', 'dist/a dist/b/c', ['!dist/**/*']],
  'a protection, against all evidence': [
    'put dist/a target/debug/deps/x/model.pt lib/a node_modules/a/b; compile target/debug/a',
    'dist/a lib/a target/debug/deps/x/model.pt',
    ['!dist', '!*.pt', '!lib', 'lib'],
  ],
};

test.for(Object.entries(FATES))('%s', ([, [script, stays, caches = []]]) => {
  const { task, rows, prune, kept, refs } = building({ caches });
  const dir = task(script);
  expect(rows().task.finished).toBe(true);
  expect(prune().removed).toMatchObject([{ path: dir }]);
  expect(kept().join(' ')).toBe(stays);
  expect(refs('refs/treekeep/trash')).toEqual([]);
});

test('list says finished, and its JSON keeps the meaning of state', () => {
  const { box, repo, task, rows } = building();
  task('put lib/a.js lib/b.js node_modules/a');
  task('put notes.md', 'work');
  task('save a', 'open');
  task('git bisect start', 'zeal');
  expect(rows().task).toMatchObject({ state: 'holds-work', finished: true, leftovers: ['lib/'] });
  const shown = (name) => box.treekeep(repo, 'show', name).stdout;
  expect(box.treekeep(repo, 'list').stdout).toMatch(
    /\nopen +save a +unlanded .*\ntask +finished .*leftovers\nwork +holds-work/,
  );
  expect(shown('open')).toMatch(/neither merged nor pushed\n.*treekeep merge open\n/);
  expect(shown('work')).toMatch(/\(notes.md\)\n +commit it, or: treekeep remove work\n/);
  expect(shown('zeal')).toContain('finish or abort it, or: treekeep remove zeal');
});

test.for([
  ['a change', 'echo more >> README.md'],
  ['a new file', 'put mine.txt'],
  ['a commit', 'save mine.txt'],
  ['a stash', 'echo more >> README.md; git stash -q'],
])('a clone in a cache that has %s is work, and keeps only itself', ([, script]) => {
  const { task, rows, prune, tk, trashed } = building();
  task(
    `put build/CMakeCache.txt; compile build/a.bin; cd build; ${CLONE} _deps/clean-src; ${CLONE} _deps/own-src; cd _deps/own-src; ${script}`,
  );
  // Only `list` does not look inside.
  expect([rows().task.finished, tk('show', 'task').finished]).toEqual([true, false]);
  expect(prune().kept[0].reason).toContain('repository or worktree inside (build/_deps/own-src)');
  const tree = trashed(tk('remove', 'task').id);
  expect(prune().expired).toMatchObject([{ action: 'shed', remnant: false }]);
  const paths = ['a.bin', '_deps/clean-src', '_deps/own-src/.git', '../README.md'];
  expect(paths.map((one) => exists(tree, 'build', one))).toEqual([false, false, true, true]);
});

test.for(['temp/dep', 'node_modules/mine', 'dist/mine'])(
  'a clean clone in %s, which is no cache, is a leftover',
  (at) => {
    const { task, rows, prune, tk, sh } = building({ caches: ['!/node_modules/mine'] });
    const dir = task(`${CLONE} ${at}; put ${at}/a.log`);
    task(`${CLONE} ${at}; cd ${at}; save mine`, 'own');
    expect(prune()).toMatchObject({ removed: [{ name: 'task' }], expired: [{ remnant: true }] });
    tk('restore', 'task');
    expect([sh(`${dir}/${at}`, 'git fsck; cat a.log'), rows().task.finished]).toEqual([`${at}/a.log`, true]);
  },
);

test('a clean clone is released from its remnant', () => {
  const { task, prune, tk } = building();
  task(`${CLONE} temp/dep`);
  prune();
  expect(tk('cache', 'temp/').released).toMatchObject([{ action: 'emptied' }]);
});

test('a leftover is still one when the cache around it has gone', () => {
  const { task, tk, prune, kept, sh } = building();
  const dir = task('put .venv/pyvenv.cfg .venv/lib/a.py .venv/notes.txt .venv/.env; echo "*" > .venv/.gitignore');
  prune();
  tk('restore', 'task');
  expect(sh(dir, 'git status --porcelain')).toBe('');
  prune();
  expect(kept()).toEqual(['.venv/.env', '.venv/.gitignore', '.venv/notes.txt']);
});

test('a folder near the top of a cache stays if its name is not UTF-8, since it may hold a key', () => {
  needs('rawNames');
  const { task, prune, tk, sh } = building();
  task('put dist/a.js; at=$(printf "dist/\\377"); mkdir -p "$at"; echo key > "$at/id_rsa"');
  expect(prune().removed).toEqual([]);
  tk('remove', 'task');
  prune();
  expect(sh(tk('restore', 'task').path, 'cat dist/*/id_rsa')).toBe('key');
});

test('the filter of a clone in a cache is not run', () => {
  const { box, task, prune } = building();
  const filter = 'git config filter.x.clean "touch $ROOT/ran; cat"; echo "* filter=x" > .git/info/attributes';
  task(`${CLONE} node_modules/a; cd node_modules/a; ${filter}; touch -t 202001010000 README.md`);
  expect([prune().removed.length, exists(box.root, 'ran')]).toEqual([1, false]);
});

const PORT = 'echo PORT=1 >> .env';

test.for([
  ['as it was', [], 'true', ''],
  ['with a line from set-up', [PORT], 'true', ''],
  ['whose original was deleted', [], 'rm .env', '.env'],
  ['with a line from set-up, whose original was changed', [PORT], 'echo new > .env', '.env'],
  ['with a line from set-up, whose original was deleted', [PORT], 'rm .env', '.env'],
])('an included file %s', ([, setup, later, stays]) => {
  const { repo, run, task, tk, prune, kept } = building({
    include: ['.env'],
    setup: [...setup, 'echo made > made.log'],
  });
  run(repo, 'put .env');
  task('');
  expect(tk('remove', 'task').state).toBe('clear');
  run(repo, later);
  prune();
  expect(kept().join(' ')).toBe(stays);
});

test("a later set-up's files are leftovers", () => {
  const { task, tk, prune, kept } = building({ setup: ['[ ! -f .env ] || mv .env .env.bak; echo fresh > .env'] });
  task('echo mine > .env');
  tk('create', 'task', '--setup');
  prune();
  expect(kept()).toEqual(['.env', '.env.bak']);
});

test('an untracked copy whose original goes while it is in the trash is work', () => {
  const { repo, run, task, tk, prune, kept } = building();
  task('main put notes.md; put notes.md');
  expect(tk('remove', 'task').state).toBe('clear');
  run(repo, 'echo NOTES.MD > notes.md');
  expect(prune().expired).toMatchObject([{ action: 'kept', reasons: ['1 untracked path (notes.md)'] }]);
  expect(kept()).toContain('notes.md');
});

test('a leftover is not released by a change in the main checkout', () => {
  const { repo, run, task, tk, prune, kept } = building({ caches: ['out'] });
  write(repo, { '.treekeep.json': { caches: ['!dist', '!out/keep'] } });
  task('put dist/a out/keep out/b a.log');
  tk('remove', 'task');
  run(repo, 'rm .treekeep.json; put a.log');
  prune();
  prune();
  expect(kept()).toEqual(['a.log', 'dist/a', 'out/keep']);
});

test('a leftover whose name is not UTF-8 is kept, in its folder or as work', () => {
  needs('rawNames');
  const { task, rows, prune, tk } = building();
  task('mkdir out; echo a > "$(printf "out/\\377")"');
  task('echo a > "$(printf "\\377.log")"', 'alone');
  expect([rows().task.finished, rows().alone.finished]).toEqual([true, false]);
  prune();
  expect(read(tk('restore', 'task').path, '.gitignore')).toContain('out/');
  expect(rows().task.leftovers).toEqual(['out/']);
});

test('an untouched CRLF blob does not keep a worktree, or its entry', () => {
  const { repo, run, task, prune } = building();
  run(repo, 'printf "a\\r\\n" > a.bat; git add a.bat; git commit -qm crlf; save .gitattributes "*.bat text eol=crlf"');
  task('touch -t 202001010000 a.bat; git status --porcelain | grep -q a.bat');
  expect(prune().expired).toMatchObject([{ action: 'emptied' }]);
});

test("a subagent's worktree with a leftover stays at its stop, and prune judges it", () => {
  const { box, task, prune, kept } = building();
  const dir = task('put out/report.html', 'agent-a1');
  box.hook('remove', payload('stop', { cwd: dir, hook_event_name: 'SubagentStop', agent_id: 'a1' }));
  expect(exists(dir, 'out/report.html')).toBe(true);
  prune();
  expect(kept()).toEqual(['out/report.html']);
});

test('the log names the caches that were deleted', () => {
  const { task, prune, tk } = building();
  task('put node_modules/a dist/a.js');
  prune();
  expect(tk('log').entries.at(-1).message).toMatch(/^emptied .* the caches dist, node_modules$/);
});

test.for(['an entry', 'a remnant'])('a leftover from %s is still one when a merge makes its folder a cache', (from) => {
  const { task, tk, prune, kept, run } = building();
  const dir = task('put src/dist/by-hand.js');
  if (from === 'an entry') tk('remove', 'task');
  else prune();
  tk('restore', 'task');
  run(dir, 'save src/package.json; squash; put src/dist/built.js');
  prune();
  expect(kept()).toEqual(['src/dist/by-hand.js']);
});
