// The pure parts of what runs on macOS and Windows, on text in the form that those systems document.
import { expect, test } from 'vitest';
import { isPassing } from '../../lib/system/files';
import { comparable, isFileName } from '../../lib/system/paths';
import { isYounger, parseProcessRow, parseProcStat } from '../../lib/system/process';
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
  expect(parseProcStat(stat)).toEqual({ name: 'a) b (c', parent: 7, start: '31337', zombie: false });
});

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

test('only Windows has errors that a rename waits out', () => {
  const passing = (platform) => ['EPERM', 'EBUSY', 'EXDEV', 'ENOENT'].filter((code) => isPassing({ code }, platform));
  expect([passing('win32'), passing('linux')]).toEqual([['EPERM', 'EBUSY'], []]);
});
