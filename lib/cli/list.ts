import { agentDirs } from '../agents/registry';
import { requireGit } from '../git/run';
import { groupBy, uniqueBy } from '../system/lists';
import { printable } from '../system/text';
import { truncate, widthOf } from '../system/width';
import { workspacesOf } from '../workspace/core/locate';
import { projectAt, settingsOf } from '../workspace/core/project';
import { listWorkspaces, type WorkspaceRow } from '../workspace/list';
import { listSpares, readUnfit, type SpareRow, unfitLine } from '../workspace/prepare/spare/store';
import { findOrphans, orphanLines } from '../workspace/trash/orphans';
import { sumOf } from '../workspace/trash/shed';
import type { Command } from './command';
import { inEachProject } from './context';
import { bytes } from './format';
import { stateWord } from './notes';
import { progress } from './progress';
import { type Cell, table } from './table';
import type { Style } from './terminal';
import { columnsOf, isTerminal } from './terminal';

const STYLES: Record<string, Style> = { finished: 'green', unlanded: 'yellow', 'holds-work': 'yellow', unknown: 'red' };

/** With less room than this, a row's notes give way to its task. */
const TASK_COLUMNS = 24;

/** A few words, the most pressing first. `show` has the details. */
function notesOf({ members, holders, processes, managed, merged, leftovers }: WorkspaceRow): string {
  const isLocked = (...kinds: string[]) => members.some(({ lock }) => kinds.includes(lock?.kind ?? ''));
  const notes = [
    members.some(({ conflicts }) => conflicts?.length) && 'conflicts',
    members.some(({ missing }) => missing) && 'folder missing',
    merged && 'merged',
    ...members.map(({ branchState }) =>
      branchState === 'gone' ? 'upstream gone' : branchState === 'pushed' && 'pushed',
    ),
    holders[0]?.activity ?? (processes.length > 0 && 'in use'),
    isLocked('manual') ? 'pinned' : isLocked('foreign', 'client') && 'locked',
    !managed && 'not managed',
    leftovers.length > 0 && 'leftovers',
  ];
  return [...new Set(notes.filter(Boolean))].join(', ');
}

/** One line for each workspace. A name is never cut short, since it is there to be typed. */
function tableOf(rows: WorkspaceRow[], withSize: boolean): string[] {
  const header = ['NAME', 'TASK', 'STATE', 'COMMITS', ...(withSize ? ['SIZE'] : []), 'NOTES'];
  const cells = rows.map((row) => {
    const counted = row.members.filter(({ target }) => target);
    const sum = (side: 'ahead' | 'behind') => sumOf(counted, (member) => member[side] ?? 0);
    const commits = counted.length > 0 ? `+${sum('ahead')} -${sum('behind')}` : '';
    const size = withSize ? [bytes(row.sizeBytes ?? 0)] : [];
    return [row.name, row.task ?? '', stateWord(row), commits, ...size, notesOf(row)].map(printable);
  });
  const widths = header.map((title, at) => Math.max(title.length, ...cells.map((row) => widthOf(row[at] ?? ''))));
  const [task = 0, notes = 0] = [widths[1], widths.at(-1)];
  const room = (isTerminal(1) ? columnsOf(1) : 80) - (sumOf(widths, (width) => width + 2) - 2 - task - notes);
  const forNotes = Math.min(notes, Math.max(room - Math.min(task, TASK_COLUMNS), 'conflicts,…'.length));
  const fitted = cells.map(([name = '', task = '', state = '', ...rest]): Cell[] => [
    name,
    truncate(task, Math.max(room - forNotes, 'TASK'.length)),
    { text: state, style: STYLES[state] },
    ...rest.slice(0, -1),
    truncate(rest.at(-1) ?? '', forNotes),
  ]);
  return table(header, fitted, Infinity);
}

function listLines(rows: WorkspaceRow[], withSize: boolean, withRoots: boolean): string[] {
  if (rows.length === 0) return ['No worktrees. Make one with: treekeep create NAME'];
  const byRoot = [...groupBy(rows, ({ root }) => root)];
  const tables = withRoots
    ? byRoot.flatMap(([root, some]) => [root, ...tableOf(some, withSize), ''])
    : [...tableOf(rows, withSize), ''];
  const damaged = rows.filter(({ state }) => state === 'unknown');
  return [
    ...tables,
    ...damaged.map(({ name, unfinished }) => `${name}: ${unfinished.reasons.join('; ')}`),
    'For what keeps one, and what to do about it: treekeep show NAME',
  ];
}

function spareLine({ path, ready, sizeBytes }: SpareRow): string {
  const size = sizeBytes === undefined ? '' : ` (${bytes(sizeBytes)})`;
  return `A spare is ${ready ? 'ready for the next worktree' : 'being prepared'}: ${path}${size}`;
}

/**
 * Each workspace gets one row, cut to the terminal's width or else to 80 columns. COMMITS adds up how far its members are
 * ahead and behind. It also names spares and orphans. `--size` counts each hard-linked file of a workspace once.
 * `--names` runs no git, and its JSON has only `names`.
 *
 * JSON: `spares` (`path`, `ready`, and with `--size`, `sizeBytes`), `orphans` (paths), and `workspaces`:
 *
 * | Field of a workspace | Meaning |
 * |---|---|
 * | `name`, `path`, `root` | `root` is the top folder of the project. |
 * | `task` | The first line of its first prompt, or else the subject of its newest commit, or null |
 * | `state`, `reasons` | `clear`, `unlanded`, `holds-work` or `unknown`, and why. Here leftovers count as work. |
 * | `finished` | True if it is `clear` apart from its leftovers |
 * | `unfinished` | The `state` and `reasons` apart from its leftovers, and a `remedy` if it has work |
 * | `leftovers` | Their paths. A folder ends in `/`. |
 * | `managed`, `missing`, `merged` | Booleans. `merged` is true if it has commits and all of them are merged. |
 * | `holders` | The sessions that use it: `kind`, `host`, `pid`, `session`, `activity` (`working` or `waiting`), `at` |
 * | | A holder has `shared` if its process may run other sessions, and `problem` if its record is unreadable. |
 * | `processes` | The `pid` and `command` of each process whose current folder is in it |
 * | `port` | The first of its ports, or null |
 * | `lastUse`, `sizeBytes` | `sizeBytes` needs `--size`. |
 * | `members` | Its worktrees |
 *
 * | Field of a member | Meaning |
 * |---|---|
 * | `place`, `path`, `repository` | `place` is its path from the top of the workspace, and is empty for the top. |
 * | `state`, `finished`, `missing` | As for a workspace |
 * | `branch`, `head` | What is checked out, or null |
 * | `branchState` | `unstarted`, `integrated` (merged), `pushed`, `gone` or `unlanded` |
 * | `integratedBy` | The proof of the merge, from the table below, or null |
 * | `target`, `ahead`, `behind` | `behind` counts the commits of both the local and the remote form of the target. |
 * | `conflicts` | The paths on which `merge` would stop, or null if git cannot tell. No merge driver is run, so a file that needs one counts. |
 * | `lock` | Null, or its `reason` and `kind` |
 * | `lock.kind` | `automatic`, `session`, `manual`, `client` (Claude Code's), `stale` (its process ended) or `foreign` |
 *
 * | Proof | What it shows | Typical cause |
 * |---|---|---|
 * | `same-commit` | The target is at the branch's tip. | A fast-forward |
 * | `ancestor` | The target contains the tip. | A merge commit |
 * | `no-added-changes` | The branch adds only empty commits and merges from the target. | An update after the merge |
 * | `same-tree` | Both have the same files. | A squash |
 * | `trial-merge` | Merging changes nothing, now or at a commit that touched the same files. | A squash or rebase |
 * | `patch-id` | The target has the exact change, whole or commit by commit. | A squash or rebase that was edited later |
 * | `recorded` | The target has the commit that `merge --squash` made of the tip. | A squash that a git hook reformatted |
 */
export const listCommand: Command = {
  name: 'list',
  summary: 'Show each worktree: its task, state and commits, and whether it conflicts',
  flags: {
    all: { summary: 'Of every repository that treekeep has seen' },
    size: { summary: 'With the space on disk' },
    names: { summary: 'Only the names, at once' },
  },
  reports: true,
  async run(call) {
    if (call.has('names')) {
      const names = [...new Set(workspacesOf(projectAt(call.cwd)).map(({ name }) => name))].sort();
      return void call.report({ names }, () => names);
    }
    await requireGit();
    const shown = progress('Reading worktrees');
    let done = 0;
    const options = { size: call.has('size'), onDone: () => shown.update(String(++done)) };
    const results = await inEachProject(call, async (project) => {
      const settings = settingsOf(project, call.status);
      return {
        rows: await listWorkspaces(project, settings, options),
        orphans: findOrphans(project, settings, agentDirs()),
        spares: listSpares(project, options.size),
        unfit: settings.prepare.length > 0 ? readUnfit(project) : undefined,
      };
    }).finally(shown.done);
    const workspaces = uniqueBy(
      results.flatMap(({ rows }) => rows),
      'path',
    );
    const orphans = [...new Set(results.flatMap((result) => result.orphans))];
    const spares = results.flatMap((result) => result.spares);
    call.report({ workspaces, spares, orphans }, () => [
      ...listLines(workspaces, call.has('size'), call.has('all')),
      ...spares.map(spareLine),
      ...results.flatMap(({ unfit }) => (unfit ? unfitLine(unfit) : [])),
      ...orphanLines(orphans),
    ]);
  },
};
