// The files that git has: in commits, and as blobs.

import { lstatSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mapParallel } from '../system/lists';
import { withScratch } from '../system/scratch';
import { fields, lines } from '../system/text';
import { fileOf, onIndexOf, pathOf, utf8 } from './index-file';
import { LASTING } from './objects';
import { parseRawDiffs } from './patches';
import { type GitLocation, git, gitOnEach, NO_FETCH, runGit } from './run';
import { filtersOff } from './status';

/** A file or a link. `mode` is as `stat` gives it, with the type. */
export interface Content {
  bytes: Buffer;
  mode: number;
}

export function contentAt(file: string | Buffer, stat = lstatSync(file)): Content {
  return { bytes: stat.isSymbolicLink() ? readlinkSync(file, 'buffer') : readFileSync(file), mode: stat.mode };
}

/** What git would call these bytes in a repository whose ids have so many digits. */
export function blobId(bytes: Buffer, digits = 40): string {
  // Loading `crypto` takes milliseconds that most runs can do without.
  const hash = (require('node:crypto') as typeof import('node:crypto')).createHash(digits > 40 ? 'sha256' : 'sha1');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/** The sizes of those blobs that exist. */
export async function blobSizes(location: GitLocation, oids: string[]): Promise<Map<string, number>> {
  const output = await gitOnEach(location, ['cat-file', '--batch-check'], oids, { env: NO_FETCH });
  const rows = lines(output).map((line) => line.split(' '));
  return new Map(rows.flatMap(([oid = '', , size]) => (size ? [[oid, Number(size)] as const] : [])));
}

export async function readBlobs(location: GitLocation, oids: string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  const output = await gitOnEach(location, ['cat-file', '--batch'], oids, { env: NO_FETCH, encoding: 'latin1' });
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf('\n', at) + 1;
    const [oid = '', , size] = output.slice(at, start).split(' ');
    if (size) blobs.set(oid, Buffer.from(output.slice(start, start + Number(size)), 'latin1'));
    at = size ? start + Number(size) + 1 : start;
  }
  return blobs;
}

/** The ids of all files in these commits. */
export async function blobsIn(location: GitLocation, commits: string[]): Promise<Set<string>> {
  const listings = await mapParallel([...new Set(commits)], (commit) =>
    git(location, ['ls-tree', '-r', '--full-tree', '--object-only', commit]),
  );
  return new Set(listings.flatMap(lines));
}

/** A command line has no room for very many paths, so then git is asked about all. */
const pathspecOf = (paths: string[]) => ['--', ...(paths.length > 100 ? [] : paths)];

const LITERAL = { ...NO_FETCH, GIT_LITERAL_PATHSPECS: '1' };

/** Those of `paths` that a commit has, as a checkout writes them. `isUntrusted`: no filter is run. */
export async function committedFiles(location: GitLocation, commit: string, paths: string[], isUntrusted = false) {
  const args = ['ls-tree', '-r', '-z', '--full-tree', commit, ...pathspecOf(paths)];
  // A new clone may lack the commit, and then it has no files.
  const listing = await git(location, args, { encoding: 'latin1', env: LITERAL, expect: [0, 128] });
  const wanted = new Set(paths);
  const records = fields(listing).filter((record) => /^\d+ blob /.test(record) && wanted.has(utf8(pathOf(record))));
  if (records.length === 0) return [];
  return withScratch(async (dir) => {
    const config = isUntrusted ? await filtersOff(location) : {};
    await onIndexOf(location, records, ['checkout-index', '--all', `--prefix=${dir}/`], config);
    return records.map((record) => ({ path: utf8(pathOf(record)), ...contentAt(fileOf(dir, record)) }));
  });
}

/** A switch to a distant branch must not cost a walk of all its history. */
const MOST_COMMITS = 200;

/** Each file that was written by a commit that `tips` reach and `base` does not. */
export async function filesWritten(location: GitLocation, tips: string[], base?: string) {
  if (tips.length === 0) return [];
  const walk = ['rev-list', '--ignore-missing', `-n${MOST_COMMITS}`, ...tips, ...(base ? ['--not', base] : []), '--'];
  const flags = ['--stdin', '-r', '-m', '-z', '--root', '--always', '--no-renames', '--diff-filter=d'];
  const output = await git(location, ['diff-tree', ...flags], { input: await git(location, walk), env: NO_FETCH });
  return parseRawDiffs(output);
}

export interface CommittedFile {
  blob: string;
  mode: number;
}

/** In SHA-1 and in SHA-256. */
const EMPTY_TREES = [
  '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
];

/** The files that differ between two commits. An absent commit has none, and a submodule is no file. */
export async function filesBetween(location: GitLocation, from?: string, to?: string) {
  const empty = EMPTY_TREES.find((tree) => tree.length === (from ?? to)?.length) ?? '';
  const args = ['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules=all', from ?? empty, to ?? empty];
  const rows = (await git(location, args, { env: NO_FETCH })).matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g);
  const entry = (mode = '', blob = ''): CommittedFile | undefined =>
    Number(mode) ? { blob, mode: Number.parseInt(mode, 8) } : undefined;
  return [...rows].map((row) => ({ path: row[5] ?? '', from: entry(row[1], row[3]), to: entry(row[2], row[4]) }));
}

/** The commit that a stash entry was made on, and its files, each with the commit that holds it. */
export async function stashedFiles(location: GitLocation, entry: string) {
  const parents = await git(location, ['rev-list', '--ignore-missing', '--parents', '-n1', entry]);
  const [, base, , untracked] = parents.trim().split(' ');
  const filesOf = async (commit?: string, from?: string) =>
    (base && commit ? await filesBetween(location, from, commit) : []).flatMap(({ path, to }) =>
      to && commit ? { path, blob: to.blob, commit } : [],
    );
  return { base, files: [...(await filesOf(entry, base)), ...(await filesOf(untracked))] };
}

/** Those of the blobs that a recent commit of any branch, or of `tips`, has or had at the file's path. */
export async function blobsInHistory(location: GitLocation, files: { path: string; blob: string }[], tips: string[]) {
  // Git seldom has the blob at all. This is asked after most commands, and a call that blocks costs half as much.
  const ask = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin'];
  const blobs = files.map(({ blob }) => blob);
  const there = new Set(lines(await gitOnEach(location, ask, blobs, { env: NO_FETCH, blocks: true })));
  const paths = files.flatMap(({ path, blob }) => (there.has(blob) ? path : []));
  if (paths.length === 0) return new Set<string>();
  const input = await git(location, ['rev-list', '--ignore-missing', '-n1000', ...LASTING, ...tips, '--']);
  const args = ['diff-tree', '--stdin', '-r', '-m', '--root', '--no-renames', '--no-commit-id', ...pathspecOf(paths)];
  return new Set((await git(location, args, { input, env: LITERAL })).match(/\b[0-9a-f]{40,64}\b/g));
}

/** Every exit code: the number of conflicts, or that of an error, as for a binary file. */
const ANY_EXIT = [...Array(256).keys()];

/** Makes the change from `base` to `theirs` in `ours`. Undefined if that does not work cleanly. */
export function mergedText(texts: { ours: Buffer; base: Buffer; theirs: Buffer }): Promise<Buffer | undefined> {
  return withScratch(async (dir) => {
    for (const [name, bytes] of Object.entries(texts)) writeFileSync(join(dir, name), bytes);
    const { code } = await runGit({ path: dir }, ['merge-file', 'ours', 'base', 'theirs'], { expect: ANY_EXIT });
    return code === 0 ? readFileSync(join(dir, 'ours')) : undefined;
  });
}

/** The first commit of HEAD's line, if there is one. */
export async function rootCommit(location: GitLocation): Promise<string | undefined> {
  const args = ['rev-list', '--ignore-missing', '--max-parents=0', '--first-parent', 'HEAD', '--'];
  return (await git(location, args, { expect: [0, 128] })).trim() || undefined;
}
