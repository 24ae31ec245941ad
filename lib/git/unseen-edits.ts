// Edits that git's own comparison passes over. It reads every tracked file, so it is kept for the last look.
import { readFileSync, type Stats } from 'node:fs';
import { statOf } from '../system/files';
import { withScratch } from '../system/scratch';
import { fields } from '../system/text';
import { fileOf, onIndexOf, pathOf, utf8 } from './index-file';
import { type GitLocation, git } from './run';

interface Tracked {
  record: string;
  stat: Stats;
}

/** A file system without modes shows every file as executable, or none. */
function changedModes(files: Tracked[]): Tracked[] {
  const isExecutable = ({ stat }: Tracked) => (stat.mode & 0o100) !== 0;
  const hasModes = files.some(isExecutable) && !files.every(isExecutable);
  return hasModes ? files.filter((file) => isExecutable(file) !== file.record.startsWith('100755')) : [];
}

/** The paths whose clean filter may drop content. That of LFS hashes all of it. */
async function filtered(location: GitLocation, paths: string[]): Promise<string[]> {
  const input = paths.map((path) => `${path}\0`).join('');
  const cells = fields(await git(location, ['check-attr', '-z', '--stdin', 'filter'], { input, encoding: 'latin1' }));
  return cells.filter((_, index) => index % 3 === 0 && !/^(unspecified|unset|lfs)$/.test(cells[index + 2] ?? ''));
}

/** Those whose bytes a checkout would not bring back. */
async function unlikeCheckout(location: GitLocation, files: Tracked[]): Promise<Tracked[]> {
  if (files.length === 0) return [];
  return withScratch(async (dir) => {
    const records = files.map(({ record }) => record);
    await onIndexOf(location, records, ['checkout-index', '--all', `--prefix=${dir}/`]);
    return files.filter(
      ({ record }) => !readFileSync(fileOf(dir, record)).equals(readFileSync(fileOf(location.path, record))),
    );
  });
}

/** Tracked files with another mode, with new content under an old time, or with content that a filter strips. */
export async function unseenEdits(location: GitLocation): Promise<string[]> {
  const files = fields(await git(location, ['ls-files', '-s', '-z'], { encoding: 'latin1' })).flatMap((record) => {
    const stat = /^100\d+ \w+ 0\t/.test(record) ? statOf(fileOf(location.path, record)) : undefined;
    return stat?.isFile() ? { record, stat } : [];
  });
  const records = files.map(({ record }) => record);
  const differing = fields(await onIndexOf(location, records, ['ls-files', '-m', '-z']));
  const suspects = new Set([...differing, ...(await filtered(location, records.map(pathOf)))]);
  const compared = files.filter(({ record }) => suspects.has(pathOf(record)));
  const edited = new Set([...changedModes(files), ...(await unlikeCheckout(location, compared))]);
  return [...edited].map(({ record }) => utf8(pathOf(record)));
}
