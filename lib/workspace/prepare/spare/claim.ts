// Gives a member that has just been registered the files of the spare.
import { basename, dirname, join } from 'node:path';
import { differingPaths } from '../../../git/changes';
import { ignoreMatcher } from '../../../git/ignore';
import { ignoresCase, resolveCommit } from '../../../git/refs';
import { hasTouchedFiles, resetFiles } from '../../../git/unlisted';
import { log } from '../../../state/log';
import { removeIfEmpty } from '../../../system/erase';
import { causeOf, Refusal } from '../../../system/errors';
import { exists, pathsIn, renamePath } from '../../../system/files';
import { Busy } from '../../../system/mutex';
import { someOf } from '../../../system/text';
import { makeDir } from '../../../system/write';
import { type Member, ownDir, type Project } from '../../core/model';
import { recordSeeded } from '../../core/seeded';
import { includedOf } from '../included';
import type { Claimed, PrepareJob } from '../job';
import { dropSpare, eraseMade, rescueWork } from './drop';
import { conditionsOf, liesAlike, whyStale } from './fit';
import {
  isMarkedReady,
  type Ready,
  readReady,
  readSpare,
  readUnfit,
  type Spare,
  unmarkReady,
  withSpare,
} from './store';
import { rewrite, whyNotRewritable } from './traces';

/** Others hold a ready spare only for a moment: to look at it, or to claim it. */
const WAIT_MS = 1000;
/** With these, files that are the same in both commits are checked out differently. */
const SHAPES_CHECKOUT = /(^|\/)\.git(attributes|modules)$/;

function whyNone(project: Project): string {
  const unfit = readUnfit(project);
  if (unfit) return `no spare is kept: ${unfit.why}`;
  return readSpare(project) ? 'the spare is not ready' : 'there is no spare yet';
}

/**
 * Brings the tracked files to `commit`, for `prepare` to run again. Of its first run only `node_modules` stays, as Node's
 * installers take out what is no longer wanted, whereas pip and most generators leave it.
 */
async function resetForRerun(spare: Spare, { written }: Ready, commit: string): Promise<void> {
  const isInstall = (path: string) => basename(path) === 'node_modules';
  const hasNoPackage = (path: string) => !exists(join(spare.path, dirname(path), 'package.json'));
  const others = written.filter((path) => !isInstall(path));
  // First, as the commit may track a file where `prepare` had put one.
  eraseMade(spare.path, others);
  await resetFiles(spare, commit);
  eraseMade(spare.path, written.filter(isInstall).filter(hasNoPackage));
}

/** Does all that can fail while the files are still the spare's, so that a failure leaves the member as it was. */
async function makeFit(project: Project, spare: Spare, job: PrepareJob, from?: string): Promise<Claimed> {
  const { member, settings, config } = job;
  const ready = readReady(project);
  if (!ready) throw new Refusal(whyNone(project));
  const doubt = liesAlike(project, spare, member.path)
    ? (whyNotRewritable(spare, ready, member.path) ?? whyStale(spare, ready, conditionsOf(job, await includedOf(job))))
    : 'the spare lies at another depth';
  if (doubt) throw new Refusal(doubt);
  const commit = from ?? (await resolveCommit(member, 'HEAD')) ?? 'HEAD';
  const differing = commit === ready.commit ? [] : await differingPaths(member, ready.commit, commit);
  const shaping = differing.find((path) => SHAPES_CHECKOUT.test(path));
  if (shaping) throw new Refusal(`${shaping} differs from the spare's`);
  const touched = hasTouchedFiles(spare, ready.commit);
  // First, as a spare that is no longer ready is deleted without a look.
  if (await touched.catch(() => true)) await rescueWork(project, spare, ready);
  unmarkReady(project);
  const isTouched = await touched;
  for (const path of ready.named) rewrite(join(spare.path, path), spare, member.path);
  recordSeeded(ownDir(spare.gitDir), spare.path, ready.seeded, 'set-up');
  const { prepareInputs: patterns } = settings;
  const isInput = patterns.length > 0 ? ignoreMatcher(patterns, ignoresCase(member.repository, config)) : () => true;
  const changedInputs = differing.filter(isInput);
  if (changedInputs.length > 0) await resetForRerun(spare, ready, commit);
  else if (isTouched || differing.length > 0) await resetFiles(spare, commit);
  return { written: ready.written, changedInputs };
}

/** The files keep their inodes and times, so the spare's index holds for them. */
function moveFolder(spare: Spare, { path }: Member): void {
  const [own, lent] = [join(path, '.git'), join(spare.path, '.git')];
  renamePath(own, lent);
  try {
    // Windows renames nothing over a folder.
    removeIfEmpty(dirname(path), path);
    renamePath(spare.path, path);
  } catch (error) {
    makeDir(path);
    renamePath(lent, own);
    throw error;
  }
}

/** `from` is the member's commit, if that is known. On any doubt it returns nothing, and the log says why. */
export async function claimSpare(project: Project, job: PrepareJob, from?: string): Promise<Claimed | undefined> {
  const { member } = job;
  let claimed: Claimed | undefined;
  const claim = async () => {
    const spare = readSpare(project);
    if (!spare) throw new Refusal(whyNone(project));
    const fit = await makeFit(project, spare, job, from);
    moveFolder(spare, member);
    claimed = fit;
    renamePath(join(spare.gitDir, 'index'), join(member.gitDir, 'index'));
    for (const file of pathsIn(ownDir(spare.gitDir))) renamePath(file, join(ownDir(member.gitDir), basename(file)));
    await dropSpare(project, 'it was claimed');
    const again = fit.changedInputs.length > 0 ? `; prepare runs again for ${someOf(fit.changedInputs)}` : '';
    log('spare', member.path, `claimed${again}`);
  };
  try {
    if (isMarkedReady(project)) await withSpare(project, claim, WAIT_MS);
    else throw new Refusal(whyNone(project));
  } catch (error) {
    if (claimed) throw error;
    logForeground(member, error instanceof Busy ? 'another process is busy with the spare' : causeOf(error));
  }
  return claimed;
}

export const logForeground = ({ path }: Member, why: string): void =>
  log('spare', path, `prepare runs in the foreground, as ${why}`);
