// The ignored files that agents and git look for in the checkout that they run in.
import { existsSync, symlinkSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import type { GitLocation } from '../../git/run';
import { removeFile } from '../../system/erase';
import { entriesIn, statOf } from '../../system/files';
import { foldersAbove } from '../../system/inside';
import { realPath, slashed } from '../../system/paths';
import { copyIgnored } from '../prepare/copies';
import { AGENT_FILES } from './agent-files';
import type { PrepareJob } from './model';

/** The first may be what ignores the rest. Not `settings.local.json`: Claude Code reads the main checkout's. */
const USUAL = ['.claude/.gitignore', ...AGENT_FILES];

/** A relative `core.hooksPath` is read from each worktree's own top, and husky's, for one, is ignored. */
function hooksFolder({ config, say }: PrepareJob): string[] {
  const value = config.get('core.hookspath');
  if (!value || isAbsolute(value) || /^[~%]/.test(value)) return [];
  const folder = posix.normalize(slashed(value)).replace(/\/$/, '');
  if (!/^(\.\.?|\.git)(\/|$)/.test(folder)) return [folder];
  if (folder !== '.') say(`core.hooksPath is ${value}, which means another folder in a worktree. Make it absolute.`);
  return [];
}

/** The files and links at `path`. Of a skill that is a clone, only the files come along. */
function leavesAt(root: string, path: string): string[] {
  const link = foldersAbove(path).find((folder) => statOf(join(root, folder))?.isSymbolicLink());
  if (link) return [link];
  const stat = statOf(join(root, path));
  if (!stat?.isDirectory()) return stat ? [path] : [];
  return entriesIn(join(root, path)).flatMap(({ name }) => (name === '.git' ? [] : leavesAt(root, `${path}/${name}`)));
}

export async function copyToolFiles(job: PrepareJob, source: GitLocation): Promise<string[]> {
  const wanted = [...USUAL, ...hooksFolder(job)].flatMap((path) => leavesAt(source.path, path));
  const copied = await copyIgnored(job, source, [...new Set(wanted)]);
  for (const path of copied) {
    const [original, copy] = [join(source.path, path), join(job.member.path, path)];
    if (existsSync(copy) || !existsSync(original)) continue;
    // A relative link that leads nowhere from its new place.
    removeFile(job.member.path, copy);
    symlinkSync(realPath(original), copy);
  }
  return copied;
}
