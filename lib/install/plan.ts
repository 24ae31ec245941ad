import { DEFAULT_HOOKS, HOOKS, type HookName } from '../agents/adapter';
import { enabledPlugin } from '../agents/claude/plugin';
import { conflictsIn, pluginOverlap } from '../agents/install/conflicts';
import { UsageError } from '../system/errors';
import { exists } from '../system/files';
import { addAddOn, hasAddOn, isPiPackage, removeAddOn } from './add-ons';
import {
  claudePlace,
  codexPlace,
  type HooksFile,
  knownTargets,
  mentionsUs,
  readHooksFile,
  registerHooks,
  unregisterHooks,
} from './hooks-file';
import { copyPrograms, deletePrograms, programsDir } from './programs';
import { readSchedule, schedule, unschedule } from './schedule';
import type { InstallPlan } from './steps';

export const FEATURES = [...HOOKS, 'skill', 'schedule', 'codex', 'pi'] as const;
export type Feature = (typeof FEATURES)[number];

export interface InstallRequest {
  settings?: string;
  /** Named by `--only`, in place of the default set. */
  only?: Feature[];
  /** Named by flags of their own. */
  extras: Feature[];
}

export function parseFeatures(list: string): Feature[] {
  return list.split(',').map((name) => {
    const part = FEATURES.find((known) => known === name.trim());
    if (!part) throw new UsageError(`--only does not know "${name}"`, `Choose from ${FEATURES.join(', ')}.`);
    return part;
  });
}

const hooksAmong = (parts: readonly Feature[]): HookName[] => HOOKS.filter((hook) => parts.includes(hook));

/** Adds what is asked for, and brings whatever else is installed up to date. */
export async function planInstall({ settings, only, extras }: InstallRequest): Promise<InstallPlan> {
  const plan: InstallPlan = { steps: [copyPrograms()], warnings: [] };
  const parts: Feature[] = [...(only ?? [...DEFAULT_HOOKS, 'skill' as const]), ...extras];
  if (parts.includes('create') && !parts.includes('remove')) {
    parts.push('remove');
    plan.warnings.push('remove comes with create: without it, Claude Code would delete these worktrees by force.');
  }
  const claude = readHooksFile(claudePlace(settings));
  // `--only codex --guard` leaves Claude Code out.
  const hooks = only?.every((part) => part === 'codex' || part === 'pi') ? [] : hooksAmong(parts);
  plan.steps.push(...registerHooks(claude, hooks));
  plan.warnings.push(...conflictsIn(claude, hooks), ...pluginOverlap(enabledPlugin(claude.file), hooks));

  for (const place of knownTargets(claudePlace(settings)).slice(1)) {
    const asked = parts.includes('codex') && place.file === codexPlace().file;
    if (!asked && !mentionsUs(place)) continue;
    const more: HookName[] = parts.includes('guard') ? ['pin-worktree', 'guard'] : ['pin-worktree'];
    const changes = registerHooks(readHooksFile(place), asked ? more : []);
    plan.steps.push(...changes);
    if (place.agent === 'codex' && changes.length > 0) {
      plan.warnings.push('Codex skips hooks until you trust them: start `codex` once and accept these.');
    }
  }
  for (const name of ['skill', 'pi'] as const) if (parts.includes(name) || hasAddOn(name)) addAddOn(plan, name);
  const cron = await readSchedule();
  if (parts.includes('schedule') || cron.line) schedule(plan, cron);
  return plan;
}

function hasPlugin(): boolean {
  try {
    return !!enabledPlugin(claudePlace().file);
  } catch {
    return false; // Claude Code cannot read that file either.
  }
}

/** Takes out what is named, or everything. The programs go when nothing is left that starts them. */
export async function planUninstall({
  settings,
  only,
  extras,
}: InstallRequest): Promise<InstallPlan & { unpins: boolean }> {
  const plan: InstallPlan = { steps: [], warnings: [] };
  const chosen = claudePlace(settings);
  const files = knownTargets(chosen).filter(mentionsUs).map(readHooksFile);
  const spared = files.filter(({ agent, file }) => settings && agent === 'claude' && file !== chosen.file);
  const named = [...(only ?? []), ...extras];
  // What several settings files share stays until the last of them goes.
  const everything = named.length === 0 && spared.length === 0;
  const goes = (part: Feature) => everything || named.includes(part);
  const hooks = hooksAmong(named.length > 0 ? named : HOOKS);
  if (hooks.includes('remove')) hooks.push('create');

  const goingFrom = (current: HooksFile): HookName[] => {
    if (current.agent === 'codex') return goes('codex') ? [...HOOKS] : hooksAmong(named);
    return spared.includes(current) ? [] : hooks;
  };
  const staying = files.flatMap((current) => current.hooks.filter((hook) => !goingFrom(current).includes(hook)));
  plan.steps.push(...files.flatMap((current) => unregisterHooks(current, goingFrom(current))));
  for (const name of ['skill', 'pi'] as const) if (goes(name)) removeAddOn(plan, name);
  const cron = await readSchedule();
  if (goes('schedule')) unschedule(plan, cron);

  const stays = (part: Feature, present: unknown) => Boolean(present) && !goes(part);
  const needed = staying.length > 0 || stays('skill', hasAddOn('skill')) || stays('schedule', cron.line);
  if (!needed && exists(programsDir())) plan.steps.push(deletePrograms());
  const pinning = staying.includes('pin-worktree') || stays('pi', hasAddOn('pi')) || isPiPackage() || hasPlugin();
  return { ...plan, unpins: !pinning && (everything || named.includes('pin-worktree') || !needed) };
}
