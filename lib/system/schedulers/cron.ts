import { Refusal } from '../errors';
import { shellWords } from '../shell-line';
import { shellQuote } from '../text';
import { ask, cannotRun, type Job, type Scheduler, timeOf } from './scheduler';

const TIMES = /^\s*(?:@\w+|(?:\S+\s+){4}\S+)/;
const MARK = ' # treekeep';

async function crontab(args: string[], input?: Buffer): Promise<Buffer> {
  const { code, stdout, stderr } = await ask('crontab', args, input);
  // Any other failure must not pass for an empty table, which we would then write over the real one.
  if (code === 0 || (args[0] === '-l' && /no crontab for|can't open .*No such file/i.test(stderr))) return stdout;
  throw new Refusal(`crontab ${args.join(' ')} failed: ${stderr.trim()}`, 'Check that you may use cron.');
}

/** One character to a byte, so that lines in any encoding can be written back as they were. */
const readLines = async () => (await crontab(['-l'])).toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];

const isOurs = (line: string) =>
  line.trimEnd().endsWith(MARK) && !/^\s*#/.test(line) && /\/treekeep\/libexec\/(launch'? )?prune\b/.test(line);

async function replaceOurs(line?: string): Promise<void> {
  const others = (await readLines()).filter((one) => !isOurs(one)).join('');
  const table = line ? `${others.replace(/[^\n]$/, '$&\n')}${Buffer.from(line).toString('latin1')}\n` : others;
  await (table ? crontab(['-'], Buffer.from(table, 'latin1')) : crontab(['-r']));
}

/** Cron reads a bare `%` as the end of the command. */
function commandOf({ words, env }: Job): string {
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${shellQuote(value)}`);
  const command = [...assignments, ...words.map(shellQuote)].join(' ');
  if (/[\r\n]|\\%/.test(command)) throw cannotRun('cron', 'a line break or "\\%"');
  return command.replaceAll('%', '\\%');
}

export const cron: Scheduler = {
  title: 'your crontab',
  async find() {
    const line = (await readLines()).find(isOurs);
    if (!line) return undefined;
    const text = Buffer.from(line, 'latin1').toString().trim();
    const [, minute, hour] = /^(\d+)\s+(\d+)(?:\s+\*){3}\s/.exec(text) ?? [];
    return { text, words: shellWords(text.replaceAll('\\%', '%')), time: timeOf(hour, minute) };
  },
  add(job, found) {
    const times = TIMES.exec(found?.text ?? '')?.[0] ?? `${job.time.minute} ${job.time.hour} * * *`;
    const line = `${times} ${commandOf(job)}${MARK}`;
    if (line === found?.text) return undefined;
    return { summary: `Add to your crontab: ${line}`, apply: () => replaceOurs(line) };
  },
  remove: () => replaceOurs(),
};
