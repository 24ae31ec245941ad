// The included files of a job. A claim needs their list before they are copied, and listing them walks the source.
import { ownDir } from '../core/model';
import { recordSeeded } from '../core/seeded';
import { copyLacking, findIncluded } from './copies';
import type { PrepareJob } from './job';

export async function includedOf(job: PrepareJob): Promise<string[]> {
  job.included ??= job.source ? await findIncluded(job, job.source) : [];
  return job.included;
}

export async function copyIncluded(job: PrepareJob): Promise<void> {
  const { member, source } = job;
  if (source)
    recordSeeded(ownDir(member.gitDir), member.path, await copyLacking(job, source, await includedOf(job)), 'copying');
}
