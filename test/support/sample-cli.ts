// The command-line frame around commands that only show what they were given.
import { completionsCommand } from '../../lib/cli/completions';
import { main } from '../../lib/cli/main';
import { progress } from '../../lib/cli/progress';
import { table } from '../../lib/cli/table';
import { Refusal } from '../../lib/system/errors';
import { readText } from '../../lib/system/files';
import { lines } from '../../lib/system/text';
import { sleep } from '../../lib/system/time';

async function echo(call) {
  const { cwd, operands, trailing } = call;
  call.report({ cwd, operands, trailing, file: call.value('file'), force: call.has('force') }, () => operands);
}

const flags = { file: { summary: 'A file', value: 'FILE' }, force: { summary: "Don't ask: go on" } };

const commands = [
  { name: 'remove', summary: 'Take one name', operands: 'NAME', flags, run: echo },
  { name: 'prune', summary: 'Take any folders', operands: '[DIR...]', run: echo },
  { name: 'run', summary: 'Take a command line', operands: 'NAME', trailing: 'COMMAND...', run: echo },
  {
    name: 'list',
    summary: 'Print the file called names',
    flags: { names: { summary: 'Only names' } },
    async run(call) {
      const names = lines(readText(`${call.cwd}/names`));
      const rows = names.map((name) => [name, { text: 'clear', style: 'green' }, `/far/${'away/'.repeat(20)}`]);
      call.report({}, () => (call.has('names') ? names : table(['NAME', 'STATE', 'PATH'], rows)));
    },
  },
  {
    name: 'slow',
    summary: 'Show progress',
    async run(call) {
      progress('Working').update('1/2');
      await sleep(700);
      call.report({}, () => ['finished']);
    },
  },
  {
    name: 'fail',
    summary: 'Go wrong',
    operands: 'HOW',
    async run(call) {
      const [how] = call.operands;
      if (how === 'reported') call.report({ partly: true }, () => []);
      if (how !== 'stray') throw how === 'bug' ? new TypeError('a bug') : new Refusal('it is held', 'Free it.');
      Promise.reject(new Error('a stray'));
      await sleep(60_000);
    },
  },
].map((command) => ({ ...command, reports: true }));
commands.push(completionsCommand(() => commands));

main(commands, process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
