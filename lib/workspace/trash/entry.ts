// A trash entry: `<store>/trash/<id>/entry.json`, and a numbered folder for each part.
import { join, relative } from 'node:path';
import { type Repository, repositoryOf } from '../../git/discover';
import { readRecord, writeRecord } from '../../state/records';
import { describe } from '../../system/errors';
import { exists, namesIn } from '../../system/files';
import { isWithin } from '../../system/paths';
import type { BranchState, Finding, Verdict } from '../inspect/verdict';
import { isMoving } from '../intent';
import { type Project, projectOf, type Say, storeOf } from '../model';

export interface PartBranch {
  name: string;
  tip: string;
  state?: BranchState;
  /** Whether the removal deletes it. */
  drop?: boolean;
}

/** One worktree, or the top of a plain folder. */
export interface Part {
  /** From the top of the workspace, which is the empty text. */
  place: string;
  /** None for a plain folder. */
  commonDir?: string;
  adminId?: string;
  /** False if the folder was missing. */
  hasTree: boolean;
  /** A worktree that lay inside the workspace without being a member. */
  nested?: boolean;
  /** The lock that it had. */
  lock?: string;
  relativePaths?: boolean;
  /** The commit that was checked out. */
  head?: string;
  /** The branch that it occupied, which may be unborn. */
  branch?: string;
  branches: PartBranch[];
  target?: string;
  /** Its ref under `refs/treekeep/tips/`, and whether the removal saves or deletes that. */
  tip?: { ref: string; save?: string; drop?: string };
  /** Commits that are work unless they last elsewhere when the entry is emptied. */
  commits: string[];
  /** Folders from the part's top, git dirs from its admin dir. */
  submodules: { path: string; gitDir: string }[];
  findings: Finding[];
  failures: string[];
}

export interface Entry {
  id: string;
  name: string;
  path: string;
  /** Where the project was, so that the entry still opens after that has moved. */
  root: string;
  commonDir?: string;
  removedAt: string;
  /** Set if it expires sooner than `trashDays`. */
  keepDays?: number;
  verdict: Verdict;
  /** Outer ones first. */
  parts: Part[];
}

export const TRASH_REFS = 'refs/treekeep/trash/';

export const trashDir = (project: Project): string => join(project.store, 'trash');
export const entryFile = (project: Project, id: string): string => join(trashDir(project), id, 'entry.json');

/** A part of an entry, with the places where its pieces lie. */
export interface Stored {
  part: Part;
  repository?: Repository;
  dir: string;
  tree: string;
  /** The admin dir; for a plain folder, its state dir. */
  admin: string;
  /** Holds its objects. */
  ref: string;
}

/** Each part stays with its own repository, and so as a rule on its own device. */
export function storedParts(project: Project, { id, parts }: Entry): Stored[] {
  return parts.map((part, index) => {
    const { commonDir } = part;
    const dir = join(commonDir ? storeOf(commonDir) : project.store, 'trash', id, String(index));
    const repository = commonDir ? projectOf(repositoryOf(commonDir)).repository : undefined;
    return {
      part,
      repository,
      dir,
      tree: join(dir, 'tree'),
      admin: join(dir, 'admin'),
      ref: `${TRASH_REFS}${id}/${index}`,
    };
  });
}

export function newEntryId(project: Project, name: string): string {
  const stamp = new Date()
    .toISOString()
    .replace(/[-:]|\..*/g, '')
    .replace('T', '-');
  const id = `${name
    .replace(/[^\w+-]/g, '_')
    .replace(/^-/, '_')
    .slice(0, 40)}-${stamp}-${Math.random().toString(36).slice(2, 6)}`;
  return exists(join(trashDir(project), id)) ? newEntryId(project, name) : id;
}

export const writeEntry = (project: Project, entry: Entry): void => writeRecord(entryFile(project, entry.id), entry);

/** An entry that has lost a part of its record could pass for one without work. */
function isWhole({ name, path, root, removedAt, verdict, parts }: Partial<Entry>): boolean {
  const lists = (part: Part) => [part?.branches, part?.commits, part?.submodules, part?.findings, part?.failures];
  const hasParts = Array.isArray(parts) && parts.length > 0 && parts.flatMap(lists).every(Array.isArray);
  return hasParts && [name, path, root, removedAt, verdict?.state].every((text) => typeof text === 'string');
}

export function readEntry(project: Project, id: string, file = entryFile(project, id)): Entry | undefined {
  const entry = readRecord<Entry>(file, (entry) => entry.id === id && isWhole(entry));
  if (!entry) return undefined;
  const commonDir = project.repository?.commonDir;
  const moved = (path: string) => (isWithin(path, entry.root) ? join(project.root, relative(entry.root, path)) : path);
  const parts = entry.parts.map((part) => ({
    ...part,
    commonDir: part.commonDir === entry.commonDir ? commonDir : part.commonDir && moved(part.commonDir),
  }));
  return { ...entry, root: project.root, commonDir, path: moved(entry.path), parts };
}

/** Newest first, without those on their way in or out. One that cannot be read is named and left alone. */
export function listEntries(project: Project, say?: Say): Entry[] {
  const ids = namesIn(trashDir(project));
  const entries = ids.flatMap((id) => {
    try {
      return (!isMoving(project, id) && readEntry(project, id)) || [];
    } catch (error) {
      say?.(describe(error));
      return [];
    }
  });
  return entries.sort((a, b) => (a.removedAt < b.removedAt ? 1 : -1));
}
