import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../lib/cli/commands';
import { exists, read } from '../support/sandbox';

const PAGES = ['README.md', ...fs.readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** The commands that `init` proposes have flags of their own. */
const OTHER_TOOLS = /`(pnpm|yarn|bun|uv|poetry|composer|bundle) [^`]*`/g;

test('each command has a section that names exactly its flags', () => {
  const sections = read('docs/commands.md').split(/^## /m).slice(1);
  const flagsIn = (text) => [...new Set(text.replace(OTHER_TOOLS, '').match(/(?<=--)[a-z][a-z-]+/g))].sort();
  expect(Object.fromEntries(sections.map((text) => [text.split('\n')[0], flagsIn(text)]))).toEqual(
    Object.fromEntries(COMMANDS.map(({ name, flags = {} }) => [name, Object.keys(flags).sort()])),
  );
});

test('the README lists every page', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`](${page}) |`))).toEqual([]);
});

test.each([...PAGES, 'CONTRIBUTING.md'])('the links in %s lead somewhere', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? path.join(path.dirname(page), file) : page;
    return !exists(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each(['docs/architecture.md', 'CONTRIBUTING.md'])('the source files that %s names exist', (page) => {
  const named = [...read(page).matchAll(/`([\w/.-]+\.ts|[\w-]+\/[\w/-]*\/|\w+\/)`/g)].map(([, name]) => name);
  expect(named.length).toBeGreaterThan(10);
  // The executables are not built by these tests.
  expect(
    named.filter((name) => name !== 'dist/bin/' && !['.', 'lib/workspace'].some((dir) => exists(dir, name))),
  ).toEqual([]);
});
