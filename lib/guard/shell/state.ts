import { slashed } from '../../system/paths';
import { type Effect, type MachineFacts, UNKNOWN } from '../model';
import type { Command } from './syntax';

/** One reading of a command line. */
export interface Run {
  /** As they will be when the current command runs: with the links and folders that earlier ones make. */
  facts: MachineFacts;
  report(effect: Effect, cwd: string): void;
  /** Work left. Loops and expansions multiply, so they draw on an allowance in proportion to the text's length. */
  allowance: number;
  depth: number;
}

/** What a shell remembers. A subshell's tables inherit from its parent's, so forking copies nothing. */
export interface Shell {
  run: Run;
  cwd: string;
  /** Standard input, as far as it is known. */
  input: string;
  variables: Record<string, string[] | undefined>;
  exported: Record<string, boolean>;
  functions: Record<string, Command>;
  pushed?: { cwd: string; below: Shell['pushed'] };
  /** Known only after `cd`. */
  succeeded?: boolean;
  exited?: boolean;
}

export class TooMuchWork extends Error {}

export function spend(run: Run, work: number): void {
  run.allowance -= work;
  if (run.allowance < 0) throw new TooMuchWork();
}

export function newShell(run: Run, cwd: string): Shell {
  const table = () => Object.create(null);
  const variables = Object.assign(table(), { OLDPWD: [UNKNOWN], $: ['0'], '?': ['0'], RANDOM: ['0'] });
  return { run, cwd, input: UNKNOWN, variables, exported: table(), functions: table() };
}

export function fork(shell: Shell, input = shell.input): Shell {
  const { variables, exported, functions } = shell;
  return {
    ...shell,
    input,
    variables: Object.create(variables),
    exported: Object.create(exported),
    functions: Object.create(functions),
    exited: false,
  };
}

/** Takes over what happened in a fork of `shell`. */
export function adopt(shell: Shell, branch: Shell): void {
  shell.cwd = branch.cwd;
  shell.pushed = branch.pushed;
  for (const table of ['variables', 'exported', 'functions'] as const) Object.assign(shell[table], branch[table]);
}

/** The items of a variable: one, unless it is an array. Undefined if it is not set. */
export function lookUp(shell: Shell, name: string): string[] | undefined {
  if (name === 'PWD') return [slashed(shell.cwd)];
  if (name === '*') return shell.variables['@'];
  const value = /^[1-9]/.test(name) ? shell.variables['@']?.[Number(name) - 1] : undefined;
  if (value !== undefined) return [value];
  if (name in shell.variables) return shell.variables[name];
  const inherited = shell.run.facts.variable(name);
  return inherited === undefined ? undefined : [inherited];
}
