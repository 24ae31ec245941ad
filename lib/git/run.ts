import { devNull } from 'node:os';
import { dirname } from 'node:path';
import { userEnvironment } from '../system/environment';
import { Refusal } from '../system/errors';
import { once } from '../system/lists';
import { SYSTEM } from '../system/platform';
import { type RunResult, run, runNow } from '../system/spawn';

/** Where git runs. Without flags git finds the repository itself, and so applies its `safe.directory` check. */
export interface GitLocation {
  path: string;
  flags?: string[];
  gitDir?: string;
}

export interface GitOptions {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
  config?: Record<string, string>;
  /** The exit codes that are answers. Any other throws. */
  expect?: number[];
  timeoutMs?: number;
  /** `latin1` carries file names that are not UTF-8 through unchanged. */
  encoding?: 'utf8' | 'latin1';
  /** Lets the user's git hooks run. */
  hooks?: boolean;
  /** Blocks until git ends, which is cheaper. Git then keeps no mutex of ours alive if we are killed. */
  blocks?: boolean;
}

export class GitError extends Refusal {}

const OLDEST = [2, 39] as const;
const DEADLINE_MS = 9 * 60 * 1000;
/** Git exports these to its own hooks. Inherited, they would aim our calls at another repository or index. */
const LEAKED = new RegExp(
  '^GIT_(ALTERNATE_OBJECT_DIRECTORIES|COMMON_DIR|CONFIG|DIR|DIFF_OPTS|GRAFT_FILE|IMPLICIT_WORK_TREE|INDEX_FILE|' +
    'INTERNAL_SUPER_PREFIX|NAMESPACE|NO_REPLACE_OBJECTS|OBJECT_DIRECTORY|PREFIX|QUARANTINE_PATH|REFLOG_ACTION|' +
    'REFERENCE_BACKEND|REPLACE_REF_BASE|SHALLOW_FILE|WORK_TREE|\\w+_PATHSPECS)$',
);
/** The git hooks that our commands can fire. A hook that is defined in git's config does not heed `core.hooksPath`. */
const HOOK_EVENTS = ['reference-transaction', 'post-index-change', 'post-checkout', 'post-merge', 'post-rewrite'];
const QUIET = {
  'core.hooksPath': devNull,
  ...Object.fromEntries(HOOK_EVENTS.map((event) => [`hook.${event}.enabled`, 'false'])),
  'core.fsmonitor': 'false',
  'gc.auto': '0',
  'maintenance.auto': 'false',
  // Even plumbing heeds these two, and would print what we cannot read.
  'i18n.logOutputEncoding': 'UTF-8',
  'diff.suppressBlankEmpty': 'false',
  // `git diff` fails if the user's file is missing.
  'diff.orderFile': '/dev/null',
};

/** Git names no remedy for these. */
const REMEDIES: [RegExp, string][] = [
  [
    /index file (corrupt|smaller than expected)|unknown index entry format/,
    "Delete the worktree's index and run `git reset` there: the files stay, but nothing is staged.",
  ],
  [/index file open failed: Permission denied/, 'Make that file readable.'],
  [/failed to read .*commondir/, '`treekeep list` names the command that fixes it.'],
  [/bad object|invalid object|is corrupt/, '`git fsck` tells what is damaged, and `git reflog` where a branch was.'],
];

/** Configuration under which the objects and refs that git writes are on the disk when it ends. */
export const SYNCED = { 'core.fsync': 'loose-object,reference', 'core.fsyncMethod': 'fsync' };

/** A partial clone would otherwise download what it lacks. */
export const NO_FETCH = { GIT_NO_LAZY_FETCH: '1' };

/** A git dir and a folder that need not know of each other, as in the trash. */
export function explicitLocation(gitDir: string, path = gitDir): GitLocation {
  return { path, gitDir, flags: [`--git-dir=${gitDir}`, `--work-tree=${path}`] };
}

/** The user's environment, less what would mislead git. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(userEnvironment()).filter(([name]) => !LEAKED.test(name)));
}

function invocation(location: GitLocation, args: string[], { timeoutMs = DEADLINE_MS, hooks, ...options }: GitOptions) {
  const config = Object.entries({ ...(hooks ? {} : QUIET), ...options.config });
  // The ceiling keeps a folder that has lost its `.git` from answering for the checkout around it.
  const fixed = { LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0', GIT_CEILING_DIRECTORIES: dirname(location.path) };
  const env = { ...cleanEnvironment(), GIT_TERMINAL_PROMPT: '0', ...(hooks ? {} : fixed), ...options.env };
  if (SYSTEM.hasShortPathLimit) config.push(['core.longpaths', 'true']);
  const flags = [...config.flatMap(([key, value]) => ['-c', `${key}=${value}`]), ...(location.flags ?? [])];
  return { argv: [...flags, ...args], cwd: location.path, env, timeoutMs, exeOnly: true };
}

/** For the rare question that comes up while a repository is found by its files. */
export function askGitNow(location: GitLocation, args: string[]): RunResult {
  const { argv, ...options } = invocation(location, args, { timeoutMs: 30_000 });
  return runNow('git', argv, options);
}

export async function runGit(location: GitLocation, args: string[], options: GitOptions = {}) {
  const { input, expect = [0], encoding = 'utf8' } = options;
  const { argv, ...setting } = invocation(location, args, options);
  const bytes = typeof input === 'string' ? Buffer.from(input, encoding) : input;
  const { code, stdout, stderr } = await (options.blocks ? runNow : run)('git', argv, { ...setting, input: bytes });
  if (expect.includes(code)) return { code, output: stdout.toString(encoding), stderr };
  await requireGit();
  throw new GitError(
    `git ${args[0]} failed in ${location.path}: ${stderr.trim().slice(-1000) || `exit ${code}`}`,
    REMEDIES.find(([words]) => words.test(stderr))?.[1],
  );
}

export async function git(location: GitLocation, args: string[], options?: GitOptions): Promise<string> {
  return (await runGit(location, args, options)).output;
}

/** Runs a git that reads `items` from its input: each on a line, or ended by NUL if `-z` says so. For none, it is not started. */
export async function gitOnEach(location: GitLocation, args: string[], items: string[], options?: GitOptions) {
  // The `-z` of diff-tree changes only its output.
  const end = args.includes('-z') && args[0] !== 'diff-tree' ? '\0' : '\n';
  return items.length === 0 ? '' : git(location, args, { ...options, input: items.join(end) + end });
}

/** A one-line answer; undefined where git says "there is none" by exit 1. */
export async function gitLine(location: GitLocation, args: string[], options?: GitOptions) {
  const { code, output } = await runGit(location, args, { expect: [0, 1], ...options });
  return code === 0 ? output.replace(/\n$/, '') : undefined;
}

/** Throws if git refuses the repository. Given a git dir by name, git would run its filters without that check. */
export async function requireSafeDirectory(repository: GitLocation): Promise<void> {
  await git(repository, ['rev-parse', '--git-dir']);
}

/** Git's version. Throws if git is missing or too old. */
export const requireGit = /* @__PURE__ */ once(async () => {
  const options = { cwd: dirname(process.execPath), timeoutMs: 30_000, exeOnly: true };
  const { stdout } = await run('git', ['--version'], options);
  const [version = 'of unknown version', major, minor] = /(\d+)\.(\d+)\S*/.exec(stdout.toString()) ?? [];
  if (Number(major) > OLDEST[0] || (Number(major) === OLDEST[0] && Number(minor) >= OLDEST[1])) return version;
  throw new Refusal(`git ${version} is too old`, `Install git ${OLDEST.join('.')} or later.`);
});
