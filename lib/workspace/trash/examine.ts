// The rows that `trash` and `show` print for entries, remnants and damaged entries.
import { join } from 'node:path';
import { readIfWhole, updateRecord } from '../../state/records';
import type { Settings } from '../../state/settings-table';
import { describe, orElse } from '../../system/errors';
import { ageOf, exists, namesIn, pathsIn } from '../../system/files';
import { mapParallel } from '../../system/lists';
import { each, is, optional, shaped } from '../../system/shape';
import { shellQuote } from '../../system/text';
import { DAY_MS } from '../../system/time';
import { sizeOf } from '../../system/tree';
import { intentIn, intentToMove } from '../core/intent';
import type { Project } from '../core/model';
import { patternsOf } from '../inspect/patterns';
import { type Facts, holdsWork, isVerdict, leftoversOf, type Verdict } from '../inspect/verdict';
import {
  type Entry,
  foldersOf,
  readEntry,
  recordsOf,
  remnantsDir,
  storedParts,
  storesOf,
  TRASH_REFS,
  trashDir,
} from './entry';
import { recheck } from './recheck';
import { sumOf } from './shed';

export type EntryRow = ReturnType<typeof entryRow>;

const isSummary = shaped({
  verdict: isVerdict,
  holdsWork: is.boolean,
  leftovers: each(is.string),
  sizeBytes: optional(is.count),
});

/** An entry's record, or a later check of it. */
type Check = { verdict: Verdict; parts: Omit<Facts, 'branches'>[] };

const readSummary = (project: Project, id: string) => readIfWhole(recordsOf(project, id).summary, isSummary);

function summaryOf({ verdict, parts }: Check, sizeBytes?: number) {
  return { verdict, holdsWork: holdsWork(parts), leftovers: leftoversOf(parts), sizeBytes };
}

/** Only the listing relies on a summary, so a failure does no harm. */
const writeSummary = (project: Project, id: string, summary: ReturnType<typeof summaryOf>) =>
  orElse(() => updateRecord(recordsOf(project, id).summary, summary, { overDamaged: true }));

export const noteCheck = (project: Project, id: string, check: Check, keepsSize: boolean): void =>
  writeSummary(project, id, summaryOf(check, keepsSize ? readSummary(project, id)?.sizeBytes : undefined));

export const entrySize = (project: Project, entry: Entry): number =>
  entry.sizeBytes ?? sumOf(storedParts(project, entry), ({ dir }) => sizeOf(dir));

/** A removal has no time to add up the entry's size. The first prune or listing does so here, and stores it. */
export function summaryWithSize(project: Project, entry: Entry, options: { check?: Check; dryRun?: boolean }) {
  const { check, dryRun } = options;
  const known = check ? summaryOf(check) : readSummary(project, entry.id);
  const summary = { ...(known ?? summaryOf(entry)), sizeBytes: known?.sizeBytes ?? entrySize(project, entry) };
  if (known?.sizeBytes === undefined && !dryRun && !entry.remnant) writeSummary(project, entry.id, summary);
  return summary;
}

export const expiresAt = (entry: Entry, settings: Settings): number =>
  Date.parse(entry.removedAt) + Math.min(settings.trashDays, entry.keepDays ?? Infinity) * DAY_MS;

/** The verdict, findings and caches of an entry as of now. Those of a remnant are in its record. */
export async function examine(project: Project, entry: Entry, settings: Settings) {
  if (entry.remnant) return { ...entry, caches: [] };
  return recheck(project, entry, patternsOf(project, settings), expiresAt(entry, settings) <= Date.now());
}

/** Without `check`, it shows the entry as its last check found it. */
export function entryRow(project: Project, entry: Entry, settings: Settings, check?: Check) {
  const { id, name, path, root, removedAt, remnant = false } = entry;
  const { verdict, holdsWork, leftovers, sizeBytes } = summaryWithSize(project, entry, { check });
  // One that holds work, or is a remnant already, never expires.
  const expiry = remnant || holdsWork ? null : new Date(Math.min(expiresAt(entry, settings), 8e15)).toISOString();
  // If its folder was missing, it has no files.
  const trees = storedParts(project, entry).filter(({ part }) => part.hasTree);
  const files = (trees.find(({ part }) => remnant && part.findings.length > 0) ?? trees[0])?.tree ?? null;
  return { id, name, path, root, files, remnant, leftovers, removedAt, expiresAt: expiry, sizeBytes, ...verdict };
}

/** A check takes several git calls, so only the newest entries get one. A process may still be writing to those. */
const MOST_CHECKED = 10;

/** `entries` are the whole ones, newest first, and then the remnants. */
export const entryRows = (project: Project, entries: Entry[], settings: Settings): Promise<EntryRow[]> =>
  mapParallel([...entries.entries()], async ([index, entry]) => {
    const check = index < MOST_CHECKED || entry.remnant ? await examine(project, entry, settings) : undefined;
    return entryRow(project, entry, settings, check);
  });

/** `lost`: it has no record, so it can only be given up. `stuck`: some of its files could not be deleted. */
type Damage = { kind: 'unreadable' | 'lost' | 'stuck'; reason: string };

function damageOf(project: Project, id: string, isRemnant: boolean): Damage | undefined {
  const records = recordsOf(project, id);
  const record = isRemnant ? records.remnant : records.entry;
  try {
    const intent = !isRemnant && intentToMove(project, id);
    if ((intent && intentIn(intent)) || readEntry(project, id, record)) return undefined;
  } catch (error) {
    return { kind: 'unreadable', reason: describe(error) };
  }
  const why = readIfWhole(records.stuck, shaped({ why: is.text }))?.why ?? 'run `treekeep trash empty`';
  if (exists(records.emptying)) return { kind: 'stuck', reason: `${id} is not fully emptied: ${why}` };
  const reason = `${record} is gone. To give it up: \`treekeep trash empty ${shellQuote(id)} --force\`.`;
  // Without part 0, this is a member's share of an entry whose record lies in the store of the folder around it.
  return exists(join(record, '../0')) ? { kind: 'lost', reason } : undefined;
}

function damagedRow(project: Project, id: string, { kind, reason }: Damage): EntryRow {
  const dirs = storesOf(project, id).flatMap((one) => foldersOf(one, id));
  const parts = dirs.flatMap((dir) => orElse(() => pathsIn(dir), []));
  const trees = parts.map((part) => join(part, 'tree')).filter((tree) => orElse(() => exists(tree), true));
  const where = `Its files are in ${(trees.length > 0 ? trees : dirs).join(' and ')}`;
  const commits = `its commits, if any, under ${TRASH_REFS}${id}`;
  const reasons = [kind === 'stuck' ? reason : `${reason} ${where}, and ${commits}`];
  const [name, path = ''] = [id.replace(/-\d{8}-\d{6}-\w*$/, ''), dirs[0]];
  const removedAt = new Date(Date.now() - ageOf(path)).toISOString();
  const about = { id, name, path, root: project.root, files: trees[0] ?? path, remnant: false, leftovers: [] };
  return { ...about, removedAt, expiresAt: null, sizeBytes: sumOf(dirs, sizeOf), state: 'unknown', reasons };
}

/** What lies in the trash without being a whole entry. Remnants can be left out, as there may be thousands. */
export function damagedEntries(project: Project, { remnants = true } = {}) {
  const entries = new Set(namesIn(trashDir(project)));
  return [...new Set([...entries, ...(remnants ? namesIn(remnantsDir(project)) : [])])].flatMap((id) => {
    const damage = damageOf(project, id, !entries.has(id));
    return damage ? { kind: damage.kind, row: damagedRow(project, id, damage) } : [];
  });
}
