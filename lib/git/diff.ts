// Changes as a patch for people. It writes nothing into the repository, and runs no diff driver.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInForeground } from '../system/foreground';
import { mapParallel, together } from '../system/lists';
import { withScratch } from '../system/scratch';
import { fields } from '../system/text';
import { readConfig } from './config';
import type { Checkout } from './discover';
import { previewMerge, withScratchObjects } from './merge';
import { copyIndex } from './private-status';
import { cleanEnvironment, type GitLocation, type GitOptions, git, gitLine, gitOnEach } from './run';
import { STRICT } from './status';

const PLAIN = ['--no-color', '--no-ext-diff', '--no-textconv'];

/** Between two folders in `dir`, whose names take the place of git's prefixes. */
export async function patchBetween(dir: string, from: string, to: string): Promise<Buffer> {
  const args = ['diff', '--no-index', ...PLAIN, '--no-prefix', '--no-renames', '--', from, to];
  const patch = await git({ path: dir }, args, { encoding: 'latin1', expect: [0, 1] });
  // For a file that only one has, git names that folder on both sides.
  const header = new RegExp(`^diff --git ("?)(?:${from}|${to})/(.*) ("?)(?:${from}|${to})/\\2$`, 'gm');
  return Buffer.from(patch.replace(header, `diff --git $1${from}/$2 $3${to}/$2`), 'latin1');
}

/** Against the commit `head`, with the files at or below the paths `untracked` as new ones. `prefix` goes before each path. */
export async function uncommittedPatch(
  location: GitLocation,
  head: string | undefined,
  untracked: string[],
  prefix: string,
): Promise<Buffer> {
  const flags = [...PLAIN, `--src-prefix=a/${prefix}`, `--dst-prefix=b/${prefix}`];
  const options = { encoding: 'latin1', expect: [0, 1] } satisfies GitOptions;
  const base = head ?? (await git(location, ['hash-object', '-t', 'tree', '--stdin'], { input: '' })).trim();
  const diff = (...more: string[]) => git(location, ['diff-index', '-p', ...flags, ...more, base, '--'], options);
  const [changed, staged] = [await diff('--submodule=diff', '--ignore-submodules=untracked'), await diff('--cached')];
  // What was staged and then deleted or put back is in the index alone.
  const sections = (patch: string) => patch.split(/^(?=diff --git )/m).filter(Boolean);
  const headOf = (section: string) => section.slice(0, section.indexOf('\n'));
  const seen = new Set(sections(changed).map(headOf));
  const onlyStaged = sections(staged).filter((section) => !seen.has(headOf(section)));
  const isWanted = (path: string) => untracked.some((one) => (one.endsWith('/') ? path.startsWith(one) : path === one));
  const others = fields(await git(location, ['ls-files', '-z', '--others', '--exclude-standard']));
  const added = await mapParallel(
    others.filter((path) => !path.endsWith('/') && isWanted(path)),
    (path) => git(location, ['diff', '--no-index', ...flags, '--', '/dev/null', path], options),
  );
  return Buffer.from([changed, ...onlyStaged, ...added].join(''), 'latin1');
}

export interface PatchStyle {
  /** Only the names of the files, and how much each has changed. */
  stat?: boolean;
  color?: boolean;
  columns?: number;
}

/** From what the bases have together to the checkout's files, untracked ones included. `prefix` goes before each path. */
export function patchSince(
  checkout: Checkout,
  findBases: () => Promise<string[]>,
  paths: string[],
  prefix: string,
  style: PatchStyle,
) {
  return withScratchObjects(checkout.repository, async (dir, objects) => {
    const env = { ...objects, GIT_INDEX_FILE: join(dir, 'index'), COLUMNS: String(style.columns ?? 80) };
    const options = { env, encoding: 'latin1', config: { ...STRICT, 'core.splitIndex': 'false' } } as const;
    const empty = async (type: string) =>
      (await git(checkout, ['hash-object', '-w', '-t', type, '--stdin'], { env, input: '' })).trim();
    // As an empty entry in a copy of the index, an untracked file is compared like any other.
    const addUntracked = async () => {
      const [others, blob] = await together([
        git(checkout, ['ls-files', '-z', '--others', '--exclude-standard', '--', ...paths], { encoding: 'latin1' }),
        empty('blob'),
        copyIndex(checkout, join(checkout.gitDir, 'index'), env.GIT_INDEX_FILE),
      ]);
      // A repository inside ends in a slash.
      const entries = fields(others).flatMap((path) => (path.endsWith('/') ? [] : `100644 ${blob}\t${path}`));
      await gitOnEach(checkout, ['update-index', '-z', '--index-info'], entries, options);
    };
    const [[first, second]] = await together([findBases(), addUntracked()]);
    const base = first && second ? (await previewMerge(checkout, first, second, env)).tree : first;
    const prefixes = [`--src-prefix=a/${prefix}`, `--dst-prefix=b/${prefix}`];
    const looks = [style.stat ? '--stat' : '-p', `--color=${style.color ? 'always' : 'never'}`, ...prefixes];
    const args = ['diff-index', ...PLAIN, '-M', '--ignore-submodules=untracked', ...looks];
    const patch = await git(checkout, [...args, base ?? (await empty('tree')), '--', ...paths], options);
    return Buffer.from(patch, 'latin1');
  });
}

/** Whether `git diff` would use colours on a terminal. */
export const colorsDiffs = async (location: GitLocation): Promise<boolean> =>
  (await gitLine(location, ['config', '--get-colorbool', 'color.diff', 'true'])) === 'true';

/** Shows the text in the pager of `git diff`. Git starts that for an alias too, with all its rules and defaults. */
export async function pageDiff(location: GitLocation, text: string): Promise<void> {
  const pager = (await readConfig(location)).get('pager.diff') ?? 'true';
  const alias = ['-c', 'alias.treekeep-diff=!cat', '-c', `pager.treekeep-diff=${pager}`, 'treekeep-diff'];
  await withScratch((dir) => {
    writeFileSync(join(dir, 'diff'), text);
    return runInForeground(['git', ...alias, join(dir, 'diff')], {
      cwd: location.path,
      env: cleanEnvironment(),
      onStart() {},
    });
  });
}
