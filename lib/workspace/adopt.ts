// Makes a worktree of another tool or a person managed. It gets a workspace's record and nothing else: without a
// member's record its branch is not ours, and without one of set-up it gets no teardown.
import { basename, dirname, join } from 'node:path';
import { isValidBranchName } from '../git/refs';
import { log } from '../state/log';
import { writeRecord } from '../state/records';
import { Refusal } from '../system/errors';
import { statOf } from '../system/files';
import { withRegistry } from './core/intent';
import { isMissing, reload, workspacesOf } from './core/locate';
import { flat, isManaged, type Member, type Say, type Workspace, workspaceFile } from './core/model';
import { noteProject } from './core/project';
import { noteSighting } from './core/sightings';
import { lastUse } from './hold/holders';
import { lockAndRecover } from './recover/recover';

/** A managed workspace's name has to be its alone, and fit for the ref of its saved tip. */
function nameFor({ path, project, stateDir }: Workspace, { gitDir }: Member): string {
  const others = workspacesOf(project).filter((other) => other.stateDir !== stateDir);
  const namesOf = (one: Workspace) => [flat(one.name), basename(one.path)];
  // The saved tip of a worktree without a record is named after its admin dir.
  const idsOf = (one: Workspace) => (one.record ? [] : one.members.map((member) => basename(member.gitDir)));
  const taken = new Set(others.flatMap((one) => [...namesOf(one), ...idsOf(one)]).map((name) => name.toLowerCase()));
  const folder = basename(path);
  const plain = folder.replace(/[^\p{L}\p{N}_]+/gu, '-').replace(/^-|-$/g, '') || basename(gitDir).replace(/\W/g, '_');
  // Codex names every worktree after the repository, and tells them apart by the folder around.
  const preferred = [folder, isValidBranchName(folder) ? `${basename(dirname(path))}-${folder}` : plain];
  for (let attempt = 2; ; ) {
    const name = preferred.shift() ?? `${plain}-${attempt++}`;
    if (isValidBranchName(name) && !taken.has(name.toLowerCase())) return name;
  }
}

async function adoptLocked(found: Workspace): Promise<string | Refusal> {
  const workspace = reload(found);
  const member = workspace?.members[0];
  if (workspace && isManaged(workspace)) return new Refusal('it is managed already');
  if (workspace?.problem) return new Refusal(workspace.problem);
  const hint = 'If you are done with it, use `treekeep remove`.';
  if (!member || isMissing(workspace)) return new Refusal('its folder is missing', hint);
  if (member.record?.top) return new Refusal('it was part of a workspace that is gone', hint);
  // `createdAt` counts as a use, so it must not be later than the last one. Git writes `commondir` once, when it
  // makes the worktree.
  const madeAt = Math.min(await lastUse(workspace), statOf(join(member.gitDir, 'commondir'))?.mtimeMs ?? Infinity);
  const name = nameFor(workspace, member);
  const record = { name, createdAt: new Date(madeAt).toISOString(), inner: [] };
  writeRecord(workspaceFile(workspace.stateDir), record, { sync: true });
  noteSighting(workspace);
  log('adopt', workspace.path, `adopted as ${name}`);
  return name;
}

/** Returns the name that the workspace has now, or why it was not adopted. */
export async function adoptWorkspace(found: Workspace, say: Say): Promise<string | Refusal> {
  const { project, name } = found;
  noteProject(project);
  if (isManaged(found) || !project.repository) return new Refusal('it is managed already');
  const { commonDir } = project.repository;
  // The second mutex keeps two adoptions from choosing one name.
  return lockAndRecover(project, name, say, () => withRegistry(commonDir, () => adoptLocked(found)));
}
