// The flags with which Codex starts in a workspace and can commit from its sandbox.
import { join, resolve } from 'node:path';
import { exists } from '../../system/files';
import { run } from '../../system/spawn';

import { isFolder, type Member, type Workspace } from '../../workspace/core/model';

const TAKES_VALUE = new Set([
  ...['-c', '-i', '-m', '-p', '-s', '-C', '-a', '--config', '--enable', '--disable', '--remote', '--env', '--image'],
  ...['--remote-auth-token-env', '--model', '--local-provider', '--profile', '--sandbox', '--cd', '--add-dir'],
  '--ask-for-approval',
]);

const NO_DAEMON = '--no-daemon';

/** What a commit writes in the common git dir. The whole of it would open the config and the hooks to the agent. */
const SHARED = ['objects', 'refs', 'logs', 'reftable', 'lfs', 'rr-cache'];

const writableFor = ({ gitDir, repository }: Member) => [
  gitDir,
  ...SHARED.map((name) => join(repository.commonDir, name)).filter(exists),
];

/** The sandbox that the command line asks for, if any. */
function chosenSandbox(words: string[]): string | undefined {
  for (const [index, word] of words.entries()) {
    if (word === '--dangerously-bypass-approvals-and-sandbox' || word === '--yolo') return 'danger-full-access';
    if (word === '--approve-for-me') return 'workspace-write';
    if (word === '-s' || word === '--sandbox') return words[index + 1];
    const given = /^(?:-s=?|--sandbox=|(?:-c|--config=)?sandbox_mode\s*=\s*["']?)([a-z-]+)["']?$/.exec(word)?.[1];
    if (given) return given;
  }
  return undefined;
}

/** It shows whether this version has the flag, and which words are subcommands. */
async function helpOf(program: string): Promise<string | undefined> {
  const answer = await run(program, ['--help'], { timeoutMs: 10_000 }).catch(() => undefined);
  return answer?.code === 0 ? answer.stdout.toString() : undefined;
}

/**
 * A session in Codex's shared daemon outlives its terminal, and gets the variables of whoever started the daemon: another
 * workspace's ports. Only a session in a terminal goes there.
 */
async function avoidsDaemon(program: string, words: string[], first = ''): Promise<boolean> {
  const { isatty } = require('node:tty') as typeof import('node:tty');
  if (!isatty(0) || words.some((word) => /^--(no-daemon|remote)(=|$)/.test(word))) return false;
  const help = (await helpOf(program)) ?? '';
  const isOtherCommand = !/^(|resume|fork)$/.test(first) && help.split(/^Arguments:/m)[0]?.includes(`\n  ${first} `);
  return help.includes(NO_DAEMON) && !isOtherCommand;
}

/** The arguments to run Codex with, and the lines that tell the user what was added. */
export async function codexLaunch(workspace: Workspace, [program = '', ...given]: string[]) {
  const words = given.includes('--') ? given.slice(0, given.indexOf('--')) : given;
  const first = words.findIndex((word, at) => !word.startsWith('-') && !TAKES_VALUE.has(words[at - 1] ?? ''));
  const isExec = words[first] === 'exec' || words[first] === 'e';
  const sandbox = chosenSandbox(words);
  const writable = (sandbox ?? 'workspace-write') === 'workspace-write' ? workspace.members.flatMap(writableFor) : [];
  const flags = [
    ...(isExec && isFolder(workspace) && !words.includes('--skip-git-repo-check') ? ['--skip-git-repo-check'] : []),
    ...(sandbox ? [] : ['--sandbox', 'workspace-write']),
    ...(!isExec &&
    (await avoidsDaemon(/[/\\]/.test(program) ? resolve(workspace.path, program) : program, words, words[first]))
      ? [NO_DAEMON]
      : []),
  ];
  // Right after the subcommand: `exec resume` takes them only before `resume`.
  const at = isExec || words[first] === 'resume' || words[first] === 'fork' ? first + 1 : 0;
  const notes = [
    ...(flags.length > 0 ? [`Added for Codex: ${flags.join(' ')}`] : []),
    ...(writable.length > 0 ? writableNote(workspace) : []),
  ];
  return { args: given.toSpliced(at, 0, ...flags, ...writable.flatMap((dir) => ['--add-dir', dir])), notes };
}

function writableNote({ members }: Workspace): string[] {
  return [
    'So that Codex can commit, --add-dir makes these writable, and with them every branch of their repository:',
    ...members.map((member) => {
      const { commonDir } = member.repository;
      const names = writableFor(member).map((dir) => dir.slice(commonDir.length + 1));
      return `  ${commonDir}: ${names.join(', ')}`;
    }),
    'The shared git config and hooks stay read-only. Git may complain of packed-refs.lock, and commits all the same.',
    'Rebasing or deleting a branch needs --add-dir on the whole git dir.',
  ];
}
