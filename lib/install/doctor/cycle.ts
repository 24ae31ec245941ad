// A workspace's whole life, played through the very commands that are registered, in a home and repository of its own.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HookName, HookProtocol, Payload } from '../../agents/adapter';
import { COMMON_PROTOCOL } from '../../agents/protocol';
import { adapterNamed } from '../../agents/registry';
import { linkedWorktrees, removeLock } from '../../git/admin';
import { lockReasonsByGit, makeScratchRepository } from '../../git/checkout';
import { repositoryOf } from '../../git/discover';
import { cleanEnvironment } from '../../git/run';
import { removeFile } from '../../system/erase';
import { Refusal } from '../../system/errors';
import { exists, readText } from '../../system/files';
import { realPath, slashed } from '../../system/paths';
import { SYSTEM } from '../../system/platform';
import { withScratch } from '../../system/scratch';
import { run } from '../../system/spawn';
import { shellQuote } from '../../system/text';
import { type CheckResult, runCheck } from './check';

export interface Subject {
  /** The name of the agent that they are registered with. */
  agent: string;
  /** The shell line of each hook that is registered. */
  commands: Partial<Record<HookName, string>>;
  /** The shell words that start the `treekeep` that came with them. */
  treekeep: string;
  env?: NodeJS.ProcessEnv;
}

interface Stage {
  repo: string;
  worktree: string;
  treekeep: string;
  samples: HookProtocol['samples'];
  /** What keeps a program in the scratch home. */
  env: NodeJS.ProcessEnv;
  /** Runs a shell line, which must succeed, and gives its output. */
  sh(line: string, cwd?: string, input?: string): Promise<string>;
  fire(line: string, cwd: string, payload: Payload): Promise<string>;
}

const WORK = { 'notes.txt': 'untracked\n', '.env': 'ignored\n' };

function expect(condition: unknown, cause: string): void {
  if (!condition) throw new Refusal(cause, 'Run `treekeep install` again.');
}

function expectWork(worktree: string): void {
  const isThere = Object.entries(WORK).every(([name, text]) => readText(join(worktree, name)) === text);
  expect(isThere, 'files are missing');
}

/** In the order of a session. Each returns what it has seen. */
const STEPS: Record<HookName | 'restore', (line: string, stage: Stage) => Promise<string>> = {
  async create(line, { fire, repo, worktree }) {
    const printed = await fire(line, repo, { hook_event_name: 'WorktreeCreate', name: 'doctor' });
    expect(printed === worktree && exists(join(worktree, '.git')), `it printed "${printed}" and not a new worktree`);
    return 'made a worktree';
  },
  async 'pin-worktree'(line, { fire, repo, worktree, samples, env }) {
    for (const { gitDir } of linkedWorktrees(repositoryOf(join(repo, '.git')))) removeLock(gitDir);
    const printed = await fire(line, worktree, samples.start);
    const isPinned = (await lockReasonsByGit({ path: repo }, env)).some((reason) => reason.startsWith('treekeep'));
    expect(isPinned, `no pin was set ${printed}`);
    return 'pinned the worktree';
  },
  async 'approve-enter'(line, { fire, repo, worktree }) {
    const call = { hook_event_name: 'PermissionRequest', tool_name: 'EnterWorktree', tool_input: { path: worktree } };
    expect((await fire(line, repo, call)).includes('"allow"'), 'entering was not allowed');
    return 'allowed entering it';
  },
  async guard(line, { fire, repo, worktree, samples }) {
    const call = samples.shellCall(`touch ${shellQuote(slashed(repo))}/outside`);
    expect(samples.isDenial(await fire(line, worktree, call)), 'a write into the main checkout was not denied');
    return 'denied a write into the main checkout';
  },
  async checkpoint(line, { fire, sh, worktree, samples, treekeep }) {
    await fire(line, worktree, samples.start);
    for (const name of Object.keys(WORK)) removeFile(worktree, join(worktree, name));
    await sh(`${treekeep} undo doctor`);
    expectWork(worktree);
    return 'saved two files, which undo brought back';
  },
  async remove(line, { fire, worktree }) {
    await fire(line, worktree, { hook_event_name: 'WorktreeRemove', worktree_path: worktree });
    expect(!exists(worktree), 'the folder is still there');
    return 'moved it to the trash, with an untracked and an ignored file';
  },
  async restore(line, { sh, worktree }) {
    await sh(line);
    expectWork(worktree);
    return 'brought both files back';
  },
  async prune(line, { sh, worktree }) {
    // The daily form would detach, and tell nothing.
    const prune = () => sh(line.replace(/ --daily$/, ' --older-than 0'));
    await prune();
    expect(exists(join(worktree, '.env')), 'it took a worktree that holds work');
    for (const name of Object.keys(WORK)) removeFile(worktree, join(worktree, name));
    await prune();
    expect(!exists(worktree), 'it left a finished worktree');
    return 'kept it while it held work, and took it once it was clear';
  },
};

async function stageIn(home: string, { agent, treekeep, env: more }: Subject): Promise<Stage> {
  const repo = join(home, 'repo');
  const dropped = Object.keys(process.env).filter((name) => /^(CLAUDE|GIT_|XDG_|TREEKEEP_)/.test(name));
  // A variable that is undefined is not passed on.
  const own = { ...Object.fromEntries(dropped.map((name) => [name, undefined])), ...more };
  Object.assign(own, { HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: '1', CLAUDE_PID: String(process.pid) });
  const sh = async (line: string, cwd = repo, input?: string) => {
    const env = { ...cleanEnvironment(), ...own, CLAUDE_PROJECT_DIR: cwd };
    const { code, stdout, stderr } = await run(SYSTEM.shell, ['-c', line], { cwd, env, input, timeoutMs: 60_000 });
    expect(code === 0, `exit ${code}: ${stderr.trim().slice(0, 500)}`);
    return stdout.toString().trim();
  };
  mkdirSync(repo);
  writeFileSync(join(repo, '.gitignore'), '.env\n');
  await makeScratchRepository(repo, own);
  return {
    repo,
    worktree: join(repo, '.claude', 'worktrees', 'doctor'),
    treekeep,
    env: own,
    sh,
    samples: (adapterNamed(agent)?.hooks ?? COMMON_PROTOCOL).samples,
    fire: (line, cwd, payload) => sh(line, cwd, JSON.stringify({ session_id: 'doctor', cwd, ...payload })),
  };
}

/** Tells each step as it ends, and stops at the first that fails. */
export function playCycle(subject: Subject, tell: (finding: CheckResult) => void): Promise<void> {
  const { commands, treekeep } = subject;
  return withScratch(async (home) => {
    const stage = await stageIn(realPath(home), subject);
    const passes = async (name: keyof typeof STEPS, line: string | undefined) =>
      !line || (await runCheck(name, () => STEPS[name](line, stage), tell));

    // Prune takes only what is managed, so a stand-in for the create hook has to be ours.
    if (!commands.create) await stage.sh(`${treekeep} create doctor`);
    if (!(await passes('create', commands.create))) return;
    for (const [file, text] of Object.entries(WORK)) writeFileSync(join(stage.worktree, file), text);
    const lines = { ...commands, restore: commands.remove && `${treekeep} restore doctor` };
    for (const name of ['pin-worktree', 'approve-enter', 'guard', 'checkpoint', 'remove', 'restore'] as const) {
      if (!(await passes(name, lines[name]))) return;
    }
    // The session is over, whichever hooks it had: this process must not go on holding the worktree.
    if (commands.prune) await stage.sh(`${treekeep} unpin doctor --force`);
    await passes('prune', commands.prune);
  });
}
