// The repositories that a project's workspace gets a worktree of.
import { join, relative, resolve } from 'node:path';
import { checkoutAt, isLinked, type Repository } from '../../git/discover';
import { git } from '../../git/run';
import type { Settings } from '../../state/settings';
import { Refusal } from '../../system/errors';
import { entriesIn } from '../../system/files';
import { isWithin, realPath, slashed } from '../../system/paths';
import { fields } from '../../system/text';
import type { Project } from '../model';

export interface Source {
  repository: Repository;
  /** From the top; empty for the project's own repository. */
  place: string;
}

function sourceAt({ root }: Project, place: string): Source | undefined {
  const checkout = checkoutAt(realPath(join(root, place)));
  return checkout && !isLinked(checkout) ? { repository: checkout.repository, place } : undefined;
}

function extraSource(project: Project, extra: string): Source {
  const path = resolve(project.root, extra);
  const source =
    path !== project.root && isWithin(path, project.root) && sourceAt(project, slashed(relative(project.root, path)));
  if (source) return source;
  throw new Refusal(`"${extra}" in repos.extra is no repository inside ${project.root}`, 'Correct that setting.');
}

function matcher(patterns: string[]): (name: string) => boolean {
  const escaped = patterns.map((p) =>
    p
      .replace(/^\.\/|\/$/g, '')
      .replace(/[\\^$.+?()[\]{}|]/g, '\\$&')
      .replaceAll('*', '.*'),
  );
  return (name) => escaped.some((pattern) => new RegExp(`^${pattern}$`).test(name));
}

/** Leaves out what the parent tracks: submodules, and folders in which somebody ran `git init`. */
async function untracked(parent: Repository, sources: Source[]): Promise<Source[]> {
  if (sources.length === 0) return [];
  const env = { GIT_LITERAL_PATHSPECS: '1' };
  const tracked = fields(await git(parent, ['ls-files', '-z', '--', ...sources.map(({ place }) => place)], { env }));
  return sources.filter(({ place }) => !tracked.some((path) => path === place || path.startsWith(`${place}/`)));
}

/** Outer ones first. */
export async function sourcesOf(project: Project, { repos }: Settings): Promise<Source[]> {
  const { root, repository } = project;
  const isExcluded = matcher(repos.exclude);
  // Dot-folders hold tools and our own worktrees, and a link leads out of the folder.
  const names = entriesIn(root)
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => name);
  const below = repository?.flags
    ? []
    : names.filter((name) => !isExcluded(name)).flatMap((name) => sourceAt(project, name) ?? []);
  const all = [...below, ...repos.extra.map((extra) => extraSource(project, extra))];
  const found = [...new Map(all.map((source) => [source.repository.commonDir, source])).values()];
  if (found.length > repos.limit) {
    const hint = 'Start in the folder that you meant, or change repos.exclude or repos.limit.';
    throw new Refusal(`${root} holds ${found.length} repositories, more than repos.limit (${repos.limit})`, hint);
  }
  const inner = (repository ? await untracked(repository, found) : found).sort((a, b) => (a.place < b.place ? -1 : 1));
  if (repository) return [{ repository, place: '' }, ...inner];
  if (inner.length > 0) return inner;
  const hint = 'Start in a repository, or name deeper ones in repos.extra.';
  throw new Refusal(`${root} is no git repository and has none one level down`, hint);
}
