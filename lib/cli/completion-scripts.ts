// Each script hands the words typed so far to `treekeep completions SHELL -- WORD...`. The answer's first line says
// what to offer: `files`, `folders`, `programs`, or `words`, which follow as lines of WORD, a tab and a description.
// No script lets the shell expand a candidate: a workspace's name may hold anything.

const bash = `_treekeep() {
  local kind line typed=$2
  COMPREPLY=()
  {
    read -r kind
    case $kind in
      files) compopt -o default 2>/dev/null ;;
      folders) compopt -o dirnames 2>/dev/null ;;
      programs) while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen -c -- "$typed") ;;
      words)
        while IFS=$'\\t' read -r line _; do
          printf -v line %q "$line"
          [[ $line == "$typed"* ]] && COMPREPLY+=("$line")
        done ;;
    esac
  } < <(treekeep completions bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  return 0
}
complete -F _treekeep treekeep`;

const zsh = `#compdef treekeep
_treekeep() {
  local -a lines
  lines=("\${(@f)$(treekeep completions zsh -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null)}")
  compset -P '--*='
  case $lines[1] in
    files) _files ;;
    folders) _files -/ ;;
    programs) _command_names -e ;;
    words)
      lines=("\${(@)\${(@)\${(@)lines[2,-1]//\\\\/\\\\\\\\}//:/\\\\:}/$'\\t'/:}")
      _describe treekeep lines ;;
  esac
}
if [[ $funcstack[1] == _treekeep ]]; then _treekeep "$@"; else compdef _treekeep treekeep; fi`;

const fish = `function __treekeep
  set -l before (commandline -opc)
  set -e before[1]
  set -l typed (commandline -ct)
  set -l lines (treekeep completions fish -- $before "$typed" 2>/dev/null)
  set -l flag (string match -r -- '^--[^=]*=' "$typed")
  set typed (string replace -r -- '^--[^=]*=' '' "$typed")
  switch "$lines[1]"
    case files
      __fish_complete_path "$typed"
    case folders
      __fish_complete_directories "$typed"
    case programs
      __fish_complete_command
    case words
      string join -- \\n $lines[2..-1]
  end | string replace -r -- '^' "$flag"
end
complete -c treekeep -f -a '(__treekeep)'`;

export const SCRIPTS = new Map(Object.entries({ bash, zsh, fish }));
