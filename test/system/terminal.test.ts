import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test } from 'vitest';
import { sampleBox } from '../support/sample-box';
import { exists, sandbox, write } from '../support/sandbox';
import { onTerminal } from '../support/terminal';

test('a table puts a long text below its row, and is in colour unless NO_COLOR is set', async () => {
  const box = sampleBox();
  write(box.root, { names: 'one\n' });
  const list = async (env) => (await onTerminal(box, 'stty cols 30; treekeep list', { env }).ended).screen;
  const plain = `NAME  STATE  PATH\r\none   clear\r\n    /far/${'away/'.repeat(20)}\r\n`;
  const coloured = await list({});
  expect(coloured).toContain('\x1b[32mclear\x1b[0m');
  expect(stripVTControlCharacters(coloured)).toBe(plain);
  expect(await list({ NO_COLOR: '1' })).toBe(plain);
});

test('progress is drawn, and wiped before the result', async () => {
  const { screen } = await onTerminal(sampleBox(), 'treekeep slow').ended;
  expect(screen).toContain('Working 1/2\r\x1b[Kfinished\r\n');
});

test.each([
  ['y\n', 0],
  ['\n', 1],
  ['\x04', 1],
])('trust asks, and %j gives exit %i', async (keys, code) => {
  const box = sandbox();
  const cwd = box.repo('repo', { files: { '.treekeep.json': { setup: ['make'] } } });
  const terminal = onTerminal(box, `node ${box.program('treekeep')} trust`, { cwd });
  await terminal.shows('[y/N]');
  terminal.type(keys);
  expect((await terminal.ended).code).toBe(code);
  expect(box.treekeep(cwd, 'trust').code).toBe(code);
});

const READY = 'ready>';

describe.each([
  ['bash', 'bash -i', '.bashrc', `PS1='${READY}'; source <(treekeep completions bash)`],
  ['zsh', 'zsh -di', '.zshrc', `PS1='${READY}'; autoload compinit; compinit -u; source <(treekeep completions zsh)`],
  [
    'fish',
    'fish -i',
    '.config/fish/config.fish',
    `function fish_prompt; echo '${READY}'; end; treekeep completions fish | source`,
  ],
])('completions in %s', (_, shell, startFile, start) => {
  test.each([
    ['rem\t--fo\t--json fea\t', '"operands":["feature"],"trailing":[],"force":true'],
    ['remove --json od\t', '"operands":["odd $(touch ran):x"]'],
    ['-C fol\t remove --json ot\t', '"operands":["other"]'],
    ['remove a --json --file nam\t', '"file":"names"'],
    ['run a --json -- nam\t', '"trailing":["names"]'],
    ['completions fi\t', 'function __treekeep'],
  ])('%j', async (keys, result) => {
    const box = sampleBox();
    write(box.root, { names: 'feature\nodd $(touch ran):x\n', 'folder/names': 'other\n' });
    // Without that folder, fish starts reading every manual page in the background.
    write(box.home, { [startFile]: start, '.local/share/fish/generated_completions/none': '' });
    const terminal = onTerminal(box, `stty cols 200 rows 50; ${shell}`);
    await terminal.shows(READY);
    terminal.type(`treekeep ${keys}\r`);
    await terminal.shows(result);
    terminal.type('exit\r');
    await terminal.ended;
    expect(exists(box.root, 'ran')).toBe(false);
  });
});

test("diff uses git's colours and pager, and passes on no other escape sequence", async () => {
  const box = sandbox();
  const cwd = box.repo();
  write(box.treekeep(cwd, 'create', 'task').stdout.trim(), { new: '\x1b]0;title\x07\n' });
  box.git(cwd, 'config', 'pager.diff', 'sed s/^/paged:/');
  const { screen } = await onTerminal(box, `node ${box.program('treekeep')} diff task`, { cwd }).ended;
  expect(screen).toContain('paged:\x1b[32m+\x1b[m\x1b[32m\\x1b]0;title\\x07');
});
