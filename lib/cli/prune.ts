import { resolve } from 'node:path';
import { requireGit } from '../git/run';
import { type OnFailure, Refusal, UsageError } from '../system/errors';
import { exists } from '../system/files';
import { uniqueBy } from '../system/lists';
import { expandHome } from '../system/paths';
import { plural, someOf } from '../system/text';
import type { Project, Say } from '../workspace/core/model';
import { everSeenProjects, isPresent, isProject, projectAt } from '../workspace/core/project';
import { divertOutput } from '../workspace/prepare/commands';
import { deletedBranchLines, PruneReport, pruneProjects, removedLine, startDailyPrune } from '../workspace/prune';
import { sumOf } from '../workspace/trash/shed';
import type { Command, Invocation } from './command';
import { leaveFolder, requireProject } from './context';
import { bytes } from './format';
import { progress } from './progress';
import { trashedJson } from './remove';
import { shrunkLine } from './trash';

function daysOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new UsageError(`--older-than takes a number of days, not ${text}`);
}

/** The projects in `dirs`, or else the current one. With `--all`, or outside a project, every one that was ever seen. */
function projectsFor(call: Invocation, dirs: string[], fail: OnFailure, say: Say): Project[] {
  const named = dirs.flatMap((dir) => {
    try {
      if (!exists(dir)) throw new Refusal('there is no such folder');
      return requireProject(projectAt(dir));
    } catch (error) {
      fail(dir, error);
      return [];
    }
  });
  const here = call.operands.length > 0 || call.has('all') ? [] : [projectAt(call.cwd)].filter(isProject);
  const seen = call.has('all') || call.operands.length + here.length === 0 ? everSeenProjects(fail) : [];
  for (const { root } of seen.filter((project) => !isPresent(project)))
    say(`Skipped ${root}: it is gone, or not mounted.`);
  return uniqueBy([...named, ...here, ...seen.filter(isPresent)], 'store');
}

function reportLines(report: PruneReport, freedBytes: number): string[] {
  const { removed, kept, expired, dryRun } = report;
  const deleted = dryRun ? 'Would delete' : 'Deleted';
  const lines = removed.map(removedLine);
  for (const { workspace, reason } of kept) lines.push(`Kept ${workspace.path}: ${reason}`);
  for (const result of expired) lines.push(shrunkLine(result, dryRun));
  for (const { id, path, caches, freedBytes } of report.overLimit)
    lines.push(`${deleted} caches of ${id ?? path} for diskLimit: ${someOf(caches)} (${bytes(freedBytes)}).`);
  for (const { path, reason, freedBytes } of report.spares)
    lines.push(`${dryRun ? 'Would give' : 'Gave'} up the spare ${path}, as ${reason} (${bytes(freedBytes)}).`);
  for (const { path, count, freedBytes } of report.checkpoints)
    lines.push(
      `${deleted} ${count > 0 ? plural(count, 'old checkpoint') : 'old versions'} of ${path} (${bytes(freedBytes)}).`,
    );
  const total = `${plural(removed.length, 'worktree')} to the trash, ${kept.length} kept, ${bytes(freedBytes)} freed.`;
  return [...lines, ...deletedBranchLines(report), dryRun ? `Dry run: ${total}` : total];
}

/**
 * It also says why it keeps the other workspaces, deletes expired checkpoints and a stale spare, and holds caches to
 * `diskLimit`. Without DIR it prunes the current project, or every project if you are outside one. A dry run may still
 * run your git filters. After an error it carries on, and exits 1 at the end.
 *
 * JSON: `dryRun`, `removed` (as from `remove`; in a dry run only `name` and `path`), `kept` (`name`, `path`, `reason`),
 * `expired` (as from `trash empty`), `overLimit` (`name`, `path`, an entry's `id`, `caches`, `freedBytes`), `spares`
 * (`path`, `reason`, `freedBytes`), `deletedBranches` (`root`, `name`), `checkpoints` (a history's `id` and `path`, the
 * `count` that went, `freedBytes`), `freedBytes`, `errors` (`path`, `message`).
 */
export const pruneCommand: Command = {
  name: 'prune',
  summary: 'Move finished, idle worktrees to the trash, and empty the entries that have expired',
  operands: '[DIR...]',
  flags: {
    all: { summary: 'In every repository that treekeep has seen' },
    daily: { summary: 'As --all, but silent, in the background, and at most once a day' },
    'dry-run': { summary: 'Say what would happen, and change nothing' },
    'older-than': { value: 'DAYS', summary: 'In place of the pruneAfterDays setting' },
    quiet: { summary: 'Print errors only, and tell the next session what was taken' },
  },
  reports: true,
  async run(call) {
    const [dryRun, quiet, olderThan] = [call.has('dry-run'), call.has('quiet'), daysOf(call.value('older-than'))];
    const dirs = call.operands.map((operand) => resolve(call.cwd, expandHome(operand)));
    if (call.has('daily')) {
      const days = olderThan === undefined ? [] : [`--older-than=${olderThan}`];
      if (!dryRun) await startDailyPrune([...days, ...(dirs.length > 0 ? dirs : ['--all'])]);
      return 0;
    }
    const say = quiet ? () => {} : call.status;
    const report = new PruneReport(dryRun);
    const projects = projectsFor(call, dirs, report.onFailure, say);
    leaveFolder();
    await requireGit();
    const shown = progress('Pruning');
    if (quiet) divertOutput(() => {});
    await pruneProjects(projects, { say, olderThan, isUnattended: quiet }, report).finally(shown.done);
    const { expired, overLimit, spares, deletedBranches, checkpoints, errors } = report;
    const freedBytes = sumOf([...expired, ...overLimit, ...spares, ...checkpoints], (one) => one.freedBytes);
    const removed = report.removed.map(({ workspace: { name, path }, trashed }) =>
      trashed ? trashedJson(trashed) : { name, path },
    );
    const kept = report.kept.map(({ workspace: { name, path }, reason }) => ({ name, path, reason }));
    const data = {
      dryRun,
      removed,
      kept,
      expired,
      overLimit,
      spares,
      deletedBranches,
      checkpoints,
      freedBytes,
      errors,
    };
    call.report(data, () => (quiet ? [] : reportLines(report, freedBytes)));
    for (const { path, message } of report.errors) call.status(`prune: ${path}: ${message}`);
    return report.errors.length > 0 ? 1 : 0;
  },
};
