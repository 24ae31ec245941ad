// treekeep is meant to be small. Raising one of these ceilings is a decision: give the reason in the commit.
import fs from 'node:fs';
import { expect, inject, test } from 'vitest';
import { read } from '../support/sandbox';

const sum = (numbers) => numbers.reduce((all, one) => all + one, 0);

/** Blank lines and comments are free. */
function linesOfCode(dir) {
  const files = fs.readdirSync(dir, { recursive: true }).filter((name) => name.endsWith('.ts'));
  return files.flatMap((name) => read(dir, name).split('\n')).filter((line) => !/^\s*(\/\/|\/?\*|$)/.test(line)).length;
}

test('the code stays small', () => {
  expect(linesOfCode('lib') + linesOfCode('hooks')).toBeLessThanOrEqual(24_000);
  expect(linesOfCode('lib/git')).toBeLessThanOrEqual(1990);
});

test('the written manual stays short', () => {
  const pages = fs.readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
  expect(pages.length).toBeLessThanOrEqual(10);
  expect(sum(['README.md', ...pages].map((page) => read(page).match(/\S*\w\S*/g).length))).toBeLessThanOrEqual(11_000);
});

test.for([
  ['approve-enter', 100_000],
  ['pin-worktree', 154_000],
])('the bundle of %s stays under %i bytes', ([name, most]) => {
  expect(fs.statSync(`${inject('bundles')}/${name}.cjs`).size).toBeLessThanOrEqual(most);
});
