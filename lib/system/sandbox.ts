// The sandboxes in which agents run their shell commands, and so ours too. Hooks run outside them.

const SANDBOXES = [
  {
    variables: ['SANDBOX_RUNTIME'],
    // The sandbox protects .git/worktrees even where `allowWrite` names it.
    remedy:
      'Claude Code\'s sandbox forbids that write. Run the command outside it, or name it in the setting sandbox.excludedCommands, as in "treekeep create *", and run it by that name, alone on its line.',
  },
  {
    variables: ['CODEX_SANDBOX', 'CODEX_SANDBOX_NETWORK_DISABLED'],
    remedy:
      "Codex's sandbox forbids that write. Run the command outside it, or put the folder in the setting sandbox_workspace_write.writable_roots.",
  },
];

/** On Linux a sandbox mounts folders read-only, each by itself. On macOS it denies the call. */
const DENIED = /\b(EROFS|EPERM|EXDEV)\b|Read-only file system|Operation not permitted|resource busy/;

export const sandboxAround = () => SANDBOXES.find(({ variables }) => variables.some((name) => process.env[name]));

/** What resolves a failure, if the sandbox around this process is its cause. */
export function sandboxRemedy(cause: string): string | undefined {
  const remedy = DENIED.test(cause) ? sandboxAround()?.remedy : undefined;
  return remedy && !cause.includes(remedy) ? remedy : undefined;
}
