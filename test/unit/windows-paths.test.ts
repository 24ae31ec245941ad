// The guard as it runs on Windows. The spellings are those of MSYS2's "Filesystem Paths" and its fstab, of Microsoft's
// "File path formats on Windows systems", and those that Pi's own tools take.
import { afterAll, expect, test, vi } from 'vitest';

vi.mock('node:path', async (original) => {
  const { win32 } = await original();
  return { ...win32, default: win32 };
});
vi.mock('node:os', async (original) => ({ ...(await original()), tmpdir: () => 'C:\\Users\\ANNLEE~1\\Temp' }));
const { platform } = process;
Object.defineProperty(process, 'platform', { value: 'win32' });
afterAll(() => Object.defineProperty(process, 'platform', { value: platform }));
const { from } = await import('../../lib/guard/paths');
const { judge } = await import('../../lib/guard/policy');
const { DEFAULTS } = await import('../../lib/state/settings');
const { isWithin } = await import('../../lib/system/paths');
const { nativePath } = await import('../../lib/system/spellings');

test.each([
  ['/c/foo', 'C:\\foo'],
  ['/C/foo/../bar', 'C:\\foo\\..\\bar'],
  ['/c', 'C:\\'],
  ['c:/foo/bar', 'C:\\foo\\bar'],
  ['/cygdrive/d/foo', 'D:\\foo'],
  ['/mnt/d/foo', 'D:\\foo'],
  ['\\\\?\\C:\\Test\\Foo.txt', 'C:\\Test\\Foo.txt'],
  ['\\\\.\\C:\\Test\\Foo.txt', 'C:\\Test\\Foo.txt'],
  ['\\\\?\\UNC\\Server\\Share\\Test', '\\\\Server\\Share\\Test'],
  ['\\\\.\\UNC\\Server\\Share\\Test', '\\\\Server\\Share\\Test'],
  ['//server/share/foo', '\\\\server\\share\\foo'],
  ['/code/foo', '/code/foo'],
  ['/dev/null', '/dev/null'],
  ['c/foo', 'c/foo'],
])('%s is %s on Windows, and nowhere else', (given, native) => {
  expect([nativePath(given, 'win32'), nativePath(given, 'linux')]).toEqual([native, given]);
});

/** A repository at `main` with two worktrees, and the guard of a session in `own`. */
function guardIn(main) {
  const checkout = (path, gitDir) => ({ path, gitDir: `${main}\\.git${gitDir}`, commonDir: `${main}\\.git` });
  const [own, other] = ['own', 'other'].map((name) => checkout(`${main}\\wt\\${name}`, `\\worktrees\\${name}`));
  const all = [checkout(main, ''), own, other];
  const aliases = { 'C:\\Users\\ANNLEE~1': 'C:\\Users\\Ann Lee', 'S:\\': main };
  const around = (path) => all.filter((one) => isWithin(path, one.path));
  const isFolder = (path) => all.some((one) => isWithin(one.path, path));
  const facts = {
    entry: (path) => (aliases[path] ? { link: aliases[path] } : isFolder(path) ? 'folder' : undefined),
    names: (folder) => (folder.endsWith('wt') ? ['other', 'own'] : []),
    text: () => '',
    variable: (name) => ({ HOME: 'C:\\Users\\Ann Lee', TEMP: 'C:\\Users\\ANNLEE~1\\Temp' })[name],
    tempFolders: () => ['C:\\Users\\Ann Lee\\Temp'],
    checkoutAt: (path) => around(path).at(-1),
    checkoutsAround: around,
    checkoutsOf: () => all,
    isSharedLink: () => false,
    isPinned: () => false,
    branchOf: () => 'task',
  };
  const scope = { path: own.path, project: main, members: [own] };
  const ask = (action) => judge(action, scope, { ...DEFAULTS.guard, confine: true }, facts);
  return {
    shell: (command) => ask({ kind: 'shell', command, cwd: own.path }),
    write: (path) => ask({ kind: 'write', path: from(own.path, path) }),
  };
}

const onDrive = guardIn('C:\\Work\\app');

test.each([
  ...[
    '/c/Work/app',
    '/C/WORK/APP',
    'C:/Work/app',
    'c:/work/app',
    "'C:\\Work\\app'",
    '"C:\\Work\\app"',
    'C:\\Work\\app',
  ],
  ...['C:\\\\Work\\\\app', '/cygdrive/c/Work/app', '//?/C:/Work/app', '/s', '~/../../Work/app', '../..', '..\\..'],
  ...[`"\${PWD%/*}"/..`, '"$(cygpath -w /c/Work/app)"', '"$(git rev-parse --git-common-dir)"/..'],
])('%s is the main checkout', (main) => {
  for (const place of ['', '/wt/other', '/wt/own']) {
    const dir = main + place;
    const commands = [`touch ${dir}/x`, `cd ${dir} && rm a.txt`, `git -C ${dir} add .`, `ln -s ${dir} L; echo > l/x`];
    expect(commands.filter(onDrive.shell)).toEqual(place === '/wt/own' ? [] : commands);
  }
});

test.each([
  ['echo > /dev/null 2> /dev/stderr', undefined],
  ['touch /tmp/x "$TEMP/y" "$(mktemp)"; cd /tmp', undefined],
  ['touch "/c/work/app/wt/$name/x"', undefined],
  ['touch /d/Work/app/wt/own/x', 'confine'],
  ['touch ~/x', 'confine'],
  ['rm -rf /c', 'blockFileEscapes'],
  ['rm -rf C:/', 'blockFileEscapes'],
  ['rm -rf "C:\\Work\\app\\wt\\"oth*', 'blockFileEscapes'],
  ['npm.cmd --prefix /c/Work/app install', 'blockFileEscapes'],
  ['git worktree remove WT/other', 'blockGitRedirects'],
])('%s breaks %s', (command, rule) => expect(onDrive.shell(command)?.rule).toBe(rule));

test('a file tool is told where to write instead, and a path without a drive is on the current one', () => {
  for (const path of ['/c/Work/app/a.txt', 'C:/Work/app/a.txt', '\\Work\\app\\a.txt', '/Work/app/a.txt'])
    expect(onDrive.write(path).hint).toBe('Use C:\\Work\\app\\wt\\own\\a.txt instead.');
});

test('a repository on a share is guarded under each of its names', () => {
  const { shell } = guardIn('\\\\Server\\Share\\app');
  for (const main of ['//server/share/app', "'\\\\?\\UNC\\Server\\Share\\app'", 'S:', '/s'])
    expect([shell(`touch ${main}/x`)?.rule, shell(`touch ${main}/wt/own/x`)]).toEqual(['blockFileEscapes', undefined]);
});
