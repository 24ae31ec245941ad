// Plays a workspace's whole life through the very commands that are registered, in a scratch home and repository.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HookName, Payload } from '../agents/adapter';
import { COMMON_PROTOCOL } from '../agents/protocol';
import { adapterNamed } from '../agents/registry';
import { lockReason, removeLock } from '../git/admin';
import { makeScratchRepository } from '../git/checkout';
import { cleanEnvironment } from '../git/run';
import { removeFile } from '../system/erase';
import { Refusal } from '../system/errors';
import { exists } from '../system/files';
import { slashed } from '../system/paths';
import { type AgentCommand, runAsAgent } from '../system/shell-line';
import { shellQuote } from '../system/text';

/** The hooks of one settings file, or of the plugin. */
export interface HookSet {
  /** The name of the agent that they are registered with. */
  agent: string;
  commands: Partial<Record<HookName, AgentCommand>>;
  /** The shell line that starts the `treekeep` that came with them. */
  treekeep: string;
  env?: NodeJS.ProcessEnv;
}

/** The name of a check, and a function that plays it and says what it saw. The function fails by throwing. */
type HookCheck = [name: string, play: () => Promise<string>];

/** An untracked file and an ignored one. */
const WORK = ['notes.txt', '.env'];

export function expectWorking(condition: unknown, cause: string): void {
  if (!condition) throw new Refusal(cause, 'Run `treekeep install` again.');
}

/** Yields a check for each hook that is registered, in the order of a session. Each relies on those before it. */
export async function* tryHooks(home: string, { agent, commands, treekeep, env }: HookSet): AsyncGenerator<HookCheck> {
  const repo = join(home, 'repo');
  const worktree = join(repo, '.claude', 'worktrees', 'doctor');
  const { samples } = adapterNamed(agent)?.hooks ?? COMMON_PROTOCOL;
  const dropped = Object.keys(process.env).filter((name) => /^(CLAUDE|GIT_|XDG_|TREEKEEP_)/.test(name));
  // A variable that is undefined is not passed on.
  const own = { ...Object.fromEntries(dropped.map((name) => [name, undefined])), ...env };
  Object.assign(own, { HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: '1', CLAUDE_PID: String(process.pid) });

  /** Runs a command, which must succeed, and gives its output. */
  async function play(command: AgentCommand, cwd = repo, payload?: Payload): Promise<string> {
    const input = payload && JSON.stringify({ session_id: 'doctor', cwd, ...payload });
    const env = { ...cleanEnvironment(), ...own, CLAUDE_PROJECT_DIR: cwd };
    const { code, stdout, stderr } = await runAsAgent(command, { cwd, env, input, timeoutMs: 60_000 });
    expectWorking(code === 0, `exit ${code}: ${stderr.trim().slice(0, 500)}`);
    return stdout.toString().trim();
  }
  const playTreekeep = (args: string) => play({ command: `${treekeep} ${args}` });
  const deleteWork = () => WORK.map((name) => removeFile(worktree, join(worktree, name)));
  const hasWork = () => WORK.every((name) => exists(join(worktree, name)));
  function* check(hook: HookName, action: (command: AgentCommand) => Promise<string>): Generator<HookCheck> {
    const command = commands[hook];
    if (command) yield [hook, () => action(command)];
  }

  mkdirSync(repo);
  writeFileSync(join(repo, '.gitignore'), '.env\n');
  await makeScratchRepository(repo, own);
  if (!commands.create) await playTreekeep('create doctor');
  yield* check('create', async (command) => {
    const printed = await play(command, repo, { hook_event_name: 'WorktreeCreate', name: 'doctor' });
    expectWorking(printed === worktree && exists(worktree), `it printed "${printed}" and not a new worktree`);
    return 'made a worktree';
  });
  for (const name of WORK) writeFileSync(join(worktree, name), 'work\n');
  yield* check('pin-worktree', async (command) => {
    const gitDir = join(repo, '.git', 'worktrees', 'doctor');
    removeLock(gitDir);
    const printed = await play(command, worktree, samples.start);
    expectWorking(lockReason(gitDir)?.startsWith('treekeep'), `no pin was set ${printed}`);
    return 'pinned the worktree';
  });
  yield* check('approve-enter', async (command) => {
    const call = { hook_event_name: 'PermissionRequest', tool_name: 'EnterWorktree', tool_input: { path: worktree } };
    expectWorking((await play(command, repo, call)).includes('"allow"'), 'entering was not allowed');
    return 'allowed entering it';
  });
  yield* check('guard', async (command) => {
    const answer = await play(command, worktree, samples.shellCall(`touch ${shellQuote(slashed(repo))}/outside`));
    expectWorking(samples.isDenial(answer), 'a write into the main checkout was not denied');
    return 'denied a write into the main checkout';
  });
  yield* check('checkpoint', async (command) => {
    await play(command, worktree, samples.start);
    deleteWork();
    await playTreekeep('undo doctor');
    expectWorking(hasWork(), 'undo did not bring the files back');
    return 'saved two files, which undo brought back';
  });
  yield* check('remove', async (command) => {
    await play(command, worktree, { hook_event_name: 'WorktreeRemove', worktree_path: worktree });
    expectWorking(!exists(worktree), 'the folder is still there');
    await playTreekeep('restore doctor');
    expectWorking(hasWork(), 'restore did not bring the files back');
    return 'moved it to the trash, and restore brought both files back';
  });
  yield* check('prune', async ({ command, args }) => {
    // The hooks have recorded this process as a holder, which would keep prune away.
    await playTreekeep('unpin doctor --force');
    deleteWork();
    // With `--daily` it would detach, and we would not see the result.
    const atOnce = (word: string) => word.replace(/--daily(?=;|$)/, '--older-than=0');
    await play({ command: atOnce(command), args: args?.map(atOnce) });
    expectWorking(!exists(worktree), 'it left a finished worktree');
    return 'took it once it was finished';
  });
}
