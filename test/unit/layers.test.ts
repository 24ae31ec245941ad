import fs from 'node:fs';
import path from 'node:path';
import { expect, inject, test } from 'vitest';
import { bundle } from '../../build/bundle';
import { pluginHooks } from '../../build/plugin';
import { read, sandbox } from '../support/sandbox';

/** Highest first. Layers of one rank do not import each other. */
const RANKS = { hooks: 0, cli: 1, agents: 2, workspace: 3, guard: 3, state: 4, git: 5, system: 6 };

const layerOf = (file) => file.replace(/^lib\//, '').split('/')[0];
const manifest = JSON.parse(read('package.json'));

const imports = ['hooks', 'lib']
  .flatMap((dir) => fs.readdirSync(dir, { recursive: true }).map((name) => path.posix.join(dir, name)))
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) =>
    [...read(file).matchAll(/(?:\bfrom |^import |\bimport\(|\brequire\()'(\.[^']+)'/gm)].map(([, target]) => ({
      file,
      target: path.posix.join(path.dirname(file), target),
    })),
  );

test('imports run downward', () => {
  const upward = imports.filter(({ file, target }) => {
    const [from, to] = [layerOf(file), layerOf(target)];
    return target !== 'package.json' && from !== to && !(RANKS[from] < RANKS[to]);
  });
  expect(imports.length).toBeGreaterThan(100);
  expect(upward).toEqual([]);
});

test('what is shipped is ours alone, and names no folder of this machine', async () => {
  const dist = path.join(sandbox().root, 'dist');
  const sources = await bundle(dist);
  expect(manifest.dependencies ?? {}).toEqual({});
  expect(sources).toContain('hooks/treekeep.ts');
  expect(sources.filter((file) => !/^(hooks\/|lib\/|package\.json$)/.test(file))).toEqual([]);
  const local = (name) => [dist, path.resolve('lib')].some((dir) => read(dist, name).includes(dir));
  expect(fs.readdirSync(dist).filter(local)).toEqual([]);
});

test('no module of Node is imported whole, which the bundles would copy at every start', () => {
  const bundles = inject('bundles');
  const whole = (name) => name.endsWith('.cjs') && read(bundles, name).includes('__toESM(');
  expect(fs.readdirSync(bundles)).toContain('guard.cjs');
  expect(fs.readdirSync(bundles).filter(whole)).toEqual([]);
});

test('no script makes npm build the package when it comes from a git URL', () => {
  const building = ['build', 'prepare', 'prepack', 'preinstall', 'install', 'postinstall'];
  expect(building.filter((name) => name in manifest.scripts)).toEqual([]);
});

test("the plugin follows the table of events and the package's version", () => {
  expect(read('hooks/hooks.json'), 'Run `npm run bundle`.').toBe(pluginHooks());
  expect(JSON.parse(read('.claude-plugin/plugin.json')).version).toBe(manifest.version);
});
