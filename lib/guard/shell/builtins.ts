// Commands that change the shell itself or run other commands. Each returns what it prints.
import { basename, dirname, resolve } from 'node:path';
import { slashed } from '../../system/paths';
import { foldersFound, readTests, takesAll } from '../commands/find';
import { gitEffects } from '../commands/git';
import { among, readArguments, rowOf } from '../commands/options';
import { outputOf } from '../commands/outputs';
import { effectsOf } from '../commands/writers';
import { UNKNOWN } from '../model';
import { entryAt, from, resolvePath } from '../paths';
import { fork, lookUp, type Shell, spend } from './state';
import { deeper, runCommand, unreadable, walkText } from './walk';

type Builtin = (shell: Shell, args: string[]) => string | undefined;

function moveTo(shell: Shell, path: string, physical = false): undefined {
  const full = from(shell.cwd, path);
  const { facts, report } = shell.run;
  const cwd = physical || full.startsWith(UNKNOWN) ? resolvePath(facts, full).real : resolve(full);
  report({ kind: 'cd', path: cwd }, shell.cwd);
  shell.variables.OLDPWD = [slashed(shell.cwd)];
  // A missing folder is still entered: a command that the guard does not know may be about to make it.
  shell.cwd = cwd;
  shell.succeeded = cwd.includes(UNKNOWN) ? undefined : entryAt(facts, cwd) === 'folder';
}

const cd: Builtin = (shell, args) => {
  const { operands, has } = readArguments(args);
  const [path] = operands;
  const named = path === undefined ? 'HOME' : path === '-' ? 'OLDPWD' : undefined;
  return moveTo(shell, (named ? lookUp(shell, named)?.[0] : path) ?? UNKNOWN, has('P'));
};

/** Runs `argv` as a child process, in `folder` if one is given. */
function start(shell: Shell, argv: string[], folder?: string): string {
  const child = fork(shell);
  if (folder) moveTo(child, folder, true);
  return deeper(shell, () => invoke(child, argv));
}

/** A program that runs the rest of its arguments, after its own options and `skipped` operands. */
function wrapper(valued: string, skipped = 0): Builtin {
  return (shell, args) => start(shell, readArguments(args, valued, true).operands.slice(skipped));
}

function withEnvironment(valued: string): Builtin {
  return (shell, args) => {
    const { operands, value, values, has } = readArguments(args, valued, true);
    const child = fork(shell);
    for (const name of has('i') ? ['GIT_DIR', 'GIT_WORK_TREE'] : values('u unset')) child.exported[name] = false;
    const argv = [...(value('S')?.split(/\s+/) ?? []), ...operands];
    const end = argv.findIndex((arg) => !/^\w+=/.test(arg));
    for (const setting of argv.slice(0, Math.max(end, 0))) {
      const name = setting.slice(0, setting.indexOf('='));
      child.variables[name] = [setting.slice(name.length + 1)];
      child.exported[name] = true;
    }
    return end < 0 ? UNKNOWN : start(child, argv.slice(end), value('C D chdir'));
  };
}

const subshell: Builtin = (shell, args) => {
  const { operands, has } = readArguments(args, 'o O rcfile', true);
  if (has('n version help')) return UNKNOWN;
  const child = fork(shell);
  child.variables['@'] = operands.slice(has('c') ? 2 : 0);
  if (!has('c')) return operands.length === 0 || has('s') ? walkText(fork(child, UNKNOWN), shell.input) : UNKNOWN;
  child.variables[0] = [operands[1] ?? UNKNOWN];
  return walkText(child, operands[0] ?? '');
};

function substitute(shell: Shell, argv: string[], mark: string, item: string): string[] {
  return argv.map((arg) => {
    const pieces = arg.split(mark);
    spend(shell.run, pieces.length * item.length + arg.length);
    return pieces.join(item);
  });
}

const xargs: Builtin = (shell, args) => {
  const { operands, value, has } = readArguments(args, 'a d E I L n P s i? max-args max-procs delimiter', true);
  const items = (has('a') ? UNKNOWN : shell.input).split(has('I i 0 d') ? '\n' : /\s+/).filter(Boolean);
  const mark = has('I i replace') && (value('I i replace') || '{}');
  const batches = value('n L max-args') === '1' ? items.map((item) => [item]) : [items];
  const argv = operands.length > 0 ? operands : ['echo'];
  if (!mark) return batches.map((batch) => start(shell, [...argv, ...batch])).join('');
  return items.map((item) => start(shell, substitute(shell, operands, mark, item))).join('');
};

const find: Builtin = (shell, all) => {
  const args = all.slice(all.findIndex((arg) => !/^-[HLPE]$/.test(arg)));
  const end = args.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = end === 0 ? ['.'] : args.slice(0, end < 0 ? undefined : end);
  for (const path of roots) shell.run.report({ kind: 'read', path }, shell.cwd);
  const tests = readTests(end < 0 ? [] : args.slice(end));
  const foundIn = (root: string) => [
    ...(tests ? foldersFound(shell, root, tests, args.includes('rm')) : []),
    `${root}/${UNKNOWN}`,
  ];
  for (let index = 0; index < args.length; index++) {
    const action = args[index];
    if (action === '-delete') {
      // It deletes a folder only once that is empty.
      start(shell, [
        'rm',
        '-r',
        '--',
        ...roots.map((root) => (tests && takesAll(tests) ? root : `${root}/${UNKNOWN}`)),
      ]);
    } else if (among(action, '-fprint -fprint0 -fprintf -fls')) start(shell, ['tee', args[++index] ?? '']);
    else if (among(action, '-exec -execdir -ok -okdir')) {
      const argv: string[] = [];
      while (++index < args.length && args[index] !== ';' && args[index] !== '+') argv.push(args[index] ?? '');
      for (const root of roots) {
        if (action?.endsWith('dir')) start(shell, substitute(shell, argv, '{}', `./${UNKNOWN}`), root);
        else for (const path of foundIn(root)) start(shell, substitute(shell, argv, '{}', path));
      }
    }
  }
  return args.includes('-printf') ? UNKNOWN : `${roots.flatMap(foundIn).join('\n')}\n`;
};

const BUILTINS: Record<string, Builtin> = {
  cd,
  pushd(shell, args) {
    shell.pushed = { cwd: shell.cwd, below: shell.pushed };
    return cd(shell, args.length > 0 ? args : [UNKNOWN]);
  },
  popd(shell) {
    const { cwd = shell.cwd, below } = shell.pushed ?? {};
    shell.pushed = below;
    return moveTo(shell, cwd);
  },
  'exit return continue break'(shell) {
    shell.exited = true;
  },
  unset(shell, args) {
    for (const name of args) shell.variables[name] = undefined;
  },
  set(shell, args) {
    if (args[0] === '--') shell.variables['@'] = args.slice(1);
  },
  shift(shell, [count = '1']) {
    spend(shell.run, shell.variables['@']?.length ?? 0);
    shell.variables['@'] = shell.variables['@']?.slice(Number(count));
  },
  'read mapfile readarray'(shell, args) {
    const names = readArguments(args, 'd n N p u').operands;
    const [line = ''] = shell.input.split('\n', 1);
    spend(shell.run, line.length);
    const words = line.includes(UNKNOWN) || lookUp(shell, 'IFS') ? [] : line.trim().split(/\s+/);
    for (const [index, name] of names.entries()) {
      const word = index === names.length - 1 ? words.slice(index).join(' ') : words[index];
      shell.variables[name] = [names.length === 1 ? line : word || UNKNOWN];
    }
  },
  'source .'(shell, [path = '']) {
    shell.run.report({ kind: 'read', path }, shell.cwd);
    if (/(^|\/)(bin|Scripts)\/activate$/.test(slashed(path)))
      shell.variables.VIRTUAL_ENV = [from(shell.cwd, dirname(dirname(path)))];
    return UNKNOWN;
  },
  eval: (shell, args) => walkText(shell, args.join(' ')),
  trap: (shell, [handler = '']) => walkText(fork(shell), handler),
  'command builtin'(shell, args) {
    const { operands, has } = readArguments(args, '', true);
    return has('v V') ? UNKNOWN : deeper(shell, () => invoke(shell, operands, false));
  },
  'sh bash zsh dash ksh': subshell,
  env: withEnvironment('u C S unset chdir'),
  'sudo doas': withEnvironment('u g p D user group chdir'),
  'exec nohup setsid busybox corepack': wrapper('a'),
  'nice ionice stdbuf time': wrapper('n c i o e f'),
  'npx bunx uvx': wrapper('p package from'),
  timeout: wrapper('k s kill-after signal', 1),
  xargs,
  find,
  git: gitEffects,
};

/** Follows one command whose arguments are expanded. */
export function invoke(shell: Shell, [program, ...args]: string[], functions = true): string {
  if (program === undefined) return '';
  spend(shell.run, args.length + (shell.input.length >> 6));
  const body = functions && shell.functions[program];
  if (body) {
    const outer = shell.variables['@'];
    shell.variables['@'] = args;
    const output = deeper(shell, () => runCommand(shell, body));
    shell.variables['@'] = outer;
    shell.exited = false;
    return output;
  }
  const name = basename(program).replace(/\.(exe|cmd)$|@[\w.]+$/i, '');
  if (name.includes(UNKNOWN)) return unreadable(shell, 'the command that it runs is only known when it runs');
  const builtin = rowOf(BUILTINS, name);
  if (builtin) return builtin(shell, args) ?? '';
  for (const effect of effectsOf(name, program, args, shell)) shell.run.report(effect, shell.cwd);
  return outputOf(name, args, shell);
}
