// Runs the user's prepare, set-up and teardown commands, in each root of a workspace under that root's own settings.
import { join } from 'node:path';
import type { Repository } from '../../git/discover';
import { cleanEnvironment } from '../../git/run';
import { log } from '../../state/log';
import { leaveNotice } from '../../state/notices';
import { readRecord, updateRecord } from '../../state/records';
import { loadSettings, type Settings, untrustedNotice, userSettings } from '../../state/settings';
import { causeOf, hintOf, Refusal } from '../../system/errors';
import { withScratch } from '../../system/scratch';
import { type Checked, each, is, optional, shaped } from '../../system/shape';
import { interruptible, Overdue, run } from '../../system/spawn';
import { writeTo } from '../../system/stdio';
import { lastLine, printable } from '../../system/text';
import { hasFolder } from '../core/identity';
import { isFolder, type Member, ownDir, type Project, projectOf, type Say, type Workspace } from '../core/model';
import { settingsOf } from '../core/project';
import { workspaceVariables } from '../core/variables';
import { prepareEnvironment } from './environment';

/** The top folder of a member, or of a plain folder of them. */
export interface Root {
  /** None for the top of a plain folder. */
  member?: Member;
  path: string;
  /** The main checkout or folder that it was made from. */
  source: string;
  /** Holds its records. */
  dir: string;
}

/** Only a root that has this record gets a teardown. */
const isSetupRecord = shaped({
  /** `PATH` at set-up, for teardown, since cron's own has almost nothing. */
  searchPath: optional(is.string),
  /** Commands have run, whose effects a restore does not bring back. */
  ran: optional(is.boolean),
  /** `prepare` has run, which writes only inside the folder. */
  prepared: optional(is.boolean),
  /** The caches that it made, which the trash and prune may delete. */
  caches: optional(each(is.below)),
});
type SetupRecord = Checked<typeof isSetupRecord>;

const setupFile = ({ dir }: Root) => join(dir, 'setup.json');

export const readSetup = (root: Root) => readRecord(setupFile(root), isSetupRecord);

export const writeSetup = (root: Root, record: SetupRecord): void => updateRecord(setupFile(root), record);

export const notePrepared = (root: Root, caches: { top: string }[]): void =>
  writeSetup(root, { ...readSetup(root), caches: [...new Set(caches.map(({ top }) => top))] });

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

export function commandsAt({ member, source }: Root, kind: Batch['kind'], settings: Settings): string[] {
  // The user's own commands are meant for repositories, and run in each.
  const isUsers = !member && JSON.stringify(settings[kind]) === JSON.stringify(userSettings(source)[kind]);
  return isUsers ? [] : settings[kind];
}

export interface Batch {
  kind: 'prepare' | 'setup' | 'teardown';
  workspace: Workspace;
  /** One deadline holds for all commands of all roots together. */
  startedAt: number;
  timeoutMs: number;
}

const TAIL = 300;
let output = (chunk: Buffer) => writeTo(2, chunk);

/** Sends what the user's commands print to `to`, as it comes, instead of to stderr. */
export function divertOutput(to: (chunk: Buffer) => void): void {
  output = to;
}

/** Prints a line of ours among the output of the user's commands. */
export const announce = (kind: Batch['kind'], text: string): void =>
  output(Buffer.from(`${kind}: ${printable(text)}\n`));

/** Runs shell commands in turn, and throws at the first that fails. */
export async function runCommands(batch: Batch, root: Root, commands: string[], cwd = root.path) {
  const { kind, workspace, timeoutMs } = batch;
  if (commands.length === 0) return;
  const record = readSetup(root);
  writeSetup(root, { ...record, [kind === 'prepare' ? 'prepared' : 'ran']: true });
  const env = {
    ...(kind === 'prepare'
      ? prepareEnvironment(root.path)
      : { ...cleanEnvironment(), ...workspaceVariables(workspace) }),
    ...(kind === 'teardown' && record?.searchPath ? { PATH: record.searchPath } : {}),
    TREEKEEP_PATH: root.path,
    TREEKEEP_SOURCE: root.source,
  };
  const deadline = batch.startedAt + timeoutMs;
  for (const command of commands) {
    // Whoever reads a notice or the log has not seen the output.
    let tail = '';
    const onOutput = (chunk: Buffer) => {
      tail = (tail + chunk.toString()).slice(-TAIL);
      output(chunk);
    };
    announce(kind, command);
    const options = { cwd, env, shell: true, onOutput, timeoutMs: Math.max(deadline - Date.now(), 1) };
    const failure = await run(command, [], options).then(
      ({ code }) => (code === 0 ? undefined : `exited with ${code}`),
      (error) => {
        if (error instanceof Overdue) return `ran past setupTimeoutMs (${timeoutMs})`;
        throw new Refusal(`${kind} was cut short: ${causeOf(error)}`, hintOf(error));
      },
    );
    if (/[^\n]$/.test(tail)) output(Buffer.from('\n'));
    const what = `the ${kind} command \`${command}\` ${failure ?? 'ran'}`;
    log(kind, root.path, what);
    if (!failure) continue;
    const said = lastLine(tail.trim());
    const where = root.path === workspace.path ? '' : ` in ${root.path}`;
    const without = kind === 'teardown' ? '' : ' `treekeep create --no-setup` goes without.';
    throw new Refusal(`${what}${where}${said ? `: ${said}` : ''}`, `Fix it, or change the ${kind} setting.${without}`);
  }
}

// Teardown may run under cron, so what it has to say goes to the next session as a notice.

async function tearDownAt(batch: Batch, root: Root, commands: string[]): Promise<void> {
  if (hasFolder(batch.workspace, root.member)) return runCommands(batch, root, commands);
  // The folder has gone, but a database or container has not. A script may have gone with it, so a failure blocks
  // nothing.
  return withScratch((empty) => runCommands(batch, root, commands, empty)).catch((error) =>
    leaveNotice(batch.workspace.project.store, `${root.path} was missing, and ${causeOf(error)}`),
  );
}

/** Undoes set-up in the reverse order, and says whether any command ran. A failure throws. */
export async function tearDown(workspace: Workspace, roots = rootsOf(workspace)) {
  const planned = roots.filter(readSetup).flatMap((root) => {
    const { settings, skipped } = loadSettings(root.source);
    if (skipped.includes('teardown')) leaveNotice(workspace.project.store, untrustedNotice(root.source, skipped));
    const commands = commandsAt(root, 'teardown', settings);
    return commands.length > 0 ? { root, commands } : [];
  });
  if (planned.length === 0) return false;
  const timeoutMs = loadSettings(workspace.project.root).settings.setupTimeoutMs;
  const batch: Batch = { kind: 'teardown', workspace, startedAt: Date.now(), timeoutMs };
  for (const { root, commands } of planned.reverse()) await interruptible(() => tearDownAt(batch, root, commands));
  return true;
}

/** For a creation that is taken back: what set-up got done outside the folder would stay. A failure stops nothing. */
export async function tearDownBegun(workspace: Workspace): Promise<void> {
  try {
    const begun = rootsOf(workspace).filter((root) => readSetup(root)?.ran);
    await tearDown(workspace, begun);
  } catch (error) {
    leaveNotice(workspace.project.store, `The set-up of ${workspace.path} did not finish, and ${causeOf(error)}`);
  }
}
