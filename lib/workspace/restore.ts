// Brings an entry or remnant back: chooses a free name, and then moves the entry out or rebuilds the remnant.
import { join, relative } from 'node:path';
import { adminRoot } from '../git/admin';
import { requireOwnRefStore } from '../git/head';
import { requireGit } from '../git/run';
import { log } from '../state/log';
import { databaseOf } from '../system/databases';
import { eraseTree, requireNoLink } from '../system/erase';
import { Refusal } from '../system/errors';
import { exists, requireSandboxAllows, statOf, syncPath } from '../system/files';
import { realPath, samePath } from '../system/paths';
import { plural, someOf } from '../system/text';
import { bytesOf, child, childrenOf, copyTree, foldersUnder, syncTree } from '../system/tree';
import { historyOfEntry } from './checkpoint/histories';
import { recordAbsence } from './checkpoint/take';
import { suffixOf } from './core/branches';
import { workspaceAt, workspacesOf } from './core/locate';
import { isNamed, type Member, ownDir, type Project, type Say } from './core/model';
import { build } from './create/build';
import type { CreateOptions, MemberPlan } from './create/options';
import { planAgain } from './create/plan';
import { trimmed } from './inspect/files';
import { noteRestored } from './inspect/sort';
import type { PrepareOptions } from './prepare/job';
import { remindOfSetup, setupCommand } from './prepare/setup';
import { lockAndRecover } from './recover/recover';
import { eraseRemnant } from './trash/empty';
import { type Entry, storedParts, withEntry } from './trash/entry';
import { clearWayFor, isLost, type Restored, restoreAt, returnedParts } from './trash/restore';

/**
 * Claude Code's sandbox renames each link that appears under `.git` during a session, and so those of a new trash entry.
 * A sandboxed command can write there too, so only the user may give them their names back.
 */
function renamedLinks(root: string): string[] {
  return [...foldersUnder(root)].flatMap(({ path, names = [] }) =>
    names
      .filter((name) => name.includes('.claude-sandbox-quarantine-'))
      .map((name) => relative(root, join(path, Buffer.from(name, 'latin1').toString()))),
  );
}

/** `hasLoss`: its folder was missing, so its uncommitted files are not in the entry, but a checkpoint has some. */
export async function restoreAny(project: Project, { id, parts }: Entry, options: PrepareOptions) {
  const history = parts[0]?.hasTree ? undefined : historyOfEntry(project, id);
  const absence = history && (await recordAbsence(history, { settings: options.settings }));
  const restored = await restoreEntry(project, id, options.say, options);
  const renamed = renamedLinks(restored.path);
  const warning = `Claude Code's sandbox renamed ${plural(renamed.length, 'link')} in the trash (${someOf(renamed)}).`;
  const remedy = 'Check and rename your own, `git restore` tracked ones, and install dependencies again.';
  if (renamed.length > 0) options.say(`${warning} ${remedy}`);
  return { ...restored, hasLoss: !!absence?.state.gone && absence.step.lost.length > 0 };
}

/** Restores at the old path if that and its branches are free, else as `NAME-restored`. A remnant needs `options`. */
export function restoreEntry(project: Project, id: string, say: Say, options?: PrepareOptions): Promise<Restored> {
  return withEntry(project, id, async (entry) => {
    if (!entry || (entry.remnant && !options))
      throw new Refusal(`${id} is no longer in the trash`, 'See `treekeep trash`.');
    return underFreeName(project, entry, say, async (name, path, isTaken) => {
      // A missing folder that has come back is reconnected even if its name is taken, or it would share an admin dir.
      const isBack = returnedParts(project, entry).length > 0;
      if (!isBack && (isTaken || !(await clearWayFor(project, entry, path)))) return undefined;
      if (entry.remnant && options) return rebuildRemnant(project, entry, realPath(path), { ...options, name });
      for (const { part, tree } of storedParts(project, entry).filter(isLost))
        say(`${part.place} is not restored: its repository was deleted or moved, and with it ${tree}.`);
      const restored = await restoreAt(project, entry, name, path);
      const workspace = workspaceAt(path);
      if (workspace && !options?.isBack) remindOfSetup(workspace, say);
      return restored;
    });
  });
}

type Attempt<T> = (name: string, path: string, isTaken: boolean) => Promise<T | undefined>;

/** Tries the entry's own name, then `NAME-restored` and so on, each under its mutex. */
export async function underFreeName<T>(project: Project, old: Pick<Entry, 'name' | 'path'>, say: Say, act: Attempt<T>) {
  await requireGit();
  if (project.repository) requireOwnRefStore(project.repository);
  requireSandboxAllows([old.path, ...(project.repository ? [adminRoot(project.repository)] : [])]);
  for (let attempt = 0; ; attempt++) {
    const [name, path] = [old.name + suffixOf(attempt), old.path + suffixOf(attempt)];
    const isTaken = () => workspacesOf(project).some((other) => other.record && isNamed(other, name));
    const restored = await lockAndRecover(project, name, say, () => act(name, path, isTaken()));
    if (restored) return restored;
  }
}

/** Copies the leftovers into a new checkout. They replace what is in their way, since git has all of that. */
function putOver(from: string, to: string): void {
  for (const name of childrenOf(bytesOf(from))) {
    const [source, target] = [child(bytesOf(from), name), child(bytesOf(to), name)];
    if (statOf(source)?.isDirectory() && statOf(target)?.isDirectory()) putOver(source.toString(), target.toString());
    else {
      eraseTree(to, join(to, name.toString()));
      copyTree(source, target, { link: true });
      syncTree(target);
    }
  }
  syncPath(to);
}

/** Makes a new checkout of the remnant's commit, and puts the leftovers back. The remnant is deleted only after that. */
async function rebuildRemnant(project: Project, remnant: Entry, path: string, options: CreateOptions) {
  const { name, say, settings } = options;
  const parts = storedParts(project, remnant);
  const plans: MemberPlan[] = [];
  const branches: Restored['branches'] = [];
  for (const { part, repository, home, tree } of parts) {
    if (!repository || !exists(repository.commonDir)) continue;
    requireNoLink(home, tree);
    const plan = await planAgain(project, repository, part, options);
    plans.push(plan);
    if (part.branch) branches.push({ place: part.place, name: plan.origin.branch, was: part.branch });
  }
  const unfilled = new Set(parts.filter(({ part }) => part.findings.length > 0));
  const fill = (member: Member) => {
    const own = parts.find(({ part }) => samePath(join(path, part.place), member.path));
    if (own && exists(own.tree)) {
      putOver(own.tree, member.path);
      noteRestored(ownDir(member.gitDir), member.path, own.part.findings);
      unfilled.delete(own);
    }
    return own?.part.units ?? own?.part.findings.map(({ detail }) => databaseOf(trimmed(detail)));
  };
  await build({ project, path, plans }, { ...options, fill, skipSetup: true });
  for (const { part, tree } of unfilled)
    say(`The leftovers of ${part.place || name} are not back, so the remnant stays: ${tree} was deleted or moved.`);
  if (parts.some(({ part }) => part.findings.length > 0 && !part.units))
    say('An earlier release deleted what equalled the main checkout. Check any database or data folder.');
  if (unfilled.size === 0) eraseRemnant(project, remnant.id);
  log('restore', path, `restored the remnant ${remnant.id}`);
  const setUp = settings.prepare.length + settings.setup.length > 0 ? ` To set it up: ${setupCommand({ name })}` : '';
  if (!options.isBack) say(`It was a remnant: its leftovers are back, but not its caches.${setUp}`);
  return { name, path, branches };
}
