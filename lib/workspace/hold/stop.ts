// Ends the servers and watchers in a workspace, but nothing that a person or an agent is working in.

import { readlinkSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { commandLines, currentFolders } from '../../system/current-folders';
import { orElse } from '../../system/errors';
import { SYSTEM } from '../../system/platform';
import { addWithAncestors, identify, isRunning } from '../../system/process';
import { sleep } from '../../system/time';
import type { Workspace } from '../core/model';
import { type ProcessInside, processFinder } from './idle';

const GRACE_MS = 3000;

/** A shell with neither a script nor `-c`. */
const INTERACTIVE = /^-?(\S*\/)?((ba|da|a|z|k|mk|c|tc|fi|pw|xon|elvi)?sh|nu)($| (?!(.* )?-[a-z]*c )-)/;
const EDITORS = (
  'vi vim nvim gvim mvim view neovide emacs emacsclient nano pico micro hx helix kak joe mg ed gedit kate code codium ' +
  'cursor windsurf zed subl sublime_text idea tmux screen zellij'
).split(' ');
/** Editors that run under another program's name, and an agent whose program is named for its version. */
const UNDER_OTHER_NAMES = /[./](vscode|cursor|code)-server(\/| |$)|com\.intellij\.idea\.Main|^\d+\.\d+\.\d+( |$)/;

/** Without its folder and its variant, so `vim` for `/usr/bin/vim.basic`. */
const programOf = (word = ''): string =>
  basename(word)
    .toLowerCase()
    .replace(/[-.:].*/, '');

/** Whether Node runs one of the `agents`, by its command's name or from its package. Any word may be the script. */
function isScriptOf(agents: string[], words: string[]): boolean {
  const installedAs = (word: string) =>
    /.*(?:node_modules\/(?:@[^/]+\/)?|bin\/(?=[^/.]*$))([a-z]+)/.exec(word)?.[1] ?? '';
  const isAgent = (word: string) => [basename(word, '.js'), installedAs(word)].some((name) => agents.includes(name));
  return /^(node|bun)/.test(programOf(words[0])) && words.some(isAgent);
}

/** For a process of our own group, which in a script also has the servers that were started in the background. */
function isInOurPipeline(pid: number): boolean {
  const end = (of: number | 'self', fd: number) => orElse(() => readlinkSync(`/proc/${of}/fd/${fd}`), '');
  const feedsUs = end('self', 0).startsWith('pipe:') && end(pid, 1) === end('self', 0);
  return !SYSTEM.hasProc || feedsUs || end(pid, 0).startsWith('pipe:');
}

function sparedProcesses(agents: string[]): Set<number> {
  const all = currentFolders().map(({ pid, details }) => ({ pid, ...details() }));
  const ownGroup = all.find(({ pid }) => pid === process.pid)?.group;
  const chosen = [process.env.VISUAL, process.env.EDITOR].flatMap((line) => basename(line?.split(' ')[0] ?? '') || []);
  const programs = [...agents, ...EDITORS, ...chosen.map(programOf)];
  function isProgram(line: string): boolean {
    const words = line.split(' ');
    // The chosen editor may be a script, which stands after its interpreter.
    const isEditor = programs.includes(programOf(words[0])) || chosen.includes(basename(words[1] ?? ''));
    return isEditor || isScriptOf(agents, words) || UNDER_OTHER_NAMES.test(line);
  }
  const [spared, lineOf] = [new Set<number>(), commandLines()];
  for (const { pid, group, command = '' } of all) {
    const isWorkedIn = INTERACTIVE.test(command) || [command, lineOf.get(pid) ?? ''].some(isProgram);
    if (isWorkedIn || pid === process.pid || (group === ownGroup && isInOurPipeline(pid)))
      addWithAncestors(spared, pid);
    else if (orElse(() => statSync(`/proc/${pid}`).uid !== process.getuid?.())) spared.add(pid);
  }
  return spared;
}

/** Sends TERM, and after a few seconds KILL. `agents` are the names of their programs. */
export async function stopProcesses(workspace: Workspace, agents: string[]) {
  const ended = new Map<number, ProcessInside & { start?: string }>();
  const running = () => [...ended.values()].filter((one) => isRunning(one));
  // CONT lets a suspended process see the TERM.
  for (const signals of [['SIGTERM', 'SIGCONT'], ['SIGKILL']]) {
    // Each round looks anew, since a watcher may have started its server again.
    const [inside, spared] = [processFinder()(workspace), sparedProcesses(agents)];
    for (const one of inside) if (!spared.has(one.pid)) ended.set(one.pid, { ...one, start: identify(one.pid).start });
    for (const { pid } of running()) for (const signal of signals) orElse(() => process.kill(pid, signal));
    for (const end = Date.now() + GRACE_MS; running().length > 0 && Date.now() < end; ) await sleep(20);
  }
  return [...ended.values()].flatMap(({ pid, command, start }) => (isRunning({ pid, start }) ? [] : { pid, command }));
}
