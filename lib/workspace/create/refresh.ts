// Fetches a remote's branch for a creation, unless that was done or tried a moment ago.
import { join } from 'node:path';
import { askDefaultBranch, fetchBranch, fetchedByUserAt } from '../../git/fetch';
import { type RemoteBranch, setRemoteHead, trackingRef } from '../../git/remotes';
import { readIfWhole, writeRecord } from '../../state/records';
import { describe, orElse } from '../../system/errors';
import { each, is, optional, shaped } from '../../system/shape';
import { oneLine } from '../../system/text';
import { now } from '../../system/time';
import { readBranches } from '../core/branches';
import { withFetching } from '../core/intent';
import { storeOf } from '../core/model';
import type { CreateOptions, KnownSource } from './options';

export interface Wanted extends RemoteBranch {
  /** It stands for the remote's default branch, which is followed if it has gone. `guessed`: the remote is asked first. */
  isDefault?: 'known' | 'guessed';
  /** Another branch to bring along, if the remote has it. */
  guess?: string;
  /** However recent the last fetch is. */
  always?: boolean;
}

interface Attempt extends RemoteBranch {
  at: string;
  /** The branch, or the one that has taken its place. */
  found?: string;
  failure?: string;
}

const MOST_KEPT = 20;
const isAttempt = shaped<Attempt>({
  remote: is.text,
  branch: is.text,
  at: is.time,
  found: optional(is.text),
  failure: optional(is.string),
});
const isRecord = shaped<{ attempts: Attempt[] }>({ attempts: each(isAttempt) });

const fileOf = ({ repository }: KnownSource) => join(storeOf(repository.commonDir), 'fetches.json');
const attemptsOf = (source: KnownSource) => readIfWhole(fileOf(source), isRecord)?.attempts ?? [];
const timeOf = (attempt?: Attempt) => (attempt ? Date.parse(attempt.at) : 0);
const isAbout = (one: Attempt, { remote, branch }: RemoteBranch) =>
  one.remote === remote && [one.branch, one.found].includes(branch);

async function fetchWanted({ repository }: KnownSource, wanted: Wanted, timeoutMs: number) {
  const { remote, isDefault, guess } = wanted;
  const end = Date.now() + timeoutMs;
  const left = () => Math.max(end - Date.now(), 1);
  const bring = async (branch: string) =>
    (await fetchBranch(repository, { remote, branch }, left(), guess)) ? branch : undefined;
  const found = isDefault === 'guessed' ? undefined : await bring(wanted.branch);
  if (found || !isDefault) return found;
  const head = await askDefaultBranch(repository, remote, left());
  if (!head || !(await bring(head))) return isDefault === 'guessed' ? bring(wanted.branch) : undefined;
  await setRemoteHead(repository, { remote, branch: head });
  return head;
}

async function attemptFetch(source: KnownSource, wanted: Wanted, timeoutMs: number): Promise<Attempt> {
  const outcome = await fetchWanted(source, wanted, timeoutMs).then(
    (found) => ({ found }),
    (error) => ({ failure: oneLine(describe(error)) }),
  );
  const attempt: Attempt = { remote: wanted.remote, branch: wanted.branch, at: now(), ...outcome };
  const isOutdated = (one: Attempt) =>
    one.failure ? one.remote === wanted.remote : !attempt.failure && isAbout(one, wanted);
  const attempts = [...attemptsOf(source).filter((one) => !isOutdated(one)), attempt].slice(-MOST_KEPT);
  // Without the record, the next creation only fetches again.
  orElse(() => writeRecord(fileOf(source), { attempts }, { overDamaged: true }));
  return attempt;
}

export interface Refreshed {
  source: KnownSource;
  /** What the branch is called now. None if the remote is known to lack it. */
  found?: string;
  /** Why it may be out of date. */
  failure?: string;
}

export async function refresh(source: KnownSource, wanted: Wanted, { settings }: CreateOptions): Promise<Refreshed> {
  const { repository, config, branches, readAt } = source;
  const { remote, branch } = wanted;
  const since = readAt - (wanted.always ? 0 : settings.fetchAfterMinutes * 60_000);
  // A time in the future is from before the clock was set back.
  const isRecent = (time: number) => time >= since && time <= Date.now() + 1000;
  const lastAnswer = () => attemptsOf(source).findLast((one) => !one.failure && isAbout(one, wanted));
  const recent = () =>
    attemptsOf(source).findLast(
      (one) => isRecent(timeOf(one)) && (one.failure ? one.remote === remote : isAbout(one, wanted)),
    );
  if (!settings.fetchRemote) return { source, found: branch };
  const isKnown = wanted.isDefault !== 'guessed' && branches.refs.has(trackingRef(wanted));
  const byUser = isKnown ? fetchedByUserAt(repository, branch, config.get(`remote.${remote}.url`)) : 0;
  if (isRecent(byUser) && byUser > timeOf(recent())) return { source, found: branch };
  const { fetchTimeoutMs } = settings;
  // Creations that start together share one fetch.
  const fetchOnce = () => recent() ?? attemptFetch(source, wanted, fetchTimeoutMs);
  const notStarted = (error: unknown): Attempt => ({ remote, branch, at: now(), failure: describe(error) });
  const attempt =
    recent() ?? (await withFetching(repository.commonDir, fetchOnce, 2 * fetchTimeoutMs).catch(notStarted));
  const { failure } = attempt;
  const { found } = failure ? (lastAnswer() ?? { found: branch }) : attempt;
  if (timeOf(attempt) < readAt) return { source, found, failure };
  return { source: { ...source, branches: await readBranches(repository) }, found, failure };
}
