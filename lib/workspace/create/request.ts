// Pull and merge requests, by plain git.
import type { Repository } from '../../git/discover';
import { resolveCommit } from '../../git/refs';
import { gitRemote } from '../../git/remotes';
import { causeOf, Refusal } from '../../system/errors';
import { type Base, FETCH, remoteOf } from './base';

const FETCH_TIMEOUT_MS = 120_000;

export const requestNumber = (name: string): string | undefined => /^pr-(\d+)$/.exec(name)?.[1];

/** `pr-N` for `#N` or the URL of a request. */
export function requestName(text: string): string | undefined {
  const number = /^(?:#|https?:\/\/\S+\/(?:pulls?|merge_requests)\/)(\d+)(?:[/?#]\S*)?$/.exec(text)?.[1];
  return number && `pr-${Number(number)}`;
}

/** Undefined if the remote has no such request. */
export async function fetchRequest(
  repository: Repository,
  number: string,
  timeoutMs: number,
): Promise<Base | undefined> {
  const remote = await remoteOf(repository);
  if (!remote) return undefined;
  const refs = [`refs/pull/${number}/head`, `refs/merge-requests/${number}/head`];
  try {
    const listing = await gitRemote(repository, ['ls-remote', '--', remote, ...refs], Math.max(timeoutMs, 15_000));
    const [oid, ref] =
      listing
        .split('\n')
        .map((line) => line.split('\t'))
        .find(([, name]) => refs.includes(name ?? '')) ?? [];
    if (!oid || !ref) return undefined;
    await gitRemote(repository, [...FETCH, '--no-write-fetch-head', '--', remote, ref], FETCH_TIMEOUT_MS);
    if (!(await resolveCommit(repository, oid))) throw new Error('it changed during the fetch');
    return { oid, label: `${remote}'s ${ref}` };
  } catch (error) {
    throw new Refusal(
      `could not fetch request ${number} from ${remote}: ${causeOf(error)}`,
      'Try again, or use another name.',
    );
  }
}
