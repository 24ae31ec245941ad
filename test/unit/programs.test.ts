import { expect, test } from 'vitest';
import { programFiles } from '../../lib/system/paths';
import { shellStart, startOf } from '../../lib/system/programs';

test('no entry of PATH leads into the current folder', () => {
  expect(programFiles('git', { PATH: ':.:bin:/opt/bin::./x:/usr/bin:' }, 'linux')).toEqual([
    '/opt/bin/git',
    '/usr/bin/git',
  ]);
  const Path = '.;;bin;C:tools;\\tools;C:\\Program Files\\Git\\cmd;"D:\\a;b";\\\\server\\share';
  expect(programFiles('git.exe', { Path }, 'win32')).toEqual([
    'C:\\Program Files\\Git\\cmd\\git.exe',
    'D:\\a;b\\git.exe',
    '\\\\server\\share\\git.exe',
  ]);
});

test("on Windows a name gets each ending, and never means npm's script for sh", () => {
  const files = ['com', 'exe', 'bat', 'cmd'].map((ending) => `C:\\npm\\codex.${ending}`);
  expect(programFiles('codex', { Path: 'C:\\old', PATH: 'C:\\npm' }, 'win32')).toEqual(files);
  expect(programFiles('C:\\npm\\codex', {}, 'win32')).toEqual(files);
});

// The arguments are from reports of CVE-2024-24576, and the rules are those of its fix in Rust.
test.each([
  ['--sandbox', '--sandbox'],
  ['', '""'],
  ['two words', '"two words"'],
  ['a&calc.txt', '"a&calc.txt"'],
  ['c>d', '"c>d"'],
  ['q"uote', '"q""uote"'],
  ['a\\"&b', '"a\\\\""&b"'],
  ['trail\\', '"trail\\\\"'],
  ['%OS%', '"%%cd:~,%OS%%cd:~,%"'],
])('a .cmd file gets %j as %s', (given, quoted) => {
  expect(startOf('C:\\my npm\\codex.CMD', [given], 'win32')).toEqual({
    file: expect.stringMatching(/^.:\\.*\\System32\\cmd\.exe$/),
    args: ['/d', '/e:on', '/v:off', '/s', '/c', `""C:\\my npm\\codex.CMD" ${quoted}"`],
    windowsVerbatimArguments: true,
  });
});

test('a line break is refused only where cmd would drop what follows it', () => {
  expect(() => startOf('C:\\codex.cmd', ['a\nb'], 'win32')).toThrow('line break');
  expect(() => shellStart('a\nb', 'win32')).toThrow('line break');
  expect(startOf('C:\\codex.exe', ['a\nb'], 'win32').args).toEqual(['a\nb']);
  expect(startOf('/bin/codex.cmd', ['a\nb'], 'linux').args).toEqual(['a\nb']);
  expect(shellStart('a\nb', 'darwin')).toEqual({ file: '/bin/sh', args: ['-c', 'a\nb'] });
});
