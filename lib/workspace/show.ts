// All about one workspace, trash entry or remnant, and the leftovers of them all.

import { isAbsolute, join, posix, relative } from 'node:path';
import { uncommittedPatch } from '../git/diff';
import { explicitLocation, type GitLocation } from '../git/run';
import type { Settings } from '../state/settings-table';
import { Refusal } from '../system/errors';
import { exists } from '../system/files';
import { statInside } from '../system/inside';
import { groupBy, mapParallel, uniqueBy } from '../system/lists';
import { slashed } from '../system/paths';
import { is } from '../system/shape';
import { shellQuote } from '../system/text';
import { sizeOf } from '../system/tree';
import { historyOfEntry } from './checkpoint/histories';
import { type History, historyOf } from './checkpoint/history';
import { workspacesOf } from './core/locate';
import type { Project, Workspace } from './core/model';
import { type Inspection, inspect, inspectAll } from './inspect/inspect';
import { type Facts, type Finding, isLeftover } from './inspect/verdict';
import { rowOf, type WorkspaceRow } from './list';
import { allEntries } from './lookup';
import { outlooksOf } from './merge/outlook';
import { type Entry, storedParts } from './trash/entry';
import { type EntryRow, entryRow, examine } from './trash/examine';
import { cachesIn, type PlacedCache, sizeOfCaches, sumOf } from './trash/shed';

/** One checkout of a workspace or entry, or the top of a plain folder. */
export interface Tree {
  place: string;
  /** Where its files lie. */
  files: string;
  findings: Finding[];
  /** How git reads it, and the commit that was checked out. None for a plain folder and a remnant. */
  location?: GitLocation;
  head?: string;
}

export interface Sized {
  path: string;
  sizeBytes: number;
}

export interface Shown {
  row: WorkspaceRow | EntryRow;
  trees: Tree[];
  caches: PlacedCache[];
  history?: History;
}

const treesIn = ({ workspace, members }: Inspection): Tree[] =>
  members.map(({ member, place, findings, head }) => {
    return { place, files: member?.path ?? workspace.path, findings, location: member, head };
  });

function treesOfEntry(project: Project, entry: Entry, parts: Pick<Facts, 'findings'>[]): Tree[] {
  return storedParts(project, entry).map(({ part: { place, head }, repository, admin, tree }, index) => {
    const location = repository && !entry.remnant ? explicitLocation(admin, tree) : undefined;
    return { place, files: tree, findings: parts[index]?.findings ?? [], location, head };
  });
}

export async function showWorkspace(workspace: Workspace, settings: Settings): Promise<Shown> {
  const inspection = await inspect(workspace, settings, { opensShared: true });
  const row = await rowOf(inspection, await outlooksOf([inspection]));
  return { row, trees: treesIn(inspection), caches: cachesIn(inspection), history: historyOf(workspace) };
}

export async function showEntry(project: Project, entry: Entry, settings: Settings): Promise<Shown> {
  const check = await examine(project, entry, settings);
  const [row, trees] = [entryRow(project, entry, settings, check), treesOfEntry(project, entry, check.parts)];
  return { row, trees, caches: check.caches, history: historyOfEntry(project, entry.id) };
}

const largestFirst = (a: Sized, b: Sized) => b.sizeBytes - a.sizeBytes || (a.path < b.path ? -1 : 1);

export const sizedLeftovers = (trees: Tree[]): Sized[] =>
  trees
    .flatMap(({ place, files, findings }) =>
      findings
        .filter(isLeftover)
        .map(({ detail }) => ({ path: place ? `${place}/${detail}` : detail, sizeBytes: sizeOf(join(files, detail)) })),
    )
    .sort(largestFirst);

export const sizedCaches = (caches: PlacedCache[]): Sized[] =>
  caches.map((cache) => ({ path: cache.name, sizeBytes: sizeOfCaches([cache]) })).sort(largestFirst);

/** Adds up the leftovers of the project's workspaces, entries and remnants by their paths. `count` is how many have one. */
export async function leftoverSpace(project: Project, settings: Settings): Promise<(Sized & { count: number })[]> {
  const live = await inspectAll(uniqueBy(workspacesOf(project), 'stateDir'), settings, { quick: true });
  const trashed = await mapParallel(allEntries(project), async (entry) =>
    treesOfEntry(project, entry, (await examine(project, entry, settings)).parts),
  );
  const byPath = groupBy(sizedLeftovers([...live.map(treesIn), ...trashed].flat()), ({ path }) => path);
  const totals = [...byPath].map(([path, all]) => ({
    path,
    sizeBytes: sumOf(all, (one) => one.sizeBytes),
    count: all.length,
  }));
  return totals.sort(largestFirst);
}

export function pathFromTop(row: { name: string; path: string }, typed: string): string {
  const path = posix.normalize(slashed(isAbsolute(typed) ? relative(row.path, typed) : typed));
  if (!is.below(path)) throw new Refusal(`${typed} lies outside ${row.name}`, 'Give a path from its top.');
  return path;
}

/** Where the file lies that has `path` from the top of the workspace. No link is followed. */
export function fileIn({ row, trees }: Shown, typed: string): string {
  const path = pathFromTop(row, typed);
  const tree = trees.findLast(({ place }) => !place || path.startsWith(`${place}/`)) as Tree;
  const inside = path.slice(tree.place ? tree.place.length + 1 : 0);
  if (statInside(tree.files, inside)?.isFile()) return join(tree.files, inside);
  const inGit = `A remnant has only leftovers. If git tracks it: git show ${shellQuote(`${tree.head}:${inside}`)}`;
  const hint = 'remnant' in row && row.remnant && tree.head ? inGit : `Its files are in ${tree.files}`;
  throw new Refusal(`${row.name} has no plain file ${typed}`, hint);
}

/** The uncommitted changes, untracked files included, as one patch from the top of the workspace. */
export async function diffOf({ trees }: Shown): Promise<Buffer> {
  const patches = await mapParallel(trees, async ({ place, files, findings, location, head }) => {
    if (!location || !exists(files)) return [];
    const prefix = place && `${place}/`;
    const untracked = findings.filter(({ kind }) => kind === 'untracked').map(({ detail }) => detail);
    return [await uncommittedPatch(location, head, untracked, prefix)];
  });
  return Buffer.concat(patches.flat());
}
