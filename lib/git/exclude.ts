import { appendFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeDir, readText } from '../system/files';
import { slashed } from '../system/paths';
import type { Repository } from './discover';

/** Hides a path, given from the top of a checkout, in every checkout of the repository. No tracked file changes. */
export function exclude(repository: Repository, path: string): void {
  const file = join(repository.commonDir, 'info', 'exclude');
  const pattern = `/${slashed(path).replace(/[\\*?[]| $/g, '\\$&')}`;
  const text = readText(file) ?? '';
  if (text.split(/\r?\n/).includes(pattern)) return;
  makeDir(dirname(file));
  appendFileSync(file, `${text === '' || text.endsWith('\n') ? '' : '\n'}${pattern}\n`);
}
