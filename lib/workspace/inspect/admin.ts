// The work in a worktree's admin dir, other than commits.
import { join, relative } from 'node:path';
import { readConfig } from '../../git/config';
import { operationIn, usesReftable } from '../../git/head';
import { readRefs } from '../../git/refs';
import { explicitSite } from '../../git/run';
import { hasOwnCommits, moduleDirs } from '../../git/submodules';
import { exists, namesIn, readText } from '../../system/files';
import type { Member } from '../model';
import type { Finding } from './verdict';

/** What git itself writes for a sparse checkout. */
const SPARSE_KEYS = /^(core\.(sparsecheckout|sparsecheckoutcone|bare)|index\.sparse)$/;

async function ownSettings({ gitDir, record }: Member): Promise<string[]> {
  const file = join(gitDir, 'config.worktree');
  if ((readText(file) ?? '') === (record?.config ?? '') || !exists(file)) return [];
  return [...(await readConfig(explicitSite(gitDir), file)).keys()].filter((key) => !SPARSE_KEYS.test(key));
}

async function ownRefs({ gitDir, repository }: Member): Promise<string[]> {
  if (!usesReftable(repository) && !exists(join(gitDir, 'refs', 'worktree'))) return [];
  return [...(await readRefs(explicitSite(gitDir), 'refs/worktree')).keys()];
}

async function submodulesWithWork({ gitDir }: Member): Promise<string[]> {
  const found: string[] = [];
  for (const dir of moduleDirs(gitDir)) {
    const hasWork = namesIn(join(dir, 'worktrees')).length > 0 || (await hasOwnCommits(dir));
    if (hasWork) found.push(relative(join(gitDir, 'modules'), dir));
  }
  return found;
}

export async function inspectAdmin(member: Member): Promise<Finding[]> {
  const as = (kind: Finding['kind'], details: string[]) => details.map((detail) => ({ kind, detail }));
  const operation = await operationIn(member);
  return [
    ...as('operation', operation ? [operation] : []),
    ...as('ref', await ownRefs(member)),
    ...as('config', await ownSettings(member)),
    ...as('submodule', await submodulesWithWork(member)),
  ];
}
