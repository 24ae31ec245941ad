// The pure parts of what runs on macOS and Windows, on text in the form that those systems document.
import { expect, test } from 'vitest';
import { parseLsof } from '../../lib/system/current-folders';
import { isTemporary } from '../../lib/system/files';
import { writtenInLsof } from '../../lib/system/open-files';
import { comparable, isFileName } from '../../lib/system/paths';
import { parseNetstat } from '../../lib/system/ports';
import { isYounger, parseProcessRow, parseProcStat, startInMs } from '../../lib/system/process';
import { linkType } from '../../lib/system/tree';

test.each([
  [
    '  501 S+   Fri Dec  5 09:04:01 2025     /Applications/My Editor.app/Contents/MacOS/Code Helper\n',
    'Code Helper',
    501,
    'Fri Dec 5 09:04:01 2025',
    false,
  ],
  ['    1 Ss   Mon Dec 15 23:59:59 2025     -zsh\n', '-zsh', 1, 'Mon Dec 15 23:59:59 2025', false],
  ['  733 Z    Mon Dec 15 23:59:59 2025     <defunct>\n', '<defunct>', 733, 'Mon Dec 15 23:59:59 2025', true],
  ['8844 R 134093990410000000 node.exe\r\n', 'node', 8844, '134093990410000000', false],
  ['4 R 134093990410000000 Windows Terminal.EXE\r\n', 'Windows Terminal', 4, '134093990410000000', false],
])('the process row %j', (row, name, parent, start, zombie) => {
  expect(parseProcessRow(row)).toEqual({ name, parent, start, zombie });
});

test.each(['', ' R  \r\n'])('%j is no process', (row) => expect(parseProcessRow(row)).toBeUndefined());

test("a Linux process's name may hold brackets and spaces", () => {
  const stat = '42 (a) b (c) S 7 42 42 0 -1 4194304 90 0 0 0 0 0 0 0 20 0 1 0 31337 2600960 224 0\n';
  expect(parseProcStat(stat)).toMatchObject({ name: 'a) b (c', parent: 7, group: '42', start: '31337', zombie: false });
});

// Microsoft gives 116444736000000000 as the file time of 1 January 1970, in "Converting a time_t value to a FILETIME".
test.each([
  ['116444736000000000', '1970-01-01T00:00:00.000Z'],
  ['Fri Dec 5 09:04:01 2025', '2025-12-05T09:04:01.000Z'],
])('the start time %s', (start, time) => expect(new Date(startInMs(start)).toISOString()).toBe(time));

test('a parent that started after its child has only inherited the pid', () => {
  const [early, late] = [{ start: '134093990410000000' }, { start: '134093990420000000' }];
  expect([isYounger(late, early), isYounger(early, late), isYounger(late, undefined)]).toEqual([true, false, false]);
  expect(isYounger({ start: 'Wed Dec 3 09:04:01 2025' }, { start: 'Fri Dec 5 09:04:01 2025' })).toBe(false);
});

test.each([
  ['win32', 'C:\\Work\\Repo', 'c:/work/repo', true],
  ['win32', '\\\\?\\C:\\Work', 'C:\\work', true],
  ['win32', '\\\\?\\UNC\\server\\share\\a', '//server/share/A', true],
  ['win32', 'C:\\work', 'D:\\work', false],
  ['darwin', '/Users/Caf\u00e9', '/users/cafe\u0301', true],
  ['darwin', '/a\\b', '/a/b', false],
  ['linux', '/Work', '/work', false],
])('on %s, %s is %s: %s', (platform, a, b, same) => {
  expect(comparable(a, platform) === comparable(b, platform)).toBe(same);
});

test('Windows has names that no folder can take', () => {
  const names = ['nul', 'CON', 'com1.txt', 'a|b', 'a"b', 'end.', 'console', 'fix+aux', 'v1.2'];
  expect(names.filter((name) => isFileName(name, 'win32'))).toEqual(['console', 'fix+aux', 'v1.2']);
  expect(names.filter((name) => isFileName(name, 'darwin'))).toEqual(names);
});

test.each([
  ['C:\\store\\pkg', true, 'junction'],
  ['\\\\?\\C:\\store\\pkg', true, 'junction'],
  ['..\\pkg', true, 'dir'],
  ['\\\\server\\share', true, 'dir'],
  ['C:\\store\\file', false, 'file'],
])('a link to %s is copied as the right kind', (target, isFolder, type) => {
  expect(linkType(target, isFolder)).toBe(type);
});

test("lsof's files that are open for writing", () => {
  const output = 'p7\nfcwd\na \nn/app\nf3\nar\nn/app/a\nf4\nau\nn/app/dev.db\np9\nf1\naw\nn/app/dev.log\n';
  expect(writtenInLsof(output)).toEqual(['/app/dev.db', '/app/dev.log']);
});

test("lsof's processes, with a folder whose bytes it has escaped", () => {
  const found = parseLsof(
    'p7\ng7\nczsh\nfcwd\nn/Users/caf\\xc3\\xa9/app\np9\ng8\ncCode Helper\nfcwd\nn/\np11\ng1\ncx\n',
  );
  expect(found.map(({ pid, folder, details }) => ({ pid, folder, ...details() }))).toEqual([
    { pid: 7, folder: '/Users/caf\u00e9/app', group: 7, command: 'zsh' },
    { pid: 9, folder: '/', group: 8, command: 'Code Helper' },
  ]);
});

test("netstat's listeners, on macOS and on a German Windows", () => {
  const rows = [
    'tcp4       0      0  127.0.0.1.20010        *.*                    LISTEN',
    'tcp46      0      0  *.20021                *.*                    LISTEN',
    'tcp4       0      0  10.0.0.2.20030         10.0.0.1.443           ESTABLISHED',
    'udp4       0      0  *.20040                *.*                    ',
    '  TCP    0.0.0.0:20050          0.0.0.0:0              ABH\u00d6REN\r',
    '  TCP    [::1]:20060            [::]:0                 ABH\u00d6REN\r',
    '  TCP    10.0.0.2:20070         10.0.0.1:80            HERGESTELLT\r',
  ];
  expect(parseNetstat(rows.join('\n'))).toEqual([20010, 20021, 20050, 20060]);
});

test('only Windows has errors that a rename waits out', () => {
  const passing = (platform) => ['EPERM', 'EBUSY', 'EXDEV', 'ENOENT'].filter((code) => isTemporary({ code }, platform));
  expect([passing('win32'), passing('linux')]).toEqual([['EPERM', 'EBUSY'], []]);
});
