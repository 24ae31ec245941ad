import { join } from 'node:path';
import { readText } from '../system/files';
import { slashed } from '../system/paths';
import { append } from '../system/write';
import type { Repository } from './discover';

/** Hides a path, given from the top of a checkout, in every checkout of the repository. No tracked file changes. */
export function exclude(repository: Repository, path: string): void {
  const file = join(repository.commonDir, 'info', 'exclude');
  const pattern = `/${slashed(path).replace(/[\\*?[]| $/g, '\\$&')}`;
  const text = readText(file) ?? '';
  if (text.split(/\r?\n/).includes(pattern)) return;
  append(file, `${text === '' || text.endsWith('\n') ? '' : '\n'}${pattern}\n`);
}
