// The places of a workspace in which the user's commands run, each under settings of its own.
import { join } from 'node:path';
import type { Repository } from '../../git/discover';
import { readRecord, updateRecord } from '../../state/records';
import { type Settings, userSettings } from '../../state/settings';
import { isBoolean, isString, optional, shaped } from '../../system/shape';
import { isFolder, type Member, ownDir, type Project, projectOf, type Say, type Workspace } from '../core/model';
import { settingsOf } from '../settings';

export interface Root {
  /** None for the top of a plain folder. */
  member?: Member;
  path: string;
  /** What it was made from. */
  source: string;
  /** Holds its records. */
  dir: string;
}

/** Only a root that has one gets a teardown. */
interface SetupRecord {
  /** `PATH` at set-up. Under cron there is hardly one. */
  searchPath?: string;
  /** Commands have run, whose effects a restore does not bring back. */
  ran?: boolean;
}

const isSetupRecord = shaped<SetupRecord>({ searchPath: optional(isString), ran: optional(isBoolean) });

const setupFile = ({ dir }: Root) => join(dir, 'setup.json');
export const readSetup = (root: Root) => readRecord(setupFile(root), isSetupRecord);
export const writeSetup = (root: Root, record: SetupRecord): void => updateRecord(setupFile(root), record);

/** In the order of set-up: outer members first, and the top of a plain folder last. */
export function rootsOf(workspace: Workspace): Root[] {
  const { members, path, project, stateDir } = workspace;
  const roots = members.map((member) => {
    return { member, path: member.path, source: projectOf(member.repository).root, dir: ownDir(member.gitDir) };
  });
  return isFolder(workspace) ? [...roots, { path, source: project.root, dir: stateDir }] : roots;
}

/** `outer` are the project's settings. Of those, only `include` reaches an inner repository, if that has none. */
export function memberSettings(repository: Repository, project: Project, outer: Settings, say: Say): Settings {
  if (repository.commonDir === project.repository?.commonDir) return outer;
  const own = settingsOf(projectOf(repository), say);
  return own.include.length > 0 ? own : { ...own, include: outer.include };
}

export function commandsAt({ member, source }: Root, kind: 'setup' | 'teardown', settings: Settings): string[] {
  // The user's own commands are meant for repositories, and run in each.
  const isUsers = !member && JSON.stringify(settings[kind]) === JSON.stringify(userSettings(source)[kind]);
  return isUsers ? [] : settings[kind];
}
