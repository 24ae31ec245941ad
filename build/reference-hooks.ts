import { HOOKS, type HookName } from '../lib/agents/adapter';
import { ADAPTERS } from '../lib/agents/registry';
import { docComments, quoted, table } from './reference-markdown';

/** A row for each agent that runs the hook. */
function registrationRows(hook: HookName): string[][] {
  return ADAPTERS.flatMap(({ title, hooks }) => {
    const registered = hooks?.table[hook];
    if (!registered) return [];
    const events = registered.on.map(({ event, matcher }) => (matcher ? `${event} (${quoted(matcher)})` : event));
    return [[title, quoted(`${hook} ${registered.args ?? ''}`.trim()), events.join(', ')]];
  });
}

function section(hook: HookName): string {
  const [comment] = docComments(`hooks/${hook}.ts`);
  if (!comment) throw new Error(`hooks/${hook}.ts needs a doc comment that says what the hook does.`);
  return [`## ${hook}`, table(['Agent', 'Command', 'Events'], registrationRows(hook)), comment.text].join('\n\n');
}

export const hooksPage = () => `# Hooks

A hook reads one JSON value on stdin and prints only its reply on stdout. It never prompts, exits 2, commits, merges or
pushes. On an event that is not listed for it, it does nothing and exits 0; a payload that names no event is acted on.
Changes and refusals go to \`treekeep log\`. What a hook cannot tell you at once becomes a *notice*, which your next
session shows. A *holder* is a live session that uses a workspace.

\`--agent NAME\` or \`--agent=NAME\` tells a hook other than \`prune\` who is calling; the default is \`claude\`. For an agent
that treekeep does not know, \`pin-worktree\` still pins, and \`guard\` lets every call pass. A hook
without the flag recognises Copilot CLI and Cursor, which also run the hooks in Claude Code's settings. It then does nothing
if that agent's own file registers it too.

An executable chooses what to run by its file name. If you rename it, give the old name as the first argument:
\`./renamed treekeep list\`.

${HOOKS.map(section).join('\n\n')}

## The launcher

\`install\` and the plugin register each hook through one \`sh\` script, as in \`launch pin-worktree --slot=stop\`. It
empties \`NODE_OPTIONS\` and \`NODE_EXTRA_CA_CERTS\`, which can break or slow Node; git and your set-up commands still get
both. It also spares most events a start of Node, by following a *marker* that the hook left on an earlier run:

| Event | The launcher |
|---|---|
| A prompt, a stop, or the end of an edit or command | Runs the hook in the background, or exits at once if there is nothing to do |
| Before an edit or command | Exits, unless a checkpoint is outstanding, the command is risky, or the guard has a worktree to watch |
| A read | Exits, unless \`guard.blockReadEscapes\` is on |

Without a marker it starts the hook and waits. That happens for a session's first events, and after a change of folder or
settings, a new worktree or a notice. A hook that is registered directly, as on Windows, always works while the agent waits.

If the Node that installed treekeep has gone, the launcher takes the first Node of version 20 or later that starts, and
remembers it. It tries \`PATH\`, the versions beside the old one, the folders of nvm, fnm, Volta, asdf, mise and nodenv,
and then Homebrew, \`/usr/local/bin\`, MacPorts, \`/usr/bin\` and Snap. Without a Node it says so and exits 1.

Copilot CLI and Gemini CLI take a failure for a denial, so their commands end in \`; exit 0\`. At a prompt, one command
starts both \`pin-worktree\` and \`checkpoint\` for them. Cursor's hooks, and those that
another agent runs from Claude Code's settings, follow no markers.
`;
