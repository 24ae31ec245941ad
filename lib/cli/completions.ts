// Each script hands the words typed so far to `treekeep completions SHELL -- WORD...`. The answer has a line for each
// candidate: the word, a tab and a description. If it is empty, the shell completes file names.
import { UsageError } from '../system/errors';
import { print } from '../system/stdio';
import type { Command } from './command';
import { runCommand } from './main';
import { flagsOf, isFlag, operandsOf, takeName, topFlags } from './usage';

// No script lets the shell expand a candidate, since a workspace's name may hold anything.
const bash = `_treekeep() {
  local word
  COMPREPLY=()
  while IFS=$'\\t' read -r word _; do
    printf -v word %q "$word"
    [[ $word == "$2"* ]] && COMPREPLY+=("$word")
  done < <(treekeep completions bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _treekeep treekeep`;

const zsh = `#compdef treekeep
_treekeep() {
  local -a lines=(\${(f)"$(treekeep completions zsh -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  lines=("\${(@)\${(@)\${(@)lines//\\\\/\\\\\\\\}//:/\\\\:}/$'\\t'/:}")
  _describe treekeep lines || _files
}
if [[ $funcstack[1] == _treekeep ]]; then _treekeep "$@"; else compdef _treekeep treekeep; fi`;

const fish = `function __treekeep
  set -l typed (commandline -ct)
  treekeep completions fish -- (commandline -opc)[2..] "$typed" 2>/dev/null | string match -e '' || __fish_complete_path "$typed"
end
complete -c treekeep -f -a '(__treekeep)'`;

const SCRIPTS = new Map(Object.entries({ bash, zsh, fish }));

/** Prints what may stand in place of `current`, after the words `before` it. */
async function printCandidates(commands: Command[], before: string[], current = ''): Promise<unknown> {
  const [name, rest] = takeName(before);
  const command = commands.find((known) => known.name === name);
  const flags = command ? flagsOf(command) : topFlags();
  const takesValue = (word = '') => !!flags.get(word)?.value;
  if (before.includes('--') || takesValue(before.at(-1))) return;
  if (current.startsWith('-')) return print([...flags].map(([flag, { summary }]) => `${flag}\t${summary}`).join('\n'));
  if (!command) return print(commands.map((one) => `${one.name}\t${one.summary}`).join('\n'));

  const given = rest.filter((word, at) => !isFlag(word) && !takesValue(rest[at - 1]));
  const wanted = operandsOf(command.operands);
  const choices = (wanted[given.length] ?? wanted.find(({ repeats }) => repeats))?.choices ?? [];
  for (const choice of choices) if (choice === choice.toLowerCase()) print(choice);
  const listing = choices.includes('ID') ? 'trash' : choices.includes('NAME') && 'list';
  const source = commands.find((one) => one.name === listing);
  const folders = before.flatMap((word, at) => (before[at - 1] === '-C' ? ['-C', word] : []));
  return source && runCommand(source, [...folders, '--names'], 'treekeep');
}

/** Bash passes words with their quotes, and `--flag=value` as three words. */
function fromBash(words: string[]): string[] {
  const plain = words.filter((word) => word !== '=').map((word) => word.replace(/\\(.)|["']/g, '$1'));
  return words.at(-1) === '=' ? [...plain, ''] : plain;
}

// It takes a function, since this command is itself in the list.
/**
 * The script completes commands, flags and names, and passes the words that you have typed back after `--`.
 *
 * | Shell | Line for its start-up file |
 * |---|---|
 * | bash | `eval "$(treekeep completions bash)"` |
 * | zsh, after `compinit` | `eval "$(treekeep completions zsh)"` |
 * | fish | `treekeep completions fish \| source` |
 */
export const completionsCommand = (commands: () => Command[]): Command => ({
  name: 'completions',
  summary: 'Print the completion script for a shell',
  operands: 'bash|zsh|fish',
  trailing: '[WORD...]',
  async run({ operands: [shell = ''], trailing }) {
    const script = SCRIPTS.get(shell);
    if (!script) throw new UsageError(`there are no completions for "${shell}"`, 'Name bash, zsh or fish.');
    const typed = shell === 'bash' ? fromBash(trailing) : trailing;
    if (typed.length === 0) print(script);
    else await printCandidates(commands(), typed.slice(0, -1), typed.at(-1));
  },
});
