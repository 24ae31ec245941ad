// Which loose files stay.
//
// Files that belong together are judged together. A unit is the topmost folder in which git tracks nothing or only
// dot-files, or ignores all else. Outside such a folder it is a file with its side files. If anything in a unit must
// stay, all of it does but its caches.
import { join } from 'node:path';
import { blobId, blobsIn, contentAt } from '../../git/contents';
import type { Repository } from '../../git/discover';
import { databaseOf } from '../../system/databases';
import { orElse } from '../../system/errors';
import { statOf } from '../../system/files';
import { folderOf, foldersAbove } from '../../system/inside';
import { groupBy, remembering } from '../../system/lists';
import { isMangled } from '../../system/paths';
import { readBranches, targetTips } from '../core/branches';
import type { SourceTest } from '../core/seeded';
import { isPrecious } from './caches';
import type { LooseFile, Sorter, SortScope } from './sort';

export interface UnitScope extends SortScope {
  sourceOf: SourceTest;
  /** Set-up's output stays if git does not ignore it: it may be an edit that the user made while set-up ran. */
  keepsUnignored?: boolean;
}

/** Some units that stay. */
interface Kept {
  units: string[];
  /** Their files that are not work, summed up by whole folders, which end in `/`. */
  leftovers: string[];
}

/** `clones` are leftovers as a whole. `others` are the caches, repositories and members that lie among the files. */
export function judgeUnits(look: Sorter, scope: UnitScope, clones: string[], others: string[]) {
  const { found, listed, listing } = look;
  const sourceOf = remembering(({ path, how }: LooseFile) => scope.sourceOf(path, how));
  const listedAs = (path: string) => [...foldersAbove(path), path].find((one) => listed.has(one));

  /** Whatever git has not listed, it tracks. */
  const hasSources: (folder: string) => boolean = remembering(
    (folder: string) =>
      !listedAs(folder) &&
      (isMangled(folder) ||
        listing(folder).some((entry) => {
          const path = `${folder}/${entry.name}`;
          if (entry.isDirectory()) return hasSources(path);
          return (entry.isFile() || entry.isSymbolicLink()) && !entry.name.startsWith('.') && !listed.has(path);
        })),
  );
  const isUnit = (folder: string) => !!folder && (look.dataFolders.has(folder) || !hasSources(folder));
  const unitAround = remembering((folder: string) => foldersAbove(`${folder}/`).find(isUnit));
  const unitOf = ({ path }: LooseFile) => unitAround(folderOf(path)) ?? databaseOf(path);

  const untracked = found.files.filter(({ how }) => how === 'untracked');
  const isWork = (file: LooseFile) => scope.recorded?.classOf(file.path) === 'work' || !sourceOf(file);
  const work = [...groupBy(untracked, ({ path }) => listedAs(path) ?? path)].filter(([, files]) => files.some(isWork));
  const inWork = new Set(work.flatMap(([, files]) => files));

  const isDeclared = (path: string, match = scope.rules.declares(path, false)) =>
    match === path || (!!match && !hasSources(match));
  const mustStay = (file: LooseFile) => {
    if (scope.recorded?.classOf(file.path) || !sourceOf(file)) return true;
    const isUnignoredOutput = file.how !== 'ignored' && sourceOf(file) === 'set-up';
    return isUnignoredOutput && !!scope.keepsUnignored && !isDeclared(file.path);
  };
  const isGeneratedKey = (file: LooseFile) =>
    sourceOf(file) === 'set-up' && file.path.split('/').some((name) => isPrecious(name));

  const asFiles = clones.map((path): LooseFile => ({ path: `${path}/`, how: 'ignored' }));
  const units = [...groupBy([...found.files, ...asFiles], unitOf)];
  const staying = new Set(units.filter(([, files]) => files.some(mustStay)));

  const mixed = new Set([...others, ...[...inWork].map(({ path }) => path)].flatMap(foldersAbove));
  const isWhole = (folder: string) => !!folder && !!listedAs(folder) && !mixed.has(folder) && !look.sources.has(folder);
  const wholeAround = remembering((folder: string) => foldersAbove(`${folder}/`).find(isWhole));
  const summed = ({ path }: LooseFile) => wholeAround(folderOf(path))?.concat('/') ?? path;
  function keptOf(chosen: typeof units): Kept {
    const own = chosen.flatMap(([, files]) => files).filter((file) => !inWork.has(file));
    // A `-wal` file fits only the very database that it was written for, so that stays too, even if git tracks it.
    const isTracked = (path: string) => !listedAs(path) && statOf(join(scope.root, path))?.isFile();
    const leftovers = [...own.map(({ path }) => databaseOf(path)).filter(isTracked), ...own.map(summed)];
    return { units: chosen.map(([unit]) => unit), leftovers: [...new Set(leftovers)] };
  }

  const kept = keptOf([...staying]);
  const keys = keptOf(units.filter((unit) => !staying.has(unit) && unit[1].some(isGeneratedKey)));
  const above = new Set([...kept.leftovers, ...keys.leftovers].flatMap(foldersAbove));
  return {
    /** The untracked paths that are work, as git lists them. */
    work: new Set(work.map(([path]) => path)),
    kept,
    keys,
    files: [...staying].flatMap(([, files]) => files.map(({ path }) => path).filter((path) => !path.endsWith('/'))),
    sources: [...above].filter((folder) => look.sources.has(folder) || hasSources(folder)),
  };
}

/** The branch that a workspace is to be merged into. Without `target`, it is the default branch. */
export interface Target {
  repository: Repository;
  target?: string;
}

/** Nobody commits a larger file, and reading one would only take time. */
const LARGEST_BLOB = 100 << 20;

/**
 * The loose files in shared folders whose bytes the target has, such as the images that a site's build copies. A folder
 * that holds anything else keeps them, since they may belong to that.
 */
export async function copiesOfTracked(root: string, files: LooseFile[], into: Target, submodules: string[]) {
  const candidates = files.filter(({ inShared }) => inShared);
  if (candidates.length === 0) return new Set<LooseFile>();
  const all = await readBranches(into.repository);
  const blobs = await blobsIn(into.repository, targetTips(all, into.target));
  // A site's theme is often a submodule.
  for (const path of submodules) for (const blob of await blobsIn({ path }, ['HEAD'])) blobs.add(blob);
  const digits = blobs.values().next().value?.length;
  const isTracked = (file: string, stat = statOf(file)) =>
    !!stat?.isFile() && stat.size > 0 && stat.size <= LARGEST_BLOB && blobs.has(blobId(contentAt(file).bytes, digits));
  const withOthers = new Set<string>();
  for (const { path, inShared } of files) {
    if (withOthers.has(folderOf(path)) || (inShared && orElse(() => isTracked(join(root, path))))) continue;
    for (const folder of foldersAbove(path)) withOthers.add(folder);
  }
  return new Set(candidates.filter(({ path }) => !withOthers.has(folderOf(path))));
}
