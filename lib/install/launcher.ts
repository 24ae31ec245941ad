// The `sh` script that every installed command goes through. The hooks decide, and it only follows their markers.
import { DEFAULT_AGENT } from '../agents/registry';
import { LAUNCHES } from '../state/launches';
import { SHIELDED } from '../system/environment';
import { shellQuote } from '../system/text';

/** `node` is the one to prefer for the bundles. */
const startBundle = (node: string) => `tk_node=${shellQuote(node)}
  command -v "$tk_node" >/dev/null 2>&1 || tk_node=$(command -v node) || {
    echo 'treekeep: no Node was found. Install Node 20 or later, and run "treekeep install" again.' >&2
    exit 1
  }
  exec "$tk_node" "\${0%/*}/$tk_name.cjs" "$@"`;

const START_EXECUTABLE = `exec "\${0%/*}/$tk_name" "$@"`;

/** Without `node` it starts executables. Its variables have a prefix, since a child would inherit a change to the user's. */
export const launcherScript = (node?: string): string => `#!/bin/sh
# treekeep's launcher: launch PROGRAM [--slot=SLOT] [ARGUMENT...]
tk_name=\${1:-treekeep}
[ $# = 0 ] || shift

start() {
  # These can break or slow Node. The program hands them back to the commands that it runs.
${SHIELDED.map((name) => `  export TREEKEEP_SAVED_${name}="$${name}" ${name}=`).join('\n')}
  ${node ? startBundle(node) : START_EXECUTABLE}
}

case $1 in --slot=*) ;; *) start "$@" ;; esac
case " $* " in *' --agent '*) tk_pid=$PPID ;; *) tk_pid=\${${DEFAULT_AGENT.hooks.pidVariable}:-$PPID} ;; esac
case $XDG_STATE_HOME in /*) tk_dir=$XDG_STATE_HOME ;; *) tk_dir=$HOME/.local/state ;; esac
tk_dir=$tk_dir/treekeep/${LAUNCHES}/$tk_pid
tk_marker=$tk_dir/$tk_name.\${1#*=}
set -- "$@" "--launch=$tk_pid"
export PWD
tk_does= tk_input=

take_input() { [ "$tk_input" ] || tk_input=$(PATH=/bin:/usr/bin:$PATH exec cat); }

# A marker has what to do, the folder that it holds for, and then a line for each condition:
# a file that must stay (+), a word that the input must lack (=), or a folder or file that must have nothing new.
[ -f "$tk_marker" ] && {
  read -r tk_does <&3 && IFS= read -r tk_line <&3 && [ "\${tk_line:-$PWD}" = "$PWD" ] || tk_does=
  while [ "$tk_does" ] && IFS= read -r tk_line <&3; do
    case $tk_line in
      +*) [ -e "\${tk_line#+}" ] || tk_does= ;;
      =*)
        take_input
        case $tk_input in *"\${tk_line#=}"*) tk_does= ;; esac
        ;;
      *)
        if [ -d "$tk_line" ]; then
          for tk_line in "$tk_line"/*; do [ -e "$tk_line" ] && tk_does=; done
        elif [ -e "$tk_line" ]; then
          [ "$tk_marker" -nt "$tk_line" ] || tk_does=
        fi
        ;;
    esac
  done
} 2>/dev/null 3<"$tk_marker"

[ "$tk_does" = nothing ] && exit 0
if [ "$tk_does" = later ]; then
  take_input
  if [ "$tk_input" ] && printf %s "$tk_input" 2>/dev/null >"$tk_dir/$tk_name.queue/$$"; then
    start "$@" --background </dev/null >/dev/null 2>&1 &
    exit 0
  fi
fi
[ "$tk_input" ] || start "$@"
printf %s "$tk_input" 2>/dev/null | start "$@"
`;
