import type { Settings } from '../state/settings';
import { describe, Refusal, UsageError } from '../system/errors';
import { ageOf } from '../system/files';
import { mapParallel } from '../system/lists';
import { plural, shellQuote } from '../system/text';
import { sizeOf } from '../system/tree';
import { dropTips, orphanTips, type SavedTip } from '../workspace/checkpoint/saved-tips';
import { flat, isNamed, type Project } from '../workspace/core/model';
import { projectAt, settingsOf } from '../workspace/core/project';
import { mayHoldWork } from '../workspace/inspect/verdict';
import { findEntry, trashAround } from '../workspace/lookup';
import { type DamagedEntry, damagedEntries } from '../workspace/trash/damaged';
import { type Emptied, emptyEntry, emptyLost, entrySize, expiresAt } from '../workspace/trash/empty';
import { listEntries } from '../workspace/trash/entry';
import { recheck } from '../workspace/trash/recheck';
import type { Command, Invocation } from './command';
import { currentProject, projectOfEntry } from './context';
import { age, bytes } from './format';
import { progress } from './progress';
import { type Cell, type Title, table } from './table';

export function emptiedJson({ entry: { id, name, path }, action, verdict, freedBytes }: Emptied) {
  return { id, name, path, action, ...verdict, freedBytes };
}

export function emptiedLine({ entry, action, verdict, freedBytes }: Emptied, dryRun = false): string {
  if (action === 'emptied') return `${dryRun ? 'Would empty' : 'Emptied'} ${entry.id} (${bytes(freedBytes)}).`;
  const shed = action === 'shed' ? ` ${dryRun ? 'Would delete' : 'Deleted'} its caches (${bytes(freedBytes)}).` : '';
  return `Kept ${entry.id} in the trash: ${verdict.reasons.join('; ')}.${shed} To give it up: treekeep trash empty ${entry.id} --force`;
}

/** The tips that are all that is left of a branch, other than those that an entry holds. */
async function loneTips(project: Project): Promise<SavedTip[]> {
  const trashed = new Set(listEntries(project).flatMap(({ parts }) => parts.map(({ tip }) => tip?.save)));
  const tips = project.repository ? await orphanTips(project.repository) : [];
  return tips.filter(({ only, integrated, oid }) => only && !integrated && !trashed.has(oid));
}

// An id begins with the name.
const HEADER: Title[] = ['ID', { text: 'NAME', spare: true }, 'REMOVED', 'SIZE', 'WORK'];

function damagedRow({ id, name, dirs, reason }: DamagedEntry) {
  const [path = ''] = dirs;
  const removedAt = new Date(Date.now() - ageOf(path)).toISOString();
  const sizeBytes = dirs.reduce((sum, dir) => sum + sizeOf(dir), 0);
  return { id, name, path, removedAt, expiresAt: null, sizeBytes, state: 'unknown', reasons: [reason] };
}

async function list(call: Invocation, project: Project, settings: Settings): Promise<void> {
  const shown = progress('Reading the trash');
  const whole = await mapParallel(listEntries(project), async (entry) => {
    const { id, name, path, removedAt } = entry;
    const { verdict } = await recheck(project, entry, settings, expiresAt(entry, settings) <= Date.now());
    const expiry = mayHoldWork(verdict) ? null : new Date(Math.min(expiresAt(entry, settings), 8e15)).toISOString();
    return { id, name, path, removedAt, expiresAt: expiry, sizeBytes: entrySize(project, entry), ...verdict };
  }).finally(shown.done);
  const entries = [...whole, ...damagedEntries(project).map(damagedRow)];
  const lone = await loneTips(project).catch((error) => {
    call.status(`The saved tips cannot be listed: ${describe(error)}`);
    return [];
  });
  const tips = lone.map(({ name, oid }) => ({ name, oid }));
  const rows = entries.map(({ id, name, removedAt, sizeBytes, expiresAt, reasons }): Cell[] => {
    const work: Cell = expiresAt
      ? `none; expires ${expiresAt.slice(0, 10)}`
      : { text: reasons.join('; '), style: 'yellow' };
    return [id, name, age(removedAt), { text: bytes(sizeBytes), align: 'right' }, work];
  });
  call.report({ entries, tips }, () => [
    ...(rows.length > 0 ? table(HEADER, rows) : ['The trash is empty.']),
    ...tips.map(
      ({ name, oid }) =>
        `The saved tip ${oid.slice(0, 10)} is all that is left of ${name}. To bring it back: treekeep create ${shellQuote(name)}`,
    ),
    ...trashAround(project).map(
      ({ project: { root }, entries }) =>
        `The folder around it has ${plural(entries.length, 'entry', 'entries')}: treekeep trash -C ${shellQuote(root)}`,
    ),
  ]);
}

async function empty(call: Invocation, project: Project, settings: Settings, text?: string): Promise<number> {
  const force = call.has('force');
  if (force && !text)
    throw new UsageError('--force gives up work, one entry at a time', 'Name it: treekeep trash empty ID --force');
  const entries = listEntries(project);
  const damaged = damagedEntries(project);
  const lost = force && damaged.find(({ id, kind }) => id === text && kind === 'lost');
  if (lost) {
    const { id, name, path, state, reasons } = damagedRow(lost);
    const freedBytes = await emptyLost(project, id);
    const data = { entries: [{ id, name, path, action: 'emptied', state, reasons, freedBytes }], tips: [], freedBytes };
    call.report(data, () => [`Emptied ${id} (${bytes(freedBytes)}).`]);
    return 0;
  }
  if (!text) for (const { reason } of damaged) call.status(reason);
  const isEntry = entries.some((entry) => entry.id === text || isNamed(entry, text ?? ''));
  const tip = text && !isEntry ? (await loneTips(project)).find(({ name }) => name === flat(text)) : undefined;
  if (tip && project.repository) {
    if (!force)
      throw new Refusal(`the saved tip of ${text} has commits that nothing else has`, 'Add --force to give them up.');
    await dropTips(project.repository, [tip]);
    call.report({ entries: [], tips: [{ name: tip.name, oid: tip.oid }], freedBytes: 0 }, () => [
      `Dropped the saved tip of ${text}.`,
    ]);
    return 0;
  }
  const results: Emptied[] = [];
  const shown = progress('Emptying');
  let hasFailed = !text && damaged.some(({ kind }) => kind === 'stuck');
  for (const { id } of text ? [findEntry(project, call.cwd, text)] : entries) {
    shown.update(id);
    const result = await emptyEntry(project, id, settings, { force }).catch((error) => {
      if (text) throw error;
      call.status(`Could not empty ${id}: ${describe(error)}`);
      hasFailed = true;
    });
    if (result) results.push(result);
  }
  shown.done();
  const freedBytes = results.reduce((sum, result) => sum + result.freedBytes, 0);
  call.report({ entries: results.map(emptiedJson), tips: [], freedBytes }, () => [
    ...results.map((result) => emptiedLine(result)),
    `Freed ${bytes(freedBytes)}.`,
  ]);
  return hasFailed || (text && results[0]?.action !== 'emptied') ? 1 : 0;
}

export const trashCommand: Command = {
  name: 'trash',
  summary: 'Show the trash, or empty what holds no work',
  operands: '[list|empty] [ID]',
  flags: {
    force: { summary: 'With `empty ID`: give up the work in it' },
    names: { summary: 'Only the names and ids, at once' },
  },
  reports: true,
  async run(call) {
    const [verb = 'list', id] = call.operands;
    if (verb !== 'empty' && (verb !== 'list' || id || call.has('force')))
      throw new UsageError('expected `list` or `empty [ID] [--force]`');
    if (call.has('names')) {
      const names = [...new Set(listEntries(projectAt(call.cwd)).flatMap(({ name, id }) => [name, id]))];
      return void call.report({ names }, () => names);
    }
    const project = await (id ? projectOfEntry(call, id) : currentProject(call));
    const settings = settingsOf(project, call.status);
    return verb === 'empty' ? empty(call, project, settings, id) : list(call, project, settings).then(() => 0);
  },
};
