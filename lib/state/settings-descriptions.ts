// What each setting means, by its dotted key. It stands apart from the table because no hook needs it.
// The JSON Schema has the strings. docs/reference/settings.md also has the doc comments, which are Markdown.
export const DESCRIPTIONS: Record<string, string> = {
  /**
   * It must contain `{name}` or `{branch}`, and may use `{root}`, `{parent}` (the folder above that), `{repo}` (its
   * name) and a leading `~`. Needs trust if it leads out of the project, or continues below the name.
   */
  dir: 'Where a workspace goes. By default {root}/.claude/worktrees/{name}, in Pi {root}/.pi/worktrees/{name}.',
  branchPrefix: 'Put before the name of a new branch.',
  baseRef: 'Where a new branch starts: "fresh" (the remote\'s default branch), "head" or a ref.',
  /** Needs trust to turn it back on. */
  fetchRemote: 'Fetch before branching.',
  /** This holds for the default branch and `baseRef`. `--base fresh` always fetches. */
  fetchAfterMinutes: 'How old the last fetch, or failed attempt, may be before a creation fetches.',
  fetchTimeoutMs: 'The deadline for each connection to the remote.',
  include: 'Patterns of ignored files to copy in, when there is no .worktreeinclude.',
  /** Needs trust if a path leads out of the project. */
  symlinkDirectories: 'Folders of the main checkout to link into a new worktree.',
  sparsePaths: 'Check out only these folders. Git then turns on extensions.worktreeConfig in the repository.',
  /** Needs trust if it has other commands than yours. */
  prepare: 'Shell commands that depend only on the commit, such as an install. They may run ahead of time, in a spare.',
  /** They are spelled as in `.gitignore`. Needs trust if it has other patterns than yours. */
  prepareInputs: 'Patterns of the tracked files that prepare depends on. By default, every file.',
  /** Needs trust if it has other commands than yours. */
  setup: 'Shell commands to run in a new worktree.',
  /** Needs trust if it has other commands than yours, or drops yours. */
  teardown: 'Shell commands to run before a worktree is removed.',
  /** Claude Code stops a hook after 600 s. */
  setupTimeoutMs: 'The deadline for prepare and set-up together, and for teardown.',
  /** Needs trust if it removes more than yours; the order is `keep`, `ask`, `remove`. */
  onExit: 'What becomes of a workspace when its session leaves.',
  /** Needs trust to go from `all` to `managed`. */
  pin: 'Which worktrees a session pins.',
  /** Needs trust if it is lower than yours. */
  pruneAfterDays: 'How long a finished workspace lies unused before prune takes it, and how long a spare waits.',
  /** Needs trust if it is lower than yours. */
  trashDays: 'How long the trash keeps an entry without work whole.',
  /**
   * Give a size such as `"500MB"` or `"1.5GiB"`, or `"0"` or `"none"`. A GB is 1,000 MB. Needs trust if it is lower
   * than yours.
   */
  diskLimit: 'The most that caches in the trash and in idle workspaces may take together.',
  /** Needs trust if it adds a pattern without `!`. */
  caches: 'Patterns of more ignored files that a tool makes again; "!pattern" protects from deletion.',
  /** Needs trust if it differs from yours. */
  checkpoints: 'Where uncommitted files are saved for undo: in every checkout, only in worktrees, or nowhere.',
  /** Needs trust if it is lower than yours. */
  checkpointDays: 'How long a checkpoint stays once there is a newer one.',
  /** Needs trust if it adds an item. */
  'approve.dirs': 'Paths, besides dir, at which a session may enter a worktree without asking.',
  /** Needs trust if it adds an item. */
  'approve.roots': 'Folders whose repositories are approved from any launch folder.',
  'repos.exclude': 'Repositories to leave out of a workspace of several.',
  /** Needs trust if a path leads out of the project. */
  'repos.extra': 'Repositories more than one level down to take in.',
  'repos.limit': 'The most repositories that one workspace takes.',
  /**
   * A path inside the folder keeps its place, and one from outside appears under its base name. A repository that is
   * named here is shared, and gets no worktree. Needs trust if a path leads out of the project.
   */
  link: 'More files and folders to link in at the root of a workspace of several repositories.',
  /** Needs trust to turn it off. */
  'guard.enabled': 'The guard as a whole.',
  /** Needs trust to turn it off. */
  'guard.blockFileEscapes': 'Deny writes into another checkout of the repository.',
  /** Needs trust to turn it off. */
  'guard.blockGitRedirects': 'Deny git commands that change another checkout.',
  /** Needs trust to turn it off. */
  'guard.blockSymlinkEscapes': 'Deny writes that reach another checkout through a symbolic link.',
  /** That covers Read, Grep, Glob, `<`, and a command's operands and folder. Needs trust to turn it off. */
  'guard.blockReadEscapes': 'Deny reads of another checkout too.',
  /**
   * That covers syntax errors, and a command name or written path that is only known at run time. Needs trust to turn
   * it off.
   */
  'guard.blockUnparsableCommands': 'Deny shell commands that the guard cannot read.',
  /** Needs trust to turn it off. */
  'guard.blockPowershell': 'Deny PowerShell, which the guard cannot read. On by default in Pi only.',
  /** Temp folders and `guard.allow` stay open. Needs trust to turn it off. */
  'guard.confine': 'Deny every write and cd outside the workspace. On by default in Pi only.',
  /** Each may start with `~` or be relative to the project. Needs trust if it adds an item. */
  'guard.allow': 'Folders outside the workspace that may be written.',
  /** Needs trust if it adds an item. */
  skipOverrides: "Pi's tools that are not redirected into the worktree.",
};
