import { Refusal } from './errors';
import { run } from './spawn';

async function crontab(args: string[], input?: Buffer): Promise<Buffer> {
  const { code, stdout, stderr } = await run('crontab', args, { input, timeoutMs: 30_000 });
  // Any other failure must not pass for an empty table, which we would then write over the real one.
  if (code === 0 || (args[0] === '-l' && /no crontab for|can't open .*No such file/i.test(stderr))) return stdout;
  throw new Refusal(`crontab ${args.join(' ')} failed: ${stderr.trim()}`, 'Check that you may use cron.');
}

/** The user's table, one character to a byte, so that lines in any encoding can be written back as they were. */
export const readCrontab = async (): Promise<string> => (await crontab(['-l'])).toString('latin1');

export async function writeCrontab(table: string): Promise<void> {
  await (table ? crontab(['-'], Buffer.from(table, 'latin1')) : crontab(['-r']));
}

/** A shell command as a table holds it. Cron reads a bare `%` as the end of the command. */
export function cronCommand(command: string): string {
  if (/[\r\n]|\\%/.test(command)) {
    throw new Refusal('cron cannot run a path with a line break or "\\%" in it', 'Install without --schedule.');
  }
  return command.replaceAll('%', '\\%');
}
