// Makes a spare: a checkout in which `prepare` has run, and which can be moved. The caller holds the spare's mutex.
import { mkdirSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { checkOutDetached, makeUnlisted, rewriteIndex } from '../../../git/checkout';
import { resolveCommit } from '../../../git/refs';
import { strictStatus } from '../../../git/status';
import { submodulesOf } from '../../../git/submodules';
import { log } from '../../../state/log';
import { leaveNotice } from '../../../state/notices';
import { writeRecord } from '../../../state/records';
import { causeOf } from '../../../system/errors';
import { removeInside, statInside } from '../../../system/inside';
import { expandHome } from '../../../system/paths';
import { interruptible } from '../../../system/spawn';
import { someOf } from '../../../system/text';
import { now, sleep } from '../../../system/time';
import { makeDir } from '../../../system/write';
import { standalone } from '../../core/locate';
import { ownDir, type Project } from '../../core/model';
import { recordSeeded } from '../../core/seeded';
import { outermost } from '../../inspect/files';
import { filesOf } from '../../inspect/inspect';
import { notePrepared, rootsOf, runCommands } from '../commands';
import { copyIncluded } from '../copies';
import { hideWorkspace } from '../hide';
import type { PrepareJob } from '../job';
import { contentsFile, contentsOf, dropSpare, eraseSpare, FOLDER, NOT_READY } from './drop';
import { conditionsOf, latestChange, runtimeVersions, whatChanged, whyOutdated } from './fit';
import { PLACE, READY, readSpare, type Spare, UNFIT, unfitLine } from './store';
import { CannotMove, findTraces, mendSharedFiles, secretSearch } from './traces';

/** The times of files move in steps of some milliseconds. */
const TICK_MS = 20;

/** Each claim looks at every watched file, so their number is limited. */
const MOST_WATCHED_FILES = 1000;

const atThisCommit = (why: string) => Object.assign(new CannotMove(why), { isOfCommit: true });

async function runPrepare(spare: Spare, { settings, config }: PrepareJob, created: string): Promise<void> {
  const workspace = standalone(spare);
  const batch = { kind: 'prepare', workspace, startedAt: Date.now(), timeoutMs: settings.setupTimeoutMs } as const;
  const configured = expandHome(config.get('core.hookspath') ?? '');
  const hooksDir = isAbsolute(configured) ? configured : join(spare.repository.commonDir, 'hooks');
  let shared: string[];
  try {
    for (const root of rootsOf(workspace)) await runCommands(batch, root, settings.prepare);
  } finally {
    shared = mendSharedFiles(spare, created, hooksDir);
  }
  if (shared.length > 0) throw new CannotMove(`prepare writes the folder's path into ${someOf(shared)}`);
}

/**
 * The included files, such as a private `.npmrc`, are there only during `action`. Returns a search for their secrets.
 */
async function withIncluded(job: PrepareJob, action: () => Promise<void>) {
  const { member, source } = job;
  const copied = source ? await copyIncluded(job, source) : [];
  const stampOf = (path: string) => statInside(member.path, path)?.ctimeMs;
  const stamps = copied.map(stampOf);
  const secrets = secretSearch(source?.path ?? member.path, copied, member.path);
  await sleep(TICK_MS);
  await action();
  const changed = copied.filter((path, at) => stampOf(path) !== stamps[at]);
  if (changed.length > 0) throw new CannotMove(`prepare changes the included ${someOf(changed)}`);
  for (const path of copied) removeInside(member.path, path);
  return secrets;
}

/** The outermost files and folders that `prepare` has made. */
async function writtenIn(spare: Spare, commit: string): Promise<string[]> {
  const entries = await strictStatus(spare);
  const tracked = entries.filter(({ kind }) => kind !== 'ignored' && kind !== 'untracked').map(({ path }) => path);
  if (tracked.length > 0) throw atThisCommit(`prepare changes the tracked ${someOf(tracked)}`);
  if ((await resolveCommit(spare, 'HEAD')) !== commit) throw new CannotMove('prepare moves HEAD');
  return outermost(entries.map(({ path }) => path));
}

/** Returns what a claim needs to know of the spare. */
async function fill(spare: Spare, job: PrepareJob, commit: string, created: string) {
  makeDir(ownDir(spare.gitDir));
  makeDir(dirname(spare.path));
  mkdirSync(spare.path);
  await hideWorkspace(spare.path);
  makeUnlisted(spare, commit);
  await checkOutDetached(spare, commit);
  // Git trusts what it knows of a file only if the index is from a later second.
  const nextSecond = Math.ceil(Date.now() / 1000) * 1000 + TICK_MS;
  if ((await submodulesOf(spare)).length > 0) throw atThisCommit('there are submodules');
  const versions = await runtimeVersions(job.settings.prepare, spare.path);
  const secrets = await withIncluded(job, () => runPrepare(spare, job, created));
  const written = await writtenIn(spare, commit);
  const traces = findTraces(spare, written, secrets);
  const { files, caches } = await filesOf(standalone(spare), spare, job.settings, { opensShared: true });
  for (const root of rootsOf(standalone(spare))) notePrepared(root, caches);
  recordSeeded(ownDir(spare.gitDir), spare.path, files, 'set-up');
  const contents = contentsOf(spare);
  writeRecord(contentsFile(spare), { contents });
  // The ctime of a file with several hard links moves with each further link, so it cannot be watched.
  const generated = files.filter((path) => statInside(spare.path, path)?.nlink === 1);
  const folders = contents.flatMap(([path, stamp]) => (stamp === FOLDER ? path : []));
  const watched = ['', ...generated.slice(0, MOST_WATCHED_FILES), ...folders];
  const changedAt = latestChange(spare, watched);
  await sleep(Math.max(nextSecond - Date.now(), TICK_MS));
  await rewriteIndex(spare);
  const named = new Set(traces.named);
  const seeded = files.filter((path) => named.has(path));
  return { at: now(), commit, versions, written, seeded, watched, changedAt, ...traces };
}

/** There may be a spare already: the creation did not use it, or another fill was quicker. */
async function whyReplace(project: Project, next: Spare, job: PrepareJob, commit: string) {
  const [old, ready] = [readSpare(project), READY.read(project)];
  if (!old || !ready) return NOT_READY;
  if (old.path.replaceAll(old.name, next.name) !== next.path) return 'worktrees now go elsewhere';
  return ready.commit === commit ? whyOutdated(old, ready, job) : 'the base has moved';
}

/**
 * Fills `spare`, which is the job's member, unless the last one is still good or this would fail as it did before.
 * `created` is the workspace whose creation has started this.
 */
export async function renewSpare(project: Project, spare: Spare, job: PrepareJob, commit: string, created: string) {
  const outdated = await whyReplace(project, spare, job, commit);
  if (!outdated) return;
  await dropSpare(project, outdated);
  const [conditions, unfit] = [await conditionsOf(job), UNFIT.read(project)];
  if (unfit && !whatChanged(unfit.conditions, conditions) && (unfit.commit ?? commit) === commit) return;
  UNFIT.remove(project);
  PLACE.write(project, { token: spare.token, path: spare.path, root: project.root });
  try {
    READY.write(project, { conditions, ...(await interruptible(() => fill(spare, job, commit, created))) });
    log('spare', spare.path, `ready, at ${commit.slice(0, 10)}`);
  } catch (error) {
    const why = causeOf(error);
    await eraseSpare(project, why);
    if (!(error instanceof CannotMove)) return;
    UNFIT.write(project, { at: now(), why, conditions, commit: error.isOfCommit ? commit : undefined });
    leaveNotice(project.store, unfitLine({ why }));
  }
}
