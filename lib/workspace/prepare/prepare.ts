// Makes new members ready to work in. No step replaces anything of the one before.
import { join } from 'node:path';
import { checkOutHead, setSparsePaths } from '../../git/checkout';
import { hasCheckout } from '../../git/discover';
import { populateSubmodules, submodulesOf } from '../../git/submodules';
import { causeOf, Refusal } from '../../system/errors';
import { exists } from '../../system/files';
import { mapParallel } from '../../system/lists';
import { copyTree } from '../../system/tree';
import { withRegistry } from '../core/intent';
import { type Member, memberIn, ownDir, type Project, type Workspace } from '../core/model';
import { beginCarry } from './carry';
import { announce, memberSettings, rootsOf } from './commands';
import { copyIncluded, copyToolFiles } from './copies';
import type { PrepareJob, PrepareOptions } from './job';
import { linkDirectories, linkTop, recordShared } from './links';
import { planCommands } from './setup';

/** Runs one step that copies or links files from the member's source, and records what it has put there. */
async function share(job: PrepareJob, step: typeof copyIncluded): Promise<void> {
  const { member, source, say } = job;
  if (source) recordShared(ownDir(member.gitDir), member.path, await step(job, source), say);
}

/** Does all that follows the checkout of the tracked files. Returns the changes that `--carry` has copied. */
export async function prepareMembers(workspace: Workspace, jobs: PrepareJob[], options: PrepareOptions, isNew = true) {
  const members = jobs.map(({ member }) => member);
  const carried = options.carry ? await beginCarry(members, options) : [];
  await linkTop(workspace, options);
  await mapParallel(jobs, async (job) => {
    await addSubmodules(job);
    job.wholeUnits = options.fill?.(job.member);
    await share(job, copyIncluded);
  });
  const roots = rootsOf(workspace).filter(({ path }) => isNew || members.some((member) => member.path === path));
  // `--setup` on a workspace that exists covers all its members, afterwards.
  const runsCommands = !options.skipSetup && (isNew || !options.setup);
  const commands = planCommands(workspace, runsCommands ? roots : [], options);
  if (jobs.some(({ isFromSpare }) => isFromSpare)) announce('prepare', 'done ahead of time, in the spare');
  else await commands.prepare();
  for (const step of [copyToolFiles, linkDirectories]) await mapParallel(jobs, (job) => share(job, step));
  await commands.setUp();
  return carried;
}

export function prepareJobOf(project: Project, member: Member, config: PrepareJob['config'], options: PrepareOptions) {
  const { repository, record } = member;
  const settings = memberSettings(repository, project, options.settings, options.say);
  const hasFiles = hasCheckout(repository) && exists(join(repository.commonDir, 'index'));
  const source = hasFiles ? repository : memberIn(options.from, repository);
  return { ...options, member, source, settings, config, isUntrusted: !!record?.request && !options.setup };
}

/** Gives a registered member its tracked files. As in Claude Code's own worktrees, no git hook runs. */
export async function checkOut({ member, settings, config, isUntrusted }: PrepareJob): Promise<void> {
  const { gitDir, repository } = member;
  // git-crypt looks for its keys in the git dir of the worktree that it runs in.
  const keys = join(repository.commonDir, 'git-crypt');
  if (exists(keys)) copyTree(keys, join(gitDir, 'git-crypt'));
  if (settings.sparsePaths.length > 0)
    await withRegistry(repository.commonDir, () => setSparsePaths(member, settings.sparsePaths));
  // A filter's command may be a script in the checkout, which a pull request can change.
  const filters = isUntrusted ? [...config.keys()].filter((key) => /^filter\.(?!lfs\.|git-crypt[.-])/.test(key)) : [];
  await checkOutHead(member, Object.fromEntries(filters.map((key) => [key, ''])));
}

async function addSubmodules({ member, source, config, isUntrusted, say }: PrepareJob): Promise<void> {
  try {
    const left = isUntrusted
      ? (await submodulesOf(member)).map(({ path }) => path)
      : await populateSubmodules(member, source?.path, config);
    if (left.length === 0) return;
    const why = isUntrusted ? 'a pull request chooses where they come from' : 'the main checkout does not use them';
    say(`Left submodules empty, as ${why}: ${left.join(', ')}. To fill them: git submodule update --init --recursive`);
  } catch (error) {
    const hint = 'Make its remote reachable, or leave it out with `git submodule deinit` in the main checkout.';
    throw new Refusal(`a submodule could not be checked out: ${causeOf(error)}`, hint);
  }
}
