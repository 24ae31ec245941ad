// The `sh` script that every installed command goes through. The hooks decide, and it only follows their markers.
import { dirname } from 'node:path';
import { ADAPTERS, DEFAULT_AGENT } from '../agents/registry';
import { LAUNCHES } from '../state/launches';
import { SHIELDED } from '../system/environment';
import { shellQuote } from '../system/text';

const OLDEST_NODE = 20;

/** Where version managers keep each Node, and then where packages put one. Their shims are not needed. */
const NODE_FOLDERS = [
  `"\${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin`,
  `"\${FNM_DIR:-$HOME/.local/share/fnm}"/node-versions/*/installation/bin`,
  '"$HOME/Library/Application Support/fnm"/node-versions/*/installation/bin',
  `"\${VOLTA_HOME:-$HOME/.volta}"/tools/image/node/*/bin`,
  `"\${ASDF_DATA_DIR:-$HOME/.asdf}"/installs/nodejs/*/bin`,
  `"\${MISE_DATA_DIR:-$HOME/.local/share/mise}"/installs/node/*/bin`,
  '"$HOME"/.nodenv/versions/*/bin',
  ...['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'].map((brew) => `${brew}/bin ${brew}/opt/node@*/bin`),
  '/opt/local/bin /usr/bin /snap/bin',
];

/** The folder of `node`, as a pattern for the other versions beside it, wherever the user has their manager keep them. */
function foldersLike(node: string): string {
  const [, before, after] = /^(.*\/)v?\d+\.\d+[^/]*(\/.*)$/s.exec(dirname(node)) ?? [];
  return before && after ? `${shellQuote(before)}*${shellQuote(after)}` : shellQuote(dirname(node));
}

export interface NodeChoice {
  /** The one to prefer. */
  node?: string;
  /** The shell word for the file that remembers another, so that only one start pays for the search. */
  note: string;
}

/**
 * Each candidate is asked for its own path, so that later starts skip a version manager's shim. It is asked outside the
 * project, where the shim might pick an old version.
 */
const findNode = ({ node, note }: NodeChoice) => `tk_node=${shellQuote(node ?? '')}
tk_note=${note}

# Whether the Node is there, and has not been replaced since the file $1 named it.
has_node() { [ -x "$tk_node" ] && ! [ "$tk_node" -nt "$1" ]; }

find_node() {
  IFS=:
  for tk_dir in $PATH ${[...(node ? [foldersLike(node)] : []), ...NODE_FOLDERS].join(' \\\n    ')}; do
    case $tk_dir in /*) [ -x "$tk_dir/node" ] ;; *) false ;; esac &&
      tk_node=$(cd / && exec "$tk_dir/node" -p 'parseInt(process.versions.node) >= ${OLDEST_NODE} ? process.execPath : ""') &&
      [ -x "$tk_node" ] || continue
    printf '%s\\n' "$tk_node"
    [ "$tk_note" ] && PATH=/bin:/usr/bin:$PATH mkdir -p "\${tk_note%/*}" && printf '%s\\n' "$tk_node" >"$tk_note"
    return 0
  done
  return 1
}
`;

const START_BUNDLE = `has_node "$0" || { [ -f "$tk_note" ] && IFS= read -r tk_node <"$tk_note" && has_node "$tk_note"; } ||
    tk_node=$(find_node </dev/null 2>/dev/null) || {
    echo 'treekeep: no Node was found that is version ${OLDEST_NODE} or later. Install one, and put it on PATH.' >&2
    exit 1
  }
  exec "$tk_node" "\${0%/*}/$tk_name.cjs" "$@"`;

const START_EXECUTABLE = `exec "\${0%/*}/$tk_name" "$@"`;

/** A shell word that is empty unless a guest is calling. */
const GUEST_SIGNS = ADAPTERS.flatMap(({ hooks }) => (hooks?.guestSign ? `$${hooks.guestSign.variable}` : [])).join('');

/** Without `choice` it starts executables. Its variables have a prefix, since a child would inherit a change to the user's. */
export const launcherScript = (choice?: NodeChoice): string => `#!/bin/sh
# treekeep's launcher: launch PROGRAM [--slot=SLOT] [ARGUMENT...]
tk_name=\${1:-treekeep}
[ $# = 0 ] || shift
${choice ? findNode(choice) : ''}
start() {
  # These can break or slow Node. The program hands them back to the commands that it runs.
${SHIELDED.map((name) => `  export TREEKEEP_SAVED_${name}="$${name}" ${name}=`).join('\n')}
  ${choice ? START_BUNDLE : START_EXECUTABLE}
}

case $1 in --slot=*) ;; *) start "$@" ;; esac
case " $* " in
  *' --agent '*) tk_pid=\${tk_caller:-$PPID} ;;
  *)
    # Another agent runs these hooks too. The markers are not its own, and it may take a failure for a denial.
    [ "${GUEST_SIGNS}" ] && { (start "$@"); exit 0; }
    tk_pid=\${${DEFAULT_AGENT.hooks.pidVariable}:-$PPID} ;;
esac
tk_next=$tk_also
unset tk_caller tk_also
case $XDG_STATE_HOME in /*) tk_dir=$XDG_STATE_HOME ;; *) tk_dir=$HOME/.local/state ;; esac
tk_dir=$tk_dir/treekeep/${LAUNCHES}/$tk_pid
set -- "$@" "--launch=$tk_pid"
export PWD
tk_default= tk_input=

take_input() { [ "$tk_input" ] || tk_input=$(PATH=/bin:/usr/bin:$PATH exec cat); }
exists() { [ -e "$1" ] || [ $# -gt 1 ]; }

# A marker has a line for each condition, and then what to do if all of them hold (!). The conditions are: this is the
# current folder (@), a file is unchanged (+), a path is absent or an empty folder (-), the input lacks a word (=).
# Any other line starts the hook, as in a marker that another version wrote.
follow() {
  tk_marker=$tk_dir/$tk_name.\${1#*=} tk_does=$tk_default
  [ -f "$tk_marker" ] && {
    while IFS= read -r tk_line <&3; do
      tk_value=\${tk_line#?}
      case $tk_line in
        @*) [ "$tk_value" = "$PWD" ] ;;
        +*) [ -e "$tk_value" ] && [ "$tk_marker" -nt "$tk_value" ] ;;
        -*) ! [ -f "$tk_value" ] && ! exists "$tk_value"/* ;;
        =*) take_input; case $tk_input in *"$tk_value"*) false ;; esac ;;
        !*) tk_does=$tk_value ;;
        *) false ;;
      esac || break
    done
  } 2>/dev/null 3<"$tk_marker"

  [ "$tk_does" = nothing ] && return 0
  if [ "$tk_does" = later ]; then
    take_input
    if [ "$tk_input" ] && printf %s "$tk_input" 2>/dev/null >"$tk_dir/$tk_name.queue/$$"; then
      start "$@" --background </dev/null >/dev/null 2>&1 &
      return 0
    fi
  fi
  [ "$tk_input" ] || start "$@"
  printf %s "$tk_input" 2>/dev/null | start "$@"
}

# One command may stand for a second hook too: tk_also=HOOK.SLOT. The agent reads only one answer, so once the first
# hook has been waited for, the second goes to the background.
if [ "$tk_next" ]; then
  take_input
  follow "$@"
  [ "$tk_does" ] || tk_default=later
  tk_name=\${tk_next%.*}
  shift
  set -- "--slot=\${tk_next#*.}" "$@"
fi
follow "$@"
`;
