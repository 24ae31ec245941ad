// Loose refs that a power cut has left empty, garbled or without their object. One of them makes `git gc` fail.
import { join } from 'node:path';
import { linkOnTheWay, removeFile } from '../system/erase';
import { orElse } from '../system/errors';
import { entriesIn, readText } from '../system/files';
import type { Repository } from './discover';
import { oidIn } from './git-dir';
import { objectTypes } from './objects';

/** Their full names, below `prefix`. */
export async function brokenRefs(repository: Repository, prefix: string): Promise<string[]> {
  const { commonDir } = repository;
  const under = (ref: string): string[] =>
    entriesIn(join(commonDir, ref)).flatMap((entry) => {
      if (entry.isDirectory()) return under(`${ref}${entry.name}/`);
      return entry.isFile() && !/^\.|\.lock$/.test(entry.name) ? ref + entry.name : [];
    });
  if (linkOnTheWay(commonDir, join(commonDir, prefix))) return [];
  // One that cannot be read may be sound, and only another user's.
  const contentOf = (ref: string) => orElse(() => readText(join(commonDir, ref)), undefined);
  const loose = under(prefix).map((ref) => ({ ref, text: contentOf(ref) }));
  const oids = loose.flatMap(({ text }) => oidIn(text) ?? []);
  const known = oids.length > 0 ? await objectTypes(repository, oids) : undefined;
  const isBroken = (text?: string) => text !== undefined && !known?.has(oidIn(text) ?? '');
  return loose.flatMap(({ ref, text }) => (isBroken(text) && contentOf(ref) === text ? ref : []));
}

/** Git itself can neither change nor delete such a ref. Its reflog stays. */
export const dropBrokenRef = ({ commonDir }: Repository, ref: string) => removeFile(commonDir, join(commonDir, ref));
