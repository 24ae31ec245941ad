// Checks of what `install` has put in place: the registered commands, the programs behind them, and the schedule.
import { basename, dirname, isAbsolute, join } from 'node:path';
import { version } from '../../../package.json';
import { Refusal } from '../../system/errors';
import { exists, readText } from '../../system/files';
import { slashed } from '../../system/paths';
import { SYSTEM } from '../../system/platform';
import { isQuarantined, QUARANTINE } from '../../system/quarantine';
import { clock } from '../../system/schedulers/scheduler';
import { programsDir, RESOURCES } from '../../system/self';
import { type AgentCommand, runAsAgent, shellLine, shellWords } from '../../system/shell-line';
import { NotInstalled } from '../../system/spawn';
import { shellQuote } from '../../system/text';
import type { HooksFile } from '../hooks-file';
import { installedCommand, registrations } from '../hooks-json';
import { nodeIn } from '../launcher';
import { commandFile, launcherFile } from '../programs';
import { bestOf, RESCHEDULE, readSchedules } from '../schedule';
import { type CheckOutcome, okUnless } from './check';

const AGAIN = 'Run `treekeep install` again.';

const wordsOf = ({ command, args }: AgentCommand) => (args ? [command, ...args] : shellWords(command));

/** The absolute paths among the words of a command that `install` wrote must exist, and so must what they launch. */
function requirePrograms(words: string[]): void {
  const at = words.findIndex((word) => basename(word) === RESOURCES.launcher);
  const behind = at >= 0 && join(dirname(words[at] ?? ''), words[at + 1] ?? '');
  const bundle = behind && !exists(behind) ? [`${behind}.cjs`] : [];
  const missing = [...words.filter(isAbsolute), ...bundle].find((path) => !exists(path));
  if (missing) throw new Refusal(`${missing} is missing`, AGAIN);
}

export function checkHooksFile({ agent, file, handlers, hooks }: HooksFile): CheckOutcome {
  for (const words of handlers.filter(({ hook }) => hook).map(wordsOf)) {
    if (!SYSTEM.usesLauncher && words.includes('exec'))
      throw new Refusal(`${file} has commands for a POSIX shell, which do not work on Windows`, AGAIN);
    requirePrograms(words);
  }
  if (hooks.includes('create') && !hooks.includes('remove')) {
    throw new Refusal(`${file} has create without remove, so Claude Code deletes by force`, AGAIN);
  }
  const gaps = hooks.flatMap((hook) =>
    registrations(agent, [hook], installedCommand)
      .filter(({ event }) => !handlers.some((handler) => handler.hook === hook && handler.event === event))
      .map(({ event }) => `${file} lacks ${hook} on ${event}. ${AGAIN}`),
  );
  return okUnless(gaps, `${hooks.join(', ')} in ${file}`);
}

/** The words that start the `treekeep` that came with the file's hooks. It may have another form than this one. */
export function treekeepBeside({ handlers }: HooksFile): string[] {
  const ours = handlers.find(({ hook }) => hook);
  if (SYSTEM.usesLauncher || !ours) return [commandFile()];
  const files = wordsOf(ours).filter(isAbsolute);
  return files.map((file) => file.replace(new RegExp(`${ours.hook}(?=\\.\\w+$)`), 'treekeep'));
}

export async function checkQuarantine(): Promise<CheckOutcome> {
  // The executables are all one file.
  if (!(await isQuarantined(join(programsDir(), 'treekeep')))) return { warnings: [] };
  const remedy = `xattr -dr ${QUARANTINE} ${shellQuote(programsDir())}`;
  return { warnings: [`macOS has the programs in quarantine, and may refuse to run them. Run \`${remedy}\`.`] };
}

export async function checkPrograms(): Promise<CheckOutcome> {
  const command = shellLine([slashed(commandFile()) + (SYSTEM.usesCmd ? '.cmd' : ''), '--version']);
  const { code, stdout, stderr } = await runAsAgent({ command }, { timeoutMs: 30_000 });
  if (code !== 0 || stdout.length === 0)
    throw new Refusal(`${commandFile()} does not start: ${stderr.trim().slice(0, 300)}`, AGAIN);
  const found = stdout.toString().trim();
  const warnings = found === `treekeep ${version}` ? [] : [`${found} is installed, and this is ${version}. ${AGAIN}`];
  const node = SYSTEM.usesLauncher && nodeIn(readText(launcherFile()) ?? '');
  if (node && !exists(node))
    warnings.push(`${node}, which installed treekeep, has gone. Another Node is used. ${AGAIN}`);
  return okUnless(warnings, `${found} at ${commandFile()}`);
}

export async function checkSchedule(atSessionStart: boolean): Promise<CheckOutcome> {
  const schedules = await readSchedules();
  const present = schedules.flatMap(({ scheduler, found }) => (found ? { scheduler, ...found } : []));
  if (present.length === 0 && atSessionStart) return "prune runs at each day's first session start; none is scheduled";
  const best = await bestOf(schedules);
  if (!best || present.length === 0) {
    const remedy = best?.error instanceof NotInstalled ? 'Run `treekeep install --only prune`.' : RESCHEDULE;
    return { warnings: [`Nothing prunes by itself. ${remedy}`] };
  }
  for (const { words } of present) requirePrograms(words);
  const warnings = present.flatMap(({ scheduler, trouble }) => {
    const misplaced =
      scheduler !== best.scheduler && `The prune is in ${scheduler.title}, not in ${best.scheduler.title}`;
    return trouble || misplaced ? `${trouble || misplaced}. ${RESCHEDULE}` : [];
  });
  const time = best.found?.time;
  return okUnless(
    warnings,
    `${best.scheduler.title} runs prune ${time ? `at ${clock(time)}` : 'when you have set it to'}`,
  );
}
