import { agentFiles } from '../agents/registry';
import { occupiedBranch } from '../git/head';
import { UsageError } from '../system/errors';
import { workspaceAt } from '../workspace/core/locate';
import { projectAt, settingsOf } from '../workspace/core/project';
import { createdLines, createWorkspace } from '../workspace/create';
import { nameAsTyped } from '../workspace/create/validate';
import type { AgentProcess } from '../workspace/hold/holders';
import type { Command, Invocation } from './command';
import { progress } from './progress';

export const CREATE_FLAGS = {
  new: { summary: 'Fail if NAME exists' },
  base: { value: 'REF', summary: 'Start a new branch here: a ref, "head" or "fresh"' },
  carry: { summary: 'Move the uncommitted work here into the new workspace' },
  setup: { summary: 'Run prepare and set-up again, or in a pull request' },
  'no-setup': { summary: 'Run neither prepare nor set-up' },
};

/** Makes or reopens the workspace that the command line names, and says what it did. */
export async function createFor(call: Invocation, agent?: AgentProcess) {
  if (call.has('setup') && call.has('no-setup')) throw new UsageError('--setup and --no-setup exclude each other');
  const named = nameAsTyped(call.operands[0]);
  const from = workspaceAt(call.cwd);
  const project = projectAt(call.cwd, from);
  const settings = settingsOf(project, call.status);
  const shown = progress(`Creating ${named.name}`);
  const created = await createWorkspace(project, {
    ...named,
    from,
    say: call.status,
    settings,
    agent,
    agentFiles: agentFiles(),
    base: call.value('base'),
    carry: call.has('carry'),
    setup: call.has('setup'),
    skipSetup: call.has('no-setup'),
    onlyNew: named.onlyNew || call.has('new'),
  }).finally(shown.done);
  for (const line of createdLines(created)) call.status(line);
  return { ...created, settings };
}

/**
 * Without NAME, treekeep invents one. `--new` counts a workspace, a saved tip, and a branch here or on a remote. After
 * `--no-setup` the workspace gets no teardown either, until you use `--setup`.
 *
 * If the name's newest entry or remnant is on its branch, and that is unmerged and has not moved, it is restored and set up
 * again. That does not happen with `--new`, `--base` or `--carry`.
 *
 * JSON: `path`, `name`, `branch`, `members` (paths), and `action`: `created`, `existing`, or `restored` from the trash
 * or a saved tip.
 */
export const createCommand: Command = {
  name: 'create',
  summary: 'Make or reopen a pinned workspace, and print its path',
  operands: '[NAME]',
  flags: CREATE_FLAGS,
  reports: true,
  async run(call) {
    const { workspace, action } = await createFor(call);
    const { path, name, members } = workspace;
    const branch = (members[0] && (await occupiedBranch(members[0]))) ?? null;
    call.report({ path, name, branch, action, members: members.map((member) => member.path) }, () => [path]);
  },
};
