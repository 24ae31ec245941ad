// Merges one member's branch into its target, whole or not at all.

import { join } from 'node:path';
import type { Checkout } from '../../git/discover';
import { readMessages } from '../../git/graph';
import { HEADS, operationIn } from '../../git/head';
import { scanIndex } from '../../git/index-file';
import {
  asIfMerged,
  commitAsUser,
  type Merge,
  mergeInCheckout,
  mergeOntoBranch,
  pathsInTheWay,
  pathsWritten,
  previewMerge,
  settleMerge,
  stagedSince,
} from '../../git/merge';
import { isContainedIn, sharedWith, tipOfRef } from '../../git/refs';
import { differingPaths, strictStatus } from '../../git/status';
import type { Settings } from '../../state/settings';
import { causeOf, hintOf, Refusal } from '../../system/errors';
import { requireSandboxAllows } from '../../system/files';
import { mapParallel } from '../../system/lists';
import { sandboxAround } from '../../system/sandbox';
import { shellQuote, someOf } from '../../system/text';
import { type Branches, checkoutOn, readBranches } from '../core/branches';
import { dropIntent, withProjectMutex, writeIntent } from '../core/intent';
import { type Member, projectOf, type Say, type Workspace } from '../core/model';
import { noteSquash } from '../core/origin';
import { promptOf } from './outlook';
import { squashedInto } from './squashed';
import { type Landing, landingOn } from './target';

export interface MergeOptions {
  settings: Settings;
  say: Say;
  /** Replaces each member's own target. */
  into?: string;
  squash?: boolean;
  message?: string;
}

/** A merge that has to be made. */
export interface Due {
  branch: string;
  tip: string;
  landing: Landing;
}

/** Tasks land one at a time. The wait is long because another's merge may be running git hooks. */
export const inTurn = <T>({ repository }: Member, action: () => Promise<T>) =>
  withProjectMutex(projectOf(repository), 'merge', action, 540_000);

export const fixFirst = (cause: string, remedy = 'Fix that') => new Refusal(cause, `${remedy}, and merge again.`);

export async function requireNoOperation(checkout: Checkout): Promise<void> {
  const operation = await operationIn(checkout);
  if (operation) throw fixFirst(`a ${operation} is under way in ${checkout.path}`, 'Finish or abort it');
}

function refuseChanges({ path }: Checkout, target: string, changed: string[], what: string, remedy: string): void {
  const files = someOf(changed);
  if (files) throw fixFirst(`${target} is checked out in ${path}, which has ${what} (${files})`, remedy);
}

/** The checkout that is on the target, if there is one. Throws if anything is staged there. */
export async function checkoutToMergeIn({ repository }: Member, target: string): Promise<Checkout | undefined> {
  const checkout = await checkoutOn(repository, target);
  if (!checkout) return undefined;
  requireSandboxAllows([checkout.path, checkout.gitDir]);
  await requireNoOperation(checkout);
  refuseChanges(checkout, target, await stagedSince(checkout, 'HEAD'), 'staged changes', 'Commit or unstage them');
  return checkout;
}

/** The task's only commit message, or else its task line and the subjects. */
async function squashMessage(workspace: Workspace, { repository }: Member, { branch, tip }: Due, ours: string) {
  const commits = await readMessages(repository, ['--no-merges', '--topo-order'], [tip, `^${ours}`]);
  if (commits.length === 1 && commits[0]?.subject) return commits[0].message.trim();
  const title = promptOf(workspace) ?? (commits[0]?.subject || `Squash branch '${branch}'`);
  return [title, '', ...commits.toReversed().map(({ subject }) => `* ${subject}`)].join('\n').trim();
}

type Result = { conflicts?: string[]; base?: string; tree: string };

/** If there are `conflicts`, nothing was changed. `base` is the squashed commit that the merge started from. */
async function mergeMember(workspace: Workspace, member: Member, due: Due, options: MergeOptions): Promise<Result> {
  const [{ project, name, path }, { repository }, { squash }] = [workspace, member, options];
  const { branch, from, onto, isLocal } = due.landing;
  const checkout = await checkoutToMergeIn(member, branch);
  const { base } = await squashedInto(member, branch, onto, due.tip);
  const ours = await asIfMerged(repository, onto, base);
  const { tree, conflicts } = await previewMerge(checkout ?? repository, ours, due.tip);
  if (conflicts) return { conflicts, base, tree };
  // Git knows nothing of an earlier squash, so it is handed the task as if that had caught up with the target.
  const catchUp = () => commitAsUser(repository, tree, [due.tip, onto], `Merge branch '${branch}' into ${due.branch}`);
  const merge: Merge = { branch, from, onto, theirs: base ? await catchUp() : due.tip, tree };
  const usual = () =>
    squash ? squashMessage(workspace, member, due, ours) : `Merge branch '${due.branch}' into ${branch}`;
  const style = { squash, message: options.message ?? (await usual()) };
  if (!checkout) return mergeOntoBranch(repository, merge, style, !isLocal).then(() => ({ tree }));

  const written = await pathsWritten(checkout, merge);
  if (sandboxAround()) requireSandboxAllows([...written].map((file) => join(checkout.path, file)));
  const edits = (await strictStatus(checkout)).filter(({ kind }) => kind !== 'untracked' && kind !== 'ignored');
  // When git refuses a merge for an edit that assume-unchanged hides, it also wipes that edit.
  const { hiddenEdits } = await scanIndex(checkout);
  const touched = [...edits.map((edit) => edit.path), ...hiddenEdits].filter((file) => written.has(file));
  refuseChanges(
    checkout,
    branch,
    touched,
    'uncommitted changes to files that the merge writes',
    'Commit or stash them',
  );
  const inTheWay = new Set((await mapParallel([onto, tree], (one) => pathsInTheWay(checkout, one))).flat());
  const cause = `it would overwrite files that git does not track (${someOf([...inTheWay])})`;
  if (inTheWay.size > 0) throw fixFirst(cause, `Move them out of ${checkout.path}`);
  writeIntent(project, {
    op: 'merge',
    name,
    path,
    checkout: checkout.path,
    ...merge,
    squashed: squash ? due.tip : undefined,
  });
  try {
    await mergeInCheckout(checkout, merge, style);
  } catch (error) {
    // If this fails too, the intent stays, and the next command takes it up.
    const { outcome, commit } = await settleMerge(checkout, merge);
    dropIntent(project, name);
    if (outcome === 'undone' && commit)
      options.say(`Files of the merge were edited meanwhile, and are put back too. To see them: git show ${commit}`);
    if (outcome !== 'finished') throw error;
    options.say(`The commit was made before this: ${causeOf(error)}`);
  }
  dropIntent(project, name);
  return { tree };
}

/** What the user should know of the target's upstream after a merge. */
async function upstreamNotes({ repository }: Member, landing: Landing, all: Branches, { baseRef }: Settings) {
  const { branch, from, onto, upstream, upstreamTip } = landing;
  const isBase = baseRef === upstream || (baseRef === 'fresh' && branch === all.main.name);
  const hasDiverged = onto !== upstreamTip && !(await isContainedIn(repository, upstreamTip, onto));
  return [
    ...(onto === from ? [] : [`${branch} was behind ${upstream}, and was fast-forwarded first.`]),
    ...(hasDiverged ? [`${branch} and ${upstream} have diverged, so pull before you push.`] : []),
    ...(upstream && isBase ? [`New worktrees start from ${upstream}, and lack this until you push ${branch}.`] : []),
  ];
}

/** Whether the task has merged commits of `target` since `base`. */
async function hasMergedSince({ repository }: Member, base: string, tip: string, target: string): Promise<boolean> {
  return (
    await mapParallel(await sharedWith(repository, tip, [target]), (one) => isContainedIn(repository, one, base))
  ).includes(false);
}

/** `stop` says why the member was not merged. */
export async function tryToMerge(workspace: Workspace, member: Member, due: Due, options: MergeOptions) {
  const [{ branch }, { repository }] = [due, member];
  // The target is read again, since another task may have landed meanwhile.
  const merge = async () => {
    const all = await readBranches(repository);
    const landing = (await landingOn(repository, all, due.landing.branch)) ?? due.landing;
    const { conflicts, base, tree } = await mergeMember(workspace, member, { ...due, landing }, options);
    if (conflicts) return { landing, conflicts, base };
    const commit = await tipOfRef(repository, HEADS + landing.branch);
    const altered = await differingPaths(repository, commit, tree);
    // A file that a hook has reformatted has landed, and one that it has kept out has not.
    const changed = new Set(commit && altered[0] ? await differingPaths(repository, landing.onto, commit) : []);
    if (options.squash && commit && altered.every((path) => changed.has(path)))
      noteSquash(member, { tip: due.tip, commit });
    const byHooks = someOf(altered);
    const notes = await upstreamNotes(member, landing, all, options.settings);
    return {
      landing,
      notes: [...(byHooks ? [`Your git hooks or merge options changed ${byHooks} in the commit.`] : []), ...notes],
    };
  };
  try {
    const { landing, conflicts, base, notes } = await inTurn(member, merge);
    if (!conflicts) return { outcome: 'merged', notes } as const;
    const target = landing.isLocal && landing.onto === landing.from ? landing.branch : landing.upstream;
    const cause = `${branch} conflicts with ${target} in ${member.repository.path}: ${someOf(conflicts, 20)}`;
    // A merge of the target would bring back what the task has taken out since its squash. A rebase would repeat the
    // target's own commits, if the task has merged any since.
    const isLinear = base && !(await hasMergedSince(member, base, due.tip, landing.onto));
    const words = isLinear ? ['rebase', '--onto', target, base] : ['merge', target];
    const command = ['git', '-C', member.path, ...words].map(shellQuote).join(' ');
    return { outcome: 'conflict', conflicts, stop: fixFirst(cause, `Resolve it with \`${command}\`, commit`) } as const;
  } catch (error) {
    const cause = `${branch} was not merged in ${member.repository.path}: ${causeOf(error)}`;
    return { outcome: 'failed', stop: new Refusal(cause, hintOf(error) || 'Fix that, and merge again.') } as const;
  }
}
