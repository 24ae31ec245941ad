// The installed copy of the running program, which outlives the package or clone that it came from.
import { chmodSync, constants, copyFileSync, linkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { HOOKS, type HookName } from '../agents/adapter';
import { forgetLaunches } from '../state/launches';
import { dataHome } from '../system/environment';
import { eraseTree, ownFilesIn, removeFile, removeIfEmpty } from '../system/erase';
import { orElse } from '../system/errors';
import { exists, renamePath } from '../system/files';
import { onPath, realPath, samePath, slashed } from '../system/paths';
import { SYSTEM } from '../system/platform';
import { executableName, isExecutable, programsDir, RESOURCES, shippedFile } from '../system/self';
import { shellLine } from '../system/shell-line';
import { shellQuote } from '../system/text';
import { makeDir } from '../system/write';
import { launcherScript } from './launcher';
import { type InstallPlan, type InstallStep, writeFile } from './steps';

/** Every program: `hooks/NAME.ts` becomes `dist/NAME.cjs` and `dist/bin/NAME`. */
export const ENTRIES = [...HOOKS, 'treekeep'] as const;

const commandDir = (): string => join(dataHome(), 'bin');
/** The `treekeep` command. */
export const commandFile = (): string => join(commandDir(), 'treekeep');
const launcherFile = (): string => join(programsDir(), RESOURCES.launcher);

/** Without the launcher nothing could look for another Node, so the bundles get a copy of their own. */
const ownNode = (): string => join(programsDir(), executableName('node'));

function filesOf(entry: string): string[] {
  if (isExecutable()) return [join(programsDir(), executableName(entry))];
  return [ownNode(), join(programsDir(), `${entry}.cjs`)];
}

/** The words that start an installed program. */
export const installedWords = (entry: string): string[] =>
  SYSTEM.usesLauncher ? [launcherFile(), entry] : filesOf(entry).map(slashed);

/** The `treekeep` command for an agent's shell. On Windows that is PowerShell or Git Bash, and no script suits both. */
export const commandLine = (): string => shellLine(SYSTEM.usesLauncher ? [commandFile()] : installedWords('treekeep'));

/** The hook that a command starts, if it is one that `install` wrote, in any form and under any data folder. */
export function installedHookIn(command: string): HookName | undefined {
  const found = command.matchAll(/\/treekeep\/libexec\/(?:launch'? )?([\w-]+)(?:\.cjs|\.exe)?'?(?: |$)/g);
  const names = [...found].map(([, name]) => name);
  return HOOKS.find((hook) => names.includes(hook));
}

/** A running executable cannot be overwritten, so each name is switched to a new file. */
function copyRunningFile(targets: string[]): void {
  const draft = join(programsDir(), `draft-${process.pid}`);
  makeDir(programsDir());
  try {
    // Node copies no extended attribute, so macOS's quarantine stays behind.
    copyFileSync(process.execPath, draft, constants.COPYFILE_FICLONE);
    chmodSync(draft, 0o755);
    for (const target of targets) {
      linkSync(draft, `${draft}.link`);
      // Windows cannot replace a running program, but can rename it. The time keeps it apart from earlier ones.
      if (SYSTEM.locksRunningPrograms && exists(target)) renamePath(target, `${target}.${Date.now()}.old`);
      renamePath(`${draft}.link`, target);
    }
  } finally {
    // Windows refuses to delete an old program that is still running. The next upgrade tries again.
    for (const file of [`${draft}.link`, draft, ...ownFilesIn(dataHome(), programsDir(), /\.old$/)])
      orElse(() => removeFile(programsDir(), file));
  }
}

function copyBundles(): void {
  for (const name of [
    ...ENTRIES.map((entry) => `${entry}.cjs`),
    RESOURCES.skill,
    RESOURCES.extension,
    RESOURCES.plugin,
  ]) {
    writeFile(join(programsDir(), name), shippedFile(name));
  }
  if (!SYSTEM.usesLauncher && !samePath(realPath(process.execPath), realPath(ownNode()))) copyRunningFile([ownNode()]);
}

/**
 * It names no folder of the user's, which cmd would read in another code page. As in npm's scripts, a failed `goto`
 * ends the script before the program starts, so cmd does not come back to a file that `uninstall` has deleted.
 */
function batchFile(): string {
  const words = filesOf('treekeep').map((file) => `"%~dp0..\\libexec\\${basename(file)}"`);
  return `@goto #_undefined_# 2>NUL || title %COMSPEC% & ${words.join(' ')} %*\r\n`;
}

export const copyPrograms = (): InstallStep => ({
  summary: `Copy the ${isExecutable() ? 'executables' : 'bundles'} to ${programsDir()}`,
  apply() {
    if (isExecutable()) copyRunningFile(ENTRIES.flatMap(filesOf));
    else copyBundles();
    const choice = isExecutable() ? undefined : { node: process.execPath, note: `\${0%/*}/found-node` };
    if (SYSTEM.usesLauncher) writeFile(launcherFile(), launcherScript(choice), 0o755);
    writeFile(commandFile(), `#!/bin/sh\nexec ${installedWords('treekeep').map(shellQuote).join(' ')} "$@"\n`, 0o755);
    if (SYSTEM.usesCmd) writeFile(`${commandFile()}.cmd`, batchFile());
  },
});

export const deletePrograms = ({ warnings }: InstallPlan): InstallStep => ({
  summary: `Delete the programs in ${dataHome()}`,
  apply() {
    orElse(() => forgetLaunches(true));
    try {
      for (const dir of [commandDir(), programsDir()]) eraseTree(dataHome(), dir);
    } catch (error) {
      if (!SYSTEM.locksRunningPrograms) throw error;
      warnings.push(`A running program cannot be deleted. Delete ${programsDir()} once it has ended.`);
    }
    removeIfEmpty(dirname(dataHome()), dataHome());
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
