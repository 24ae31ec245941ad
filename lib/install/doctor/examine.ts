import { basename, dirname, isAbsolute, join } from 'node:path';
import { version } from '../../../package.json';
import { type Adapter, DEFAULT_HOOKS, type HookName, type Plugin } from '../../agents/adapter';
import { ADAPTERS, DEFAULT_AGENT } from '../../agents/registry';
import { requireGit } from '../../git/run';
import { loadSettings, untrustedNotice } from '../../state/settings';
import { Refusal } from '../../system/errors';
import { exists } from '../../system/files';
import { slashed } from '../../system/paths';
import { SYSTEM } from '../../system/platform';
import { RESOURCES } from '../../system/self';
import { NotInstalled, run } from '../../system/spawn';
import { shellQuote } from '../../system/text';
import { pendingIntents } from '../../workspace/core/intent';
import { knownProjects, projectAt } from '../../workspace/core/project';
import { hasAddOn } from '../add-ons';
import { conflictsOf, defaultTarget, type HooksFile, knownTargets, mentionsUs, readHooksFile } from '../hooks-file';
import { pluginCommand, registrations } from '../hooks-json';
import { commandFile, installedHookIn } from '../programs';
import { readSchedule } from '../schedule';
import { type Check, type CheckOutcome, type CheckResult, okUnless, runCheck } from './check';
import { playCycle, type Subject } from './cycle';

function checkSettings(root: string): CheckOutcome {
  const { warnings, skipped } = loadSettings(root);
  return okUnless([...warnings, ...(skipped.length > 0 ? [untrustedNotice(root, skipped)] : [])], 'valid');
}

function checkOperations(): CheckOutcome {
  const pending = knownProjects().flatMap((project) =>
    pendingIntents(project).map(
      ({ op, name }) =>
        `${op} of ${name} is running or was cut short. \`treekeep prune -C ${shellQuote(project.root)}\` finishes or undoes it.`,
    ),
  );
  return okUnless(pending, 'none was left unfinished');
}

function checkExtension({ name, title, extension }: Adapter): CheckOutcome {
  if (extension && hasAddOn(extension) && extension.isPackage())
    throw new Refusal(`${title} loads treekeep twice, and will not start`, `Run \`treekeep uninstall --${name}\`.`);
  return 'the extension is in place';
}

/** `hooks` are those that `install` registered for the default agent. */
function checkConflicts(files: string[], hooks: HookName[], plugin?: Plugin): CheckOutcome {
  const active = plugin ? DEFAULT_HOOKS : hooks;
  const found = [...new Set(files)].flatMap((file) => conflictsOf(readHooksFile(defaultTarget(file)), active));
  return okUnless([...found, ...PLUGINS.overlap(plugin, hooks)], 'none');
}

const PLUGINS = DEFAULT_AGENT.plugin;
const AGAIN = 'Run `treekeep install` again.';

/** The absolute paths among the words of a command that `install` wrote must exist, and so must what they launch. */
function requirePrograms(command: string): void {
  const words = command.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? [];
  const paths = words.map((word) => word.replace(/'([^']*)'|\\(')/g, '$1$2')).filter(isAbsolute);
  const hook = installedHookIn(command);
  const launcher = paths.find((path) => basename(path) === RESOURCES.launcher);
  const behind = launcher && hook && join(dirname(launcher), hook);
  const bundle = behind && !exists(behind) ? [`${behind}.cjs`] : [];
  const missing = [...paths, ...bundle].find((path) => !exists(path));
  if (missing) throw new Refusal(`${missing} is missing`, AGAIN);
}

function checkHooksFile({ agent, file, handlers, hooks }: HooksFile): CheckOutcome {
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

async function checkPrograms(): Promise<CheckOutcome> {
  const path = SYSTEM.usesCmd ? `"${commandFile()}.cmd"` : shellQuote(commandFile());
  const { code, stdout, stderr } = await run(`${path} --version`, [], { shell: true, timeoutMs: 30_000 });
  if (code !== 0) throw new Refusal(`${commandFile()} does not start: ${stderr.trim().slice(0, 300)}`, AGAIN);
  const found = stdout.toString().trim();
  const stale = found === `treekeep ${version}` ? [] : [`${found} is installed, and this is ${version}. ${AGAIN}`];
  return okUnless(stale, `${found} at ${commandFile()}`);
}

async function checkSchedule(atSessionStart: boolean): Promise<CheckOutcome> {
  const { line, error } = await readSchedule();
  if (line) {
    requirePrograms(line.replaceAll('\\%', '%'));
    return `cron runs prune at ${line.split(' PATH=')[0]}`;
  }
  if (atSessionStart) return "prune runs at each day's first session start; no crontab line";
  const remedy = error instanceof NotInstalled ? '--only prune' : '--schedule';
  return { warnings: [`Nothing prunes by itself. Run \`treekeep install ${remedy}\`.`] };
}

const subjectOf = ({ agent, handlers }: HooksFile): Subject => ({
  agent,
  commands: Object.fromEntries(handlers.flatMap(({ hook, command }) => (hook ? [[hook, command]] : []))),
  treekeep: shellQuote(slashed(commandFile())),
});

function pluginSubject(plugin: Plugin): Subject {
  const commandOf = (hook: HookName) => registrations(DEFAULT_AGENT.name, [hook], pluginCommand)[0]?.command;
  const commands = Object.fromEntries(DEFAULT_HOOKS.map((hook) => [hook, commandOf(hook)]));
  return {
    agent: DEFAULT_AGENT.name,
    commands,
    treekeep: PLUGINS.program('treekeep'),
    env: PLUGINS.environment(plugin),
  };
}

/** Runs every check, and tells each finding as it comes. */
export async function examine(cwd: string, tell: (finding: CheckResult) => void): Promise<void> {
  const check = (name: string, action: Check) => runCheck(name, action, tell);
  const { root } = projectAt(cwd);
  const hasGit = await check('git', requireGit);
  await check('settings', () => checkSettings(root));

  const subjects = new Map<string, Subject>();
  const hooks: HookName[] = [];
  const targets = knownTargets().filter(mentionsUs);
  for (const target of targets) {
    await check('hooks', () => {
      const current = readHooksFile(target);
      if (target.agent === DEFAULT_AGENT.name) hooks.push(...current.hooks);
      const outcome = checkHooksFile(current);
      subjects.set(target.file, subjectOf(current));
      return outcome;
    });
  }
  if (targets.length > 0) await check('programs', checkPrograms);
  const extended = ADAPTERS.filter(({ extension }) => extension && (hasAddOn(extension) || extension.isPackage()));
  for (const adapter of extended) await check(adapter.name, () => checkExtension(adapter));

  const files = [defaultTarget().file, ...PLUGINS.settingsFilesOf(root)];
  let plugin: Plugin | undefined;
  const isReadable = await check('hooks', () => {
    plugin = PLUGINS.enabledIn(...files);
    if (!plugin && targets.length + extended.length === 0)
      throw new Refusal('none is registered', 'Run `treekeep install`.');
    if (!plugin) return { warnings: [] };
    subjects.set('the plugin', pluginSubject(plugin));
    return `${DEFAULT_HOOKS.join(', ')} in the plugin ${plugin.id}`;
  });
  files.push(...targets.filter(({ agent }) => agent === DEFAULT_AGENT.name).map(({ file }) => file));
  if (isReadable) await check('conflicts', () => checkConflicts(files, hooks, plugin));
  await check('schedule', () => checkSchedule(!!plugin || hooks.includes('prune')));
  await check('operations', checkOperations);

  for (const [source, subject] of hasGit ? subjects : []) {
    await check('cycle', async () => {
      tell({ check: 'cycle', status: 'ok', message: `trying the hooks of ${source} in a scratch repository` });
      await playCycle(subject, tell);
      return { warnings: [] };
    });
  }
}
