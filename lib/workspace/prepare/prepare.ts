// Each worktree has its own clone of a submodule.
import { join } from 'node:path';
import { readConfig } from '../../git/config';
import { gitDirOf } from '../../git/git-dir';
import { gitRemote } from '../../git/remotes';
import { type GitLocation, git, runGit } from '../../git/run';
import { causeOf, Refusal } from '../../system/errors';
import { statInside } from '../../system/inside';
import type { PrepareJob } from '../furnish/model';

const CLONE_TIMEOUT_MS = 5 * 60 * 1000;
const UPDATE = ['submodule', '--quiet', 'update'];
const FROM_DISK = { 'protocol.file.allow': 'always' };

/** Those that have a folder: the others are outside a sparse checkout, or only left over in the file. */
async function submodulesOf(location: GitLocation): Promise<{ name: string; path: string }[]> {
  if (!statInside(location.path, '.gitmodules')?.isFile()) return [];
  return [...(await readConfig(location, '.gitmodules'))].flatMap(([key, path]) => {
    const name = /^submodule\.(.+)\.path$/.exec(key)?.[1];
    return name && statInside(location.path, path)?.isDirectory() ? { name, path } : [];
  });
}

/** Needs no network, and finds commits that were never pushed. False if the commit is not there. */
async function cloneFromDisk(
  location: GitLocation,
  name: string,
  path: string,
  local: string,
  url: string,
): Promise<boolean> {
  // With `-c`, a name that holds `=` could set any key of the submodule.
  const aimed = { ...location, flags: [`--config-env=submodule.${name}.url=TREEKEEP_URL`] };
  const options = { env: { TREEKEEP_URL: local }, config: FROM_DISK, expect: [0, 1, 128] };
  const { code } = await runGit(aimed, [...UPDATE, '--no-fetch', '--', `:(literal)${path}`], options);
  const clone = { path: join(location.path, path) };
  if (!gitDirOf(clone.path)) return code === 0;
  // From here on it is as if it came from the remote.
  const remote = (await git(clone, ['remote'])).trim();
  await git(clone, ['remote', 'set-url', '--', remote, url]);
  const refspec = `+refs/remotes/${remote}/*:refs/remotes/${remote}/*`;
  await git(clone, ['fetch', '--quiet', '--prune', '--no-recurse-submodules', '--', local, refspec], {
    config: FROM_DISK,
  });
  return code === 0;
}

/** Populates what is in use in `source`, at any depth, and returns the paths of the rest. */
async function populate(
  location: GitLocation,
  source: string | undefined,
  config: Map<string, string>,
): Promise<string[]> {
  const left: string[] = [];
  for (const { name, path } of await submodulesOf(location)) {
    const original = source && statInside(source, path)?.isDirectory() ? join(source, path) : undefined;
    const local = original && gitDirOf(original);
    const [key, only] = [`submodule.${name}.url`, ['--', `:(literal)${path}`]];
    if (local && !config.has(key)) await git(location, ['submodule', '--quiet', 'init', ...only]);
    const url = config.get(key) ?? (local && (await readConfig(location)).get(key));
    if (url && !(local && (await cloneFromDisk(location, name, path, local, url))))
      await gitRemote(location, [...UPDATE, ...(local ? [] : ['--init', '--recursive']), ...only], CLONE_TIMEOUT_MS);
    const clone = { path: join(location.path, path) };
    if (!gitDirOf(clone.path)) left.push(path);
    else if (local) left.push(...(await populate(clone, original, new Map())).map((inner) => `${path}/${inner}`));
  }
  return left;
}

export async function populateSubmodules({
  member,
  source,
  config,
  isUntrusted: isStranger,
  say,
}: PrepareJob): Promise<void> {
  try {
    const left = isStranger
      ? (await submodulesOf(member)).map(({ path }) => path)
      : await populate(member, source?.path, config);
    if (left.length === 0) return;
    const why = isStranger ? 'a pull request chooses where they come from' : 'the main checkout does not use them';
    say(`Left submodules empty, as ${why}: ${left.join(', ')}. To fill them: git submodule update --init --recursive`);
  } catch (error) {
    const hint = 'Make its remote reachable, or leave it out with `git submodule deinit` in the main checkout.';
    throw new Refusal(`a submodule could not be checked out: ${causeOf(error)}`, hint);
  }
}
