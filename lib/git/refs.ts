import { join } from 'node:path';
import { exists, readBytes, readText, statOf } from '../system/files';
import { lines } from '../system/text';
import type { Repository } from './discover';
import { LOCK_WAIT_MS, withLockNote } from './ref-locks';
import { git, gitLine, type Site } from './run';

/** A file of this size is searched sooner than git is started. */
const SMALL_BYTES = 4 * 1024 * 1024;

export interface Ref {
  oid: string;
  /** Where a symbolic ref points. */
  symref?: string;
  upstream?: string;
}

/** By full name. */
export type Refs = Map<string, Ref>;

export async function readRefs(site: Site, ...prefixes: string[]): Promise<Refs> {
  const format = '--format=%(refname) %(objectname) %(symref) %(upstream)';
  const rows = lines(await git(site, ['for-each-ref', format, ...prefixes])).map((line) => line.split(' '));
  return new Map(
    rows.map(([name = '', oid = '', symref, upstream]) => [
      name,
      { oid, symref: symref || undefined, upstream: upstream || undefined },
    ]),
  );
}

/** The commit of a shared ref, by its full name. It starts git only if the ref may be packed. */
export async function tipOfRef(repository: Repository, ref: string): Promise<string | undefined> {
  const [file = '', packed = '', tables = ''] = [ref, 'packed-refs', 'reftable'].map((name) =>
    join(repository.commonDir, name),
  );
  const loose = statOf(file)?.isFile() && /^[0-9a-f]{40,}/.exec(readText(file) ?? '')?.[0];
  if (loose) return loose;
  const isInFiles = !exists(tables) && !exists(file);
  const isAbsent = isInFiles && (statOf(packed)?.size ?? 0) < SMALL_BYTES && !readBytes(packed)?.includes(` ${ref}\n`);
  return isAbsent ? undefined : resolveCommit(repository, ref);
}

export function resolveCommit(site: Site, revision: string): Promise<string | undefined> {
  return gitLine(site, ['rev-parse', '-q', '--verify', '--end-of-options', `${revision}^{commit}`]);
}

/** `to` undefined deletes the ref. `from` is the value that it must have now; null if it must not exist. */
export interface RefUpdate {
  ref: string;
  to?: string;
  from?: string | null;
}

/** All or nothing. With a `message`, the refs keep a reflog. */
export async function updateRefs(repository: Repository, updates: RefUpdate[], message?: string): Promise<void> {
  if (updates.length === 0) return;
  const commands = updates.map(({ ref, to, from }) => {
    if (to === undefined) return `delete ${ref}\0${from ?? ''}\0`;
    return from === null ? `create ${ref}\0${to}\0` : `update ${ref}\0${to}\0${from ?? ''}\0`;
  });
  // Git waits only 100 ms for a lock by default, too little when many worktrees change at once.
  const waits = ['core.filesRefLockTimeout', 'core.packedRefsTimeout', 'reftable.lockTimeout'];
  const config = Object.fromEntries(waits.map((key) => [key, String(LOCK_WAIT_MS)]));
  const reflog = message ? ['--create-reflog', '-m', message] : [];
  const packed = updates.some(({ to }) => to === undefined) ? ['packed-refs.new', 'packed-refs.lock'] : [];
  const locks = [...updates.map(({ ref }) => `${ref}.lock`), ...packed, 'reftable/tables.list.lock'];
  await withLockNote(repository, locks, () =>
    git(repository, ['update-ref', '--no-deref', ...reflog, '-z', '--stdin'], { input: commands.join(''), config }),
  );
}

/** The rules of `git check-ref-format --branch`. */
export function isValidBranchName(name: string): boolean {
  const badPart = (part: string) => part === '' || part.startsWith('.') || part.endsWith('.lock');
  const badText = /[^!-~\x80-\uffff]|[~^:?*[\\]|\.\.|@\{|\.$|^-|^(@|HEAD)$/;
  return !badText.test(name) && !name.split('/').some(badPart);
}
