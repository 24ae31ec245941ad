import { isAbsolute } from 'node:path';
import { version } from '../../../package.json';
import { DEFAULT_HOOKS, type HookName } from '../../agents/adapter';
import { type Plugin, pluginEnvironment, pluginProgram } from '../../agents/claude/plugin';
import { DEFAULT_AGENT } from '../../agents/registry';
import { Refusal } from '../../system/errors';
import { exists } from '../../system/files';
import { slashed } from '../../system/paths';
import { SYSTEM } from '../../system/platform';
import { NotInstalled, run } from '../../system/spawn';
import { shellQuote } from '../../system/text';
import type { HooksFile } from '../hooks-file';
import { registrations } from '../hooks-json';
import { launcher } from '../programs';
import { readSchedule } from '../schedule';
import { type CheckOutcome, okUnless } from './check';
import type { Subject } from './cycle';

const AGAIN = 'Run `treekeep install` again.';

/** The absolute paths among the words of a command that `install` wrote must exist. */
function requirePrograms(command: string): void {
  const words = command.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? [];
  const paths = words.map((word) => word.replace(/'([^']*)'|\\(')/g, '$1$2')).filter(isAbsolute);
  const missing = paths.find((path) => !exists(path));
  if (missing) throw new Refusal(`${missing} is missing`, AGAIN);
}

export function checkHooksFile({ agent, file, handlers, hooks }: HooksFile): CheckOutcome {
  for (const { hook, command } of handlers) if (hook) requirePrograms(command);
  if (hooks.includes('create') && !hooks.includes('remove')) {
    throw new Refusal(`${file} has create without remove, so Claude Code deletes by force`, AGAIN);
  }
  const gaps = hooks.flatMap((hook) =>
    registrations(agent, [hook], String)
      .filter(({ event }) => !handlers.some((handler) => handler.hook === hook && handler.event === event))
      .map(({ event }) => `${file} lacks ${hook} on ${event}. ${AGAIN}`),
  );
  return okUnless(gaps, `${hooks.join(', ')} in ${file}`);
}

export async function checkPrograms(): Promise<CheckOutcome> {
  const path = SYSTEM.usesCmd ? `"${launcher()}.cmd"` : shellQuote(launcher());
  const { code, stdout, stderr } = await run(`${path} --version`, [], { shell: true, timeoutMs: 30_000 });
  if (code !== 0) throw new Refusal(`${launcher()} does not start: ${stderr.trim().slice(0, 300)}`, AGAIN);
  const found = stdout.toString().trim();
  const stale = found === `treekeep ${version}` ? [] : [`${found} is installed, and this is ${version}. ${AGAIN}`];
  return okUnless(stale, `${found} at ${launcher()}`);
}

export async function checkSchedule(atSessionStart: boolean): Promise<CheckOutcome> {
  const { line, error } = await readSchedule();
  if (line) {
    requirePrograms(line.replaceAll('\\%', '%'));
    return `cron runs prune at ${line.split(' PATH=')[0]}`;
  }
  if (atSessionStart) return "prune runs at each day's first session start; no crontab line";
  const remedy = error instanceof NotInstalled ? '--only prune' : '--schedule';
  return { warnings: [`Nothing prunes by itself. Run \`treekeep install ${remedy}\`.`] };
}

export const subjectOf = ({ handlers }: HooksFile): Subject => ({
  commands: Object.fromEntries(handlers.flatMap(({ hook, command }) => (hook ? [[hook, command]] : []))),
  treekeep: shellQuote(slashed(launcher())),
});

export function pluginSubject(plugin: Plugin): Subject {
  const commandOf = (hook: HookName) => registrations(DEFAULT_AGENT.name, [hook], pluginProgram)[0]?.command;
  const commands = Object.fromEntries(DEFAULT_HOOKS.map((hook) => [hook, commandOf(hook)]));
  return { commands, treekeep: pluginProgram('treekeep'), env: pluginEnvironment(plugin) };
}
