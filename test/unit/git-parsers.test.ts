import { expect, test } from 'vitest';
import { forksFrom, parseGraph } from '../../lib/git/graph';
import { parseMerges } from '../../lib/git/merge';
import { parseReflog } from '../../lib/git/reflog';
import { parseStatus } from '../../lib/git/status';

const A = '78981922613b2afb6025042ff6bd878ac1994e85';
const B = '61780798228d17af2d34fce4cfbdf35556832472';
const NONE = '0'.repeat(40);

test('status: each kind, with spaces and newlines in names', () => {
  const output = [
    '# branch.head main',
    `1 MM N... 100644 100644 100644 ${A} ${B} two  words`,
    `1 .D N... 100644 100644 000000 ${A} ${A} gone`,
    `1 .A N... 000000 000000 100644 ${NONE} ${NONE} intended`,
    `1 .M SC.. 160000 160000 160000 ${A} ${A} sub`,
    `u UU N... 100644 100644 100644 100644 ${A} ${B} ${A} both sides`,
    '? new\nline/',
    '! ? odd',
    '',
  ].join('\0');
  expect(parseStatus(output).map(({ kind, path }) => [kind, path])).toEqual([
    ['staged', 'two  words'],
    ['modified', 'two  words'],
    ['deleted', 'gone'],
    ['modified', 'intended'],
    ['modified', 'sub'],
    ['conflict', 'both sides'],
    ['untracked', 'new\nline/'],
    ['ignored', '? odd'],
  ]);
  expect(parseStatus('')).toEqual([]);
});

test('reflog: lines without a message, a deletion, a message that looks like a line, and a torn line', () => {
  const text = `${NONE} ${A} Test <t@example.invalid> 1700000000 +0100
${A} ${B} Test <> 1700000001 -0800\tcommit: see <x> 5 +0000\tmore
${B} ${NONE} Test <t@example.invalid> 1700000002 +0000\tBranch: renamed
${NONE} ${B} Te`;
  expect(parseReflog(text)).toEqual([
    { oid: A, at: 1_700_000_000_000, message: '' },
    { oid: B, at: 1_700_000_001_000, message: 'commit: see <x> 5 +0000\tmore' },
  ]);
});

test('trial merges: a conflict has no tree, though git prints one', () => {
  expect(parseMerges(['1', A, '', '0', A, 'bin', '1', '', '1', B, '', ''].join('\0'))).toEqual([
    { tree: A, conflicts: [] },
    { conflicts: ['bin', '1'] },
    { tree: B, conflicts: [] },
  ]);
});

test('graph: a branch that merged its target in forks at that merge', () => {
  const graph = parseGraph(
    'tip t5 merge\nmerge t4 own m1\nm2 t3 m1\nown t2 root\nm1 t1 root\nroot t0 cut\nalone t6 \n',
  );
  const forkOf = (name) => {
    const { own, base, missing } = forksFrom(graph.get('m2'))(graph.get(name));
    return [own.map(({ oid }) => oid), base?.oid, missing.map(({ oid }) => oid)];
  };
  expect(forkOf('tip')).toEqual([['tip', 'merge', 'own'], 'm1', ['m2']]);
  expect(forkOf('root')).toEqual([[], 'root', ['m2', 'm1']]);
  expect(forkOf('alone')).toEqual([['alone'], undefined, ['m2', 'm1', 'root']]);
});
