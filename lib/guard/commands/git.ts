// What a git command changes, and in which checkout.
import { sep } from 'node:path';
import { comparable, samePath, slashed } from '../../system/paths';
import { type CheckoutPaths, type Effect, type MachineFacts, SOME_FILE, UNKNOWN } from '../model';
import { checkoutAround, from, resolvePath } from '../paths';
import type { Shell } from '../shell/state';
import { type Arguments, isIn, readArguments, rowOf } from './options';
import { writes } from './writers';

const VALUED = 'm o message output output-directory reason depth branch origin reference file sort format';
const verbs = (list: string) => (args: Arguments) => isIn(args.operands[0], list);

/**
 * For each subcommand that can change a checkout or its branch: whether these arguments do. Tags, remotes and the
 * configuration are not here, since they are the same from every checkout.
 */
const CHANGES: Record<string, (args: Arguments) => boolean> = {
  'am checkout checkout-index cherry-pick merge pull rebase reset restore revert switch commit': () => true,
  'add stage clean mv rm read-tree push filter-branch update-index update-ref': (args) => !args.has('n'),
  apply: (args) => args.has('apply') || !args.has('check stat numstat summary'),
  'stash bisect': (args) => !verbs('list show create log view visualize')(args),
  'sparse-checkout submodule lfs': verbs('init set add reapply disable update deinit sync pull checkout track migrate'),
  branch: (args) => args.has('m M move u unset-upstream set-upstream-to'),
  'symbolic-ref': (args) => args.operands.length > 1,
};

/** The files that a subcommand is told to write, beside its checkout. */
function namedFiles(verb: string, { operands, has, value }: Arguments): (string | undefined)[] {
  if (verb === 'clone') return [operands[1] ?? SOME_FILE];
  if (verb === 'init') return [operands[0] ?? '.'];
  if (verb === 'bundle') return operands[0] === 'create' ? [operands[1]] : [];
  if (verb === 'format-patch') return has('stdout') ? [] : [value('o output output-directory') ?? '.'];
  if (verb === 'config') return operands.length > 1 && !has('get get-regexp') ? [value('f file')] : [];
  return [value(verb === 'archive' ? 'o output' : 'output')];
}

function stashEffects(path: string, { operands: [verb = 'push', ...rest] }: Arguments): Effect[] {
  if (isIn(verb, 'list show create')) return [];
  // An entry named by its commit was looked up on purpose.
  const entry = /^(?:(?:refs\/)?stash@\{(\d+)\}|(\d{1,4})|stash)$/.exec(rest[verb === 'branch' ? 1 : 0] ?? '0');
  if (!isIn(verb, 'pop apply drop branch clear')) return [{ kind: 'stash', path, verb: 'push', index: 0 }];
  return entry ? [{ kind: 'stash', path, verb, index: Number(entry[1] ?? entry[2] ?? 0) }] : [];
}

/** The checkouts that `git worktree` may mean by `target`, when it is run in `folder`. */
function worktreesNamed({ run: { facts, listed } }: Shell, folder: string, target: string): CheckoutPaths[] {
  if (target.includes(UNKNOWN)) return listed;
  // Git first tries it as the last components of a worktree's path. In a bare repository, `folder` is the git dir.
  const commonDir = checkoutAround(facts, folder)?.commonDir ?? resolvePath(facts, folder).real;
  const named = facts.checkoutsOf({ commonDir }).filter((it) => comparable(it.path).endsWith(comparable(sep + target)));
  if (named.length === 1) return named;
  const checkout = checkoutAround(facts, from(folder, target));
  return checkout && samePath(checkout.path, resolvePath(facts, from(folder, target)).real) ? [checkout] : [];
}

function worktreeEffects(shell: Shell, folder: string, { operands, values }: Arguments): Effect[] {
  const [verb = '', target, destination] = operands;
  const unlocks = verb === 'unlock' || values('f force').length > 1;
  // An unknown target may be any worktree, which matters if its lock is to be overridden.
  const own = (verb === 'list' || (unlocks && target?.includes(UNKNOWN))) && checkoutAround(shell.run.facts, folder);
  if (own) shell.run.listed = shell.run.facts.checkoutsOf(own);
  if (!target || !isIn(verb, 'add unlock move remove')) return [];
  if (verb === 'add') return [{ kind: 'add', path: from(folder, target) }];
  const effects = worktreesNamed(shell, folder, target).map(
    (checkout): Effect => ({ kind: 'worktree', checkout, verb, unlocks }),
  );
  if (unlocks && from(folder, target).includes(UNKNOWN))
    effects.push({ kind: 'reserved', cause: 'That may lift the pin of a worktree' });
  return [...effects, ...writes([destination && from(folder, destination)])];
}

/**
 * Git takes a nested worktree only with two `-f`, and looks into untracked folders only with `-d` or a pathspec.
 * Ignore rules and exclusions are not read, so they spare nothing here.
 */
function cleanEffects(facts: MachineFacts, folder: string, { operands, has, values }: Arguments): Effect[] {
  const reaches = values('f force').length > 1 && !has('n') && (has('d') || operands.length > 0);
  const checkout = reaches && checkoutAround(facts, folder);
  if (!checkout) return [];
  return (operands.length > 0 ? operands : ['.']).map((spec) => {
    // A pathspec that begins with a colon, such as `:/` or `:!keep`, may reach the whole checkout.
    const path = spec[0] === ':' ? checkout.path : from(folder, spec.replace(/(?<=^|\/)\*+$/, ''));
    return { kind: 'clean', path, checkout };
  });
}

/** The branch that is set whether or not another checkout has it out: git does not check, or was told not to. */
function forcedBranch(verb: string, { operands, has, value }: Arguments): string | undefined {
  if (verb === 'update-ref') return /^refs\/heads\/(.+)/.exec(operands[0] ?? '')?.[1];
  if (verb !== 'checkout' && verb !== 'switch') return undefined;
  return value('B C') ?? (has('ignore-other-worktrees') ? operands[0] : undefined);
}

function printed(shell: Shell, folder: string, verb: string, args: Arguments): string {
  if (verb === 'ls-files' || args.has('name-only') || (verb === 'grep' && args.has('l'))) return `${SOME_FILE}\n`;
  const checkout = verb === 'rev-parse' ? checkoutAround(shell.run.facts, folder) : undefined;
  if (args.has('show-toplevel')) return checkout?.path ?? UNKNOWN;
  if (args.has('git-common-dir')) return checkout?.commonDir ?? UNKNOWN;
  return (args.has('git-dir absolute-git-dir') && checkout?.gitDir) || UNKNOWN;
}

const OWN_OPTIONS = { 'checkout switch worktree clone init': 'b B c C', config: 'f type', clean: 'e exclude' };

/** Reports the effects of a git command, and returns what it prints. */
export function followGit(shell: Shell, argv: string[]): string {
  const global = readArguments(argv, 'C c git-dir work-tree namespace', true);
  const [verb = '', ...rest] = global.operands;
  const args = readArguments(rest, `${VALUED} ${rowOf(OWN_OPTIONS, verb) ?? ''}`);
  const folder = global.values('C').reduce(from, shell.cwd);
  const pathFrom = (option: string, variable: string) => {
    const path = global.value(option) ?? shell.variables[variable]?.[0];
    return path ? from(folder, path) : undefined;
  };
  const repository = pathFrom('git-dir', 'GIT_DIR') ?? folder;
  const files = pathFrom('work-tree', 'GIT_WORK_TREE') ?? folder;
  const effects: Effect[] = [];
  if (verb.includes(UNKNOWN))
    effects.push({ kind: 'unreadable', because: 'its git command is only known when it runs' });
  if (!args.has('dry-run help h')) {
    if (verb === 'clean') effects.push(...cleanEffects(shell.run.facts, files, args));
    if (rowOf(CHANGES, verb)?.(args)) effects.push({ kind: 'git', path: repository }, { kind: 'git', path: files });
    const branch = forcedBranch(verb, args);
    if (branch) effects.push({ kind: 'branch', path: repository, branch });
    if (verb === 'stash') effects.push(...stashEffects(repository, args));
    if (verb === 'worktree') effects.push(...worktreeEffects(shell, folder, args));
    effects.push(...writes(namedFiles(verb, args).map((path) => (path && path !== '-' ? from(folder, path) : ''))));
  }
  effects.push({ kind: 'read', path: repository }, { kind: 'read', path: files });
  for (const effect of effects) shell.run.report(effect, shell.cwd);
  return slashed(printed(shell, folder, verb, args));
}
