import { join } from 'node:path';
import { orElse, Refusal } from '../system/errors';
import { exists, readText, statOf } from '../system/files';
import { lines } from '../system/text';
import { configText } from './config';
import type { Checkout, Repository } from './discover';
import { hasValidHead, oidIn, readLine } from './git-dir';
import { askGitNow, explicitLocation, gitLine, gitOnEach } from './run';

/** Under reftable, HEAD, refs and reflogs are no plain files, so git has to be asked. */
export const usesReftable = (repository: Repository): boolean => exists(join(repository.commonDir, 'reftable'));

/** Refs that are kept outside the git dir would not move with a worktree's admin dir. */
export function requireOwnRefStore({ commonDir, path }: Repository): void {
  // Git makes `refs/heads` a file wherever refs are not plain files.
  if (!statOf(join(commonDir, 'refs', 'heads'))?.isFile()) return;
  const store = /^[ \t]*refstorage[ \t]*=[ \t"]*(\w+:\/\/.*)/im.exec(configText(commonDir))?.[1];
  if (store)
    throw new Refusal(
      `${path} keeps its refs outside its git directory (extensions.refStorage is ${store}), which is not supported`,
      'Use `git worktree` there.',
    );
}

export const HEADS = 'refs/heads/';
export const shortName = (ref: string): string => ref.replace(/^refs\/(heads|remotes|tags)\//, '');

/** The branch, which may be unborn, or the commit of a detached HEAD. Neither is set if HEAD is damaged. */
export interface Head {
  branch?: string;
  detachedAt?: string;
}

type GitDir = Pick<Checkout, 'gitDir' | 'repository'>;

function headInFile(gitDir: string): Head {
  const text = orElse(() => readLine(join(gitDir, 'HEAD')), '') ?? '';
  return text.startsWith('ref:') ? { branch: shortName(text.slice(4).trim()) } : { detachedAt: oidIn(text) };
}

export async function readHead({ gitDir, repository }: GitDir): Promise<Head> {
  if (!usesReftable(repository)) return headInFile(gitDir);
  const location = explicitLocation(gitDir);
  const ref = await gitLine(location, ['symbolic-ref', '-q', 'HEAD']);
  if (ref) return { branch: shortName(ref) };
  return { detachedAt: await gitLine(location, ['rev-parse', '-q', '--verify', 'HEAD']) };
}

/** The files in which a rebase or bisect names the branch that it will return to, each with its prefix. */
export const RETURN_FILES = { 'rebase-merge/head-name': HEADS, 'rebase-apply/head-name': HEADS, BISECT_START: '' };

function returnBranch(gitDir: string): string | undefined {
  for (const [file, prefix] of Object.entries(RETURN_FILES)) {
    const text = readText(join(gitDir, file))?.trim();
    if (text?.startsWith(prefix) && !/^[0-9a-f]{40,}$/.test(text)) return text.slice(prefix.length);
  }
  return undefined;
}

/** The branch that a checkout occupies, also while a rebase or bisect has detached it. */
export async function occupiedBranch(checkout: GitDir): Promise<string | undefined> {
  return (await readHead(checkout)).branch ?? returnBranch(checkout.gitDir);
}

/** As `occupiedBranch`, for a caller that cannot wait for a promise. Under reftable it blocks while git answers. */
export function branchNow({ gitDir, repository }: GitDir): string | undefined {
  const ask = () => askGitNow(explicitLocation(gitDir), ['symbolic-ref', '-q', 'HEAD']).stdout.toString();
  return (usesReftable(repository) ? shortName(ask().trim()) : headInFile(gitDir).branch) || returnBranch(gitDir);
}

const textIn = (gitDir: string, file: string) => orElse(() => readText(join(gitDir, file)), '') ?? '';
const hasDamagedHead = (gitDir: string) => !orElse(() => hasValidHead(gitDir), false);

/** Whether the checkout is on the branch, or a rebase or bisect there will return to the branch or move it. */
export async function usesBranch(checkout: GitDir, branch: string): Promise<boolean> {
  const textOf = (file: string) => textIn(checkout.gitDir, file);
  const returns = Object.entries(RETURN_FILES).some(([file, prefix]) => textOf(file).trim() === prefix + branch);
  const moves = lines(textOf('rebase-merge/update-refs')).includes(HEADS + branch);
  return returns || moves || (!hasDamagedHead(checkout.gitDir) && (await readHead(checkout)).branch === branch);
}

/** Whether the checkout's HEAD is damaged and was last at `oid`. It may then have been on any branch with that tip. */
export const lostHeadAt = ({ gitDir }: GitDir, oid: string): boolean =>
  hasDamagedHead(gitDir) && lines(textIn(gitDir, 'logs/HEAD')).at(-1)?.split(' ')[1] === oid;

const OPERATION_FILES = {
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  BISECT_LOG: 'bisect',
  sequencer: 'cherry-pick or revert',
};
const OPERATION_REFS = { CHERRY_PICK_HEAD: 'cherry-pick', REVERT_HEAD: 'revert', MERGE_AUTOSTASH: 'merge autostash' };

/** The commit whose changes a merge, rebase or cherry-pick that has stopped was bringing in, if a file tells. */
export const incomingCommit = (gitDir: string): string | undefined =>
  ['MERGE_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD'].map((name) => oidIn(textIn(gitDir, name))).find(Boolean);

/** What a rebase or merge under way has stashed by itself, and will apply when it ends. */
export const autostashIn = (gitDir: string): string[] =>
  ['rebase-merge/autostash', 'rebase-apply/autostash', 'MERGE_AUTOSTASH'].flatMap(
    (name) => oidIn(textIn(gitDir, name)) ?? [],
  );

/** The operation under way, by name. */
export async function operationIn({ gitDir, repository }: GitDir): Promise<string | undefined> {
  const found = Object.entries({ ...OPERATION_REFS, ...OPERATION_FILES }).find(([file]) => exists(join(gitDir, file)));
  if (found || !usesReftable(repository)) return found?.[1];
  const names = Object.keys(OPERATION_REFS);
  const answers = lines(await gitOnEach(explicitLocation(gitDir), ['cat-file', '--batch-check'], names));
  return Object.values(OPERATION_REFS).find((_, index) => !answers[index]?.endsWith(' missing'));
}
