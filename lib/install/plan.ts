// What `install` and `uninstall` will do.
import { type Adapter, type AddOn, DEFAULT_HOOKS, HOOKS, type HookName } from '../agents/adapter';
import { ADAPTERS, adapterNamed, DEFAULT_AGENT } from '../agents/registry';
import { orElse } from '../system/errors';
import { exists, namesIn } from '../system/files';
import { onPath } from '../system/paths';
import { programsDir } from '../system/self';
import { firmUpPins, liftAutomaticPins } from '../workspace/hold/pins';
import { dropAllSpares, hasSpares } from '../workspace/spare';
import { ADD_ONS, addAddOn, hasAddOn, removeAddOn, removeGuard } from './add-ons';
import {
  defaultTarget,
  type HooksFile,
  hasOurHooks,
  knownTargets,
  readHooksFile,
  registerHooks,
  unregisterHooks,
} from './hooks-file';
import { copyPrograms, deletePrograms } from './programs';
import { planSchedule, planUnschedule, readSchedules } from './schedule';
import type { InstallPlan } from './steps';

/** The agents that are installed for only when they are named. */
export const OTHER_AGENTS = ADAPTERS.filter((adapter) => adapter !== DEFAULT_AGENT);

/** The other agents that are on this machine. */
export const foundAgents = (): Adapter[] =>
  OTHER_AGENTS.filter(({ name, home }) => onPath(name) || orElse(() => namesIn(home()).length > 0));

/** A line for each of those that treekeep is not installed for, and that is not among `coming`. */
export function unprotectedAgents(coming: string[] = []): string[] {
  const isInstalled = ({ name, hooks, extension }: Adapter) =>
    (hooks && hasOurHooks({ agent: name, file: hooks.file() })) ||
    (extension && (hasAddOn(extension) || extension.isPackage?.()));
  return foundAgents()
    .filter((one) => !coming.includes(one.name) && !orElse(() => isInstalled(one)))
    .map(
      ({ name, title }) =>
        `${title} is here too, and treekeep is not installed for it. Run \`treekeep install --${name}\`.`,
    );
}

/** What `--only` can name. */
export const FEATURES = [...HOOKS, 'skill', 'schedule', ...OTHER_AGENTS.map(({ name }) => name)];

export interface InstallRequest {
  settings?: string;
  /** Features named by `--only`, instead of the default set. */
  only?: string[];
  /** Features named by flags of their own. */
  extras: string[];
}

const hooksAmong = (features: readonly string[]): HookName[] => HOOKS.filter((hook) => features.includes(hook));

/** Adds what is asked for, and brings whatever else is installed up to date. */
export async function planInstall({ settings, only, extras }: InstallRequest): Promise<InstallPlan> {
  const plan: InstallPlan = { steps: [copyPrograms()], warnings: [] };
  const features = [...(only ?? [...DEFAULT_HOOKS, 'skill']), ...extras];
  if (features.includes('create') && !features.includes('remove')) {
    features.push('remove');
    plan.warnings.push('remove comes with create: without it, Claude Code would delete these worktrees by force.');
  }
  const { plugin } = DEFAULT_AGENT;
  const main = readHooksFile(defaultTarget(settings));
  // `--only codex --guard` leaves the default agent out.
  const hooks = only?.every((feature) => OTHER_AGENTS.some(({ name }) => name === feature)) ? [] : hooksAmong(features);
  plan.steps.push(...registerHooks(main, hooks));
  plan.warnings.push(...plugin.conflictsIn([main.file], hooks, plugin.enabledIn(main.file)));

  for (const target of knownTargets(defaultTarget(settings)).slice(1)) {
    const support = adapterNamed(target.agent)?.hooks;
    const isAsked = features.includes(target.agent) && target.file === support?.file();
    if (!isAsked && !hasOurHooks(target)) continue;
    const current = readHooksFile(target);
    // An agent that has the default hooks also gets those that a later release has added to them.
    const follows = !only && target.agent !== main.agent && current.hooks.includes('pin-worktree');
    const steps = registerHooks(
      current,
      hooksAmong(isAsked ? [...DEFAULT_HOOKS, ...features] : follows ? DEFAULT_HOOKS : []),
    );
    plan.steps.push(...steps);
    if (support?.afterChange && steps.length > 0) plan.warnings.push(support.afterChange);
  }
  for (const { feature, adapter, addOn } of ADD_ONS)
    if (features.includes(feature) || hasAddOn(addOn))
      addAddOn(plan, adapter, addOn, features.includes(feature) && features.includes('guard'));
  await planSchedule(plan, features.includes('schedule'));
  return plan;
}

/** Takes out what is named, or everything. The programs go when nothing is left that starts them. */
export async function planUninstall({
  settings,
  only,
  extras,
}: InstallRequest): Promise<InstallPlan & { foundNothing: boolean }> {
  const plan: InstallPlan = { steps: [], warnings: [] };
  const chosen = defaultTarget(settings);
  const files = knownTargets(chosen).filter(hasOurHooks).map(readHooksFile);
  // With `--settings`, the other settings files keep their hooks.
  const untouched = files.filter(({ agent, file }) => settings && agent === chosen.agent && file !== chosen.file);
  const named = [...(only ?? []), ...extras];
  // What several settings files share stays until the last of them goes.
  const everything = named.length === 0 && untouched.length === 0;
  const goes = (feature: string) => everything || named.includes(feature);
  const hooks = hooksAmong(named.length > 0 ? named : HOOKS);
  if (hooks.includes('remove')) hooks.push('create');

  const goingFrom = (current: HooksFile): HookName[] => {
    if (current.agent !== chosen.agent) return hooksAmong(goes(current.agent) ? HOOKS : named);
    return untouched.includes(current) ? [] : hooks;
  };
  const staying = files.flatMap((current) => current.hooks.filter((hook) => !goingFrom(current).includes(hook)));
  plan.steps.push(...files.flatMap((current) => unregisterHooks(current, goingFrom(current))));
  for (const { feature, addOn } of ADD_ONS) {
    if (goes(feature)) removeAddOn(plan, addOn);
    else if (goes('guard')) removeGuard(plan, addOn);
  }
  const schedules = await readSchedules();
  if (goes('schedule')) planUnschedule(plan, schedules);

  const stays = (feature: string, addOn?: AddOn) => !!addOn && hasAddOn(addOn) && !goes(feature);
  const isNeeded =
    staying.length > 0 ||
    ADD_ONS.some(({ feature, addOn }) => addOn.needsPrograms && stays(feature, addOn)) ||
    (schedules.some(({ text }) => text) && !goes('schedule'));
  if (!isNeeded && exists(programsDir())) plan.steps.push(deletePrograms(plan));
  // A broken settings file counts as having no plugin, since the agent cannot read it either.
  const hasPlugin = orElse(() => !!DEFAULT_AGENT.plugin.enabledIn(defaultTarget().file), false);
  const isPinning =
    staying.includes('pin-worktree') ||
    ADAPTERS.some(({ name, extension }) => stays(name, extension) || extension?.isPackage?.()) ||
    hasPlugin;
  const unpins = !isPinning && (everything || named.includes('pin-worktree') || !isNeeded);
  const losesRemove = files.some(({ hooks }) => hooks.includes('remove')) && !staying.includes('remove');
  const foundNothing = plan.steps.length === 0;
  if (unpins) plan.steps.push({ summary: 'Lift the automatic pins', apply: liftAutomaticPins });
  else if (losesRemove) plan.steps.push({ summary: 'Give background sessions the ordinary pin', apply: firmUpPins });
  // This step fails while a spare is being filled. It comes first, so that treekeep is still there for another try.
  if (unpins && !isNeeded && hasSpares()) plan.steps.unshift({ summary: 'Delete the spares', apply: dropAllSpares });
  return { ...plan, foundNothing };
}
