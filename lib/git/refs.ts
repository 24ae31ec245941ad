// Reading, updating and repairing refs, and the config that goes with a branch.
import { join } from 'node:path';
import { linkOnTheWay, removeFile } from '../system/erase';
import { orElse, Refusal } from '../system/errors';
import { entriesIn, exists, readBytes, readText, statOf } from '../system/files';
import { lines } from '../system/text';
import { configText } from './config';
import type { Repository } from './discover';
import { oidIn, readLine } from './git-dir';
import { usesReftable } from './head';
import { gitWithLocks, LOCK_WAIT_MS } from './ref-locks';
import { type GitLocation, git, gitLine, NO_FETCH, runGit, SYNCED } from './run';

/** Searching a `packed-refs` of up to this size is quicker than starting git. */
const SMALL_BYTES = 4 * 1024 * 1024;

export interface Ref {
  oid: string;
  /** Where a symbolic ref points. */
  symref?: string;
  upstream?: string;
}

export const STASH = 'refs/stash';

/** By full name. */
export type Refs = Map<string, Ref>;

export async function readRefs(location: GitLocation, ...prefixes: string[]): Promise<Refs> {
  const format = '--format=%(refname) %(objectname) %(symref) %(upstream)';
  const refs: Refs = new Map();
  for (const line of lines(await git(location, ['for-each-ref', format, ...prefixes]))) {
    const [ref = '', oid = '', symref, upstream] = line.split(' ');
    refs.set(ref, { oid, symref: symref || undefined, upstream: upstream || undefined });
  }
  return refs;
}

/** The commit of a shared ref, by its full name. It starts git only if the ref may be packed. */
export async function tipOfRef(repository: Repository, ref: string): Promise<string | undefined> {
  const [file, packed] = [join(repository.commonDir, ref), join(repository.commonDir, 'packed-refs')];
  const loose = statOf(file)?.isFile() && oidIn(readLine(file));
  if (loose) return loose;
  const isInFiles = !usesReftable(repository) && !exists(file);
  const isAbsent = isInFiles && (statOf(packed)?.size ?? 0) < SMALL_BYTES && !readBytes(packed)?.includes(` ${ref}\n`);
  return isAbsent ? undefined : resolveCommit(repository, ref);
}

/** Throws if the branch's file is damaged. Git would only treat it as a branch that has no commit yet. */
export function requireWholeBranch({ commonDir }: Repository, branch: string): void {
  const [file, reflog] = [join(commonDir, 'refs', 'heads', branch), join(commonDir, 'logs', 'refs', 'heads', branch)];
  if (statOf(file)?.isFile() && !oidIn(readLine(file)))
    throw new Refusal(
      `${file} is damaged`,
      `Write the branch's commit into it: the second id on the last line of ${reflog}.`,
    );
}

export function resolveCommit(location: GitLocation, revision: string): Promise<string | undefined> {
  return gitLine(location, ['rev-parse', '-q', '--verify', '--end-of-options', `${revision}^{commit}`]);
}

/** The full name of the ref that a revision is, if it is one. */
export function fullRefName(location: GitLocation, revision: string): Promise<string | undefined> {
  return gitLine(location, ['rev-parse', '-q', '--verify', '--symbolic-full-name', '--end-of-options', revision]);
}

/** Whether `commit` is in the history of `tip`. */
export const isContainedIn = async (location: GitLocation, commit: string, tip: string): Promise<boolean> =>
  commit === tip || (await git(location, ['rev-list', '-1', commit, `^${tip}`, '--'])) === '';

/** As `isContainedIn`, for a commit that git may have collected. */
export const hasCommit = async (location: GitLocation, tip: string, commit?: string): Promise<boolean> =>
  !!commit && isContainedIn(location, commit, tip).catch(() => false);

/** The newest commits that `tip` shares with any of `others`. */
export async function sharedWith(location: GitLocation, tip: string, others: string[]): Promise<string[]> {
  return lines(await git(location, ['merge-base', '--all', tip, ...others], { expect: [0, 1] }));
}

/** `to` undefined deletes the ref. `from` is the value that it must have now; null if it must not exist. */
export interface RefUpdate {
  ref: string;
  to?: string;
  from?: string | null;
}

/** All or nothing. With a `message`, the refs keep a reflog. `sync` may be off where no later step depends on them. */
export async function updateRefs(repository: Repository, updates: RefUpdate[], { message = '', sync = true } = {}) {
  if (updates.length === 0) return;
  const commands = updates.map(({ ref, to, from }) => {
    if (to === undefined) return `delete ${ref}\0${from ?? ''}\0`;
    return from === null ? `create ${ref}\0${to}\0` : `update ${ref}\0${to}\0${from ?? ''}\0`;
  });
  // Git waits only 100 ms for a lock by default, too little when many worktrees change at once.
  const waits = ['core.filesRefLockTimeout', 'core.packedRefsTimeout', 'reftable.lockTimeout'];
  const config = { ...Object.fromEntries(waits.map((key) => [key, String(LOCK_WAIT_MS)])), ...(sync && SYNCED) };
  const reflog = message ? ['--create-reflog', '-m', message] : [];
  const packed = updates.some(({ to }) => to === undefined) ? ['packed-refs.new', 'packed-refs.lock'] : [];
  const locks = [...updates.map(({ ref }) => `${ref}.lock`), ...packed, 'reftable/tables.list.lock'];
  const args = ['update-ref', '--no-deref', ...reflog, '-z', '--stdin'];
  await gitWithLocks(repository, locks, args, { input: commands.join(''), config });
}

/** Whether two names that differ only in letter case would be one file. */
export function ignoresCase({ commonDir }: Repository, config?: Map<string, string>): boolean {
  return /^(true|yes|on|1)$/i.test(config?.get('core.ignorecase') ?? '') || exists(join(commonDir, 'head'));
}

/** The ref among `refs` that `ref` would hide, or share a folder with, where letter case is ignored. */
export function caseTwin(refs: Iterable<string>, ref: string): string | undefined {
  const folded = (name: string) => `${name.normalize('NFC').toLowerCase()}/`;
  const clashes = (other: string) => folded(other).startsWith(folded(ref)) || folded(ref).startsWith(folded(other));
  return [...refs].find((other) => other !== ref && clashes(other));
}

/** The rules of `git check-ref-format --branch`. */
export function isValidBranchName(name: string): boolean {
  const badPart = (part: string) => part === '' || part.startsWith('.') || part.endsWith('.lock');
  const badText = /[^!-~\x80-\uffff]|[~^:?*[\\]|\.\.|@\{|\.$|^-|^(@|HEAD)$/;
  return !badText.test(name) && !name.split('/').some(badPart);
}

// Loose refs that a power cut has left empty, garbled or without their object. One of them makes `git gc` fail.

/**
 * Those of `oids` that are lost for good. Git also calls an object missing if it may not read it, or if its store is
 * away. It prints an error then, so after an error only an empty object file counts as lost.
 */
async function lostObjects(repository: Repository, oids: string[]): Promise<string[]> {
  const looseSize = (oid: string) =>
    orElse(() => statOf(join(repository.commonDir, 'objects', oid.slice(0, 2), oid.slice(2)))?.size);
  const doubted = oids.filter((oid) => !looseSize(oid));
  if (doubted.length === 0) return [];
  const options = { input: `${doubted.join('\n')}\n`, env: NO_FETCH };
  const { output, stderr } = await runGit(repository, ['cat-file', '--batch-check'], options);
  const missing = new Set(lines(output));
  return doubted.filter((oid) => missing.has(`${oid} missing`) && (stderr === '' || looseSize(oid) === 0));
}

/** The full names of the broken refs below `prefix`. */
export async function brokenRefs(repository: Repository, prefix: string): Promise<string[]> {
  const { commonDir } = repository;
  const under = (ref: string): string[] =>
    entriesIn(join(commonDir, ref)).flatMap((entry) => {
      if (entry.isDirectory()) return under(`${ref}${entry.name}/`);
      return entry.isFile() && !/^\.|\.lock$/.test(entry.name) ? ref + entry.name : [];
    });
  if (linkOnTheWay(commonDir, join(commonDir, prefix))) return [];
  // A ref that cannot be read is not broken: it may just belong to another user.
  const contentOf = (ref: string) => orElse(() => readText(join(commonDir, ref)));
  const loose = under(prefix).map((ref) => ({ ref, text: contentOf(ref) }));
  const oids = loose.flatMap(({ text }) => oidIn(text) ?? []);
  const lost = await lostObjects(repository, oids);
  const isBroken = (text: string) => !oidIn(text) || lost.includes(oidIn(text) ?? '');
  return loose.flatMap(({ ref, text }) => (text !== undefined && isBroken(text) && contentOf(ref) === text ? ref : []));
}

/** Git itself can neither change nor delete such a ref. Its reflog stays. */
export const dropBrokenRef = ({ commonDir }: Repository, ref: string) => removeFile(commonDir, join(commonDir, ref));

// The `branch.NAME.*` keys of git's config, such as the upstream. They must go and come back with their branch: a later
// branch of the same name would take them for its own.

/** The branch's sections of the config file, as text. It starts no git. */
export function exportBranchConfig({ commonDir }: Repository, branch: string): string {
  const sections = configText(commonDir).split(/^[ \t]*(?=\[)/m);
  return sections.filter((section) => section.startsWith(`[branch ${JSON.stringify(branch)}]`)).join('');
}

/** Gives the branch these keys, with their full names, and no others. */
export async function replaceBranchConfig(repository: Repository, branch: string, entries: [string, string][]) {
  const removal = exportBranchConfig(repository, branch) ? [['--remove-section', `branch.${branch}`]] : [];
  const changes = [...removal, ...entries.map((entry) => ['--add', '--', ...entry])];
  for (const change of changes) await gitWithLocks(repository, ['config.lock'], ['config', ...change]);
}
