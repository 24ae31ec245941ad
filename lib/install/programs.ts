// The installed copy of the running program, which outlives the package or clone that it came from.
import { chmodSync, constants, copyFileSync, linkSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HOOKS, type HookName } from '../agents/adapter';
import { forgetLaunches } from '../state/launches';
import { dataHome, SHIELDED } from '../system/environment';
import { eraseTree, removeFile, removeIfEmpty } from '../system/erase';
import { orElse } from '../system/errors';
import { exists } from '../system/files';
import { onPath, slashed } from '../system/paths';
import { SYSTEM } from '../system/platform';
import { ENTRIES, executableName, isExecutable, RESOURCES, shippedFile } from '../system/self';
import { shellQuote } from '../system/text';
import { makeDir } from '../system/write';
import { launcherScript } from './launcher';
import { type InstallStep, writeFile } from './steps';

/** Apart from `bin`: names like `create` and `remove` do not belong on anyone's PATH. */
export const programsDir = (): string => join(dataHome(), 'libexec');
const commandDir = (): string => join(dataHome(), 'bin');
/** The `treekeep` command. */
export const commandFile = (): string => join(commandDir(), 'treekeep');
const launcherFile = (): string => join(programsDir(), RESOURCES.launcher);

function wordsOf(entry: string): string[] {
  if (isExecutable()) return [join(programsDir(), executableName(entry))];
  return [process.execPath, join(programsDir(), `${entry}.cjs`)];
}

/** The quoted shell words that start an installed program. */
export function installedProgram(entry: string): string {
  const words = SYSTEM.usesLauncher ? [launcherFile(), entry] : wordsOf(entry);
  return words.map(slashed).map(shellQuote).join(' ');
}

/** With `exec`, the agent is the program's parent. */
export const launched = (program: string, slot?: string): string => `exec ${program}${slot ? ` --slot=${slot}` : ''}`;

/** A shell line that starts an installed program. Without the launcher, the line itself has to shield Node. */
export function installedCommand(entry: string, slot?: string): string {
  if (SYSTEM.usesLauncher) return launched(installedProgram(entry), slot);
  const shield = SHIELDED.map((name) => `TREEKEEP_SAVED_${name}="$${name}" ${name}=`);
  return `${shield.join(' ')} ${launched(installedProgram(entry))}`;
}

/** The hook that a command starts, if it is one that `install` wrote, in any form and under any data folder. */
export function installedHookIn(command: string): HookName | undefined {
  const name = /\/treekeep\/libexec\/(?:launch'? )?([\w-]+)(?:\.cjs|\.exe)?'?(?: |$)/.exec(command)?.[1];
  return HOOKS.find((hook) => hook === name);
}

/** A running executable cannot be overwritten, so each name is switched to a new file. */
function copyExecutable(): void {
  const draft = join(programsDir(), `draft-${process.pid}`);
  makeDir(programsDir());
  try {
    copyFileSync(process.execPath, draft, constants.COPYFILE_FICLONE);
    chmodSync(draft, 0o755);
    for (const entry of ENTRIES) {
      const target = join(programsDir(), executableName(entry));
      linkSync(draft, `${draft}.link`);
      if (SYSTEM.locksRunningPrograms && exists(target)) renameSync(target, `${target}.old`);
      renameSync(`${draft}.link`, target);
    }
  } finally {
    removeFile(programsDir(), `${draft}.link`);
    removeFile(programsDir(), draft);
  }
}

function copyBundles(): void {
  for (const name of [...ENTRIES.map((entry) => `${entry}.cjs`), RESOURCES.skill, RESOURCES.extension]) {
    writeFile(join(programsDir(), name), shippedFile(name));
  }
}

export const copyPrograms = (): InstallStep => ({
  summary: `Copy the ${isExecutable() ? 'executables' : 'bundles'} to ${programsDir()}`,
  apply() {
    if (isExecutable()) copyExecutable();
    else copyBundles();
    writeFile(launcherFile(), launcherScript(isExecutable() ? undefined : process.execPath), 0o755);
    writeFile(commandFile(), `#!/bin/sh\n${installedCommand('treekeep')} "$@"\n`, 0o755);
    if (SYSTEM.usesCmd) writeFile(`${commandFile()}.cmd`, `@"${wordsOf('treekeep').join('" "')}" %*\r\n`);
  },
});

export const deletePrograms = (): InstallStep => ({
  summary: `Delete the programs in ${dataHome()}`,
  apply() {
    for (const dir of [commandDir(), programsDir()]) eraseTree(dataHome(), dir);
    removeIfEmpty(dirname(dataHome()), dataHome());
    orElse(() => forgetLaunches(true));
  },
});

/** How to get `treekeep` on PATH, unless it is there. */
export function pathAdvice(): string[] {
  if (onPath('treekeep')) return [];
  if (SYSTEM.usesCmd) return [`To run it as \`treekeep\`, add ${commandDir()} to your PATH.`];
  const dir = shellQuote(commandDir());
  const line = process.env.SHELL?.endsWith('fish') ? `fish_add_path ${dir}` : `export PATH=${dir}:"$PATH"`;
  return ["To run it as `treekeep`, add this to your shell's start-up file:", `  ${line}`];
}
