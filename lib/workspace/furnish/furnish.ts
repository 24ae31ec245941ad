import { recordSeeded } from '../inspect/seeded';
import { ownDir } from '../model';
import { copyIncluded } from './include';
import { linkDirectories } from './links';
import type { Furnishing } from './model';
import { populateSubmodules } from './submodules';
import { copyToolFiles } from './tool-files';

/** Adds what a checkout leaves out. Nothing that is there is replaced. */
export async function furnish(job: Furnishing): Promise<void> {
  const { member, source } = job;
  await populateSubmodules(job);
  if (!source) return;
  for (const seed of [linkDirectories, copyIncluded, copyToolFiles])
    recordSeeded(ownDir(member.gitDir), member.path, await seed(job, source));
}
