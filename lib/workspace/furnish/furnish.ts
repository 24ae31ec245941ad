import { ownDir } from '../core/model';
import { recordSeeded } from '../core/seeded';
import { copyIncluded } from '../prepare/copies';
import { populateSubmodules } from '../prepare/prepare';
import { linkDirectories } from './links';
import type { PrepareJob } from './model';
import { copyToolFiles } from './tool-files';

/** Adds what a checkout leaves out. Nothing that is there is replaced. */
export async function addIgnoredFiles(job: PrepareJob): Promise<void> {
  const { member, source } = job;
  await populateSubmodules(job);
  if (!source) return;
  for (const seed of [linkDirectories, copyIncluded, copyToolFiles])
    recordSeeded(ownDir(member.gitDir), member.path, await seed(job, source));
}
