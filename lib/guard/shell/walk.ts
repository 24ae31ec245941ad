// Goes through a script as a shell would, keeping track of folder and variables, and reports each command's effects.
// Every function returns what its part of the script prints.
import { UNKNOWN } from '../model';
import { invoke } from './builtins';
import { expandText, expandWords } from './expand';
import { readAll } from './parse';
import { MAX_MATCHES } from './patterns';
import { adopt, fork, lookUp, type Shell, spend } from './state';
import { type Command, MAX_NESTING, type Pipeline, type Redirect, type Script, sourceOf, type Word } from './syntax';

const DECLARES = ['export', 'local', 'declare', 'typeset', 'readonly'];

export function unreadable(shell: Shell, because: string): string {
  shell.run.report({ kind: 'unreadable', because }, shell.cwd);
  return UNKNOWN;
}

export function deeper(shell: Shell, step: () => string): string {
  const { run } = shell;
  if (run.depth >= MAX_NESTING) return unreadable(shell, `it is nested more than ${MAX_NESTING} levels deep`);
  run.depth++;
  const output = step();
  run.depth--;
  return output;
}

const firstText = ([part]: Word = []) => (part?.kind === 'text' && !part.quoted ? part.text : '');
const isAssignment = (word: Word) => /^[A-Za-z_]\w*\+?=/.test(firstText(word));

function assign(shell: Shell, word: Word, exported: boolean): void {
  const [target = '', name = ''] = /^(\w+)\+?=/.exec(firstText(word)) ?? [];
  const before = target.endsWith('+=') ? (lookUp(shell, name) ?? []) : [];
  spend(shell.run, before.length);
  shell.variables[name] =
    word[1]?.kind === 'array'
      ? [...before, ...expandWords(shell, word[1].items)]
      : [(before[0] ?? '') + expandText(shell, word).slice(target.length)];
  if (exported) shell.exported[name] = true;
}

function runSimple(shell: Shell, words: Word[]): string {
  const declares = DECLARES.includes(firstText(words[0]));
  const start = words.findIndex((word) => !isAssignment(word));
  if (start < 0 || declares) {
    const exports = firstText(words[0]) === 'export' || (declares && /^-\w*x/.test(firstText(words[1])));
    for (const word of words.slice(declares ? 1 : 0)) {
      if (isAssignment(word)) assign(shell, word, exports);
      else if (exports) shell.exported[firstText(word)] = true;
    }
    return '';
  }
  const argv = expandWords(shell, words.slice(start));
  // `IFS= read line` must set its variable in this shell.
  const target = start === 0 || argv[0] === 'read' || argv[0] === 'cd' ? shell : fork(shell);
  for (const word of words.slice(0, start)) assign(target, word, true);
  return invoke(target, argv);
}

/** Reports the files that are opened, and returns the standard input that results. */
function redirect(shell: Shell, redirects: Redirect[]): string {
  let { input } = shell;
  for (const { operator, target } of redirects) {
    if (operator.startsWith('<<')) {
      input = expandText(shell, target);
      continue;
    }
    const reads = operator === '<' || operator === '<&';
    const [part] = target;
    if (reads && part?.kind === 'pipe') {
      input = walk(fork(shell), part.script);
      continue;
    }
    if (reads) input = UNKNOWN;
    for (const path of expandWords(shell, [target])) {
      if (!path || (operator.endsWith('&') && /^(\d+-?|-)$/.test(path))) continue;
      shell.run.report({ kind: reads ? 'read' : 'write', path }, shell.cwd);
    }
  }
  return input;
}

/** The input of each turn: `while read` has one for every line. */
function turnsOf({ input }: Shell, [first]: Script): string[] {
  const [command] = first?.commands ?? [];
  const reads = command?.kind === 'simple' && firstText(command.words.find((word) => !isAssignment(word))) === 'read';
  return reads ? input.trimEnd().split('\n', MAX_MATCHES) : [input];
}

function runForm(shell: Shell, command: Command): string {
  switch (command.kind) {
    case 'simple':
      return runSimple(shell, command.words);
    case 'group':
      return walk(command.subshell ? fork(shell) : shell, command.body);
    case 'function':
      shell.functions[command.name] = command.body;
      return '';
    case 'for':
      return expandWords(shell, command.items)
        .map((item) => {
          shell.variables[command.name] = [item];
          return walk(shell, command.body);
        })
        .join('');
    case 'choice': {
      // Every arm is judged. What follows is judged as after the first arm that gets there.
      const branches = command.arms.flatMap(({ test, body }) =>
        turnsOf(shell, test).map((input) => {
          shell.input = input;
          walk(shell, test);
          const branch = fork(shell);
          walk(branch, body);
          return branch;
        }),
      );
      const taken = branches.find((branch) => !branch.exited);
      if (taken) adopt(shell, taken);
      return UNKNOWN;
    }
  }
}

export function runCommand(shell: Shell, command: Command): string {
  spend(shell.run, 1);
  const { input } = shell;
  shell.input = redirect(shell, command.redirects);
  shell.succeeded = undefined;
  const output = runForm(shell, command);
  spend(shell.run, output.length);
  shell.input = input;
  return output;
}

function runPipeline(shell: Shell, { commands, end }: Pipeline): string {
  if (commands[0] && commands.length === 1 && end !== '&') return runCommand(shell, commands[0]);
  shell.succeeded = undefined;
  return commands.reduce((input, command) => runCommand(fork(shell, input), command), shell.input);
}

export function walk(shell: Shell, script: Script): string {
  spend(shell.run, 1);
  return deeper(shell, () => {
    let output = '';
    let before = ';';
    for (const pipeline of script) {
      // A fallback is judged too, but moves the shell only if what came before is known to fail.
      if (before === '||' && shell.succeeded !== false) runPipeline(fork(shell), pipeline);
      else output += runPipeline(shell, pipeline);
      before = pipeline.end;
    }
    return output;
  });
}

export function walkText(shell: Shell, text: string): string {
  spend(shell.run, text.length);
  const source = sourceOf(text, shell.run.depth);
  const output = walk(shell, readAll(source));
  return source.problem ? unreadable(shell, source.problem) : output;
}
