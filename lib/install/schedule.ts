import { delimiter, dirname } from 'node:path';
import { cronCommand, readCrontab, writeCrontab } from '../system/crontab';
import { causeOf } from '../system/errors';
import { onPath } from '../system/paths';
import { NotInstalled } from '../system/spawn';
import { shellQuote } from '../system/text';
import { installedHookIn, installedProgram } from './programs';
import type { InstallPlan } from './steps';

/** By day, since laptops sleep at night and cron does not catch up. */
const DEFAULT_TIMES = '17 12 * * *';
const TIMES = /^\s*(?:@\w+|(?:\S+\s+){4}\S+)/;
const MARK = ' # treekeep';

export interface Schedule {
  /** Undefined where there is no cron to ask. */
  table?: string;
  line?: string;
  error?: unknown;
}

const isOurs = (line: string) =>
  line.trimEnd().endsWith(MARK) && !/^\s*#/.test(line) && installedHookIn(line) === 'prune';
const linesOf = (table: string) => table.match(/[^\n]*\n|[^\n]+/g) ?? [];

export async function readSchedule(): Promise<Schedule> {
  try {
    const table = await readCrontab();
    const line = linesOf(table).find(isOurs);
    return { table, line: line && Buffer.from(line, 'latin1').toString().trim() };
  } catch (error) {
    return { error };
  }
}

/** Cron gives a bare environment, so the line carries what finds git, its filters, our settings and our state. */
function pruneCommand(): string {
  const tools = ['git', 'git-lfs', 'git-crypt'].flatMap((name) => onPath(name) ?? []);
  const PATH = [...new Set([...tools.map(dirname), '/usr/bin', '/bin'])].join(delimiter);
  const { XDG_STATE_HOME, XDG_CONFIG_HOME, CLAUDE_CONFIG_DIR } = process.env;
  const variables = Object.entries({ PATH, XDG_STATE_HOME, XDG_CONFIG_HOME, CLAUDE_CONFIG_DIR });
  const assignments = variables.flatMap(([name, value]) => (value ? `${name}=${shellQuote(value)}` : []));
  return `${assignments.join(' ')} ${installedProgram('prune')} --all --quiet`;
}

/** The table without our line. */
const othersIn = (table: string) => linesOf(table).filter((line) => !isOurs(line));

export function schedule(plan: InstallPlan, { table, line: old, error }: Schedule): void {
  if (error instanceof NotInstalled) {
    plan.warnings.push(`There is no crontab here. Have your scheduler run this once a day: ${pruneCommand()}`);
    return;
  }
  if (table === undefined) throw error;
  // Times that the user has changed are kept.
  const line = `${TIMES.exec(old ?? '')?.[0] ?? DEFAULT_TIMES} ${cronCommand(pruneCommand())}${MARK}`;
  if (line === old) return;
  const others = othersIn(table)
    .join('')
    .replace(/[^\n]$/, '$&\n');
  const next = `${others}${Buffer.from(line).toString('latin1')}\n`;
  plan.steps.push({ summary: `Add to your crontab: ${line}`, apply: () => writeCrontab(next) });
}

export function unschedule(plan: InstallPlan, { table = '', line, error }: Schedule): void {
  if (error && !(error instanceof NotInstalled)) plan.warnings.push(`Your crontab was not checked: ${causeOf(error)}`);
  const apply = () => writeCrontab(othersIn(table).join(''));
  if (line) plan.steps.push({ summary: 'Take the daily prune out of your crontab', apply });
}
