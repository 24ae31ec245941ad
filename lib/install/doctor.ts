// The checks of `treekeep doctor`.
import { version } from '../../package.json';
import { DEFAULT_HOOKS, type HookName, type Plugin } from '../agents/adapter';
import { ADAPTERS, DEFAULT_AGENT } from '../agents/registry';
import { requireGit } from '../git/run';
import { describe, orElse, Refusal } from '../system/errors';
import { readText } from '../system/files';
import { realPath, slashed } from '../system/paths';
import { SYSTEM } from '../system/platform';
import { withScratch } from '../system/scratch';
import { runAsAgent, shellLine } from '../system/shell-line';
import { shellQuote } from '../system/text';
import { pendingIntents } from '../workspace/core/intent';
import type { Project } from '../workspace/core/model';
import { knownProjects, projectAt, settingsOf } from '../workspace/core/project';
import { installsInSetup } from '../workspace/init/installs';
import { hasAddOn, textOfAddOn } from './add-ons';
import { type HooksFile, hasOurHooks, knownTargets, readHooksFile, registerHooks } from './hooks-file';
import { unprotectedAgents } from './plan';
import { commandFile } from './programs';
import { pluginCommand, registrations } from './registrations';
import { readSchedules } from './schedule';
import { expectWorking, type HookSet, tryHooks } from './try-hooks';

export interface Finding {
  check: string;
  status: 'ok' | 'warning' | 'failed';
  message: string;
}

/** A check gives a text if all is well, and otherwise a list of warnings. It fails by throwing. */
type Outcome = string | string[];

const okUnless = (warnings: string[], message: string): Outcome => (warnings.length > 0 ? warnings : message);

const installedTreekeep = () => shellLine([slashed(commandFile()) + (SYSTEM.usesCmd ? '.cmd' : '')]);

function checkSettings(project: Project): Outcome {
  const warnings: string[] = [];
  const settings = settingsOf(project, (line) => warnings.push(line));
  return okUnless([...warnings, ...installsInSetup(settings)], 'valid');
}

function checkHooksFile(current: HooksFile): Outcome {
  const { file, hooks } = current;
  const deletesByForce = hooks.includes('create') && !hooks.includes('remove');
  expectWorking(!deletesByForce, `${file} has create without remove, so Claude Code deletes by force`);
  if (registerHooks(current, []).length === 0) return `${hooks.join(', ')} in ${file}`;
  return [`The hooks in ${file} are incomplete or out of date. Run \`treekeep install\` again.`];
}

async function checkPrograms(): Promise<Outcome> {
  const { stdout, stderr } = await runAsAgent({ command: `${installedTreekeep()} --version` }, { timeoutMs: 30_000 });
  const found = stdout.toString().trim();
  expectWorking(found, `${commandFile()} does not start: ${stderr.trim().slice(0, 300)}`);
  if (found === `treekeep ${version}`) return `${found} at ${commandFile()}`;
  return [`${found} is installed, and this is ${version}. Run \`treekeep install\` again.`];
}

async function checkSchedule(hasPruneHook: boolean): Promise<Outcome> {
  const found = (await readSchedules()).find(({ text }) => text);
  if (found) return `${found.scheduler.title} has the daily prune`;
  if (hasPruneHook) return "prune runs at each day's first session start; none is scheduled";
  return ['Nothing prunes by itself. Run `treekeep install --schedule`.'];
}

function unfinishedOperations(project: Project): string[] {
  const remedy = `\`treekeep prune -C ${shellQuote(project.root)}\` finishes or undoes it.`;
  return pendingIntents(project).map(({ op, name }) => `${op} of ${name} is running or was cut short. ${remedy}`);
}

function pluginHooks(plugin: Plugin): HookSet {
  if (!SYSTEM.usesLauncher)
    throw new Refusal(`the plugin ${plugin.id} does not work on Windows`, 'Uninstall it, and run `treekeep install`.');
  const commandOf = (hook: HookName) => registrations(DEFAULT_AGENT.name, [hook], pluginCommand)[0];
  return {
    agent: DEFAULT_AGENT.name,
    commands: Object.fromEntries(DEFAULT_HOOKS.map((hook) => [hook, commandOf(hook)])),
    treekeep: `${DEFAULT_AGENT.plugin.launcher()} treekeep`,
    env: DEFAULT_AGENT.plugin.environment(plugin),
  };
}

/** Runs every check, and tells each finding as it comes. */
export async function runDoctor(cwd: string, tell: (finding: Finding) => void): Promise<void> {
  /** Resolves to false if the check failed. */
  async function check(name: string, action: () => Outcome | Promise<Outcome>): Promise<boolean> {
    try {
      const outcome = await action();
      const status = typeof outcome === 'string' ? 'ok' : 'warning';
      for (const message of [outcome].flat()) tell({ check: name, status, message });
      return true;
    } catch (error) {
      tell({ check: name, status: 'failed', message: describe(error) });
      return false;
    }
  }
  const project = projectAt(cwd);
  const hasGit = await check('git', requireGit);
  await check('settings', () => checkSettings(project));

  const hookSets = new Map<string, HookSet>();
  // `files` and `hooks` are Claude Code's alone.
  const files = DEFAULT_AGENT.plugin.settingsFilesFor(project.root);
  const hooks: HookName[] = [];
  const targets = knownTargets().filter(hasOurHooks);
  for (const target of targets) {
    await check('hooks', () => {
      const current = readHooksFile(target);
      if (target.agent === DEFAULT_AGENT.name) hooks.push(...current.hooks);
      const commands = Object.fromEntries(current.handlers.map((handler) => [handler.hook, handler]));
      hookSets.set(target.file, { agent: target.agent, commands, treekeep: installedTreekeep() });
      return checkHooksFile(current);
    });
  }
  const extended = ADAPTERS.filter(({ extension }) => extension && (hasAddOn(extension) || extension.isPackage?.()));
  if (targets.length > 0 || extended.some(({ extension }) => extension?.needsPrograms))
    await check('programs', checkPrograms);
  for (const { name, title, extension } of extended) {
    await check(name, () => {
      const own = extension && hasAddOn(extension) ? extension : undefined;
      if (own?.isPackage?.())
        throw new Refusal(`${title} loads treekeep twice, and will not start`, `Run \`treekeep uninstall --${name}\`.`);
      if (!own || readText(own.file()) === textOfAddOn(own)) return 'the extension is in place';
      return [`${own.file()} is damaged or out of date. Run \`treekeep install\` again.`];
    });
  }

  let plugin: Plugin | undefined;
  const isReadable = await check('hooks', () => {
    plugin = DEFAULT_AGENT.plugin.enabledIn(...files);
    if (plugin) hookSets.set('the plugin', pluginHooks(plugin));
    else if (targets.length + extended.length === 0) throw new Refusal('none is registered', 'Run `treekeep install`.');
    return plugin ? `${DEFAULT_HOOKS.join(', ')} in the plugin ${plugin.id}` : [];
  });
  files.push(...targets.filter(({ agent }) => agent === DEFAULT_AGENT.name).map(({ file }) => file));
  const conflicts = () => okUnless(DEFAULT_AGENT.plugin.conflictsIn(files, hooks, plugin), 'none');
  if (isReadable) await check('conflicts', conflicts);
  await check('agents', () => unprotectedAgents());
  const hasPrune = !!plugin || [...hookSets.values()].some(({ commands }) => commands.prune);
  await check('schedule', () => checkSchedule(hasPrune || extended.some(({ extension }) => extension?.needsPrograms)));
  await check('operations', () => okUnless(knownProjects().flatMap(unfinishedOperations), 'none was left unfinished'));
  await check('sessions', () => ADAPTERS.flatMap(({ troubles }) => orElse(() => troubles?.(project.root)) ?? []));

  for (const [source, hookSet] of hasGit ? hookSets : []) {
    tell({ check: 'cycle', status: 'ok', message: `trying the hooks of ${source} in a scratch repository` });
    const playAll = async (home: string) => {
      for await (const [hook, play] of tryHooks(realPath(home), hookSet)) if (!(await check(hook, play))) break;
      return [];
    };
    await check('cycle', () => withScratch(playAll));
  }
}
