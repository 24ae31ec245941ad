// A trash entry: `<store>/trash/<id>/entry.json`, and a numbered folder for each part. A remnant has the same shape.
import { basename, join, relative } from 'node:path';
import { type Repository, repositoryOf } from '../../git/discover';
import { readRecord, writeRecord } from '../../state/records';
import { requireNoLink } from '../../system/erase';
import { orElse, Refusal } from '../../system/errors';
import { exists, namesIn } from '../../system/files';
import { uniqueBy } from '../../system/lists';
import { isWithin } from '../../system/paths';
import { type Checked, each, is, optional, shaped, textThat } from '../../system/shape';
import { TIPS } from '../core/branches';
import { isMoving, withProjectMutex } from '../core/intent';
import { homeOfStore, newId, type Project, projectOf, storeOf } from '../core/model';
import { knownProjects } from '../core/project';
import { isBranchState, isFinding, isVerdict } from '../inspect/verdict';

const isPartBranch = shaped({
  name: is.text,
  tip: is.oid,
  state: optional(isBranchState),
  /** Whether the removal deletes it. */
  drop: optional(is.boolean),
  /** It is ours and not merged yet, so a later prune may delete it. */
  later: optional(is.boolean),
});

/** One worktree, or the top of a plain folder. */
const isPart = shaped({
  /** Its path from the top of the workspace. The top itself has the empty text. */
  place: (place: unknown): place is string => place === '' || is.below(place),
  /** None for a plain folder. */
  commonDir: optional(is.fullPath),
  adminId: optional(textThat((id) => is.below(id) && basename(id) === id)),
  /** False if the folder was missing. */
  hasTree: is.boolean,
  /** A worktree that lay inside the workspace without being a member. */
  nested: optional(is.boolean),
  /** The lock that it had. */
  lock: optional(is.string),
  relativePaths: optional(is.boolean),
  /** The commit that was checked out. */
  head: optional(is.oid),
  /** The branch that it occupied, which may be unborn. */
  branch: optional(is.text),
  branches: each(isPartBranch),
  target: optional(is.text),
  /** Its ref under `refs/treekeep/tips/`, and whether the removal saves or deletes that. */
  tip: optional(
    shaped({ ref: textThat((ref) => ref.startsWith(TIPS)), save: optional(is.oid), drop: optional(is.oid) }),
  ),
  /** These commits are work if, at expiry, they are neither merged nor on a branch. */
  commits: each(is.oid),
  /** `path` starts at the part's folder, and `gitDir` at its admin dir. */
  submodules: each(shaped({ path: is.below, gitDir: is.below })),
  findings: each(isFinding),
  failures: each(is.string),
  /** What was a cache at the removal, inside a folder that is work or a leftover. */
  caches: optional(each(is.text)),
  /** In a remnant: the folders around its leftovers in which git tracked sources. */
  sources: optional(each(is.text)),
  /** In a remnant: the folders and databases that it has whole, caches aside. A restore mixes nothing into them. */
  units: optional(each(is.text)),
  /** In a remnant: it held a pull request, whose code is not trusted. */
  request: optional(is.boolean),
});
export type Part = Checked<typeof isPart>;

/** Every field is checked, since an entry that has lost a part of its record could pass for one without work. */
const isEntry = shaped({
  id: is.text,
  name: is.text,
  path: is.fullPath,
  /** Where the project was, so that the entry still opens after that has moved. */
  root: is.fullPath,
  commonDir: optional(is.fullPath),
  removedAt: is.time,
  /** Set if it expires sooner than `trashDays`. */
  keepDays: optional(is.count),
  /** Only its leftovers are left. It lies in `<store>/remnants`, which commands that run often never read. */
  remnant: optional(is.boolean),
  /** In a remnant: the size of its leftovers. */
  sizeBytes: optional(is.count),
  /** Absent if the release that stored it deleted whole shared folders, and parts of units, when it emptied an entry. */
  keepsUnits: optional(is.boolean),
  /** The user's patterns of caches, under which the leftovers were recorded. */
  patterns: optional(each(is.text)),
  verdict: isVerdict,
  /** Outer ones first. */
  parts: (parts: unknown): parts is Part[] => each(isPart)(parts) && parts[0]?.place === '',
});
export type Entry = Checked<typeof isEntry>;

export function blankPart(place: string, hasTree: boolean): Part {
  return { place, hasTree, branches: [], commits: [], submodules: [], findings: [], failures: [] };
}

export const TRASH_REFS = 'refs/treekeep/trash/';

export const trashDir = (project: Project): string => join(project.store, 'trash');
export const remnantsDir = (project: Project): string => join(project.store, 'remnants');

/** Where the records of an entry lie in the store of its project. */
export function recordsOf(project: Project, id: string) {
  const dir = join(trashDir(project), id);
  return {
    entry: join(dir, 'entry.json'),
    /** Emptying first gives the record this name, so that a half-emptied entry is never offered for restoring. */
    emptying: join(dir, 'emptying.json'),
    /** Says why some of the files could not be deleted. */
    stuck: join(dir, 'stuck.json'),
    /** What the last check found. With it, listing a large trash runs no git and walks no folder. */
    summary: join(dir, 'summary.json'),
    /** A remnant's record waits here until its files have moved. While it exists, emptying keeps the leftovers. */
    plannedRemnant: join(dir, 'remnant.json'),
    remnant: join(remnantsDir(project), id, 'remnant.json'),
  };
}

/** A part of an entry, with the paths where its pieces lie. */
export interface StoredPart {
  part: Part;
  repository?: Repository;
  /** The folder that its store lies in. */
  home: string;
  dir: string;
  tree: string;
  /** The admin dir; for a plain folder, its state dir. */
  admin: string;
  /** The ref that keeps git from collecting its objects. */
  ref: string;
}

/** Each part lies in the store of its own repository, which is usually on the same device as its folder. */
export function storedParts(project: Project, { id, parts, remnant }: Entry): StoredPart[] {
  return parts.map((part, index) => {
    const { commonDir } = part;
    const dir = join(commonDir ? storeOf(commonDir) : project.store, remnant ? 'remnants' : 'trash', id, String(index));
    const repository = commonDir ? projectOf(repositoryOf(commonDir)).repository : undefined;
    const [home, ref] = [commonDir ?? homeOfStore(project), `${TRASH_REFS}${id}/${index}`];
    return { part, repository, home, dir, tree: join(dir, 'tree'), admin: join(dir, 'admin'), ref };
  });
}

/** A part's folder also has each branch's reflog and git config, and the LFS content that its commits need. */
export const branchFile = (dir: string, index: number, kind: 'log' | 'config') => join(dir, `branch-${index}.${kind}`);
export const lfsDir = (dir: string): string => join(dir, 'lfs');

/** The folders that an entry or remnant has in one store. */
export const foldersOf = (project: Project, id: string): string[] =>
  [trashDir, remnantsDir].map((dirOf) => join(dirOf(project), id)).filter((dir) => exists(dir));

/** The projects whose stores have parts of an entry, its own first. Without a readable `record`, they are searched for. */
export function storesOf(project: Project, id: string, record?: string): Project[] {
  const entry = record && orElse(() => readEntry(project, id, record));
  const members = entry
    ? storedParts(project, entry).flatMap(({ repository }) => (repository ? projectOf(repository) : []))
    : knownProjects().filter((other) => isWithin(other.root, project.root) && foldersOf(other, id).length > 0);
  return uniqueBy([project, ...members], 'store');
}

export function newEntryId(project: Project, name: string): string {
  const id = newId(name);
  return foldersOf(project, id).length > 0 ? newEntryId(project, name) : id;
}

export function writeEntry(project: Project, entry: Entry): void {
  if (!isEntry({ ...entry })) throw new Refusal(`git's files about ${entry.path} are damaged`, 'See `treekeep list`.');
  for (const { home, dir } of storedParts(project, entry)) requireNoLink(home, dir);
  writeRecord(recordsOf(project, entry.id).entry, { ...entry, keepsUnits: true }, { sync: true });
}

/** If the project has moved since the removal, the entry's paths follow it. */
export function readEntry(project: Project, id: string, file = recordsOf(project, id).entry): Entry | undefined {
  const entry = readRecord(file, (value): value is Entry => isEntry(value) && value.id === id);
  if (!entry) return undefined;
  const commonDir = project.repository?.commonDir;
  const moved = (path: string) => (isWithin(path, entry.root) ? join(project.root, relative(entry.root, path)) : path);
  const parts = entry.parts.map((part) => ({
    ...part,
    commonDir: part.commonDir === entry.commonDir ? commonDir : part.commonDir && moved(part.commonDir),
  }));
  return { ...entry, root: project.root, commonDir, path: moved(entry.path), parts };
}

function readRemnant(project: Project, id: string): Entry | undefined {
  const remnant = readEntry(project, id, recordsOf(project, id).remnant);
  return remnant && { ...remnant, remnant: true };
}

/** An entry that is on its way in or out does not count. */
const readSettled = (project: Project, id: string) => (isMoving(project, id) ? undefined : readEntry(project, id));

export const readEntryOrRemnant = (project: Project, id: string) =>
  readSettled(project, id) ?? readRemnant(project, id);

/** Runs `action` on the entry or remnant under its mutex, which keeps shrinking and restoring apart. */
export function withEntry<T>(project: Project, id: string, action: (entry?: Entry) => Promise<T>, waitMs?: number) {
  return withProjectMutex(project, `trash entry ${id}`, () => action(readEntryOrRemnant(project, id)), waitMs);
}

/** Newest first, without those that cannot be read. */
const listIn = (dir: string, read: (id: string) => Entry | undefined): Entry[] =>
  namesIn(dir)
    .flatMap((id) => orElse(() => read(id)) ?? [])
    .sort((a, b) => (a.removedAt < b.removedAt ? 1 : -1));

/** Without remnants, and those on their way in or out. */
export const listEntries = (project: Project): Entry[] => listIn(trashDir(project), (id) => readSettled(project, id));

export const listRemnants = (project: Project): Entry[] =>
  listIn(remnantsDir(project), (id) => readRemnant(project, id));
