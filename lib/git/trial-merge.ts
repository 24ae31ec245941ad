import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withScratch } from '../system/scratch';
import { lines } from '../system/text';
import { readConfig } from './config';
import type { Repository } from './discover';
import type { Commit } from './graph';
import { commitText } from './objects';
import { git } from './run';

/** A merge of `theirs` into `ours`. `base`, an ancestor of `theirs`, replaces the merge base. */
export interface Trial {
  ours: Commit;
  theirs: Commit;
  base?: Commit;
}

/** Parses `merge-tree --stdin --name-only --no-messages`: the tree of each clean merge, undefined for a conflict. */
export function parseMerges(output: string): (string | undefined)[] {
  const records = output.split('\0\0').slice(0, -1);
  return records.map((record) => record.split('\0')).map(([clean, tree]) => (clean === '1' ? tree : undefined));
}

/** For each trial, whether it merges cleanly and changes nothing in `ours`. The repository gains no object. */
export async function addsNothing(repository: Repository, trials: Trial[]): Promise<boolean[]> {
  if (trials.length === 0) return [];
  // A driver such as `merge=ours` or `merge=union` can drop a change and call that clean, so each is made to conflict.
  const drivers = [...(await readConfig(repository)).keys()].filter((key) => /^merge\..+\.driver$/.test(key));
  const config = Object.fromEntries(
    [...drivers, 'merge.union.driver', 'merge.renormalize'].map((key) => [key, 'false']),
  );
  return withScratch(async (dir) => {
    const objects = JSON.stringify(join(repository.commonDir, 'objects'));
    const env = { GIT_OBJECT_DIRECTORY: dir, GIT_ALTERNATE_OBJECT_DIRECTORIES: objects };
    // Git 2.39 has no --merge-base. A commit with our tree on top of `base` has the same effect.
    const files = trials.flatMap(({ ours, base }, index) => {
      if (!base) return [];
      writeFileSync(join(dir, `${index}.commit`), commitText(ours.tree, [base.oid], 'trial'));
      return `${join(dir, `${index}.commit`)}\n`;
    });
    const write = ['hash-object', '-t', 'commit', '-w', '--no-filters', '--stdin-paths'];
    const standIns = files.length > 0 ? lines(await git(repository, write, { env, input: files.join('') })) : [];
    const input = trials
      .map(({ ours, theirs, base }) => `${base ? standIns.shift() : ours.oid} ${theirs.oid}\n`)
      .join('');
    const args = ['merge-tree', '--stdin', '--name-only', '--no-messages', '--allow-unrelated-histories'];
    const trees = parseMerges(await git(repository, args, { env, config, input }));
    return trials.map(({ ours }, index) => trees[index] === ours.tree);
  });
}
