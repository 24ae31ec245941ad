// What an undo tells beside the files that it has written.

import { join } from 'node:path';
import { HEADS } from '../../git/head';
import type { GitLocation } from '../../git/run';
import { exists } from '../../system/files';
import { mapParallel, uniqueBy } from '../../system/lists';
import { rawPath } from '../../system/raw-names';
import { shellQuote } from '../../system/text';
import { type Choice, hasChangedFiles } from './choose';
import { type History, topOf } from './history';
import { droppedCommits, type Loss, lossesIn } from './loss';
import { samePart } from './parts';
import type { Edit } from './revert';
import { byPath, pathsOf, type Skip } from './state';
import type { Present, Step } from './store';

const MOST_OLDER = 3;

const gitIn = ({ flags, path }: GitLocation, ...args: string[]) =>
  ['git', ...(flags ?? ['-C', path]), ...args].map(shellQuote).join(' ');

async function droppedIn(history: History, steps: Step[]) {
  const all = await mapParallel(steps, (step) => droppedCommits(history, step));
  return uniqueBy(all.flat(), 'commit').map(({ repository, commit, count }) => {
    return { commit, count, command: gitIn(repository, 'branch', `rescued-${commit.slice(0, 8)}`, commit) };
  });
}

/** For each checkout whose HEAD the steps moved: the git command that moves it back, if it has not moved on since. */
export function headMoves(steps: Step[], { history, state: present }: Present) {
  const after = steps[0]?.now ?? present;
  return (steps.at(-1)?.was.parts ?? []).flatMap((part) => {
    const [then, now] = [samePart(after, part), samePart(present, part)];
    if (!then || !part.head || (then.head === part.head && then.branch === part.branch)) return [];
    const git = (...args: string[]) => gitIn({ path: join(topOf(history, present), part.place) }, ...args);
    const name = part.branch
      ? ['symbolic-ref', 'HEAD', HEADS + part.branch]
      : ['update-ref', '--no-deref', 'HEAD', part.head];
    const command =
      then.branch === part.branch ? git('reset', '-q', part.head) : `${git(...name)} && ${git('reset', '-q')}`;
    return { command: now?.head === then.head && now?.branch === then.branch ? command : undefined };
  });
}

/** `present` was taken before anything was written. `edits` are those that the undo has made. */
export async function remarksOn({ changes, steps }: Choice, present: Present, edits: Edit[]) {
  const [{ history }, written] = [present, pathsOf(edits)];
  const [isWritten, older, dropping] = [new Set(written), [] as Loss[], [] as Step[]];
  let last: Step | undefined;
  for (const loss of lossesIn(present)) {
    const { step, files } = loss;
    last ??= hasChangedFiles(step) ? step : undefined;
    if (step.dropped.length > 0 && Number(step.id) >= Number((steps.at(-1) ?? last ?? step).id)) dropping.push(step);
    const open = steps.some(({ id }) => id === step.id) ? [] : files.filter(({ path }) => !isWritten.has(path));
    if (open.length > 0 && older.push({ ...loss, files: open }) === MOST_OLDER) break;
  }
  const { before, from } =
    changes.findLast((change) => change.from && edits.some((edit) => edit.change === change)) ?? changes[0] ?? {};
  const isAbsent = ({ path }: Skip) => !exists(rawPath(topOf(history, present.state), path));
  const saved = byPath(before?.files);
  const rewrittenIn = ({ was, now, lost }: Step) => {
    const [old, known] = [byPath(was.files), new Set([...lost, ...written])];
    return pathsOf(
      now.files.filter(
        ({ path, drifts }) => lost.length > 0 && old.has(path) && !known.has(path) && !drifts && !old.get(path)?.drifts,
      ),
    );
  };
  return {
    /** The losses that are still outstanding, and the last step that changed a file. */
    older,
    last,
    /** Files that got other content in the step of a loss, which is no loss. */
    rewritten: steps.slice(-1).flatMap(rewrittenIn),
    /** What else has changed in the steps that may hold work by hand. */
    unsure: steps.flatMap(({ isUnsure, changed, lost, follows }) => {
      const paths = changed.filter((path) => isUnsure && !isWritten.has(path) && !lost.includes(path));
      return paths.length > 0 ? { paths, from: follows } : [];
    }),
    /** Those of the written files whose staged version differed in the checkpoint `from`. */
    staged: pathsOf(before?.staged.filter((one) => isWritten.has(one.path) && saved.get(one.path) !== one) ?? []),
    from,
    skipped: (before ?? present.step.was).skipped.filter(isAbsent),
    dropped: await droppedIn(history, dropping),
  };
}
