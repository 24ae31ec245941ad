import type { Repository } from '../../git/discover';
import { HEADS } from '../../git/head';
import { type Refs, readRefs } from '../../git/refs';
import { type DefaultBranch, defaultBranch, refsOfBranch } from '../../git/remotes';
import { DELETED, TIPS } from '../checkpoint/tips';

/** A repository's branches at one moment. */
export interface Branches {
  refs: Refs;
  main: DefaultBranch;
}

export async function readBranches(repository: Repository): Promise<Branches> {
  const refs = await readRefs(repository, 'refs/heads', 'refs/remotes', TIPS, DELETED);
  return { refs, main: await defaultBranch(repository, refs) };
}

/** The refs that work counts as landed in: the target, the default branch and their upstreams, but never `own`. */
export function targetRefs({ refs, main }: Branches, target?: string, own?: string): string[] {
  const names = [target, main.name].filter((name): name is string => name !== undefined);
  const all = names.flatMap((name) => refsOfBranch(refs, name, main.remote));
  return [...new Set(all)].filter((ref) => ref !== `${HEADS}${own}`);
}

export const oidsOf = ({ refs }: Branches, names: string[]): string[] =>
  names.flatMap((ref) => refs.get(ref)?.oid ?? []);
