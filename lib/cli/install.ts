import { resolve } from 'node:path';
import type { Adapter } from '../agents/adapter';
import {
  FEATURES,
  foundAgents,
  type InstallRequest,
  OTHER_AGENTS,
  planInstall,
  planUninstall,
  unprotectedAgents,
} from '../install/plan';
import { pathAdvice } from '../install/programs';
import type { InstallPlan } from '../install/steps';
import { log } from '../state/log';
import { UsageError } from '../system/errors';
import { rememberHost } from '../system/host';
import { expandHome } from '../system/paths';
import { knownProjects } from '../workspace/core/project';
import type { Command, Flag, Invocation } from './command';
import { paint } from './terminal';

const EXTRAS = ['guard', 'schedule', ...OTHER_AGENTS.map(({ name }) => name)];

const titleOfFeature = ({ title, extension }: Adapter) => extension?.title ?? `the hooks for ${title}`;

const flagsFor = (verb: string, all: string): Record<string, Flag> => ({
  settings: { summary: "This Claude Code settings file, instead of the user's", value: 'FILE' },
  only: { summary: `Only these, of ${FEATURES.join(', ')}`, value: 'NAME,...' },
  guard: { summary: `${verb} the guard against writes that leave the workspace` },
  schedule: { summary: `${verb} a daily prune by cron, launchd or the Task Scheduler` },
  ...Object.fromEntries(OTHER_AGENTS.map((one) => [one.name, { summary: `${verb} ${titleOfFeature(one)}` }])),
  all: { summary: all },
  'dry-run': { summary: 'Show the steps and change nothing' },
});

function requestOf(call: Invocation): InstallRequest {
  const settings = call.value('settings');
  const only = call
    .value('only')
    ?.trim()
    .split(/\s*,\s*/);
  const unknown = only?.find((name) => !FEATURES.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`--only does not know "${unknown}"`, `Choose from ${FEATURES.join(', ')}.`);
  return {
    settings: settings && resolve(call.cwd, expandHome(settings)),
    only,
    extras: EXTRAS.filter((name) => call.has(name)),
  };
}

async function carryOut(call: Invocation, event: string, plan: InstallPlan, closing: string[], unprotected?: string[]) {
  const dryRun = call.has('dry-run');
  for (const { summary, apply } of dryRun ? [] : plan.steps) {
    await apply();
    log(event, undefined, summary);
  }
  const { warnings } = plan;
  const steps = plan.steps.map(({ summary }) => summary);
  call.report({ dryRun, steps, warnings, unprotected }, () => [
    ...steps.map((step) => `${dryRun ? paint('dim', 'to do') : paint('green', 'done')}  ${step}`),
    ...(dryRun ? ['Nothing was changed.'] : closing),
    ...(unprotected ?? []),
  ]);
  for (const warning of warnings) call.status(`${paint('yellow', 'warning:', 2)} ${warning}`);
  return 0;
}

/**
 * By default it adds the skill and every hook but the guard to Claude Code's user settings. `--only create` includes
 * `remove`. `--guard` also adds the guard to the other agents that you name. An agent is *found* if its program is on
 * `PATH`, or the folder of its settings holds something.
 *
 * A settings file keeps its other content, formatting, encoding and mode, and may be a symbolic link. If it is not
 * valid JSON, or has comments where its agent allows none, `install` names the line and changes nothing.
 *
 * | What | Where | Variable that moves it |
 * |---|---|---|
 * | Programs and the launcher | `~/.local/share/treekeep/libexec/` | `XDG_DATA_HOME` |
 * | The `treekeep` command | `~/.local/share/treekeep/bin/` | `XDG_DATA_HOME` |
 * | Backups of edited files | `~/.local/state/treekeep/installed/` | `XDG_STATE_HOME` |
 * | Claude Code's hooks, the skill | `~/.claude/settings.json`, `~/.claude/skills/switch-worktree/` | `CLAUDE_CONFIG_DIR` |
 * | Codex's hooks | `~/.codex/hooks.json` | `CODEX_HOME` |
 * | The Pi extension | `~/.pi/agent/extensions/treekeep.js` | `PI_CODING_AGENT_DIR` |
 * | Copilot CLI's hooks | `~/.copilot/hooks/treekeep.json` | `COPILOT_HOME` |
 * | Gemini CLI's hooks | `~/.gemini/settings.json` | `GEMINI_CLI_HOME` |
 * | The OpenCode plugin | `~/.config/opencode/plugins/treekeep.js` | `XDG_CONFIG_HOME` |
 * | Cursor's hooks | `~/.cursor/hooks.json` | |
 * | The schedule on Linux | A crontab line that ends in `# treekeep` | |
 * | On macOS | `~/Library/LaunchAgents/treekeep.prune.plist`, with errors in `~/Library/Logs/treekeep.prune.log` | |
 * | On Windows | A task named `treekeep-prune-...`, which shows a console window while it runs | |
 *
 * JSON: `dryRun`, `steps`, `warnings`, and in `unprotected` a line for each agent that is found and left out.
 */
export const installCommand: Command = {
  name: 'install',
  summary: 'Copy treekeep to a stable folder and register its hooks',
  flags: flagsFor('Also add', 'Also install for every other agent that is found'),
  reports: true,
  async run(call) {
    const closing = ['New sessions use the hooks. `treekeep doctor` tries them out.', ...pathAdvice()];
    const request = requestOf(call);
    if (call.has('all')) request.extras.push(...foundAgents().map(({ name }) => name));
    const plan = await planInstall(request);
    // An earlier release recorded its holders under the present host name, so that name must go on counting as ours.
    if (!call.has('dry-run') && knownProjects().length > 0) rememberHost();
    return carryOut(call, 'install', plan, closing, request.only ? [] : unprotectedAgents(request.extras));
  },
};

/**
 * With a flag, it takes out only what the flag names. Taking out `remove` takes out `create` too.
 *
 * JSON: `dryRun`, `steps`, `warnings`.
 */
export const uninstallCommand: Command = {
  name: 'uninstall',
  summary: 'Undo install, all of it or the parts named',
  flags: flagsFor('Take out', 'For every agent, as without this flag'),
  reports: true,
  async run(call) {
    const plan = await planUninstall(requestOf(call));
    const stays = 'Your worktrees, manual pins and the trash stay.';
    return carryOut(call, 'uninstall', plan, [plan.foundNothing ? 'No hook or program was there to take out.' : stays]);
  },
};
