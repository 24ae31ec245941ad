import { basename } from 'node:path';
import { discover, repositoryOf } from '../git/discover';
import { allKnown, type Known, remember } from '../state/known';
import { exists, namesIn } from '../system/files';
import { by } from '../system/lists';
import { realPath } from '../system/paths';
import { workspaceAt } from './locate';
import { folderProject, type Project, projectOf, storeOf } from './model';

/** The project that `path` belongs to: its workspace's, else its repository's, else the folder itself. */
export function projectAt(path: string, workspace = workspaceAt(path)): Project {
  if (workspace) return workspace.project;
  const repository = discover(path)?.repository;
  return repository ? projectOf(repository) : folderProject(realPath(path));
}

export const asKnown = ({ root, repository }: Project): Known => ({ root, commonDir: repository?.commonDir });

/** Adds it to what `prune --all` visits. */
export function noteProject(project: Project): void {
  try {
    remember(asKnown(project));
  } catch {
    // A home folder that cannot be written must not stop the work in the repository.
  }
}

/** False for one that was deleted, moved or is not mounted. One that is broken or cannot be read is still there. */
export function isPresent({ root, repository, store }: Project): boolean {
  try {
    return repository ? namesIn(repository.commonDir).some((name) => name !== basename(store)) : exists(root);
  } catch {
    return true;
  }
}

/** Whether it is a repository, or a folder that workspaces have been made from. */
export const isProject = (project: Project): boolean => !!project.repository || exists(project.store);

function knownProject({ root, commonDir }: Known): Project {
  if (!commonDir) return folderProject(root);
  try {
    if (exists(commonDir)) return projectOf(repositoryOf(commonDir, root));
  } catch {
    // It fails again when its turn comes, and then stops no other.
  }
  return { root, store: storeOf(commonDir), repository: { path: root, commonDir } };
}

/** Every project that treekeep has seen, present or not. */
export function everSeenProjects(onUnreadable?: (file: string, error: unknown) => void): Project[] {
  return allKnown(onUnreadable).sort(by('root')).map(knownProject);
}

export const knownProjects = (): Project[] => everSeenProjects().filter(isPresent);
