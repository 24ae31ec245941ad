// One file of a checkpoint, and all its files as a patch.

import { join } from 'node:path';
import { patchBetween } from '../../git/diff';
import { Refusal } from '../../system/errors';
import { withScratch } from '../../system/scratch';
import { makeDir } from '../../system/write';
import { isLink, versionsAt } from './parts';
import { byPath, contentsOf, NO_FILES, pathsOf, skipOf } from './state';
import type { Present } from './store';
import { writeOne } from './write-back';

/** As it was then, whether saved or committed. With `isStaged`, what was staged of it. */
export async function fileAt({ history, step, state }: Present, path: string, isStaged = false) {
  const saved = (isStaged && byPath(state.staged).get(path)) || contentsOf(state).get(path);
  const skip = !saved && skipOf(state, path);
  if (skip) throw new Refusal(`checkpoint ${step.id} did not save ${path}: ${skip.why}`);
  const file = (await versionsAt(history, { ...state, files: saved ? [saved] : [] }, [path])).get(path);
  if (!file) throw new Refusal(`checkpoint ${step.id} has no file ${path}`, 'Without a path, `show` lists them.');
  if (isLink(file)) throw new Refusal(`${path} is a link to ${file.read()}`);
  return file.read();
}

/** Against the commits that were checked out. Leftovers are in it as new files. */
export function patchAt({ history, state }: Present): Promise<Buffer> {
  const changed = [...pathsOf(state.files), ...state.deleted];
  return withScratch(async (dir) => {
    for (const [side, source] of Object.entries({ a: { ...state, ...NO_FILES }, b: state })) {
      makeDir(join(dir, side));
      for (const [path, version] of await versionsAt(history, source, changed))
        writeOne(join(dir, side), path, version);
    }
    return patchBetween(dir, 'a', 'b');
  });
}
