// One file of a checkpoint, and all its files as a patch.
import { join } from 'node:path';
import { patchBetween } from '../../git/diff';
import { Refusal } from '../../system/errors';
import { foldersAbove } from '../../system/inside';
import { withScratch } from '../../system/scratch';
import { makeDir } from '../../system/write';
import { contentsOf, isLink } from './parts';
import { byPath, type Checkpoint, type History } from './store';
import { fromCommits, fromHistory, type Wanted, writeOne } from './write-back';

/** As it was then, whether saved or committed. With `isStaged`, what was staged of it. */
export async function fileAt(history: History, checkpoint: Checkpoint, path: string, isStaged = false) {
  const saved = (isStaged && byPath(checkpoint.staged).get(path)) || contentsOf(checkpoint).get(path);
  const skip = checkpoint.skipped.find((one) => [path, ...foldersAbove(path).map((up) => `${up}/`)].includes(one.path));
  if (skip && !saved) throw new Refusal(`checkpoint ${checkpoint.id} did not save ${path}: ${skip.why}`);
  const isCommitted = (one: string) => one === path && !checkpoint.deleted.includes(path);
  const [file] = saved ? [fromHistory(history, saved)] : await fromCommits(history, checkpoint, isCommitted);
  if (!file) throw new Refusal(`checkpoint ${checkpoint.id} has no file ${path}`, 'Without a path, `show` lists them.');
  if (isLink(file)) throw new Refusal(`${path} is a link to ${file.read()}`);
  return file.read();
}

/** Against the commits that were checked out. Leftovers are in it as new files. */
export async function patchAt(history: History, checkpoint: Checkpoint): Promise<Buffer> {
  const changed = new Set([...byPath(checkpoint.files).keys(), ...checkpoint.deleted]);
  const sides: Record<string, Wanted[]> = {
    a: await fromCommits(history, checkpoint, (path) => changed.has(path)),
    b: checkpoint.files.map((file) => fromHistory(history, file)),
  };
  return withScratch((dir) => {
    for (const [side, files] of Object.entries(sides)) {
      makeDir(join(dir, side));
      for (const file of files) writeOne(join(dir, side), file);
    }
    return patchBetween(dir, 'a', 'b');
  });
}
