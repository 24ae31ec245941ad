// Whether a git dir or a link is the user's own, and did not come with a clone or from another user. Files answer this
// as a rule. Where they cannot, git is asked.

import { readlinkSync } from 'node:fs';
import { dirname, join, parse, relative, sep } from 'node:path';
import { orElse, Refusal } from '../system/errors';
import { exists, namesIn, readBytes, statOf } from '../system/files';
import { remembering } from '../system/lists';
import { isOwnedByUs } from '../system/ownership';
import { isWithin, slashed, upward } from '../system/paths';
import type { RunResult } from '../system/spawn';
import { fields, shellQuote } from '../system/text';
import { linkedWorktrees } from './admin';
import type { Checkout } from './discover';
import { commonDirOf, gitDirOf, isFenced } from './git-dir';
import { askGitNow } from './run';

/** Git will not work there. */
export class RefusedByGit extends Refusal {}

/** Throws unless git takes `dir` for a repository, under the user's `safe.directory` and `safe.bareRepository`. */
export const requireAccepted = remembering((dir: string): void => {
  const { code, stderr } = askGitNow({ path: dir }, ['rev-parse', '--git-dir']);
  if (code === 0) return;
  if (!stderr.includes('safe.directory')) throw new RefusedByGit(`git refuses ${dir}: ${stderr.trim()}`);
  const allow = `git config --global --add safe.directory ${shellQuote(dir)}`;
  throw new RefusedByGit(
    `${dir} belongs to another user, so git refuses it`,
    `Run as its owner, or allow it: ${allow}`,
  );
});

/** Git's check of who owns a checkout. */
export function requireOwner(top: string, gitDir: string): void {
  const stats = [top, join(top, '.git'), gitDir].flatMap((path) => statOf(path) ?? []);
  if (!stats.every(isOwnedByUs)) requireAccepted(top);
}

/** Whether the index may have the path. In versions 2 and 3 it spells out each path, so a search can rule one out. */
function mayBeIn(index: Buffer, gitDir: string, path: string): boolean {
  const isSpelledOut = (index[7] === 2 || index[7] === 3) && !namesIn(gitDir).some((name) => /^sharedindex/.test(name));
  return !isSpelledOut || /[^ -~]/.test(path) || index.toString('latin1').toLowerCase().includes(path.toLowerCase());
}

/** Whether the checkout around it tracks `path` or anything below it, with `mode`. When git cannot tell, it does. */
function isTracked(path: string, mode = ''): boolean {
  const lists = ({ stdout }: RunResult) => fields(stdout.toString()).some((record) => record.startsWith(mode));
  for (const top of upward(dirname(path))) {
    const gitDir = orElse(() => gitDirOf(top));
    const commonDir = gitDir && commonDirOf(gitDir);
    const isDamaged = () => statOf(join(top, '.git'))?.isFile() || exists(join(top, '.git', 'objects'));
    if (!commonDir && orElse(isDamaged, false) && !isFenced(top)) return true;
    if (!gitDir || !commonDir) continue;
    // A worktree that has lost its `.git` file was passed on the way up.
    const isPassed = (other: Checkout) => isWithin(path, other.path) && !isWithin(top, other.path);
    if (linkedWorktrees({ path: top, commonDir }).some(isPassed)) return true;
    const inside = slashed(relative(top, path));
    if (inside.startsWith('.git/')) return false;
    const index = readBytes(join(gitDir, 'index'));
    const ask = (...args: string[]) => askGitNow({ path: top }, args);
    // Without an index it is the folder of a bare repository, has no commit yet, or has lost that file.
    if (!index) {
      if (isWithin(path, commonDir)) return false;
      const committed = ask('ls-tree', '-rz', 'HEAD', '--', `:(literal)${inside}`);
      // A damaged branch has no commit either, but git will not name it.
      const isUnborn = () => ask('rev-parse', '-q', '--verify', 'HEAD').code === 1 && !ask('symbolic-ref', 'HEAD').code;
      if (committed.code === 0 ? !lists(committed) : isUnborn()) return false;
      return !ask('rev-parse', '--is-bare-repository').stdout.includes('true');
    }
    if (!mayBeIn(index, gitDir, inside)) return false;
    const staged = ask('ls-files', '-sz', '--', `:(literal,icase)${inside}`);
    return staged.code !== 0 || lists(staged);
  }
  return false;
}

/** The files of a worktree in the trash, and those of a remnant, lie inside a git dir. */
const IN_TRASH = /(^|\/)treekeep\/(trash|remnants)\/[^/]+\/\d+\/tree\//;

/** Whether a clone may have brought this git dir along. Git checks out nothing by the name `.git`. */
export function cameWithClone(gitDir: string): boolean {
  const names = gitDir.split(sep);
  if (names.at(-1) === '.git' || (names.at(-3) === '.git' && names.at(-2) === 'worktrees')) return false;
  const inside = names.slice(names.lastIndexOf('.git') + 1).join('/');
  return IN_TRASH.test(inside) || isTracked(join(gitDir, 'HEAD'));
}

const MAX_LINKS = 40;
const LINK_MODE = '120000';

/** The committed link, if any, by which `path` leads out of the files of `root` or into its git dir. */
export function committedLinkOut(root: string, path: string): string | undefined {
  const links: string[] = [];
  let [reached, ahead] = [root, relative(root, path).split(sep)];
  for (let name = ahead.shift(); name !== undefined && links.length < MAX_LINKS; name = ahead.shift()) {
    const next = join(reached, name);
    if (!orElse(() => statOf(next))?.isSymbolicLink()) reached = next;
    else {
      const target = readlinkSync(next);
      links.push(next);
      reached = parse(target).root || reached;
      ahead = [...target.slice(parse(target).root.length).split(sep === '/' ? sep : /[/\\]/), ...ahead];
    }
  }
  const isInside = (one: string) => isWithin(one, root) && !/(^|[/\\])\.git([/\\]|$)/i.test(relative(root, one));
  if (links.length === 0 || (isInside(reached) && links.length < MAX_LINKS)) return undefined;
  // The mode rules out a link that the user has put in place of a tracked file.
  return links.find((link) => isInside(link) && isTracked(link, LINK_MODE));
}
